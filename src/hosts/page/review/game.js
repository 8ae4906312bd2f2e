// One recorded game, move by move, on what was known at the time.

import { analyseAddress, positionText } from "../api.js";
import { board } from "../board/board.js";
import { inReadingOrder } from "../board/cells.js";
import { fleetRow } from "../board/fleet.js";
import { HeatScale, mapPicker } from "../board/heat.js";
import { legend, marksOf } from "../board/marks.js";
import { button, errorNotice, iconButton, scrollToCurrent } from "../controls.js";
import { OddsQuery } from "../odds.js";
import { acting, isSmallScreen, redraw } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { capital, cellNames, decimal, percent, say, utter } from "../words.js";
import { Chances } from "./chances.js";
import { GRADES, Grading, graph } from "./grading.js";

/** @import {Candidate, Graded, Move, Odds, Recorded} from "../types.js" */

/**
 * @typedef {object} Place
 * @property {string} record
 * @property {number} side The side whose shots are on show.
 * @property {number} index The index of the move. After the last move comes the final position.
 */

/** Less luck than this would be shown as 0.0. */
const LEAST_LUCK = 0.05;

export class GameReview {
  #odds = new OddsQuery();
  #place;
  #engine;
  #gradings;
  #chances;
  /** Whether the board is to be scrolled into view after the next drawing. */
  #hasJumped = false;

  /** @param {Recorded} recorded @param {Place} place The review moves this place along. @param {number} engine */
  constructor(recorded, place, engine) {
    this.recorded = recorded;
    this.#place = place;
    this.#engine = engine;
    const { record } = place;
    this.#gradings = [0, 1].map((side) => new Grading({ record, side, engine }, this.#movesOf(side).length));
    this.#chances = new Chances(record, recorded);
  }

  abandon() {
    this.#odds.forget();
    this.#chances.abandon();
    this.#gradings.forEach((grading) => grading.abandon());
  }

