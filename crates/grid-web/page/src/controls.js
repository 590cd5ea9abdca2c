// The buttons and the words around the board.

import { byId, html } from "./dom.js";
import { examplesOf, isExample } from "./examples.js";
import { commitField } from "./fields.js";
import { cleared } from "./puzzle.js";

/** @import { Store } from "./store.js" */

const WORDS = {
  tempter: {
    question: "Can the dog walk from S to the door D in exactly T steps, entering no cell twice?",
    number: "T",
    hint: "Click or drag to draw walls, and drag S or D. Keys: arrows, Space, S and D.",
    strip: "Which times work",
    search: "Watch the search",
  },
  "robot-motion": {
    question: "The robot enters from above and obeys each arrow. Does it leave, or loop?",
    number: "Entry",
    hint: "Click an arrow to turn it, drag to lay a path, and drag ▼. Keys: arrows, Space, N, E, S, W, and R for the entry.",
    strip: "The fate of each entry",
    search: "Watch the robot stamp its table",
  },
};
export const PROBLEMS = /** @type {Problem[]} */ (Object.keys(WORDS));

/** @param {Store} store */
export function listenToControls(store) {
  for (const problem of PROBLEMS) byId(problem).onclick = () => store.set({ problem });
  const examples = /** @type {HTMLSelectElement} */ (document.getElementById("examples"));
  examples.onchange = () => {
    const loss = store.sheet.puzzles.every(isExample) ? "" : "The example has taken the place of what was open.";
    store.open({ puzzles: [examplesOf(store.state.problem)[Number(examples.value)].puzzle], index: 0, loss });
    examples.value = "";
  };
  // On a closed list these keys would pick an example unseen.
  examples.onkeydown = (event) => {
    if (!/^(Arrow|Page|Home|End|\w$)/.test(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    examples.showPicker?.();
  };
  byId("undo").onclick = byId("undo-loss").onclick = () => store.undo();
  byId("redo").onclick = () => store.redo();
  byId("clear").onclick = () => store.edit(cleared(store.puzzle));
  byId("dismiss").onclick = () => store.turnTo();
  document.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target === byId("text")) return;
    event.preventDefault();
    commitField();
    if (key === "z" && !event.shiftKey) store.undo();
    else store.redo();
  };
}

/** @param {Store} store */
export function showControls({ puzzle, sheet, desk: { past, future } }) {
  const words = WORDS[puzzle.problem];
  if (byId(puzzle.problem).getAttribute("aria-pressed") !== "true") {
    for (const problem of PROBLEMS) byId(problem).setAttribute("aria-pressed", String(problem === puzzle.problem));
    const options = examplesOf(puzzle.problem).map(({ title }, value) => html("option", { value }, title));
    byId("examples").replaceChildren(html("option", { value: "", hidden: "" }, "Examples"), ...options);
    byId("question").textContent = words.question;
    byId("number-name").textContent = words.number;
    byId("hint").textContent = words.hint;
    byId("search-title").textContent = words.search;
    byId("strip-title").textContent = words.strip;
  }
  byId("case-field").hidden = sheet.puzzles.length === 1;
  byId("case-count").textContent = `of ${sheet.puzzles.length}`;
  const notes = [sheet.loss, sheet.note].filter(Boolean).join("\n");
  byId("notice").hidden = !notes;
  byId("notice-text").textContent = notes;
  byId("undo-loss").hidden = !sheet.loss || past.length === 0;
  byId("undo").disabled = past.length === 0;
  byId("redo").disabled = future.length === 0;
}
