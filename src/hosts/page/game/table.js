// A game in progress, for Play and for Watch: its state, and the requests that carry it on.

import { Failure, call, isSilence, store } from "../api.js";
import { deleteGames, isUpToDate, recordOf, rememberGame, rememberedRecords } from "../library.js";
import { remembered } from "../memory.js";
import { redraw } from "../screen.js";

/** @import {Cell, Game, Rules, Seat} from "../types.js" */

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

  /** @param {string} name Under which the game is remembered. */
  constructor(name) {
    this.#state = remembered(`${name} game`, { id: "" });
    // Another tab may have played on.
    addEventListener("focus", () => this.game && this.catchUp());
  }

  /** Empty if there is no game. */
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

  /** Goes on with a game that was broken off. @param {string} record @param {string} [id] */
  resume(record, id) {
    this.leave();
    return this.#request(() => resume(record, id));
  }

  /** @param {Cell[]} cells */
  fire(cells) {
    return this.#request(() => call("fire", { id: this.id, cells }));
  }

  /** Fetches the game as it stands. The site's worker forgets it at a reload, but the browser has its record. */
  catchUp() {
    const { id } = this;
    if (!id) return undefined;
    return this.#request(async () => {
      const record = await recordOf(id).catch(() => undefined);
      if (!record) return call("game", { id });
      if (!isUpToDate(id, record)) return resume(record, id);
      return call("game", { id }).catch((error) => (isMissing(error) ? resume(record, id) : Promise.reject(error)));
    });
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
    // A server that does not hear of it stores the game when it drops it.
    if (this.id) call("leave", { id: this.id }).catch(() => {});
    // A game without a move is not worth keeping.
    if (this.isUnderWay && this.game?.history.length === 0) deleteGames([this.id]).catch(console.warn);
    this.hold();
    this.#sitting++;
    this.#state.id = "";
    this.game = undefined;
    this.error = undefined;
    this.busySince = undefined;
  }

  /** One at a time: a second tap while the first is on its way does nothing. @param {() => Promise<Game>} send */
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
    if (game.record !== null) store(game.id, game.record);
    if (game.memorable && game.record !== null && before?.record === null) rememberGame(game.id).catch(console.warn);
    this.changed(game, before);
  }

  /** @param {unknown} error */
  #fail(error) {
    const isRetried = this.id && (isSilence(error) || (isMissing(error) && !this.error));
    if (isMissing(error) && !isRetried) this.leave();
    this.error = error;
    if (isRetried) this.#timer = setTimeout(() => this.catchUp(), isSilence(error) ? RETRY_TIME : 0);
  }
}

/** A browser that forbids storage can still play. */
const memory = () => rememberedRecords().catch(() => []);

/** @type {(record: string, id?: string) => Promise<Game>} */
const resume = async (record, id) => call("resume", { record, id, memory: await memory() });

/** @type {(error: unknown) => boolean} */
const isMissing = (error) => error instanceof Failure && error.isMissing;
