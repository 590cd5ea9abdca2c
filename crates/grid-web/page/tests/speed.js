// `npm run bench`: how long each action takes to show its result, and the processor time that it costs.
// The processor time depends less on what else the machine is doing.
// MAPS names a folder of `.map` files, which are timed too.

import { readFileSync, readdirSync } from "node:fs";
import { PAGE, at, drop, link, onPage, randomMazes, says, snake, type } from "./browser.js";

const ROUNDS = 5;
/** Milliseconds after the result, for which the main thread's work still counts. */
const AFTERMATH = 400;
const ANSWERED = '#answer[aria-busy="false"]';

const median = (values) => Math.round(values.sort((one, other) => one - other)[values.length >> 1]);

/** Prints the medians over some rounds of `act`, each of which follows an untimed `prepare`. */
async function time(page, name, act, prepare = async () => {}) {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    1000 * (await browser.send("Performance.getMetrics")).metrics.find((one) => one.name === "TaskDuration").value;
  const system = await page.context().browser().newBrowserCDPSession();
  const spent = async () =>
    (await system.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, one) => sum + 1000 * one.cpuTime, 0);
  const [waits, costs, works] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    await prepare(round);
    const [spentBefore, busyBefore, start] = [await spent(), await busy(), performance.now()];
    await act(round);
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
    waits.push(performance.now() - start);
    costs.push((await spent()) - spentBefore);
    await page.waitForTimeout(AFTERMATH);
    works.push((await busy()) - busyBefore);
  }
  console.log(
    `${name}: shown in ${median(waits)} ms, all threads ${median(costs)} ms, main thread ${median(works)} ms`,
  );
}

/** Playwright's own waits look only now and then. */
const until = (page, selector) =>
  page.waitForFunction((selector) => document.querySelector(selector), selector, { polling: 2 });

async function restart(page, hash = "") {
  await page.goto("about:blank");
  await page.goto(PAGE + hash);
  await says(page, /./);
  await page.waitForTimeout(AFTERMATH);
}

/** Times the opening of `textOf(round)` in a fresh page, until `result` is there. */
function timeOpening(page, name, textOf, result = ANSWERED) {
  const prepare = async (round) => {
    await restart(page);
    await page.evaluate((text) => (window.file = new File([text], "timed")), textOf(round));
  };
  const open = async () => {
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(window.file);
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    await until(page, "#undo:enabled");
    await until(page, result);
  };
  return time(page, name, open, prepare);
}

async function timeEdit(page, name) {
  await page.focus("#board");
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await time(page, name, () => page.keyboard.press("Space").then(() => until(page, ANSWERED)));
}

async function timeStep(page, name) {
  await until(page, "#scrub:enabled");
  await page.focus("#forward");
  await time(page, name, () => page.keyboard.press("Enter"));
}

onPage("the first example", "", async (page) => {
  const load = () => page.goto(PAGE).then(() => until(page, ANSWERED));
  await time(page, "load, to the first answer", load, () => page.goto("about:blank"));
  await timeStep(page, "5×6 maze, a step");
  await timeEdit(page, "5×6 maze, an edit");
});

onPage("sets of cases", "", async (page) => {
  await timeOpening(page, "10,000 mazes of 7×7, opened", (round) => randomMazes(10_000, 7, round));
  await timeEdit(page, "10,000 mazes of 7×7, an edit");
  const prepare = async (round) => {
    await restart(page);
    await page.evaluate(() => (window.print = () => dispatchEvent(new Event("beforeprint"))));
    await drop(page, { timed: randomMazes(100, 7, round) });
    await until(page, "#undo:enabled");
  };
  const print = () => page.keyboard.press("Control+p").then(() => until(page, "#printout figure"));
  await time(page, "100 mazes of 7×7, a worksheet and its key", print, prepare);
});

onPage("the strip of times", "", async (page) => {
  for (const side of [7, 20, 64]) {
    const maze = (round) => randomMazes(1, side, round);
    await timeOpening(page, `${side}×${side} maze, its strip`, maze, '#strip[aria-busy="false"]');
  }
  await timeEdit(page, "64×64 maze, an edit");
});

onPage("the largest grids", "", async (page) => {
  await timeOpening(page, "600×600 maze, opened", (round) => randomMazes(1, 600, round));
  await timeEdit(page, "600×600 maze, an edit");
  await type(page, "#number", "1801");
  await timeEdit(page, "600×600 maze of the wrong parity, an edit");
  await restart(page, link("robot-motion", snake(600)));
  await timeStep(page, "600×600 robot grid, a step");
  const cell = await at(page, 598, 300);
  await time(page, "600×600 robot grid, an edit", () => page.mouse.click(...cell).then(() => until(page, ANSWERED)));
});

const folder = process.env.MAPS;
for (const name of folder ? readdirSync(folder).filter((name) => name.endsWith(".map")) : []) {
  onPage(name, "", (page) => timeOpening(page, `${name}, opened`, () => readFileSync(`${folder}/${name}`, "utf8")));
}
