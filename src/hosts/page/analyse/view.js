// The Analyse view: a position from a game elsewhere.

import { errorText, positionText } from "../api.js";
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
import { cellNames, say } from "../words.js";
import { objection, oddsCard, reasonFor } from "./advice.js";
import { Desk, PRIORS } from "./desk.js";
import { Entry } from "./entry.js";
import { orderCard } from "./order.js";
import { answerRow, question, tools } from "./row.js";

/** @import {Analysis, Answer, Cell, Config, Rules} from "../types.js" */
/** @import {Subject} from "./entry.js" */

/** The prior of safe play. */
const SAFE = "auto";
/** @type {Record<string, Answer["word"] | undefined>} */
const KEYS = { KeyM: "miss", KeyH: "hit", KeyS: "sunk" };

/** @param {Rules} rules */
function helpKey(rules) {
  if (rules.answers !== "each") return `analyse.help.${rules.answers}`;
  return hasOnlyHeads(rules) ? "analyse.help.heads" : "analyse.help";
}

export class AnalyseView {
  #analysis = new OddsQuery();
  /** While a mark is being asked about: the odds without that mark. */
  #beforeQuestion = new OddsQuery();
  /** The last odds that were on show, which stay until the next have come. @type {Analysis | undefined} */
  #shown;
  /** The address whose link was copied last. */
  #copied = "";
  #config;
  #desk;
  #entry;

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
    this.#desk = new Desk(config);
    this.#entry = new Entry(this.#desk);
  }

  /** @param {URLSearchParams} address */
  visit(address) {
    if (address.has("position") && !history.state?.isOwn) this.#entry.reset();
    return this.#desk.visit(address);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const word = this.#desk.notebook.position.rules.marks.find(({ word }) => word === KEYS[event.code])?.word;
    const odds = this.#current?.odds;
    const subject = this.#entry.subject(odds);
    if (event.code === "Delete") acting(() => this.#entry.erase())();
    else if (word && !event.repeat && subject.targets.length > 0) acting(() => this.#entry.say(word, subject, odds))();
  }

  /** The analysis of what is on show, once it has come. */
  get #current() {
    return this.#desk.isSettled ? this.#analysis.value : undefined;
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
    const { text, rules, marks } = notebook.position;
    const request = { marks: true, shots, prior, lots, engine: this.#engine };
    this.#analysis.ask({ position: text, ...request });
    this.#entry.update();

    const analysis = this.#current;
    const vague = analysis?.why?.choices.length ? analysis.why.cells[0] : undefined;
    const others = marks.filter(({ cells }) => vague && !includes(cells, vague));
    if (vague) this.#beforeQuestion.ask({ position: positionText(rules, others), ...request });
    else this.#beforeQuestion.forget();
    const latest = vague ? (this.#beforeQuestion.value?.odds ? this.#beforeQuestion.value : undefined) : analysis;
    this.#shown = this.#analysis.error ? undefined : (latest ?? this.#shown);
  }

  draw() {
    if (!this.#desk.isRestored) return working();
    const { notebook } = this.#desk;
    const { position, canUndo, canRedo, isBusy } = notebook;
    const { rules, marks, aimed } = position;
    const analysis = this.#current;
    const odds = this.#shown?.rules.text === rules.text && !this.#desk.unread ? this.#shown.odds : undefined;
    const cells = marksOf(rules, marks, odds?.chart);
    const scale = odds && new HeatScale(rules, odds, cells);
    const subject = this.#entry.subject(analysis?.odds);
    const { why } = analysis ?? {};
    const isAsking = Boolean(why?.choices.length);
    const flags = {
      // The advice must not look like the cell that the next answer is for. Beside one's own totals it is a help.
      best: subject.kind === "advice" || this.#entry.isTotals ? analysis?.odds?.best : [],
      aimed: subject.kind === "own" ? [...aimed, ...subject.cells] : aimed,
      chosen: isAsking && !this.#hasChosen(subject) ? why?.cells : selectedOf(subject),
      wrong: why?.unfinished || isAsking ? [] : why?.cells,
    };
    /** @param {() => unknown} change A change after which the selection would mean nothing. */
    const afresh = (change) => () => {
      this.#entry.reset();
      return change();
    };
    const picture = {
      id: "position",
      title: say("analyse.position"),
      rules,
      marks: cells,
      chart: odds?.chart,
      scale,
      isOutdated: !analysis,
      showsOrder: true,
      flags,
      choose: (/** @type {Cell} */ cell) => this.#entry.select(cell),
    };
    return html`<div class="columns">
      <section class="copying beside" aria-busy=${isBusy}>
        <h2 class="unseen">${say("tab.analyse")}</h2>
        <div class="row bar">
          ${this.#desk.picker.list()}
          ${iconButton(
            "undo",
            say("analyse.undo"),
            afresh(() => this.#desk.retrace("undo")),
            !canUndo,
          )}
          ${iconButton(
            "redo",
            say("analyse.redo"),
            afresh(() => this.#desk.retrace("redo")),
            !canRedo,
          )}
          ${helpButton(rules)}
        </div>
        ${this.#desk.picker.form()}
        <div class="row afloat">
          ${odds ? fleetRow(rules, marks, odds.chart) : nothing} ${mapPicker(rules)} ${this.#shotsPicker(rules)}
          ${button(
            say("analyse.new"),
            afresh(() => this.#desk.newGame()),
          )}
        </div>
        ${board(picture)}
        <div class="advice" aria-live="polite">${this.#advice(analysis, subject)}</div>
        ${tools(this.#entry, this.#desk, subject)} ${this.#notes(analysis)} ${this.#safePlay()}
      </section>
      <div class="stack">
        <section class="card">
          ${scale?.legend()} ${legend(rules, ["best"])}
          <p class="soft">${say(helpKey(rules))} <span class="keys">${say("analyse.keys")}</span></p>
          ${this.#desk.picker.blurb()}
        </section>
        ${odds ? oddsCard(odds, position, !analysis) : nothing} ${orderCard(notebook, this.#entry)} ${this.#sharing()}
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

  /** Whether the person has selected cells of their own, which come before a question. @param {Subject} subject */
  #hasChosen({ kind, cells }) {
    return cells.length > 0 && (kind !== "volley" || this.#entry.isTotals);
  }

  /** @param {Analysis | undefined} analysis @param {Subject} subject */
  #advice(analysis, subject) {
    const { notebook } = this.#desk;
    const { rules, marks } = notebook.position;
    const { why, odds } = analysis ?? {};
    if (this.#desk.picker.error) return html`<p class="soft">${say("place.norules")}</p>`;
    if (this.#desk.unread && subject.kind === "advice")
      return errorNotice(this.#desk.unread, () => this.#desk.dropText(), say("analyse.discard"));

    let remark = errorNotice(this.#analysis.error, () => this.#analysis.forget());
    if (why?.choices.length) {
      const settle = (/** @type {Answer} */ choice) => notebook.settle(why.cells[0], choice);
      if (!this.#hasChosen(subject)) return question(rules, why.cells, why.choices, settle);
    } else if (why) {
      remark = objection(why, notebook);
    } else if (odds?.best.length === 0) {
      const fired = marks.flatMap(({ cells }) => cells).length;
      remark = html`<p class="note">${say("analyse.over")} ${say("analyse.shots.fired", fired)}</p>`;
    }
    if (remark !== nothing && subject.cells.length === 0) return remark;
    const reason = odds && subject.kind === "advice" && reasonFor(odds);
    return html`${answerRow(this.#entry, this.#desk, subject, odds)} ${remark}
    ${reason ? html`<p class="soft reason">${reason}</p>` : nothing}`;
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
    return html`${alternative}
    ${analysis?.odds?.reordered ? html`<p class="note">${say("analyse.reordered")}</p>` : nothing}
    ${dropped > 0 ? html`<p class="note">${say("analyse.dropped", dropped)}</p>` : nothing}`;
  }

  #safePlay() {
    const { state } = this.#desk;
    const toggle = acting(() => (state.prior = state.prior === SAFE ? "uniform" : SAFE));
    return html`<label class="switch">
      <input type="checkbox" role="switch" .checked=${state.prior === SAFE} @change=${toggle} />
      <b>${say("analyse.safe")}</b> <span>${say("analyse.safe.about")}</span>
    </label>`;
  }

  #priorPicker() {
    const { state } = this.#desk;
    if (state.prior === SAFE) return nothing;
    /** @type {[string, string][]} */
    const options = PRIORS.filter((prior) => prior !== SAFE).map((prior) => [prior, say(`prior.${prior}`)]);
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
      .value=${state.typed ?? this.#desk.notebook.position.words}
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

/** The cells that are outlined as selected. An advised shot has its own look. @param {Subject} subject */
function selectedOf({ kind, cells, targets }) {
  const isOneOfSeveral = targets.length < cells.length;
  return ["own", "mark", "several"].includes(kind) || isOneOfSeveral ? targets : [];
}
