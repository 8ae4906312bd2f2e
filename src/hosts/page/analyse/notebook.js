// The marks that a person has copied from a game elsewhere. The Rust code makes every edit, and keeps their history.

import { call, positionText } from "../api.js";
import { includes, inReadingOrder } from "../board/cells.js";
import { redraw } from "../screen.js";
import { language } from "../words.js";

/** @import {Answer, Cell, Edit, Position, Rules, Volley} from "../types.js" */
/** @typedef {{cells: Cell[], answers: Answer[]}} Mark A shot or a volley. */

/** @type {(mark: Mark) => {cells: Cell[], answers: string[]}} */
const asText = ({ cells, answers }) => ({ cells, answers: answers.map(({ answer }) => answer) });

/** @type {(position: Position, cell: Cell) => Volley | undefined} */
const markAt = ({ marks }, cell) => marks.find(({ cells }) => includes(cells, cell));

export class Notebook {
  /** Edits of one kind in a row, as while typing, are one edit. @type {{kind: string, from: Position} | undefined} */
  #run;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  /** The language of the position's `words`. */
  #language = "";

  /** @param {Rules} rules */
  constructor(rules) {
    const text = positionText(rules, []);
    const pending = { draft: text, words: text, aimed: [], shots: null };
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
      this.position = await call("position", { position, earlier, later, edits, language: this.#speak() });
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

  /** Erases the mark on `cell`, with the rest of its volley. @param {Cell} cell */
  erase(cell) {
    return this.#edit((position) => (markAt(position, cell) ? [{ erase: [cell] }] : []));
  }

  /**
   * Adds shots at the end, or corrects those that are there. Only totals keep their cells together.
   * @param {Mark} shots
   * @param {Cell[]} aimed The cells that then wait for their answers.
   */
  add(shots, aimed) {
    return this.#edit((position) => [...aiming(position, aimed), ...additions(position, shots)]);
  }

  /** Answers the first of the aimed cells, as they stand when the earlier edits have been made. @param {Answer} answer */
  answerNextAimed(answer) {
    const first = (/** @type {Position} */ { aimed }) => inReadingOrder(aimed).slice(0, 1);
    return this.#edit((position) => additions(position, { cells: first(position), answers: [answer] }));
  }

  /** @param {Cell[]} cells */
  aimOnly(cells) {
    return this.#edit((position) => aiming(position, cells));
  }

  /** Has the position put into the page's language, if that has changed. */
  translate() {
    if (this.#language !== language() && !this.isBusy) this.#edit(() => []).then(redraw, console.warn);
  }

  #speak() {
    return (this.#language = language());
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
      this.position = await call("position", { position: draft, earlier, later, edits, language: this.#speak() });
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

/** The edits after which only `cells` are aimed at. @param {Position} position @param {Cell[]} cells @returns {Edit[]} */
const aiming = ({ aimed }, cells) => [...aimed, ...cells].map(({ row, col }) => ({ aim: { row, col } }));

/** @param {Position} position @param {Mark} volley @returns {Edit[]} */
function additions(position, volley) {
  const shots = volley.cells.map((cell, shot) => ({ cells: [cell], answers: [volley.answers[shot]] }));
  const edit = (/** @type {Mark} */ mark) =>
    markAt(position, mark.cells[0]) ? { correct: asText(mark) } : { add: asText(mark) };
  return (position.rules.answers === "totals" ? [volley] : shots).map(edit);
}

/** Where the last edit is not known, as behind a link, undo takes the last mark. @param {Position} position */
function canUndo({ earlier, marks }) {
  return earlier.length > 0 || marks.length > 0;
}
