// Links to a room, ready to be copied or sent.

import { button } from "../controls.js";
import { isLocal } from "../game/score.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";

/** @import {Config} from "../types.js" */

/** The link that was copied last. */
let copied = "";

/**
 * The arena's address for links. The host may have opened the page by an address that only their machine knows.
 * @param {Config} config
 */
export function arenaAddress({ arena }) {
  const own = new URL(".", location.href);
  return isLocal(own) && arena && !isLocal(new URL(arena)) ? new URL(arena) : own;
}

/** @type {(view: string, values: Record<string, string | number>) => string} */
export const addressOf = (view, values) =>
  `${view}?${new URLSearchParams(Object.entries(values).map(([name, value]) => [name, String(value)]))}`;

/** After the `#`, a key reaches no server's log. @type {(key: string) => string} */
export const hashFor = (key) => addressOf("#play", { game: key });

/** @param {Config} config @param {string} title @param {string} key @param {string} [kind] */
export function drawLink(config, title, key, kind = "") {
  const url = arenaAddress(config) + hashFor(key);
  const id = `link-${key}`;
  const select = () => /** @type {HTMLInputElement} */ (document.getElementById(id)).select();
  // Over plain HTTP there is no `navigator.clipboard`.
  const copy = () => {
    select();
    if (document.execCommand("copy")) copied = url;
  };
  const share = () => navigator.share({ url }).catch(console.warn);
  return html`<div class="row bottom link">
    <label><span>${title}</span><input id=${id} readonly .value=${url} @focus=${select} /></label>
    ${button(say(copied === url ? "arena.copied" : "arena.copy"), copy, { kind })}
    ${"share" in navigator ? button(say("share"), share) : nothing}
  </div>`;
}

/** @param {Config} config */
export function drawReach(config) {
  if (!isLocal(arenaAddress(config))) return nothing;
  return html`<p class="note">
    <span>${say("arena.local")} <code>--listen 0.0.0.0</code></span>
  </p>`;
}
