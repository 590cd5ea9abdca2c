// While the solvers work, no press and no focus is lost; and what they prove shows everywhere.

import assert from "node:assert/strict";
import { click, focused, holdSolvers, link, onPage, paste, releaseSolvers, says, shows, type } from "./browser.js";

const OPEN = link("tempter", "3 3 4 S.. ... ..D");

for (const [buttons, place] of [
  [["#forward", "#forward"], /^2 of/],
  [["#play"], /^([3-9]|\d\d+) of/],
]) {
  onPage(`while a search loads, the old mask is gone and ${buttons[0]} is kept for it`, OPEN, async (page) => {
    await shows(page, "#mask", "1");
    await holdSolvers(page, ["trace"]);
    await click(page, 0, 1);
    for (const button of buttons) await page.click(button, { force: true });
    const mask = await page.textContent("#mask");
    await releaseSolvers(page);
    await shows(page, "#place", place);
    assert.doesNotMatch(mask, /[01]/);
  });
}

onPage("a control keeps the focus when it is disabled", OPEN, async (page) => {
  await says(page, "YES");
  for (const [id, key] of [
    ["leave", "Enter"],
    ["forward", "Control+z"],
    ["scrub", "Control+z"],
    ["draw-longest", "Control+z"],
    ["undo", "Enter"],
  ]) {
    if (await page.isDisabled("#undo")) await click(page, 0, 1);
    await page.locator("#draw-longest:enabled").waitFor();
    await page.click("#forward");
    await page.locator(`#${id}:enabled`).press(key);
    await shows(page, "#place", /steps/);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal(await focused(page), id);
  }
});

onPage("the focus stays near a control that goes away", OPEN, async (page) => {
  await shows(page, "#strip .works", "4");
  await type(page, "#cols", "2");
  await page.press("#undo-loss", "Enter");
  assert.equal(await focused(page), "editor");
  await page.locator('#strip[aria-busy="false"]').waitFor();
  await holdSolvers(page, ["overview"]);
  await page.press('#strip [tabindex="0"]', "Control+y");
  await shows(page, "#strip", "Solving");
  await releaseSolvers(page);
  await shows(page, "#strip button:focus", "4");
});

/** Makes the strip's own search leave every time undecided, as it leaves some of a hard maze's. */
const starveStrip = (page) =>
  page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    const reply = JSON.stringify({ times: [], undecided: [5, 7, 9, 11, 13] });
    Worker.prototype.postMessage = function (job) {
      if (job.request?.includes('"overview"')) setTimeout(() => this.onmessage({ data: { reply } }));
      else post.call(this, job);
    };
  });

onPage("the strip takes what the answer and the longest route have proved", "", async (page) => {
  const signs = async () => (await page.locator("#strip small").allTextContents()).join("");
  await says(page, "YES");
  await starveStrip(page);
  await paste(page, "3 4 5 S... .... ...D");
  await shows(page, "#longest", "11");
  assert.equal(await signs(), "✕✕✓✕?✕?✕✓✕✕✕✕");
  await page.click('#strip [value="7"]');
  await shows(page, "#strip .works", "7");
  assert.equal(await signs(), "✕✕✓✕✓✕?✕✓✕✕✕✕");
});

for (const [cases, progress] of [
  ["1 2 1 SD", "0 of 1"],
  ["1 2 1 SD 1 3 2 S.D", "0 of 2"],
]) {
  onPage(`Print shows its wait for as long as it lasts, at ${progress}`, "", async (page) => {
    await says(page, "YES");
    await holdSolvers(page, ["answer"]);
    await paste(page, cases);
    await shows(page, "#line", "Solving");
    await page.evaluate(() => (window.print = () => (window.isPrinted = true)));
    await page.click("#print");
    await page.waitForTimeout(3500);
    assert.match(await page.textContent("#toast"), RegExp(progress));
    await releaseSolvers(page);
    await page.waitForFunction(() => window.isPrinted);
    assert.equal(await page.textContent("#toast"), "");
  });
}
