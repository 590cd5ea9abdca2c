// The scenes that the page makes itself: the question alone, and a step of the search.

import { grouped, tr } from "./language.js";
import { find, wayBetween, widthOf } from "./puzzle.js";

/** @type {Scene} */
export const NO_SCENE = { headline: "", shades: "", trails: [], legend: [], paragraphs: [] };

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(puzzle: Puzzle) => Scene} */
export const ofQuestion = ({ problem, number }) => ({
  ...NO_SCENE,
  headline: problem === "tempter" ? tr("maze-asked", { time: number }) : tr("robot-asked", { col: number }),
  paragraphs: [problem === "tempter" ? tr("maze-rules") : tr("robot-rules")],
});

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
  const paragraphs = [capitalised(text)];
  if (event === "escape") paragraphs.push(tr("dog-found", { moves }));
  if (truncated && place === steps.length - 1) paragraphs.push(tr("dog-goes-on"));
  /** @type {Scene["legend"]} */
  const legend = [["path", tr("dog-trail")]];
  if (why === "parity") legend.push(["tinted", tr("dog-colour")]);
  return {
    headline: tr("dog-headline", { place: grouped(place + 1), time: puzzle.number }),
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
 * Stamps count from 0, as in `--trace`. A trace keeps the first steps and the last, so the last one's picture is
 * made from the answer's, whose steps count from 1.
 * @type {(trace: Trace, place: number, answer: Scene) => Scene}
 */
function ofRobot({ steps, truncated }, place, answer) {
  const { time, event, row, col, text, stamp = 0 } = steps[place];
  const isLast = place === steps.length - 1;
  const moves = steps.slice(0, place + 1).map((step) => step.arrow);
  const trail = { stroke: "path", row: steps[0].row, col: steps[0].col, moves: moves.join(""), first: 0 };
  return {
    headline: tr("robot-headline", { steps: grouped(time) }),
    shades: "",
    trails: isLast ? answer.trails.map((whole) => ({ ...whole, first: (whole.first ?? 1) - 1 })) : [trail],
    legend: event === "meet" ? answer.legend : [["path", tr("robot-trail")]],
    paragraphs: [capitalised(text), ...(isLast && truncated ? [tr("robot-skipped", { kept: grouped(place) })] : [])],
    head: { row: row - 1, col: col - 1, event, number: stamp },
  };
}
