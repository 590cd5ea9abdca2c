// What the script's modules share, and what the solvers send.

type Problem = "tempter" | "robot-motion";

/** A case. `number` is T or the entry column, in digits. */
interface Puzzle {
  problem: Problem;
  rows: string[];
  number: string;
  /** A digit for each cell of a maze with thin walls: 1 for a wall to its east, plus 2 for one to its south. */
  thin?: string;
  /** The larger grid that a change of size has cut this from. */
  uncut?: Puzzle;
}

/** The cases that are open. */
interface Sheet {
  puzzles: Puzzle[];
  index: number;
}

interface Notice {
  /** What a change has dropped, brought back or moved. Undo reverses it. */
  losses?: string[];
  /** How the cases were read. */
  notes?: string[];
}

/** One problem's cases and their history. */
interface Desk {
  sheet: Sheet;
  past: Sheet[];
  future: Sheet[];
}

interface State {
  problem: Problem;
  /** As `--cuts` takes them. */
  cuts: string;
  /** Whether copying and printing take only the case on show. */
  takesOne?: boolean;
  desks: Record<Problem, Desk>;
}

/** Counted from 0. Row -1 is where the robot's entry is picked. */
interface Cell {
  row: number;
  col: number;
}

interface Trail {
  stroke: string;
  row: number;
  col: number;
  moves: string;
  first: number | null;
}

/** Where a search stands. */
type Head = Cell & { event: string; number: number };

interface Scene {
  headline: string;
  head?: Head;
  shades: string;
  trails: Trail[];
  legend: [string, string][];
  paragraphs: string[];
}

interface Answer {
  line: string;
  scene: Scene;
}

/** No route has more steps than the `bound`, which is null if there is no route. */
interface Longest {
  steps: number | null;
  bound: number | null;
  scene: Scene;
}

interface Overview {
  times?: number[];
  undecided?: number[];
  entries?: { line: string; fate: { outcome: string } }[];
}

interface Step {
  event: string;
  row: number;
  col: number;
  time: number;
  text: string;
  visited?: string;
  why?: string;
  arrow?: string;
  stamp?: number;
}

interface Trace {
  steps: Step[];
  truncated: boolean;
}

interface Reading {
  problem: Problem;
  cases: Omit<Puzzle, "problem">[];
  error: string | null;
  /** The line and the character at which the error is, from 1. */
  place: [number, number] | null;
  notes: string[];
}

/** wasm-bindgen's glue, which stands before the script and before `worker.js`. */
declare const wasm_bindgen: {
  (options: { module_or_path: BufferSource }): Promise<unknown>;
  message(language: string, id: string, values: string): string | undefined;
  initSync(options: { module: BufferSource }): unknown;
  reply(request: string, input: Uint8Array): string;
};
