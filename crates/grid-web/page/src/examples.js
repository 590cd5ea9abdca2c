/** Each shows one idea, and the first of each problem is where it opens. @type {Record<Problem, [title: string, number: number, rows: string][]>} */
const EXAMPLES = {
  tempter: [
    ["A detour", 15, "S..X.. .X.... ...X.. .X.... ...X.D"],
    ["The wrong colour", 11, "S.... ..... ..... ..... ....D"],
    ["Too far", 7, "S.X.D ..X.. ..X.. ....."],
    ["Walled off", 9, "S..X.. ...X.. ..X... ..X..D"],
    ["Too few cells", 15, "S..X. .X... ...X. XX..D"],
    ["Dead ends are no use", 14, "S...X. ....X. XX.... ..XXXD"],
    ["A gap in the times", 6, "S...D .XXX. .XXX. ....."],
    ["Every cell", 35, "S..... ...... ...... ...... ...... D....."],
    [
      "A larger maze",
      121,
      "S.....X......... ......X......... ..XX......XXXX.. ..XX..X......X.. ......X......X.. XXX.XXXXX..XXX.. " +
        "................ ....X....X...... ....X....X..XX.. ....XXXXXX..XX.. ................ ..........X...D.",
    ],
  ],
  "robot-motion": [
    ["A lead-in and a loop", 2, "WSWNES NESESS EWSNWS SNEENW EENWSN"],
    ["A way out", 1, "ESNEES NEENWS WWSWWW"],
    ["A loop through the entry", 2, "NEESW WNWSN ENWWE"],
    ["The shortest loop", 3, "SWWEN EESWN NWNES"],
    ["Every cell", 1, "EEEEES SWWWWW EEEEES SWWWWW"],
  ],
};

/** @type {(problem: Problem) => {title: string, puzzle: Puzzle}[]} */
export const examplesOf = (problem) =>
  EXAMPLES[problem].map(([title, number, rows]) => ({
    title,
    puzzle: { problem, number: String(number), rows: rows.split(" ") },
  }));

/** @param {Puzzle} puzzle */
export const isExample = ({ problem, number, rows }) =>
  EXAMPLES[problem].some((example) => String(example[1]) === number && example[2] === rows.join(" "));
