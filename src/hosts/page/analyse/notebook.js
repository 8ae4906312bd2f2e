// The marks that a person has copied from a game elsewhere. The Rust code makes every edit, and keeps their history.

import { call, positionText } from "../api.js";
import { includes } from "../board/cells.js";
import { language } from "../words.js";

/** @import {Answer, Cell, Edit, Position, Rules} from "../types.js" */
/** @typedef {{cells: Cell[], answers: Answer[]}} Mark A shot or a volley. */

/** @type {(mark: Mark) => {cells: Cell[], answers: string[]}} */
const asText = ({ cells, answers }) => ({ cells, answers: answers.map(({ answer }) => answer) });

/** @type {(position: Position, cell: Cell) => Mark | undefined} */
const markAt = ({ marks }, cell) => marks.find(({ cells }) => includes(cells, cell));

export class Notebook {
  /** Edits of one kind in a row, as while typing, are one edit. @type {{kind: string, from: Position} | undefined} */
  #run;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {Rules} rules */
  constructor(rules) {
    const text = positionText(rules, []);
    const pending = { draft: text, gaps: [], aimed: [], shots: null };
    /** @type {Position} */
    this.position = { text, ...pending, rules, marks: [], sinkings: null, earlier: [], later: [] };
  }

  /** Whether the position is about to change. */
  get isBusy() {
    return this.#waiting > 0;
  }

  get canUndo() {
    return canUndo(this.position);
  }

  get canRedo() {
    return this.position.later.length > 0;
  }

  /** How many marks the last changes of the rules have left out. */
  get dropped() {
    const count = (/** @type {Position} */ { marks }) => marks.flatMap(({ cells }) => cells).length;
    return this.#run?.kind === "rules" ? count(this.#run.from) - count(this.position) : 0;
  }

  /** @param {Cell} cell */
  at(cell) {
    return markAt(this.position, cell);
  }

