// Keeps the state in the browser's history, where a reload and Back find it, and the case in the address.

import { toast } from "./dom.js";
import { judgeText } from "./puzzle.js";

/** A state that another release has left is not read. The address still gives its case. */
const VERSION = 1;
/** About how many characters of each problem's Undo and Redo are kept through a reload. */
const KEPT_OF_HISTORY = 500_000;
/** Safari refuses over 100 writes in 30 s. Past this many, there is one a second. */
const [MOST_WRITES, WINDOW] = [50, 30_000];

/** @type {number[]} */
let writeTimes = [];
let writeTimer = 0;

/** Links are stored data: these keys keep their meanings. @param {State} state */
export function linkTo({ problem, cuts, desks }) {
  const { puzzles, index } = desks[problem].sheet;
  const { thin } = puzzles[index];
  const rest = (problem === "tempter" ? `&cuts=${cuts}` : "") + (thin ? `&thin=${thin}` : "");
  return `${location.href.split("#")[0]}#problem=${problem}&input=${encodeURIComponent(judgeText(puzzles[index]))}${rest}`;
}

/** @returns {State | undefined} */
export const keptState = () => (history.state?.version === VERSION ? history.state.state : undefined);

/** A state that `goesOn` is kept when the hand rests. @param {State} state @param {boolean} goesOn */
export function keep(state, goesOn) {
  stopKeeping();
  writeTimes = writeTimes.filter((time) => performance.now() - time < WINDOW);
  const delay = writeTimes.length >= MOST_WRITES ? 1000 : goesOn ? 250 : 0;
  if (delay) writeTimer = setTimeout(() => write(state), delay);
  else write(state);
}

export const stopKeeping = () => clearTimeout(writeTimer);

/** @param {State} state */
function write(state) {
  writeTimes.push(performance.now());
  const { tempter, "robot-motion": robot } = state.desks;
  const desks = { tempter: lightened(tempter), "robot-motion": lightened(robot) };
  for (const kept of [{ version: VERSION, state: { ...state, desks } }, null]) {
    try {
      return history.replaceState(kept, "", linkTo(state));
    } catch {
      toast("This browser will not keep all of this through a reload");
    }
  }
}

/** With only the nearest steps of its history. @param {Desk} desk */
function lightened({ sheet, past, future }) {
  /** @param {Sheet[]} sheets */
  const nearest = (sheets) => {
    let room = KEPT_OF_HISTORY;
    const far = sheets.findLastIndex(({ puzzles, index }) => {
      const { rows } = puzzles[index];
      return (room -= puzzles.length + rows.length * rows[0].length) < 0;
    });
    return sheets.slice(far + 1);
  };
  return { sheet, past: nearest(past), future: nearest(future) };
}
