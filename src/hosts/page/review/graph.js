// The graph of a review: how many shots aim and luck have cost so far, move by move.

import { acting } from "../screen.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { GRADES } from "./grading.js";

/** @import {Grading} from "./grading.js" */

const WIDTH = 340;
const HEIGHT = 190;
/** The edges of the plot, within its axes. */
const PLOT = { left: 44, right: 332, top: 10, bottom: 152 };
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
 * @param {boolean} hasVolleys The cost is then counted in turns.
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
