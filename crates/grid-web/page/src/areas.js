// The shape of all the cells that have one letter: as an outline, or as a bitmap where that is much quicker to paint.

import { svg } from "./dom.js";
import { outline } from "./marks.js";

/** An outline of more rectangles takes tens of milliseconds to paint, and its cells are specks. */
export const MOST_RECTANGLES = 15_000;

/**
 * A rectangle for each run of `letter` in a row, or nothing if there are over `most`. They go in one path: where
 * two paths meet between pixels, the floor shows through as a stripe.
 * @type {(look: string, rows: string[], letter: string, most: number) => SVGElement | undefined}
 */
export function outlinedArea(look, rows, letter, most) {
  const run = new RegExp(`${letter}+`, "g");
  const rectangles = [];
  for (const [row, letters] of rows.entries()) {
    for (const { index, 0: cells } of letters.matchAll(run)) {
      rectangles.push(`M${index} ${row}h${cells.length}v1h-${cells.length}z`);
    }
    if (rectangles.length > most) return undefined;
  }
  return outline(look, rectangles);
}

/** The bitmap is a mask, so that the style sheet still gives the colour. @type {(look: string, rows: string[], letter: string) => SVGElement} */
export function bitmapArea(look, rows, letter) {
  const [id, size] = [`cells-${look}`, { width: rows[0].length, height: rows.length }];
  const mask = svg("mask", { id }, svg("image", { ...size, href: bitmapOf(rows, letter) }));
  return svg("g", {}, mask, svg("rect", { ...size, class: look, mask: `url(#${id})` }));
}

/** A BMP file with a bit for each cell, which is white at `letter`. @type {(rows: string[], letter: string) => string} */
function bitmapOf(rows, letter) {
  const [width, height] = [rows[0].length, rows.length];
  const [headerLength, rowLength] = [62, 4 * Math.ceil(width / 32)];
  const file = new DataView(new ArrayBuffer(headerLength + height * rowLength));
  const [planesAndDepth, black, white] = [0x1_0001, 0, 0xff_ffff];
  const fileHeader = [file.byteLength, 0, headerLength];
  // A negative height puts the top row first.
  const imageHeader = [40, width, -height, planesAndDepth, 0, 0, 0, 0, 2, 0, black, white];
  file.setUint16(0, 0x424d); // "BM"
  [...fileHeader, ...imageHeader].forEach((field, index) => file.setInt32(2 + 4 * index, field, true));
  const bytes = new Uint8Array(file.buffer);
  for (const [row, letters] of rows.entries()) {
    for (let col = 0; col < width; col++) {
      if (letters[col] === letter) bytes[headerLength + row * rowLength + (col >> 3)] |= 0x80 >> (col & 7);
    }
  }
  return `data:image/bmp;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}
