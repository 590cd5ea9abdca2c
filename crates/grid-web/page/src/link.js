// A link to some cases. Links are stored data: their keys keep their meanings.

import { tidyCuts } from "./cuts.js";
import { clamp } from "./dom.js";
import { tr } from "./language.js";
import { PROBLEMS, cellsOf, judgeText } from "./puzzle.js";
import { readCases } from "./reading.js";

/** Firefox opens no longer address. */
export const MOST_LINK_LENGTH = 2 ** 20;

/** @type {(sheet: Sheet, cuts: string) => string} */
export function linkTo({ puzzles, index }, cuts) {
  const [{ problem }] = puzzles;
  const keys = [`problem=${problem}`, `input=${encodeURIComponent(judgeText(puzzles))}`];
  if (problem === "tempter") keys.push(`cuts=${cuts}`);
  if (puzzles.some(({ thin }) => thin)) keys.push(`thin=${puzzles.map(({ thin }) => thin).join(",")}`);
  if (index > 0) keys.push(`case=${index + 1}`);
  return `${location.href.split("#")[0]}#${keys.join("&")}`;
}

/** The part from `#` on, if `text` is a link to this page, wherever that is hosted. @param {string} text */
export const hashIn = (text) => text.trim().match(/^[^\n#]*(#(?:\S*&)?(?:problem|input)=\S*)$/)?.[1];

/**
 * What the link that ends in `hash` holds, and what there is to say of it.
 * @param {string} hash @returns {Promise<{sheet?: Sheet, cuts?: string, notes: string[]}>}
 */
export async function readLink(hash) {
  const keys = new URLSearchParams(hash.slice(1));
  const [input, cuts, thin] = ["input", "cuts", "thin"].map((key) => keys.get(key));
  const problem = PROBLEMS.find((name) => name === keys.get("problem"));
  if (input === null) return { notes: problem ? [tr("link-unread")] : [] };
  if (!problem) return { notes: [tr("link-unread"), tr("link-problem")] };
  const { puzzles, faults, notes } = await readCases(input, problem, false);
  if (!puzzles.length) return { notes: [tr("link-unread"), ...faults] };
  for (const [index, digits] of (thin ?? "").split(",").slice(0, puzzles.length).entries()) {
    if (!digits) continue;
    const fits = problem === "tempter" && /^[0-3]+$/.test(digits) && digits.length === cellsOf(puzzles[index]);
    if (!fits) return { notes: [tr("link-unread"), tr("link-thin-walls")] };
    puzzles[index].thin = digits;
  }
  const index = clamp(parseInt(keys.get("case") ?? "") || 1, 1, puzzles.length) - 1;
  return { sheet: { puzzles, index }, cuts: cuts ? tidyCuts(cuts) : undefined, notes: [...faults, ...notes] };
}
