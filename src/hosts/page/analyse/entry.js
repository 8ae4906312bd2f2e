// The one way to enter a shot: a cell is selected, at first the advised one, and one row of buttons says what it was.
// A tap on the board only selects, so no stray tap changes a mark.

import { failure } from "../api.js";
import { includes, inReadingOrder, toggled } from "../board/cells.js";
import { ask } from "../dialog.js";
import { remembered } from "../memory.js";
import { html } from "../vendor/lit-html.js";
import { cellName, say, utter } from "../words.js";

/** @import {Answer, Cell, Odds} from "../types.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Mark} from "./notebook.js" */

/**
 * @typedef {object} Subject What the row of answers is about.
 * @property {"advice" | "volley" | "own" | "several" | "mark"} kind A `volley` is one that has been begun or aimed.
 * @property {Cell[]} cells The whole move. Empty while the advice is awaited.
 * @property {Cell[]} targets The cells that the next answer is for.
 * @property {Cell[]} [waiting] The cells of a volley that still wait for their answers after this one.
 * @property {Mark} [mark] The mark that is to be corrected.
 */

const NO_SELECTION = {
  /** The selected cell, unless it is the advised one. */
  cell: /** @type {Cell | null} */ (null),
  /** The further marks that are selected, while several cells can be. */
  others: /** @type {Cell[]} */ ([]),
  /** Whether the selected mark goes to the next cell that is tapped. */
  isMoving: false,
  /** The word for which the person is being asked which ship it was. */
  asked: "",
  /** Under totals: what the volley has found so far, in the protocol's words. */
  found: /** @type {string[]} */ ([]),
};

