// Before a room is opened: the choice of rules, opponent and name.

import { Query } from "../api.js";
import { labelled, labelledSelect } from "../controls.js";
import { person } from "../game/names.js";
import { FAIR_LEVEL, levelList } from "../game/seat.js";
import { remembered } from "../memory.js";
import { helpButton } from "../rules/help.js";
import { RulesPicker, rulesName } from "../rules/picker.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { FRESH_TIME } from "./ladder.js";

/** @import {Config, Contestant} from "../types.js" */

const FRIEND = "friend";
const DREADFISH = "dreadfish";
const BOT = "bot ";

export class Lobby {
  #config;
  #picker;
  #state = remembered("arena choices", { name: "", opponent: FRIEND, level: FAIR_LEVEL });
  #ladder = new Query("arena/ladder", { freshFor: FRESH_TIME });

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
    this.#picker = new RulesPicker(config, "play");
    // Release 3 kept the name here.
    person.name ||= this.#state.name;
    this.#state.name = "";
  }

  /** The bot that is chosen, with its rules, if it is connected. */
  get #bot() {
    return this.#ladder.value?.connected.find(([name]) => BOT + name === this.#state.opponent);
  }

  /** The rules of the game to come. Undefined while they are not known. */
  get rules() {
    return this.#state.opponent.startsWith(BOT) ? this.#bot?.[1] : this.#picker.rules;
  }

  /** The name of the bot that is chosen, if it is known not to be connected. */
  get absentBot() {
    const { opponent } = this.#state;
    return this.#ladder.value && opponent.startsWith(BOT) && !this.#bot ? opponent.slice(BOT.length) : undefined;
  }

  get hasBadRules() {
    return !this.rules && Boolean(this.#picker.error);
  }

  /** The chosen opponent. Undefined for a friend. @returns {Contestant | undefined} */
  get opponent() {
    const { opponent, level } = this.#state;
    if (opponent === FRIEND) return undefined;
    return opponent === DREADFISH ? { level } : { bot: opponent.slice(BOT.length) };
  }

  /** Takes up a challenge from the ladder. @param {URLSearchParams} address */
  choose(address) {
    const level = Number(address.get("level"));
    if (address.has("bot")) this.#state.opponent = BOT + address.get("bot");
    else if (this.#config.levels.includes(level)) Object.assign(this.#state, { opponent: DREADFISH, level });
    else return false;
    this.#ladder = new Query("arena/ladder", { freshFor: FRESH_TIME });
    return true;
  }

  update() {
    this.#ladder.ask({});
  }

  summary() {
    const { opponent, rules } = this;
    let name = say("arena.friend");
    if (opponent) name = "bot" in opponent ? opponent.bot : `Dreadfish ${opponent.level}`;
    return `${rules ? rulesName(this.#config, rules.text) : this.#picker.name} · ${name}`;
  }

  drawChoices() {
    const state = this.#state;
    const picker = this.#picker;
    const bots = this.#ladder.value?.connected ?? [];
    /** @type {[string, string][]} */
    const opponents = [
      [FRIEND, say("arena.friend")],
      [DREADFISH, "Dreadfish"],
    ];
    for (const [name] of bots) opponents.push([BOT + name, name]);
    if (this.absentBot) opponents.push([state.opponent, this.absentBot]);
    const rules = html`<div class="row bottom">${labelled(say("rules"), picker.list())} ${helpButton(this.rules)}</div>
      ${picker.blurb()} ${picker.form()}`;
    return html`<div class="row">
        ${labelledSelect(say("opponent"), opponents, state.opponent, (opponent) => (state.opponent = opponent))}
        ${state.opponent === DREADFISH ? levelList(this.#config, state) : nothing}
      </div>
      ${state.opponent.startsWith(BOT) ? nothing : rules}`;
  }
}
