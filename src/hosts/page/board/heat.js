// The colours of a heat map. They span the map's own chances, so that an even map shows its shape too.

import { keyOf } from "./cells.js";
import { hasHeads, hasOnlyHeads } from "./shapes.js";
import { select } from "../controls.js";
import { remembered } from "../memory.js";
import { html, nothing } from "../vendor/lit-html.js";
import { percent, say } from "../words.js";

/** @import {Cell, Odds, Rules} from "../types.js" */
/** @import {Mark} from "./marks.js" */

const SHADES = 6;

/** What the map shows under rules with heads. Analyse and Review share the choice. */
const shown = remembered("heat", { map: "" });

/** Until the person chooses, heads are shown where nothing else has to be hit. @param {Rules} rules */
const mapUnder = (rules) => shown.map || (hasOnlyHeads(rules) ? "heads" : "ships");

/** @param {Rules} rules */
export function mapPicker(rules) {
  if (!hasHeads(rules)) return nothing;
  /** @type {[string, string][]} */
  const options = ["heads", "ships"].map((map) => [map, say(`heat.${map}`)]);
  return select(say("heat"), options, mapUnder(rules), (map) => (shown.map = map));
}

export class HeatScale {
  #odds;
  #showsHeads;

  /** @param {Rules} rules @param {Odds} odds @param {Map<string, Mark>} marks */
  constructor(rules, odds, marks) {
    this.#odds = odds;
    this.#showsHeads = hasHeads(rules) && mapUnder(rules) === "heads";
    /** An estimate has no chances of heads. @type {(number | null)[][]} */
    this.heat = this.#showsHeads ? (odds.heads ?? []) : odds.heat;
    const open = this.heat.flatMap((chances, row) => chances.filter((_, col) => !marks.has(keyOf({ row, col }))));
    const possible = open.map(Number).filter((chance) => chance > 0);
    this.most = Math.max(0, ...possible);
    this.least = Math.min(this.most, ...possible);
  }

  /** Most cells can hold no head, and are left blank so that the others stand out. @param {Cell} cell */
  chanceAt({ row, col }) {
    const chance = this.heat.at(row)?.[col] ?? undefined;
    return this.#showsHeads && chance === 0 ? undefined : chance;
  }

  /** Whether no ship can be on the cell. Only a count of the layouts can tell that. @param {Cell} cell */
  rulesOut({ row, col }) {
    return this.#odds.layouts !== null && this.#odds.heat[row][col] === 0;
  }

  /** The shade of a chance, from 1 to `SHADES`. @param {number} chance */
  shadeOf(chance) {
    if (this.most === this.least) return SHADES;
    const shade = Math.ceil((SHADES * (chance - this.least)) / (this.most - this.least));
    return Math.max(1, Math.min(shade, SHADES));
  }

  legend() {
    const swatches = Array.from({ length: SHADES }, (_, index) => html`<i class="shade-${index + 1}"></i>`);
    return html`<div class="scale">
      <span>${say(this.#showsHeads ? "legend.chance.head" : "legend.chance")}</span>
      <b>${percent(this.least)}%</b><span class="swatches">${swatches}</span><b>${percent(this.most)}%</b>
    </div>`;
  }
}
