// Small pieces that all views are made of. Text only ever goes into a template as text, never as markup.

import { errorText } from "./api.js";
import { acting, isSecondTap } from "./screen.js";
import { html, nothing } from "./vendor/lit-html.js";
import { say } from "./words.js";

/** Each icon is drawn with a round pen, in a square of 24. */
const ICONS = {
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.1",
  theme: "M20 14a8 8 0 1 1-10-10 7 7 0 0 0 10 10z",
  delete: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  close: "M7 7l10 10M17 7 7 17",
  fewer: "M6 12h12",
  more: "M6 12h12M12 6v12",
  first: "M7 6v12M17 6l-6 6 6 6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
};

/**
 * @typedef {object} ButtonOptions
 * @property {string} [kind]
 * @property {boolean} [disabled]
 * @property {boolean} [idle] As `disabled`, but the button keeps the focus.
 * @property {boolean} [pressed]
 * @property {boolean} [once] Whether the button ignores the second half of a double tap, meant for what stood there.
 */

/** @type {(content: unknown, press: () => unknown, options?: ButtonOptions) => unknown} */
export const button = (content, press, { kind = "", disabled = false, idle, pressed, once } = {}) =>
  html`<button
    type="button"
    class=${kind}
    ?disabled=${disabled}
    aria-disabled=${idle || nothing}
    aria-pressed=${pressed ?? nothing}
    @click=${acting(() => idle || (once && isSecondTap) || press())}
  >
    ${content}
  </button>`;

/** @type {(icon: keyof typeof ICONS, name: string, press: () => unknown, disabled?: boolean) => unknown} */
export const iconButton = (icon, name, press, disabled = false) =>
  html`<button
    type="button"
    class="icon"
    aria-label=${name}
    title=${name}
    ?disabled=${disabled}
    @click=${acting(press)}
  >
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[icon]} /></svg>
  </button>`;

/** @type {(change: (value: string) => unknown) => (event: Event) => unknown} */
export const withValue = (change) => acting((event) => change(/** @type {HTMLInputElement} */ (event.target).value));

/**
 * @param {string} name
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} change
 */
export function select(name, options, chosen, change) {
  const option = (/** @type {(typeof options)[0]} */ [value, text]) =>
    html`<option value=${value} .selected=${String(value) === String(chosen)}>${text}</option>`;
  return html`<select aria-label=${name} @change=${withValue(change)}>
    ${options.map(option)}
  </select>`;
}

/** @type {(name: string, control: unknown) => unknown} */
export const labelled = (name, control) => html`<label><span>${name}</span>${control}</label>`;

/** @type {typeof select} */
export const labelledSelect = (name, ...rest) => html`${labelled(name, select(name, ...rest))}`;

/** @type {(pairs: [name: string, value: string | number][]) => unknown} */
export const figures = (pairs) =>
  html`<dl class="figures">
    ${pairs.map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;

/** @type {(error: unknown, mend?: () => unknown, name?: string) => unknown} */
export const errorNotice = (error, mend, name = say("retry")) =>
  error
    ? html`<div class="notice" role="alert">
        <p>${errorText(error)}</p>
        ${mend ? button(name, mend) : nothing}
      </div>`
    : nothing;

/** @type {(text?: string) => unknown} */
export const working = (text = say("working")) => html`<p class="working">${text}</p>`;

/** Scrolls a list, and not the page, to its item that is marked as current. @param {string} selector */
export function scrollToCurrent(selector) {
  const list = document.querySelector(selector);
  const item = list?.querySelector("[aria-current]");
  if (!(list instanceof HTMLElement && item instanceof HTMLElement)) return;
  // Between two moves the list stays where the person has put it.
  const place = `${item.offsetTop} ${item.offsetLeft}`;
  if (list.dataset.current === place) return;
  list.dataset.current = place;
  list.scrollLeft = item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2;
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}
