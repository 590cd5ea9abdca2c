// Cases on their way out: as judge input, as a link, and as a picture.

import { linkTo } from "./address.js";
import { byId, dialogById, html, toast } from "./dom.js";
import { tr } from "./language.js";
import { drawing, judgeText } from "./puzzle.js";
import { ofQuestion } from "./scenes.js";
import { SolverWorker } from "./solver.js";

/** @import { Stage } from "./stage.js" */
/** @import { Store } from "./store.js" */

/** @param {string} text @param {string} done */
async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    byId("uncopied").value = text;
    dialogById("copier").showModal();
    byId("uncopied").select();
  }
}

/** A worker of its own answers, so that neither an edit nor another picture cancels it. @type {(puzzle: Puzzle, question: {ask: string} & Record<string, unknown>) => Promise<any>} */
function askApart(puzzle, question) {
  const solver = new SolverWorker();
  return solver.askOf(puzzle, question).finally(() => solver.close());
}

/** @type {(puzzle: Puzzle, shown: Scene, suffix?: string) => Promise<void>} */
async function save(puzzle, shown, suffix = "") {
  const picture = await askApart(puzzle, { ask: "picture", puzzle, shown });
  const href = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
  html("a", { href, download: `${puzzle.problem}${suffix}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Store} store @param {Stage} stage */
export function listenToSharing(store, stage) {
  byId("copy-input").onclick = () =>
    store.puzzle.thin
      ? copy(drawing(store.puzzle), tr("copied-map"))
      : copy(judgeText(store.puzzle), tr("copied-input"));
  byId("copy-link").onclick = () => copy(linkTo(store.state), tr("copied-link"));
  byId("save").onclick = async () => {
    const { puzzle, scene } = stage;
    if (scene.headline) return save(puzzle, scene);
    toast(tr("save-waits"));
    await save(puzzle, (await askApart(puzzle, { ask: "answer" })).scene);
  };
  byId("save-blank").onclick = () => save(store.puzzle, ofQuestion(store.puzzle), "-worksheet");
}
