// Cases on their way out: as judge input, as a link, and as a picture.

import { chosenCuts } from "./cuts.js";
import { byId, html, notify, toast } from "./dom.js";
import { SolverWorker } from "./solver.js";
import { judgeText } from "./puzzle.js";

/** @import { Store } from "./store.js" */

/** Links are stored data: these keys keep their meanings. @param {Puzzle} puzzle */
export function linkTo(puzzle) {
  const cuts = puzzle.problem === "tempter" ? `&cuts=${chosenCuts()}` : "";
  return `${location.href.split("#")[0]}#problem=${puzzle.problem}&input=${encodeURIComponent(judgeText(puzzle))}${cuts}`;
}

/** @param {string} text @param {string} what */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied`);
  } catch {
    notify(`This browser would not copy it, so here it is:\n${text}`);
  }
}

/** @param {Store} store */
export function listenToSharing(store) {
  /** @type {SolverWorker | undefined} */
  let solver;
  /** @param {boolean} blank */
  const save = async (blank) => {
    const { problem } = store.puzzle;
    solver ??= new SolverWorker();
    const picture = await solver.ask({ problem, ask: "picture", blank }, judgeText(store.puzzle));
    const href = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
    html("a", { href, download: `${problem}${blank ? "-worksheet" : ""}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  byId("copy-input").onclick = () => copy(judgeText(store.puzzle), "Judge input");
  byId("copy-link").onclick = () => copy(linkTo(store.puzzle), "Link");
  byId("save").onclick = () => save(false);
  byId("save-blank").onclick = () => save(true);
}
