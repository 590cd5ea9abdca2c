// Nothing that a person draws, types or pastes is lost or misread.

import assert from "node:assert/strict";
import {
  PAGE,
  ROOMS,
  at,
  click,
  copied,
  drag,
  fill,
  hardMaze,
  inChromium,
  input,
  link,
  onPage,
  paste,
  reload,
  says,
  shows,
  type,
} from "./browser.js";

const OPEN = link("tempter", "2 4 4 S... ...D");
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** Back or Forward, once it has arrived. Playwright's own `goBack` never ends in Firefox. */
const travel = (page, steps) =>
  page.evaluate(
    (steps) =>
      new Promise((arrived) => {
        addEventListener("popstate", () => arrived(), { once: true });
        history.go(steps);
      }),
    steps,
  );

/** Over 50 edits, which leave two walls. The page's timers then never run, as if the user left at once. */
const flurry = (page) =>
  page.evaluate(() => {
    const press = (key) => document.querySelector("#board").dispatchEvent(new KeyboardEvent("keydown", { key }));
    window.setTimeout = () => -1;
    for (const key of ["ArrowRight", ..." ".repeat(61), "ArrowRight", " "]) press(key);
  });
const WALLED = "2 4 4\nSX..\n...D\n0 0 0\n";

onPage("a flurry of edits outlasts a reload that comes before the address is written", OPEN, async (page) => {
  await says(page, "YES");
  await flurry(page);
  await reload(page);
  assert.equal(await input(page), "2 4 4\nSXX.\n...D\n0 0 0\n");
  await page.click("#undo");
  await reload(page);
  assert.equal(await input(page), WALLED);
});

onPage("a flurry of edits outlasts Back and Forward", "", async (page) => {
  await page.goto(PAGE + OPEN);
  await shows(page, "#line-for", "T = 4");
  await flurry(page);
  await travel(page, -1);
  await travel(page, 1);
  assert.equal(await input(page), "2 4 4\nSXX.\n...D\n0 0 0\n");
});

onPage("the address is written while the edits go on", OPEN, async (page) => {
  await says(page, "YES");
  await page.evaluate(() => {
    const [undo, redo] = document.querySelectorAll("#undo, #redo");
    const press = (key) => document.querySelector("#board").dispatchEvent(new KeyboardEvent("keydown", { key }));
    for (const key of ["ArrowRight", ..." ".repeat(61), "ArrowRight", " ", "ArrowRight", " "]) press(key);
    setInterval(() => (undo.click(), redo.click()), 20);
  });
  await page.waitForFunction(() => location.hash.includes("SXXX"));
});

onPage("a size that is typed holds when a cell is clicked", OPEN, async (page) => {
  await says(page, "YES");
  await fill(page, "#cols", "5");
  await click(page, 0, 1);
  assert.equal(await input(page), "2 5 4\nSX...\n...D.\n0 0 0\n");
});

onPage("the address follows the state through Undo, a reload and Back", "", async (page) => {
  await says(page, "YES");
  const example = await input(page);
  await page.goto(PAGE + OPEN);
  await shows(page, "#line-for", "T = 4");
  await click(page, 0, 1);
  await reload(page);
  await page.click("#clear");
  await page.click("#undo");
  await page.check("#cut-reach");
  assert.equal(await copied(page, "#copy-link"), page.url());
  await reload(page);
  assert.ok((await page.isChecked("#cut-reach")) && (await page.isEnabled("#redo")));
  await travel(page, -1);
  assert.equal(await input(page), example);
  await travel(page, 1);
  assert.equal(await input(page), "2 4 4\nSX..\n...D\n0 0 0\n");
});

