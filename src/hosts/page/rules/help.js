// How to play, always for the rules of the game that is on show.

import { shipLabel } from "../board/fleet.js";
import { legend } from "../board/marks.js";
import { iconButton } from "../controls.js";
import { ask } from "../dialog.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";

/** @import {Rules} from "../types.js" */

/** @param {Rules | undefined} rules */
export function helpButton(rules) {
  const show = () => rules && ask({ title: say("help"), body: () => help(rules) });
  return iconButton("help", say("help"), show, !rules);
}

/** @param {Rules} rules */
function help(rules) {
  const names = rules.fleet.map((_, index) => html`<li>${shipLabel(rules, index + 1)}</li>`);
  return html`${rules.description.map((phrases) => html`<p>${phrases.map(utter).join(" ")}</p>`)}
    ${
      rules.tell === "name" && rules.named
        ? html`<ol class="names">
            ${names}
          </ol>`
        : nothing
    }
    ${legend(rules)}
    <p class="soft">${say("help.marks")}</p>`;
}
