// These types need neither the DOM's nor Node's.

/** Row and column, from 0. */
export type Cell = [row: number, column: number];
/** As an argument, a cell may also be a name such as "B7". */
export type AnyCell = Readonly<Cell> | string;

/** A ship, by the top left corner of its box. A `shape` is as it lies, such as "xxx/.x.". */
export type Placement = { row: number; column: number } & (
  { direction: "h" | "v"; length: number } | { shape: string }
);
export type Ship = Placement & { length: number; cells: Cell[]; head?: Cell };
/** As an argument, a ship may also be a text such as "B7 h 3". */
export type AnyShip = Placement | string;
export type Fleet = readonly AnyShip[] | string;

/** Shots that were called together, with their answers in the protocol's words, such as "sunk 3". */
export interface Volley<C = Cell> {
  cells: readonly C[];
  answers: readonly string[];
}

export interface Search {
  /** Milliseconds. Give at most one of `movetime` and `nodes`. */
  movetime?: number;
  nodes?: number;
  /** The size of a volley. */
  shots?: number;
  /** How many of the best cells to list. */
  candidates?: number;
  /** The cells to choose among. */
  cells?: readonly AnyCell[];
}

export interface Advice {
  /** One cell, or a whole volley. */
  cells: Cell[];
  /** `left` is the shots that are still needed with that cell, where that is known. */
  candidates: { cell: Cell; chance: number; left?: number; basis?: string }[];
  /** With `candidates`, the turns that are still needed with this volley, where that is known. */
  turns?: number;
}

export interface HeatMap {
  /** Row by row, the chance of a ship. */
  chances: number[][];
  exact: boolean;
  /** How many layouts fit, if the map is exact. */
  layouts?: bigint;
  /** The largest standard error of a chance, or 0. */
  error: number;
}

/** A board as the side that shoots at it knows it. */
export interface Board {
  shots: Volley[];
  misses: Cell[];
  hits: Cell[];
  /** The shots of which only their volley's totals are known. */
  doubt: Cell[];
  /** The hits that are known to be on a sunk ship. */
  wrecks: Cell[];
  /** The water around the wrecks, where no ship can be. */
  closed: Cell[];
  sunk: Ship[];
  /** As rules list them: "3" or "xxx/.x.". Unless `afloatIsExact`, some of them may have sunk. */
  afloat: string[];
  afloatIsExact: boolean;
  /** The ship cells that have not been hit. */
  decks: number;
  /** Only under `tell name`. */
  ships: { number: number; length: number; hits: number; name?: string }[];
}

export interface State {
  engine: Board;
  opponent: Board;
  winner?: "engine" | "opponent";
  turn?: "engine" | "opponent" | "either";
  /** The shots that are left of the turn, and how many of them are called before an answer. */
  shots: number;
  call: number;
}

export interface Verdict {
  verdict: "complete" | "partial" | "noroom" | "undecided" | "illegal";
  flaws: { kind: string; ships: Ship[] }[];
  missing: string[];
}

/** A prior's name, a weight for each cell, or fleets to fit a prior to. */
export type Prior =
  | "auto"
  | "uniform"
  | "human"
  | "robust"
  | "hidden"
  | { cells: readonly ArrayLike<number>[] }
  | { fleets: readonly Fleet[] };

/** The commands of the protocol. One that the engine refuses throws a `Refusal`, and has changed nothing. */
export interface Commands {
  setoption(name: string, value: string | number | bigint | boolean): void;
  presets(): { name: string; title: string; rules: string }[];
  /** `rules` is a preset or keywords, such as "russian" or "size 8x8 fleet 4,3,2". */
  newgame(rules?: string): void;
  rules(): { text: string; rows: number; columns: number; fleet: string[]; land: Cell[] };
  /** Adds these ships to the engine's fleet, or with none given, all that are missing. */
  place(ships?: Fleet): void;
  fleet(): Ship[];
  checkfleet(ships: Fleet): Verdict;
  /** Shoots at the engine's fleet, and returns an answer for each cell. */
  fire(...cells: AnyCell[]): string[];
  /** The engine's shot. */
  go(search?: Search): Advice;
  /** Tells the engine what a shot at its opponent found: "miss", "hit", "sunk 3" and so on. */
  result(cell: AnyCell, answer: string): void;
  resultOfVolley(cells: readonly AnyCell[], answers: readonly string[]): void;
  /** Replaces all results, with a text such as "B7 hit, C3 miss" or with a board's `shots`. */
  position(results?: string | readonly Volley<AnyCell>[]): void;
  undo(kind?: "fire" | "result"): void;
  state(): State;
  /** The chance of any ship, or of those that `which` names. */
  heatmap(which?: "heads" | `length ${number}` | `ship ${number | string}`): HeatMap;
  /** Random fleets that fit the results. */
  layouts(count?: number): Ship[][];
  /** What to assume of the fleet under the rules in force. A name sets the option Prior, and `null` goes back to it. */
  prior(prior: Prior | null): void;
  save(): string;
  restore(game: string): void;
}

/** Why a result cannot be, and the cells that show it. */
export interface Why {
  reason: string;
  number?: number;
  cells: Cell[];
  /** The answers that an ambiguous one could stand for. */
  choices: string[];
}

export class Refusal extends Error {
  /** Such as "syntax" or "impossible". */
  code: string;
  why?: Why;
}

export interface Watcher {
  /** Ends a search by returning true, as it then has to go on doing. */
  stop?: () => boolean;
  /** Takes each `info progress` line as it comes. */
  progress?: (line: string) => void;
}

export interface Engine extends Commands {
  /** The lines that answer `line`, the final one last. A refusal is such a line too. */
  send(line: string, watcher?: Watcher): string[];
}

/** The same methods, each of which returns a promise. Calls are carried out in their order. */
export type WorkerEngine = {
  [Name in keyof Commands]: (...given: Parameters<Commands[Name]>) => Promise<ReturnType<Commands[Name]>>;
} & {
  send(line: string): Promise<string[]>;
  /** Ends the worker, even in a search. Calls that are still open are rejected. */
  close(): void;
};

/**
 * A new engine on this thread, which shares nothing with any other.
 * @param source The file dreadfish.wasm, if it does not lie beside the module: its URL, its bytes, or a
 * `WebAssembly.Module`.
 */
export function load(source?: string | object): Promise<Engine>;

/** A new engine in a Web Worker, so that the page goes on while it thinks. */
export function loadInWorker(): Promise<WorkerEngine>;
