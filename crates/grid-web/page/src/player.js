import { byId, clamp, html, paragraphsOf } from "./dom.js";
import { grouped, tr } from "./language.js";
import { widthOf } from "./puzzle.js";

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
    const total = grouped(steps.length) + (found.trace?.truncated ? "+" : "");
    if (place < 0) this.#pause();
    this.#showPlayButton();
    byId("scrub").max = String(this.#last);
    byId("scrub").value = String(Math.max(0, place));
    byId("place").textContent =
      place < 0 ? tr("step-count", { total }) : tr("step-place", { place: grouped(place + 1), total });
    byId("step").replaceChildren(...paragraphsOf(place < 0 ? [tr("press-play")] : scene.paragraphs));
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
    this.#frame = requestAnimationFrame(tick);
    this.#showPlayButton();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showPlayButton();
  }

  #showPlayButton() {
    byId("play").textContent = this.#frame ? tr("pause") : tr("play");
  }

  /** @param {number} place */
  #goTo(place) {
    this.#stage.turnTo(clamp(place, 0, this.#last));
  }
}

/** @param {string} bits @param {number} width */
function showMask(bits, width) {
  const shown = [...bits].flatMap((bit, index) => [
    index && index % width === 0 ? "\n" : "",
    bit === "1" ? html("b", {}, bit) : bit,
  ]);
  byId("mask").replaceChildren(...shown);
}