  /**
   * Starts from a position that was remembered. Release 2 kept the volley's cells and size beside it.
   * @param {{position: string, earlier: string[], later: string[], aimed?: Cell[], shots?: number}} kept
   */
  restore({ position, earlier, later, aimed = [], shots }) {
    const edits = [...aimed.map((aim) => ({ aim })), ...(shots ? [{ shots }] : [])];
    return this.#inTurn(async () => {
      this.position = await call("position", { position, earlier, later, edits });
    });
  }

  undo() {
    return this.#edit((position) => (canUndo(position) ? ["undo"] : []));
  }

  redo() {
    return this.#edit(({ later }) => (later.length > 0 ? ["redo"] : []));
  }

  clear() {
    return this.#edit(({ rules }) => [{ replace: positionText(rules, []) }]);
  }

  /** Chooses how sunk marks side by side are read. @param {"wrecks" | "shots"} sinkings */
  readAs(sinkings) {
    return this.#edit(() => [{ sinkings }]);
  }

  /**
   * Gives `cell` that answer, or erases the mark if the cell has that answer already.
   * @param {Cell} cell
   * @param {Answer} answer
   */
  toggle(cell, answer) {
    const mark = asText({ cells: [cell], answers: [answer] });
    return this.#edit((position) => {
      const before = markAt(position, cell);
      if (!before) return [{ add: mark }];
      return [before.answers[0].answer === answer.answer ? { erase: [cell] } : { correct: mark }];
    });
  }

  /** Erases the mark on `cell`, with the rest of its volley. @param {Cell} cell */
  erase(cell) {
    return this.#edit((position) => (markAt(position, cell) ? [{ erase: [cell] }] : []));
  }

  /**
   * Adds a volley, in the place of an erased mark if there is one. Only totals keep the volley's cells together.
   * @param {Mark} volley
   */
  add(volley) {
    return this.#edit(({ rules }) => additions(rules, volley));
  }

  /**
   * Adds a volley at the end. The answers to the advice belong to a new move, and so come last.
   * @param {Mark} volley
   */
  append(volley) {
    return this.#edit(({ rules }) => ["closegaps", ...additions(rules, volley)]);
  }

  closeGaps() {
    return this.#edit(() => ["closegaps"]);
  }

  /** Adds `cell` to the volley that is being aimed, or takes it out. @param {Cell} cell */
  aim(cell) {
    return this.#edit((position) => (markAt(position, cell) ? [] : [{ aim: cell }]));
  }

  /** @param {number} shots */
  setShots(shots) {
    return this.#edit(() => [{ shots }]);
  }

  /** Moves the mark on `cell` so many places later in the order. @param {Cell} cell @param {number} steps */
  shift(cell, steps) {
    return this.#edit(({ marks }) => {
      const place = marks.findIndex(({ cells }) => includes(cells, cell));
      return place < 0 ? [] : [{ reorder: { cell, place: Math.max(0, place + steps) } }];
    });
  }

  /** @param {Mark} mark */
  correct(mark) {
    return this.#edit(() => [{ correct: asText(mark) }]);
  }

  /** @param {Cell} from @param {Cell} to */
  move(from, to) {
    return this.#edit(() => [{ move: { from, to } }]);
  }

  /** Puts `choice` in the place of the answer that said too little. @param {Cell} cell @param {Answer} choice */
  settle(cell, choice) {
    const { cells, answers } = this.at(cell) ?? { cells: [cell], answers: [choice] };
    const isVague = (/** @type {Answer} */ { answer, word, sunk, ship, wreck }) =>
      word === choice.word && answer !== choice.answer && !ship && !wreck && (sunk === 0 || sunk === choice.sunk);
    return this.correct({ cells, answers: answers.with(Math.max(0, answers.findIndex(isVague)), choice) });
  }

  /** Keeps the marks that still fit. Rules that are only passed on the way cost no marks. @param {Rules} rules */
  changeRules(rules) {
    return this.#edit(() => [{ rules: rules.text }], "rules");
  }

  /** Bare results are read under the current rules. @param {string} text @param {{run?: string, shots?: number}} how */
  load(text, { run, shots }) {
    const whole = (/** @type {Rules} */ rules) => (text.includes("|") ? text : `${rules.text} | ${text}`);
    return this.#edit(({ rules }) => [{ replace: whole(rules) }, ...(shots ? [{ shots }] : [])], run);
  }

  /**
   * @param {(position: Position) => Edit[]} choose Is given the position as the edits before it have left it.
   * @param {string} [kind] The kind of the run that the edit belongs to.
   */
  #edit(choose, kind) {
    return this.#inTurn(async () => {
      const from = kind && this.#run?.kind === kind ? this.#run.from : this.position;
      const { draft, earlier, later } = from;
      const edits = choose(this.position);
      this.position = await call("position", { position: draft, earlier, later, edits, language: language() });
      this.#run = kind ? { kind, from } : undefined;
    });
  }

  /**
   * Does `work` after all earlier work, as taps can come faster than their answers.
   * @param {() => Promise<unknown>} work
   */
  async #inTurn(work) {
    const done = this.#queue.then(work);
    // Whoever has asked for the edit hears of its failure.
    this.#queue = done.catch(() => {});
    this.#waiting++;
    try {
      await done;
    } finally {
      this.#waiting--;
    }
  }
}

/** @param {Rules} rules @param {Mark} volley @returns {Edit[]} */
function additions(rules, volley) {
  const shots = volley.cells.map((cell, shot) => ({ cells: [cell], answers: [volley.answers[shot]] }));
  return (rules.answers === "totals" ? [volley] : shots).map((mark) => ({ add: asText(mark) }));
}

/** Where the last edit is not known, as behind a link, undo takes the last mark. @param {Position} position */
function canUndo({ earlier, marks }) {
  return earlier.length > 0 || marks.length > 0;
}
