// The fields for numbers. Each follows the state, except while it is being typed in.

import { byId } from "./dom.js";
import { tr } from "./language.js";
import { MOST_SIDE, widthOf, withNumber } from "./puzzle.js";
import { changesBetween, resized } from "./resizing.js";
import { Gesture } from "./store.js";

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
    case: [tr("case"), sheet.index + 1, 1, sheet.puzzles.length],
    rows: [tr("rows"), height, least(width), MOST_SIDE],
    cols: [tr("columns"), width, least(height), MOST_SIDE],
    number: isMaze ? ["T", puzzle.number, 0, MOST_TIME] : [tr("entry"), puzzle.number, 1, width],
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
  /** @type {(height: number, width: number) => void} */
  const resize = (height, width) => {
    const puzzle = resized(store.puzzle, height, width);
    store.edit(puzzle, { notice: { losses: changesBetween(store.puzzle, puzzle) } });
  };
  /** @type {Record<string, (digits: string) => void>} */
  const actions = {
    case: (digits) => store.turnTo(Number(digits) - 1),
    rows: (digits) => resize(Number(digits), widthOf(store.puzzle)),
    cols: (digits) => resize(store.puzzle.rows.length, Number(digits)),
    number: (digits) => store.edit(withNumber(store.puzzle, digits)),
  };
  for (const [id, act] of Object.entries(actions)) {
    const field = byId(id);
    /** The typing so far. A refused 7.5 takes back the 7 that was shown on the way. @type {Gesture} */
    let typing;
    /** @param {boolean} isDone */
    const take = (isDone) => {
      const text = field.value;
      if (typedField !== field || typing.isOvertaken) typing = new Gesture(store);
      typedField = isDone ? undefined : field;
      typing.revise(() => {
        const [name, value, least, most] = fieldsOf(store)[id];
        const wanted = /^\d+$/.test(text) ? BigInt(text) : -1n;
        const isRefused = wanted < least || wanted > most;
        // On the way to typing 12, a size of 1 would cut the grid.
        if (!isRefused && (isDone || id === "number" || id === "case")) act(String(wanted));
        else store.set({});
        const isTold = isRefused && (isDone || text !== "");
        field.ariaInvalid = isTold && !isDone ? "true" : null;
        if (isTold) byId("refusal").textContent = tr("refused-number", { field: name, least, most, value });
      });
    };
    field.oninput = () => take(false);
    field.onchange = field.onblur = () => {
      if (typedField === field) take(true);
    };
  }
}
