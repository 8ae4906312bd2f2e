// The protocol's commands as typed calls. Each is a dialogue, which yields a line and is given its reply, so that one
// text serves an engine that answers at once and one in a worker.

/** @import { AnyCell, AnyShip, Board, Cell, Commands, Fleet, Ship, Volley, Why } from "./types.js" */
/** @typedef {{ info: string[], final: string }} Reply */
/**
 * @template T
 * @typedef {Generator<string, T, Reply>} Dialogue
 */

/** The protocol takes a little more. */
const LONGEST_LINE = 60_000;

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {Why} [why]
   */
  constructor(code, message, why) {
    super(message);
    this.name = "Refusal";
    this.code = code;
    this.why = why;
  }
}

/** @type {(lines: string[]) => Reply} */
export const read = (lines) => ({
  info: lines.slice(0, -1).map((line) => line.slice("info ".length)),
  final: lines.at(-1) ?? "",
});

/**
 * The rest of each line that starts with `key`.
 * @type {(lines: string[], key: string) => string[]}
 */
const after = (lines, key) =>
  lines.filter((line) => `${line} `.startsWith(`${key} `)).map((line) => line.slice(key.length + 1));

/** @type {(text: string) => string} */
const rest = (text) => text.replace(/^\S+ ?/, "");

/** @type {(text: string) => Record<string, string | undefined>} */
const fields = (text) => Object.fromEntries([...text.matchAll(/(\S+) (\S+)/g)].map(([, key, value]) => [key, value]));

/** @type {(text: string | undefined) => number | undefined} */
const number = (text) => (text === undefined ? undefined : Number(text));

/**
 * The items of a list, with cells as numbers whatever the option Notation says.
 * @type {(text: string) => string[]}
 */
const items = (text) =>
  text
    .replace(/\b([A-Z])(\d+)\b/g, (_, row, column) => `${row.charCodeAt(0) - 65} ${column - 1}`)
    .split(", ")
    .filter(Boolean);

/** @type {(item: string) => Cell} */
function readCell(item) {
  const [row, column] = item.split(" ").map(Number);
  return [row, column];
}

/** @type {(item: string) => Ship} */
function readShip(item) {
  const [row, column] = readCell(item);
  const [, , pose, length] = item.split(" ");
  const straight = Array(Number(length ?? 0)).fill("x");
  const shape = { h: straight.join(""), v: straight.join("/") }[pose] ?? pose;
  /** @type {(marks: string) => Cell[]} */
  const marked = (marks) =>
    shape
      .split("/")
      .flatMap((line, down) =>
        [...line].flatMap((mark, across) =>
          marks.includes(mark) ? [readCell(`${row + down} ${column + across}`)] : [],
        ),
      );
  const cells = marked("x@");
  const found = { row, column, length: cells.length, cells };
  return pose === "h" || pose === "v" ? { ...found, direction: pose } : { ...found, shape, head: marked("@")[0] };
}

/** @type {(text: string) => Cell[]} */
const readCells = (text) => items(text).map(readCell);

/** @type {(text: string) => Ship[]} */
const readShips = (text) => items(text).map(readShip);

/** @type {(text: string) => string[]} */
const readKinds = (text) => text.split(",").filter(Boolean);

/** @type {(info: string[], side: string) => Board} */
function readBoard(info, side) {
  const lines = after(info, side);
  /** @type {(key: string) => string} */
  const line = (key) => after(lines, key)[0];
  const volleys = line("shots").split("; ").filter(Boolean);
  return {
    shots: volleys
      .map((volley) => volley.split(" found "))
      .map(([cells, answers]) => ({ cells: readCells(cells), answers: items(answers) })),
    misses: readCells(line("misses")),
    hits: readCells(line("hits")),
    doubt: readCells(line("doubt")),
    wrecks: readCells(line("wrecks")),
    closed: readCells(line("closed")),
    sunk: readShips(line("sunk")),
    afloat: readKinds(rest(line("afloat"))),
    afloatIsExact: line("afloat").startsWith("exactly"),
    decks: parseInt(line("decks")),
    ships: after(lines, "ship").map((text) => {
      const [figures, name] = text.split(" name ");
      const { length, hits } = fields(rest(figures));
      return { number: parseInt(figures), length: Number(length), hits: Number(hits), name };
    }),
  };
}

