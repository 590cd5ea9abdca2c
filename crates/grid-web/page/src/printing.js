// What is printed: the scene on show, or for a file of cases a worksheet and its answer key.

import { Board } from "./board.js";
import { byId, html, paragraphsOf, svg, toast } from "./dom.js";
import { tr } from "./language.js";
import { widthOf } from "./puzzle.js";
import { NO_SCENE, capitalised, ofQuestion } from "./scenes.js";
import { SolverWorker } from "./solver.js";
import { legendOf } from "./stage.js";

/** @import { Stage } from "./stage.js" */
/** @import { Store } from "./store.js" */

const MOST_PRINTED = 100;
/** A grid with a longer side takes the whole width of the paper. */
const MOST_SMALL_SIDE = 12;

export class Printer {
  #solver = new SolverWorker();
  /** @type {WeakMap<Puzzle, Scene>} */
  #answers = new WeakMap();
  /** The cases that Print was pressed for, while it waits for their answers. @type {Puzzle[] | undefined} */
  #awaited;
  #store;
  #stage;

  /** @param {Store} store @param {Stage} stage */
  constructor(store, stage) {
    this.#store = store;
    this.#stage = stage;
    const print = () => {
      this.#awaited = store.sheet.puzzles;
      if (this.#unsolved().length) toast(tr("print-waits"));
      this.prepare();
    };
    byId("print").onclick = print;
    document.addEventListener("keydown", (event) => {
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      print();
    });
    window.onbeforeprint = () => this.#layOut();
    matchMedia("print").onchange = ({ matches }) => matches && this.#layOut();
  }

  /** A waiting Print is for the cases that were open when it was pressed, and for no others. */
  follow() {
    if (!this.#awaited || this.#awaited === this.#store.sheet.puzzles) return;
    this.#awaited = undefined;
    toast(tr("print-cancelled"), 5000);
  }

  forget() {
    this.#solver.cancel();
    this.#answers = new WeakMap();
  }

  /** Solves a file's cases ahead, since printing from the browser's menu cannot wait for them. */
  async prepare() {
    for (const puzzle of this.#unsolved()) {
      this.#answers.set(puzzle, (await this.#solver.askOf(puzzle, { ask: "answer" })).scene);
    }
    if (!this.#awaited) return;
    this.#awaited = undefined;
    window.print();
  }

  #unsolved() {
    const { puzzles } = this.#store.sheet;
    return puzzles.length > 1 ? puzzles.slice(0, MOST_PRINTED).filter((puzzle) => !this.#answers.has(puzzle)) : [];
  }

  #layOut() {
    const [{ puzzles }, problem] = [this.#store.sheet, byId(this.#store.state.problem).textContent];
    if (puzzles.length === 1) {
      const { puzzle, scene } = this.#stage;
      const shown = scene.headline ? scene : ofQuestion(puzzle);
      return byId("printout").replaceChildren(
        html("h1", {}, problem),
        figure(puzzle, shown, capitalised(shown.headline)),
      );
    }
    const printed = puzzles.slice(0, MOST_PRINTED);
    const rest =
      puzzles.length > MOST_PRINTED ? [tr("first-cases", { printed: MOST_PRINTED, count: puzzles.length })] : [];
    /** @type {(heading: string, sceneOf: (puzzle: Puzzle) => Scene) => HTMLElement} */
    const part = (heading, sceneOf) => {
      const figures = printed.map((puzzle, index) => {
        const scene = sceneOf(puzzle);
        const isSmall = Math.max(puzzle.rows.length, widthOf(puzzle)) <= MOST_SMALL_SIDE;
        return figure(puzzle, scene, tr("numbered", { number: index + 1, headline: scene.headline }), isSmall);
      });
      return html("section", {}, html("h1", {}, heading), ...paragraphsOf(rest), ...figures);
    };
    const unsolved = { ...NO_SCENE, headline: tr("unsolved") };
    byId("printout").replaceChildren(
      part(tr("worksheet", { problem }), ofQuestion),
      part(tr("answer-key", { problem }), (puzzle) => this.#answers.get(puzzle) ?? unsolved),
    );
  }
}

/** @param {Puzzle} puzzle @param {Scene} scene @param {string} headline */
function figure(puzzle, scene, headline, isSmall = false) {
  const board = new Board(svg("svg", { preserveAspectRatio: "xMinYMin", style: `--rows: ${puzzle.rows.length}` }));
  board.draw(puzzle, scene);
  const words = html("figcaption", {}, legendOf(scene), ...paragraphsOf(scene.paragraphs));
  return html("figure", { class: isSmall ? "small" : "large" }, html("h2", {}, headline), board.element, words);
}
