// The words that float at the foot of the window: a passing message, and a line for each wait that goes on.

import { byId } from "./dom.js";

/** @type {Map<unknown, string>} */
const toastLines = new Map();
let toastTimer = 0;

/** Shows `words` for as long as their `owner` gives no others. With none, its line goes. @type {(owner: unknown, words?: string) => void} */
export function setToastLine(owner, words) {
  if (words) toastLines.set(owner, words);
  else toastLines.delete(owner);
  byId("toast").textContent = [...toastLines.values()].join("\n");
}

/** @param {string} message */
export function toast(message, milliseconds = 3000) {
  setToastLine(toast, message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setToastLine(toast), milliseconds);
}
