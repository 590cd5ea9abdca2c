import { byId, clamp, html, paragraphsOf } from "./dom.js";
import { setEnabled } from "./focus.js";
import { grouped, tr } from "./language.js";
import { widthOf } from "./puzzle.js";

/** @import { Stage } from "./stage.js" */

/** Moves the stage through a trace's steps, forward and back. */
export class Player {
  #frame = 0;
  /** What was pressed before the trace came. It is carried out then. */
  #early = { steps: 0, plays: false };
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    byId("play").onclick = () => this.#toggle();
    byId("forward").onclick = () => this.#step(1);
    byId("back").onclick = () => this.#step(-1);
    byId("leave").onclick = () => stage.turnTo("answer");
    byId("scrub").oninput = () => {
      this.#pause();
      this.#goTo(Number(byId("scrub").value));
    };
  }

  /** The step on show, or -1 while none is. */
  get #place() {
    return typeof this.#stage.show === "number" ? this.#stage.show : -1;
  }

  get #last() {
    return (this.#stage.found.trace?.steps.length ?? 0) - 1;
  }

  /** Drops the last search, and the presses that were meant for it. */
  awaitTrace() {
    this.#early = { steps: 0, plays: false };
    this.#stage.learn({ trace: undefined });
  }

  /** @param {Trace} trace */
  load(trace) {
    const { steps, plays } = this.#early;
    this.#early = { steps: 0, plays: false };
    this.#stage.learn({ trace });
    if (steps) this.#goTo(steps - 1);
    if (plays) this.#play();
  }

  /** Makes the buttons and the words follow the stage. */
  show() {
    const { found, scene, show, puzzle } = this.#stage;
    const [steps, place] = [found.trace?.steps ?? [], this.#place];
    const total = grouped(steps.length) + (found.trace?.truncated ? "+" : "");
    if (place < 0) this.#pause();
    this.#showPlayButton();
    byId("scrub").max = String(this.#last);
    byId("scrub").value = String(Math.max(0, place));
    const count = place < 0 ? tr("step-count", { total }) : tr("step-place", { place: grouped(place + 1), total });
    byId("place").textContent = found.trace ? count : "…";
    byId("step").replaceChildren(...paragraphsOf(place < 0 ? [tr("press-play")] : scene.paragraphs));
    setEnabled("scrub", steps.length > 0);
    setEnabled("back", place >= 0);
    setEnabled("leave", show !== "answer");
    if (steps.length) showMask(steps[Math.max(0, place)].visited ?? "", widthOf(puzzle));
    else blankMask();
  }

  #toggle() {
    if (this.#frame) this.#pause();
    else if (this.#stage.found.trace) this.#play();
    else this.#early.plays = !this.#early.plays;
    this.#showPlayButton();
  }

  /** @param {1 | -1} way */
  #step(way) {
    this.#early.plays = false;
    this.#pause();
    if (!this.#stage.found.trace) this.#early.steps = Math.max(0, this.#early.steps + way);
    else if (way > 0 || this.#place >= 0) this.#goTo(this.#place + way);
  }

  #play() {
    let [last, owed] = [performance.now(), 0];
    /** @param {number} now */
    const tick = (now) => {
      owed += (Math.max(0, now - last) / 1000) * Number(byId("speed").value);
      last = now;
      if (owed >= 1) this.#goTo(this.#place + Math.floor(owed));
      owed %= 1;
      if (this.#place < this.#last) this.#frame = requestAnimationFrame(tick);
      else this.#pause();
    };
    if (this.#place < 0 || this.#place === this.#last) this.#goTo(0);
    this.#frame = requestAnimationFrame(tick);
    this.#showPlayButton();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showPlayButton();
  }

  #showPlayButton() {
    byId("play").textContent = this.#frame || this.#early.plays ? tr("pause") : tr("play");
  }

  /** @param {number} place */
  #goTo(place) {
    this.#stage.turnTo(clamp(place, 0, this.#last));
  }
}

/** Blanks hold the mask's place, so that nothing moves while the next search loads. */
function blankMask() {
  byId("mask").textContent = byId("mask").textContent.replace(/[01]/g, " ");
}

/** @param {string} bits @param {number} width */
function showMask(bits, width) {
  const shown = [...bits].flatMap((bit, index) => [
    index && index % width === 0 ? "\n" : "",
    bit === "1" ? html("b", {}, bit) : bit,
  ]);
  byId("mask").replaceChildren(...shown);
}
