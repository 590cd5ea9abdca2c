// A maze's longest route, and how many routes it has.

import { byId, html } from "./dom.js";
import { setEnabled } from "./focus.js";
import { grouped, tr } from "./language.js";
import { isSameGrid } from "./puzzle.js";
import { SolverWorker } from "./solver.js";

/** @import { Stage } from "./stage.js" */
/** @import { Strip } from "./strip.js" */

export class Facts {
  #solver = new SolverWorker();
  /** What is known, and the puzzle that it is known for. @type {{puzzle?: Puzzle, longest?: Scene, hasCountOfAll?: boolean, hasCount?: boolean}} */
  #known = {};
  #stage;
  #strip;

  /** @param {Stage} stage @param {Strip} strip which is told of each time that a fact decides */
  constructor(stage, strip) {
    this.#stage = stage;
    this.#strip = strip;
    byId("draw-longest").onclick = () => {
      if (!this.#hasRoute) return;
      stage.turnTo(stage.show === "longest" ? "answer" : "longest");
      byId("board").scrollIntoView({ block: "nearest" });
    };
  }

  get #hasRoute() {
    return Boolean(this.#stage.found.longest?.trails.length);
  }

  showButton() {
    setEnabled("draw-longest", this.#hasRoute);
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
      known.longest = longest.scene;
      this.#stage.learn({ longest: longest.scene });
      if (longest.steps !== null) this.#strip.decide(longest.steps, true);
      this.#strip.ruleOutAbove(longest.bound ?? 0);
    }
    if (!known.hasCountOfAll)
      showCount("count-all", await this.#solver.askOf(puzzle, { ask: "count", any_length: true }));
    known.hasCountOfAll = true;
    if (known.hasCount) return;
    const count = await this.#solver.askOf(puzzle, { ask: "count", any_length: false });
    showCount("count", count);
    if (count.routes) this.#strip.decide(Number(puzzle.number), count.routes !== "0");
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