onPage("shrinking says what it drops, and growing brings it back", link("tempter", "2 3 3 .XS D.X"), async (page) => {
  await says(page, "NO");
  await type(page, "#cols", "2");
  await shows(page, "#notice", /drops 2 walls\.\sS has moved to row 1, column 2/);
  await type(page, "#cols", "4");
  assert.equal(await input(page), "2 4 3\n.XS.\nD.X.\n0 0 0\n");
  await drag(page, [0, 2], [0, 1]);
  await page.click("#undo-loss");
  assert.equal(await input(page), "2 4 3\n.XS.\nD.X.\n0 0 0\n");
});

onPage(
  "growing brings back what was dropped, and keeps the edits made since",
  link("tempter", "2 4 4 S..X ..XD"),
  async (page) => {
    await says(page, /./);
    await type(page, "#cols", "2");
    await type(page, "#number", "6");
    await click(page, 1, 0);
    await type(page, "#cols", "4");
    assert.equal(await input(page), "2 4 6\nS..X\nX.XD\n0 0 0\n");
    await type(page, "#cols", "2");
    await drag(page, [1, 1], [0, 1]);
    await type(page, "#cols", "4");
    assert.equal(await input(page), "2 4 6\nSD.X\nX.X.\n0 0 0\n");
  },
);

onPage("hidden walls end with Clear, though no wall is in sight", link("tempter", "2 4 1 SD.X X..X"), async (page) => {
  await says(page, "YES");
  await type(page, "#cols", "2");
  await click(page, 1, 0);
  await page.click("#clear");
  await type(page, "#cols", "4");
  assert.equal(await input(page), "2 4 1\nSD..\n....\n0 0 0\n");
});

onPage("a pasted maze inherits no hidden wall", link("tempter", "1 4 1 SD.X"), async (page) => {
  await says(page, "YES");
  await type(page, "#cols", "2");
  await paste(page, "1 2 1 SD");
  await shows(page, "#notice", "replaced");
  await type(page, "#cols", "4");
  assert.equal(await input(page), "1 4 1\nSD..\n0 0 0\n");
});

onPage("growing says what it moves and what it brings back", link("tempter", "2 4 4 S... .XXD"), async (page) => {
  await says(page, "YES");
  await type(page, "#cols", "2");
  await page.click("#dismiss");
  await type(page, "#cols", "3");
  await shows(page, "#notice", /brings back 1 wall\.\sD has moved to row 2, column 3/);
  await page.click("#undo-loss");
  assert.equal(await input(page), "2 2 4\nS.\n.D\n0 0 0\n");
  await paste(page, "1 3 3 NNN");
  await says(page, "exit");
  await type(page, "#cols", "1");
  await type(page, "#cols", "5");
  await shows(page, "#notice", /brings back 2 arrows\.\sThe entry has moved to column 3/);
});

onPage("Undo and Redo turn to the case that they change", link("tempter", "1 3 2 S.D 1 2 1 SD"), async (page) => {
  await says(page, "YES");
  await click(page, 0, 1);
  for (const button of ["#undo", "#redo", "#undo"]) {
    await type(page, "#case", "2");
    await page.click(button);
    assert.equal(await page.inputValue("#case"), "1", button);
  }
});

onPage("what changes nothing leaves Redo alone", OPEN, async (page) => {
  await says(page, "YES");
  await click(page, 0, 1);
  await page.click("#undo");
  await page.click("#clear");
  await type(page, "#number", "7.5");
  await page.mouse.move(...(await at(page, 0, 0)));
  await page.mouse.down();
  for (const col of [2, 0]) await page.mouse.move(...(await at(page, 0, col)));
  await page.mouse.up();
  assert.ok((await page.isDisabled("#undo")) && (await page.isEnabled("#redo")));
  await page.click("#redo");
  assert.equal(await input(page), WALLED);
});

