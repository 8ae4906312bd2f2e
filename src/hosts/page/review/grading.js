// The grades of one side's moves, which come in parts, and what they add up to.

import { call } from "../api.js";
import { redraw } from "../screen.js";
/** @import {Balance, Graded, Phrase} from "../types.js" */

/** @type {Record<string, {name: string, symbol: string, isMistake: boolean}>} */
export const GRADES = {
  "grade.best": { name: "best", symbol: "★", isMistake: false },
  "grade.lot": { name: "good", symbol: "⚄", isMistake: false },
  "grade.good": { name: "good", symbol: "✓", isMistake: false },
  "grade.weak": { name: "weak", symbol: "?", isMistake: true },
  "grade.bad": { name: "bad", symbol: "??", isMistake: true },
};

export class Grading {
  /** @type {Graded[]} */
  moves = [];
  /** What they add up to. @type {Phrase} */
  summary = "";
  /** @type {unknown} */
  error;

  #request;
  /** @type {Balance | undefined} */
  #balance;
  /** @type {AbortController | undefined} */
  #asking;

  /** @param {{record: string, side: number, engine: number}} request @param {number} total The number of moves. */
  constructor(request, total) {
    this.#request = request;
    this.total = total;
  }

  get isDone() {
    return this.moves.length >= this.total;
  }

  /** Asks for the next part. As that ends in an update, grading goes on for just as long as it is on show. */
  async proceed() {
    if (this.isDone || this.error || this.#asking) return;
    const { signal } = (this.#asking = new AbortController());
    try {
      const request = { ...this.#request, from: this.moves.length, balance: this.#balance };
      const { shots, balance, summary } = await call("grade", request, signal);
      this.#balance = balance;
      this.summary = summary;
      this.moves.push(...shots);
    } catch (error) {
      if (!signal.aborted) this.error = error;
    }
    this.#asking = undefined;
    redraw();
  }

  abandon() {
    this.#asking?.abort();
  }

  /** The first after the move with that index, or else the first of all. @param {number} index */
  nextMistake(index) {
    const mistakes = this.moves.flatMap(({ grade }, at) => (GRADES[grade].isMistake ? [at] : []));
    return mistakes.find((at) => at > index) ?? mistakes.at(0);
  }

  /** The index of the mistake that has cost most. One that lets a sure win go comes first. */
  get worstMistake() {
    const costs = this.moves.map(({ grade, loss, squanders }) =>
      GRADES[grade].isMistake ? loss + 100 * Number(squanders) : 0,
    );
    const most = Math.max(0, ...costs);
    return most > 0 ? costs.indexOf(most) : undefined;
  }

  /** From 0, before the first move. @param {"loss" | "luck"} part */
  runningTotal(part) {
    let sum = 0;
    return [0, ...this.moves.map((move) => (sum += move[part]))];
  }
}
