// The two Print buttons, and the wait for the answers that Print needs.

import { byId } from "./dom.js";
import { tr } from "./language.js";
import { MOST_PRINTED, answerKey, paperOfCase, worksheet } from "./paper.js";
import { NO_SCENE, ofQuestion } from "./scenes.js";
import { SolverWorker } from "./solver.js";
import { setToastLine, toast } from "./toast.js";

/** @import { Stage } from "./stage.js" */
/** @import { Store } from "./store.js" */

export class Printer {
  #solver = new SolverWorker();
  /** @type {WeakMap<Puzzle, Scene>} */
  #answers = new WeakMap();
  /** The case that the worker is on. @type {Puzzle | undefined} */
  #solving;
  /** The cases that Print was pressed for, while it waits for their answers. @type {Puzzle[] | undefined} */
  #awaited;
  /** Whether the next printout leaves the answers out. */
  #isBlank = false;
  #store;
  #stage;

  /** @param {Store} store @param {Stage} stage */
  constructor(store, stage) {
    this.#store = store;
    this.#stage = stage;
    byId("print").onclick = () => this.#print();
    byId("print-blank").onclick = () => {
      this.#stopWaiting();
      this.#isBlank = true;
      window.print();
    };
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#stopWaiting();
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#print();
    });
    // A phone's preview may lay the page out again after `afterprint`, so the choice holds until the user is back.
    for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, () => (this.#isBlank = false));
    window.onbeforeprint = () => this.#layOut();
    matchMedia("print").onchange = ({ matches }) => matches && this.#layOut();
  }

  /** A waiting Print is for the cases that were chosen when it was pressed, and for no others. */
  follow() {
    if (!this.#awaited) return;
    const { puzzles } = this.#store.chosen;
    if (this.#awaited.length === puzzles.length && this.#awaited.every((puzzle, index) => puzzle === puzzles[index]))
      return;
    this.#stopWaiting();
    toast(tr("print-cancelled"), 5000);
  }

  forget() {
    this.#solver.cancel();
    this.#solving = undefined;
    this.#answers = new WeakMap();
  }

  /** Takes an answer that has been found, here or for the stage. @param {Puzzle} puzzle @param {Scene} scene */
  learn(puzzle, scene) {
    this.#answers.set(puzzle, scene);
    this.prepare();
  }

  /** Solves the next case ahead, since printing from the browser's menu cannot wait. With none left, a waiting Print goes on. */
  prepare() {
    const printed = this.#store.chosen.puzzles.slice(0, MOST_PRINTED);
    const unsolved = printed.filter((puzzle) => !this.#answers.has(puzzle));
    // The answer of the case on show is on its way to the stage.
    const next = unsolved.find((puzzle) => puzzle !== this.#store.puzzle);
    if (next !== this.#solving) this.#solve(next);
    if (!this.#awaited) return;
    const isStepOnShow = printed.length === 1 && this.#stage.scene.headline;
    if (unsolved.length && !isStepOnShow)
      return setToastLine(this, tr("print-waits", { solved: printed.length - unsolved.length, count: printed.length }));
    this.#stopWaiting();
    window.print();
  }

  /** @param {Puzzle | undefined} puzzle */
  async #solve(puzzle) {
    this.#solving = puzzle;
    if (!puzzle) return this.#solver.cancel();
    const { scene } = await this.#solver
      .askOf(puzzle, { ask: "answer" })
      .catch((error) => ({ scene: { ...NO_SCENE, headline: error.message } }));
    this.learn(puzzle, scene);
  }

  #print() {
    this.#isBlank = false;
    this.#awaited = this.#store.chosen.puzzles;
    this.prepare();
  }

  #stopWaiting() {
    this.#awaited = undefined;
    setToastLine(this);
  }

  #layOut() {
    const [{ puzzles }, { puzzle, scene }] = [this.#store.chosen, this.#stage];
    const unsolved = { ...NO_SCENE, headline: tr("unsolved") };
    const key = () => answerKey(puzzles, (one) => this.#answers.get(one) ?? unsolved);
    if (puzzles.length > 1) byId("printout").replaceChildren(worksheet(puzzles), ...(this.#isBlank ? [] : [key()]));
    else
      byId("printout").replaceChildren(
        ...paperOfCase(puzzle, this.#isBlank || !scene.headline ? ofQuestion(puzzle) : scene),
      );
  }
}
