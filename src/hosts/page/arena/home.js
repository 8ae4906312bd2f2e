// The person's games, with those that wait for them first.

import { Query } from "../api.js";
import { button, iconButton, working } from "../controls.js";
import { ask } from "../dialog.js";
import { rulesName } from "../rules/picker.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter, when } from "../words.js";
import { hashFor } from "./links.js";
import { allSeats, forgetSeat } from "./seats.js";
import { troubleNotice } from "./trouble.js";

/** @import {Config, Sitting} from "../types.js" */
/** @import {Seat} from "./seats.js" */

/** The stages in the order of the list. The first two wait for the person. */
const STAGES = [
  ["yours", "wanted"],
  ["theirs", "unanswered"],
  ["won", "lost", "off"],
];
/** So many keys fit into one request. */
const KEYS_AT_ONCE = 200;
const FRESH_TIME = 5000;

export class Home {
  /** One for each part of the seats. @type {Query<"arena/seats">[]} */
  #queries = [];
  /** @type {Seat[]} */
  #seats = [];
  #config;

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
  }

  /** Drops what is known, as the games may have moved on since. */
  forget() {
    this.#queries.splice(0).forEach((query) => query.forget());
  }

  update() {
    this.#seats = allSeats().sort((one, other) => one.key.localeCompare(other.key));
    for (let part = 0; part * KEYS_AT_ONCE < this.#seats.length; part++) {
      const keys = this.#seats.slice(part * KEYS_AT_ONCE, (part + 1) * KEYS_AT_ONCE).map(({ key }) => key);
      (this.#queries[part] ??= new Query("arena/seats", { freshFor: FRESH_TIME, whileHidden: true })).ask({ keys });
    }
  }

  /** The seats that the arena has told of. One that it has never granted is left out. */
  get #rows() {
    const rows = this.#seats.flatMap((seat, index) => {
      const sitting = this.#queries[Math.floor(index / KEYS_AT_ONCE)]?.value?.seats[index % KEYS_AT_ONCE];
      if (sitting === undefined || (sitting === null && seat.side === 1 && !seat.opponent)) return [];
      const group = sitting ? STAGES.findIndex((stages) => stages.includes(sitting.stage)) : STAGES.length;
      return [{ seat, sitting, group, time: sitting?.time ? 1000 * sitting.time : seat.time }];
    });
    return rows.sort((one, other) => one.group - other.group || other.time - one.time);
  }

  /** The opponents who wait for the person. */
  get waiting() {
    return this.#rows.filter(({ group }) => group === 0).map(({ sitting }) => utter(sitting?.opponent ?? ""));
  }

  /** @param {() => void} newGame */
  draw(newGame) {
    const rows = this.#rows;
    const error = this.#queries.find((query) => query.error)?.error;
    const isAwaited = this.#seats.length > 0 && !this.#queries[0]?.value;
    const nothingYet = isAwaited ? working() : html`<p class="soft">${say("arena.none")}</p>`;
    return html`<section class="card narrow">
      <div class="row ends">
        <h2 tabindex="-1">${say("arena.yours")}</h2>
        ${button(say("game.new"), newGame, { kind: "primary" })}
      </div>
      ${troubleNotice(error)} ${rows.length === 0 && !error ? nothingYet : nothing}
      <ul class="rooms">
        ${rows.map(({ seat, sitting, group, time }) => this.#drawRow(seat, sitting, group, time))}
      </ul>
    </section>`;
  }

  /** @param {Seat} seat @param {Sitting | null} sitting @param {number} group @param {number} time */
  #drawRow(seat, sitting, group, time) {
    const opponent = sitting?.opponent ? utter(sitting.opponent) : seat.opponent || say("arena.nobody");
    const facts = sitting ? [rulesName(this.#config, sitting.rules), sitting.wins.join("\u2060–\u2060")] : [];
    const forget = async () => {
      const title = say("arena.forget");
      if (await ask({ title, body: () => html`<p>${say("arena.forget.text")}</p>`, accept: title })) forgetSeat(seat);
    };
    return html`<li class=${group === 0 ? "due" : ""}>
      <a href=${hashFor(seat.key)}>
        <b><bdi>${opponent}</bdi></b>
        <span class="stage">${say(`stage.${sitting?.stage ?? "gone"}`)}</span>
        <span class="soft">${[...facts, when(time)].join(" · ")}</span>
      </a>
      ${group > 1 ? iconButton("delete", say("arena.forget"), forget) : nothing}
    </li>`;
  }
}