  /** @param {number} side */
  #movesOf(side) {
    return this.recorded.history.filter(({ by }) => by === side);
  }

  get #grading() {
    return this.#gradings[this.#place.side];
  }

  /** The ending of the keys of phrases that count in turns where there are volleys, and else in shots. */
  get #unit() {
    return this.recorded.rules.answers === "each" ? "" : ".volley";
  }

  /** @param {number} index */
  #jump(index) {
    this.#place.index = Math.max(0, Math.min(index, this.#grading.total));
    this.#hasJumped = true;
    redraw();
  }

  /** The index in the whole game of the move on show. After the side's last move, it is the game's length. */
  get #ply() {
    const { history } = this.recorded;
    const ply = history.indexOf(this.#movesOf(this.#place.side)[this.#place.index]);
    return ply < 0 ? history.length : ply;
  }

  /** Shows the side's first move from that index of the whole game on. @param {number} ply */
  #jumpInGame(ply) {
    const { history } = this.recorded;

    this.#jump(history.slice(0, ply).filter(({ by }) => by === this.#place.side).length);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { index } = this.#place;
    /** @type {Record<string, number | undefined>} */
    const targets = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: Infinity };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.#jump(target);
  }

  /** The position before the move on show. */
  get #position() {
    const { side, index } = this.#place;
    return positionText(this.recorded.rules, this.#movesOf(side).slice(0, index));
  }

  update() {
    const { side, index } = this.#place;
    const prior = this.recorded.priors[side];
    if (index < this.#grading.total)
      this.#odds.ask({ position: this.#position, shots: 0, prior, engine: this.#engine });
    this.#grading.proceed();
    this.#chances.proceed();
  }

  draw() {
    const { side, index } = this.#place;
    const { rules } = this.recorded;
    const moves = this.#movesOf(side);
    const position = this.#position;
    /** @type {Move | undefined} */
    const move = moves[index];
    const odds = move && this.#odds.value?.odds;
    const next = this.#grading.nextMistake(index);
    const shots = rules.salvo === "afloat" ? move?.cells.length : null;
    const before = analyseAddress(position, { shots, prior: this.recorded.priors[side] });
    const chances = this.#chances.draw(this.#ply, (ply) => this.#jumpInGame(ply));
    // On a phone the moves and the chances are strips beside the board, so that a tap on them leaves it in view.
    const list = (/** @type {boolean} */ isStrip) =>
      isStrip === isSmallScreen()
        ? html`${chances} ${moves.length > 0 ? this.#moveList(moves, isStrip) : nothing}`
        : nothing;
    return html`<div class="columns">
      <section class="stepping beside">
        ${this.#sides()} ${move ? this.#boardBefore(move, odds) : this.#finalBoard()} ${list(true)} ${this.#controls()}
        <div class="comment" aria-live="polite">${move ? this.#comment(move, odds) : this.#finalComment()}</div>
        ${move ? errorNotice(this.#odds.error, () => this.#odds.forget()) : nothing}
        <div class="row steps">
          ${button(say("review.mistake"), () => this.#jump(next ?? index), { disabled: next === undefined })}
          <a class="button" href=${before}>${say("review.analyse")}</a>
        </div>
      </section>
      <div class="stack">
        ${list(false)}
        <section class="card">${this.#balance()}</section>
        <section class="card">
          ${odds ? new HeatScale(rules, odds, marksOf(rules, moves.slice(0, index))).legend() : nothing}
          ${mapPicker(rules)} ${legend(rules, ["played", "best"])}
          <p class="soft">
            ${say("review.numbers")} ${this.recorded.summary.solo ? nothing : say("chances.about")}
            <span class="keys">${say("review.keys")}</span>
          </p>
        </section>
      </div>
    </div>`;
  }

  drawn() {
    scrollToCurrent(".graded");
    if (this.#hasJumped) document.querySelector("#reviewed")?.scrollIntoView({ block: "nearest" });
    this.#hasJumped = false;
  }

  #sides() {
    const { titles, solo } = this.recorded.summary;
    const place = this.#place;
    const choose = (/** @type {number} */ side) => {
      place.side = side;
      this.#jump(place.index);
    };
    const buttons = titles.map((title, side) =>
      button(html`<i class="side-${side}"></i> ${utter(title)}`, () => choose(side), { pressed: side === place.side }),
    );
    return solo
      ? nothing
      : html`<div class="tools sides" role="group" aria-label=${say("review.side")}>${buttons}</div>`;
  }

  /** @param {Move} move @param {Odds | undefined} odds */
  #boardBefore(move, odds) {
    const { side, index } = this.#place;
    const { rules } = this.recorded;
    const marks = marksOf(rules, this.#movesOf(side).slice(0, index), odds?.chart);
    /** @type {Graded | undefined} */
    const graded = this.#grading.moves[index];
    // A move that is as good as the engine's own needs no other move beside it.
    const isBest = graded?.grade === "grade.best";
    const shown = odds ?? this.#odds.outdated?.odds;
    return board({
      id: "reviewed",
      title: say("analyse.position"),
      rules,
      marks,
      chart: odds?.chart,
      scale: shown && new HeatScale(rules, shown, marks),
      isOutdated: !odds,
      flags: { played: move.cells, best: isBest ? move.cells : graded?.advised },
    });
  }

  /** The chart at the end. Undefined for a game that can go on, whose fleets are still a secret. */
  get #finalChart() {
    const { charts, summary } = this.recorded;
    return summary.resumable ? undefined : charts[1 - this.#place.side];
  }

  #finalBoard() {
    const { rules } = this.recorded;
    const chart = this.#finalChart;
    const marks = marksOf(rules, this.#movesOf(this.#place.side), chart);
    return board({ id: "reviewed", title: say("review.final"), rules, marks, chart });
  }

  #controls() {
    const { index } = this.#place;
    const { total } = this.#grading;
    const mistake = this.#grading.isDone ? this.#grading.worstMistake : undefined;
    return html`<div class="row steps">
      ${iconButton("first", say("review.first"), () => this.#jump(0), index === 0)}
      ${iconButton("previous", say("review.previous"), () => this.#jump(index - 1), index === 0)}
      ${button(say("review.worst"), () => this.#jump(mistake ?? index), { disabled: mistake === undefined })}
      ${iconButton("next", say("review.next"), () => this.#jump(index + 1), index === total)}
      ${iconButton("last", say("review.final"), () => this.#jump(total), index === total)}
    </div>`;
  }

  /** @param {Move} move @param {Odds | undefined} odds */
  #comment(move, odds) {
    const { index } = this.#place;
    /** @type {Graded | undefined} */
    const graded = this.#grading.moves[index];
    const title = html`<b>${index + 1}. ${utter(move.name)}</b>`;
    if (!graded) return html`<p>${title}</p>`;

    // A search may work from an estimate, so the chances shown are the heat map's.
    const worth = (/** @type {Candidate[]} */ shots) => {
      const hits = shots.reduce((sum, { row, col, chance }) => sum + (odds?.heat[row][col] ?? chance), 0);
      if (shots.length > 1) return say("analyse.hits", decimal(hits));
      const head = odds?.heads?.[shots[0].row][shots[0].col];
      if (head === undefined) return say("analyse.chance", percent(hits));
      return say("analyse.chance.head", percent(hits), percent(head));
    };
    const { name, symbol } = GRADES[graded.grade];
    const unit = this.#unit;
    const { advised, loss } = graded;
    const better =
      loss === null
        ? say("grade.none.about")
        : say(`review.better${unit}`, cellNames(inReadingOrder(advised)), worth(advised), decimal(loss, 2));
    const { history, summary } = this.recorded;
    const hasWon = move === history.at(-1) && summary.winner === move.by && !summary.forfeit;
    const sureWin = graded.squanders ? say(hasWon ? "review.risked" : "review.squanders") : "";
    const luck = say(`review.luck.${graded.luck > 0 ? "good" : "bad"}${unit}`, decimal(Math.abs(graded.luck)));
    return html`<p>${title} <span class="badge grade-${name}">${symbol} ${say(graded.grade)}</span></p>
      <p class="soft">
        ${capital(worth(graded.played))}. ${sureWin} ${graded.grade === "grade.best" ? nothing : better}
        ${graded.grade === "grade.lot" ? say("grade.lot.about") : nothing}
        ${Math.abs(graded.luck) >= LEAST_LUCK ? luck : nothing}
      </p>`;
  }

  #finalComment() {
    const chart = this.#finalChart;
    const moves = this.#movesOf(this.#place.side);
    return html`<p><b>${say("review.final")}</b></p>
      ${chart ? fleetRow(this.recorded.rules, moves, chart) : html`<p class="soft">${say("review.secret")}</p>`}`;
  }

  #balance() {
    const grading = this.#grading;
    const { rules } = this.recorded;
    const { moves, total } = grading;
    if (total === 0) return html`<p>${say("review.none")}</p>`;
    const [best, good, weak] = this.recorded.limits.map((limit) => decimal(limit, 2));
    /** @type {Record<string, string>} */
    const ranges = {
      "grade.best": say("grade.below", best),
      "grade.lot": say("grade.lot.about"),
      "grade.good": say("grade.between", best, good),
      "grade.weak": say("grade.between", good, weak),
      "grade.bad": say("grade.from", weak),
      "grade.none": say("grade.none.about"),
    };
    const count = (/** @type {[string, (typeof GRADES)[string]]} */ [key, { name, symbol }]) =>
      html`<li>
        <span class="badge grade-${name}"
          >${symbol} ${say(key)}: ${moves.filter(({ grade }) => grade === key).length}</span
        >
        <span class="soft">${ranges[key]}</span>
      </li>`;
    const isGiven = (/** @type {[string, unknown]} */ [key]) =>
      !["grade.lot", "grade.none"].includes(key) || moves.some(({ grade }) => grade === key);
    const progress = html`<label>
      <span>${say("review.progress", moves.length, total)}</span>
      <progress value=${moves.length} max=${total}></progress>
    </label>`;
    return html`${grading.isDone ? html`<p class="balance">${utter(grading.summary)}</p>` : progress}
      ${errorNotice(grading.error, () => (grading.error = undefined))}
      <p class="soft">${say(`review.about${this.#unit}`)}</p>
      <ul class="counts">
        ${Object.entries(GRADES).filter(isGiven).map(count)}
      </ul>
      ${graph(grading, this.#place.index, rules.answers !== "each", (index) => this.#jump(index))}`;
  }

  /** @param {Move[]} moves @param {boolean} isStrip */
  #moveList(moves, isStrip) {
    const { rules } = this.recorded;
    const item = (/** @type {Move} */ move, /** @type {number} */ index) => {
      /** @type {Graded | undefined} */
      const graded = this.#grading.moves[index];
      const isCurrent = index === this.#place.index;
      return html`<li aria-current=${isCurrent || nothing}>
        <button type="button" tabindex=${isCurrent ? 0 : -1} @click=${acting(() => this.#jump(index))}>
          <span class="number">${index + 1}</span>
          <span
            >${isStrip && move.cells.length > 1 ? nothing : isStrip ? cellNames(move.cells) : utter(move.name)}</span
          >
          ${graded ? symbolOf(graded) : nothing}
        </button>
      </li>`;
    };
    if (isStrip)
      return html`<ol class="graded strip" tabindex="0" aria-label=${say("shots")}>
        ${moves.map(item)}
      </ol>`;
    const hasVolleys = rules.answers !== "each";
    return html`<section class="card">
      <h3 id="graded-title">${say("shots")}</h3>
      <ol class="graded scrolling ${hasVolleys ? "" : "short"}" tabindex="0" aria-labelledby="graded-title">
        ${moves.map(item)}
      </ol>
    </section>`;
  }
}

/** @param {Graded} graded */
function symbolOf({ grade }) {
  const { name, symbol } = GRADES[grade];
  return html`<span class="badge grade-${name}" role="img" aria-label=${say(grade)}>${symbol}</span>`;
}
