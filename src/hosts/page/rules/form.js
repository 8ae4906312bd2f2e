// The form for rules of one's own, as data: from rules to its fields, and from its fields to the text of rules.

import { failure } from "../api.js";
import { decksOf, isStraight } from "../board/shapes.js";

/** @import {Cell, Rules} from "../types.js" */
/** @typedef {"rows" | "cols" | "fleet" | "touch" | "turn" | "shots" | "tell" | "answers" | "mirror"} Field */
/** @typedef {Record<Field, string> & {shapes: string[], land: Cell[]}} Form `shapes` has a drawing for each ship. */

/** What a turn is. One choice stands for two rules here, so that they cannot be at odds. */
export const TURNS = ["once", "again", "salvo", "afloat"];
const LONGEST_SIDE = 26;

/** Fills in what earlier releases did not store. @type {(stored: Partial<Form>) => Form} */
export const completed = (stored) => /** @type {Form} */ ({ mirror: "yes", shapes: [], land: [], ...stored });

/** @type {(form: Form) => boolean} */
export const isSalvo = ({ turn }) => turn === "salvo" || turn === "afloat";

/** @type {(word: string) => boolean} */
const isDrawing = (word) => /^[x.@/]+$/i.test(word);

/** @type {(form: Form) => string[]} */
const typedShips = ({ fleet }) => fleet.split(/[\s,;]+/).filter(Boolean);

/** @type {(form: Form) => boolean} */
export const hasShapes = (form) => form.shapes.length > 0 || typedShips(form).some(isDrawing);

/** @param {Rules} rules @returns {Form} */
export function formOf({ rows, cols, shapes, mirror, land, touch, again, tell, salvo, answers }) {
  const isFixedSalvo = Number(salvo) > 1;
  const single = again ? "again" : "once";
  const turn = salvo === "afloat" ? "afloat" : isFixedSalvo ? "salvo" : single;
  const lengths = shapes.filter(isStraight).map((shape) => decksOf(shape).length);
  return {
    rows: String(rows),
    cols: String(cols),
    fleet: lengths.join(", "),
    shapes: shapes.filter((shape) => !isStraight(shape)),
    mirror: mirror ? "yes" : "no",
    land,
    touch,
    turn,
    shots: isFixedSalvo ? salvo : "3",
    tell,
    answers,
  };
}

/** The digits of a whole number that was typed. Undefined for any other text. @param {string} typed */
function digitsOf(typed) {
  return typed.normalize("NFKC").trim().match(/^\d+$/)?.[0];
}

/**
 * The form's board, if its size is right. Land beyond its edge is left out but stays in the form, as a size is
 * smaller for a moment while it is being typed.
 * @param {Form} form
 */
export function watersOf(form) {
  const [rows, cols] = [form.rows, form.cols].map((typed) => Number(digitsOf(typed)));
  if (![rows, cols].every((side) => side >= 1 && side <= LONGEST_SIDE)) return undefined;
  return { rows, cols, land: form.land.filter(({ row, col }) => row < rows && col < cols) };
}

/**
 * The form as the keywords of `newgame`. Of what was typed, only digits and drawings get into the text.
 * @param {Form} form
 */
export function textOf(form) {
  /** @type {(typed: string, key: string) => string} */
  const number = (typed, key) => {
    const digits = digitsOf(typed);
    if (!digits) throw failure(key);
    return digits;
  };
  const typed = typedShips(form).map((word) => (isDrawing(word) ? word : number(word, "error.lengths")));
  const ships = [...typed, ...form.shapes];
  if (ships.length === 0) throw failure("error.lengths");
  const words = [
    `size ${number(form.rows, "error.sides")}x${number(form.cols, "error.sides")}`,
    `fleet ${ships.join(",")}`,
    `touch ${form.touch} tell ${form.tell} again ${form.turn === "again" ? "yes" : "no"}`,
  ];
  if (isSalvo(form)) {
    const salvo = form.turn === "afloat" ? "afloat" : number(form.shots, "error.shots");
    words.push(`salvo ${salvo} answers ${form.answers}`);
  }
  if (hasShapes(form)) words.push(`mirror ${form.mirror}`);
  const land = watersOf(form)?.land ?? [];
  if (land.length > 0) words.push(`land ${land.map(({ row, col }) => `${row} ${col}`).join(", ")}`);
  return words.join(" ");
}
