// Changes of a grid's size. What one drops stays with the puzzle, and comes back when the grid grows.

import { tr } from "./language.js";
import { OFFSETS, find, letterAt, wallsOf, widthOf, withEnd, withNumber } from "./puzzle.js";

/** @type {(puzzle: Puzzle, height: number, width: number) => Puzzle} */
export function resized(puzzle, height, width) {
  const uncut = puzzle.uncut ? withEditsOf(puzzle, puzzle.uncut) : puzzle;
  const isCut = height < uncut.rows.length || width < widthOf(uncut);
  return { ...cutTo(uncut, height, width), uncut: isCut ? uncut : undefined };
}

/** The `uncut` grid, with all that has been drawn on `puzzle` since that was cut from it. @type {(puzzle: Puzzle, uncut: Puzzle) => Puzzle} */
function withEditsOf(puzzle, uncut) {
  const [height, width] = [puzzle.rows.length, widthOf(puzzle)];
  const unedited = cutTo(uncut, height, width);
  const whole = cutTo(uncut, Math.max(height, uncut.rows.length), Math.max(width, widthOf(uncut)));
  const ends = puzzle.problem === "tempter" ? [..."SD"] : [];
  const movedEnds = ends.filter((end) => letterAt(puzzle, find(unedited, end)) !== end);
  const rows = whole.rows.map((letters, row) =>
    letters.replace(/./g, (letter, col) => {
      const now = letterAt(puzzle, { row, col });
      if (now && now !== letterAt(unedited, { row, col })) return now;
      return movedEnds.includes(letter) ? "." : letter;
    }),
  );
  return { ...whole, rows, number: puzzle.number === unedited.number ? uncut.number : puzzle.number };
}

/** An end or the entry that falls off the edge comes back in at the nearest cell. @type {(puzzle: Puzzle, height: number, width: number) => Puzzle} */
function cutTo(puzzle, height, width) {
  const isMaze = puzzle.problem === "tempter";
  const rows = Array.from({ length: height }, (_, row) =>
    (puzzle.rows[row] ?? "").padEnd(width, isMaze ? "." : "S").slice(0, width),
  );
  const thinRow = (/** @type {number} */ row) =>
    puzzle.thin?.slice(row * widthOf(puzzle), (row + 1) * widthOf(puzzle)) ?? "";
  const thin = puzzle.thin && rows.map((_, row) => thinRow(row).padEnd(width, "0").slice(0, width)).join("");
  /** @type {Puzzle} */
  let result = { ...puzzle, rows, thin };
  if (!isMaze) return withNumber(result, Math.min(Number(puzzle.number), width));
  for (const end of [..."SD"].filter((letter) => !rows.join("").includes(letter))) {
    const old = find(puzzle, end);
    const [row, col] = [Math.min(old.row, height - 1), Math.min(old.col, width - 1)];
    for (const [down, right] of [[0, 0], ...Object.values(OFFSETS)]) {
      if (!result.rows.join("").includes(end)) result = withEnd(result, { row: row + down, col: col + right }, end);
    }
  }
  return result;
}

/** What a change of size has dropped or moved, in sentences. @type {(before: Puzzle, after: Puzzle) => string[]} */
export function lossBetween(before, after) {
  const [height, width] = [Math.min(before.rows.length, after.rows.length), Math.min(widthOf(before), widthOf(after))];
  const dropped = before.rows.length * widthOf(before) - height * width;
  if (!dropped) return [];
  const losses = [];
  if (before.problem === "tempter") {
    const walls = wallsOf(before) - wallsOf(after);
    if (walls > 0) losses.push(tr("dropped-walls", { count: walls }));
    if (before.thin) losses.push(tr("dropped-rooms", { count: dropped }));
    for (const end of "SD") {
      const { row, col } = find(after, end);
      if (letterAt(before, { row, col }) !== end) losses.push(tr("moved-end", { end, row: row + 1, col: col + 1 }));
    }
  } else {
    losses.push(tr("dropped-arrows", { count: dropped }));
    if (before.number !== after.number) losses.push(tr("moved-entry", { col: after.number }));
  }
  return losses.length ? [...losses, tr("grow-again")] : [];
}
