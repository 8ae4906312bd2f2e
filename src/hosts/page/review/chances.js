// The picture of a whole game: each side's chance to win before every move.

import { call } from "../api.js";
import { errorNotice } from "../controls.js";
import { acting } from "../screen.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { percent, say, utter } from "../words.js";
import { InParts } from "./parts.js";

/** @import {Recorded} from "../types.js" */

export class Chances extends InParts {
  /** The first side's chance before each move, as far as it has come. @type {number[]} */
  #chances = [];
  #record;
  #recorded;

  /** @param {string} record @param {Recorded} recorded */
  constructor(record, recorded) {
    super();
    this.#record = record;
    this.#recorded = recorded;
  }

  /** @override */
  get isDone() {
    return this.#recorded.summary.solo || this.#chances.length >= this.#recorded.history.length;
  }

  /** @override @protected @param {AbortSignal} signal */
  async fetchPart(signal) {
    const { chances } = await call("chances", { record: this.#record, from: this.#chances.length }, signal);
    this.#chances.push(...chances);
  }

  /** The chances, and after them the result if a fleet has been sunk. */
  get #points() {
    const { winner, forfeit } = this.#recorded.summary;
    return this.isDone && winner !== null && !forfeit ? [...this.#chances, 1 - winner] : this.#chances;
  }

  /**
   * @param {number} now The index of the move on show, among the moves of both sides.
   * @param {(index: number) => void} jump
   */
  draw(now, jump) {
    const { summary, history } = this.#recorded;
    if (summary.solo || history.length === 0) return nothing;
    const points = this.#points;
    const edge = points.map((chance, move) => `${move},${1 - chance}`).join(" ");
    const end = Math.max(points.length - 1, 0);
    /** @param {MouseEvent} event */
    const pick = (event) => {
      const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
      jump(Math.max(0, Math.round((history.length * (event.clientX - box.left)) / box.width)));
    };
    const chance = points.at(now);
    const shares = chance === undefined ? [] : [chance, 1 - chance];
    const share = (/** @type {number} */ one) =>
      html`<span>
        <i class="side-${one}"></i><bdi>${utter(summary.titles[one])}</bdi>
        ${shares.length > 0 ? html`<b>${percent(shares[one])}%</b>` : nothing}
      </span>`;
    return html`<figure class="chances" aria-busy=${!this.isDone}>
        <figcaption>${share(0)} <span class="soft">${say("chances")}</span> ${share(1)}</figcaption>
        <svg
          viewBox="0 0 ${history.length} 1"
          preserveAspectRatio="none"
          role="img"
          aria-label=${say("chances.about")}
          @click=${acting(pick)}
        >
          ${svg`<polygon class="side-1" points="0,0 ${edge} ${end},0" />
          <polygon class="side-0" points="0,1 ${edge} ${end},1" />
          <path class="even" d="M0 0.5H${history.length}" />
          <path class="now" d="M${now} 0V1" />`}
        </svg>
      </figure>
      ${errorNotice(this.error, () => (this.error = undefined))}`;
  }
}
