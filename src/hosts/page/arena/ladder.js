// The Ladder view: the standings and the finals, or one bot's page.

import { Query } from "../api.js";
import { working } from "../controls.js";
import { rulesName } from "../rules/picker.js";
import { html, nothing } from "../vendor/lit-html.js";
import { decimal, say } from "../words.js";
import { BotPage, drawElo } from "./bot.js";
import { addressOf, arenaAddress } from "./links.js";
import { troubleNotice } from "./trouble.js";

/** @import {Config, Contestant, Final, Standing, Standings} from "../types.js" */

/** The ms for which an answer about the ladder is fresh. */
export const FRESH_TIME = 3000;

export class LadderView {
  #ladder = new Query("arena/ladder", { freshFor: FRESH_TIME });
  /** @type {BotPage | undefined} */
  #open;
  #config;
  #review;

  /** @param {Config} config @param {(record: string, side: number) => void} review */
  constructor(config, review) {
    this.#config = config;
    this.#review = review;
  }

  /** @param {URLSearchParams} address */
  visit(address) {
    const name = address.get("bot");
    this.#open = name ? new BotPage(name, Number(address.get("before")) || undefined, this.#review) : undefined;
  }

  update() {
    this.#ladder.ask({});
    this.#open?.update();
  }

  draw() {
    const { value, error } = this.#ladder;
    if (this.#open) return this.#open.draw(value?.tables.flatMap(({ rows }) => rows) ?? [], this.#canPlay.bind(this));
    if (!value) return error ? troubleNotice(error) : working();
    const { season, damaged, finals, tables } = value;
    return html`${troubleNotice(error)}
      ${damaged > 0 ? html`<p class="notice">${say("ladder.damaged", damaged)}</p>` : nothing}
      ${season > 1 ? html`<p class="soft">${say("ladder.season", season)}</p>` : nothing}
      ${finals.length > 0 ? drawFinals(finals) : nothing} ${tables.map((table) => this.#drawStandings(table))}
      <section class="card">
        <p class="soft">${say("ladder.proof")}</p>
        <p>${say("ladder.join")}</p>
        <code>dreadfish join ${arenaAddress(this.#config)} --token TOKEN --engine cmd=python3 arg=bot.py</code>
        <div class="row end"><a class="button" href="records.jsonl" download>${say("ladder.download")}</a></div>
      </section>`;
  }

  /** @param {Contestant} contestant */
  #canPlay(contestant) {
    return "level" in contestant || Boolean(this.#ladder.value?.connected.some(([name]) => name === contestant.bot));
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
    return html`<tr>
      <td>${rank ?? "–"}${close ? "≈" : ""}</td>
      <th scope="row">
        <a href=${addressOf("#ladder", { bot: name })}><bdi>${name}</bdi></a>
        ${online ? html`<small class="soft">● ${say("ladder.online")}</small>` : nothing}
      </th>
      <td>${drawElo(elo)}</td>
      <td>${games}</td>
      <td>${wins}</td>
      <td>${shots === null ? "–" : decimal(shots)}</td>
      <td>${forfeits}</td>
    </tr>`;
  }
}

/** @param {Final[]} finals */
function drawFinals(finals) {
  const item = (/** @type {Final} */ { number, title, over }) =>
    over
      ? html`<li>
          <a href="finals/${number}.html"><bdi>${title}</bdi></a> · <a href="finals/${number}.csv" download>CSV</a>
        </li>`
      : html`<li><bdi>${title}</bdi> <span class="soft">(${say("ladder.final.open")})</span></li>`;
  return html`<section class="card finals">
    <h2 tabindex="-1">${say("ladder.finals")}</h2>
    <ul>
      ${finals.map(item)}
    </ul>
  </section>`;
}
