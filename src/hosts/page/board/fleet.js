// Ships in lists: their names, their icons, and a fleet in a row with its sunk ships struck out.

import { html, nothing } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";
import { hasSunk, marksOf } from "./marks.js";
import { areEqual, decksOf, extent, headOf, isStraight } from "./shapes.js";
import { shipPicture } from "./ship.js";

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

/**
 * What marks the hits on a ship: the start of its name. A bare number would pass for its length.
 * @param {Partial<Rules>} rules
 * @param {number} number The ship's number, from 1.
 */
export const shipTag = ({ named }, number) => (named ? say(`ship.${number}`).slice(0, 2) : `#${number}`);

/** @param {string} shape */
export function shapeName(shape) {
  const { length } = decksOf(shape);
  if (isStraight(shape)) return say("ship.length", length);
  return say(headOf(shape) ? "fleet.headed" : "fleet.shaped", length, shape);
}

/** A ship's picture for a list, whose style sets the size of a deck. @param {string} shape */
export function shapeIcon(shape) {
  const [rows, cols] = extent(shape);
  return html`<span class="ship-icon" .style=${`--rows: ${rows}; --cols: ${cols}`}>${shipPicture(shape)}</span>`;
}

/** @param {Rules} rules @param {Volley[]} volleys The volleys fired at the fleet. @param {Chart} chart */
export function fleetRow(rules, volleys, chart) {
  const losses = lossesOf(rules, volleys, chart);
  const isNumbered = rules.tell === "name";
  const item = (/** @type {string} */ shape, /** @type {number} */ index) => {
    const name = isNumbered ? utter(rules.ships[index]) : shapeName(shape);
    const text = `${name}: ${say(losses[index] ? "sunk.some" : "ship.afloat")}`;
    return html`<li class=${losses[index] ? "lost" : ""} title=${text}>
      ${isNumbered ? html`<b aria-hidden="true">${shipTag(rules, index + 1)}</b>` : nothing} ${shapeIcon(shape)}
      <span class="unseen">${text}</span>
    </li>`;
  };
  const isUnsure = chart.untold && chart.ships.length === 0;
  return html`<ul class="fleet ${isUnsure ? "unsure" : ""}" aria-label=${say(isUnsure ? "afloat.maybe" : "afloat")}>
    ${rules.shapes.map(item)}
  </ul>`;
}

/**
 * Whether each ship, in the order of their numbers, is known to have sunk.
 * @param {Rules} rules
 * @param {Volley[]} volleys
 * @param {Chart} chart
 */
export function lossesOf(rules, volleys, chart) {
  if (chart.ships.length > 0) {
    const marks = marksOf(rules, volleys);
    const unlisted = [...chart.ships];
    return rules.shapes.map((shape) => {
      const index = unlisted.findIndex((ship) => areEqual(ship.shape, shape, rules.mirror));
      return unlisted.splice(index, 1).every((ship) => hasSunk(ship, marks));
    });
  }
  const sinkings = volleys.flatMap(({ answers }) => answers).filter(({ word }) => word === "sunk");
  const afloat = [...chart.shapes];
  return rules.shapes.map((shape, index) => {
    if (sinkings.some(({ ship }) => ship === index + 1) || !afloat.includes(shape)) return true;
    afloat.splice(afloat.indexOf(shape), 1);
    return false;
  });
}
