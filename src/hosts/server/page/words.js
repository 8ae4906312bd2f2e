// The page's language: its phrases and numbers, and the names that the server gives to cells and answers.

/** @import {Answer, Cell, Language} from "./api.js" */

/** @type {Record<string, string[]>} */
const phrases = await (await fetch("/phrases.json")).json();
let column = 0;
/** @type {Language} */
let spoken;

/**
 * Takes the first of `wishes` that the page speaks.
 * @param {Language[]} languages in the order of the phrase table
 * @param {(string | null)[]} wishes
 */
export function speak(languages, wishes) {
  const known = wishes.map((wish) => languages.findIndex(({ code }) => wish?.split("-")[0] === code));
  column = known.find((index) => index >= 0) ?? 0;
  spoken = languages[column];
  document.documentElement.lang = spoken.code;
}

/** @type {() => string} */
export const language = () => spoken.code;

/** @type {(key: string, ...values: (string | number)[]) => string} */
export const say = (key, ...values) => phrases[key][column].replace(/\{(\d)\}/g, (_, index) => String(values[index]));

/** @type {(value: number, digits?: number) => string} */
export const decimal = (value, digits = 1) =>
  (Number(value.toFixed(digits)) + 0).toLocaleString(language(), {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

/** @type {(row: number) => string} */
export const rowLabel = (row) => spoken.rows[row];

/** @type {(col: number) => string} */
export const colLabel = (col) => spoken.cols[col];

/** @type {(cell: Cell) => string} */
export const cellName = ({ row, col }) => spoken.cells[row][col];

/** @type {(answer: Answer) => string} */
export const answerName = ({ answer }) => spoken.answers[answer];
