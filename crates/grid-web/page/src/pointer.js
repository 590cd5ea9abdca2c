// Mouse and touch on the board.

import { clamp } from "./dom.js";
import { commitField } from "./fields.js";
import { tr } from "./language.js";
import { find, letterAt, toggled, wallsOf, wayBetween, widthOf, withEnd, withLetter, withNumber } from "./puzzle.js";
import { Gesture } from "./store.js";

/** @import { Store } from "./store.js" */

/** Milliseconds for which a finger must rest before it draws. One that moves sooner scrolls. */
const HOLD = 300;

/** What dragging from `first` does at each cell, given the cell before. @type {(start: Puzzle, first: Cell) => (puzzle: Puzzle, cell: Cell, before: Cell) => Puzzle} */
function toolFor(start, first) {
  const letter = letterAt(start, first) ?? "";
  if (start.problem === "robot-motion") {
    if (first.row < 0) return (puzzle, { col }) => withNumber(puzzle, clamp(col + 1, 1, widthOf(puzzle)));
    return (puzzle, cell, before) => {
      const way = wayBetween(before, cell);
      return way ? withLetter(puzzle, before, way) : puzzle;
    };
  }
  if (letter === "S" || letter === "D") {
    // From the puzzle as it was, so that the walls on the way come back.
    return (puzzle, cell) =>
      letterAt(start, cell) === letter
        ? start
        : ".X".includes(letterAt(start, cell) ?? "outside")
          ? withEnd(start, cell, letter)
          : puzzle;
  }
  return (puzzle, cell) => (letterAt(puzzle, cell) === letter ? toggled(puzzle, cell) : puzzle);
}

/** @param {SVGSVGElement} board @param {Store} store */
export function listenToPointer(board, store) {
  /** @param {PointerEvent} event */
  const cellUnder = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
    return { row: Math.floor(y), col: Math.floor(x) };
  };
  const placeOfGrid = () => {
    const matrix = board.getScreenCTM();
    return String([matrix?.a, matrix?.e, matrix?.f]);
  };
  let placeAtPress = "";
  /** @type {Stroke | undefined} */
  let stroke;
  let holdTimer = 0;
  const end = () => {
    clearTimeout(holdTimer);
    stroke = undefined;
  };
  board.onpointerdown = (down) => {
    // A second finger makes it a pinch.
    if (!down.isPrimary) stroke?.retract();
    end();
    if (down.button !== 0 || !down.isPrimary) return;
    const [under, before] = [cellUnder(down), store.state];
    const grabbed = handleOf(/** @type {Element} */ (down.target), store.puzzle) ?? under;
    placeAtPress = placeOfGrid();
    commitField();
    // What a new size has dropped must be seen first.
    if (store.state !== before && store.notice?.losses?.length) return;
    board.classList.remove("keyed");
    const begun = (stroke = new Stroke(store, under, grabbed));
    if (down.pointerType === "touch" && grabbed === under) holdTimer = setTimeout(() => begun.start(), HOLD);
    else begun.start();
    board.setPointerCapture(down.pointerId);
  };
  board.onpointermove = (move) => {
    // Where the grid has moved under the pointer, as at a new size, the cells between were never dragged over.
    if (stroke && move.isPrimary && placeOfGrid() === placeAtPress) stroke.moveTo(cellUnder(move));
  };
  board.onpointerup = () => {
    stroke?.finish();
    end();
  };
  board.onpointercancel = () => {
    stroke?.retract();
    end();
  };
  board.oncontextmenu = (event) => stroke && event.preventDefault();
  // A touch keeps its first target even when that is drawn anew, and its events then reach no parent.
  board.addEventListener(
    "touchstart",
    ({ target }) => target?.addEventListener("touchmove", holdStill, { passive: false }),
    { passive: false },
  );
  /** @param {Event} event */
  const holdStill = (event) => stroke?.isStarted && event.cancelable && event.preventDefault();
}

/** The cell of the end or the entry whose badge `target` is. On a large grid a badge covers many cells. @type {(target: Element, puzzle: Puzzle) => Cell | undefined} */
function handleOf({ classList }, puzzle) {
  if (classList.contains("entry")) return { row: -1, col: Number(puzzle.number) - 1 };
  if (classList.contains("start")) return find(puzzle, "S");
  return classList.contains("goal") ? find(puzzle, "D") : undefined;
}

/** One press and drag, which is one edit. */
class Stroke {
  isStarted = false;
  #edits = 0;

  /** @param {Store} store @param {Cell} under the pointer @param {Cell} first the cell that it has hold of */
  constructor(store, under, first) {
    this.store = store;
    this.gesture = new Gesture(store);
    this.before = store.puzzle;
    this.first = first;
    /** @type {Cell} */
    this.last = first;
    this.tool = toolFor(store.puzzle, first);
    this.grip = { row: first.row - under.row, col: first.col - under.col };
  }

  start() {
    this.isStarted = true;
    this.#apply(this.tool(this.before, this.first, this.first));
  }

  /** A quick hand skips cells, so the way there is walked. @param {Cell} under */
  moveTo(under) {
    if (!this.isStarted || this.gesture.isOvertaken) return;
    let { puzzle } = this.store;
    const to = { row: under.row + this.grip.row, col: under.col + this.grip.col };
    while (this.last.row !== to.row || this.last.col !== to.col) {
      /** @type {Cell} */
      const last = this.last;
      const [down, right] = [to.row - last.row, to.col - last.col];
      this.last =
        Math.abs(down) > Math.abs(right)
          ? { ...last, row: last.row + Math.sign(down) }
          : { ...last, col: last.col + Math.sign(right) };
      puzzle = this.tool(puzzle, this.last, last);
    }
    this.#apply(puzzle);
  }

  finish() {
    if (!this.isStarted) this.start();
    if (this.before.problem === "robot-motion" && this.last === this.first)
      this.#apply(toggled(this.store.puzzle, this.first));
    // The drag is over, so its result is kept at once, as its first edit was.
    if (this.#edits > 1) this.store.set({}, { notice: this.store.notice });
  }

  retract() {
    this.#apply(this.before);
  }

  /** @param {Puzzle} puzzle */
  #apply(puzzle) {
    if (puzzle === this.store.puzzle || this.gesture.isOvertaken) return;
    const end = letterAt(this.before, this.first) ?? "";
    const coversWall = /[SD]/.test(end) && wallsOf(puzzle) < wallsOf(this.before);
    const losses = coversWall ? [tr("covered-wall", { end })] : [];
    this.gesture.revise(() => this.store.edit(puzzle, { goesOn: this.#edits++ > 0, notice: { losses } }));
  }
}
