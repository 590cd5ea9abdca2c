// `npm run bench`: how long the main thread works on an edit or a step of a large grid, with all that follows it.

import { at, hardMaze, link, onPage, snake } from "./browser.js";

const ROUNDS = 7;

/** Prints the median and the most, over some rounds of `act`, of the main thread's processor time in the `wait` that follows. */
async function time(page, name, act, wait) {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await browser.send("Performance.getMetrics")).metrics.find((one) => one.name === "TaskDuration").value;
  const times = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const before = await busy();
    await act(round);
    await page.waitForTimeout(wait);
    times.push(Math.round(1000 * ((await busy()) - before)));
  }
  times.shift();
  times.sort((one, other) => one - other);
  console.log(`${name}: median ${times[ROUNDS >> 1]} ms, at most ${times.at(-1)} ms`);
}

onPage("a 64×64 maze", link("tempter", hardMaze()), async (page) => {
  const cell = await at(page, 20, 20);
  await time(page, "64×64 maze, an edit", () => page.mouse.click(...cell), 4500);
});

onPage("a 600×600 robot grid", link("robot-motion", snake(600)), async (page) => {
  await page.locator("#forward:enabled").focus();
  await time(page, "600×600 robot grid, a step", () => page.keyboard.press("Enter"), 500);
  const cell = await at(page, 598, 300);
  await time(page, "600×600 robot grid, an edit", () => page.mouse.click(...cell), 2000);
});
