// What the marks on a board mean.

import { html } from "../vendor/lit-html.js";
import { say } from "../words.js";

/** @import {Rules} from "../types.js" */

const MARKS = ["miss", "hit", "sunk", "doubt"];

/** @param {Rules} rules @param {string[]} flags Those that the board uses besides its marks. */
export function legend(rules, flags = []) {
  const marks = MARKS.filter((kind) => kind !== "doubt" || rules.answers === "totals");
  const item = (/** @type {string} */ kind) =>
    html`<li>
      <span class="cell ${kind}" aria-hidden="true"
        >${MARKS.includes(kind) ? html`<span class="peg"></span>` : ""}</span
      >
      ${say(`legend.${kind}`)}
    </li>`;
  return html`<ul class="legend">
    ${[...flags, ...marks, "closed"].map(item)}
  </ul>`;
}
