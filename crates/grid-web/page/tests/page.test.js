// What the page does when all goes well.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  PAGE,
  at,
  copied,
  drag,
  fill,
  hardMaze,
  inChromium,
  input,
  link,
  onPage,
  openExample,
  saved,
  says,
  shows,
} from "./browser.js";

onPage("every example has an answer", "", async (page) => {
  await says(page, "YES");
  for (const [problem, count] of [
    ["#robot-motion", 5],
    ["#tempter", 9],
  ]) {
    await page.click(problem);
    for (let index = 0; index < count; index++) {
      await openExample(page, index);
      await says(page, problem === "#tempter" ? /^(YES|NO)$/ : /step\(s\)/);
    }
  }
});

onPage("the last example is the statement's sample", "", async (page) => {
  for (const [problem, index] of [
    ["robot-motion", 5],
    ["tempter", 9],
  ]) {
    await page.click(`#${problem}`);
    await openExample(page, index);
    await shows(page, "#case-count", "2");
    const sample = readFileSync(new URL(`../../../../fixtures/${problem}/judge/sample.in`, import.meta.url), "utf8");
    await says(page, problem === "tempter" ? "NO" : "10 step(s) to exit");
    assert.equal((await input(page)).replace("0 0 0\n", ""), sample.replace(/0 0( 0)?\n$/, ""));
  }
});

onPage("a maze is edited by mouse, and undone", link("tempter", "3 3 2 S.D ... ..."), async (page) => {
  await says(page, "YES");
  await drag(page, [0, 1], [2, 1]);
  await shows(page, "#reasons", "walled off");
  await drag(page, [0, 2], [2, 0]);
  await says(page, "YES");
  assert.equal(await copied(page, "#copy-input"), "3 3 2\nSX.\n.X.\nDX.\n0 0 0\n");
  await page.click("#undo");
  await page.keyboard.press("Control+z");
  await page.click('#strip .works[value="6"]');
  await fill(page, "#cols", "2");
  await page.keyboard.press("Enter");
  assert.equal(await copied(page, "#copy-input"), "3 2 6\nSD\n..\n..\n0 0 0\n");
  await shows(page, "#reasons .legend", "chessboard");
});

onPage("a maze is edited by keyboard", link("tempter", "2 2 1 SD .."), async (page) => {
  await says(page, "YES");
  await page.focus("#board");
  for (const key of ["ArrowDown", "Space", "ArrowRight", "d"]) await page.keyboard.press(key);
  await says(page, "NO");
  assert.equal(await copied(page, "#copy-input"), "2 2 1\nS.\nXD\n0 0 0\n");
});

inChromium(
  "arrows are turned by touch, on a phone",
  link("robot-motion", "1 2 1 EN"),
  async (page) => {
    await says(page, "2 step(s) to exit");
    for (let turn = 0; turn < 3; turn++) await page.touchscreen.tap(...(await at(page, 0, 1)));
    await says(page, "0 step(s) before a loop of 2 step(s)");
    await page.touchscreen.tap(...(await at(page, -0.8, 1)));
    assert.equal(await page.inputValue("#number"), "2");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

onPage("the search is stepped through, with and without cuts", link("tempter", "2 2 2 SD .."), async (page) => {
  await shows(page, "#visits-none", /^4$/);
  await page.click("#forward");
  await page.click("#forward");
  await shows(page, "#step", "parity cut");
  await page.uncheck("#cut-parity");
  await shows(page, "#visits-chosen", /3$/);
  await page.locator("#scrub").fill("3");
  assert.equal(await page.textContent("#mask"), "10\n10");
  await page.click("#back");
  await shows(page, "#step", "the door is shut");
  await page.selectOption("#speed", "400");
  await page.click("#play");
  await shows(page, "#step", /give up/i);
});

onPage("the robot's trace ends in a subtraction", link("robot-motion", "2 3 1 EES NNW"), async (page) => {
  await shows(page, "#place", "6 steps");
  await page.locator("#scrub").fill("5");
  await shows(page, "#step", "5 - 1 = 4");
});

onPage("pasted text is read as the command reads it, and stays text", "", async (page) => {
  await page.click("#open");
  await page.fill("#text", "1 2 1\nS<img src=x>");
  await page.click("#load");
  await shows(page, "#fault", "2:2: case 1: `<` is not a cell");
  assert.equal(await page.locator("img").count(), 0);
  const buffer = Buffer.from("\ufeff1 1 1\r\nn\r\n1 2 1\r\nE W\r\n", "utf16le");
  await page.setInputFiles("#file", { name: "robot.txt", mimeType: "text/plain", buffer });
  await says(page, "1 step(s) to exit");
  await fill(page, "#case", "2");
  await says(page, "loop of 2");
});

onPage("a pasted map gets its longest route and its count", "", async (page) => {
  await page.click("#open");
  await page.fill("#text", "######\n#S...#\n#....#\n#....#\n#...E#\n######");
  await page.click("#load");
  await shows(page, "#count-all", /^184$/);
  await shows(page, "#count", /^20$/);
  assert.equal(await page.textContent("#longest"), "14");
  await page.click("#draw-longest");
  await shows(page, "#board text", /^13$/);
});

// As the first release wrote it.
onPage(
  "a link restores its case",
  "#problem=tempter&input=2%202%203%0ASD%0A..%0A0%200%200%0A&cuts=reach",
  async (page) => {
    await says(page, "YES");
    assert.equal(await copied(page, "#copy-link"), page.url());
    await page.goto(PAGE + link("tempter", "<b>"));
    await shows(page, "#notice", "cannot be read");
  },
);

inChromium("a picture is saved, with or without its answer", link("tempter", "2 2 3 SD .."), async (page) => {
  await says(page, "YES");
  for (const [button, hasAnswer] of [
    ["#save", true],
    ["#save-blank", false],
  ]) {
    assert.equal((await saved(page, button)).includes("YES"), hasAnswer);
  }
});

onPage("an edit cancels the work on a hard maze", link("tempter", hardMaze()), async (page) => {
  await shows(page, "#no-trace", "4096 cells");
  await openExample(page, 6);
  await shows(page, '#strip[aria-busy="false"] .works', /^10/);
  assert.equal(await page.locator("#strip .works").count(), 2);
});
