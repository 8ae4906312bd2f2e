// A game of the board, for Play and for Watch.

import { call, failure, isMissing, isOvertaken, store } from "../api.js";
import { dropIfNotBegun, recordOf, rememberGame, rememberedRecords } from "../library.js";
import { remembered } from "../memory.js";
import { guard, redraw } from "../screen.js";
import { Sitting } from "./sitting.js";

/** @import {Cell, Game, Rules, Seat} from "../types.js" */

export class Table extends Sitting {
  #state;
  #choice = "";

  /** @param {string} name The name under which the game is remembered. */
  constructor(name) {
    super();
    this.#state = remembered(`${name} game`, { id: "" });
    // Another tab may have played on.
    addEventListener("focus", () => this.game && this.#refresh());
  }

  /** The game's id. Empty if there is no game. */
  get id() {
    return this.#state.id;
  }

  /** @override */
  get isEngineDue() {
    return this.game?.sides[this.game.turn].person === false;
  }

  /** @param {Rules} rules @param {[Seat, Seat]} seats @param {number} [first] The side that shoots first. */
  start(rules, seats, first) {
    return this.#play(async () => call("start", { rules: rules.text, seats, first, memory: await memory() }));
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

  /** Goes on with a game that was broken off. @param {string} id @param {string} [record] */
  resume(id, record) {
    if (id !== this.id) this.leave();
    return this.#play(() => latest(id, record));
  }

  /** @override */
  catchUp() {
    return this.id ? this.#play(() => latest(this.id)) : undefined;
  }

  /** Looks for moves from another tab. That is done beside any request, so that the tap which has brought the focus counts. */
  async #refresh() {
    const { id, game } = this;
    const now = await latest(id).catch(() => undefined);
    if (!now || this.game !== game || this.isBusy || now.history.length === game?.history.length) return;
    // That tap was meant for the board as it was.
    guard();
    await this.catchUp();
    this.misfire = failure("game.moved");
    redraw();
  }

  /** @override @param {{cells: Cell[], after: number}} move */
  send(move) {
    return this.#act((id) => call("fire", { id, ...move }));
  }

  /** @override */
  async step() {
    await this.#act((id) => call("step", { id }));
    if (isOvertaken(this.error)) await this.catchUp();
  }

  /** A host that has been restarted is handed the game again. @param {(id: string) => Promise<Game>} act */
  #act(act) {
    const { id } = this;
    const again = (/** @type {unknown} */ error) =>
      isMissing(error) ? latest(id).then(() => act(id)) : Promise.reject(error);
    return this.#play(() => act(id).catch(again));
  }

  /** @param {() => Promise<Game>} ask */
  #play(ask) {
    return this.request(ask, (game) => {
      const hasJustEnded = game.record !== null && this.game?.id === game.id && this.isUnderWay;
      if (this.id && this.id !== game.id) this.leave();
      this.#state.id = game.id;
      // The game is stored only as it ends: a game that has been deleted since must not come back.
      if (hasJustEnded && game.record) store(game.id, game.record);
      if (hasJustEnded && game.memorable) rememberGame(game.id).catch(console.warn);
      this.show(game);
    });
  }

  /** @override @protected @param {unknown} error */
  fail(error) {
    if (isMissing(error)) this.leave();
    super.fail(error);
  }

  /** @override */
  leave() {
    // A server that does not hear of the leaving stores the game when it drops the game.
    if (this.id) call("leave", { id: this.id }).catch(() => {});
    if (this.id) dropIfNotBegun(this.id).catch(console.warn);
    this.#state.id = "";
    super.leave();
  }
}

/** The records that Dreadfish remembers. A browser that forbids storage has none, and can still play. */
const memory = () => rememberedRecords().catch(() => []);

/**
 * The game as far as it has got in any tab. `record` counts only if no record is stored.
 * @param {string} id
 * @param {string} [record]
 */
async function latest(id, record) {
  const stored = await recordOf(id).catch(() => undefined);
  return call("resume", { id, record: stored || record, memory: await memory() });
}
