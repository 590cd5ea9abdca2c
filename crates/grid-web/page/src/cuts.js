// The switches for the cuts, and the visits that each saves.

import { byId, html } from "./dom.js";
import { grouped, tr } from "./language.js";
import { SolverWorker } from "./solver.js";

const CUT_NAMES = ["cells", "parity", "distance", "reach"];
/** The same for every row, so that a count which is whole is less than any that is not. */
const MOST_VISITS = 20_000_000;

/** The cuts of `list` that there are, as `--cuts` takes them. @param {string} list */
export const tidyCuts = (list) =>
  CUT_NAMES.filter((name) => list === "all" || list.split(",").includes(name)).join(",") || "none";

export class Cuts {
  #solver = new SolverWorker();
  /** The visits with each set of cuts; null where there are too many. @type {Map<string, number | null>} */
  #visits = new Map();
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** Each row's set of cuts. The searches that end soonest come first. @type {[string, string][]} */
  #rows = [];

  /** @param {(cuts: string) => void} onChoose */
  constructor(onChoose) {
    byId("cuts").onchange = () => onChoose(tidyCuts(CUT_NAMES.filter((name) => byId(`cut-${name}`).checked).join(",")));
  }

  /** Takes away the counts that no longer hold. @param {Puzzle} puzzle @param {string} chosen */
  follow(puzzle, chosen) {
    this.#solver.cancel();
    if (puzzle !== this.#puzzle) this.#visits = new Map();
    this.#puzzle = puzzle;
    const alone = ["parity", "cells", "distance", "none", "reach"].map((name) => [name, name]);
    this.#rows = /** @type {[string, string][]} */ ([["chosen", chosen], ["all", tidyCuts("all")], ...alone]);
    for (const name of CUT_NAMES) byId(`cut-${name}`).checked = chosen.split(",").includes(name);
    this.#show();
  }

  /** Fills in each row as its search ends. @param {Puzzle} puzzle */
  async count(puzzle) {
    for (const [, cuts] of this.#rows) {
      if (this.#visits.has(cuts)) continue;
      this.#visits.set(cuts, await this.#solver.askOf(puzzle, { ask: "visits", cuts, most: MOST_VISITS }));
      this.#show();
    }
  }

  #show() {
    const none = this.#visits.get("none");
    for (const [id, cuts] of this.#rows) {
      const visits = this.#visits.get(cuts);
      const percent = none && visits && id !== "none" ? Math.floor(100 - (100 * visits) / none) : undefined;
      const saved = percent === undefined ? [] : [html("small", {}, tr("cut-saves", { percent })), " "];
      const whole = visits ? [...saved, grouped(visits)] : ["…"];
      const cut = [html("i", {}, tr("cut-uncounted", { most: grouped(MOST_VISITS) }))];
      byId(`visits-${id}`).replaceChildren(...(visits === null ? cut : whole));
    }
  }
}
