// The one value that says what is open. The address, the fields and Undo all follow from it.

import { examplesOf } from "./examples.js";
import { isSamePuzzle } from "./puzzle.js";

/** @typedef {{goesOn?: boolean, notice?: Notice}} Manner A change that `goesOn` is one of many, as in a drag. */

const MOST_UNDONE = 500;

/** @type {(problem: Problem) => Desk} */
const firstDesk = (problem) => ({
  sheet: { puzzles: examplesOf(problem)[0].puzzles, index: 0 },
  past: [],
  future: [],
});

/** @type {State} */
export const FIRST_STATE = {
  problem: "tempter",
  cuts: "cells,parity,distance",
  desks: { tempter: firstDesk("tempter"), "robot-motion": firstDesk("robot-motion") },
};

export class Store {
  /** It is replaced at each change, and never changed in place. */
  state = FIRST_STATE;
  /** What there is to say of the last change. @type {Notice | undefined} */
  notice;
  #onChange;

  /** @param {(goesOn: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get desk() {
    return this.state.desks[this.state.problem];
  }

  get sheet() {
    return this.desk.sheet;
  }

  get puzzle() {
    return this.sheet.puzzles[this.sheet.index];
  }

  /** @param {Partial<State>} changes @param {Manner} manner */
  set(changes, { goesOn = false, notice } = {}) {
    this.state = { ...this.state, ...changes };
    this.notice = notice;
    this.#onChange(goesOn);
  }

  /** Replaces the current case. @param {Puzzle} puzzle @param {Manner} [manner] */
  edit(puzzle, manner) {
    const { puzzles, index } = this.sheet;
    this.open({ puzzles: puzzles.with(index, puzzle), index }, manner);
  }

  /**
   * Puts `sheet` on its problem's desk, and turns to that. If it changes no case, Undo and Redo stay.
   * @param {Sheet} sheet @param {Manner} [manner]
   */
  open(sheet, manner) {
    const { problem } = sheet.puzzles[0];
    const { past, sheet: old } = this.state.desks[problem];
    if (!hasSameCases(old, sheet))
      this.#setDesk(problem, { sheet, past: [...past.slice(-MOST_UNDONE), old], future: [] }, manner);
    else this.set({ problem }, { ...manner, notice: manner?.notice && { ...manner.notice, losses: [] } });
  }

  /** Opens the first `sheet`, before which there is nothing to undo. @param {Sheet} sheet @param {Manner} manner */
  begin(sheet, manner) {
    this.#setDesk(sheet.puzzles[0].problem, { sheet, past: [], future: [] }, manner);
  }

  /** Turns to another case. It is no edit, so Undo and Redo stay. @param {number} index */
  turnTo(index) {
    this.#setDesk(this.state.problem, { ...this.desk, sheet: { ...this.sheet, index } });
  }

  undo() {
    const { sheet, past, future } = this.desk;
    const last = past.at(-1);
    if (last) this.#setDesk(this.state.problem, { sheet: last, past: past.slice(0, -1), future: [...future, sheet] });
  }

  redo() {
    const { sheet, past, future } = this.desk;
    const next = future.at(-1);
    if (next) this.#setDesk(this.state.problem, { sheet: next, past: [...past, sheet], future: future.slice(0, -1) });
  }

  /** @param {Problem} problem @param {Desk} desk @param {Manner} [manner] */
  #setDesk(problem, desk, manner) {
    this.set({ problem, desks: { ...this.state.desks, [problem]: desk } }, manner);
  }
}

/** @type {(one: Sheet, other: Sheet) => boolean} */
const hasSameCases = ({ puzzles: one }, { puzzles: other }) =>
  one.length === other.length &&
  one.every((puzzle, index) => puzzle === other[index] || isSamePuzzle(puzzle, other[index]));

/**
 * A change that is revised as it goes on, such as a drag or a number being typed. Each revision starts from the
 * state before the first. So it is one step of Undo, and leaves no trace if it comes to nothing.
 */
export class Gesture {
  #store;
  #before;
  #made;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.#before = this.#made = store.state;
  }

  /** Whether something else has changed the state since, which a revision would wipe out. */
  get isOvertaken() {
    return this.#store.state !== this.#made;
  }

  /** @param {() => void} change */
  revise(change) {
    this.#store.state = this.#before;
    change();
    this.#made = this.#store.state;
  }
}
