// The grades of one side's moves, which come in parts, and the graph of what aim and luck have cost so far.

import { call } from "../api.js";
import { acting } from "../screen.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { InParts } from "./parts.js";

/** @import {Balance, Graded, Phrase} from "../types.js" */

/** @type {Record<string, {name: string, symbol: string, isMistake: boolean}>} */
export const GRADES = {
  "grade.best": { name: "best", symbol: "★", isMistake: false },
  "grade.lot": { name: "good", symbol: "⚄", isMistake: false },
  "grade.good": { name: "good", symbol: "✓", isMistake: false },
  "grade.weak": { name: "weak", symbol: "?", isMistake: true },
  "grade.bad": { name: "bad", symbol: "??", isMistake: true },
  "grade.none": { name: "none", symbol: "–", isMistake: false },
};

export class Grading extends InParts {
  /** @type {Graded[]} */
  moves = [];
  /** What the moves add up to. @type {Phrase} */
  summary = "";

  #request;
  /** @type {Balance | undefined} */
  #balance;

  /** @param {{record: string, side: number, engine: number}} request @param {number} total The number of moves. */
  constructor(request, total) {
    super();
    this.#request = request;
    this.total = total;
  }

  /** @override */
  get isDone() {
    return this.moves.length >= this.total;
  }

  /** @override @protected @param {AbortSignal} signal */
  async fetchPart(signal) {
    const request = { ...this.#request, from: this.moves.length, balance: this.#balance };
    const { shots, balance, summary } = await call("grade", request, signal);
    this.#balance = balance;
    this.summary = summary;
    this.moves.push(...shots);
  }

  /**
   * The index of the first mistake after the move at `index`, or else of the first mistake of all.
   * @param {number} index
   */
  nextMistake(index) {
    const mistakes = this.moves.flatMap(({ grade }, at) => (GRADES[grade].isMistake ? [at] : []));
    return mistakes.find((at) => at > index) ?? mistakes.at(0);
  }

  /** The index of the mistake that has cost most. */
  get worstMistake() {
    const costs = this.moves.map(({ grade, loss }) => (GRADES[grade].isMistake ? (loss ?? 0) : 0));
    const most = Math.max(0, ...costs);
    return most > 0 ? costs.indexOf(most) : undefined;
  }

  /** The total of `part` after each move, starting with 0 before the first move. @param {"loss" | "luck"} part */
  runningTotal(part) {
    let sum = 0;
    return [0, ...this.moves.map((move) => (sum += move[part] ?? 0))];
  }
}

/** In the units of the plot, which on the narrowest phone are about pixels. */
const WIDTH = 280;
const HEIGHT = 170;
/** The edges of the plot, within its axes. */
const PLOT = { left: 46, right: 270, top: 10, bottom: 132 };
const MOST_TICKS = 6;

/** Round numbers that span `least` to `most`. @param {number} least @param {number} most */
function ticksFor(least, most) {
  const steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
  const step = steps.find((step) => (most - least) / step <= MOST_TICKS - 1) ?? 1000;
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step + 0);
}

/**
 * @param {Grading} grading
 * @param {number} now The index of the move on show.
 * @param {boolean} hasVolleys With volleys the cost is counted in turns.
 * @param {(index: number) => void} jump
 */
export function graph(grading, now, hasVolleys, jump) {
  const { moves, total } = grading;
  const aim = grading.runningTotal("loss");
  const luck = grading.runningTotal("luck").map((saved) => -saved);
  const hasLuck = luck.some((cost) => cost !== 0);
  const unit = hasVolleys ? ".turns" : "";
  const levels = ticksFor(Math.min(...aim, ...luck), Math.max(...aim, ...luck));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {number} */ move) => PLOT.left + ((PLOT.right - PLOT.left) * move) / total;
  const y = (/** @type {number} */ cost) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (cost - low)) / (high - low);

  const level = (/** @type {number} */ cost) =>
    svg`<path class=${cost === 0 ? "axis" : "rule"} d="M${PLOT.left} ${y(cost)}H${PLOT.right}" />
      <text x=${PLOT.left - 5} y=${y(cost) + 4} text-anchor="end">${cost > 0 ? `+${cost}` : cost}</text>`;
  const tick = (/** @type {number} */ move) =>
    svg`<path class="axis" d="M${x(move)} ${PLOT.bottom}v4" />
      <text x=${x(move)} y=${PLOT.bottom + 16} text-anchor="middle">${move}</text>`;
  const line = (/** @type {string} */ name, /** @type {number[]} */ costs) =>
    svg`<polyline class=${name} points=${costs.map((cost, move) => `${x(move)},${y(cost)}`).join(" ")} />`;
  const mistakes = moves.map(({ grade }, index) =>
    GRADES[grade].isMistake
      ? svg`<circle class="grade-${GRADES[grade].name}" cx=${x(index + 1)} cy=${y(aim[index + 1])} r="3" />`
      : "",
  );
  /** @param {MouseEvent} event */
  const pick = (event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const across = (WIDTH * (event.clientX - box.left)) / box.width;
    jump(Math.round((total * (across - PLOT.left)) / (PLOT.right - PLOT.left)) - 1);
  };

  const middle = (PLOT.top + PLOT.bottom) / 2;
  return html`<svg
      class="graph"
      viewBox="0 0 ${WIDTH} ${HEIGHT}"
      role="img"
      aria-label=${say("graph")}
      @click=${acting(pick)}
    >
      ${levels.map(level)}
      ${ticksFor(0, total)
        .filter((move) => move <= total)
        .map(tick)}
      <path class="axis" d="M${PLOT.left} ${PLOT.top}V${PLOT.bottom}H${PLOT.right}" />
      <text x=${(PLOT.left + PLOT.right) / 2} y=${HEIGHT - 4} text-anchor="middle">
        ${say(hasVolleys ? "review.volley" : "review.shot")}
      </text>
      <text transform="translate(11 ${middle}) rotate(-90)" text-anchor="middle">${say("graph.cost")}</text>
      <path class="now" d="M${x(Math.min(now + 1, total))} ${PLOT.top}V${PLOT.bottom}" />
      ${hasLuck ? line("luck", luck) : nothing} ${line("aim", aim)} ${mistakes}
    </svg>
    <ul class="legend">
      <li><i class="key aim"></i>${say(`graph.aim${unit}`)}</li>
      ${hasLuck ? html`<li><i class="key luck"></i>${say(`graph.luck${unit}`)}</li>` : nothing}
    </ul>`;
}
