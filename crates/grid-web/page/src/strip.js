// The strip of every time or entry. It has one stop for Tab, and the arrow keys move along it.

import { byId, clamp, html } from "./dom.js";
import { tr } from "./language.js";
import { cellsOf, isSameGrid } from "./puzzle.js";
import { SolverWorker } from "./solver.js";
import { Wait } from "./wait.js";

/** @typedef {{number: number, look: string, words: () => [sign: string, label: string]}} Chip */

const MOST_CELLS_IN_STRIP = 64 * 64;
/** How many chips are on the page at a time. Thousands would make each edit slow. */
const SHOWN_CHIPS = 120;

export class Strip {
  #solver = new SolverWorker();
  #element = byId("strip");
  #wait = new Wait(this.#element, () => this.show());
  /** None while they are being found. @type {Chip[]} */
  #chips = [];
  /** Whether each time works, where another question about this maze has proved it. @type {Map<number, boolean>} */
  #decided = new Map();
  /** No route of this maze has more steps. */
  #bound = Infinity;
  /** @type {Puzzle | undefined} */
  #puzzle;

  /** @param {(number: string) => void} onPick */
  constructor(onPick) {
    this.#element.onclick = ({ target }) => {
      const chip = /** @type {Element} */ (target).closest("button");
      if (chip?.classList.contains("more")) this.#centre(Number(chip.value), true);
      else if (chip) onPick(chip.value);
    };
    this.#element.onkeydown = (event) => {
      const here = Number(/** @type {HTMLButtonElement} */ (event.target).value);
      /** @type {Record<string, number>} */
      const to = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: Infinity };
      if (!(event.key in to) || event.altKey || Number.isNaN(here)) return;
      event.preventDefault();
      this.#centre(to[event.key], true);
    };
  }

  /** @param {Puzzle} puzzle */
  async follow(puzzle) {
    const isKnown = this.#puzzle && isSameGrid(this.#puzzle, puzzle);
    this.#puzzle = puzzle;
    if (!isKnown) {
      const isTooLong = puzzle.problem === "tempter" && cellsOf(puzzle) > MOST_CELLS_IN_STRIP;
      byId("overview").hidden = isTooLong;
      this.#chips = [];
      this.#decided.clear();
      this.#bound = Infinity;
      this.#wait.begin();
      if (isTooLong) return this.#solver.cancel();
      this.#chips = chipsOf(await this.#solver.askOf(puzzle, { ask: "overview" }));
      this.#wait.end();
    }
    this.show();
  }

  /** @param {number} time @param {boolean} works */
  decide(time, works) {
    this.#decided.set(time, works);
    this.#showDecided();
  }

  /** @param {number} bound */
  ruleOutAbove(bound) {
    this.#bound = bound;
    this.#showDecided();
  }

  show() {
    const hasFocus = this.#element.contains(document.activeElement);
    if (this.#chips.length) return this.#centre(Number(this.#puzzle?.number), hasFocus);
    if (!this.#wait.isLong) return;
    if (hasFocus) this.#element.focus({ preventScroll: true });
    this.#element.replaceChildren(tr("solving"));
  }

  /** Draws the chips again where they stand, as the user may be browsing them. */
  #showDecided() {
    const stop = /** @type {HTMLButtonElement | null} */ (this.#element.querySelector('[tabindex="0"]'));
    if (!stop || !this.#element.querySelector(".undecided")) return;
    const { scrollLeft } = this.#element;
    this.#centre(Number(stop.value), this.#element.contains(document.activeElement));
    this.#element.scrollLeft = scrollLeft;
  }

  /** `chip`, with what has been proved since the strip's own search ended. @param {Chip} chip */
  #updated(chip) {
    if (chip.look !== "undecided") return chip;
    return timeChip(chip.number, chip.number > this.#bound ? false : this.#decided.get(chip.number));
  }

  /** Shows the chips around `wanted`, and makes that one the stop for Tab. @param {number} wanted @param {boolean} takesFocus */
  #centre(wanted, takesFocus) {
    const [chips, strip] = [this.#chips, this.#element];
    if (!chips.length) return;
    const place = clamp(wanted - chips[0].number, 0, chips.length - 1);
    const start = clamp(place - SHOWN_CHIPS / 2, 0, Math.max(0, chips.length - SHOWN_CHIPS));
    const buttons = chips.slice(start, start + SHOWN_CHIPS).map((chip) => {
      const { number, look, words } = this.#updated(chip);
      const [sign, label] = words();
      const facts = { class: look, value: number, title: label, "aria-label": label, tabindex: -1 };
      const isPicked = String(number) === this.#puzzle?.number;
      return html("button", { ...facts, "aria-pressed": isPicked }, String(number), html("small", {}, sign));
    });
    /** @type {(chip: Chip | undefined, words: string) => HTMLElement[]} */
    const more = (chip, words) =>
      chip ? [html("button", { class: "more", value: chip.number, tabindex: -1 }, words)] : [];
    strip.replaceChildren(
      ...more(chips[start - 1], tr("lower")),
      ...buttons,
      ...more(chips[start + SHOWN_CHIPS], tr("higher")),
    );

    const button = buttons[place - start];
    button.tabIndex = 0;
    const left = button.offsetLeft - strip.scrollLeft;
    if (left < 0 || left + button.offsetWidth > strip.clientWidth)
      strip.scrollLeft = button.offsetLeft - strip.clientWidth / 2;
    if (takesFocus) button.focus({ preventScroll: true });
  }
}

/** Times run from a little before the first that may work to a little after the last. @type {(overview: Overview) => Chip[]} */
function chipsOf({ entries, times = [], undecided = [] }) {
  if (entries) {
    return entries.map(({ line, fate: { outcome } }, index) => {
      const sign = () => (outcome === "exit" ? tr("entry-exit") : tr("entry-loop"));
      return { number: index + 1, look: outcome, words: () => [sign(), tr("entry-line", { col: index + 1, line })] };
    });
  }
  const [works, open] = [new Set(times), new Set(undecided)];
  const ends = [times[0], times.at(-1), undecided[0], undecided.at(-1)].filter((time) => time !== undefined);
  const [first, last] = ends.length ? [Math.max(1, Math.min(...ends) - 2), Math.max(...ends) + 2] : [1, 12];
  return Array.from({ length: last - first + 1 }, (_, index) => {
    const time = first + index;
    return timeChip(time, open.has(time) ? undefined : works.has(time));
  });
}

/** @type {(time: number, works: boolean | undefined) => Chip} */
function timeChip(time, works) {
  if (works === undefined)
    return { number: time, look: "undecided", words: () => ["?", tr("time-undecided", { time })] };
  if (works) return { number: time, look: "works", words: () => ["✓", tr("time-works", { time })] };
  return { number: time, look: "fails", words: () => ["✕", tr("time-fails", { time })] };
}