/** @type {<T>(list: readonly T[], ofWhat: string) => readonly T[]} */
function listOf(list, ofWhat) {
  if (Array.isArray(list)) return list;
  throw new TypeError(`${JSON.stringify(list)} is no list of ${ofWhat}`);
}

/** @type {(cell: AnyCell) => string} */
function writeCell(cell) {
  if (typeof cell === "string") return cell;
  if (Array.isArray(cell) && cell.length === 2) return cell.join(" ");
  throw new TypeError(`${JSON.stringify(cell)} is no cell; expected [row, column] or a name such as "B7"`);
}

/** @type {(cells: readonly AnyCell[]) => string} */
const writeCells = (cells) => listOf(cells, "cells").map(writeCell).join(", ");

/** @type {(ship: AnyShip) => string} */
function writeShip(ship) {
  if (typeof ship === "string") return ship;
  return `${ship.row} ${ship.column} ${"shape" in ship ? ship.shape : `${ship.direction} ${ship.length}`}`;
}

/** @type {(fleet: Fleet) => string} */
const writeFleet = (fleet) => (typeof fleet === "string" ? fleet : listOf(fleet, "ships").map(writeShip).join(", "));

/** @type {(volley: Volley<AnyCell>) => string} */
function writeVolley(volley) {
  if (!volley?.cells) throw new TypeError(`${JSON.stringify(volley)} is no volley; expected { cells, answers }`);
  return `${writeCells(volley.cells)} found ${listOf(volley.answers, "answers").join(", ")}`;
}

/**
 * The reply to `line`, unless that is an error.
 * @param {string} line
 * @returns {Dialogue<Reply>}
 */
function* ask(line) {
  const reply = yield line;
  const [refusal] = after([reply.final], "error");
  if (refusal === undefined) return reply;
  const { info, final } = yield "why";
  const [head, cells = ""] = final.split(/ cells ?/);
  const { why: reason = "none", number: figure } = fields(head);
  const why = { reason, number: number(figure), cells: readCells(cells), choices: after(info, "choice") };
  throw new Refusal(refusal.split(" ")[0], rest(refusal), reason === "none" ? undefined : why);
}

/**
 * @param {string} line
 * @returns {Dialogue<void>}
 */
function* tell(line) {
  yield* ask(line);
}

/**
 * Fits a prior to `fleets`, in as many lines as they need.
 * @param {readonly Fleet[]} fleets
 * @returns {Dialogue<void>}
 */
function* fit(fleets) {
  const texts = listOf(fleets, "fleets").map(writeFleet);
  const each = Math.floor(LONGEST_LINE / texts.reduce((most, text) => Math.max(most, text.length + 2), 1));
  if (texts.length > each) {
    // A bad fleet in a later line would leave the earlier lines in force.
    for (const [index, text] of texts.entries()) {
      const verdict = rest((yield* ask(`checkfleet ${text}`)).final);
      if (verdict !== "complete") throw new Refusal("placement", `fleet ${index + 1} is ${verdict}: ${text}`);
    }
  }
  let start = 0;
  do {
    yield* ask(`prior ${start ? "add" : "fleets"} ${texts.slice(start, (start += Math.max(each, 1))).join("; ")}`);
  } while (start < texts.length);
}

