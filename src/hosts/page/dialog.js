// The one dialog that can lie over the page.

import { button } from "./controls.js";
import { acting, redraw } from "./screen.js";
import { html, nothing } from "./vendor/lit-html.js";
import { say } from "./words.js";

/** @typedef {{title: string, body?: () => unknown, accept?: string, isReady?: () => boolean}} Question */

/** @type {(Question & {answer: (isAccepted: boolean) => void}) | undefined} */
let shown;

/**
 * Shows a question in the dialog. Without `accept` the dialog can only be closed. It cannot be accepted
 * while `isReady` says no.
 * @param {Question} question
 * @returns {Promise<boolean>} Whether the question was accepted.
 */
export function ask(question) {
  return new Promise((answer) => {
    dismiss();
    shown = { ...question, answer };
    redraw();
  });
}

/** @param {boolean} isAccepted */
function close(isAccepted) {
  shown?.answer(isAccepted);
  shown = undefined;
}

export const dismiss = () => close(false);

export function dialog() {
  const content = (/** @type {Question} */ { title, body, accept, isReady = () => true }) =>
    html`<h2 id="dialog-title" tabindex="-1" autofocus>${title}</h2>
      ${body?.()}
      <div class="row end">
        ${button(say(accept ? "cancel" : "close"), dismiss, { once: true })}
        ${accept ? button(accept, () => close(true), { kind: "primary", once: true, disabled: !isReady() }) : nothing}
      </div>`;
  return html`<dialog aria-labelledby="dialog-title" @cancel=${acting(dismiss)}>
    ${shown ? content(shown) : nothing}
  </dialog>`;
}

/** To be called after each drawing. */
export function openOrCloseDialog() {
  const element = document.querySelector("dialog");
  if (!shown) element?.close();
  else if (!element?.open) element?.showModal();
}
