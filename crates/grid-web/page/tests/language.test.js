// The page in Chinese, and the switch.

import assert from "node:assert/strict";
import {
  click,
  inChromium,
  input,
  link,
  onPage,
  openExample,
  openRows,
  paste,
  pressPrint,
  printed,
  reload,
  saved,
  says,
  shows,
  toEnd,
  type,
} from "./browser.js";

const CHINESE = { locale: "zh-CN" };
/** Judge lines, routes, rows of a grid and names, which are the same in every language. */
const UNTRANSLATED = /YES|NO|UNKNOWN|step\(s\)( to exit| before a loop of)?|\b[NESWXD]+\b|grid-walk|English|HDU|UTF/g;

const assertChinese = (text) => assert.equal(text.replace(UNTRANSLATED, "").match(/.*[a-z]{2}.*/gi), null);

/** All that can be read or heard, shown or not. */
const wordsOn = (page) =>
  page.evaluate(() => {
    const parts = [...document.querySelectorAll("title, body > :not(script, #needs)")];
    const labelled = [...document.querySelectorAll("[aria-label], [title]")];
    const texts = parts
      .flatMap((part) => [part, ...part.querySelectorAll("*")])
      .flatMap((element) => [...element.childNodes]);
    return [...texts.map((node) => node.nodeValue), ...labelled.flatMap((one) => [one.ariaLabel, one.title])].join(
      "\n",
    );
  });

async function settled(page) {
  await says(page, /./);
  await page.locator('#strip[aria-busy="false"]').waitFor();
  await page.waitForFunction(
    () =>
      !document.querySelector("#facts").innerText.includes("…") ||
      document.querySelector("#facts").offsetParent === null,
  );
}

onPage(
  "a Chinese browser gets every example, step and key in Chinese",
  "",
  async (page) => {
    assert.equal(await page.getAttribute("html", "lang"), "zh-CN");
    for (const [problem, count] of [
      ["#tempter", 8],
      ["#robot-motion", 5],
    ]) {
      await page.click(problem);
      for (let index = 0; index < count; index++) {
        await openExample(page, index);
        await settled(page);
        await toEnd(page);
        assertChinese(await wordsOn(page));
      }
    }
    await paste(page, "1 2 1 SD\n1 3 1 S.D");
    await shows(page, "#case-count", "共 2 组");
    await pressPrint(page);
    assert.match(await printed(page), /第 2 组数据/);
    await page.click("#draw-longest");
    assertChinese(await wordsOn(page));
  },
  CHINESE,
);

onPage(
  "errors and notes are in Chinese",
  link("tempter", "1 2 1 S?"),
  async (page) => {
    await shows(page, "#notice", "链接");
    assertChinese(await wordsOn(page));
    for (const [text, place, words] of [
      ["#.##\n#>.#\n##.#", "#notice", "斜坡"],
      ["样例\n+-+-+\n|S|D|\n+ + +\n|   |\n+-+-+", "#notice", "标题"],
      [`12 12 22 ${openRows(12, 12)}`, "#no-trace", "144"],
      ["1 2 1 SD\n2 2 1\nS.\n.", "#fault", "第 2 组数据"],
    ]) {
      await paste(page, text);
      await shows(page, place, words);
      await settled(page);
      assertChinese(await wordsOn(page));
    }
  },
  CHINESE,
);

inChromium(
  "saved pictures are in Chinese",
  "",
  async (page) => {
    await says(page, "YES");
    for (const button of ["#save", "#save-blank"]) {
      const picture = await saved(page, button);
      assert.match(picture, /路线/);
      assertChinese(picture.replace(/<style>[^]*<\/style>|<[^>]*>/g, "\n"));
    }
  },
  CHINESE,
);

onPage(
  "the switch keeps the drawing, its history and the step, and is remembered",
  link("tempter", "2 4 4 S... ...D"),
  async (page) => {
    await says(page, "YES");
    await click(page, 0, 1);
    await settled(page);
    await page.click("#forward");
    await page.click("#language");
    await shows(page, "#aside", "搜索的第 1 步");
    await shows(page, "#step", /\p{Script=Han}/u);
    await settled(page);
    assertChinese(await wordsOn(page));
    await reload(page);
    assert.match(await page.title(), /机器人/);
    await page.click("#language");
    await shows(page, "#reasons", "The dog");
    assert.equal(await page.getAttribute("html", "lang"), "en");
    assert.equal(await input(page), "2 4 4\nSX..\n...D\n0 0 0\n");
    assert.ok(await page.isEnabled("#undo"));
  },
);

onPage("the page and its switch work where storage is forbidden", "", async (page) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new Error("forbidden");
    };
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
  });
  await reload(page);
  await page.click("#language");
  await type(page, "#cols", "0");
  await shows(page, "#refusal", "列数");
});
