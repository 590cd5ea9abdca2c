import { tr } from "./language.js";

/** Each shows one idea, and the first of each problem is where it opens. @type {Record<Problem, [title: () => string, number: number, rows: string][]>} */
const EXAMPLES = {
  tempter: [
    [() => tr("example-detour"), 15, "S..X.. .X.... ...X.. .X.... ...X.D"],
    [() => tr("example-parity"), 11, "S.... ..... ..... ..... ....D"],
    [() => tr("example-too-far"), 7, "S.X.D ..X.. ..X.. ....."],
    [() => tr("example-walled-off"), 9, "S..X.. ...X.. ..X... ..X..D"],
    [() => tr("example-few-cells"), 15, "S..X. .X... ...X. XX..D"],
    [() => tr("example-dead-ends"), 14, "S...X. ....X. XX.... ..XXXD"],
    [() => tr("example-gap"), 6, "S...D .XXX. .XXX. ....."],
    [() => tr("example-every-cell"), 35, "S..... ...... ...... ...... ...... D....."],
    [
      () => tr("example-large"),
      121,
      "S.....X......... ......X......... ..XX......XXXX.. ..XX..X......X.. ......X......X.. XXX.XXXXX..XXX.. " +
        "................ ....X....X...... ....X....X..XX.. ....XXXXXX..XX.. ................ ..........X...D.",
    ],
  ],
  "robot-motion": [
    [() => tr("example-lead-in"), 2, "WSWNES NESESS EWSNWS SNEENW EENWSN"],
    [() => tr("example-exit"), 1, "ESNEES NEENWS WWSWWW"],
    [() => tr("example-entry-loop"), 2, "NEESW WNWSN ENWWE"],
    [() => tr("example-short-loop"), 3, "SWWEN EESWN NWNES"],
    [() => tr("example-every-cell"), 1, "EEEEES SWWWWW EEEEES SWWWWW"],
  ],
};

/** The cases of each statement's sample. @type {Record<Problem, [number: number, rows: string][]>} */
const SAMPLES = {
  tempter: [
    [5, "S.X. ..X. ..XD ...."],
    [5, "S.X. ..X. ...D"],
  ],
  "robot-motion": [
    [5, "NEESWE WWWESS SNWWWW"],
    [1, "SESWE EESNW NWEEN EWSEN"],
  ],
};

/** @type {(problem: Problem, number: number, rows: string) => Puzzle} */
const puzzleOf = (problem, number, rows) => ({ problem, number: String(number), rows: rows.split(" ") });

/** @type {(problem: Problem) => {title: () => string, puzzles: Puzzle[]}[]} */
export const examplesOf = (problem) => [
  ...EXAMPLES[problem].map(([title, number, rows]) => ({ title, puzzles: [puzzleOf(problem, number, rows)] })),
  { title: () => tr("example-sample"), puzzles: SAMPLES[problem].map((sample) => puzzleOf(problem, ...sample)) },
];

/** @param {Puzzle} puzzle */
export const isExample = ({ problem, number, rows, thin }) =>
  !thin &&
  examplesOf(problem)
    .flatMap(({ puzzles }) => puzzles)
    .some((example) => example.number === number && example.rows.join(" ") === rows.join(" "));
