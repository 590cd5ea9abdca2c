// The fields for numbers. Each follows the state, except while it is being typed in.

import { byId } from "./dom.js";
import { MOST_SIDE, lossBetween, resized, widthOf, withNumber } from "./puzzle.js";

/** @import { Store } from "./store.js" */

const MOST_TIME = 2n ** 64n - 1n;
/** The field whose text is the user's, and may not be the state's yet. @type {HTMLInputElement | undefined} */
let typedField;

/** Each field's name, its value in the state, and the least and the most that it takes. @param {Store} store */
function fieldsOf({ puzzle, sheet }) {
  const [height, width, isMaze] = [puzzle.rows.length, widthOf(puzzle), puzzle.problem === "tempter"];
  // A maze needs two cells, for its two ends.
  const least = (/** @type {number} */ otherSide) => (isMaze && otherSide === 1 ? 2 : 1);
  /** @type {Record<string, [string, number | string, number, number | bigint]>} */
  const fields = {
    case: ["Case", sheet.index + 1, 1, sheet.puzzles.length],
    rows: ["Rows", height, least(width), MOST_SIDE],
    cols: ["Columns", width, least(height), MOST_SIDE],
    number: isMaze ? ["T", puzzle.number, 0, MOST_TIME] : ["Entry", puzzle.number, 1, width],
  };
  return fields;
}

/** @param {Store} store */
export function showFields(store) {
  byId("refusal").textContent = "";
  for (const [id, [, value, least]] of Object.entries(fieldsOf(store))) {
    byId(id).min = String(least);
    if (byId(id) === typedField) continue;
    byId(id).value = String(value);
    byId(id).ariaInvalid = null;
  }
}

/** Ends the typing in any field, which then takes effect or is refused. */
export function commitField() {
  typedField?.dispatchEvent(new Event("change"));
}

/** @param {Store} store */
export function listenToFields(store) {
  /** Each size is cut from the grid as it was before the first, so growing brings back what shrinking dropped. @type {(height: number, width: number) => void} */
  const resize = (height, width) => {
    const uncut = store.sheet.uncut ?? store.puzzle;
    const puzzle = resized(uncut, height, width);
    store.edit(puzzle, { loss: lossBetween(uncut, puzzle), uncut });
  };
  /** @type {Record<string, (digits: string, goesOn: boolean) => void>} */
  const actions = {
    case: (digits) => store.turnTo(Number(digits) - 1),
    rows: (digits) => resize(Number(digits), widthOf(store.puzzle)),
    cols: (digits) => resize(store.puzzle.rows.length, Number(digits)),
    number: (digits, goesOn) => store.edit(withNumber(store.puzzle, digits), { goesOn }),
  };
  for (const [id, act] of Object.entries(actions)) {
    const field = byId(id);
    /** The state that the last key made, so that typing 12 is undone at once. @type {State | undefined} */
    let typedState;
    /** @param {boolean} isDone */
    const take = (isDone) => {
      const [name, value, least, most] = fieldsOf(store)[id];
      const wanted = /^\d+$/.test(field.value) ? BigInt(field.value) : -1n;
      const isRefused = wanted < least || wanted > most;
      typedField = isDone ? undefined : field;
      // On the way to typing 12, a size of 1 would cut the grid.
      if (!isRefused && String(wanted) !== String(value) && (isDone || id === "number" || id === "case")) {
        act(String(wanted), typedState === store.state);
        typedState = store.state;
      }
      if (isDone) field.value = String(fieldsOf(store)[id][1]);
      const range = most === MOST_TIME ? "of up to 19 digits, not below 0" : `from ${least} to ${most}`;
      const isTold = isRefused && (isDone || field.value !== "");
      field.ariaInvalid = isTold && !isDone ? "true" : null;
      byId("refusal").textContent = isTold ? `${name} must be a whole number ${range}, so it stays ${value}.` : "";
    };
    field.oninput = () => take(false);
    field.onchange = field.onblur = () => {
      if (typedField === field) take(true);
    };
  }
}
