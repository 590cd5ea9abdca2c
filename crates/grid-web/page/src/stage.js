// The one thing on show: the answer, the longest route, or a step of the search. The grid, its legend,
// the words, the saved picture and the printout all take it from here.

import { Board, MOST_WITH_ARROWS } from "./board.js";
import { byId, html } from "./dom.js";
import { swatch } from "./marks.js";
import { widthOf } from "./puzzle.js";
import { NO_SCENE, ofSolver, ofStep } from "./scenes.js";

/** @typedef {"answer" | "longest" | number} Show A number is a step's place in the trace. */

export class Stage {
  /** @type {Show} */
  show = "answer";
  /** What the solvers have found for the puzzle so far. @type {{answer?: Answer, longest?: Scene, trace?: Trace}} */
  found = {};
  scene = NO_SCENE;
  cursor = { row: 0, col: 0 };
  #board = new Board(byId("board"));
  #frame = 0;
  #onShow;
  /** Settles once there is an answer to show. */
  whenShown = Promise.resolve();
  #settle = () => {};

  /** @param {Puzzle} puzzle @param {() => void} onShow */
  constructor(puzzle, onShow) {
    this.puzzle = puzzle;
    this.#onShow = onShow;
  }

  /** Forgets all that was found for another puzzle. @param {Puzzle} puzzle */
  reset(puzzle) {
    [this.puzzle, this.found] = [puzzle, {}];
    this.whenShown = new Promise((resolve) => (this.#settle = resolve));
    this.turnTo("answer");
  }

  /** @param {Stage["found"]} found */
  learn(found) {
    this.found = { ...this.found, ...found };
    this.turnTo(this.show);
    if (found.answer) this.#settle();
  }

  /** What has not been found cannot be shown, and the answer takes its place. @param {Show} show */
  turnTo(show) {
    const { answer, longest, trace } = this.found;
    const plain = answer ? ofSolver(answer.scene) : NO_SCENE;
    if (typeof show === "number" && trace?.steps[show]) {
      [this.show, this.scene] = [show, ofStep(this.puzzle, trace, show, plain)];
    } else if (show === "longest" && longest) [this.show, this.scene] = [show, ofSolver(longest)];
    else [this.show, this.scene] = ["answer", plain];
    // Until an answer comes, the last one's words stay, dimmed, so that they do not flicker.
    if (answer) this.showWords(answer.line);
    this.#onShow();
    this.redraw();
  }

  /** @param {string} line */
  showWords(line) {
    const { show, scene, puzzle } = this;
    const isBare = puzzle.problem !== "tempter" && Math.max(puzzle.rows.length, widthOf(puzzle)) > MOST_WITH_ARROWS;
    if (byId("line").textContent !== line) byId("line").textContent = line;
    byId("line-for").textContent = puzzle.problem === "tempter" ? `for T = ${puzzle.number}` : "";
    byId("answer").classList.toggle("aside", show !== "answer");
    byId("showing").textContent = show === "answer" ? "" : scene.headline;
    // A step's words stand beside the player's buttons.
    const paragraphs = typeof show === "number" ? [] : scene.paragraphs;
    byId("reasons").replaceChildren(...paragraphs.map((text) => html("p", {}, text)));
    byId("legend").replaceChildren(
      ...legendOf(scene),
      ...(isBare ? [html("li", {}, "The cells' own arrows are too small to draw.")] : []),
    );
  }

  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#board.draw(this.puzzle, this.scene, this.cursor);
    });
  }
}

/** @param {Scene} scene */
export const legendOf = (scene) => scene.legend.map(([key, meaning]) => html("li", {}, swatch(key), meaning));
