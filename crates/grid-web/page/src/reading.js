// Text and files as cases. The solvers' own readers read them.

import { tr } from "./language.js";
import { SolverWorker } from "./solver.js";

const MOST_MIB = 32;
const reader = new SolverWorker();

/**
 * The cases in `source`, and the fault at which they end. They may be of `any` problem, or only of the `likely` one.
 * @param {string | File} source @param {Problem} likely @param {boolean} any
 * @returns {Promise<{puzzles: Puzzle[], faults: string[], notes: string[], place?: Reading["place"]}>}
 */
export async function readCases(source, likely, any) {
  const isText = typeof source === "string";
  if ((isText ? source.length : source.size) > MOST_MIB << 20)
    return { puzzles: [], faults: [tr("too-many-bytes", { most: MOST_MIB })], notes: [] };
  const input = isText
    ? source
    : await source.arrayBuffer().then(
        (bytes) => new Uint8Array(bytes),
        () => undefined,
      );
  if (input === undefined) return { puzzles: [], faults: [tr("unreadable")], notes: [] };
  /** @type {Reading} */
  const { problem, cases, error, place, notes } = await reader.ask({ problem: likely, ask: "read", any }, input);
  const puzzles = cases.map((found) => ({ problem, ...found }));
  if (!cases.length) return { puzzles, faults: [error ?? tr("no-case")], notes, place };
  return { puzzles, faults: error ? [tr("partly-opened"), error] : [], notes, place };
}
