// The colours of a heat map. They span the map's own chances, so that an even map shows its shape too.

import { keyOf } from "./cells.js";
import { html } from "../vendor/lit-html.js";
import { percent, say } from "../words.js";

/** @import {Cell, Odds} from "../types.js" */
/** @import {Mark} from "./marks.js" */

const SHADES = 6;

export class HeatScale {
  /** @param {Odds} odds @param {Map<string, Mark>} marks */
  constructor({ heat, layouts }, marks) {
    this.heat = heat;
    /** Whether the layouts were counted. Only then does a chance of 0 rule a cell out. */
    this.isExact = layouts !== null;
    const open = heat.flatMap((chances, row) => chances.filter((_, col) => !marks.has(keyOf({ row, col }))));
    const possible = open.map(Number).filter((chance) => chance > 0);
    this.most = Math.max(0, ...possible);
    this.least = Math.min(this.most, ...possible);
  }

  /** @param {Cell} cell */
  chanceAt({ row, col }) {
    return this.heat[row][col] ?? undefined;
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
      <span>${say("legend.chance")}</span>
      <b>${percent(this.least)}%</b><span class="swatches">${swatches}</span><b>${percent(this.most)}%</b>
    </div>`;
  }
}
