// Draws a puzzle and a scene. A cell is one unit. The drawing is in layers, and one is drawn again
// only when what it shows has changed.

import { svg } from "./dom.js";
import { arrow, badge, barbs, cross, dots, drawTrails, outline, square } from "./marks.js";
import { OFFSETS, find, widthOf } from "./puzzle.js";

/** Past this many cells to a side, an arrow would be a speck. */
export const MOST_WITH_ARROWS = 200;
const LAYERS = ["floor", "shades", "lines", "rows", "thin", "trails", "ends", "head", "cursor"];

export class Board {
  /** @type {Record<string, {group: SVGElement, inputs: unknown[]}>} */
  #layers = Object.fromEntries(LAYERS.map((name) => [name, { group: svg("g"), inputs: [] }]));
  /** The letters that each row's path was made from. @type {string[]} */
  #drawnRows = [];

  /** @param {Element} element */
  constructor(element) {
    this.element = element;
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
      const margin = gap + Math.max(0.45, side / 20);
      this.element.setAttribute(
        "viewBox",
        `${-margin} ${-margin} ${width + 2 * margin} ${height + margin + gap + 0.2}`,
      );
      return [svg("rect", { class: "floor", width, height }), ...rulers(height, width, gap)];
    });
    this.#layer("shades", [...frame, shades], () => drawShades(shades, width, side));
    this.#layer("lines", frame, () => [
      outline("lines", [
        ...puzzle.rows.map((_, row) => `M0 ${row}h${width}`),
        ...[...puzzle.rows[0]].map((_, col) => `M${col} 0v${height}`),
      ]),
    ]);
    this.#layer("rows", frame, () => {
      this.#drawnRows = [];
      return puzzle.rows.map(() => outline(isMaze ? "wall" : "arrow", []));
    });
    if (isMaze || side <= MOST_WITH_ARROWS) this.#drawRows(puzzle);
    this.#layer("thin", [...frame, puzzle.thin], () => [outline("thin", thinWalls(puzzle.thin ?? "", width))]);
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

  /** @param {Puzzle} puzzle */
  #drawRows({ problem, rows }) {
    for (const [row, letters] of rows.entries()) {
      if (letters === this.#drawnRows[row]) continue;
      const marks =
        problem === "tempter"
          ? runs(letters, /X+/g, row)
          : [...letters].map((letter, col) => arrow({ row, col }, OFFSETS[letter]));
      this.#layers.rows.group.children[row].setAttribute("d", marks.join(""));
    }
    this.#drawnRows = rows;
  }
}

/** A rectangle for each run of `letters` that `pattern` matches. @type {(letters: string, pattern: RegExp, row: number) => string[]} */
const runs = (letters, pattern, row) =>
  [...letters.matchAll(pattern)].map(({ index, 0: { length } }) => `M${index} ${row}h${length}v1h-${length}z`);

/** @type {(shades: string, width: number, side: number) => SVGElement[]} */
function drawShades(shades, width, side) {
  const rows = shades.match(new RegExp(`.{${width}}`, "g")) ?? [];
  /** @param {RegExp} pattern */
  const cells = (pattern) =>
    rows.flatMap((letters, row) => [...letters.matchAll(pattern)].map(({ index }) => ({ row, col: index })));
  const tinted = rows.flatMap((letters, row) => runs(letters, /t+/g, row));
  return [
    outline("tinted", tinted),
    outline("dots", side > 16 ? [] : cells(/t/g).map(dots)),
    outline("struck", cells(/x/g).map(cross)),
  ];
}

/** @type {(thin: string, width: number) => string[]} */
const thinWalls = (thin, width) =>
  [...thin].map((digit, cell) => {
    const corner = `M${(cell % width) + 1} ${Math.floor(cell / width) + 1}`;
    return (Number(digit) & 1 ? `${corner}v-1` : "") + (Number(digit) & 2 ? `${corner}h-1` : "");
  });

/** @type {(height: number, width: number, above: number) => SVGElement[]} */
function rulers(height, width, above) {
  const side = Math.max(height, width);
  const every = side <= 16 ? 1 : 5 * Math.ceil(side / 80);
  const size = Math.max(0.2, side / 45);
  /** @type {(count: number, place: (at: number) => Record<string, number>) => SVGElement[]} */
  const marks = (count, place) =>
    Array.from({ length: Math.floor(count / every) }, (_, index) => (index + 1) * every).map((at) =>
      svg("text", { class: "ruler", "font-size": size, ...place(at - 0.5) }, String(at)),
    );
  return [...marks(width, (x) => ({ x, y: -above - size })), ...marks(height, (y) => ({ x: -above - size * 1.2, y }))];
}
