// Whatever is pasted or dropped opens, or else its fault can be found and mended.

import assert from "node:assert/strict";
import { drop, input, link, onPage, paste, says, shows } from "./browser.js";

onPage("the caret stands at a paste's fault, in sight, and the next key erases nothing", "", async (page) => {
  const text = `${"1 2 1\nSD\n".repeat(64)}2 2 2\nS.\nD\n${"1 2 1\nSD\n".repeat(30)}`;
  await says(page, "YES");
  await paste(page, text);
  await shows(page, "#fault", "131:2");
  const linesAbove = await page.locator("#text").evaluate((field) => (field.scrollTop / field.scrollHeight) * 192);
  assert.ok(linesAbove > 121 && linesAbove < 130, `${linesAbove} lines`);
  await page.keyboard.type(".");
  await page.keyboard.press("Escape");
  await page.click("#open");
  await page.keyboard.type(" ");
  assert.equal((await page.inputValue("#text")).length, text.length + 2);
  await page.click("#load");
  await shows(page, "#case-count", "of 95");
});

onPage("a link opens when it is pasted or dropped, wherever its page is hosted", "", async (page) => {
  await says(page, "YES");
  await paste(page, `https://example.org/grid-walk.html${link("robot-motion", "1 2 1 EE")}\n`);
  await says(page, "2 step(s) to exit");
  await drop(page, `file:///C:/my%20class/page.html${link("tempter", "2 2 1 SD ..")}&cuts=reach&thin=1000`);
  await says(page, "NO");
  assert.ok(await page.isChecked("#cut-reach"));
  await paste(page, `https://example.org/${link("chess", "1 2 1 SD")}`);
  await shows(page, "#fault", "names no problem");
});

onPage("dropped text opens", "", async (page) => {
  await says(page, "YES");
  await drop(page, "1 3 7\nS.D");
  await shows(page, "#line-for", "T = 7");
});

onPage("all dropped files open, and each fault names its file", "", async (page) => {
  await says(page, "YES");
  await drop(page, { "a.in": "1 2 1 SD\n0 0 0", "<b>.in": "1 3 2 S.D\n1 2 1 S?", "c.in": "1 1 1 N" });
  await shows(page, "#notice", /<b>\.in: [^]*2:8: case 2[^]*c\.in: .*Robot Motion/);
  assert.equal(await input(page), "1 2 1\nSD\n1 3 2\nS.D\n0 0 0\n");
  await page.click("#robot-motion");
  assert.equal(await input(page), "1 1 1\nN\n0 0 0\n");
});
