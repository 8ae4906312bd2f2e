// Ships as they are drawn and labelled: one ship from above, and a fleet in a row with its sunk ships struck out.

import { html, nothing, svg } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";
import { hasSunk, marksOf } from "./marks.js";

/** @import {Chart, Rules, Volley} from "../types.js" */

/** The numbers of the ships that Hasbro's boxes call differently. */
const RENAMED = [3, 5];

/**
 * A label for choosing a ship by what an opponent calls it.
 * @param {Rules} rules
 * @param {number} number The ship's number, from 1.
 */
export function shipLabel(rules, number) {
  const name = utter(rules.ships[number - 1]);
  if (!rules.named) return name;
  return `${RENAMED.includes(number) ? say(`ship.box.${number}`) : name} (${rules.fleet[number - 1]})`;
}

/** @param {Rules} rules @param {Volley[]} volleys The volleys fired at the fleet. @param {Chart} chart */
export function fleetRow(rules, volleys, chart) {
  const losses = lossesOf(rules, volleys, chart);
  const isNumbered = rules.tell === "name";
  const item = (/** @type {number} */ length, /** @type {number} */ index) => {
    const name = isNumbered ? utter(rules.ships[index]) : say("ship.length", length);
    const text = `${name}: ${say(losses[index] ? "sunk.some" : "ship.afloat")}`;
    return html`<li class=${losses[index] ? "lost" : ""} title=${text} .style=${`--length: ${length}`}>
      ${isNumbered ? html`<b aria-hidden="true">${index + 1}</b>` : nothing} ${shipPicture(length, false)}
      <span class="unseen">${text}</span>
    </li>`;
  };
  const isUnsure = chart.untold && chart.ships.length === 0;
  return html`<ul class="fleet ${isUnsure ? "unsure" : ""}" aria-label=${say(isUnsure ? "afloat.maybe" : "afloat")}>
    ${rules.fleet.map(item)}
  </ul>`;
}

/**
 * Whether each ship, in the order of their numbers, is known to have sunk.
 * @param {Rules} rules
 * @param {Volley[]} volleys
 * @param {Chart} chart
 */
function lossesOf(rules, volleys, chart) {
  if (chart.ships.length > 0) {
    const marks = marksOf(rules, volleys);
    return chart.ships.toSorted((one, other) => other.length - one.length).map((ship) => hasSunk(ship, marks));
  }
  const sinkings = volleys.flatMap(({ answers }) => answers).filter(({ word }) => word === "sunk");
  const afloat = [...chart.afloat];
  return rules.fleet.map((length, index) => {
    if (sinkings.some(({ ship }) => ship === index + 1) || !afloat.includes(length)) return true;
    afloat.splice(afloat.indexOf(length), 1);
    return false;
  });
}

/** @param {number} length @param {boolean} down */
export function shipPicture(length, down) {
  const bow = 10 * length - 0.5;
  const shoulder = bow - (length > 1 ? 7 : 4.5);
  const hull = `M3 1.6H${shoulder}Q${bow - 2} 1.8 ${bow} 5Q${bow - 2} 8.2 ${shoulder} 8.4H3Q.7 8.4.7 5T3 1.6z`;
  const bridge = Math.floor((length - 1) / 2);
  const decks = Array.from({ length }, (_, index) => {
    const middle = 10 * index + 4.5;
    if (index === bridge)
      return svg`<rect x=${middle - 2} y="3.2" width=${length > 1 ? 6 : 3.6} height="3.6" rx="1" />`;
    const aim = index < bridge ? -1 : 1;
    const centre = middle - aim;
    return svg`<path d="M${centre} 4.4h${3.6 * aim}M${centre} 5.6h${3.6 * aim}" /><circle cx=${centre} cy="5" r="1.7" />`;
  });
  return html`<svg class="ship" viewBox=${down ? `0 0 10 ${10 * length}` : `0 0 ${10 * length} 10`} aria-hidden="true">
    <g transform=${down ? "matrix(0 1 1 0 0 0)" : "scale(1)"}>
      <path class="hull" d=${hull} />
      <g class="works">${decks}</g>
    </g>
  </svg>`;
}
