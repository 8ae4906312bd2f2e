// The marks that a person has copied from a game elsewhere, in their order, and the changes that can be taken back.

import { call, positionText } from "../api.js";
import { includes, keyOf } from "../board/cells.js";
import { language } from "../words.js";

/** @import {Answer, Cell, Position, Rules, Volley} from "../types.js" */

/** @type {(position: Position) => string} */
const textOf = ({ rules, marks, sinkings }) => positionText(rules, marks) + (sinkings ? ` | ${sinkings}` : "");

export class Notebook {
  /** @type {Position[]} */
  #earlier = [];
  /** What the last change was, if further ones of its kind are to be one change with it. */
  #run = "";
  /** The mark that the last change has erased. @type {{key: string, index: number} | undefined} */
  #erased;
  /** Goes up with every change, so that one that took long cannot replace a later one. */
  #changes = 0;

  /** @param {Position} position */
  constructor(position) {
    this.position = position;
  }

  get text() {
    return textOf(this.position);
  }

  get canUndo() {
    return this.#earlier.length > 0 || this.position.marks.length > 0;
  }

  /** How many marks the last changes of the rules have left out. */
  get dropped() {
    const count = (/** @type {Position} */ { marks }) => marks.flatMap(({ cells }) => cells).length;
    return this.#run === "rules" ? count(this.#earlier[this.#earlier.length - 1]) - count(this.position) : 0;
  }

  /** @param {Position} position */
  #set(position, run = "") {
    if (!run || run !== this.#run) this.#earlier.push(this.position);
    this.#replace(position, run);
  }

  /** @param {Position} position */
  #replace(position, run = "") {
    this.position = position;
    this.#run = run;
    this.#erased = undefined;
    this.#changes++;
  }

  /** @param {Volley[]} marks */
  #setMarks(marks) {
    this.#set({ ...this.position, marks });
  }

  /** Takes back the last change, or where that is not known, as after a reload, the last mark. */
  undo() {
    this.#replace(this.#earlier.pop() ?? { ...this.position, marks: this.position.marks.slice(0, -1) });
  }

  clear() {
    this.#set({ rules: this.position.rules, marks: [] });
  }

  /** Chooses how sunk marks side by side are read. @param {string} sinkings */
  readAs(sinkings) {
    this.#set({ ...this.position, sinkings });
  }

  /** Starts from a position that was remembered. @param {string} text */
  async restore(text) {
    this.#replace(await call("position", { position: text }));
  }

  /** -1 if it has no mark. @param {Cell} cell */
  indexOf(cell) {
    return this.position.marks.findIndex(({ cells }) => includes(cells, cell));
  }

  /** A correction keeps its place, also one that is made by erasing first. @param {Cell} cell @param {Answer} answer */
  mark(cell, answer) {
    const { marks } = this.position;
    const mark = { cells: [cell], answers: [answer] };
    const index = this.indexOf(cell);
    const place = this.#erased?.key === keyOf(cell) ? this.#erased.index : marks.length;
    this.#setMarks(index < 0 ? marks.toSpliced(place, 0, mark) : marks.with(index, mark));
  }

  /** With the rest of its volley. @param {Cell} cell */
  erase(cell) {
    const index = this.indexOf(cell);
    if (index < 0) return;
    this.#setMarks(this.position.marks.toSpliced(index, 1));
    this.#erased = { key: keyOf(cell), index };
  }

  /** Only totals keep its cells together. @param {Volley} volley */
  add(volley) {
    const { rules, marks } = this.position;
    const cells = volley.cells.map(({ row, col }) => ({ row, col }));
    const singles = cells.map((cell, shot) => ({ cells: [cell], answers: [volley.answers[shot]] }));
    this.#setMarks([...marks, ...(rules.answers === "totals" ? [{ ...volley, cells }] : singles)]);
  }

  /** @param {number} index @param {Answer[]} answers */
  correct(index, answers) {
    const { marks } = this.position;
    this.#setMarks(marks.with(index, { ...marks[index], answers }));
  }

  /** Puts `choice` in the place of the answer that said too little. @param {Cell} cell @param {Answer} choice */
  settle(cell, choice) {
    const index = this.indexOf(cell);
    const { answers } = this.position.marks[index];
    const isVague = (/** @type {Answer} */ { answer, word, sunk, ship, wreck }) =>
      word === choice.word && answer !== choice.answer && !ship && !wreck && (sunk === 0 || sunk === choice.sunk);
    this.correct(index, answers.with(Math.max(0, answers.findIndex(isVague)), choice));
  }

  /**
   * Keeps the marks that still fit. They come from before the first of several changes in a row, so that rules which
   * are passed on the way, as while typing, cost none.
   * @param {Rules} rules
   */
  changeRules(rules) {
    const from = this.#run === "rules" ? this.#earlier[this.#earlier.length - 1] : this.position;
    return this.#read({ position: textOf(from), rules: rules.text }, "rules");
  }

  /** Bare results are read under the rules in force. @param {string} text @param {string} [run] */
  load(text, run) {
    const position = text.includes("|") ? text : `${this.position.rules.text} | ${text}`;
    return this.#read({ position, language: language() }, run);
  }

  /** @param {object} request @param {string} [run] */
  async #read(request, run) {
    const change = ++this.#changes;
    const position = await call("position", request);
    const isNew = textOf(position) !== this.text;
    if (change === this.#changes && isNew) this.#set(position, run);
  }
}
