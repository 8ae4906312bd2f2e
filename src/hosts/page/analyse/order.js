// The order of the marks, which can be changed.

import { includes } from "../board/cells.js";
import { button } from "../controls.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";

/** @import {Volley} from "../types.js" */
/** @import {Entry} from "./entry.js" */
/** @import {Notebook} from "./notebook.js" */

/** @param {Notebook} notebook @param {Entry} entry */
export function orderCard(notebook, entry) {
  const { marks } = notebook.position;
  if (marks.length === 0) return nothing;
  const { cell } = entry.state;
  const place = marks.findIndex(({ cells }) => cell && includes(cells, cell));
  const item = (/** @type {Volley} */ mark, /** @type {number} */ index) =>
    html`<li>${button(utter(mark.name), () => entry.select(mark.cells[0]), { pressed: index === place })}</li>`;
  const shift = (/** @type {string} */ key, /** @type {number} */ steps) =>
    button(say(key), () => cell && notebook.shift(cell, steps), { idle: place < 0 || !marks[place + steps] });
  return html`<section class="card">
    <div class="row ends">
      <h3>${say("analyse.order")}</h3>
      <div class="row">${shift("analyse.earlier", -1)} ${shift("analyse.later", 1)}</div>
    </div>
    <ol class="sequence">
      ${marks.map(item)}
    </ol>
    <p class="soft">${say("analyse.order.help")}</p>
  </section>`;
}
