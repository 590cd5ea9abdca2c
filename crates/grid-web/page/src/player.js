import { byId, clamp, html } from "./dom.js";
import { widthOf } from "./puzzle.js";
import { grouped } from "./scenes.js";

/** @import { Stage } from "./stage.js" */

/** Moves the stage through a trace's steps, forward and back. */
export class Player {
  #frame = 0;
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    /** @param {() => number} place */
    const jump = (place) => () => {
      this.#pause();
      this.#goTo(place());
    };
    byId("play").onclick = () => (this.#frame ? this.#pause() : this.#play());
    byId("forward").onclick = jump(() => this.#place + 1);
    byId("back").onclick = jump(() => this.#place - 1);
    byId("leave").onclick = () => stage.turnTo("answer");
    byId("scrub").oninput = jump(() => Number(byId("scrub").value));
  }

  /** The step on show, or -1 while none is. */
  get #place() {
    return typeof this.#stage.show === "number" ? this.#stage.show : -1;
  }

  get #last() {
    return (this.#stage.found.trace?.steps.length ?? 0) - 1;
  }

  /** Makes the buttons and the words follow the stage. */
  show() {
    const { found, scene, show, puzzle } = this.#stage;
    const [steps, place] = [found.trace?.steps ?? [], this.#place];
    const isCut = found.trace?.truncated ?? false;
    const kept = puzzle.problem === "tempter" ? `first ${grouped(steps.length)}` : `${grouped(steps.length)} kept`;
    const total = isCut ? kept : grouped(steps.length);
    if (place < 0) this.#pause();
    byId("scrub").max = String(this.#last);
    byId("scrub").value = String(Math.max(0, place));
    byId("place").textContent = place < 0 ? `${total} steps` : `${grouped(place + 1)} of ${total}`;
    byId("step").textContent =
      place < 0 ? "Press Play to follow it on the grid, step by step." : scene.paragraphs.join(" ");
    byId("play").disabled = byId("forward").disabled = byId("scrub").disabled = steps.length === 0;
    byId("back").disabled = place < 0;
    byId("leave").disabled = show === "answer";
    if (steps.length) showMask(steps[Math.max(0, place)].visited ?? "", widthOf(puzzle));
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
    byId("play").textContent = "Pause";
    this.#frame = requestAnimationFrame(tick);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    byId("play").textContent = "Play";
  }

  /** @param {number} place */
  #goTo(place) {
    this.#stage.turnTo(clamp(place, 0, this.#last));
  }
}

/** @param {string} bits @param {number} width */
function showMask(bits, width) {
  byId("mask-figure").hidden = !bits;
  const shown = [...bits].flatMap((bit, index) => [
    index && index % width === 0 ? "\n" : "",
    bit === "1" ? html("b", {}, bit) : bit,
  ]);
  byId("mask").replaceChildren(...shown);
}
