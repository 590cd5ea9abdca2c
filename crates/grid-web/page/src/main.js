// Joins the parts: each change of the state is shown and put to the solvers, and each reply is shown.

import { enterEntry, keep, leaveEntry } from "./address.js";
import { listenToControls, showControls } from "./controls.js";
import { Cuts } from "./cuts.js";
import { byId } from "./dom.js";
import { Facts } from "./facts.js";
import { listenToFields, showFields } from "./fields.js";
import { listenToHiding } from "./focus.js";
import { listenToKeys } from "./keys.js";
import { listenToLanguage, tr } from "./language.js";
import { listenToOpening, openLink } from "./opening.js";
import { Player } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { Printer } from "./printing.js";
import { cellsOf, withNumber } from "./puzzle.js";
import { listenToSharing } from "./sharing.js";
import { SolverWorker } from "./solver.js";
import { Stage } from "./stage.js";
import { FIRST_STATE, Store } from "./store.js";
import { Strip } from "./strip.js";
import { toast } from "./toast.js";
import { MOMENT } from "./wait.js";

const KEPT_STEPS = 10_000;

const workers = { answer: new SolverWorker(), trace: new SolverWorker() };
const cases = new Store((goesOn) => {
  // The solvers are asked first, and work while the address is written.
  refresh();
  keep(cases.state, goesOn);
});
const onShow = new Stage(cases.puzzle, () => {
  player.show();
  facts.showButton();
});
const player = new Player(onShow);
const timesStrip = new Strip((number) => cases.edit(withNumber(cases.puzzle, number)));
const facts = new Facts(onShow, timesStrip);
const cutsTable = new Cuts((cuts) => cases.set({ cuts }));
const printer = new Printer(cases, onShow);
/** What the solvers were last asked about. @type {{puzzle?: Puzzle, cuts?: string}} */
let asked = {};
let restTimer = 0;

function refresh() {
  const [{ puzzle }, { cuts }] = [cases, cases.state];
  showControls(cases);
  showFields(cases);
  printer.follow();
  if (puzzle === asked.puzzle && cuts === asked.cuts) return;
  if (puzzle !== asked.puzzle) {
    if (asked.puzzle && cellsOf(puzzle) < cellsOf(asked.puzzle)) showRefusal("");
    onShow.reset(puzzle);
    findAnswer(puzzle);
    timesStrip.follow(puzzle);
  }
  asked = { puzzle, cuts };
  workers.trace.cancel();
  player.awaitTrace();
  findTheRest(puzzle, cuts);
}

/** Asks again for all that has words in it. A step or the longest route stays on show meanwhile. */
function refreshWords() {
  cases.notice = undefined;
  refresh();
  timesStrip.show();
  facts.forget();
  printer.forget();
  findAnswer(cases.puzzle);
  findTheRest(cases.puzzle, cases.state.cuts);
}

/** @param {Puzzle} puzzle */
async function findAnswer(puzzle) {
  onShow.learn({ answer: undefined });
  /** @type {Answer} */
  const answer = await workers.answer.askOf(puzzle, { ask: "answer" });
  onShow.learn({ answer });
  if (["YES", "NO"].includes(answer.line)) timesStrip.decide(Number(puzzle.number), answer.line === "YES");
  printer.learn(puzzle, answer.scene);
}

/** These wait for the hand to rest, so that they never slow the answer. @param {Puzzle} puzzle @param {string} cuts */
function findTheRest(puzzle, cuts) {
  cutsTable.follow(puzzle, cuts);
  facts.follow(puzzle);
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    findTrace(puzzle, cuts);
    facts.find(puzzle);
    printer.prepare();
  }, MOMENT);
}

/** @param {Puzzle} puzzle @param {string} cuts */
async function findTrace(puzzle, cuts) {
  let refusal = "";
  try {
    player.load(await workers.trace.askOf(puzzle, { ask: "trace", cuts, steps: KEPT_STEPS }));
  } catch (error) {
    refusal = tr("no-trace", { reason: /** @type {Error} */ (error).message });
  }
  showRefusal(refusal);
  if (!refusal && puzzle.problem === "tempter") await cutsTable.count(puzzle);
}

/** Puts the reason why a search cannot be shown in the player's place. With none, the player is back. @param {string} refusal */
function showRefusal(refusal) {
  byId("no-trace").textContent = refusal;
  byId("player").hidden = byId("cuts-card").hidden = Boolean(refusal);
}

/** Shows what this entry of the browser's history held, or else what its address names. */
async function arrive(isFirst = false) {
  const kept = enterEntry();
  if (kept) return cases.set(kept);
  const notes = await openLink(cases, location.hash, isFirst);
  if (!notes) return;
  // The address stays as it is, for the user to mend.
  if (!location.hash) cases.state = FIRST_STATE;
  cases.notice = { notes };
  refresh();
}

window.onunhandledrejection = ({ reason }) => toast(String(reason?.message ?? reason), 8000);
window.onpopstate = () => arrive();
window.onpagehide = leaveEntry;
listenToLanguage(refreshWords);
listenToHiding();
listenToControls(cases);
listenToFields(cases);
listenToPointer(/** @type {SVGSVGElement} */ (document.querySelector("#board")), cases);
listenToKeys(byId("board"), cases, onShow.cursor, () => onShow.redraw());
listenToOpening(cases);
listenToSharing(cases, onShow);
await arrive(true).finally(() => document.querySelector("main")?.classList.remove("opening"));
