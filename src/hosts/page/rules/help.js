// How to play, always for the rules of the game that is on show.

import { shapeIcon, shapeName, shipLabel, shipTag } from "../board/fleet.js";
import { legend } from "../board/marks.js";
import { hasHeads, isStraight } from "../board/shapes.js";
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
function shapeList(rules) {
  const item = (/** @type {string} */ shape) =>
    html`<li>
      <span role="img" aria-label=${shapeName(shape)}>${shapeIcon(shape)}</span>
      <b>×${rules.shapes.filter((other) => other === shape).length}</b>
    </li>`;
  return html`<ul class="shapes">
      ${[...new Set(rules.shapes)].map(item)}
    </ul>
    ${hasHeads(rules) ? html`<p class="soft">${say("help.heads")}</p>` : nothing}`;
}

/** @param {Rules} rules */
function help(rules) {
  const names = rules.fleet.map(
    (_, index) => html`<li><b>${shipTag(rules, index + 1)}</b> ${shipLabel(rules, index + 1)}</li>`,
  );
  return html`${rules.description.map((phrases) => html`<p>${phrases.map(utter).join(" ")}</p>`)}
    ${
      rules.tell === "name" && rules.named
        ? html`<ul>
            ${names}
          </ul>`
        : nothing
    }
    ${rules.shapes.every(isStraight) ? nothing : shapeList(rules)} ${legend(rules)}
    <p class="soft">
      ${say(rules.tell === "name" ? "help.tags" : "help.marks")} <span class="keys">${say("help.keys")}</span>
    </p>`;
}
