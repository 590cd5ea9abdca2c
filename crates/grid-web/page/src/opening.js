// Cases on their way in: pasted, dropped, from files, or from a link.

import { lossOf } from "./controls.js";
import { byId, dialogById } from "./dom.js";
import { commitField } from "./fields.js";
import { tr } from "./language.js";
import { hashIn, readLink } from "./link.js";
import { PROBLEMS } from "./puzzle.js";
import { readCases } from "./reading.js";

/** @import { Store } from "./store.js" */

/** The last text that opened whole. Only this is ever selected in the dialog, for the next paste to replace. */
let openedText = "";

/** @type {(store: Store, sheet: Sheet, notes: string[]) => void} */
function openCases(store, sheet, notes) {
  const losses = lossOf(store.state.desks[sheet.puzzles[0].problem].sheet);
  store.open(sheet, { notice: { losses, notes } });
}

/**
 * Opens the cases of the link that ends in `hash`. If it opens none, it returns what there is to say of that.
 * @param {Store} store @param {string} hash @param {boolean} isFirst @returns {Promise<string[] | undefined>}
 */
export async function openLink(store, hash, isFirst) {
  const { sheet, cuts, notes } = await readLink(hash);
  if (!sheet) return notes;
  if (isFirst) store.begin(sheet, { notice: { notes } });
  else openCases(store, sheet, notes);
  if (cuts) store.set({ cuts }, { notice: store.notice });
}

/** Text with a fault stays in the dialog, to be mended there. @param {Store} store @param {string} text */
async function openText(store, text) {
  const hash = hashIn(text);
  if (hash) {
    const faults = await openLink(store, hash, false);
    return faults ? showFault(text, faults) : closeOpener(text);
  }
  const { puzzles, faults, notes, place } = await readCases(text, store.state.problem, true);
  if (puzzles.length) openCases(store, { puzzles, index: 0 }, notes);
  if (faults.length) showFault(text, faults, place);
  else closeOpener(text);
}

/** The files' cases open as one set for each problem. Each remark names its file. @param {Store} store @param {File[]} files */
async function openFiles(store, files) {
  /** @type {Puzzle[]} */
  let all = [];
  /** @type {string[]} */
  const remarks = [];
  for (const file of files) {
    const { puzzles, faults, notes } = await readCases(file, store.state.problem, true);
    all = all.concat(puzzles);
    const isApart = puzzles.length > 0 && puzzles[0].problem !== all[0].problem;
    const whereabouts = isApart ? [tr("other-problem", { problem: byId(puzzles[0].problem).textContent })] : [];
    const words = [...faults, ...notes, ...whereabouts].join("\n");
    if (words) remarks.push(tr("in-file", { name: file.name, words }));
  }
  dialogById("opener").close();
  if (!all.length) return store.set({}, { notice: { notes: remarks } });
  // The first file's problem opens last, so that it is the one on show.
  for (const problem of [...PROBLEMS.filter((other) => other !== all[0].problem), all[0].problem]) {
    const puzzles = all.filter((puzzle) => puzzle.problem === problem);
    if (puzzles.length) openCases(store, { puzzles, index: 0 }, remarks);
  }
}

/** Nothing is selected, so the next key erases nothing. @type {(text: string, faults: string[], place?: Reading["place"]) => void} */
function showFault(text, faults, place) {
  const field = byId("text");
  byId("fault").textContent = faults.join("\n");
  if (field.value !== text) field.value = text;
  if (!dialogById("opener").open) dialogById("opener").showModal();
  const [line, column] = place ?? [1, 1];
  const lines = field.value.split("\n", line);
  const caret = [...lines.slice(0, -1), [...lines[lines.length - 1]].slice(0, column - 1).join("")].join("\n").length;
  field.focus();
  field.setSelectionRange(caret, caret);
  field.scrollTop = (line - 1) * parseFloat(getComputedStyle(field).lineHeight) - field.clientHeight / 2;
}

/** @param {string} text which has opened whole */
function closeOpener(text) {
  openedText = text;
  if (byId("text").value === text) byId("fault").replaceChildren();
  dialogById("opener").close();
}

/** @param {Store} store */
export function listenToOpening(store) {
  byId("open").onclick = () => {
    dialogById("opener").showModal();
    byId("text").focus();
    if (byId("text").value === openedText) byId("text").select();
  };
  byId("load").onclick = () => openText(store, byId("text").value);
  byId("choose-file").onclick = () => byId("file").click();
  byId("file").onchange = async () => {
    const files = [...(byId("file").files ?? [])];
    if (files.length) await openFiles(store, files);
    byId("file").value = "";
  };
  /** @param {ClipboardEvent | DragEvent} event @param {string} text @param {File[]} files */
  const take = (event, text, files) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const isForField = field === byId("text") || (field.type === "number" && /^\s*[-\d.]+\s*$/.test(text));
    if (!files.length && (isForField || !text)) return;
    event.preventDefault();
    commitField();
    if (files.length) openFiles(store, files);
    else openText(store, text);
  };
  document.addEventListener("paste", (event) => {
    const [text, files] = [event.clipboardData?.getData("text") ?? "", [...(event.clipboardData?.files ?? [])]];
    // A file manager puts the files' names beside them, and a spreadsheet a picture beside its text.
    const areMeant = !text || files.every(({ name }) => text.includes(name));
    take(event, text, areMeant ? files : []);
  });
  // Words that are dragged from the page itself are no case.
  let isOwnDrag = false;
  document.ondragstart = document.ondragend = ({ type }) => void (isOwnDrag = type === "dragstart");
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    if (!isOwnDrag) take(event, event.dataTransfer?.getData("text") ?? "", [...(event.dataTransfer?.files ?? [])]);
    else if (event.target !== byId("text")) event.preventDefault();
  };
}
