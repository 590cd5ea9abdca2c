// One thing is on show, everywhere; and it can be seen and reached.

import assert from "node:assert/strict";
import {
  at,
  fill,
  hardMaze,
  holdSolvers,
  inChromium,
  input,
  link,
  onPage,
  openRows,
  paste,
  printed,
  releaseSolvers,
  saved,
  says,
  shows,
  snake,
  toEnd,
  type,
} from "./browser.js";

const ODD = link("tempter", "3 3 5 S.. ... ..D");
const open = (side, time) => link("tempter", `${side} ${side} ${time} ${openRows(side, side)}`);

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
  "the robot's stamps count from 0 as in --trace, and its loop is drawn as one",
  link("robot-motion", "2 3 1 EES NNW"),
  async (page) => {
    await page.click("#forward");
    await shows(page, "#step", "with 0");
    await shows(page, '#board [class="mark path"] + text', /^0$/);
    await toEnd(page);
    await shows(page, "#step", "5 - 1 = 4");
    await shows(page, "#aside", "the loop");
    await page.locator("#board .trail.loop").waitFor();
    assert.deepEqual(await page.locator("#board .mark + text").allTextContents(), [..."012341"]);
  },
);

onPage("rows of cuts fill in as they end, and one that is cut short shows no number", open(7, 47), async (page) => {
  await shows(page, "#visits-parity", /^1$/);
  assert.equal(await page.textContent("#visits-reach"), "…");
  page.setDefaultTimeout(120_000);
  await shows(page, "#visits-cells", /^over 20,000,000$/);
  await fill(page, "#number", "12");
  assert.doesNotMatch(await page.textContent("#cuts"), /over 20/);
});

