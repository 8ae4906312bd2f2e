// What has gone wrong between the page and the arena. A lost connection is no error: it mends itself.

import { isSilence } from "../api.js";
import { errorNotice } from "../controls.js";
import { html } from "../vendor/lit-html.js";
import { say } from "../words.js";

export const offlineNote = () => html`<p class="note offline" role="status">${say("arena.offline")}</p>`;

/** @type {(error: unknown, mend?: () => unknown) => unknown} */
export const troubleNotice = (error, mend) => (isSilence(error) ? offlineNote() : errorNotice(error, mend));
