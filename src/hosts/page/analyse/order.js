// The order of the marks, which can be changed.

import { includes } from "../board/cells.js";
import { button } from "../controls.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";

/** @import {Cell, Volley} from "../types.js" */
/** @import {Notebook} from "./notebook.js" */

export class Order {
  /** A cell of the mark that is being shifted. @type {Cell | undefined} */
  #chosen;

  /** @param {Notebook} notebook */
  draw(notebook) {
    const { marks } = notebook.position;
    if (marks.length === 0) return nothing;
    const chosen = this.#chosen;
    const place = marks.findIndex(({ cells }) => chosen && includes(cells, chosen));
    const item = (/** @type {Volley} */ mark, /** @type {number} */ index) => {
      const choose = () => (this.#chosen = index === place ? undefined : mark.cells[0]);
      return html`<li>${button(utter(mark.name), choose, { pressed: index === place })}</li>`;
    };
    const shift = (/** @type {string} */ key, /** @type {number} */ steps) =>
      button(say(key), () => chosen && notebook.shift(chosen, steps), { idle: place < 0 || !marks[place + steps] });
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
}
