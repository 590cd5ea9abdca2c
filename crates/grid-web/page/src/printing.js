// What is printed: the scene on show, or for a file of cases a worksheet and its answer key.

import { Board } from "./board.js";
import { byId, html, svg, toast } from "./dom.js";
import { widthOf } from "./puzzle.js";
import { NO_SCENE, ofQuestion, ofSolver } from "./scenes.js";
import { SolverWorker } from "./solver.js";
import { legendOf } from "./stage.js";

/** @import { Stage } from "./stage.js" */
/** @import { Store } from "./store.js" */

const MOST_PRINTED = 100;
/** A grid with more columns takes the whole width of the paper. */
const NARROW = 14;

export class Printer {
  #solver = new SolverWorker();
  /** @type {WeakMap<Puzzle, Scene>} */
  #answers = new WeakMap();
  #isAwaited = false;
  #store;
  #stage;

  /** @param {Store} store @param {Stage} stage */
  constructor(store, stage) {
    this.#store = store;
    this.#stage = stage;
    const print = () => {
      this.#isAwaited = true;
      if (this.#unsolved().length) toast("Solving the cases for the answer key");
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

  /** Solves a file's cases ahead, since printing from the browser's menu cannot wait for them. */
  async prepare() {
    for (const puzzle of this.#unsolved()) {
      this.#answers.set(puzzle, ofSolver((await this.#solver.askOf(puzzle, { ask: "answer" })).scene));
    }
    const isAwaited = this.#isAwaited;
    this.#isAwaited = false;
    if (isAwaited) window.print();
  }

  #unsolved() {
    const { puzzles } = this.#store.sheet;
    return puzzles.length > 1 ? puzzles.slice(0, MOST_PRINTED).filter((puzzle) => !this.#answers.has(puzzle)) : [];
  }

  #layOut() {
    const [{ puzzles }, title] = [this.#store.sheet, byId(this.#store.state.problem).textContent];
    if (puzzles.length === 1) {
      const { puzzle, scene } = this.#stage;
      const shown = scene.headline ? scene : ofQuestion(puzzle);
      return byId("printout").replaceChildren(html("h1", {}, title), figure(puzzle, shown, "", "alone"));
    }
    const printed = puzzles.slice(0, MOST_PRINTED);
    const rest = puzzles.length > MOST_PRINTED ? ` (the first ${MOST_PRINTED} of ${puzzles.length} cases)` : "";
    /** @type {(heading: string, sceneOf: (puzzle: Puzzle) => Scene) => HTMLElement} */
    const part = (heading, sceneOf) =>
      html(
        "section",
        {},
        html("h1", {}, `${title}: ${heading}${rest}`),
        ...printed.map((puzzle, index) =>
          figure(puzzle, sceneOf(puzzle), `${index + 1}. `, widthOf(puzzle) > NARROW ? "wide" : ""),
        ),
      );
    const unsolved = { ...NO_SCENE, headline: "Not solved yet. The page's Print button waits for every answer." };
    byId("printout").replaceChildren(
      part("worksheet", ofQuestion),
      part("answer key", (puzzle) => this.#answers.get(puzzle) ?? unsolved),
    );
  }
}

/** @type {(puzzle: Puzzle, scene: Scene, label: string, look: string) => HTMLElement} */
function figure(puzzle, scene, label, look) {
  const board = new Board(svg("svg"));
  board.draw(puzzle, scene);
  const words = [
    html("ul", { class: "legend" }, ...legendOf(scene)),
    ...scene.paragraphs.map((text) => html("p", {}, text)),
  ];
  const headline = scene.headline[0].toUpperCase() + scene.headline.slice(1);
  return html("figure", { class: look }, html("h2", {}, label + headline), board.element, ...words);
}
