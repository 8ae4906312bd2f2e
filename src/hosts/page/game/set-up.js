// The screen before a game: a fleet to place, and the choices beside it.

import { button, errorNotice, working } from "../controls.js";
import { focusSoon, newScreen } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";

/** @import {Rules} from "../types.js" */
/** @import {Placing} from "./placing.js" */

/**
 * @typedef {object} FleetForm
 * @property {Rules | undefined} rules
 * @property {boolean} [hasBadRules]
 * @property {string} title
 * @property {string} doneName
 * @property {(rules: Rules, ships: string) => unknown} done
 * @property {{isBusy: boolean, error: unknown}} progress That of what `done` has asked for.
 */

/** @param {Placing} placing @param {FleetForm} form */
export function drawFleetForm(placing, { rules, hasBadRules, title, doneName, done, progress }) {
  const ships = rules && placing.legalFleet(rules);
  const disabled = !ships || progress.isBusy;
  const missing = hasBadRules ? html`<p class="soft">${say("place.norules")}</p>` : working();
  return html`<section class="placing">
    <h2 tabindex="-1">${title}</h2>
    ${rules ? placing.draw(rules, title) : missing} ${errorNotice(progress.error)}
    ${progress.isBusy ? working() : nothing}
    <div class="row start">
      ${button(say("place.shuffle"), () => rules && placing.shuffle(rules), { disabled: !rules })}
      ${button(doneName, () => rules && ships && done(rules, ships), { kind: "primary", disabled })}
    </div>
  </section>`;
}

/** @param {{title: string, summary: string, fleetForm: unknown, choices: unknown}} parts */
export function drawSetUp({ title, summary, fleetForm, choices }) {
  const change = () => {
    document.querySelector(".choices")?.scrollIntoView();
    focusSoon(".choices :is(select, input)");
  };
  return html`<div class="columns set-up">
    <section>
      <div class="invitation">
        <div>
          <h2 tabindex="-1">${title}</h2>
          <p>${summary}</p>
        </div>
        ${button(say("game.change"), change)}
      </div>
      ${fleetForm}
    </section>
    <section class="card choices">
      <h2 tabindex="-1">${say("game.new")}</h2>
      ${choices} ${button(say("game.chosen"), () => newScreen(), { kind: "primary back-up" })}
    </section>
  </div>`;
}
