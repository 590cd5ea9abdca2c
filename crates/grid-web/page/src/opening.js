// Cases and maps on their way in: pasted, from a file, or from a link. The solvers' own readers read them.

import { PROBLEMS, lossOf } from "./controls.js";
import { tidyCuts } from "./cuts.js";
import { byId, dialogById } from "./dom.js";
import { commitField } from "./fields.js";
import { tr } from "./language.js";
import { SolverWorker } from "./solver.js";

/** @import { Store } from "./store.js" */

const MOST_MIB = 32;
const reader = new SolverWorker();

/**
 * The cases in `input`, and the fault at which they end. They may be of `any` problem, or only of this one.
 * @param {string | Uint8Array} input @param {Problem} likely @param {boolean} any
 */
async function readCases(input, likely, any) {
  /** @type {Reading} */
  const { problem, cases, error, notes } = await reader.ask({ problem: likely, ask: "read", any }, input);
  /** @type {Puzzle[]} */
  const puzzles = cases.map((found) => ({ problem, ...found }));
  if (!cases.length) return { puzzles, faults: [error ?? tr("no-case")], notes };
  return { puzzles, faults: error ? [tr("partly-opened"), error] : [], notes };
}

/** @type {(store: Store, puzzles: Puzzle[], notes: string[]) => void} */
function openCases(store, puzzles, notes) {
  const losses = lossOf(store.state.desks[puzzles[0].problem].sheet);
  store.open({ puzzles, index: 0 }, { notice: { losses, notes } });
}

/**
 * Opens the case in the page's address. If it opens none, it returns what there is to say of that.
 * @param {Store} store @param {boolean} isFirst @returns {Promise<string[] | undefined>}
 */
export async function openLink(store, isFirst) {
  const keys = new URLSearchParams(location.hash.slice(1));
  const [input, cuts, thin] = ["input", "cuts", "thin"].map((key) => keys.get(key));
  const problem = PROBLEMS.find((name) => name === keys.get("problem"));
  if (input === null) return [];
  if (!problem) return [tr("link-unread"), tr("link-problem")];
  let { puzzles, faults, notes } = await readCases(input, problem, false);
  if (!puzzles.length) return [tr("link-unread"), ...faults];
  if (thin) {
    const fits = problem === "tempter" && /^[0-3]+$/.test(thin) && thin.length === puzzles[0].rows.join("").length;
    if (!fits) return [tr("link-unread"), tr("link-thin-walls")];
    puzzles = [{ ...puzzles[0], thin }];
  }
  notes = [...faults, ...notes];
  if (isFirst) store.begin({ puzzles, index: 0 }, { notice: { notes } });
  else openCases(store, puzzles, notes);
  if (cuts) store.set({ cuts: tidyCuts(cuts) }, { notice: store.notice });
}

/** @param {Store} store */
export function listenToOpening(store) {
  const dialog = dialogById("opener");
  /** The dialog's text is never erased, but whatever is pasted next takes its place. @param {string[]} faults */
  const offer = (faults) => {
    byId("fault").textContent = faults.join("\n");
    if (!dialog.open) dialog.showModal();
    byId("text").focus();
    byId("text").select();
  };
  /** @param {string | File} source */
  const take = async (source) => {
    const isText = typeof source === "string";
    if ((isText ? source.length : source.size) > MOST_MIB << 20)
      return offer([tr("too-many-bytes", { most: MOST_MIB })]);
    const input = isText ? source : new Uint8Array(await source.arrayBuffer());
    const { puzzles, faults, notes } = await readCases(input, store.state.problem, true);
    // Text can be mended in the dialog. A file cannot, so its fault is a note on the cases before it.
    const isMendable = isText && faults.length > 0;
    if (puzzles.length) openCases(store, puzzles, isMendable ? notes : [...faults, ...notes]);
    if (isMendable) byId("text").value = source;
    if (isMendable || !puzzles.length) offer(faults);
    else dialog.close();
  };
  byId("open").onclick = () => offer([]);
  byId("load").onclick = () => take(byId("text").value);
  byId("choose-file").onclick = () => byId("file").click();
  byId("file").onchange = async () => {
    const file = byId("file").files?.[0];
    if (file) await take(file);
    byId("file").value = "";
  };
  document.addEventListener("paste", (event) => {
    const [text, file] = [event.clipboardData?.getData("text") ?? "", event.clipboardData?.files[0]];
    const field = /** @type {HTMLInputElement} */ (event.target);
    const isForField = field === byId("text") || (field.type === "number" && /^\s*[-\d.]+\s*$/.test(text));
    if (isForField || !(text || file)) return;
    event.preventDefault();
    commitField();
    take(text || /** @type {File} */ (file));
  });
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  };
}
