// A maze's longest route, and how many routes it has.

import { byId, html } from "./dom.js";
import { SolverWorker } from "./solver.js";
import { judgeText } from "./puzzle.js";

export class Facts {
  #solver = new SolverWorker();
  /** @type {Scene | undefined} */
  #longest;
  /** The grid that the facts on show are for. @type {string[] | undefined} */
  #rows;
  #button = byId("draw-longest");

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#button.onclick = () => {
      this.#button.setAttribute("aria-pressed", String(!this.drawn));
      redraw();
    };
  }

  /** The longest route, if the user wants it on the grid. */
  get drawn() {
    return this.#button.getAttribute("aria-pressed") === "true" ? this.#longest : undefined;
  }

  /** Takes away what no longer holds for `puzzle`. @param {Puzzle} puzzle */
  forget(puzzle) {
    this.#solver.cancel();
    byId("facts").hidden = puzzle.problem !== "tempter";
    byId("count").textContent = "…";
    this.#button.setAttribute("aria-pressed", "false");
    if (this.#rows === puzzle.rows) return;
    this.#rows = this.#longest = undefined;
    this.#button.disabled = true;
    byId("longest").textContent = byId("count-all").textContent = "…";
  }

  /** @param {Puzzle} puzzle */
  async find(puzzle) {
    if (puzzle.problem !== "tempter") return;
    /** @type {(ask: string, more?: object) => Promise<any>} */
    const put = (ask, more) => this.#solver.ask({ problem: puzzle.problem, ask, ...more }, judgeText(puzzle));
    if (!this.#rows) {
      /** @type {Answer} */
      const { line, scene } = await put("longest");
      byId("longest").textContent = line;
      this.#longest = scene;
      this.#button.disabled = scene.trails.length === 0;
      showCount("count-all", await put("count", { any_length: true }));
      this.#rows = puzzle.rows;
    }
    showCount("count", await put("count", { any_length: false }));
  }
}

/** @type {(id: string, count: {routes: string | null, why: string | null}) => void} */
function showCount(id, { routes, why }) {
  const digits = routes?.replace(/\B(?=(\d{3})+$)/g, ",");
  byId(id).replaceChildren(digits ?? "unknown", html("small", {}, routes === "1" ? "the only one" : (why ?? "")));
}
