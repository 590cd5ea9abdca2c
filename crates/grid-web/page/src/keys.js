// The keyboard on the board.

import { byId, clamp } from "./dom.js";
import { tr } from "./language.js";
import { OFFSETS, letterAt, toggled, widthOf, withEnd, withLetter, withNumber } from "./puzzle.js";

/** @import { Store } from "./store.js" */

/** @type {Record<string, string>} */
const ARROW_KEYS = { ArrowUp: "N", ArrowRight: "E", ArrowDown: "S", ArrowLeft: "W" };

/** @param {HTMLElement} board @param {Store} store @param {Cell} cursor @param {() => void} redraw */
export function listenToKeys(board, store, cursor, redraw) {
  board.onkeyup = () => board.classList.add("keyed");
  board.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { puzzle } = store;
    const [isMaze, key, way] = [puzzle.problem === "tempter", event.key.toUpperCase(), ARROW_KEYS[event.key]];
    const [down, right] = OFFSETS[way] ?? [0, 0];
    cursor.row = clamp(cursor.row + down, 0, puzzle.rows.length - 1);
    cursor.col = clamp(cursor.col + right, 0, widthOf(puzzle) - 1);
    if (key === " " || key === "ENTER") store.edit(toggled(puzzle, cursor));
    else if (isMaze && (key === "S" || key === "D"))
      store.edit(withEnd(puzzle, cursor, key), {
        notice: { losses: letterAt(puzzle, cursor) === "X" ? [tr("covered-wall", { end: key })] : [] },
      });
    else if (!isMaze && key in OFFSETS) store.edit(withLetter(puzzle, cursor, key));
    else if (!isMaze && key === "R") store.edit(withNumber(puzzle, cursor.col + 1));
    else if (!way) return;
    event.preventDefault();
    byId("cursor").textContent = cellInWords(store.puzzle, cursor);
    board.classList.add("keyed");
    redraw();
  };
}

/** @type {(puzzle: Puzzle, cell: Cell) => string} */
function cellInWords(puzzle, cell) {
  const [letter, row, col] = [letterAt(puzzle, cell) ?? "", cell.row + 1, cell.col + 1];
  if (letter === ".") return tr("cursor-floor", { row, col });
  return letter === "X" ? tr("cursor-wall", { row, col }) : tr("cursor-letter", { row, col, letter });
}
