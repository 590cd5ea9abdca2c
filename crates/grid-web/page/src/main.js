// Joins the parts: each change of the state is shown and put to the solvers, and each reply is shown.

import { keep, keptState, stopKeeping } from "./address.js";
import { listenToControls, showControls } from "./controls.js";
import { Cuts } from "./cuts.js";
import { byId, toast } from "./dom.js";
import { Facts } from "./facts.js";
import { listenToFields, showFields } from "./fields.js";
import { listenToKeys } from "./keys.js";
import { listenToOpening, openLink } from "./opening.js";
import { Player } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { Printer } from "./printing.js";
import { withNumber } from "./puzzle.js";
import { listenToSharing } from "./sharing.js";
import { SolverWorker } from "./solver.js";
import { Stage } from "./stage.js";
import { FIRST_STATE, Store } from "./store.js";
import { Strip } from "./strip.js";

const KEPT_STEPS = 10_000;
/** Milliseconds: for an answer before the last one is taken away, and for a hand to come to rest. */
const MOMENT = 120;

const workers = { answer: new SolverWorker(), trace: new SolverWorker() };
const cases = new Store((goesOn) => {
  keep(cases.state, goesOn);
  refresh();
});
const onShow = new Stage(cases.puzzle, () => {
  player.show();
  facts.showButton();
});
const player = new Player(onShow);
const facts = new Facts(onShow);
const timesStrip = new Strip((number) => cases.edit(withNumber(cases.puzzle, number)));
const cutsTable = new Cuts((cuts) => cases.set({ cuts }));
const printer = new Printer(cases, onShow);
/** What the solvers were last asked about. @type {{puzzle?: Puzzle, cuts?: string}} */
let asked = {};
let [restTimer, waitTimer] = [0, 0];

function refresh() {
  const [{ puzzle }, { cuts }] = [cases, cases.state];
  showControls(cases);
  showFields(cases);
  if (puzzle === asked.puzzle && cuts === asked.cuts) return;
  if (puzzle !== asked.puzzle) {
    onShow.reset(puzzle);
    findAnswer(puzzle);
    timesStrip.follow(puzzle);
  }
  asked = { puzzle, cuts };
  workers.trace.cancel();
  onShow.learn({ trace: undefined });
  cutsTable.follow(puzzle, cuts);
  facts.follow(puzzle);
  // All else waits for the hand to rest, so that it never slows the answer.
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    findTrace(puzzle, cuts);
    facts.find(puzzle);
    printer.prepare();
  }, MOMENT);
}

/** @param {Puzzle} puzzle */
async function findAnswer(puzzle) {
  byId("answer").setAttribute("aria-busy", "true");
  waitTimer ||= setTimeout(() => onShow.showWords("Solving…"), MOMENT);
  const answer = await workers.answer.askOf(puzzle, { ask: "answer" });
  clearTimeout(waitTimer);
  waitTimer = 0;
  onShow.learn({ answer });
  byId("answer").setAttribute("aria-busy", "false");
}

/** @param {Puzzle} puzzle @param {string} cuts */
async function findTrace(puzzle, cuts) {
  let refusal = "";
  try {
    onShow.learn({ trace: await workers.trace.askOf(puzzle, { ask: "trace", cuts, steps: KEPT_STEPS }) });
  } catch (error) {
    refusal = `There is no search to watch: ${/** @type {Error} */ (error).message}.`;
  }
  const hasCuts = !refusal && puzzle.problem === "tempter";
  byId("no-trace").textContent = refusal;
  byId("player").hidden = Boolean(refusal);
  byId("cuts-card").hidden = !hasCuts;
  if (hasCuts) await cutsTable.count(puzzle);
}

/** Shows what this entry of the browser's history held, or else what its address names. */
async function arrive(isFirst = false) {
  stopKeeping();
  const kept = keptState();
  if (kept || !(await openLink(cases, isFirst))) {
    cases.state = kept ?? (location.hash ? cases.state : FIRST_STATE);
    refresh();
  }
}

window.onunhandledrejection = ({ reason }) => toast(String(reason?.message ?? reason), 8000);
window.onpopstate = () => arrive();
listenToControls(cases);
listenToFields(cases);
listenToPointer(/** @type {SVGSVGElement} */ (document.querySelector("#board")), cases);
listenToKeys(byId("board"), cases, onShow.cursor, () => onShow.redraw());
listenToOpening(cases);
listenToSharing(cases, onShow);
await arrive(true);
