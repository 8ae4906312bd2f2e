// The Analyse view: a position from a game elsewhere.

import { errorText } from "../api.js";
import { board } from "../board/board.js";
import { includes, toggled } from "../board/cells.js";
import { HeatScale } from "../board/heat.js";
import { legend } from "../board/legend.js";
import { marksOf } from "../board/marks.js";
import { button, errorNotice, iconButton, labelled, labelledSelect, select, withValue, working } from "../controls.js";
import { OddsQuery } from "../odds.js";
import { helpButton } from "../rules/help.js";
import { acting } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellName, cellNames, say, utter } from "../words.js";
import { bestMove, objection, oddsCard, proposal } from "./advice.js";
import { Desk } from "./desk.js";
import { AIM, ERASE, MOVE, Tools } from "./tools.js";
import { askForAnswers, volleyButtons } from "./volley.js";

/** @import {Analysis, Cell, Config, Rules} from "../types.js" */

const PRIORS = ["uniform", "human", "auto", "hidden", "robust"];

export class AnalyseView {
  #tools = new Tools();
  #analysis = new OddsQuery();
  /** The buttons go while the next advice is awaited, and the focus has to come back with them. */
  #isAnsweringByKeys = false;
  /** The address whose link was copied last. */
  #copied = "";
  /** The mark that the Move tool has picked up. @type {Cell | undefined} */
  #moving;
  #config;
  #desk;

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
    this.#desk = new Desk(config);
  }

  /** @param {URLSearchParams} address */
  visit(address) {
    return this.#desk.visit(address);
  }

  /** @param {Cell} cell */
  async #tap(cell) {
    const notebook = this.#desk.notebook;
    const { rules } = notebook.position;
    const tool = this.#tools.chosen(rules);
    const mark = notebook.at(cell);
    if (tool === ERASE) {
      await notebook.erase(cell);
    } else if (tool === MOVE) {
      const from = this.#moving;
      this.#moving = mark && !(from && includes([from], cell)) ? cell : undefined;
      if (from && !mark) await notebook.move(from, cell);
    } else if (mark && (tool === AIM || mark.cells.length > 1)) {
      const answers = await askForAnswers(rules, mark);
      if (answers) await notebook.correct({ cells: mark.cells, answers });
    } else if (tool === AIM) {
      this.#desk.state.aimed = toggled(this.#desk.state.aimed, cell);
    } else {
      await notebook.toggle(cell, tool);
    }
  }

  get #isMoving() {
    return this.#tools.chosen(this.#desk.notebook.position.rules) === MOVE;
  }

  get #engine() {
    return Math.max(
      0,
      this.#config.engines.findIndex(({ name }) => name === this.#desk.state.engine),
    );
  }

  update() {
    if (!this.#desk.isRestored) return;
    const { notebook, shots } = this.#desk;
    this.#desk.update();
    const { prior, lots } = this.#desk.state;
    this.#analysis.ask({ position: notebook.position.text, marks: true, shots, prior, lots, engine: this.#engine });
    if (this.#moving && !(this.#isMoving && notebook.at(this.#moving))) this.#moving = undefined;
  }

  draw() {
    if (!this.#desk.isRestored) return working();
    const { position, canUndo, canRedo, isBusy } = this.#desk.notebook;
    const { rules, marks } = position;
    const query = this.#analysis;
    const analysis = this.#desk.isSettled ? query.value : undefined;
    const before = isBusy ? (query.value ?? query.outdated) : query.outdated;
    const outdated = before?.rules.text === rules.text ? before : undefined;
    const odds = (analysis ?? outdated)?.odds;
    const cells = marksOf(rules, marks, odds?.chart);
    const scale = odds && new HeatScale(odds, cells);
    const aimed = this.#moving ? [this.#moving] : this.#desk.state.aimed;
    const noteKeys = (/** @type {MouseEvent} */ event) => (this.#isAnsweringByKeys = event.detail === 0);
    const picture = {
      id: "position",
      title: say("analyse.position"),
      rules,
      marks: cells,
      chart: odds?.chart,
      scale,
      isOutdated: !analysis,
      showsOrder: true,
      flags: { best: analysis?.odds?.best, aimed, wrong: analysis?.why?.cells },
      choose: (/** @type {Cell} */ cell) => this.#tap(cell),
    };
    return html`<div class="columns">
      <section class="copying beside" aria-busy=${isBusy}>
        <h2 class="unseen">${say("tab.analyse")}</h2>
        <div class="row bar">
          ${this.#desk.picker.list()} ${this.#shotsPicker(rules)}
          ${iconButton("undo", say("analyse.undo"), () => this.#desk.retrace("undo"), !canUndo)}
          ${iconButton("redo", say("analyse.redo"), () => this.#desk.retrace("redo"), !canRedo)} ${helpButton(rules)}
        </div>
        ${this.#desk.picker.form()} ${board(picture)} ${this.#tools.draw(rules)} ${this.#notes(analysis)}
        <div class="advice" aria-live="polite" @click=${noteKeys}>${this.#advice(analysis)}</div>
      </section>
      <div class="stack">
        <section class="card">
          ${scale?.legend()} ${legend(rules, ["best"])}
          <p class="soft">${say(rules.answers === "totals" ? "analyse.help.totals" : "analyse.help")}</p>
          ${this.#desk.picker.blurb()}
        </section>
        ${odds ? oddsCard(odds, position, !analysis) : nothing} ${this.#order()} ${this.#sharing()}
      </div>
    </div>`;
  }

  drawn() {
    const answer = document.querySelector(".answers button");
    if (this.#isAnsweringByKeys && answer instanceof HTMLElement) {
      this.#isAnsweringByKeys = false;
      if (document.activeElement === document.body) answer.focus();
    }
  }

  /** @param {Rules} rules */
  #shotsPicker(rules) {
    if (rules.salvo !== "afloat" || rules.volley < 2) return nothing;
    const counts = Array.from({ length: rules.volley }, (_, lost) => rules.volley - lost);
    /** @type {[number, string][]} */
    const options = counts.map((count) => [count, say("analyse.shots", count)]);
    return select(say("shots"), options, this.#desk.shots, (count) => (this.#desk.state.shots = Number(count)));
  }

  /** @param {Analysis | undefined} analysis */
  #advice(analysis) {
    const notebook = this.#desk.notebook;
    const { aimed } = this.#desk.state;
    if (this.#desk.picker.error) return html`<p class="soft">${say("place.norules")}</p>`;
    if (this.#desk.unread) return errorNotice(this.#desk.unread, () => this.#desk.dropText(), say("analyse.discard"));
    if (aimed.length > 0 && !notebook.isBusy) {
      const buttons = volleyButtons(notebook.position.rules, aimed, (volley) => notebook.add(volley));
      return proposal(say("analyse.own"), aimed, "", buttons);
    }
    if (this.#analysis.error) return errorNotice(this.#analysis.error, () => this.#analysis.forget());
    if (analysis?.why) return objection(analysis.why, notebook);
    return analysis?.odds ? bestMove(analysis.odds, notebook) : working();
  }

  /** @param {Analysis | undefined} analysis */
  #notes(analysis) {
    const { dropped } = this.#desk.notebook;
    const other = analysis?.alternative;
    const alternative =
      other &&
      html`<div class="note">
        <p>${say(`analyse.not.${other.sinkings}`, cellNames(other.cells))}</p>
        ${button(say(`analyse.as.${other.sinkings}`), () => this.#desk.notebook.readAs(other.sinkings))}
      </div>`;
    const moving = this.#moving ? say("analyse.move.to", cellName(this.#moving)) : say("analyse.move.from");
    return html`${this.#isMoving ? html`<p class="note" role="status">${moving}</p>` : nothing} ${alternative}
    ${analysis?.odds?.reordered ? html`<p class="note">${say("analyse.reordered")}</p>` : nothing}
    ${dropped > 0 ? html`<p class="note">${say("analyse.dropped", dropped)}</p>` : nothing}`;
  }

  #order() {
    const { marks } = this.#desk.notebook.position;
    if (marks.length === 0) return nothing;
    return html`<section class="card">
      <div class="row ends">
        <h3>${say("analyse.order")}</h3>
        ${button(say("analyse.clear"), () => this.#desk.newGame())}
      </div>
      <ol class="sequence">
        ${marks.map((mark) => html`<li>${utter(mark.name)}</li>`)}
      </ol>
    </section>`;
  }

  #priorPicker() {
    const { state } = this.#desk;
    /** @type {[string, string][]} */
    const options = PRIORS.map((prior) => [prior, say(`prior.${prior}`)]);
    return labelledSelect(say("prior"), options, state.prior, (prior) => (state.prior = prior));
  }

  #sharing() {
    const state = this.#desk.state;
    const leave = () => this.#desk.unread || (state.typed = null);
    const copy = async () => {
      await navigator.clipboard.writeText(location.href);
      this.#copied = this.#desk.address;
    };
    const box = html`<textarea
      rows="3"
      spellcheck="false"
      autocapitalize="off"
      .value=${state.typed ?? state.position}
      @input=${withValue((text) => this.#desk.type(text))}
      @blur=${acting(leave)}
    ></textarea>`;
    /** @type {[string, string][]} */
    const engines = this.#config.engines.map(({ name }) => [name, name]);
    const engineList = labelledSelect(
      say("engine"),
      engines,
      engines[this.#engine][0],
      (name) => (state.engine = name),
    );
    return html`<section class="card">
      ${engines.length > 1 ? engineList : nothing} ${this.#priorPicker()} ${labelled(say("analyse.text"), box)}
      ${this.#desk.unread ? html`<p class="soft alarm">${errorText(this.#desk.unread)}</p>` : nothing}
      ${navigator.clipboard ? button(say(this.#copied === this.#desk.address ? "analyse.copied" : "analyse.copy"), copy) : nothing}
    </section>`;
  }
}