/** @type {{ [Name in keyof Commands]: (...given: Parameters<Commands[Name]>) => Dialogue<ReturnType<Commands[Name]>> }} */
export const commands = {
  setoption: (name, value) => tell(`setoption name ${name} value ${value}`),
  newgame: (rules = "") => tell(`newgame ${rules}`),
  place: (ships = []) => tell(`place ${writeFleet(ships)}`),
  result: (cell, answer) => tell(`result ${writeVolley({ cells: [cell], answers: [answer] })}`),
  resultOfVolley: (cells, answers) => tell(`result ${writeVolley({ cells, answers })}`),
  position: (results = "") =>
    tell(`position ${typeof results === "string" ? results : listOf(results, "volleys").map(writeVolley).join("; ")}`),
  undo: (kind) => tell(`undo ${kind ?? ""}`),
  restore: (game) => tell(`restore ${game}`),

  *presets() {
    const { info } = yield* ask("presets");
    return after(info, "preset").map((line) => {
      const [name] = line.split(" ");
      return { name, title: after(info, `title ${name}`)[0], rules: rest(line) };
    });
  },
  *rules() {
    const text = rest((yield* ask("rules")).final);
    const [keywords, land = ""] = text.split(" land ");
    const { size = "", fleet = "" } = fields(keywords);
    const [rows, columns] = size.split("x").map(Number);
    return { text, rows, columns, fleet: readKinds(fleet), land: readCells(land) };
  },
  *fleet() {
    return readShips(rest((yield* ask("fleet")).final));
  },
  *checkfleet(ships) {
    const { info, final } = yield* ask(`checkfleet ${writeFleet(ships)}`);
    return {
      verdict: /** @type {any} */ (rest(final)),
      flaws: after(info, "flaw").map((flaw) => ({ kind: flaw.split(" ")[0], ships: readShips(rest(flaw)) })),
      missing: after(info, "missing").flatMap(readKinds),
    };
  },
  *fire(...cells) {
    return items((yield* ask(`fire ${writeCells(cells)}`)).final.replace(/^volley /, ""));
  },
  *go(options = {}) {
    if (typeof options !== "object") throw new TypeError("go takes its options by name, as in { movetime: 100 }");
    const { cells, ...limits } = options;
    const words = Object.entries(limits).flatMap(([name, value]) => (value === undefined ? [] : [name, value]));
    if (cells) words.push("cells", writeCells(cells));
    const { info, final } = yield* ask(`go ${words.join(" ")}`);
    const candidates = after(info, "candidate")
      .flatMap(items)
      .map((line) => {
        const { chance, left, basis } = fields(line);
        return { cell: readCell(line), chance: Number(chance), left: number(left), basis };
      });
    return { cells: readCells(rest(final)), candidates, turns: number(after(info, "volley turns")[0]) };
  },
  *state() {
    const { info, final } = yield* ask("state");
    const { winner, turn, shots = 0, call = 0 } = /** @type {any} */ (fields(rest(final)));
    const [engine, opponent] = ["engine", "opponent"].map((side) => readBoard(info, side));
    return { engine, opponent, winner, turn, shots: Number(shots), call: Number(call) };
  },
  *heatmap(which) {
    const { info, final } = yield* ask(`heatmap ${which ?? ""}`);
    const { layouts, error = 0 } = fields(final);
    return {
      chances: after(info, "row").map((row) => rest(row).split(" ").map(Number)),
      exact: layouts !== undefined,
      layouts: layouts === undefined ? undefined : BigInt(layouts),
      error: Number(error),
    };
  },
  *layouts(count = 1) {
    return after((yield* ask(`layouts ${count}`)).info, "layout").map(readShips);
  },
  *prior(prior) {
    if (typeof prior === "string") yield* ask(`setoption name Prior value ${prior}`);
    if (prior === null || typeof prior === "string") yield* ask("prior off");
    else if (typeof prior !== "object" || "cells" in prior === "fleets" in prior)
      throw new TypeError("a prior is a name, { cells }, { fleets } or null");
    else if ("fleets" in prior) yield* fit(prior.fleets);
    else {
      const rows = listOf(prior.cells, "rows").map((row) => Array.from(row).join(" "));
      yield* ask(`prior cells ${rows.join(" / ")}`);
    }
  },
  *save() {
    return rest((yield* ask("save")).final);
  },
};
