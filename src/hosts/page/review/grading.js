// The grades of one side's moves, which come in parts, and what they add up to.

import { call } from "../api.js";
import { redraw } from "../screen.js";
import { decimal, say } from "../words.js";

/** @import {Graded, Rules} from "../types.js" */

/** @type {Record<string, {name: string, symbol: string, isMistake: boolean}>} */
export const GRADES = {
  "grade.best": { name: "best", symbol: "★", isMistake: false },
  "grade.good": { name: "good", symbol: "✓", isMistake: false },
  "grade.weak": { name: "weak", symbol: "?", isMistake: true },
  "grade.bad": { name: "bad", symbol: "??", isMistake: true },
};

export class Grading {
  /** @type {Graded[]} */
  moves = [];
  /** The shots that best play needs, from the start and after the moves that are graded so far. */
  par = 0;
  left = 0;
  /** @type {unknown} */
  error;

  #request;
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

  /** Asks for the next part. As that ends in a drawing, grading goes on for just as long as it is on show. */
  async proceed() {
    if (this.isDone || this.error || this.#asking) return;
    const { signal } = (this.#asking = new AbortController());
    try {
      const { par, left, shots } = await call("grade", { ...this.#request, from: this.moves.length }, signal);
      if (this.moves.length === 0) this.par = par;
      this.left = left;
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

  /** From 0, before the first move. @param {"loss" | "luck"} part */
  runningTotal(part) {
    let sum = 0;
    return [0, ...this.moves.map((move) => (sum += move[part]))];
  }

  /** @param {Rules} rules */
  summary(rules) {
    const rounded = (/** @type {number} */ shots) => Math.round(10 * shots) / 10;
    const fired = this.moves.length;
    const loss = rounded(this.runningTotal("loss")[fired]);
    /** @type {(prefix: string, luck: number) => string} */
    const causes = (prefix, luck) =>
      say(`${prefix}.${luck < 0 ? "unlucky" : "lucky"}`, decimal(loss), decimal(Math.abs(luck)));
    if (rules.answers !== "each") {
      return `${say("review.volleys", fired)} ${causes("review.volley", rounded(this.runningTotal("luck")[fired]))}`;
    }
    const par = rounded(this.par);
    const left = rounded(this.left);
    const total = fired + left;
    const outcome =
      this.left === 0 ? say("review.finished", fired) : say("review.unfinished", decimal(total), fired, decimal(left));
    // As the remainder, so that the rounded figures add up too.
    const luck = rounded(par + loss - total);
    return `${say("review.par", decimal(par))} ${causes("review", luck)} ${outcome}`;
  }
}
