// What a tap on the board leaves there.

import { shipLabel } from "../board/fleet.js";
import { button } from "../controls.js";
import { remembered } from "../memory.js";
import { html, nothing } from "../vendor/lit-html.js";
import { capital, say, utter } from "../words.js";

/** @import {Answer, Rules} from "../types.js" */

export const ERASE = "erase";
/** The tool that takes a mark to another cell. */
export const MOVE = "move";
/** The tool that chooses the cells of a volley of which only totals will be told. */
export const AIM = "aim";

export class Tools {
  /** The chosen tool for each way of answering shots: an answer in the protocol's words, or one of the tools above. */
  #chosen = remembered("tools", /** @type {Record<string, string | undefined>} */ ({ totals: AIM }));

  /** @param {Rules} rules @returns {Answer | typeof ERASE | typeof MOVE | typeof AIM} */
  chosen(rules) {
    const name = this.#chosen[rules.answers] ?? "";
    if (name === ERASE || name === MOVE || name === AIM) return name;
    const named = (/** @type {string} */ words) => rules.marks.find(({ answer }) => answer === words);
    return named(name) ?? named(name.split(" ")[0]) ?? rules.marks[0];
  }

  /** @param {Rules} rules */
  draw(rules) {
    const chosen = this.chosen(rules);
    const word = typeof chosen === "string" ? chosen : chosen.word;
    const tool = (/** @type {string} */ name, /** @type {unknown} */ content) =>
      button(content, () => (this.#chosen[rules.answers] = name), { pressed: name === word });
    const markTool = (/** @type {Answer} */ mark) =>
      tool(
        mark.word,
        html`<span class="cell ${mark.word}" aria-hidden="true"><span class="peg"></span></span>
          ${capital(utter(mark.name))}`,
      );
    return html`<div class="tools marking" role="group" aria-label=${say("analyse.tools")}>
        <span aria-hidden="true">${say("analyse.tap")}</span>
        ${rules.answers === "totals" ? tool(AIM, say("analyse.aim")) : nothing}
        ${rules.marks.filter(({ answer, word }) => answer === word).map(markTool)} ${tool(ERASE, say("analyse.erase"))}
        ${tool(MOVE, say("analyse.move"))}
      </div>
      ${typeof chosen === "string" ? nothing : this.#details(rules, chosen)}`;
  }

  /**
   * The buttons that say which ship was struck, for someone who was told.
   * @param {Rules} rules
   * @param {Answer} chosen
   */
  #details(rules, chosen) {
    const forms = rules.marks.filter(({ word }) => word === chosen.word);
    if (forms.length < 2) return nothing;
    const title = say(rules.tell === "name" ? "analyse.ship" : "analyse.length");
    const chip = (/** @type {Answer} */ form) => {
      const name = form.ship ? shipLabel(rules, form.ship) : form.sunk || say("analyse.any");
      return button(name, () => (this.#chosen[rules.answers] = form.answer), { pressed: form === chosen });
    };
    return html`<div class="chips" role="group" aria-label=${title}><span>${title}</span>${forms.map(chip)}</div>`;
  }
}
