// One thing is on show, everywhere; and it can be seen and reached.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fill, hardMaze, inChromium, link, onPage, paste, says, shows, snake } from "./browser.js";

const ODD = link("tempter", "3 3 5 S.. ... ..D");
const openRows = (height, width) => `S${".".repeat(height * width - 2)}D`.match(RegExp(`.{${width}}`, "g")).join(" ");
const open = (side, time) => link("tempter", `${side} ${side} ${time} ${openRows(side, side)}`);

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path(), "utf8");
}

async function printed(page) {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  return page.textContent("#printout");
}

async function toEnd(page) {
  await page.locator("#scrub:enabled").focus();
  await page.keyboard.press("End");
}

/** Whether each of these lies wholly in the window. */
const areSeen = (page, selectors) =>
  page.evaluate(
    (all) =>
      [...document.querySelectorAll(all)].every((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      }),
    selectors,
  );

inChromium("the words, the picture and the printout are of what the grid shows", ODD, async (page) => {
  await page.click("#draw-longest");
  for (const text of [await page.innerText("#answer"), await saved(page, "#save"), await printed(page)]) {
    assert.ok(/longest route takes 8/.test(text) && !text.includes("chessboard"), text);
  }
  await page.click("#leave");
  for (const text of [await page.innerText("#answer"), await saved(page, "#save"), await printed(page)]) {
    assert.ok(text.includes("chessboard") && !text.includes("longest"), text);
  }
  await toEnd(page);
  await page.locator('#board .tinted[d^="M"]').waitFor();
  for (const text of [await saved(page, "#save"), await printed(page)]) assert.match(text, /parity cut/);
});

onPage("the player names the route that it ends on, and no other", "", async (page) => {
  await toEnd(page);
  await shows(page, "#step", /found the route [NESW]{15}\./);
  assert.doesNotMatch(await page.innerText("#answer"), /[NESW]{15}/);
});

onPage(
  "the robot's cells count from 1, and its loop is drawn as one",
  link("robot-motion", "2 3 1 EES NNW"),
  async (page) => {
    await page.click("#forward");
    await shows(page, "#step", "with 1");
    await shows(page, '#board [class="mark path"] + text', /^1$/);
    await toEnd(page);
    await shows(page, "#legend", "the loop");
    await page.locator("#board .trail.loop").waitFor();
  },
);

onPage("rows of cuts fill in as they end, and one that is cut short shows no number", open(7, 47), async (page) => {
  await shows(page, "#visits-parity", /^1$/);
  assert.equal(await page.textContent("#visits-reach"), "…");
  page.setDefaultTimeout(120_000);
  await shows(page, "#visits-cells", /^not counted: over 20 million$/);
  await fill(page, "#number", "12");
  assert.doesNotMatch(await page.textContent("#cuts"), /not counted/);
});

onPage("a long walk ends on its whole picture", link("robot-motion", snake(110)), async (page) => {
  await toEnd(page);
  await shows(page, "#step", /with 12100, and go south off the grid.*last step/);
  await page.waitForFunction(() => document.querySelector("#board .trail").getTotalLength() === 12100);
});

for (const [side, least] of [
  [10, 13],
  [20, 8],
]) {
  onPage(`each stamp can be read at ${side} columns`, link("robot-motion", snake(side)), async (page) => {
    const stamp = page.locator("#board .mark + text").filter({ hasText: /^77$/ });
    const size = await stamp.evaluate((text) => text.getAttribute("font-size") * text.getScreenCTM().a);
    assert.ok(size >= least, `${size} px`);
  });
}

inChromium(
  "a worksheet waits for no answer, cancels no picture and fits the paper",
  link("tempter", hardMaze()),
  async (page) => {
    await page.locator("#board .goal").waitFor();
    const names = [];
    page.on("download", (download) => names.push(download.suggestedFilename()));
    await page.evaluate(() => ["#save", "#save-blank"].forEach((button) => document.querySelector(button).click()));
    while (names.length < 2) await page.waitForEvent("download");
    assert.deepEqual(names.sort(), ["tempter-worksheet.svg", "tempter.svg"]);

    const sheet = await page.context().newPage();
    await sheet.setViewportSize({ width: 700, height: 1000 });
    await sheet.emulateMedia({ media: "print" });
    await sheet.goto(`data:image/svg+xml,${encodeURIComponent(await saved(page, "#save-blank"))}`);
    assert.ok(await areSeen(sheet, ".floor"));
  },
);

inChromium("a file of cases prints as a worksheet, and its key on a page of its own", "", async (page) => {
  await says(page, "YES");
  await paste(page, `1 2 1 SD\n1 3 1 S.D\n2 30 30 ${openRows(2, 30)}`);
  await shows(page, "#case-count", "of 3");
  await page.evaluate(() => (window.print = () => (window.isPrinted = true)));
  await page.click("#print");
  await page.waitForFunction(() => window.isPrinted);
  const [worksheet, key] = (await printed(page)).split("answer key");
  assert.ok(worksheet.match(/Is there a route/g).length === 3 && !/YES|NO/.test(worksheet), worksheet);
  assert.deepEqual(key.match(/YES|NO/g), ["YES", "NO", "YES"]);
  await page.emulateMedia({ media: "print" });
  assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length, 2);
});

onPage("a step and an edit redraw only what changed", link("robot-motion", snake(60)), async (page) => {
  await page.click("#forward");
  await page.evaluate(() => {
    window.redrawn = 0;
    const count = (changes) => (window.redrawn += changes.filter(({ target }) => target.matches(".arrow")).length);
    new MutationObserver(count).observe(document.querySelector("#board"), { subtree: true, attributes: true });
    window.firstRow = document.querySelector("#board .arrow");
  });
  await page.click("#forward");
  await page.focus("#board");
  await page.keyboard.press("n");
  await says(page, "1 step(s) to exit");
  assert.deepEqual(await page.evaluate(() => [window.redrawn, window.firstRow.isConnected]), [1, true]);
});

onPage("a long strip is short on the page, and all of it is reached by keyboard", open(20, 38), async (page) => {
  await page.locator('#strip[aria-busy="false"] .works').first().waitFor();
  assert.ok((await page.locator("#strip button").count()) < 130);
  await page.focus("#board");
  for (const key of ["Tab", "End", "ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#line-for", "T = 398");
});

for (const [width, height, together] of [
  [390, 844, "header button, header select, #board, #line"],
  [1024, 768, "#board, #forward, #step, #visits-chosen, #cut-reach"],
  [819, 614, "#board, #forward, #step"],
]) {
  onPage(
    `at ${width}×${height} these are seen together: ${together}`,
    "",
    async (page) => {
      await shows(page, "#visits-chosen", /\d/);
      assert.ok(await areSeen(page, together));
      const [line, reasons] = await Promise.all(["#line", "#reasons"].map((id) => page.locator(id).boundingBox()));
      assert.ok(reasons.y - line.y < 60);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    { viewport: { width, height } },
  );
}
