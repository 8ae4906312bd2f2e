// Choosing an engine, with its level.

import { labelledSelect } from "../controls.js";
import { remembered } from "../memory.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";

/** @import {Config, Participant} from "../types.js" */

/** The level that searches a checkerboard and follows up its hits, as a careful person does. */
export const FAIR_LEVEL = 3;
/** In the place of an engine's name: a second person. No engine's name is empty. */
const PERSON = "";

/** The index of the engine that is built in. @type {(config: Config) => number} */
export const dreadfishOf = ({ engines }) =>
  Math.max(
    0,
    engines.findLastIndex(({ outside }) => !outside),
  );

/** @param {Config} config @param {{level: number}} state */
export function levelList({ levels }, state) {
  /** @type {[number, string][]} */
  const ranks = levels.map((level) => [level, `${level} · ${say(`level.${level}`)}`]);
  return labelledSelect(say("level"), ranks, state.level, (level) => (state.level = Number(level)));
}

export class SeatPicker {
  #config;
  #state;
  #usual;

  /**
   * @param {Config} config
   * @param {string} name The name under which the choice is remembered.
   * @param {{engine: number, level: number}} usual
   */
  constructor(config, name, usual) {
    this.#config = config;
    this.#usual = usual;
    // The engine is remembered by name, as the next `dreadfish gui` may have other engines.
    this.#state = remembered(name, { engine: /** @type {string | null} */ (null), level: usual.level });
  }

  get isPerson() {
    return this.#state.engine === PERSON;
  }

  /** The chosen player's name, with an engine's level. */
  get name() {
    if (this.isPerson) return say("opponent.person");
    const { engine, level } = this.seat;
    const { name, levels } = this.#config.engines[engine];
    return levels ? `${name} ${level}` : name;
  }

  /** Whether the chosen player is Dreadfish at the level that learns from game to game. */
  get remembers() {
    const { engines, levels } = this.#config;
    return !this.isPerson && !engines[this.seat.engine].outside && this.seat.level === levels.at(-1);
  }

  get seat() {
    const index = this.#config.engines.findIndex(({ name }) => name === this.#state.engine);
    return { engine: index < 0 ? this.#usual.engine : index, level: this.#state.level };
  }

  /** Chooses the player of a game again, which may have been started elsewhere. @param {Participant} player */
  choose({ name, person, identity }) {
    const { engines } = this.#config;
    const isOffered = engines.some((offered) => offered.name === name);
    if (person) this.#state.engine = PERSON;
    else if (isOffered) this.#state.engine = name;
    else if (identity.kind === "dreadfish") this.#state.engine = engines[dreadfishOf(this.#config)].name;
    if (identity.kind === "dreadfish" && identity.level) this.#state.level = identity.level;
  }

  /** @param {string} title @param {{orPerson?: boolean}} options */
  draw(title, { orPerson = false } = {}) {
    const { engines } = this.#config;
    const state = this.#state;
    const engine = this.isPerson ? undefined : engines[this.seat.engine];
    /** @type {[string, string][]} */
    const players = engines.map(({ name }) => [name, name]);
    if (orPerson) players.push([PERSON, say("opponent.person")]);
    return html`<div class="row">
      ${labelledSelect(title, players, engine?.name ?? PERSON, (name) => (state.engine = name))}
      ${engine?.levels ? levelList(this.#config, state) : nothing}
    </div>`;
  }
}
