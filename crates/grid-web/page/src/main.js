// Joins the parts: each change to the case is put to the solvers, and each reply is shown.

import { markInStrip, showAnswer, showStrip } from "./answer.js";
import { drawBoard } from "./board.js";
import { listenToControls, showControls } from "./controls.js";
import { buildCuts, chosenCuts, showVisits } from "./cuts.js";
import { byId, notify } from "./dom.js";
import { listenToKeys, listenToPointer } from "./editing.js";
import { examplesOf } from "./examples.js";
import { Facts } from "./facts.js";
import { SolverWorker } from "./solver.js";
import { listenToOpening, openLink } from "./opening.js";
import { NO_OVERLAY, ofScene, ofStep } from "./overlays.js";
import { Player } from "./player.js";
import { judgeText, widthOf, withNumber } from "./puzzle.js";
import { linkTo, listenToSharing } from "./sharing.js";
import { Store } from "./store.js";

const MOST_IN_STRIP = 64 * 64;
const KEPT_STEPS = 10_000;
const COUNTED_VISITS = 20_000_000;
/** Milliseconds: for an answer before the last one is taken away, and for a hand to come to rest. */
const MOMENT = 120;

const boardElement = /** @type {SVGSVGElement} */ (document.querySelector("#board"));
const keyCursor = { row: 0, col: 0 };
const workers = { answer: new SolverWorker(), strip: new SolverWorker(), trace: new SolverWorker() };
const cases = new Store(examplesOf("tempter")[0].puzzle, refresh);
const player = new Player(draw);
const facts = new Facts(() => player.leave());
let answerOverlay = NO_OVERLAY;
let [drawFrame, restTimer, waitTimer, factsTimer] = [0, 0, 0, 0];
/** The grid that the strip is for, which T and the entry do not change. @type {string[] | undefined} */
let stripRows;

/** @type {(id: string, isBusy: boolean) => void} */
const setBusy = (id, isBusy) => byId(id).setAttribute("aria-busy", String(isBusy));

function draw() {
  drawFrame ||= requestAnimationFrame(() => {
    drawFrame = 0;
    drawBoard(
      boardElement,
      cases.puzzle,
      player.place < 0 ? (facts.drawn ? ofScene(facts.drawn) : answerOverlay) : ofStep(player.steps, player.place),
      keyCursor,
    );
  });
}

function refresh() {
  showControls(cases);
  refreshAnswer();
  refreshStrip();
  refreshTrace();
  facts.forget(cases.puzzle);
  clearTimeout(factsTimer);
  factsTimer = setTimeout(() => facts.find(cases.puzzle), MOMENT);
}

async function refreshAnswer() {
  const { puzzle } = cases;
  answerOverlay = NO_OVERLAY;
  setBusy("answer", true);
  waitTimer ||= setTimeout(
    () => showAnswer({ line: "Solving…", scene: { shades: "", trails: [], legend: [], paragraphs: [] } }),
    MOMENT,
  );
  /** @type {Answer} */
  const answer = await workers.answer.ask({ problem: puzzle.problem, ask: "answer" }, judgeText(puzzle));
  clearTimeout(waitTimer);
  waitTimer = 0;
  setBusy("answer", false);
  showAnswer(answer);
  answerOverlay = ofScene(answer.scene);
  draw();
}

async function refreshStrip() {
  const { puzzle } = cases;
  markInStrip(puzzle.number);
  if (stripRows === puzzle.rows) return;
  stripRows = puzzle.rows;
  const isTooLong = puzzle.problem === "tempter" && puzzle.rows.length * widthOf(puzzle) > MOST_IN_STRIP;
  byId("strip").hidden = byId("strip-title").hidden = isTooLong;
  if (isTooLong) return workers.strip.cancel();
  setBusy("strip", true);
  showStrip(await workers.strip.ask({ problem: puzzle.problem, ask: "overview" }, judgeText(puzzle)));
  setBusy("strip", false);
  markInStrip(cases.puzzle.number);
}

/** The trace waits for the hand to rest, so that it never slows the answer. */
function refreshTrace() {
  const { puzzle } = cases;
  /** @type {(steps: number, visits: number) => Promise<Trace>} */
  const trace = (steps, visits) =>
    workers.trace.ask({ problem: puzzle.problem, ask: "trace", cuts: chosenCuts(), steps, visits }, judgeText(puzzle));
  /** @param {string} refusal */
  const offer = (refusal) => {
    byId("no-trace").textContent = refusal && `There is no search to watch: ${refusal}.`;
    byId("no-trace").hidden = !refusal;
    byId("player").hidden = Boolean(refusal);
    byId("cuts-card").hidden = Boolean(refusal) || puzzle.problem !== "tempter";
  };
  workers.trace.cancel();
  player.load(undefined);
  setBusy("cuts", true);
  clearTimeout(restTimer);
  restTimer = setTimeout(async () => {
    if (cases.past.length) history.replaceState(null, "", linkTo(puzzle));
    try {
      player.load(await trace(KEPT_STEPS, KEPT_STEPS), widthOf(puzzle));
      offer("");
      if (puzzle.problem === "tempter") showVisits(await trace(0, COUNTED_VISITS));
      setBusy("cuts", false);
    } catch (error) {
      offer(/** @type {Error} */ (error).message);
    }
  }, MOMENT);
}

window.onunhandledrejection = ({ reason }) => notify(String(reason?.message ?? reason));
byId("strip").onclick = ({ target }) => {
  const chip = /** @type {Element} */ (target).closest("button");
  if (chip) cases.edit(withNumber(cases.puzzle, chip.value));
};
buildCuts(refreshTrace);
listenToControls(cases);
listenToPointer(boardElement, cases);
listenToKeys(boardElement, cases, keyCursor, draw);
listenToOpening(cases);
listenToSharing(cases);
if (!(await openLink(cases, true))) refresh();
