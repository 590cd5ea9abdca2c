// Draws a puzzle and a scene. A cell is one unit. The drawing is in layers, and one is drawn again
// only when what it shows has changed.

import { MOST_RECTANGLES, bitmapArea, outlinedArea } from "./areas.js";
import { svg } from "./dom.js";
import { arrow, badge, barbs, cross, dots, drawTrails, outline, square } from "./marks.js";
import { OFFSETS, find, widthOf } from "./puzzle.js";

/** Past this many cells to a side, an arrow or a cross would be a speck, and the lines between cells a grey wash. */
export const MOST_WITH_ARROWS = 200;
const LAYERS = ["floor", "shades", "lines", "walls", "arrows", "thin", "trails", "ends", "head", "cursor"];

export class Board {
  /** @type {Record<string, {group: SVGElement, inputs: unknown[]}>} */
  #layers = Object.fromEntries(LAYERS.map((name) => [name, { group: svg("g"), inputs: [] }]));
  /** The letters that each row's arrows were made from. @type {string[]} */
  #drawnRows = [];

  #paper;

  /** @param {Element} element @param {{rulerSize: number}} [paper] for a board that is printed */
  constructor(element, paper) {
    this.element = element;
    this.#paper = paper;
    element.append(...LAYERS.map((name) => this.#layers[name].group));
  }

  /** @param {Puzzle} puzzle @param {Scene} scene @param {Cell} [cursor] */
  draw(puzzle, { shades, trails, head }, cursor) {
    const [height, width, isMaze] = [puzzle.rows.length, widthOf(puzzle), puzzle.problem === "tempter"];
    const [side, frame] = [Math.max(height, width), [height, width, isMaze]];
    const radius = Math.max(0.38, side / 70);
    this.#layer("floor", frame, () => {
      // The robot enters and leaves in the margin.
      const gap = isMaze ? 0 : Math.max(0.7, radius * 1.5);
      const rulerSize = this.#paper?.rulerSize ?? Math.max(0.2, side / 40);
      const margin = gap + 2.25 * rulerSize;
      this.element.setAttribute(
        "viewBox",
        `${-margin} ${-margin} ${width + 2 * margin} ${height + margin + Math.max(gap + 0.2, side / 50)}`,
      );
      return [svg("rect", { class: "floor", width, height }), ...rulers(height, width, gap, rulerSize)];
    });
    this.#layer("shades", [...frame, shades], () => this.#shades(shades, width, side));
    this.#layer("lines", frame, () => (side <= MOST_WITH_ARROWS ? [outline("lines", gridLines(height, width))] : []));
    this.#layer("walls", [puzzle.rows], () => (isMaze ? [this.#area("wall", puzzle.rows, "X")] : []));
    const hasArrows = !isMaze && side <= MOST_WITH_ARROWS;
    this.#layer("arrows", frame, () => {
      this.#drawnRows = [];
      return hasArrows ? puzzle.rows.map(() => outline("arrow", [])) : [];
    });
    if (hasArrows) this.#drawArrows(puzzle);
    this.#layer("thin", [...frame, puzzle.thin], () =>
      puzzle.thin ? [outline("thin", [`M0 0h${width}v${height}H0z`, ...thinWalls(puzzle.thin, width)])] : [],
    );
    this.#layer("trails", [...frame, trails, head], () => drawTrails(trails, side, head));
    const ends = isMaze ? [find(puzzle, "S"), find(puzzle, "D")] : [{ row: -1, col: Number(puzzle.number) - 1 }];
    this.#layer("ends", [...frame, JSON.stringify(ends)], () =>
      isMaze
        ? [badge(ends[0], "S", "start", radius, true), badge(ends[1], "D", "goal", radius, false)]
        : [outline("entry", [`${barbs(ends[0].col + 0.5, -0.06, OFFSETS.S, radius * 1.2, radius * 0.8)}z`])],
    );
    this.#layer("head", [...frame, head], () => {
      if (!head) return [];
      const [cx, cy, r] = [head.col + 0.5, head.row + 0.5, Math.max(0.46, side / 40)];
      return [svg("circle", { class: `head ${head.event}`, cx, cy, r, "stroke-width": r / 6 })];
    });
    this.#layer("cursor", [cursor?.row, cursor?.col], () => (cursor ? [outline("cursor", [square(cursor)])] : []));
  }

  /** @param {string} name @param {unknown[]} inputs @param {() => SVGElement[]} marks */
  #layer(name, inputs, marks) {
    const layer = this.#layers[name];
    if (layer.inputs.length && inputs.every((input, index) => input === layer.inputs[index])) return;
    layer.inputs = inputs;
    layer.group.replaceChildren(...marks());
  }

  /** A printout cannot wait for a bitmap to load. @param {string} look @param {string[]} rows @param {string} letter */
  #area(look, rows, letter) {
    return outlinedArea(look, rows, letter, this.#paper ? Infinity : MOST_RECTANGLES) ?? bitmapArea(look, rows, letter);
  }

  /** @param {string} shades @param {number} width @param {number} side */
  #shades(shades, width, side) {
    const rows = shades.match(new RegExp(`.{${width}}`, "g")) ?? [];
    /** @param {RegExp} pattern */
    const cells = (pattern) =>
      rows.flatMap((letters, row) => [...letters.matchAll(pattern)].map(({ index }) => ({ row, col: index })));
    return [
      this.#area("tinted", rows, "t"),
      outline("dots", side > 16 ? [] : cells(/t/g).map(dots)),
      side > MOST_WITH_ARROWS ? this.#area("faded", rows, "x") : outline("struck", cells(/x/g).map(cross)),
    ];
  }

  /** @param {Puzzle} puzzle */
  #drawArrows({ rows }) {
    for (const [row, letters] of rows.entries()) {
      if (letters === this.#drawnRows[row]) continue;
      const marks = [...letters].map((letter, col) => arrow({ row, col }, OFFSETS[letter]));
      this.#layers.arrows.group.children[row].setAttribute("d", marks.join(""));
    }
    this.#drawnRows = rows;
  }
}

/** @type {(height: number, width: number) => string[]} */
const gridLines = (height, width) => [
  ...Array.from({ length: height }, (_, row) => `M0 ${row}h${width}`),
  ...Array.from({ length: width }, (_, col) => `M${col} 0v${height}`),
];

/** @type {(thin: string, width: number) => string[]} */
const thinWalls = (thin, width) =>
  [...thin].map((digit, cell) => {
    const corner = `M${(cell % width) + 1} ${Math.floor(cell / width) + 1}`;
    return (Number(digit) & 1 ? `${corner}v-1` : "") + (Number(digit) & 2 ? `${corner}h-1` : "");
  });

/** @type {(height: number, width: number, above: number, size: number) => SVGElement[]} */
function rulers(height, width, above, size) {
  const side = Math.max(height, width);
  const every = side <= 16 ? 1 : 5 * Math.ceil(side / 80);
  /** @type {(count: number, place: (at: number) => Record<string, number>) => SVGElement[]} */
  const marks = (count, place) =>
    Array.from({ length: Math.floor(count / every) }, (_, index) => (index + 1) * every).map((at) =>
      svg("text", { class: "ruler", "font-size": size, ...place(at - 0.5) }, String(at)),
    );
  return [...marks(width, (x) => ({ x, y: -above - size })), ...marks(height, (y) => ({ x: -above - size * 1.2, y }))];
}
