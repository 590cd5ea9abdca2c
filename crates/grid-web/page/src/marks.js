// The shapes that stand on a board and in its legend.

import { svg } from "./dom.js";
import { OFFSETS } from "./puzzle.js";

/** Up to this many cells to a side, each step has its number. A larger grid has a few, in larger badges. */
const ROOMY = 24;
const SPARSE_NUMBERS = 12;

/** @type {(look: string, outlines: string[]) => SVGElement} */
export const outline = (look, outlines) => svg("path", { class: look, d: outlines.join("") });

/** @param {Cell} cell */
export const square = ({ row, col }) => `M${col} ${row}h1v1h-1z`;
/** @param {Cell} cell */
export const cross = ({ row, col }) => `M${col + 0.3} ${row + 0.3}l.4 .4m0-.4l-.4 .4`;
/** A texture for tinted cells, which survives printing and colour blindness. @param {Cell} cell */
export const dots = ({ row, col }) => `M${col + 0.12} ${row + 0.12}h0m.76 0h0m0 .76h0m-.76 0h0`;

/** Two barbs that meet at a tip. @type {(x: number, y: number, way: number[], length: number, half: number) => string} */
export const barbs = (x, y, [down, right], length, half) =>
  `M${x - right * length - down * half} ${y - down * length - right * half}L${x} ${y}L${x - right * length + down * half} ${y - down * length + right * half}`;

/** @type {(cell: Cell, way: number[]) => string} */
export function arrow({ row, col }, [down, right]) {
  const [x, y] = [col + 0.5 + right * 0.22, row + 0.5 + down * 0.22];
  return `M${x} ${y}l${-right * 0.44} ${-down * 0.44}${barbs(x, y, [down, right], 0.14, 0.14)}`;
}

/** @type {(cell: Cell, words: string, look: string, radius: number, isRound: boolean) => SVGElement} */
export function badge({ row, col }, words, look, radius, isRound) {
  const [x, y, size] = [col + 0.5, row + 0.5, 2 * radius];
  // Chromium leaves some rectangles whose round corners meet out of a printout, so a circle is a circle.
  const shape = isRound
    ? svg("circle", { class: look, cx: x, cy: y, r: radius })
    : svg("rect", { class: look, x: x - radius, y: y - radius, width: size, height: size, rx: radius / 5 });
  return svg("g", {}, shape, svg("text", { x, y, "font-size": radius * Math.min(1.25, 2.6 / words.length) }, words));
}

/** Each line, and then the numbers of all. The `head` has one too. @type {(trails: Trail[], side: number, head?: Head) => SVGElement[]} */
export function drawTrails(trails, side, head) {
  const isRoomy = side <= ROOMY;
  const radius = isRoomy ? Math.min(0.44, 0.2 + side / 55) : side / 45;
  const length = trails.reduce((sum, { moves }) => sum + moves.length, 0);
  const every = isRoomy ? 1 : 5 * Math.ceil(Math.max(length / SPARSE_NUMBERS, 3 * radius) / 5);
  /** @type {[SVGElement[], SVGElement[]]} */
  const [lines, numbers] = [[], []];
  for (const { stroke, moves, first, ...start } of trails) {
    let [row, col] = [start.row - 1, start.col - 1];
    const [points, heads] = [[`M${col + 0.5} ${row + 0.5}`], /** @type {string[]} */ ([])];
    // A walk may have 360,000 steps, so it is taken a straight stretch at a time.
    for (const { index, 0: stretch } of moves.matchAll(isRoomy ? /./g : /N+|E+|S+|W+/g)) {
      const [way, { length }] = [OFFSETS[stretch[0]], stretch];
      const number = (first ?? 0) + index;
      for (let ahead = (every - (number % every)) % every; first !== null && ahead < length; ahead += every) {
        const cell = { row: row + way[0] * ahead, col: col + way[1] * ahead };
        numbers.push(badge(cell, String(number + ahead), `mark ${stroke}`, radius, stroke === "path"));
      }
      row += way[0] * length;
      col += way[1] * length;
      if (moves[index + length] !== stretch[0]) points.push(`L${col + 0.5} ${row + 0.5}`);
      if (isRoomy) heads.push(`${barbs(col + 0.5 - way[1] * radius, row + 0.5 - way[0] * radius, way, 0.2, 0.13)}z`);
    }
    const width = isRoomy ? 0.08 : Math.min(0.6, 0.2 + side / 400);
    lines.push(svg("path", { class: `trail ${stroke}`, "stroke-width": width, d: points.join("") }));
    lines.push(outline(`mark ${stroke}`, heads));
  }
  const isOnLoop = head?.event === "meet";
  if (head) numbers.push(badge(head, String(head.number), isOnLoop ? "mark loop" : "mark path", radius, !isOnLoop));
  return [...lines, ...numbers];
}

/** A sample of a shade or a stroke, for the legend. @param {string} key */
export function swatch(key) {
  const cell = { row: 0, col: 0 };
  /** @type {Record<string, SVGElement[]>} */
  const marks = {
    tinted: [outline("tinted", [square(cell)]), outline("dots", [dots(cell)])],
    struck: [outline("floor", [square(cell)]), outline("struck", [cross(cell)])],
  };
  return svg(
    "svg",
    { viewBox: "0 0 1 1", "aria-hidden": "true" },
    ...(marks[key] ?? [badge(cell, "", `mark ${key}`, 0.45, key === "path")]),
  );
}