onPage("a long walk ends on its whole picture", link("robot-motion", snake(110)), async (page) => {
  await toEnd(page);
  await shows(page, "#step", /with 12099, and go south off the grid.*last step/);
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

inChromium("a saved step shows where the dog stands", ODD, async (page) => {
  await shows(page, "#place", /^2 /);
  await page.uncheck("#cut-parity");
  for (let step = 0; step < 3; step++) await page.click("#forward");
  assert.match(await saved(page, "#save"), /<circle [^]*<rect class="path-fill".*\n<text[^>]*>2</);
});

onPage("a click draws one wall, though it commits a size and the hand shakes", open(4, 6), async (page) => {
  await says(page, "YES");
  await fill(page, "#cols", "20");
  const [x, y] = await at(page, 1, 2);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await shows(page, "#board .ruler", "20");
  await page.mouse.move(x + 1, y);
  await page.mouse.up();
  assert.match(await input(page), /^4 20 6\n[^X]*\n\.\.X[^X]*$/);
});

onPage("a refusal does not move the grid", ODD, async (page) => {
  await says(page, "NO");
  const place = await at(page, 0, 0);
  await type(page, "#cols", "0");
  await shows(page, "#refusal", "whole");
  assert.deepEqual(await at(page, 0, 0), place);
});

onPage(
  "the player's controls stay still from the answer to the last step",
  ODD,
  async (page) => {
    await says(page, "NO");
    await page.locator("#scrub:enabled").waitFor();
    const places = () =>
      page.locator("#forward, #scrub").evaluateAll((all) => all.map((one) => [one.offsetTop, one.offsetWidth]));
    const before = await places();
    for (const button of ["#forward", "#forward", "#draw-longest", "#leave"]) {
      await page.click(button);
      assert.deepEqual(await places(), before, button);
    }
  },
  { viewport: { width: 1024, height: 768 } },
);

onPage("while a case is solved, nothing of the last one is on show", ODD, async (page) => {
  await shows(page, "#strip .works", "4");
  await holdSolvers(page, ["answer", "overview"]);
  await paste(page, "1 2 7 SD");
  await shows(page, "#line", "Solving");
  await type(page, "#number", "9");
  assert.equal(await page.textContent("#line-for"), "for T = 9");
  await shows(page, "#strip", "Solving");
  assert.equal(await page.locator("#strip button").count(), 0);
  await releaseSolvers(page);
  await shows(page, "#strip .works", "1");
});

inChromium("a picture that waits for its answer is of the case that it was asked for", ODD, async (page) => {
  await says(page, "NO");
  await holdSolvers(page, ["answer"]);
  await type(page, "#number", "6");
  const picture = saved(page, "#save");
  await shows(page, "#toast", "will be saved");
  await page.click("#robot-motion");
  await releaseSolvers(page);
  assert.match(await picture, /YES for T = 6/);
});

for (const width of [390, 1280]) {
  onPage(
    `at ${width} px the fields show all their digits`,
    link("tempter", `600 1 360000 ${openRows(600, 1)}`),
    async (page) => {
      await says(page, "NO");
      for (const id of ["#number", "#rows"]) {
        assert.ok(
          await page.locator(id).evaluate((field) => {
            const ruler = document.createElement("canvas").getContext("2d");
            const { font, paddingLeft, paddingRight } = getComputedStyle(field);
            ruler.font = font;
            const spinner = 15;
            return (
              ruler.measureText(field.value).width + spinner <=
              field.offsetWidth - 2 - parseFloat(paddingLeft) - parseFloat(paddingRight)
            );
          }),
          id,
        );
      }
    },
    { viewport: { width, height: 800 } },
  );
}

onPage("no button is offered before the link's case is open", "", async (page) => {
  await page.addInitScript(() => {
    const look = () => {
      if (!document.querySelector("#forward")?.checkVisibility({ visibilityProperty: true })) return;
      window.firstRows ??= document.querySelector("#rows").value;
    };
    new MutationObserver(look).observe(document, { subtree: true, attributes: true });
  });
  const address = page.url().split("#")[0] + link("robot-motion", snake(60));
  await page.goto("about:blank");
  await page.goto(address);
  await page.locator("main").waitFor();
  assert.equal(await page.evaluate(() => window.firstRows), "60");
});

onPage("a step and an edit redraw only what changed", link("robot-motion", snake(60)), async (page) => {
  await page.click("#forward");
  await shows(page, "#place", /^1 of/);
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
  [390, 844, "header button, #board, #line"],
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

for (const width of [360, 1024]) {
  onPage(
    `at ${width} px the last step's route wraps`,
    link("tempter", `1 120 119 ${openRows(1, 120)}`),
    async (page) => {
      await toEnd(page);
      await shows(page, "#step", /E{119}/);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
    { viewport: { width, height: 740 } },
  );
}

onPage(
  "on a phone, a T is picked with the grid and the answer in sight, and the longest route is drawn in sight",
  "",
  async (page) => {
    await shows(page, "#strip .works", "15");
    await page.evaluate(() => document.querySelector("#board").parentElement.scrollIntoView());
    assert.ok(await areSeen(page, "#board, #strip, #line"));
    await page.click("#draw-longest");
    assert.ok(await areSeen(page, "#board .floor"));
  },
  { viewport: { width: 390, height: 700 } },
);

/** The least and the most red, on the screen, in the part of the grid between two cells. */
async function redsBetween(page, first, last) {
  const [[x, y], [right, bottom]] = [await at(page, ...first), await at(page, ...last)];
  const picture = await page.screenshot({ clip: { x, y, width: right - x, height: bottom - y } });
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const reds = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, index) => index % 4 === 0);
      return [Math.min(...reds), Math.max(...reds)];
    },
    [...picture],
  );
}

// The top left quarter is wall, and the rest of the left half is floor. A fine right half makes the walls a bitmap.
for (const [drawing, rightHalf] of [
  ["an outline", "..".repeat(75)],
  ["a bitmap", "X.".repeat(75)],
]) {
  const rows = Array.from({ length: 300 }, (_, row) => (row < 150 ? "X" : ".").repeat(150) + rightHalf);
  const maze = link("tempter", `300 301 1 ${rows.map((letters, row) => letters + ("SD"[row] ?? ".")).join(" ")}`);
  onPage(`a large map's walls have no stripes as ${drawing}`, maze, async (page) => {
    await says(page, "YES");
    await page.locator("#board .wall").first().waitFor();
    assert.equal(await page.locator("#board mask").count(), Number(drawing === "a bitmap"));
    const [[darkest, lightest], [floor]] = [
      await redsBetween(page, [20, 50], [140, 60]),
      await redsBetween(page, [160, 50], [280, 60]),
    ];
    assert.ok(lightest - darkest <= 4 && lightest < 70 && floor > 230, `${darkest} to ${lightest}, and ${floor}`);
  });
}
