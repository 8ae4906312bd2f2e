// The page's language: its phrases, its numbers, and how it names a cell.

/** @import {Cell, Shot} from "./api.js" */

/** In the order of the phrase table. @type {[code: string, name: string][]} */
export const LANGUAGES = [
  ["en", "English"],
  ["es", "Español"],
  ["ru", "Русский"],
];

/** @type {Record<string, string[]>} */
const phrases = await (await fetch("/phrases.json")).json();
let column = 0;

/** Takes the first of `wishes` that the page speaks. @param {(string | null)[]} wishes */
export function speak(wishes) {
  const known = wishes.map((wish) => LANGUAGES.findIndex(([code]) => wish?.split("-")[0] === code));
  column = known.find((index) => index >= 0) ?? 0;
  document.documentElement.lang = language();
}

/** @type {() => string} */
export const language = () => LANGUAGES[column][0];

/** @type {(key: string, ...values: (string | number)[]) => string} */
export const say = (key, ...values) => phrases[key][column].replace(/\{(\d)\}/g, (_, index) => String(values[index]));

/** @type {(value: number, digits?: number) => string} */
export const decimal = (value, digits = 1) =>
  (Number(value.toFixed(digits)) + 0).toLocaleString(language(), {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

/** In Russian the letters name the columns. @type {(row: number) => string} */
export const rowLabel = (row) => (language() === "ru" ? String(row + 1) : say("letters")[row]);

/** @type {(col: number) => string} */
export const colLabel = (col) => (language() === "ru" ? say("letters")[col] : String(col + 1));

/** @type {(cell: Cell) => string} */
export const cellName = ({ row, col }) =>
  language() === "ru" ? colLabel(col) + rowLabel(row) : rowLabel(row) + colLabel(col);

/** @type {(shot: Pick<Shot, "hit" | "sunk">) => string} */
export const answerName = ({ hit, sunk }) => (sunk ? say("sunk", sunk) : say(hit ? "hit" : "miss"));
