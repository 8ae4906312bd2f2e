// The page's language: its phrases and numbers, and the names of cells, ships and answers.

/** @import {Answer, Cell, Language, Phrase, Rules, Volley} from "./types.js" */

/** @type {(name: string) => Promise<Record<string, string[]>>} */
const table = async (name) => (await fetch(new URL(name, import.meta.url))).json();

/** Those that the page shares with the terminal, and its own. @type {Record<string, string[]>} */
const phrases = Object.assign({}, ...(await Promise.all([table("phrases.json"), table("page-phrases.json")])));

let column = 0;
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
  // Even setting it to what it is would restyle the whole page.
  if (document.documentElement.lang !== spoken.code) document.documentElement.lang = spoken.code;
}

/** @type {() => string} */
export const language = () => spoken.code;

/** @type {(key: string, ...values: (string | number)[]) => string} */
export const say = (key, ...values) => phrases[key][column].replace(/\{(\d)\}/g, (_, index) => String(values[index]));

/** @type {(phrase: Phrase) => string} */
export const utter = ({ key, values }) => say(key, ...values);

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** They are slow to make. @type {Record<string, Intl.NumberFormat | undefined>} */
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

/** A chance in percent, which is 0 or 100 only if that is sure. @param {number} chance */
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

/** @type {(number: number, rules: Rules) => string} */
export const shipName = (number, rules) =>
  rules.named ? say(`ship.${number}`) : say("ship.numbered", number, rules.fleet[number - 1]);

/** @param {Answer} answer @param {Rules} rules */
export function answerName({ word, sunk, ship, wreck }, rules) {
  if (ship) return say(`answer.${word}`, shipName(ship, rules));
  if (wreck && wreck.length > 1) {
    const { row, col, down, length } = wreck;
    const end = down ? { row: row + length - 1, col } : { row, col: col + length - 1 };
    return say("sunk.wreck", length, cellName(wreck), cellName(end));
  }
  if (word === "sunk") return sunk ? say("sunk", sunk) : say("sunk.some");
  return say(word);
}

/** What a volley found, without its misses. @param {Volley} volley @param {Rules} rules */
export function findings({ cells, answers }, rules) {
  const struck = answers.filter(({ word }) => word !== "miss");
  if (struck.length === 0) return say("volley.missed");
  if (rules.answers !== "totals") {
    const shots = answers.map((answer, index) => `${cellName(cells[index])} ${answerName(answer, rules)}`);
    return shots.filter((_, index) => answers[index].word !== "miss").join("; ");
  }
  const names = struck.map((answer) => answerName(answer, rules));
  /** @param {string} name */
  const counted = (name) => {
    const times = names.filter((other) => other === name).length;
    return times > 1 || name === say("hit") ? `${name} ×${times}` : name;
  };
  return [...new Set(names)].map(counted).join("; ");
}

/** @param {Volley} volley @param {Rules} rules */
export function volleyName(volley, rules) {
  const cells = cellNames(volley.cells);
  if (volley.cells.length === 1) return `${cells} ${answerName(volley.answers[0], rules)}`;
  return `${cells} — ${findings(volley, rules)}`;
}
