// Keeps the state in the browser's history, where a reload and Back find it, and the case in the address.

import { tr } from "./language.js";
import { linkTo } from "./link.js";
import { cellsOf } from "./puzzle.js";
import { putInStorage, stored } from "./storage.js";
import { toast } from "./toast.js";

/** A state that another release has left is not read. The address still gives its case. */
const VERSION = 1;
/** About how many characters of each problem's Undo and Redo are kept through a reload. */
const KEPT_OF_HISTORY = 500_000;
/** Safari refuses over 100 writes in 30 s. Past this many, there is one a second. */
const [MOST_WRITES, WINDOW] = [50, 30_000];
const WRITE_DELAY = 1000;
/** A longer address would slow each edit. */
const MOST_CELLS_OF_SET = 20_000;

/** @type {number[]} */
let writeTimes = [];
let writeTimer = 0;
/** Names the entry of the browser's history that the page is on. */
let entryName = "";
/** The state, while that entry lags behind it. @type {State | undefined} */
let unwritten;

/** The address holds all the open cases, or of a large set the one on show. @param {State} state */
function addressOf({ problem, cuts, desks }) {
  const { sheet } = desks[problem];
  const isSmall = sheet.puzzles.reduce((sum, puzzle) => sum + cellsOf(puzzle), 0) <= MOST_CELLS_OF_SET;
  return linkTo(isSmall ? sheet : { puzzles: [sheet.puzzles[sheet.index]], index: 0 }, cuts);
}

/** An entry cannot be written once the user is leaving it, so what it lacks waits in the tab's storage. */
export function leaveEntry() {
  const jsonLength = (/** @type {Sheet} */ sheet) => JSON.stringify(sheet).length;
  if (unwritten) putInStorage("sessionStorage", entryName, JSON.stringify(lightened(unwritten, jsonLength)));
  stopWaiting();
}

/** Turns to the entry that the browser has come to, and gives its state. @returns {State | undefined} */
export function enterEntry() {
  leaveEntry();
  const kept = history.state;
  entryName = kept?.entryName ?? String(Math.random());
  if (!kept?.entryName) replaceEntry(kept, location.href);
  if (kept?.version !== VERSION) return undefined;
  return JSON.parse(stored("sessionStorage", entryName) ?? "null") ?? kept?.state;
}

/** A state that `goesOn` is one of many, as in a drag, and may wait. @param {State} state @param {boolean} goesOn */
export function keep(state, goesOn) {
  unwritten = state;
  writeTimes = writeTimes.filter((time) => performance.now() - time < WINDOW);
  if (goesOn || writeTimes.length >= MOST_WRITES) writeTimer ||= setTimeout(write, WRITE_DELAY);
  else write();
}

function stopWaiting() {
  clearTimeout(writeTimer);
  writeTimer = 0;
  unwritten = undefined;
}

function write() {
  const state = /** @type {State} */ (unwritten);
  stopWaiting();
  writeTimes.push(performance.now());
  putInStorage("sessionStorage", entryName);
  if (replaceEntry({ state: lightened(state, clonedSize) }, addressOf(state))) return;
  unwritten = state;
  replaceEntry({}, addressOf(state));
  toast(tr("not-kept"));
}

/** Says whether the browser allowed it. @param {{state?: State} | null} kept @param {string} address */
function replaceEntry(kept, address) {
  try {
    history.replaceState({ version: VERSION, ...kept, entryName }, "", address);
    return true;
  } catch {
    return false;
  }
}

/** The history keeps one copy of the cases that sheets share, so only the edited one counts. @param {Sheet} sheet */
function clonedSize({ puzzles, index }) {
  const { rows } = puzzles[index].uncut ?? puzzles[index];
  return puzzles.length + rows.length * rows[0].length;
}

/** With only the nearest steps of Undo and Redo. @param {State} state @param {(sheet: Sheet) => number} sizeOf */
function lightened(state, sizeOf) {
  /** @param {Sheet[]} sheets */
  const nearest = (sheets) => {
    let room = KEPT_OF_HISTORY;
    return sheets.slice(sheets.findLastIndex((sheet) => (room -= sizeOf(sheet)) < 0) + 1);
  };
  /** @param {Desk} desk */
  const light = ({ sheet, past, future }) => ({ sheet, past: nearest(past), future: nearest(future) });
  const { tempter, "robot-motion": robot } = state.desks;
  return { ...state, desks: { tempter: light(tempter), "robot-motion": light(robot) } };
}