onPage("each problem keeps its own cases and history", OPEN, async (page) => {
  await says(page, "YES");
  await click(page, 0, 1);
  await click(page, 0, 2);
  await page.click("#undo");
  await paste(page, "1 1 1 N\n1 2 1 EW\n1 3 1 EEE");
  await says(page, "1 step(s) to exit");
  await type(page, "#case", "3");
  await reload(page);
  await says(page, "3 step(s) to exit");
  await page.click("#tempter");
  await page.click("#redo");
  assert.equal(await input(page), "2 4 4\nSXX.\n...D\n0 0 0\n");
  await page.click("#robot-motion");
  await type(page, "#case", "2");
  await says(page, "loop of 2");
  await page.click("#undo");
  assert.ok((await page.isDisabled("#undo")) && (await page.innerText("#number-field")).trim() === "Entry");
});

inChromium(
  "a swipe scrolls and a pinch zooms, but a held finger draws and one on an end moves it",
  link("tempter", "4 4 6 S... .... .... ...D"),
  async (page) => {
    await says(page, "YES");
    const browser = await page.context().newCDPSession(page);
    const touch = (type, points) =>
      browser.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    const gesture = async (fingers, hold = 0) => {
      const ways = await Promise.all(fingers.map((ends) => Promise.all(ends.map((cell) => at(page, ...cell)))));
      const points = (part) => ways.map(([from, to]) => from.map((start, axis) => start + part * (to[axis] - start)));
      await touch("touchStart", points(0));
      await page.waitForTimeout(hold);
      for (let step = 1; step <= 8; step++) await touch("touchMove", points(step / 8));
      await touch("touchEnd", []);
      await page.waitForTimeout(400);
    };
    const rows = () => decodeURIComponent(page.url()).split("\n").slice(1, 5).join(" ");
    await gesture(
      [
        [
          [2, 1],
          [0, 1],
        ],
      ],
      600,
    );
    await gesture([
      [
        [3, 3],
        [1, 3],
      ],
    ]);
    assert.equal(rows(), "SX.. .X.D .X.. ....");
    await gesture([
      [
        [3, 2],
        [1, 2],
      ],
    ]);
    assert.ok(await page.evaluate(() => scrollY > 0));
    await gesture([
      [
        [2, 2],
        [3, 3],
      ],
      [
        [2, 1],
        [1, 0],
      ],
    ]);
    assert.ok(await page.evaluate(() => visualViewport.scale > 1));
    assert.equal(rows(), "SX.. .X.D .X.. ....");
  },
  PHONE,
);

onPage("on a large maze the door is dragged by its badge", link("tempter", hardMaze()), async (page) => {
  await page.locator("#board .goal").waitFor();
  const walls = (text) => text.split("X").length;
  const before = await input(page);
  await drag(page, [40.7, 60], [40.7, 57]);
  const after = await input(page);
  assert.ok(after.split("\n")[41].indexOf("D") === 57 && walls(after) <= walls(before));
});

onPage("Escape in the list of examples loads none", OPEN, async (page) => {
  await says(page, "YES");
  await page.click("#examples");
  for (const key of ["ArrowDown", "ArrowDown", "Escape"]) await page.keyboard.press(key);
  assert.equal(await input(page), "2 4 4\nS...\n...D\n0 0 0\n");
});

onPage("Ctrl-V works wherever the focus is, and a second paste replaces the first", OPEN, async (page) => {
  await says(page, "YES");
  for (const [focus, time] of [
    ["#rows", 7],
    ["#cut-reach", 9],
  ]) {
    await page.focus(focus);
    await paste(page, `1 2 ${time}\nSD`);
    await shows(page, "#line-for", `T = ${time}`);
  }
  for (const time of [11, 13]) {
    await page.click("#open");
    await paste(page, `1 2 ${time}\nSD`);
    await page.click("#load");
    await shows(page, "#line-for", `T = ${time}`);
  }
});

onPage("a broken file gets its own problem's error, and a note leaves with its case", OPEN, async (page) => {
  await says(page, "YES");
  await paste(page, "2 2 1\nNE\nW?");
  await shows(page, "#fault", "`?` is not a cell");
  await page.keyboard.press("Control+a");
  await paste(page, "Sample Input\n1 2 1 SD\n1 2 3 SD");
  await page.click("#load");
  await shows(page, "#notice", "title");
  await type(page, "#case", "2");
  assert.ok(await page.isHidden("#notice"));
});

