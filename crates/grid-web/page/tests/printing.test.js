// Worksheets and their keys, on paper.

import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import {
  ROOMS,
  holdSolvers,
  inChromium,
  link,
  onPage,
  openRows,
  paste,
  pressPrint,
  printed,
  releaseSolvers,
  saved,
  says,
  shows,
} from "./browser.js";

/** A4 less its margins, in CSS pixels. */
const [SHORT, LONG] = [680, 1009];
const PIXELS_PER_MM = 96 / 25.4;

async function openForPrint(page, cases) {
  await says(page, "YES");
  await paste(page, cases.join("\n"));
  await shows(page, "#case-count", `of ${cases.length}`);
  await pressPrint(page);
  const text = await printed(page);
  await page.emulateMedia({ media: "print" });
  return text;
}

const pageCount = async (page, landscape) =>
  (await page.pdf({ format: "A4", landscape })).toString("latin1").match(/\/Type \/Page\b/g).length;

inChromium("a file of cases prints as a worksheet, and its key on a page of its own", "", async (page) => {
  const text = await openForPrint(page, ["1 2 1 SD", "1 3 1 S.D", `2 30 30 ${openRows(2, 30)}`]);
  const [worksheet, key] = text.split("answer key");
  assert.ok(worksheet.match(/Is there a route/g).length === 3 && !/YES|NO/.test(worksheet), worksheet);
  assert.deepEqual(key.match(/YES|NO/g), ["YES", "NO", "YES"]);
  assert.equal(await pageCount(page, false), 2);
});

inChromium("a long route stays within its place in the key", "", async (page) => {
  const winding = "7 7 40 S...... ....... ....... ....... ....... ....... ......D";
  await openForPrint(page, [winding, winding]);
  await page.setViewportSize({ width: SHORT, height: LONG });
  const overflows = (paragraphs) => paragraphs.map((words) => words.scrollWidth > words.clientWidth);
  assert.deepEqual(await page.locator("#printout p", { hasText: /[NESW]{40}/ }).evaluateAll(overflows), [false, false]);
});

inChromium("the legend's dot is on the paper", link("tempter", "1 4 1 S..D"), async (page) => {
  const filledShapes = async () => {
    const streams = (await page.pdf()).toString("latin1").matchAll(/FlateDecode[^>]*>> stream\n([^]*?)\nendstream/g);
    return [...streams].flatMap(([, bytes]) => String(inflateSync(Buffer.from(bytes, "latin1"))).match(/^f$/gm) ?? [])
      .length;
  };
  await says(page, "NO");
  const withDot = await filledShapes();
  await page.addStyleTag({ content: ".legend .mark { display: none }" });
  assert.equal(withDot - (await filledShapes()), 1);
});

for (const [width, height, leastMm] of [
  [SHORT, LONG, 5.5],
  [LONG, SHORT, 4],
]) {
  inChromium(
    `on paper of ${width}×${height}, a tall grid can be read and no heading stands alone`,
    "",
    async (page) => {
      await openForPrint(page, [`20 20 39 ${openRows(20, 20)}`, `30 5 33 ${openRows(30, 5)}`]);
      assert.equal(await pageCount(page, width > height), 4);
      await page.setViewportSize({ width, height });
      const cell = await page
        .locator("#printout figure > svg")
        .last()
        .evaluate((grid) => grid.getScreenCTM().a);
      assert.ok(cell / PIXELS_PER_MM >= leastMm, `${cell / PIXELS_PER_MM} mm`);
    },
  );
}

onPage("a waiting Print does not print another problem", "", async (page) => {
  await says(page, "YES");
  await holdSolvers(page, ["answer"]);
  await paste(page, "1 2 1 SD\n1 3 2 S.D");
  await shows(page, "#case-count", "of 2");
  await page.evaluate(() => (window.print = () => (window.isPrinted = true)));
  await page.click("#print");
  await page.click("#robot-motion");
  await shows(page, "#toast", "Printing is cancelled");
  await releaseSolvers(page);
  await page.locator("#scrub:enabled").waitFor();
  assert.ok(!(await page.evaluate(() => window.isPrinted)));
});

inChromium("every worksheet states the rules that its key goes by", "", async (page) => {
  for (const [one, rule] of [
    ["1 2 3 SD", /No cell may be entered twice/],
    ["1 2 1 EW", /follows the arrow/],
  ]) {
    await page.emulateMedia({ media: "screen" });
    await paste(page, one);
    await says(page, /NO|loop/);
    assert.match((await saved(page, "#save-blank")).replace(/(<[^>]*>|\s)+/g, " "), rule);
    await paste(page, `${one}\n${one}`);
    await shows(page, "#case-count:visible", "of 2");
    await pressPrint(page);
    assert.match((await printed(page)).split("answer key")[0], rule);
  }
});

onPage("one maze prints blank, and then with its answer again", link("tempter", "2 2 3 SD .."), async (page) => {
  await says(page, "YES");
  await pressPrint(page, "#print-blank");
  const blank = await printed(page);
  assert.ok(/entered twice/.test(blank) && !/YES/.test(blank), blank);
  assert.equal(await page.locator("#printout .trail").count(), 0);
  await pressPrint(page);
  assert.match(await printed(page), /YES/);
});

/** The least size in points of the texts that `selector` finds. */
const leastPoints = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((texts) =>
      Math.min(...texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a * 0.75)),
    );

inChromium("row numbers can be read on paper, at each size of grid", "", async (page) => {
  const sides = [2, 5, 7, 9, 12, 16, 40];
  await openForPrint(
    page,
    sides.map((side) => `${side} ${side} ${2 * side - 2} ${openRows(side, side)}`),
  );
  for (const [width, height] of [
    [SHORT, LONG],
    [LONG, SHORT],
  ]) {
    await page.setViewportSize({ width, height });
    const least = await leastPoints(page, "#printout .ruler");
    assert.ok(least >= 7, `${least} pt on ${width}×${height}`);
  }
});

inChromium(
  "a large saved picture's words can be read on paper",
  link("tempter", `90 90 9 ${openRows(90, 90)}`),
  async (page) => {
    await says(page, "NO");
    const sheet = await page.context().newPage();
    await sheet.setViewportSize({ width: SHORT, height: LONG });
    await sheet.emulateMedia({ media: "print" });
    await sheet.goto(`data:image/svg+xml,${encodeURIComponent(await saved(page, "#save-blank"))}`);
    const least = await leastPoints(sheet, "text");
    assert.ok(least >= 6, `${least} pt`);
  },
);

onPage("a maze with thin walls is walled all round, on the screen and on paper", "", async (page) => {
  await says(page, "YES");
  await paste(page, ROOMS);
  await shows(page, "#reasons", "SEN");
  await page.locator('#board .thin[d^="M"]').waitFor({ state: "attached" });
  const isWalled = (walls) =>
    [
      [0.5, 0],
      [0, 0.5],
      [2, 1.5],
      [1.5, 2],
    ].every((point) => walls.isPointInStroke(new DOMPoint(...point)));
  assert.ok(await page.locator("#board .thin").evaluate(isWalled));
  await printed(page);
  await page.addStyleTag({ content: "#printout { display: block }" });
  assert.ok(await page.locator("#printout .thin").evaluate(isWalled));
});
