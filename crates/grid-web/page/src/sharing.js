// Cases on their way out: as judge input, as a link, as a picture and as a worksheet.

import { byId, dialogById, html } from "./dom.js";
import { tr } from "./language.js";
import { MOST_LINK_LENGTH, linkTo } from "./link.js";
import { MOST_PRINTED, worksheetFile } from "./paper.js";
import { drawing, judgeText } from "./puzzle.js";
import { ofQuestion } from "./scenes.js";
import { SolverWorker } from "./solver.js";
import { setToastLine, toast } from "./toast.js";

/** @import { Stage } from "./stage.js" */
/** @import { Store } from "./store.js" */

/** `done`, and of several open cases which were `taken`. @type {(done: string, taken: Puzzle[], open: Sheet) => string} */
function withScope(done, taken, { puzzles: { length: count }, index }) {
  if (count === 1) return done;
  return taken.length === 1 ? tr("taken-one", { done, number: index + 1, count }) : tr("taken-all", { done, count });
}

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

/** @type {(name: string, type: string, text: string) => void} */
function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(puzzle: Puzzle, shown: Scene, name: string) => Promise<void>} */
const savePicture = async (puzzle, shown, name) =>
  download(`${name}.svg`, "image/svg+xml", await askApart(puzzle, { ask: "picture", puzzle, shown }));

/** A name for a file of the case on show. @param {Store} store */
const nameOfCase = ({ puzzle, sheet }) => puzzle.problem + (sheet.puzzles.length > 1 ? `-case-${sheet.index + 1}` : "");

/** @param {Store} store @param {Stage} stage */
export function listenToSharing(store, stage) {
  byId("copy-input").onclick = () => {
    const { puzzles } = store.chosen;
    const [text, done] = puzzles.some(({ thin }) => thin)
      ? [puzzles.map(drawing).join("\n"), tr("copied-map")]
      : [judgeText(puzzles), tr("copied-input")];
    copy(text, withScope(done, puzzles, store.sheet));
  };
  byId("copy-link").onclick = () => {
    const link = linkTo(store.chosen, store.state.cuts);
    if (link.length > MOST_LINK_LENGTH) toast(tr("link-too-long"), 8000);
    else copy(link, withScope(tr("copied-link"), store.chosen.puzzles, store.sheet));
  };
  byId("save").onclick = async () => {
    let { puzzle, scene } = stage;
    const [name, done] = [nameOfCase(store), withScope(tr("saved-picture"), [puzzle], store.sheet)];
    if (!scene.headline) {
      setToastLine(puzzle, tr("save-waits"));
      ({ scene } = await askApart(puzzle, { ask: "answer" }).finally(() => setToastLine(puzzle)));
    }
    await savePicture(puzzle, scene, name);
    toast(done);
  };
  byId("save-blank").onclick = async () => {
    const { puzzles } = store.chosen;
    const [[first], count] = [puzzles, puzzles.length];
    const done = withScope(tr("saved-worksheet"), puzzles, store.sheet);
    if (count === 1) await savePicture(first, ofQuestion(first), `${nameOfCase(store)}-worksheet`);
    else download(`${first.problem}-worksheet.html`, "text/html", worksheetFile(puzzles));
    toast(count > MOST_PRINTED ? tr("first-cases", { printed: MOST_PRINTED, count }) : done);
  };
}
