// A maze's longest route, and how many routes it has.

import { byId, html } from "./dom.js";
import { grouped, tr } from "./language.js";
import { isSameGrid } from "./puzzle.js";
import { SolverWorker } from "./solver.js";

/** @import { Stage } from "./stage.js" */

export class Facts {
  #solver = new SolverWorker();
  /** What is known, and the puzzle that it is known for. @type {{puzzle?: Puzzle, longest?: Scene, hasCountOfAll?: boolean, hasCount?: boolean}} */
  #known = {};
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    byId("draw-longest").onclick = () => stage.turnTo(stage.show === "longest" ? "answer" : "longest");
  }

  showButton() {
    byId("draw-longest").disabled = !this.#stage.found.longest?.trails.length;
    byId("draw-longest").setAttribute("aria-pressed", String(this.#stage.show === "longest"));
  }

  forget() {
    this.#known = {};
  }

  /** Takes away what no longer holds for `puzzle`. @param {Puzzle} puzzle */
  follow(puzzle) {
    const old = this.#known;
    if (puzzle === old.puzzle) return;
    this.#solver.cancel();
    this.#known = { ...(old.puzzle && isSameGrid(old.puzzle, puzzle) ? old : {}), puzzle, hasCount: false };
    byId("count").textContent = "…";
    if (!this.#known.hasCountOfAll) byId("count-all").textContent = "…";
    if (this.#known.longest) this.#stage.learn({ longest: this.#known.longest });
    else byId("longest").textContent = "…";
  }

  /** Finds what is not known yet. @param {Puzzle} puzzle */
  async find(puzzle) {
    const known = this.#known;
    if (puzzle.problem !== "tempter") return;
    if (!known.longest) {
      /** @type {Longest} */
      const longest = await this.#solver.askOf(puzzle, { ask: "longest" });
      byId("longest").textContent = lengthOf(longest);
      this.#stage.learn({ longest: (known.longest = longest.scene) });
    }
    if (!known.hasCountOfAll)
      showCount("count-all", await this.#solver.askOf(puzzle, { ask: "count", any_length: true }));
    known.hasCountOfAll = true;
    if (!known.hasCount) showCount("count", await this.#solver.askOf(puzzle, { ask: "count", any_length: false }));
    known.hasCount = true;
  }
}

/** @param {Longest} longest */
function lengthOf({ steps, bound }) {
  if (bound === null) return tr("longest-none");
  if (steps === null) return tr("longest-unknown", { bound });
  return steps === bound ? String(steps) : tr("longest-unproved", { steps, bound });
}

/** @type {(id: string, count: {routes: string | null, why: string | null}) => void} */
function showCount(id, { routes, why }) {
  const remark = routes === "1" ? tr("count-one") : (why ?? "");
  byId(id).replaceChildren(routes ? grouped(routes) : tr("count-unknown"), html("small", {}, remark));
}
