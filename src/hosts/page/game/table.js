// A game in progress, for Play and for Watch: its state, and the requests that carry it on.

import { Overtaken, call, isMissing, isSilence, store } from "../api.js";
import { dropIfNotBegun, recordOf, rememberGame, rememberedRecords } from "../library.js";
import { remembered } from "../memory.js";
import { redraw } from "../screen.js";

/** @import {Cell, Game, Rules, Seat} from "../types.js" */

/**
 * What drawing and aiming need of a game in progress, which a room of the arena has too.
 * @typedef {Pick<Table, "game" | "error" | "isUnderWay"> & {busySince?: number, fire: (cells: Cell[]) => unknown,
 *   catchUp: () => unknown}} Sitting
 */

/** The ms that it takes to see one shot of an engine land before the next. */
export const ENGINE_DELAY = 650;
/** The ms after which a request that got no answer is made again. */
const RETRY_TIME = 2000;

export class Table {
  /** @type {Game | undefined} */
  game;
  /** @type {unknown} */
  error;
  /** When the request was made that is being waited for. @type {number | undefined} */
  busySince;
  /** Called whenever the game has come anew. @type {(game: Game, before: Game | undefined) => void} */
  changed = () => {};

  #state;
  /** @type {number | undefined} */
  #timer;
  /** Goes up when the game is left, so that a late answer about it is dropped. */
  #sitting = 0;
  #choice = "";

  /** @param {string} name The name under which the game is remembered. */
  constructor(name) {
    this.#state = remembered(`${name} game`, { id: "" });
    // Another tab may have played on.
    addEventListener("focus", () => this.game && this.catchUp());
  }

  /** The game's id. Empty if there is no game. */
  get id() {
    return this.#state.id;
  }

  get isBusy() {
    return this.busySince !== undefined;
  }

  get isUnderWay() {
    return this.game?.record === null;
  }

  /** @param {Rules} rules @param {[Seat, Seat]} seats */
  start(rules, seats) {
    return this.#request(async () => call("start", { rules: rules.text, seats, memory: await memory() }));
  }

  /**
   * Notes what is chosen. The error of a game that could not be started holds only until the choice changes.
   * @param {unknown[]} choice
   */
  noteChoice(...choice) {
    const text = JSON.stringify(choice);
    if (this.#choice && text !== this.#choice && !this.id) this.error = undefined;
    this.#choice = text;
  }

  /** Goes on with a game that was broken off. @param {{id?: string, record?: string}} game */
  resume({ id, record }) {
    if (id !== this.id) this.leave();
    return this.#request(() => latest(id, record));
  }

  /** @param {Cell[]} cells */
  fire(cells) {
    return this.#request(() => call("fire", { id: this.id, cells }));
  }

  /** Fetches the game as it stands. */
  catchUp() {
    return this.id ? this.#request(() => latest(this.id)) : undefined;
  }

  /** If it is an engine's turn, has it shoot after so many ms. @param {number} delay */
  proceed(delay) {
    const { game } = this;
    if (!game || !this.isUnderWay || game.sides[game.turn].person || this.isBusy || this.error) return;
    this.#timer ??= setTimeout(() => this.step(), delay);
  }

  step() {
    return this.#request(() => call("step", { id: this.id }));
  }

  /** Calls off the engine's next shot. */
  hold() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  leave() {
    // A server that does not hear of the leaving stores the game when it drops the game.
    if (this.id) call("leave", { id: this.id }).catch(() => {});
    if (this.id) dropIfNotBegun(this.id).catch(console.warn);
    this.hold();
    this.#sitting++;
    this.#state.id = "";
    this.game = undefined;
    this.error = undefined;
    this.busySince = undefined;
  }

  /**
   * Makes one request at a time: a second tap while the first is on its way does nothing.
   * @param {() => Promise<Game>} send
   */
  async #request(send) {
    if (this.isBusy) return;
    this.hold();
    const sitting = this.#sitting;
    this.busySince = Date.now();
    const clock = setInterval(redraw, 1000);
    redraw();
    const [outcome] = await Promise.allSettled([send()]);
    clearInterval(clock);
    if (sitting !== this.#sitting) return;
    this.busySince = undefined;
    if (outcome.status === "fulfilled") this.#show(outcome.value);
    else this.#fail(outcome.reason);
    redraw();
  }

  /** @param {Game} game */
  #show(game) {
    const before = this.game?.id === game.id ? this.game : undefined;
    if (this.id && this.id !== game.id) this.leave();
    this.#state.id = game.id;
    this.game = game;
    this.error = undefined;
    // The game is stored only as it ends: a game that has been deleted since must not come back.
    if (game.record !== null && before?.record === null) {
      store(game.id, game.record);
      if (game.memorable) rememberGame(game.id).catch(console.warn);
    }
    this.changed(game, before);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof Overtaken) return void this.catchUp();
    const isRetried = this.id && (isSilence(error) || (isMissing(error) && !this.error));
    if (isMissing(error) && !isRetried) this.leave();
    this.error = error;
    if (isRetried) this.#timer = setTimeout(() => this.catchUp(), isSilence(error) ? RETRY_TIME : 0);
  }
}

/** The records that Dreadfish remembers. A browser that forbids storage has none, and can still play. */
const memory = () => rememberedRecords().catch(() => []);

/**
 * The game as far as it has got in any tab. `record` counts only if no record is stored.
 * @param {string} [id]
 * @param {string} [record]
 */
async function latest(id, record) {
  const stored = id && (await recordOf(id).catch(() => undefined));
  return call("resume", { id, record: stored || record, memory: await memory() });
}
