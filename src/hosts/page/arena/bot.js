// The page of one version of a bot: its rating over time, its other versions, its diagnosis and its games.

import { Query, call } from "../api.js";
import { button, errorNotice, iconButton, working } from "../controls.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { decimal, say, when } from "../words.js";
import { addressOf } from "./links.js";
import { troubleNotice } from "./trouble.js";

/** @import {Bot, Contestant, Failures, Played, Point, Progress, Standing} from "../types.js" */

/** The size of the graph, and the room at its left for the scale. */
const GRAPH = { width: 300, height: 110, margin: 38 };

/** @type {(elo: number) => string} */
export const signed = (elo) => (Math.round(elo) > 0 ? "+" : "") + decimal(elo, 0);

/** A rating with its interval. @param {Standing["elo"]} elo */
export function drawElo(elo) {
  if (!elo) return "–";
  const interval = elo[1] < elo[2] ? html`<small class="soft">${signed(elo[1])} … ${signed(elo[2])}</small>` : nothing;
  return html`${signed(elo[0])} ${interval}`;
}

export class BotPage {
  /** It is asked once, so that no row moves under a finger. */
  #bot = new Query("arena/bot");
  #diagnosis = new Query("arena/diagnosis");
  #wantsDiagnosis = false;
  #name;
  #before;
  #review;

  /** @param {string} name @param {number | undefined} before @param {(record: string, side: number) => void} review */
  constructor(name, before, review) {
    this.#name = name;
    this.#before = before;
    this.#review = review;
  }