onPage("a fault in a later case leaves the text to be mended", OPEN, async (page) => {
  const text = "1 2 1\nSD\n1 3 2\nS?D";
  await page.click("#open");
  await page.fill("#text", text);
  await page.click("#load");
  await shows(page, "#line-for", "T = 1");
  assert.equal(await page.inputValue("#text"), text);
  await shows(page, "#fault", "case 2");
  await page.setInputFiles("#file", { name: "empty.txt", mimeType: "text/plain", buffer: Buffer.from("\n") });
  await shows(page, "#notice", "empty.txt: There is no case");
  assert.ok(await page.isHidden("#opener"));
  assert.equal(await page.inputValue("#text"), text);
});

onPage("a terminator alone replaces nothing", OPEN, async (page) => {
  await says(page, "YES");
  await paste(page, "0 0 0\n");
  await shows(page, "#fault", "no case");
  await page.keyboard.press("Escape");
  assert.equal(await input(page), "2 4 4\nS...\n...D\n0 0 0\n");
});

onPage("broken arrows of only E and S get the robot's error", link("robot-motion", "1 1 1 N"), async (page) => {
  await says(page, "exit");
  await paste(page, "ESS\nS.E\nEES");
  await shows(page, "#fault", "`.` is not");
});

onPage("a refused value says why, and leaves no part of itself", OPEN, async (page) => {
  await says(page, "YES");
  for (const [field, text, words, kept] of [
    ["#number", "-5", "from 0 to", "4"],
    ["#number", "7.5", /whole.*so it stays 4/, "4"],
    ["#cols", "-3", "1 to 600", "4"],
  ]) {
    await type(page, field, text);
    await shows(page, "#refusal", words);
    assert.equal(await page.inputValue(field), kept);
  }
  await paste(page, "1 3 3 NNN\n1 1 1 N");
  await says(page, "exit");
  await type(page, "#number", "12");
  await type(page, "#case", "23");
  assert.equal(await input(page), "1 3 3\nNNN\n1 1 1\nN\n0 0 0\n");
});

onPage("a browser that refuses to write the address still plays", OPEN, async (page) => {
  await says(page, "YES");
  await page.evaluate(() => {
    const write = history.replaceState.bind(history);
    window.writes = 0;
    history.replaceState = (...all) => {
      if (++window.writes > 30) throw new Error("too many");
      write(...all);
    };
    for (let count = 0; count < 150; count++) document.querySelector("#clear").click();
  });
  await page.click("#play");
  await shows(page, "#step", "door opens");
  assert.ok((await page.evaluate(() => window.writes)) < 100);
});

onPage("a map with thin walls stays one, in its link too", "", async (page) => {
  await says(page, "YES");
  await paste(page, ROOMS);
  await shows(page, "#reasons", "SEN");
  const address = await copied(page, "#copy-link");
  await page.goto("about:blank");
  await page.goto(address);
  await shows(page, "#reasons", "SEN");
  await type(page, "#number", "1");
  await says(page, "NO");
});

onPage(
  "a map with thin walls is copied with its T",
  link("tempter", "2 3 6 S.. D..") + "&thin=000100",
  async (page) => {
    await says(page, "NO");
    const text = await input(page);
    await page.goto("about:blank");
    await page.goto(PAGE);
    await says(page, "YES");
    await paste(page, text);
    await shows(page, "#notice", "room");
    assert.equal(await page.inputValue("#number"), "6");
    await says(page, "NO");
    assert.equal(await input(page), text);
  },
);

onPage("where the page may not copy, it shows the text with its lines", OPEN, async (page) => {
  await says(page, "YES");
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await page.click("#copy-input");
  await page.locator("#uncopied").waitFor();
  assert.equal(await page.inputValue("#uncopied"), "2 4 4\nS...\n...D\n0 0 0\n");
});
