// The Analyse view: a position from a game elsewhere.

import { Query, errorText } from "../api.js";
import { board } from "../board/board.js";
import { includes } from "../board/cells.js";
import { fleetRow } from "../board/fleet.js";
import { HeatScale, mapPicker } from "../board/heat.js";
import { legend, marksOf } from "../board/marks.js";
import { hasOnlyHeads } from "../board/shapes.js";
import { button, errorNotice, iconButton, labelled, labelledSelect, select, withValue, working } from "../controls.js";
import { OddsQuery } from "../odds.js";
import { helpButton } from "../rules/help.js";
import { acting } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellName, cellNames, say } from "../words.js";
import { objection, oddsCard, proposal, worth } from "./advice.js";
import { askForAnswers, shotButtons, volleyButtons } from "./answers.js";
import { Desk, PRIORS } from "./desk.js";
import { Order } from "./order.js";
import { AIM, ERASE, MOVE, Tools } from "./tools.js";

/** @import {Analysis, Cell, Config, Odds, Rules} from "../types.js" */

/** @param {Rules} rules */
function helpKey(rules) {
  if (rules.answers === "totals") return "analyse.help.totals";
  return hasOnlyHeads(rules) ? "analyse.help.heads" : "analyse.help";
}

export class AnalyseView {
  #tools = new Tools();
  #order = new Order();
  #analysis = new OddsQuery();
  /** What the volley that is to be answered can have found. */
  #hits = new Query("hits", { isSlow: true });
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
    if (includes(rules.land, cell)) return;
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
      await notebook.aim(cell);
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
    const { text, aimed } = notebook.position;
    const cells = aimed.length > 0 ? aimed : (this.#analysis.value?.odds?.best ?? []);
    if (aimed.length > 0 || cells.length > 1)
      this.#hits.ask({ position: text, cells: cells.map(({ row, col }) => ({ row, col })) });
    else this.#hits.forget();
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
    const scale = odds && new HeatScale(rules, odds, cells);
    const aimed = this.#moving ? [this.#moving] : position.aimed;
    const picture = {
      id: "position",
      title: say("analyse.position"),
      rules,
      marks: cells,
      chart: odds?.chart,
      scale,
      isOutdated: !analysis,
      showsOrder: true,
      flags: { best: analysis?.odds?.best, aimed, wrong: analysis?.why?.unfinished ? [] : analysis?.why?.cells },
      choose: (/** @type {Cell} */ cell) => this.#tap(cell),
    };
    return html`<div class="columns">
      <section class="copying beside" aria-busy=${isBusy}>
        <h2 class="unseen">${say("tab.analyse")}</h2>
        <div class="row bar">
          ${this.#desk.picker.list()}
          ${iconButton("undo", say("analyse.undo"), () => this.#desk.retrace("undo"), !canUndo)}
          ${iconButton("redo", say("analyse.redo"), () => this.#desk.retrace("redo"), !canRedo)} ${helpButton(rules)}
        </div>
        ${this.#desk.picker.form()}
        <div class="row afloat">
          ${odds ? fleetRow(rules, marks, odds.chart) : nothing} ${mapPicker(rules)} ${this.#shotsPicker(rules)}
          ${button(say("game.new"), () => this.#desk.newGame())}
        </div>
        ${board(picture)}
        <div class="advice" aria-live="polite">${this.#advice(analysis)}</div>
        ${this.#tools.draw(rules)} ${this.#notes(analysis)}
      </section>
      <div class="stack">
        <section class="card">
          ${scale?.legend()} ${legend(rules, ["best"])}
          <p class="soft">${say(helpKey(rules))}</p>
          ${this.#desk.picker.blurb()}
        </section>
        ${odds ? oddsCard(odds, position, !analysis) : nothing} ${this.#order.draw(this.#desk.notebook)}
        ${this.#sharing()}
      </div>
    </div>`;
  }

  /** @param {Rules} rules */
  #shotsPicker(rules) {
    if (rules.salvo !== "afloat" || rules.volley < 2) return nothing;
    const counts = Array.from({ length: rules.volley }, (_, lost) => rules.volley - lost);
    /** @type {[number, string][]} */
    const options = counts.map((count) => [count, say("analyse.shots", count)]);
    return select(say("shots"), options, this.#desk.shots, (count) => this.#desk.notebook.setShots(Number(count)));
  }

  /** @param {Analysis | undefined} analysis */
  #advice(analysis) {
    const notebook = this.#desk.notebook;
    const { rules, aimed } = notebook.position;
    if (this.#desk.picker.error) return html`<p class="soft">${say("place.norules")}</p>`;
    if (this.#desk.unread) return errorNotice(this.#desk.unread, () => this.#desk.dropText(), say("analyse.discard"));
    if (aimed.length > 0) {
      const cells = notebook.isBusy ? [] : aimed;
      const buttons = volleyButtons(rules, cells, this.#known(analysis?.odds), (volley) => notebook.add(volley));
      return proposal(say("analyse.own"), aimed, "", buttons);
    }
    if (this.#analysis.error) return errorNotice(this.#analysis.error, () => this.#analysis.forget());
    if (analysis?.why) return objection(analysis.why, notebook);
    return this.#bestMove(analysis?.odds);
  }

  /** @param {Odds | undefined} odds Undefined while the odds are awaited. */
  #bestMove(odds) {
    const { notebook, shots } = this.#desk;
    const { rules, marks } = notebook.position;
    const best = odds?.best ?? [];
    if (odds && best.length === 0) {
      const fired = marks.flatMap(({ cells }) => cells).length;
      return html`<p class="note">${say("analyse.over")} ${say("analyse.shots.fired", fired)}</p>`;
    }
    const append = notebook.append.bind(notebook);
    const isVolley = (odds ? best.length : shots) > 1;
    const buttons = isVolley
      ? volleyButtons(rules, best, this.#known(odds), append)
      : shotButtons(rules, best, odds?.answers ?? [], append);
    return proposal(say(isVolley ? "review.volley.best" : "review.best"), best, odds ? worth(odds) : "…", buttons);
  }

  /** @param {Odds | undefined} odds */
  #known(odds) {
    const { value, error } = this.#hits;
    // If the possible hits cannot be told, a miss may at least be tried.
    return { counts: odds && (error ? [0] : value?.counts), afloat: odds?.chart.afloat };
  }

  /** @param {Analysis | undefined} analysis */
  #notes(analysis) {
    const { notebook } = this.#desk;
    const { dropped } = notebook;
    const gap = notebook.position.gaps.at(0);
    const held =
      gap !== undefined &&
      html`<div class="note">
        <p>${say("analyse.gap", gap + 1)}</p>
        ${button(say("analyse.gap.close"), () => notebook.closeGaps())}
      </div>`;
    const other = analysis?.alternative;
    const alternative =
      other &&
      html`<div class="note">
        <p>${say(`analyse.not.${other.sinkings}`, cellNames(other.cells))}</p>
        ${button(say(`analyse.as.${other.sinkings}`), () => this.#desk.notebook.readAs(other.sinkings))}
      </div>`;
    const moving = this.#moving ? say("analyse.move.to", cellName(this.#moving)) : say("analyse.move.from");
    return html`${this.#isMoving ? html`<p class="note" role="status">${moving}</p>` : nothing} ${held || nothing}
    ${alternative} ${analysis?.odds?.reordered ? html`<p class="note">${say("analyse.reordered")}</p>` : nothing}
    ${dropped > 0 ? html`<p class="note">${say("analyse.dropped", dropped)}</p>` : nothing}`;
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
      .value=${state.typed ?? this.#desk.notebook.position.text}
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
