// Changes of a grid's size. What one drops stays with the puzzle, and comes back when the grid grows.

import { tr } from "./language.js";
import { OFFSETS, cellsOf, find, letterAt, widthOf, withEnd, withNumber } from "./puzzle.js";

/** @type {(puzzle: Puzzle, height: number, width: number) => Puzzle} */
export function resized(puzzle, height, width) {
  if (height === puzzle.rows.length && width === widthOf(puzzle)) return puzzle;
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

/** All that a change of size has dropped, brought back or moved, in sentences. @type {(before: Puzzle, after: Puzzle) => string[]} */
export function changesBetween(before, after) {
  if (before === after) return [];
  const isSmaller = cellsOf(after) < cellsOf(before);
  const changes = [...(isSmaller ? dropped(before, after) : restored(before, after)), ...moved(before, after)];
  return isSmaller && changes.length ? [...changes, tr("grow-again")] : changes;
}

/** How many cells of `puzzle` are walls that `other` lacks. @type {(puzzle: Puzzle, other: Puzzle) => number} */
function wallsOnlyIn(puzzle, other) {
  let count = 0;
  for (const [row, letters] of puzzle.rows.entries()) {
    for (const { index: col } of letters.matchAll(/X/g)) if (letterAt(other, { row, col }) !== "X") count++;
  }
  return count;
}

/** @type {(before: Puzzle, after: Puzzle) => string[]} */
function dropped(before, after) {
  const [cells, walls] = [cellsOf(before) - cellsOf(after), wallsOnlyIn(before, after)];
  if (before.problem === "robot-motion") return [tr("dropped-arrows", { count: cells })];
  return [
    ...(walls ? [tr("dropped-walls", { count: walls })] : []),
    ...(before.thin ? [tr("dropped-rooms", { count: cells })] : []),
  ];
}

/** @type {(before: Puzzle, after: Puzzle) => string[]} */
function restored(before, after) {
  const { uncut } = before;
  if (!uncut) return [];
  /** @param {Puzzle} puzzle */
  const shownCells = (puzzle) =>
    Math.min(puzzle.rows.length, uncut.rows.length) * Math.min(widthOf(puzzle), widthOf(uncut));
  const cells = shownCells(after) - shownCells(before);
  if (before.problem === "robot-motion") return cells ? [tr("restored-arrows", { count: cells })] : [];
  // An end that is still off the edge moves along with it, and may come to stand on a wall.
  const [walls, coveredWalls] = [wallsOnlyIn(after, before), wallsOnlyIn(before, after)];
  return [
    ...(walls ? [tr("restored-walls", { count: walls })] : []),
    ...(coveredWalls ? [tr("dropped-walls", { count: coveredWalls })] : []),
    ...(before.thin && cells ? [tr("restored-rooms", { count: cells })] : []),
  ];
}

/** @type {(before: Puzzle, after: Puzzle) => string[]} */
function moved(before, after) {
  if (before.problem === "robot-motion")
    return before.number === after.number ? [] : [tr("moved-entry", { col: after.number })];
  return [..."SD"].flatMap((end) => {
    const { row, col } = find(after, end);
    return letterAt(before, { row, col }) === end ? [] : [tr("moved-end", { end, row: row + 1, col: col + 1 })];
  });
}
