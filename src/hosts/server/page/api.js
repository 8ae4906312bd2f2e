// The server's actions and the shapes of its answers.

import { say } from "./words.js";

/**
 * @typedef {{row: number, col: number}} Cell
 * @typedef {{answer: string, hit: boolean, sunk: number}} Answer
 * @typedef {Cell & Answer} Shot
 * @typedef {Cell & {down: boolean, length: number}} Ship
 * @typedef {Cell & {chance: number, left: number}} Candidate
 * @typedef {{text: string, rows: number, cols: number, fleet: number[], touch: string, again: boolean}} Rules
 * @typedef {{shots: Shot[], ships: Ship[], sunk: Ship[], closed: Cell[], afloat: number[], decks: number}} Chart
 * @typedef {{name: string, ships: string} | {engine: number, level: number}} Seat
 * @typedef {{id: string, rules: Rules, sides: {name: string, person: boolean, chart: Chart}[], turn: number, moves: number,
 *   last: number | null, winner: number | null, failure: string | null, record: string | null, unsaved: string | null}} Game
 * @typedef {{chart: Chart, heat: number[][], layouts: string | null, error: number | null, ranked: Candidate[]}} Odds
 * @typedef {{key: string, cell: Cell | null, number: number | null, reorder: boolean}} Why
 * @typedef {{rules: Rules, shots: Shot[], unordered: boolean, odds?: Odds, why?: Why}} Analysis
 * @typedef {{shot: Shot, best: Candidate, loss: number, luck: number, grade: string}} Graded
 * @typedef {{rules: Rules, sides: {name: string, par: number, shots: Graded[]}[]}} Review
 * @typedef {{code: string, name: string, rows: string[], cols: string[], cells: string[][],
 *   answers: Record<string, string>}} Language
 * @typedef {{version: string, language: string | null, languages: Language[], engines: {name: string, levels: boolean}[],
 *   presets: {name: string, rules: Rules}[], answers: Answer[], levels: number[], touches: string[],
 *   longest: number}} Config
 * @typedef {{config: Config, shuffle: {rules: Rules, ships: Ship[]}, fleet: {clashes: boolean[]}, start: Game, game: Game,
 *   step: Game, fire: Game, hint: Candidate, leave: object, analyse: Analysis, review: Review,
 *   rules: {paragraphs: string[]}}} Results
 */

/** The server does not hold what was asked for. */
export class Gone extends Error {}

/**
 * @template {keyof Results} Action
 * @param {Action} action
 * @param {object} request
 * @returns {Promise<Results[Action]>}
 */
export async function call(action, request = {}) {
  const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(`/api/${action}`, sent).catch(() => Promise.reject(new Error(say("offline"))));
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw response.status === 404 ? new Gone(error) : new Error(error);
}

/**
 * Makes a task that runs one at a time, and of the calls that come meanwhile only for the last.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>}
 */
export function coalesced(task) {
  let running = false;
  let wanted = false;
  return async function run() {
    wanted = true;
    if (running) return;
    running = true;
    wanted = false;
    try {
      await task();
    } finally {
      running = false;
      if (wanted) run();
    }
  };
}

/** @type {(ships: Ship[]) => string} */
export const shipsText = (ships) =>
  ships.map((ship) => `${ship.row} ${ship.col} ${ship.down ? "v" : "h"} ${ship.length}`).join(", ");

/** @type {(rules: Rules, shots: Shot[], unordered?: boolean) => string} */
export function positionText(rules, shots, unordered = false) {
  const results = shots.map(({ row, col, answer }) => `${row} ${col} ${answer}`);
  return `${rules.text} | ${results.join(", ")}${unordered ? " | unordered" : ""}`.trim();
}
