// The scenes that the page makes itself: the question alone, and a step of the search.

import { find, wayBetween, widthOf } from "./puzzle.js";

/** @type {Scene} */
export const NO_SCENE = { headline: "", shades: "", trails: [], legend: [], paragraphs: [] };

export const grouped = new Intl.NumberFormat("en").format;

/** @type {(puzzle: Puzzle) => Scene} */
export const ofQuestion = ({ problem, number }) => ({
  ...NO_SCENE,
  headline:
    problem === "tempter"
      ? `Is there a route from S to D of exactly ${number} step${number === "1" ? "" : "s"}?`
      : `Where does the robot go from column ${number}?`,
});

/** A solver's scene, less the paragraphs that point to options of the command. @type {(scene: Scene) => Scene} */
export const ofSolver = (scene) => ({ ...scene, paragraphs: scene.paragraphs.filter((text) => !text.includes(" --")) });

/** @type {(puzzle: Puzzle, trace: Trace, place: number, answer: Scene) => Scene} */
export const ofStep = (puzzle, trace, place, answer) =>
  puzzle.problem === "tempter" ? ofDog(puzzle, trace, place) : ofRobot(trace, place, answer);

/** @type {(puzzle: Puzzle, trace: Trace, place: number) => Scene} */
function ofDog(puzzle, { steps, truncated }, place) {
  /** @type {Cell[]} */
  const cells = [];
  for (const { time, row, col } of steps.slice(0, place + 1)) cells[time] = { row: row - 1, col: col - 1 };
  const { time, event, text, why } = steps[place];
  const moves = cells
    .slice(1, time + 1)
    .map((cell, index) => wayBetween(cells[index], cell))
    .join("");
  const paragraphs = [`${text[0].toUpperCase()}${text.slice(1)}.`];
  if (event === "escape") paragraphs.push(`This search found the route ${moves}.`);
  if (truncated && place === steps.length - 1) paragraphs.push("The search goes on, but no more steps are kept.");
  /** @type {Scene["legend"]} */
  const legend = [["path", "the dog's way so far"]];
  if (why === "parity") legend.push(["tinted", "the chessboard colour of S"]);
  return {
    headline: `Step ${grouped(place + 1)} of the search, for T = ${puzzle.number}`,
    shades: why === "parity" ? chessboard(puzzle) : "",
    trails: [{ stroke: "path", row: steps[0].row, col: steps[0].col, moves, first: 0 }],
    legend,
    paragraphs,
    head: { ...cells[time], event, number: time },
  };
}

/** @param {Puzzle} puzzle */
function chessboard(puzzle) {
  const start = find(puzzle, "S");
  const [tinted, plain] = ["t.", ".t"].map((pair) => pair.repeat(widthOf(puzzle)).slice(0, widthOf(puzzle)));
  return puzzle.rows.map((_, row) => ((row + start.row + start.col) % 2 ? plain : tinted)).join("");
}

/**
 * The robot numbers its cells from 1, as the answer does. A trace keeps the first steps and the last, and
 * the last one's picture is the answer's.
 * @type {(trace: Trace, place: number, answer: Scene) => Scene}
 */
function ofRobot({ steps, truncated }, place, answer) {
  const { time, event, row, col, arrow = "", stamp = 0 } = steps[place];
  const [cell, isLast] = [`row ${row}, column ${col}`, place === steps.length - 1];
  const words =
    event === "meet"
      ? `The robot is back at ${cell}, which has the stamp ${stamp + 1}. It has obeyed ${time} cell(s), and ${stamp} ` +
        `came before this one, so the loop has ${time} - ${stamp} = ${time - stamp} step(s).`
      : `Stamp ${cell} with ${time + 1}, and go ${WAYS[arrow]}${isLast ? " off the grid" : ""}.`;
  const skipped = isLast && truncated ? [`This is the last step; those after ${grouped(place)} are left out.`] : [];
  const moves = steps.slice(0, place + 1).map((step) => step.arrow);
  const trail = { stroke: "path", row: steps[0].row, col: steps[0].col, moves: moves.join(""), first: 1 };
  return {
    ...(isLast ? answer : { ...NO_SCENE, trails: [trail], legend: [["path", "the cells stamped so far"]] }),
    headline: `Step ${grouped(time + 1)} of the walk`,
    paragraphs: [words, ...skipped],
    head: { row: row - 1, col: col - 1, event, number: isLast ? undefined : time + 1 },
  };
}

/** @type {Record<string, string>} */
const WAYS = { N: "north", E: "east", S: "south", W: "west" };
