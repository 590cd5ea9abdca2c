// The buttons and the words around the board.

import { byId, dialogById, html } from "./dom.js";
import { examplesOf, isExample } from "./examples.js";
import { commitField } from "./fields.js";
import { setEnabled } from "./focus.js";
import { tr } from "./language.js";
import { PROBLEMS, cleared } from "./puzzle.js";

/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function listenToControls(store) {
  for (const problem of PROBLEMS) byId(problem).onclick = () => store.set({ problem });
  byId("examples").onclick = () => offerExamples(store);
  byId("undo").onclick = byId("undo-loss").onclick = () => store.undo();
  byId("redo").onclick = () => store.redo();
  byId("clear").onclick = () => store.edit(cleared(store.puzzle));
  byId("scope").onchange = () => store.set({ takesOne: byId("scope").value === "one" });
  byId("dismiss").onclick = () => store.set({});
  document.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    commitField();
    if (key === "z" && !event.shiftKey) store.undo();
    else store.redo();
  };
}

/** A `select` would not do: Escape in its list picks the highlighted option. @param {Store} store */
function offerExamples(store) {
  const buttons = examplesOf(store.state.problem).map(({ title, puzzles }) => {
    const button = html("button", {}, title());
    button.onclick = () => store.open({ puzzles, index: 0 }, { notice: { losses: lossOf(store.sheet) } });
    return button;
  });
  byId("example-list").replaceChildren(...buttons);
  dialogById("chooser").showModal();
}

/** What to say when other cases replace `sheet`. Only the user's own work is a loss. @param {Sheet} sheet */
export const lossOf = (sheet) => (sheet.puzzles.every(isExample) ? [] : [tr("replaced")]);

/** @param {Store} store */
export function showControls({ state, puzzle, sheet, notice, desk: { past, future } }) {
  const { losses = [], notes = [] } = notice ?? {};
  document.body.className = puzzle.problem;
  for (const problem of PROBLEMS) byId(problem).setAttribute("aria-pressed", String(problem === puzzle.problem));
  byId("case-field").hidden = sheet.puzzles.length === 1;
  byId("scope").value = state.takesOne ? "one" : "all";
  byId("case-count").textContent = tr("case-count", { count: sheet.puzzles.length });
  byId("notice").hidden = losses.length + notes.length === 0;
  byId("notice-text").textContent = [...losses, ...notes].join("\n");
  byId("undo-loss").hidden = losses.length === 0;
  setEnabled("undo", past.length > 0);
  setEnabled("redo", future.length > 0);
}
