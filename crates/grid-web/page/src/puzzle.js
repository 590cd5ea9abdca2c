// Edits. Each returns a new puzzle, or the same one if it changes nothing.

/** @type {Problem[]} */
export const PROBLEMS = ["tempter", "robot-motion"];
export const MOST_SIDE = 600;
/** Each arrow's change in row and column, clockwise. @type {Record<string, [number, number]>} */
export const OFFSETS = { N: [-1, 0], E: [0, 1], S: [1, 0], W: [0, -1] };

/** @param {Puzzle} puzzle */
export const widthOf = (puzzle) => puzzle.rows[0].length;

/** The longer side. @param {Puzzle} puzzle */
export const sideOf = (puzzle) => Math.max(puzzle.rows.length, widthOf(puzzle));

/** @param {Puzzle} puzzle */
export const cellsOf = (puzzle) => puzzle.rows.length * widthOf(puzzle);

/** @type {(puzzle: Puzzle, cell: Cell) => string | undefined} */
export const letterAt = (puzzle, { row, col }) => puzzle.rows[row]?.[col];

/** Where a maze has `letter`. @type {(puzzle: Puzzle, letter: string) => Cell} */
export function find({ rows }, letter) {
  const row = rows.findIndex((letters) => letters.includes(letter));
  return { row, col: rows[row].indexOf(letter) };
}

/** The arrow that leads from a cell to its neighbour. @type {(from: Cell, to: Cell) => string | undefined} */
export const wayBetween = (from, to) =>
  Object.keys(OFFSETS).find((way) => OFFSETS[way][0] === to.row - from.row && OFFSETS[way][1] === to.col - from.col);

/** Whether they differ at most in T or the entry. @type {(one: Puzzle, other: Puzzle) => boolean} */
export const isSameGrid = (one, other) =>
  one.thin === other.thin &&
  one.rows.length === other.rows.length &&
  one.rows.every((letters, row) => letters === other.rows[row]) &&
  one.problem === other.problem;

/** The cells that a smaller size hides count too. @type {(one: Puzzle, other: Puzzle) => boolean} */
export const isSamePuzzle = (one, other) =>
  one.number === other.number &&
  isSameGrid(one, other) &&
  (one.uncut && other.uncut ? isSamePuzzle(one.uncut, other.uncut) : one.uncut === other.uncut);

/**
 * A maze with thin walls as a map draws it, since judge input cannot hold those. A map has no T, so the
 * command that solves it follows. The page takes T from that line, and the command skips it.
 * @param {Puzzle} puzzle
 */
export function drawing(puzzle) {
  const [height, width] = [puzzle.rows.length, widthOf(puzzle)];
  const lines = puzzle.rows.flatMap((letters, row) => {
    const cells = [...letters].map((letter, col) => {
      const walls =
        Number(puzzle.thin?.[row * width + col]) | (col === width - 1 ? 1 : 0) | (row === height - 1 ? 2 : 0);
      const room = letter === "X" ? "###" : ` ${letter.replace(".", " ")} `;
      return [`${room}${walls & 1 ? "|" : " "}`, walls & 2 ? "---+" : "   +"];
    });
    return ["|", "+"].map((edge, line) => edge + cells.map((cell) => cell[line]).join(""));
  });
  return `+${"---+".repeat(width)}\n${lines.join("\n")}\ntempter --map --time ${puzzle.number}\n`;
}

/** @param {Puzzle} puzzle */
const caseText = (puzzle) => `${puzzle.rows.length} ${widthOf(puzzle)} ${puzzle.number}\n${puzzle.rows.join("\n")}\n`;

/** @param {Puzzle[]} puzzles */
export const judgeText = (puzzles) => `${puzzles.map(caseText).join("")}0 0 0\n`;

/** @type {(puzzle: Puzzle, cell: Cell, letter: string) => Puzzle} */
export function withLetter(puzzle, cell, letter) {
  if ([letter, undefined].includes(letterAt(puzzle, cell))) return puzzle;
  const row = puzzle.rows[cell.row];
  return { ...puzzle, rows: puzzle.rows.with(cell.row, row.slice(0, cell.col) + letter + row.slice(cell.col + 1)) };
}

/** @type {(puzzle: Puzzle, number: number | string) => Puzzle} */
export const withNumber = (puzzle, number) =>
  String(number) === puzzle.number ? puzzle : { ...puzzle, number: String(number) };

/** Moves S or D to `cell`, unless the other is there. @type {(puzzle: Puzzle, cell: Cell, end: string) => Puzzle} */
export function withEnd(puzzle, cell, end) {
  if (!".X".includes(letterAt(puzzle, cell) ?? "outside")) return puzzle;
  return withLetter({ ...puzzle, rows: puzzle.rows.map((row) => row.replace(end, ".")) }, cell, end);
}

/** What a click on `cell` does. @type {(puzzle: Puzzle, cell: Cell) => Puzzle} */
export function toggled(puzzle, cell) {
  /** @type {Record<string, string>} */
  const next = puzzle.problem === "tempter" ? { ".": "X", X: "." } : { N: "E", E: "S", S: "W", W: "N" };
  const letter = next[letterAt(puzzle, cell) ?? ""];
  return letter ? withLetter(puzzle, cell, letter) : puzzle;
}

/** @type {(puzzle: Puzzle) => Puzzle} */
export function cleared(puzzle) {
  const clear = (/** @type {string} */ row) =>
    puzzle.problem === "tempter" ? row.replaceAll("X", ".") : "S".repeat(row.length);
  return { ...puzzle, rows: puzzle.rows.map(clear), thin: undefined, uncut: undefined };
}

/** @param {Puzzle} puzzle */
export const wallsOf = (puzzle) => puzzle.rows.reduce((sum, letters) => sum + letters.split("X").length - 1, 0);
