// What stands on each cell that was shot at, and the legend that explains it.

import { html } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { keyOf } from "./cells.js";
import { hasHeads, hasOnlyHeads, vitalCellsOf } from "./shapes.js";

/** @import {Answer, Chart, Rules, Volley} from "../types.js" */
/** @import {Placed} from "./shapes.js" */

/**
 * @typedef {object} Mark
 * @property {"miss" | "hit" | "sunk" | "doubt"} kind
 * @property {number} move The number of its shot or volley, from 1.
 * @property {Answer} [answer] The shot's answer, unless only its volley's totals were told.
 */

/**
 * The marks of the volleys, by the cells' keys.
 * @param {Rules} rules
 * @param {Volley[]} volleys
 * @param {Chart} [chart] What follows from the answers, or from a fleet on show.
 * @returns {Map<string, Mark>}
 */
export function marksOf(rules, volleys, chart) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  volleys.forEach(({ cells, answers }, index) => {
    const isInDoubt = rules.answers === "totals" && answers.some(({ answer }) => answer !== answers[0].answer);
    cells.forEach((cell, shot) => {
      const answer = isInDoubt ? undefined : answers[shot];
      marks.set(keyOf(cell), { kind: answer?.word ?? "doubt", move: index + 1, answer });
    });
  });
  if (!chart) return marks;

  /** @type {(cells: Chart["hits"], from: Mark["kind"], to: Mark["kind"]) => void} */
  const settle = (cells, from, to) => {
    for (const mark of cells.map((cell) => marks.get(keyOf(cell)))) if (mark?.kind === from) mark.kind = to;
  };
  settle(chart.misses, "doubt", "miss");
  settle(chart.hits, "doubt", "hit");
  // A body stays a hit when its ship has sunk, so that the head stands out.
  if (!hasHeads(rules)) settle(chart.wrecks, "hit", "sunk");
  const wrecks = [...chart.sunk, ...chart.ships].filter((ship) => hasSunk(ship, marks));
  settle(wrecks.flatMap(vitalCellsOf), "hit", "sunk");
  return marks;
}

/** @type {(ship: Placed, marks: Map<string, Mark>) => boolean} */
export const hasSunk = (ship, marks) => vitalCellsOf(ship).every((cell) => marks.has(keyOf(cell)));

const MARKS = ["miss", "hit", "sunk", "doubt"];
/** What the marks are called where every ship has a head. @type {Record<string, string | undefined>} */
const PARTS = { hit: "body", sunk: "head" };

/** @param {Rules} rules @param {string[]} flags The flags that the board uses besides its marks. */
export function legend(rules, flags = []) {
  const marks = MARKS.filter((kind) => kind !== "doubt" || rules.answers === "totals");
  const wordFor = (/** @type {string} */ kind) => (hasOnlyHeads(rules) && PARTS[kind]) || kind;
  const land = rules.land.length > 0 ? ["land"] : [];
  const item = (/** @type {string} */ kind) =>
    html`<li>
      <span class="cell ${kind}" aria-hidden="true"
        >${MARKS.includes(kind) ? html`<span class="peg"></span>` : ""}</span
      >
      ${say(`legend.${wordFor(kind)}`)}
    </li>`;
  return html`<ul class="legend">
    ${[...flags, ...marks, "closed", ...land].map(item)}
  </ul>`;
}
