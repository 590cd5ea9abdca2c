// The one thing on show: the answer, the longest route, or a step of the search. The grid, its legend,
// the words, the saved picture and the printout all take it from here.

import { Board, MOST_WITH_ARROWS } from "./board.js";
import { byId, html, paragraphsOf } from "./dom.js";
import { tr } from "./language.js";
import { swatch } from "./marks.js";
import { sideOf } from "./puzzle.js";
import { NO_SCENE, capitalised, ofStep } from "./scenes.js";
import { Wait } from "./wait.js";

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
  #wait = new Wait(byId("answer"), () => this.#showWords());

  /** @param {Puzzle} puzzle @param {() => void} onShow */
  constructor(puzzle, onShow) {
    this.puzzle = puzzle;
    this.#onShow = onShow;
  }

  /** Forgets all that was found for another puzzle. @param {Puzzle} puzzle */
  reset(puzzle) {
    [this.puzzle, this.found] = [puzzle, {}];
    this.turnTo("answer");
  }

  /** @param {Stage["found"]} found */
  learn(found) {
    this.found = { ...this.found, ...found };
    if (this.found.answer) this.#wait.end();
    else this.#wait.begin();
    this.turnTo(this.show);
  }

  /** What has not been found cannot be shown, and the answer takes its place. @param {Show} show */
  turnTo(show) {
    const { answer, longest, trace } = this.found;
    const plain = answer?.scene ?? NO_SCENE;
    if (typeof show === "number" && trace?.steps[show]) {
      [this.show, this.scene] = [show, ofStep(this.puzzle, trace, show, plain)];
    } else if (show === "longest" && longest) [this.show, this.scene] = [show, longest];
    else [this.show, this.scene] = ["answer", plain];
    if (answer || this.#wait.isLong) this.#showWords();
    this.#onShow();
    this.redraw();
  }

  #showWords() {
    const { show, scene, puzzle, found } = this;
    const line = found.answer?.line ?? tr("solving");
    const isBare = puzzle.problem !== "tempter" && sideOf(puzzle) > MOST_WITH_ARROWS;
    const remarks = isBare ? [html("p", { class: "quiet" }, tr("arrows-too-small"))] : [];
    const answer = found.answer?.scene ?? NO_SCENE;
    if (byId("line").textContent !== line) byId("line").textContent = line;
    byId("line-for").textContent = tr("for-time", { time: puzzle.number });
    byId("reasons").replaceChildren(...paragraphsOf(answer.paragraphs), legendOf(answer), ...remarks);
    // A step's words stand beside the player's buttons.
    const paragraphs = paragraphsOf(show === "longest" ? scene.paragraphs : []);
    const aside =
      show === "answer" ? [] : [html("h2", {}, capitalised(scene.headline)), ...paragraphs, legendOf(scene)];
    byId("aside").replaceChildren(...aside);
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
export const legendOf = (scene) =>
  html("ul", { class: "legend" }, ...scene.legend.map(([key, meaning]) => html("li", {}, swatch(key), meaning)));