  update() {
    this.#bot.ask({ name: this.#name, before: this.#before });
    if (this.#wantsDiagnosis) this.#diagnosis.ask({ name: this.#name });
  }

  /** @param {Standing[]} rows The ladder as it is now. @param {(contestant: Contestant) => boolean} canPlay */
  draw(rows, canPlay) {
    const { error } = this.#bot;
    const bot = this.#bot.value ?? this.#bot.outdated;
    const own = bot?.versions.find(({ name }) => name === this.#name);
    const challenge = (/** @type {Contestant} */ opponent) =>
      button(say("ladder.challenge"), () => (location.hash = addressOf("#play", opponent)), { kind: "primary" });
    const newGames = (rows.find(({ name }) => name === this.#name)?.games ?? 0) - (own?.games ?? 0);
    return html`<section class="card bot">
      <div class="row">
        ${iconButton("previous", say("arena.back"), () => (location.hash = "ladder"))}
        <h2 tabindex="-1"><bdi>${this.#name}</bdi></h2>
        ${own && canPlay(own.contestant) ? challenge(own.contestant) : nothing}
      </div>
      ${troubleNotice(error, () => this.#bot.forget())}
      ${bot ? this.#drawAll(bot, Math.max(newGames, 0)) : error ? nothing : working()}
    </section>`;
  }

  /** @param {Bot} bot @param {number} newGames */
  #drawAll({ versions, progress, history, failures, games, more }, newGames) {
    const name = this.#name;
    const last = games.at(-1);
    const link = (/** @type {string} */ key, /** @type {string} */ address) =>
      html`<a class="button" href=${address}>${say(key)}</a>`;
    return html`${progress ? html`<p class="note">${verdictOn(progress)}</p>` : nothing} ${this.#drawVersions(versions)}
      ${history.length > 1 ? drawHistory(history) : nothing}
      ${failures.length > 0 ? html`<h3>${say("ladder.failures")}</h3>` : nothing}
      ${failures.map((group) => this.#drawFailures(group))}
      <div class="row ends">
        <h3>${say("ladder.games")}</h3>
        ${button(say("ladder.new", newGames), () => this.#bot.forget(), { idle: newGames === 0 })}
      </div>
      ${last || this.#before ? nothing : html`<p class="soft">${say("ladder.none")}</p>`}
      <ul class="played">
        ${games.map((game) => this.#drawPlayed(game))}
      </ul>
      <p class="soft">${say("ladder.playout")}</p>
      <div class="row end">
        ${this.#before ? link("ladder.latest", addressOf("#ladder", { bot: name })) : nothing}
        ${last && more ? link("ladder.earlier", addressOf("#ladder", { bot: name, before: last.number })) : nothing}
        ${link("ladder.download", addressOf("records.jsonl", { bot: name }))}
      </div>
      ${last ? this.#drawDiagnosis() : nothing}`;
  }

  /** @param {Standing[]} versions */
  #drawVersions(versions) {
    const row = (/** @type {Standing} */ { name, elo, games, shots }) =>
      html`<tr aria-current=${name === this.#name || nothing}>
        <th scope="row">
          <a href=${addressOf("#ladder", { bot: name })}><bdi>${name}</bdi></a>
        </th>
        <td>${drawElo(elo)}</td>
        <td>${games}</td>
        <td>${shots === null ? "–" : decimal(shots)}</td>
      </tr>`;
    return html`<div class="standings versions" tabindex="0" role="region" aria-label=${say("ladder.versions")}>
      <table>
        <thead>
          <tr>
            ${["versions", "elo", "games", "shots"].map((column) => html`<th scope="col">${say(`ladder.${column}`)}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${versions.map(row)}
        </tbody>
      </table>
    </div>`;
  }

  /** It comes last, as it may take a while and would else push the games down. */
  #drawDiagnosis() {
    const { value, error } = this.#diagnosis;
    const finding = (/** @type {[string, [string, string][]]} */ [heading, lines]) =>
      html`<h4>${heading}</h4>
        <dl>
          ${lines.map(
            ([label, text]) =>
              html`<dt>${label}</dt>
                <dd>${text.replaceAll(" +/- ", "\u00a0±\u00a0")}</dd>`,
          )}
        </dl>`;
    let body = button(say("ladder.diagnose"), () => (this.#wantsDiagnosis = true));
    if (this.#wantsDiagnosis) body = error ? errorNotice(error, () => this.#diagnosis.forget()) : working();
    if (value) body = html`<div class="findings" lang="en">${value.findings.map(finding)}</div>`;
    return html`<h3>${say("ladder.diagnosis")}</h3>
      ${body}`;
  }

  /** @param {Failures} failures */
  #drawFailures({ kind, forfeit, count, reason, games }) {
    const what = forfeit ? say(`fault.${kind}`) : `${say(`fault.${kind}`)}, ${say("ladder.failure.late")}`;
    return html`<div class="notice failures">
      <p><b>${count} × ${what}</b>: <span lang="en">${reason}</span></p>
      <div class="row">${games.map((number) => this.#gameButton(number))}</div>
    </div>`;
  }

  /** @param {Played} played */
  #drawPlayed({ number, opponent, won, shots, fired, failure }) {
    const outcome = won === null ? "unwon" : won ? "won" : "lost";
    const inGame = shots === fired ? "" : ` (${say("ladder.fired", fired)})`;
    return html`<li class="row">
      ${this.#gameButton(number)}
      <span>
        ${say(`ladder.${outcome}`, opponent)}
        ${shots === null ? nothing : html`<span class="soft">· ${say("ladder.shots")}:&nbsp;${shots}${inGame}</span>`}
        ${failure ? html`<span class="alarm">· ${say(`fault.${failure.kind}`)}</span>` : nothing}
      </span>
    </li>`;
  }

  /** @param {number} game */
  #gameButton(game) {
    return button(say("ladder.game", game), async () => {
      const { record } = await call("arena/record", { game });
      this.#review(record, JSON.parse(record).names.indexOf(this.#name));
    });
  }
}

/** @param {Progress} progress */
function verdictOn({ earlier, gain, sure }) {
  if (!sure) return say("ladder.unsure", earlier, signed(gain));
  return say(gain > 0 ? "ladder.better" : "ladder.worse", earlier, decimal(Math.abs(gain), 0));
}

/** The rating as a line over the games, within the band of its interval. @param {Point[]} points */
function drawHistory(points) {
  const { width, height, margin } = GRAPH;
  const [first, last] = [points[0], points[points.length - 1]];
  const [low, high] = [Math.min(...points.map(({ elo }) => elo[1])), Math.max(...points.map(({ elo }) => elo[2]))];
  const x = (/** @type {number} */ games) =>
    margin + ((width - margin) * (games - first.games)) / (last.games - first.games);
  const line = (/** @type {number} */ which) =>
    points.map(({ games, elo }) => `${x(games)},${(height * (high - elo[which])) / (high - low)}`);
  const caption = (/** @type {Point} */ { games, time, elo }) =>
    html`<span>${time ? when(1000 * time) : nothing}<br />${say("ladder.point", games, signed(elo[0]))}</span>`;
  const label = (/** @type {number} */ elo, /** @type {number} */ y) =>
    svg`<text x=${margin - 4} y=${y}>${signed(elo)}</text>`;
  return html`<h3>${say("ladder.history")}</h3>
    <figure class="history">
      <svg viewBox="0 0 ${width} ${height}" aria-hidden="true">
        <polygon points=${[...line(1), ...line(2).reverse()].join(" ")} />
        <polyline points=${line(0).join(" ")} />
        ${label(high, 11)} ${label(low, height - 1)}
      </svg>
      <figcaption class="row ends soft">${caption(first)} ${caption(last)}</figcaption>
    </figure>`;
}
