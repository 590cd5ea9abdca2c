// The built page, in a real browser: `chromium`, or the Chromium or Firefox that BROWSER_UNDER_TEST names.
// PAGE_UNDER_TEST is the absolute path of another build, to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";

export const PAGE = new URL(process.env.PAGE_UNDER_TEST ?? "../../../../target/web/index.html", import.meta.url).href;
const name = process.env.BROWSER_UNDER_TEST ?? "chromium";
const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
const IS_FIREFOX = /firefox/i.test(name);
// Playwright is held at 1.64, since later ones send a command that Firefox ESR does not know.
const browser = await (IS_FIREFOX
  ? firefox.launch({
      executablePath,
      channel: "moz-firefox",
      firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
    })
  : chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] }));
after(() => browser.close());

export const link = (problem, input) => `#problem=${problem}&input=${encodeURIComponent(input)}`;

/** Runs `body` on the page, which must raise no error and ask for nothing outside itself. */
export function onPage(name, hash, body, options = {}) {
  test(name, async () => {
    const permissions = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, locale: "en-US", ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    context.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) || request.url().split("#")[0] === PAGE || faults.push(request.url()),
    );
    await page.goto(PAGE + hash);
    await page.locator("main").waitFor();
    await body(page).finally(() => context.close());
    assert.deepEqual(faults, []);
  });
}

/** For touch, downloads and PDF, which Playwright cannot drive in Firefox. */
export const inChromium = IS_FIREFOX ? (name) => test.skip(name) : onPage;

/** Types over a field's text. In Firefox, Playwright's own `fill` would add to a number. */
export async function fill(page, field, text) {
  await page.press(field, "Control+a");
  await page.keyboard.type(text);
}

export async function type(page, field, text) {
  await fill(page, field, text);
  await page.keyboard.press("Enter");
}

export async function openExample(page, index) {
  await page.click("#examples");
  await page.locator("#example-list button").nth(index).click();
}

export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
export const says = (page, line) => shows(page, '[aria-busy="false"] > [role="status"]', line);

export async function copied(page, button) {
  await page.click(button);
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The middle of a cell, counted from 0, on the screen. */
export async function at(page, row, col) {
  await page.locator("#board .floor").waitFor();
  return page.evaluate(
    async ([x, y]) => {
      // The board is drawn in the frame after an edit, and until then its cells may lie elsewhere.
      await new Promise(requestAnimationFrame);
      const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(document.querySelector("#board").getScreenCTM());
      return [point.x, point.y];
    },
    [col, row],
  );
}

export const click = async (page, row, col) => page.mouse.click(...(await at(page, row, col)));

export async function drag(page, from, to) {
  await page.mouse.move(...(await at(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await at(page, ...to)));
  await page.mouse.up();
}

export const input = (page) => copied(page, "#copy-input");

/** Presses Ctrl-V with `text` on the clipboard. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

/** Drops `text`, or the files that an object has by their names, on the page. */
export const drop = (page, dropped) =>
  page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    if (typeof dropped === "string") dataTransfer.setData("text/plain", dropped);
    else for (const [name, text] of Object.entries(dropped)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, dropped);

export const focused = (page) => page.evaluate(() => document.activeElement.closest("[id]")?.id);

export async function reload(page) {
  await page.reload();
  await says(page, /./);
}

export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path(), "utf8");
}

export async function printed(page) {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  return page.textContent("#printout");
}

/** Presses Print, and waits until the page would open the browser's dialog. */
export async function pressPrint(page, button = "#print") {
  await page.evaluate(() => {
    window.isPrinted = false;
    window.print = () => (window.isPrinted = true);
  });
  await page.click(button);
  await page.waitForFunction(() => window.isPrinted);
}

export async function toEnd(page) {
  await page.locator("#scrub:enabled").focus();
  await page.keyboard.press("End");
}

/** Holds back each of the page's questions of these kinds, as if it were hard, until `releaseSolvers`. */
export const holdSolvers = (page, kinds) =>
  page.evaluate((kinds) => {
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (job) {
      if (job.request && kinds.includes(JSON.parse(job.request).ask)) held.push(() => post.call(this, job));
      else post.call(this, job);
    };
    window.release = () => {
      Worker.prototype.postMessage = post;
      held.forEach((send) => send());
    };
  }, kinds);

export const releaseSolvers = (page) => page.evaluate(() => window.release());

/** A map of two by two rooms, with a thin wall between S and D. */
export const ROOMS = "+---+---+\n| S | D |\n+   +   +\n|       |\n+---+---+\n";

export const openRows = (height, width) =>
  `S${".".repeat(height * width - 2)}D`.match(RegExp(`.{${width}}`, "g")).join(" ");

/** A robot's grid whose walk takes every cell. */
export function snake(side) {
  const row = (_, index) => (index % 2 ? "S" + "W".repeat(side - 1) : "E".repeat(side - 1) + "S");
  return `${side} ${side} 1 ${Array.from({ length: side }, row).join(" ")}`;
}

/** 64×64 with a fifth of it walled, whose strip of times takes the solver all of its time. */
export function hardMaze() {
  let seed = 1;
  const cells = Array.from({ length: 64 * 64 }, () => ((seed = (seed * 48271) % 2147483647) % 5 ? "." : "X"));
  [cells[32 * 64 + 5], cells[40 * 64 + 60]] = "SD";
  return `64 64 1001 ${cells.join("").replace(/.{64}/g, "$& ")}`;
}

/** Judge input of square mazes with a fifth of their cells walled, from corner to corner in 3 steps for each row. */
export function randomMazes(count, side, seed) {
  let state = 7919 * (seed + 1);
  const letter = () => ((state = (state * 48271) % 2147483647) % 5 ? "." : "X");
  const maze = () => {
    const rows = Array.from({ length: side }, () => Array.from({ length: side }, letter).join(""));
    rows[0] = `S..${rows[0].slice(3)}`;
    rows[side - 1] = `${rows[side - 1].slice(3)}..D`;
    return `${side} ${side} ${2 * Math.round(1.5 * side)}\n${rows.join("\n")}\n`;
  };
  return Array.from({ length: count }, maze).join("");
}
