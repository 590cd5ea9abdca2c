// Several cases are taken out whole, or else the page says which one was taken.

import assert from "node:assert/strict";
import {
  PAGE,
  ROOMS,
  click,
  copied,
  drop,
  inChromium,
  input,
  link,
  onPage,
  openRows,
  paste,
  saved,
  says,
  shows,
  type,
} from "./browser.js";

const SET = link("tempter", "1 2 1 SD 1 3 2 S.D 1 4 3 S..D");

async function openAfresh(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await says(page, /./);
}

onPage("an edited set is copied whole, as input and as a link", SET, async (page) => {
  const edited = "1 2 1\nSD\n1 3 2\nSXD\n1 4 3\nS..D\n0 0 0\n";
  await says(page, "YES");
  await type(page, "#case", "2");
  await click(page, 0, 1);
  assert.equal(await input(page), edited);
  await shows(page, "#toast", "all 3 cases");
  const address = await copied(page, "#copy-link");
  assert.equal(address, page.url());
  await openAfresh(page, address);
  assert.equal(await page.inputValue("#case"), "2");
  assert.equal(await input(page), edited);
});

onPage("one case of a set is copied if that is chosen, and the page says so", SET, async (page) => {
  await says(page, "YES");
  await type(page, "#case", "2");
  await page.selectOption("#scope", "one");
  assert.equal(await input(page), "1 3 2\nS.D\n0 0 0\n");
  await shows(page, "#toast", "only case 2 of 3");
  await openAfresh(page, await copied(page, "#copy-link"));
  assert.equal(await input(page), "1 3 2\nS.D\n0 0 0\n");
});

onPage("a set with thin walls comes back from its text and from its link", "", async (page) => {
  await says(page, "YES");
  await drop(page, { "plain.in": "2 2 2 SX .D", "rooms.txt": ROOMS });
  await shows(page, "#case-count", "of 2");
  const [text, address] = [await input(page), await copied(page, "#copy-link")];
  assert.ok(text.endsWith(`${ROOMS}tempter --map --time 3\n`), text);
  await openAfresh(page, address);
  assert.equal(await input(page), text);
  await openAfresh(page, PAGE);
  await paste(page, text);
  await shows(page, "#case-count", "of 2");
  assert.equal(await input(page), text);
});

onPage("a set that no link can hold gets none", "", async (page) => {
  await says(page, "YES");
  await drop(page, `60 60 1 ${openRows(60, 60)}\n`.repeat(300));
  await shows(page, "#case-count", "of 300");
  await page.click("#copy-link");
  await shows(page, "#toast", "too long for a link");
});

inChromium("a set's worksheet is saved whole, and a picture names its case", SET, async (page) => {
  await says(page, "YES");
  const sheet = await page.context().newPage();
  await sheet.setContent(await saved(page, "#save-blank"));
  assert.equal(await sheet.locator("figure .goal:visible").count(), 3);
  assert.match(await sheet.innerText("body"), /entered twice/);
  assert.doesNotMatch(await sheet.innerText("body"), /YES|NO/);
  await saved(page, "#save");
  await shows(page, "#toast", "only case 1 of 3");
});
