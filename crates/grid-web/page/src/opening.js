// Cases and maps on their way in: pasted, from a file, or from a link. The solvers' own readers read them.

import { PROBLEMS } from "./controls.js";
import { tidyCuts } from "./cuts.js";
import { byId } from "./dom.js";
import { isExample } from "./examples.js";
import { commitField } from "./fields.js";
import { SolverWorker } from "./solver.js";

/** @import { Store } from "./store.js" */

const MOST_BYTES = 32 << 20;
const reader = new SolverWorker();

/**
 * The sheet that `input` makes, or why it makes none. It may be of `any` problem, or only of this one.
 * @param {string | Uint8Array} input @param {Problem} likely @param {boolean} any @returns {Promise<Sheet | string>}
 */
async function readSheet(input, likely, any) {
  /** @type {Reading} */
  const { problem, cases, error, notes } = await reader.ask({ problem: likely, ask: "read", any }, input);
  if (!cases.length) return error ?? "There is no case in this text.";
  const note = [...(error ? [`Only the cases before this were opened:\n${error}`] : []), ...notes].join("\n");
  return { puzzles: cases.map((found) => ({ problem, ...found })), index: 0, note };
}

/** Opens `sheet`, and says so if that puts the user's own work away. @type {(store: Store, sheet: Sheet, isFirst?: boolean) => void} */
function openSheet(store, sheet, isFirst = false) {
  const isOwn = !store.state.desks[sheet.puzzles[0].problem].sheet.puzzles.every(isExample);
  store.open({ ...sheet, loss: isOwn ? "This has taken the place of what was open." : "" }, isFirst);
}

/** Opens the case in the page's address, and says whether there was one. @param {Store} store @param {boolean} isFirst */
export async function openLink(store, isFirst) {
  const keys = new URLSearchParams(location.hash.slice(1));
  const [input, cuts, thin] = ["input", "cuts", "thin"].map((key) => keys.get(key));
  const problem = PROBLEMS.find((name) => name === keys.get("problem"));
  if (input === null) return false;
  let sheet = problem ? await readSheet(input, problem, false) : "It names no problem that this page knows.";
  if (thin && typeof sheet !== "string") {
    const [puzzle] = sheet.puzzles;
    const fits = problem === "tempter" && /^[0-3]+$/.test(thin) && thin.length === puzzle.rows.join("").length;
    sheet = fits ? { ...sheet, puzzles: [{ ...puzzle, thin }] } : "Its thin walls do not fit its grid.";
  }
  if (typeof sheet === "string") {
    // The address stays as it is, for the user to mend.
    store.remark(`The case in the link cannot be read, so another is shown.\n${sheet}`);
    return false;
  }
  openSheet(store, sheet, isFirst);
  store.set(cuts ? { cuts: tidyCuts(cuts) } : {});
  return true;
}

/** @param {Store} store */
export function listenToOpening(store) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("opener"));
  /** Whatever is pasted next takes the place of the `text`. @type {(text: string, fault?: string) => void} */
  const offer = (text, fault = "") => {
    byId("text").value = text;
    byId("fault").textContent = fault;
    if (!dialog.open) dialog.showModal();
    byId("text").focus();
    byId("text").select();
  };
  /** @param {string | File} source */
  const take = async (source) => {
    const isText = typeof source === "string";
    if ((isText ? source.length : source.size) > MOST_BYTES)
      return offer("", "This is over 32 MiB, which is too much for the page.");
    const sheet = await readSheet(
      isText ? source : new Uint8Array(await source.arrayBuffer()),
      store.state.problem,
      true,
    );
    if (typeof sheet === "string") return offer(isText ? source : "", sheet);
    openSheet(store, sheet);
    byId("text").value = byId("fault").textContent = "";
    dialog.close();
  };
  byId("open").onclick = () => offer(byId("text").value);
  byId("cancel").onclick = () => dialog.close();
  byId("load").onclick = () => take(byId("text").value);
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
