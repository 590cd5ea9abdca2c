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

  /** The cases that are copied and printed: all that are open, unless the user has chosen only the one on show. */
  get chosen() {
    return this.state.takesOne ? { puzzles: [this.puzzle], index: 0 } : this.sheet;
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
    if (!last) return;
    const desk = { sheet: atChangedCase(last, sheet), past: past.slice(0, -1), future: [...future, sheet] };
    this.#setDesk(this.state.problem, desk);
  }

  redo() {
    const { sheet, past, future } = this.desk;
    const next = future.at(-1);
    if (!next) return;
    const desk = { sheet: atChangedCase(next, sheet), past: [...past, sheet], future: future.slice(0, -1) };
    this.#setDesk(this.state.problem, desk);
  }

  /** @param {Problem} problem @param {Desk} desk @param {Manner} [manner] */
  #setDesk(problem, desk, manner) {
    this.set({ problem, desks: { ...this.state.desks, [problem]: desk } }, manner);
  }
}

/** The places at which two sheets of one length differ. @type {(one: Sheet, other: Sheet) => number[]} */
const changedCases = ({ puzzles: one }, { puzzles: other }) =>
  [...one.keys()].filter((index) => one[index] !== other[index] && !isSamePuzzle(one[index], other[index]));

/** @type {(one: Sheet, other: Sheet) => boolean} */
const hasSameCases = (one, other) =>
  one.puzzles.length === other.puzzles.length && changedCases(one, other).length === 0;

/** `sheet`, turned to the one case that differs from `old`, so that no case changes unseen. @type {(sheet: Sheet, old: Sheet) => Sheet} */
function atChangedCase(sheet, old) {
  const changed = sheet.puzzles.length === old.puzzles.length ? changedCases(sheet, old) : [];
  return changed.length === 1 ? { ...sheet, index: changed[0] } : sheet;
}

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
