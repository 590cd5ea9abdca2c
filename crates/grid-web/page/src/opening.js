// Cases and maps on their way in: pasted, from a file, or from a link. The solvers' own readers read them.

import { PROBLEMS } from "./controls.js";
import { chooseCuts } from "./cuts.js";
import { byId, notify } from "./dom.js";
import { SolverWorker } from "./solver.js";

/** @import { Store } from "./store.js" */

const MOST_BYTES = 32 << 20;
const reader = new SolverWorker();

/**
 * Opens the cases in `input` as the first of `problems` that reads any. If none does, it returns why not.
 * @param {Store} store @param {string | Uint8Array} input @param {Problem[]} problems
 */
async function openCases(store, input, problems, replaces = false) {
  let fault = "";
  for (const problem of problems) {
    /** @type {Reading} */
    const { cases, error, notes } = await reader.ask({ problem, ask: "read" }, input);
    if (cases.length) {
      notify([...(error ? [`Only the cases before this were opened:\n${error}`] : []), ...notes].join("\n"));
      store.open({ puzzles: cases.map((found) => ({ problem, ...found })), index: 0 }, replaces);
      return "";
    }
    // A problem finds no fault in a map that is evidently another's.
    fault ||= error ?? "";
  }
  return fault || "There is no case in this text.";
}

/** Opens the case in the page's address, and says whether there was one. @param {Store} store */
export async function openLink(store, replaces = false) {
  const keys = new URLSearchParams(location.hash.slice(1));
  const [input, cuts, problem] = [
    keys.get("input"),
    keys.get("cuts"),
    PROBLEMS.find((name) => name === keys.get("problem")),
  ];
  if (input === null) return false;
  if (cuts) chooseCuts(cuts);
  const fault = problem
    ? await openCases(store, input, [problem], replaces)
    : "It names no problem that this page knows.";
  if (fault) notify(`The case in the link cannot be read, so another is shown.\n${fault}`);
  return !fault;
}

/** @param {Store} store */
export function listenToOpening(store) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("opener"));
  /** @param {string | File} source */
  const take = async (source) => {
    const isHuge = (typeof source === "string" ? source.length : source.size) > MOST_BYTES;
    const { problem } = store.puzzle;
    const problems = [problem, ...PROBLEMS.filter((other) => other !== problem)];
    const input = typeof source === "string" || isHuge ? String(source) : new Uint8Array(await source.arrayBuffer());
    const fault = isHuge
      ? "This is over 32 MiB, which is too much for the page."
      : await openCases(store, input, problems);
    byId("fault").textContent = fault;
    if (!fault) dialog.close();
    else if (!dialog.open) dialog.showModal();
  };
  byId("open").onclick = () => dialog.showModal();
  byId("cancel").onclick = () => dialog.close();
  byId("load").onclick = () => take(byId("text").value);
  byId("file").onchange = async () => {
    const file = byId("file").files?.[0];
    if (file) await take(file);
    byId("file").value = "";
  };
  document.addEventListener("paste", (event) => {
    if (event.target instanceof HTMLInputElement || dialog.open) return;
    take((byId("text").value = event.clipboardData?.getData("text") ?? ""));
  });
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  };
  window.onhashchange = () => openLink(store);
}
