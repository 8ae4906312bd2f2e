// The games that can go on, for the first screen.

import { button } from "../controls.js";
import { rulesName } from "../rules/picker.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter, when } from "../words.js";

/** @import {OwnGames} from "../listing.js" */
/** @import {Config} from "../types.js" */

/** The rest are in Review. */
const MOST_SHOWN = 2;

/** @param {Config} config @param {OwnGames} own @param {(id: string) => unknown} resume */
export function drawUnfinished(config, { listing }, resume) {
  const games = (listing?.items ?? []).flatMap(({ id, summary, time }) =>
    id && summary?.resumable ? [{ id, summary, time }] : [],
  );
  if (games.length === 0) return nothing;
  const row = (/** @type {(typeof games)[0]} */ { id, summary, time }) =>
    html`<li class="note">
      <p>
        <b>${summary.titles.map(utter).join(" – ")}</b>
        <span class="soft">${rulesName(config, summary.rules)} · ${when(time ?? 0)}</span>
      </p>
      ${button(say("game.resume"), () => resume(id), { once: true })}
    </li>`;
  const more = games.length - MOST_SHOWN;
  return html`<ul class="unfinished" aria-label=${say("game.unfinished")}>
    ${games.slice(0, MOST_SHOWN).map(row)}
    ${more > 0 ? html`<li><a href="#review">${say("game.unfinished.more", more)}</a></li>` : nothing}
  </ul>`;
}
