// The built page, in a real Chromium: the one on PATH, or the one that CHROMIUM names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../../../target/web/index.html", import.meta.url).href;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

export const link = (problem, input) => `#problem=${problem}&input=${encodeURIComponent(input)}`;

/** Runs `body` on the page, which must raise no error and ask for nothing outside itself. */
export function onPage(name, hash, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    context.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) || request.url().split("#")[0] === PAGE || faults.push(request.url()),
    );
    await page.goto(PAGE + hash);
    await body(page);
    assert.deepEqual(faults, []);
    await context.close();
  });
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
    ([x, y]) => {
      const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(document.querySelector("#board").getScreenCTM());
      return [point.x, point.y];
    },
    [col, row],
  );
}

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
