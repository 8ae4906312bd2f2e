// The Ladder view: the standings, and one bot's games and failures.

import { Query, call } from "../api.js";
import { button, errorNotice, iconButton, working } from "../controls.js";
import { rulesName } from "../rules/picker.js";
import { html, nothing } from "../vendor/lit-html.js";
import { decimal, say } from "../words.js";
import { addressOf, arenaAddress } from "./links.js";

/** @import {Bot, Config, Contestant, Failures, Played, Standing, Standings} from "../types.js" */

/** The ms for which an answer about the ladder is fresh. */
export const FRESH_TIME = 3000;

/** @type {(elo: number) => string} */
const signed = (elo) => (Math.round(elo) > 0 ? "+" : "") + decimal(elo, 0);

export class LadderView {
  #ladder = new Query("arena/ladder", { freshFor: FRESH_TIME });
  #bot = new Query("arena/bot", { freshFor: FRESH_TIME });
  /** The bot that is open. @type {{name: string, before?: number} | undefined} */
  #open;
  #config;
  #review;

  /** @param {Config} config @param {(record: string) => void} review */
  constructor(config, review) {
    this.#config = config;
    this.#review = review;
  }

  /** @param {URLSearchParams} address */
  visit(address) {
    const name = address.get("bot");
    this.#open = name ? { name, before: Number(address.get("before")) || undefined } : undefined;
  }

  update() {
    this.#ladder.ask({});
    if (this.#open) this.#bot.ask(this.#open);
  }

  draw() {
    if (this.#open) return this.#drawBot(this.#open.name);
    const { value, error } = this.#ladder;
    if (!value) return error ? errorNotice(error) : working();
    return html`${errorNotice(error)} ${value.tables.map((table) => this.#drawStandings(table))}
      <section class="card">
        <p>${say("ladder.join")}</p>
        <code>dreadfish join ${arenaAddress(this.#config)} --token TOKEN --engine cmd=python3 arg=bot.py</code>
        <div class="row end"><a class="button" href="records.jsonl" download>${say("ladder.download")}</a></div>
      </section>`;
  }

  /** @param {Contestant} contestant */
  #canPlay(contestant) {
    return "level" in contestant || this.#ladder.value?.connected.some(([name]) => name === contestant.bot);
  }

  /** @param {Standings} standings */
  #drawStandings({ rules, games, zero, rows }) {
    const title = rulesName(this.#config, rules);
    const columns = ["elo", "games", "wins", "shots", "forfeits"];
    return html`<section class="card">
      <h2 tabindex="-1">${title} <span class="soft">${say("ladder.count", games)}</span></h2>
      ${title === say("preset.custom") ? html`<code>${rules}</code>` : nothing}
      <div class="standings" tabindex="0" role="region" aria-label=${title}>
        <table>
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col">${say("engine")}</th>
              ${columns.map((column) => html`<th scope="col">${say(`ladder.${column}`)}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${rows.map((row) => this.#drawRow(row))}
          </tbody>
        </table>
      </div>
      ${zero ? html`<p class="soft">${say("ladder.zero", zero)}</p>` : nothing}
    </section>`;
  }

  /** @param {Standing} standing */
  #drawRow({ rank, name, contestant, games, wins, elo, close, shots, forfeits }) {
    const online = "bot" in contestant && this.#canPlay(contestant);
    const interval =
      elo && elo[1] < elo[2] ? html`<small class="soft">${signed(elo[1])} … ${signed(elo[2])}</small>` : nothing;
    return html`<tr>
      <td>${rank ?? "–"}${close ? "≈" : ""}</td>
      <th scope="row">
        <a href=${addressOf("#ladder", { bot: name })}><bdi>${name}</bdi></a>
        ${online ? html`<small class="soft">● ${say("ladder.online")}</small>` : nothing}
      </th>
      <td>${elo ? signed(elo[0]) : "–"} ${interval}</td>
      <td>${games}</td>
      <td>${wins}</td>
      <td>${shots === null ? "–" : decimal(shots)}</td>
      <td>${forfeits}</td>
    </tr>`;
  }

  /** @param {string} name */
  #drawBot(name) {
    const { value, error } = this.#bot;
    const rows = this.#ladder.value?.tables.flatMap((table) => table.rows) ?? [];
    const contestant = rows.find((row) => row.name === name)?.contestant;
    const challenge = (/** @type {Contestant} */ opponent) =>
      button(say("ladder.challenge"), () => (location.hash = addressOf("#play", opponent)), { kind: "primary" });
    return html`<section class="card bot">
      <div class="row">
        ${iconButton("previous", say("arena.back"), () => (location.hash = "ladder"))}
        <h2 tabindex="-1"><bdi>${name}</bdi></h2>
        ${contestant && this.#canPlay(contestant) ? challenge(contestant) : nothing}
      </div>
      ${errorNotice(error)} ${value ? this.#drawHistory(name, value) : error ? nothing : working()}
    </section>`;
  }

  /** @param {string} name @param {Bot} bot */
  #drawHistory(name, { failures, games, more }) {
    const last = games.at(-1);
    const link = (/** @type {string} */ key, /** @type {string} */ address) =>
      html`<a class="button" href=${address}>${say(key)}</a>`;
    return html`${failures.length > 0 ? html`<h3>${say("ladder.failures")}</h3>` : nothing}
      ${failures.map((group) => this.#drawFailures(group))}
      <h3>${say("ladder.games")}</h3>
      ${last || this.#open?.before ? nothing : html`<p class="soft">${say("ladder.none")}</p>`}
      <ul class="played">
        ${games.map((game) => this.#drawPlayed(game))}
      </ul>
      <div class="row end">
        ${this.#open?.before ? link("ladder.latest", addressOf("#ladder", { bot: name })) : nothing}
        ${last && more ? link("ladder.earlier", addressOf("#ladder", { bot: name, before: last.number })) : nothing}
        ${link("ladder.download", addressOf("records.jsonl", { bot: name }))}
      </div>`;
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
  #drawPlayed({ number, opponent, won, shots, failure }) {
    const outcome = won === null ? "unwon" : won ? "won" : "lost";
    return html`<li class="row">
      ${this.#gameButton(number)}
      <span>
        ${say(`ladder.${outcome}`, opponent)}
        ${shots === null ? nothing : html`<span class="soft">· ${say("ladder.shots")}: ${shots}</span>`}
        ${failure ? html`<span class="alarm">· ${say(`fault.${failure.kind}`)}</span>` : nothing}
      </span>
    </li>`;
  }

  /** @param {number} game */
  #gameButton(game) {
    return button(say("ladder.game", game), async () => this.#review((await call("arena/record", { game })).record));
  }
}
