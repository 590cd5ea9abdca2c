// The one value that says what is open. The address, the fields, the notes and Undo all follow from it.

import { examplesOf } from "./examples.js";

const MOST_UNDONE = 500;

/** @type {(problem: Problem) => Desk} */
const firstDesk = (problem) => ({
  sheet: { puzzles: [examplesOf(problem)[0].puzzle], index: 0 },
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

  /** A change that `goesOn` is one of many, as in a drag. @param {Partial<State>} changes */
  set(changes, goesOn = false) {
    this.state = { ...this.state, ...changes };
    this.#onChange(goesOn);
  }

  /**
   * Replaces the current case. An edit that `goesOn` is undone with the one before.
   * @param {Puzzle} puzzle @param {{goesOn?: boolean, loss?: string, uncut?: Puzzle}} how
   */
  edit(puzzle, { goesOn = false, loss = "", uncut } = {}) {
    const { puzzles, index } = this.sheet;
    if (puzzle !== this.puzzle) this.open({ puzzles: puzzles.with(index, puzzle), index, loss, uncut }, goesOn);
  }

  /** Puts `sheet` on its problem's desk, and turns to that. @param {Sheet} sheet */
  open(sheet, goesOn = false) {
    const { problem } = sheet.puzzles[0];
    const { past, sheet: old } = this.state.desks[problem];
    // What was said of the old sheet is not said again when Undo brings it back.
    const kept = goesOn ? past : [...past.slice(-MOST_UNDONE), { ...old, note: "", loss: "" }];
    this.#setDesk(problem, { sheet, past: kept, future: [] }, goesOn);
  }

  /** Turns to the case at `index` and drops the notes. It is no edit, so Undo and Redo stay. */
  turnTo(index = this.sheet.index) {
    const { puzzles, uncut } = this.sheet;
    const sheet = { puzzles, index, uncut: index === this.sheet.index ? uncut : undefined };
    this.#setDesk(this.state.problem, { ...this.desk, sheet });
  }

  /** Puts a `note` on the sheet, and tells no one. @param {string} note */
  remark(note) {
    const desk = { ...this.desk, sheet: { ...this.sheet, note } };
    this.state = { ...this.state, desks: { ...this.state.desks, [this.state.problem]: desk } };
  }

  /** Takes back the last edit and leaves no trace of it, as when a stroke turns out to be a pinch. */
  retract() {
    const { past } = this.desk;
    const sheet = past.at(-1);
    if (sheet) this.#setDesk(this.state.problem, { sheet, past: past.slice(0, -1), future: [] });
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

  /** @param {Problem} problem @param {Desk} desk */
  #setDesk(problem, desk, goesOn = false) {
    this.set({ problem, desks: { ...this.state.desks, [problem]: desk } }, goesOn);
  }
}
