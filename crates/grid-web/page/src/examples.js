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

/** @type {(problem: Problem) => {title: () => string, puzzle: Puzzle}[]} */
export const examplesOf = (problem) =>
  EXAMPLES[problem].map(([title, number, rows]) => ({
    title,
    puzzle: { problem, number: String(number), rows: rows.split(" ") },
  }));

/** @param {Puzzle} puzzle */
export const isExample = ({ problem, number, rows, thin }) =>
  !thin && EXAMPLES[problem].some((example) => String(example[1]) === number && example[2] === rows.join(" "));
