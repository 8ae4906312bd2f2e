// The page's language: its phrases and numbers, and the names of cells.

/** @import {Cell, Language, Phrase} from "./types.js" */

/** @type {(name: string) => Promise<Record<string, string[]>>} */
const table = async (name) => (await fetch(new URL(name, import.meta.url))).json();

/**
 * The phrases that the page shares with the terminal, and its own. The terminal words a sinking as it is typed there,
 * and the page's table rewords it for someone who only reads it.
 * @type {Record<string, string[]>}
 */
const phrases = Object.assign({}, ...(await Promise.all([table("phrases.json"), table("page-phrases.json")])));

// The browser's language serves until `speak` is called, for the message that the engine cannot be started.
let column = Math.max(0, phrases["language.code"].indexOf(navigator.language.split("-")[0]));
/** @type {Language} */
let spoken;

/**
 * Takes the first of `wishes` that the page speaks.
 * @param {Language[]} languages In the order of the phrase tables.
 * @param {(string | null)[]} wishes
 */
export function speak(languages, wishes) {
  const known = wishes.map((wish) => languages.findIndex(({ code }) => wish?.split("-")[0] === code));
  column = known.find((index) => index >= 0) ?? 0;
  spoken = languages[column];
  // Even setting `lang` to the value that it has would restyle the whole page.
  if (document.documentElement.lang !== spoken.code) document.documentElement.lang = spoken.code;
}

/** @type {() => Language["code"]} */
export const language = () => spoken.code;

/** @type {(key: string, ...values: (string | number)[]) => string} */
export const say = (key, ...values) => phrases[key][column].replace(/\{(\d)\}/g, (_, index) => String(values[index]));

/** What the Rust code has worded. @param {Phrase} phrase @returns {string} */
export function utter(phrase) {
  if (typeof phrase === "string") return phrase;
  if ("key" in phrase) return say(phrase.key, ...phrase.values.map(utter));
  if ("items" in phrase) return phrase.items.map(utter).join(phrase.separator);
  return "decimal" in phrase ? decimal(phrase.decimal) : cellName(phrase);
}

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The number formats are kept, as they are slow to make. @type {Record<string, Intl.NumberFormat | undefined>} */
const formats = {};

/** @param {number} value */
export function decimal(value, digits = 1) {
  const format = (formats[`${language()} ${digits}`] ??= new Intl.NumberFormat(language(), {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  }));
  return format.format(value);
}

/** A time in ms since 1970, with its date. @type {(time: number) => string} */
export const when = (time) => new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

/** A chance in percent, which is 0 or 100 only if the outcome is sure. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1";
  return String(chance < 1 ? Math.min(Math.round(100 * chance), 99) : 100);
}

/** @type {(row: number) => string} */
export const rowLabel = (row) => spoken.rows[row];

/** @type {(col: number) => string} */
export const colLabel = (col) => spoken.cols[col];

/** @type {(cell: Cell) => string} */
export const cellName = ({ row, col }) => spoken.cells[row][col];

/** @type {(cells: Cell[]) => string} */
export const cellNames = (cells) => cells.map(cellName).join(" ");
