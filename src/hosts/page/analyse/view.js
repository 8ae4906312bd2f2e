// The Analyse view: a position from a game elsewhere. The address holds it.

import { analyseAddress, errorText } from "../api.js";
import { board } from "../board/board.js";
import { toggled } from "../board/cells.js";
import { HeatScale } from "../board/heat.js";
import { legend } from "../board/legend.js";
import { marksOf } from "../board/marks.js";
import { button, errorNotice, iconButton, labelled, labelledSelect, select, withValue, working } from "../controls.js";
import { remembered } from "../memory.js";
import { OddsQuery } from "../odds.js";
import { helpButton } from "../rules/help.js";
import { RulesPicker } from "../rules/picker.js";
import { acting, redraw } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellNames, say, volleyName } from "../words.js";
import { bestMove, details, objection, proposal } from "./advice.js";
import { Notebook } from "./notebook.js";
import { AIM, ERASE, Tools } from "./tools.js";
import { askForAnswers, volleyButtons } from "./volley.js";

/** @import {Analysis, Cell, Config, Rules, Volley} from "../types.js" */

export class AnalyseView {
  #state = remembered("analyse", {
    position: "",
    /** What stands in the position's box, if that is not the position. */
    typed: /** @type {string | null} */ (null),
    /** The cells of a volley that the person has chosen. */
    aimed: /** @type {Cell[]} */ ([]),
    /** How many the person has, where that depends on their ships. */
    shots: 0,
    engine: "",
  });
  #tools = new Tools();
  #analysis = new OddsQuery();
  /** Why the text or the link that was given last is no position. @type {unknown} */
  #unread;
  /** The buttons go while the next advice is awaited, and the focus has to come back with them. */
  #isAnsweringByKeys = false;
  /** Whether the position of the last visit is back. Until then nothing is written over it. */
  #isRestored = false;
  #isChangingRules = false;
  #isLinkCopied = false;
  #config;
  #notebook;
  #rules;

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
    this.#rules = new RulesPicker(config, "analyse");
    this.#notebook = new Notebook({ rules: this.#rules.rules ?? config.presets[0].rules, marks: [] });
  }

  /** @param {URLSearchParams} address */
  async visit(address) {
    const { position } = this.#state;
    // Back leads through the addresses that this view has written itself. Those are no links, and undo nothing.
    const linked = history.state?.isOwn && position ? null : address.get("position");
    // It comes first, so that Undo leads back to it from a link.
    if (!this.#isRestored) await this.#restore();
    if (linked !== null && linked !== position) {
      await this.#load(linked);
      Object.assign(this.#state, { typed: this.#unread ? linked : null, shots: Number(address.get("shots")) || 0 });
    }
    this.#state.position = this.#notebook.text;
    this.#isRestored = true;
    redraw();
  }

  async #restore() {
    const { position } = this.#state;
    if (!position) return;
    await Promise.allSettled([this.#notebook.restore(position), this.#rules.restored]);
    // Rules that were typed wrongly stay, to be corrected.
    if (!this.#rules.error) this.#rules.adopt(this.#notebook.position.rules);
  }

  /** @param {string} text @param {string} [run] */
  async #load(text, run) {
    try {
      await this.#notebook.load(text, run);
      this.#rules.adopt(this.#notebook.position.rules);
      this.#state.aimed = [];
      this.#unread = undefined;
    } catch (error) {
      this.#unread = error;
    }
  }

  /** Brings the marks under the rules that are chosen. */
  async #followRules() {
    const { rules } = this.#rules;
    if (!rules || rules.text === this.#notebook.position.rules.text || this.#isChangingRules) return;
    this.#isChangingRules = true;
    try {
      await this.#notebook.changeRules(rules);
      this.#state.aimed = [];
      this.#dropText();
    } catch (error) {
      this.#rules.adopt(this.#notebook.position.rules);
      throw error;
    } finally {
      this.#isChangingRules = false;
      redraw();
    }
  }

  /** @param {Cell} cell */
  async #tap(cell) {
    const notebook = this.#notebook;
    const { rules, marks } = notebook.position;
    const tool = this.#tools.chosen(rules);
    const index = notebook.indexOf(cell);
    /** @type {Volley | undefined} */
    const mark = marks[index];
    if (tool === ERASE) {
      notebook.erase(cell);
    } else if (mark && (tool === AIM || mark.cells.length > 1)) {
      const answers = await askForAnswers(rules, mark);
      if (answers) notebook.correct(index, answers);
    } else if (tool === AIM) {
      this.#state.aimed = toggled(this.#state.aimed, cell);
    } else if (mark?.answers[0].answer === tool.answer) {
      notebook.erase(cell);
    } else {
      notebook.mark(cell, tool);
    }
  }

  /** The board counts again, and not what was typed or linked. */
  #dropText() {
    this.#state.typed = null;
    this.#unread = undefined;
  }

  #undo() {
    this.#notebook.undo();
    this.#rules.adopt(this.#notebook.position.rules);
  }

  get #shots() {
    const { rules } = this.#notebook.position;
    const chosen = Math.floor(this.#state.shots);
    return rules.salvo === "afloat" && chosen > 0 ? Math.min(chosen, rules.volley) : rules.volley;
  }

  get #engine() {
    return Math.max(
      0,
      this.#config.engines.findIndex(({ name }) => name === this.#state.engine),
    );
  }

  /** Brings what is remembered into line with the marks. */
  #keepUp() {
    const state = this.#state;
    const notebook = this.#notebook;
    state.aimed = state.aimed.filter((cell) => notebook.indexOf(cell) < 0);
    if (state.position === notebook.text) return;
    state.position = notebook.text;
    this.#isLinkCopied = false;
    if (!document.activeElement?.matches("textarea")) this.#dropText();
    redraw();
  }

  draw() {
    if (!this.#isRestored) return working();
    this.#keepUp();
    const { position, text } = this.#notebook;
    const { rules, marks } = position;
    const query = this.#analysis.ask({ position: text, marks: true, shots: this.#shots, engine: this.#engine });
    // Odds would mislead beside other rules or another text than theirs.
    const analysis = this.#rules.rules?.text === rules.text && !this.#unread ? query.value : undefined;
    const outdated = query.outdated?.rules.text === rules.text ? query.outdated : undefined;
    const odds = (analysis ?? outdated)?.odds;
    const cells = marksOf(rules, marks, odds?.chart);
    const scale = odds && new HeatScale(odds, cells);
    const { aimed } = this.#state;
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
      <section class="copying beside">
        <h2 class="unseen">${say("tab.analyse")}</h2>
        <div class="row bar">
          ${this.#rules.list()} ${this.#shotsPicker(rules)}
          ${iconButton("undo", say("analyse.undo"), () => this.#undo(), !this.#notebook.canUndo)} ${helpButton(rules)}
        </div>
        ${this.#rules.form()} ${board(picture)} ${this.#tools.draw(rules)} ${this.#notes(analysis)}
        <div class="advice" aria-live="polite" @click=${noteKeys}>${this.#advice(analysis)}</div>
      </section>
      <div class="stack">
        <section class="card">
          ${scale?.legend()} ${legend(rules, ["best"])}
          <p class="soft">${say(rules.answers === "totals" ? "analyse.help.totals" : "analyse.help")}</p>
          ${this.#rules.blurb()}
        </section>
        ${odds ? html`<section class="card odds ${analysis ? "" : "outdated"}" aria-busy=${!analysis}>${details(odds, position)}</section>` : nothing}
        ${this.#order()} ${this.#sharing()}
      </div>
    </div>`;
  }

  drawn() {
    if (!this.#isRestored) return;
    this.#followRules();
    const isChosen = this.#shots !== this.#notebook.position.rules.volley;
    const address = analyseAddress(this.#notebook.text, isChosen ? this.#shots : undefined);
    const isWritten = location.hash === address && history.state?.isOwn;
    if (!isWritten && location.hash.startsWith("#analyse")) history.replaceState({ isOwn: true }, "", address);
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
    return select(say("shots"), options, this.#shots, (count) => (this.#state.shots = Number(count)));
  }

  /** @param {Analysis | undefined} analysis */
  #advice(analysis) {
    const notebook = this.#notebook;
    const { aimed } = this.#state;
    if (this.#rules.error) return html`<p class="soft">${say("place.norules")}</p>`;
    if (this.#unread) return errorNotice(this.#unread, () => this.#dropText(), say("analyse.discard"));
    if (aimed.length > 0) {
      const buttons = volleyButtons(notebook.position.rules, aimed, (volley) => notebook.add(volley));
      return proposal(say("analyse.own"), aimed, "", buttons);
    }
    if (this.#analysis.error) return errorNotice(this.#analysis.error, () => this.#analysis.forget());
    if (analysis?.why) return objection(analysis.why, notebook);
    return analysis?.odds ? bestMove(analysis.odds, notebook) : working();
  }

  /** @param {Analysis | undefined} analysis */
  #notes(analysis) {
    const { dropped } = this.#notebook;
    const other = analysis?.alternative;
    const alternative =
      other &&
      html`<div class="note">
        <p>${say(`analyse.not.${other.sinkings}`, cellNames(other.cells))}</p>
        ${button(say(`analyse.as.${other.sinkings}`), () => this.#notebook.readAs(other.sinkings))}
      </div>`;
    return html`${alternative}
    ${analysis?.odds?.reordered ? html`<p class="note">${say("analyse.reordered")}</p>` : nothing}
    ${dropped > 0 ? html`<p class="note">${say("analyse.dropped", dropped)}</p>` : nothing}`;
  }

  #order() {
    const { rules, marks } = this.#notebook.position;
    if (marks.length === 0) return nothing;
    return html`<section class="card">
      <div class="row ends">
        <h3>${say("analyse.order")}</h3>
        ${button(say("analyse.clear"), () => this.#notebook.clear())}
      </div>
      <ol class="sequence">
        ${marks.map((mark) => html`<li>${volleyName(mark, rules)}</li>`)}
      </ol>
    </section>`;
  }

  #sharing() {
    const state = this.#state;
    const type = (/** @type {string} */ text) => {
      state.typed = text;
      return this.#load(text, "typing");
    };
    const leave = () => this.#unread || (state.typed = null);
    const copy = async () => {
      await navigator.clipboard.writeText(location.href);
      this.#isLinkCopied = true;
    };
    const box = html`<textarea
      rows="3"
      spellcheck="false"
      autocapitalize="off"
      .value=${state.typed ?? state.position}
      @input=${withValue(type)}
      @blur=${acting(leave)}
    ></textarea>`;
    /** @type {[string, string][]} */
    const engines = this.#config.engines.map(({ name }) => [name, name]);
    const chooseEngine = (/** @type {string} */ name) => (state.engine = name);
    return html`<section class="card">
      ${engines.length > 1 ? labelledSelect(say("engine"), engines, engines[this.#engine][0], chooseEngine) : nothing}
      ${labelled(say("analyse.text"), box)}
      ${this.#unread ? html`<p class="soft alarm">${errorText(this.#unread)}</p>` : nothing}
      ${navigator.clipboard ? button(say(this.#isLinkCopied ? "analyse.copied" : "analyse.copy"), copy) : nothing}
    </section>`;
  }
}
