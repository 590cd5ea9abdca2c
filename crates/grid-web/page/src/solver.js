import { byId } from "./dom.js";
import { language, tr } from "./language.js";
import { judgeText } from "./puzzle.js";
import { WASM } from "./wasm.js";

const WORKER_URL = URL.createObjectURL(
  new Blob([byId("glue").textContent, byId("worker").textContent], { type: "text/javascript" }),
);
/** Work that is no longer wanted may take this many milliseconds to end, which is cheaper than a new worker. */
const GRACE = 40;

/** @typedef {{request: string, input: Uint8Array, resolve: (reply: any) => void, reject: (error: Error) => void}} Job */

/** A worker that cares only for the latest question. The promise of an earlier one never settles. */
export class SolverWorker {
  /** It is started by the first question. @type {Worker | undefined} */
  #worker;
  /** @type {Job | undefined} */
  #running;
  /** @type {Job | undefined} */
  #wanted;
  #timer = 0;

  /**
   * @param {{problem: Problem, ask: string} & Record<string, unknown>} question
   * @param {string | Uint8Array} input
   * @returns {Promise<any>}
   */
  ask(question, input) {
    return new Promise((resolve, reject) => {
      this.cancel();
      const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
      this.#wanted = { request: JSON.stringify({ language, ...question }), input: bytes, resolve, reject };
      if (!this.#running) this.#next();
    });
  }

  /** @param {Puzzle} puzzle @param {{ask: string} & Record<string, unknown>} question */
  askOf(puzzle, question) {
    return this.ask({ problem: puzzle.problem, thin: puzzle.thin, ...question }, judgeText([puzzle]));
  }

  /** Ends the worker. The next question starts another. */
  close() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  cancel() {
    this.#wanted = undefined;
    if (!this.#running || this.#timer) return;
    this.#timer = setTimeout(() => {
      this.close();
      this.#next();
    }, GRACE);
  }

  #next() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#running = this.#wanted;
    if (this.#running)
      (this.#worker ??= this.#start()).postMessage({ request: this.#running.request, input: this.#running.input });
  }

  #start() {
    const worker = new Worker(WORKER_URL);
    worker.postMessage(WASM);
    worker.onerror = () => this.#wanted?.reject(new Error(tr("no-worker")));
    worker.onmessage = ({ data }) => {
      const job = this.#running;
      if (job && job === this.#wanted) {
        this.#wanted = undefined;
        if (data.error) job.reject(new Error(data.error));
        else job.resolve(JSON.parse(data.reply));
      }
      this.#next();
    };
    return worker;
  }
}