export class Entry {
  state = remembered("analyse entry", { ...NO_SELECTION, isSeveral: false });
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  get #rules() {
    return this.#desk.notebook.position.rules;
  }

  get isTotals() {
    return this.#rules.answers === "totals";
  }

  /** Whether taps gather cells that all get the same answer. */
  get isSeveral() {
    return this.state.isSeveral && !this.isTotals;
  }

  /** Under totals, the answers that have been given so far. */
  get found() {
    return this.state.found.flatMap((words) => this.#rules.marks.filter(({ answer }) => answer === words));
  }

  /** Goes back to the advised cell. */
  reset() {
    Object.assign(this.state, NO_SELECTION);
  }

  /** Drops a selection that the position no longer has room for. */
  update() {
    const { cell, isMoving } = this.state;
    const { rows, cols, land } = this.#rules;
    if (!cell || this.#desk.notebook.isBusy) return;
    const needsMark = isMoving || this.isTotals || this.isSeveral;
    const isOnWater = cell.row < rows && cell.col < cols && !includes(land, cell);
    if (!isOnWater || (needsMark && !this.#desk.notebook.at(cell))) this.reset();
  }

  /** @param {Odds | undefined} odds @returns {Subject} */
  subject(odds) {
    const { notebook } = this.#desk;
    const { cell, others } = this.state;
    const { aimed } = notebook.position;
    const mark = cell ? notebook.at(cell) : undefined;
    if (this.isSeveral && (!mark || aimed.length + others.length > 0)) {
      const cells = [...this.#marked, ...aimed];
      return { kind: "several", cells, targets: cells };
    }
    if (mark) return { kind: "mark", cells: mark.cells, targets: mark.cells, mark };

    const cells = inReadingOrder(aimed.length > 0 ? aimed : (odds?.best ?? []));
    if (cell) {
      // Once a volley has been begun, its other cells wait, whatever the advice would now be.
      const waiting = includes(cells, cell) ? toggled(cells, cell) : aimed;
      return { kind: "own", cells: [cell], targets: [cell], waiting };
    }
    const kind = aimed.length > 0 ? "volley" : "advice";
    return { kind, cells, targets: this.isTotals ? cells : cells.slice(0, 1), waiting: cells.slice(1) };
  }

  /** The marks that are selected. */
  get #marked() {
    const { cell, others } = this.state;
    return cell ? [cell, ...others] : [];
  }

  /** A tap on `cell`, on the board or in the list of shots. @param {Cell} cell */
  async select(cell) {
    const { notebook } = this.#desk;
    const { state } = this;
    const { cell: before, found } = state;
    if (includes(this.#rules.land, cell)) return;
    const mark = notebook.at(cell);
    if (state.isMoving && before) {
      if (mark) throw failure("repeat", cellName(cell));
      this.reset();
      await notebook.move(before, cell);
    } else if (this.isSeveral && mark) {
      const [first = null, ...others] = toggled(this.#marked, cell);
      Object.assign(state, NO_SELECTION, { cell: first, others });
    } else if (this.isSeveral) {
      state.asked = "";
      await notebook.aim(cell);
    } else if (this.isTotals && !mark) {
      Object.assign(state, NO_SELECTION, { found: before ? [] : found });
      await notebook.aim(cell);
    } else {
      Object.assign(state, NO_SELECTION, { cell, found: mark && this.isTotals ? struckOf(mark) : [] });
    }
  }

  async toggleSeveral() {
    const { notebook } = this.#desk;
    const { cell } = this.state;
    this.reset();
    this.state.isSeveral = !this.state.isSeveral;
    await notebook.aimOnly(this.state.isSeveral && cell && !notebook.at(cell) ? [cell] : []);
  }

  /**
   * The answers that a `word` can stand for. If there are several, the person is asked.
   * @param {Answer["word"]} word
   * @param {Subject} subject
   * @param {Odds | undefined} odds
   * @returns {Answer[]}
   */
  meanings(word, { kind, cells, mark }, odds) {
    const [bare, ...fuller] = this.#rules.marks.filter((form) => form.word === word);
    if (kind === "advice" && cells.length === 1 && !this.isTotals)
      return odds?.answers.filter((form) => form.word === word) ?? [];
    if (this.isTotals) {
      const canSink = (/** @type {Answer} */ { sunk }) => !sunk || mark || (odds?.chart.afloat.includes(sunk) ?? true);
      return fuller.length > 0 ? fuller.filter(canSink) : [bare];
    }
    // The analysis works out which ship has sunk, and asks if it cannot. To say "sunk" again is to say more.
    const isLeftOpen = word === "sunk" && mark?.answers[0].word !== word;
    return isLeftOpen ? [bare] : [...fuller, bare];
  }

  /** @param {Answer["word"]} word @param {Subject} subject @param {Odds | undefined} odds */
  say(word, subject, odds) {
    if (this.isTotals && word === "miss") return this.#enterTotals(subject, odds);
    const meanings = this.meanings(word, subject, odds);
    if (meanings.length > 1) this.state.asked = word;
    return meanings.length === 1 ? this.answer(meanings[0], subject) : undefined;
  }

  /** @param {Answer} answer @param {Subject} subject */
  async answer(answer, { kind, targets, waiting = [] }) {
    const { notebook } = this.#desk;
    if (this.isTotals) {
      Object.assign(this.state, { asked: "", found: [...this.state.found, answer.answer] });
      return;
    }
    this.reset();
    const shots = { cells: targets, answers: targets.map(() => answer) };
    if (kind === "mark") await notebook.correct(shots);
    else if (kind === "volley") await notebook.answerNextAimed(answer);
    else await notebook.add(shots, waiting);
  }

  /** Says that all the `cells` which have no answer yet were misses. @param {Subject} subject */
  missAll({ cells }) {
    this.reset();
    return this.#desk.notebook.add({ cells, answers: cells.map(() => this.#rules.marks[0]) }, []);
  }

  /** Enters a volley with what it has found, and misses for the rest. @param {Subject} subject @param {Odds} [odds] */
  async #enterTotals({ cells, mark }, odds) {
    const { notebook, shots } = this.#desk;
    const { found } = this;
    const due = odds?.best.length || shots;
    if (found.length > cells.length) throw failure("advise.count", String(cells.length), String(found.length));
    if (!mark && cells.length !== due) {
      const body = () => html`<p>${say("analyse.size.text", cells.length, due)}</p>`;
      if (!(await ask({ title: say("analyse.size"), body, accept: say("analyse.size.keep") }))) return;
    }
    const volley = { cells, answers: cells.map((_, shot) => found[shot] ?? this.#rules.marks[0]) };
    this.reset();
    await (mark ? notebook.correct(volley) : notebook.add(volley, []));
  }

  /** Totals belong to all their cells together, so the person is asked before a whole volley goes. */
  async erase() {
    const { notebook } = this.#desk;
    const { cell } = this.state;
    const mark = cell && notebook.at(cell);
    if (!mark) return;
    const body = () => html`<p>${say("analyse.erase.text", utter(mark.name))}</p>`;
    const question = { title: say("analyse.erase.title"), body, accept: say("analyse.erase.volley") };
    if (mark.cells.length > 1 && !(await ask(question))) return;
    this.reset();
    await notebook.erase(cell);
  }
}

/** @type {(mark: Mark) => string[]} */
const struckOf = ({ answers }) => answers.filter(({ word }) => word !== "miss").map(({ answer }) => answer);
