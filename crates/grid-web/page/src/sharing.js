// Cases on their way out: as judge input, as a link, and as a picture.

import { linkTo } from "./address.js";
import { byId, html, toast } from "./dom.js";
import { drawing, judgeText } from "./puzzle.js";
import { ofQuestion } from "./scenes.js";
import { SolverWorker } from "./solver.js";

/** @import { Stage } from "./stage.js" */
/** @import { Store } from "./store.js" */

/** @param {string} text @param {string} what */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied`);
  } catch {
    prompt("This browser would not copy it, so here it is:", text.replaceAll("\n", " "));
  }
}

/** Each picture has a worker of its own, so that none cancels another. @type {(puzzle: Puzzle, shown: Scene, suffix?: string) => Promise<void>} */
async function save(puzzle, shown, suffix = "") {
  const solver = new SolverWorker();
  const picture = await solver
    .ask({ problem: puzzle.problem, ask: "picture", puzzle, shown }, "")
    .finally(() => solver.close());
  const href = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
  html("a", { href, download: `${puzzle.problem}${suffix}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Store} store @param {Stage} stage */
export function listenToSharing(store, stage) {
  byId("copy-input").onclick = () =>
    store.puzzle.thin ? copy(drawing(store.puzzle), "Map") : copy(judgeText(store.puzzle), "Judge input");
  byId("copy-link").onclick = () => copy(linkTo(store.state), "Link");
  byId("save").onclick = async () => {
    const { puzzle, scene } = stage;
    if (scene.headline) return save(puzzle, scene);
    toast("The picture will be saved when the answer is known");
    await stage.whenShown;
    if (stage.puzzle === puzzle) await save(puzzle, stage.scene);
  };
  byId("save-blank").onclick = () => save(store.puzzle, ofQuestion(store.puzzle), "-worksheet");
}
