// The layout of what goes on paper: one case, a worksheet of several, and its answer key.

import { Board } from "./board.js";
import { byId, html, paragraphsOf, svg } from "./dom.js";
import { language, tr } from "./language.js";
import { cellsOf, sideOf } from "./puzzle.js";
import { capitalised, ofQuestion } from "./scenes.js";
import { legendOf } from "./stage.js";

export const MOST_PRINTED = 100;
/** A larger grid takes the whole width of the paper, so that its numbers can be read. */
const [MOST_SMALL_SIDE, MOST_SMALL_CELLS] = [12, 99];

/** @param {Puzzle} puzzle */
const titleOf = ({ problem }) => byId(problem).textContent;

/** @type {(puzzle: Puzzle, scene: Scene) => HTMLElement[]} */
export const paperOfCase = (puzzle, scene) => [
  html("h1", {}, titleOf(puzzle)),
  figure(puzzle, scene, capitalised(scene.headline), false),
];

/** The rules stand once, below the heading. @param {Puzzle[]} puzzles */
export const worksheet = (puzzles) =>
  numberedPart(
    tr("worksheet", { problem: titleOf(puzzles[0]) }),
    ofQuestion(puzzles[0]).paragraphs,
    puzzles,
    (puzzle) => ({ ...ofQuestion(puzzle), paragraphs: [] }),
  );

/** @type {(puzzles: Puzzle[], answerOf: (puzzle: Puzzle) => Scene) => HTMLElement} */
export const answerKey = (puzzles, answerOf) =>
  numberedPart(tr("answer-key", { problem: titleOf(puzzles[0]) }), [], puzzles, answerOf);

/** The worksheet as an HTML file with no script, which breaks into pages as a picture cannot. @param {Puzzle[]} puzzles */
export function worksheetFile(puzzles) {
  const head = html(
    "head",
    {},
    html("meta", { charset: "utf-8" }),
    html("title", {}, tr("worksheet", { problem: titleOf(puzzles[0]) })),
    byId("style").cloneNode(true),
  );
  const body = html("body", { class: "saved" }, html("div", { id: "printout" }, worksheet(puzzles)));
  return `<!DOCTYPE html>\n${html("html", { lang: language }, head, body).outerHTML}\n`;
}

/** @type {(heading: string, preface: string[], puzzles: Puzzle[], sceneOf: (puzzle: Puzzle) => Scene) => HTMLElement} */
function numberedPart(heading, preface, puzzles, sceneOf) {
  const count = puzzles.length;
  const rest = count > MOST_PRINTED ? [tr("first-cases", { printed: MOST_PRINTED, count })] : [];
  const figures = puzzles.slice(0, MOST_PRINTED).map((puzzle, index) => {
    const scene = sceneOf(puzzle);
    const isSmall = sideOf(puzzle) <= MOST_SMALL_SIDE && cellsOf(puzzle) <= MOST_SMALL_CELLS;
    return figure(puzzle, scene, tr("numbered", { number: index + 1, headline: scene.headline }), isSmall);
  });
  return html("section", {}, html("h1", {}, heading), ...paragraphsOf([...preface, ...rest]), ...figures);
}

/** @type {(puzzle: Puzzle, scene: Scene, headline: string, isSmall: boolean) => HTMLElement} */
function figure(puzzle, scene, headline, isSmall) {
  const element = svg("svg", { preserveAspectRatio: "xMinYMin", style: `--rows: ${puzzle.rows.length}` });
  // About 8 pt at the size that the style sheet gives the grid.
  const rulerSize = isSmall ? Math.max(0.38, sideOf(puzzle) / 21) : Math.max(0.26, sideOf(puzzle) / 36);
  new Board(element, { rulerSize }).draw(puzzle, scene);
  const words = html("figcaption", {}, legendOf(scene), ...paragraphsOf(scene.paragraphs));
  return html("figure", { class: isSmall ? "small" : "large" }, html("h2", {}, headline), element, words);
}
