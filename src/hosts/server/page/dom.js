// Builds elements. Text only ever goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(className: string, ...children: (Node | string)[]) => HTMLDivElement} */
export const box = (className, ...children) => make("div", { className }, ...children);

/** @type {(text: string, onclick: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (text, onclick, className = "") => make("button", { type: "button", onclick, className }, text);

/** @type {(text: string, control: HTMLElement) => HTMLLabelElement} */
export const labelled = (text, control) => make("label", {}, text, control);

/** @type {(text: string, control: HTMLElement) => HTMLLabelElement} */
export const checkable = (text, control) => make("label", { className: "check" }, control, text);

/**
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 */
export function select(options, chosen, change) {
  const element = make(
    "select",
    {},
    ...options.map(([value, text]) => new Option(text, value, false, value === chosen)),
  );
  element.onchange = () => change(element.value);
  return element;
}

/** @type {(pairs: [name: string, value: string][]) => HTMLDListElement} */
export const figures = (pairs) =>
  make("dl", {}, ...pairs.map(([name, value]) => box("", make("dt", {}, name), make("dd", {}, value))));

/**
 * Keeps a value across reloads of this tab.
 * @template T
 * @param {string} key
 * @param {T} usual
 * @returns {{get: () => T, set: (value: T) => void}}
 */
export function remembered(key, usual) {
  return {
    get: () => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? usual,
    set: (value) => sessionStorage.setItem(key, JSON.stringify(value)),
  };
}
