// A game that is held elsewhere, and the requests that carry it on. `Table` fills this in for the board's games, and
// `Visit` for a room of an arena.

import { failure, isOvertaken, isSilence } from "../api.js";
import { redraw } from "../screen.js";

/** @import {Cell, Game} from "../types.js" */

/** The ms that it takes to see one shot of an engine land before the next. */
export const ENGINE_DELAY = 650;
/** The ms after which a request that got no answer is made again. */
export const RETRY_TIME = 2000;

/** @abstract */
export class Sitting {
  /** @type {Game | undefined} */
  game;
  /** @type {unknown} */
  error;
  /** When the request was made that is being waited for. @type {number | undefined} */
  busySince;
  /** Why the last shot was not fired, if the game has gone on all the same. @type {unknown} */
  misfire;
  /** Called whenever the game has come anew. @type {(game: Game, before: Game | undefined) => void} */
  changed = () => {};

  /** @type {number | undefined} */
  #timer;
  /** Goes up when the game is left, so that a late answer about it is dropped. */
  #left = 0;

  get isBusy() {
    return this.busySince !== undefined;
  }

  get isUnderWay() {
    return this.game?.record === null;
  }

  /** Fetches the game as it stands. @abstract @returns {unknown} */
  catchUp() {
    return undefined;
  }

  /** Has an engine shoot. @abstract @returns {unknown} */
  step() {
    return undefined;
  }

  /** Whether an engine's shot has to be asked for. @abstract @returns {boolean} */
  get isEngineDue() {
    return false;
  }

  /**
   * Sends a person's move.
   * @abstract
   * @param {{cells: Cell[], after: number}} move
   * @returns {unknown}
   */
  send(move) {
    return move;
  }

  /** A tab that is out of date fires nothing, as the move says how many moves it has seen. @param {Cell[]} cells */
  async fire(cells) {
    if (!this.game || this.isBusy) return;
    this.misfire = undefined;
    await this.send({ cells, after: this.game.history.length });
    const cause = this.error;
    if (isSilence(cause)) this.misfire = failure("game.unsent");
    if (!isOvertaken(cause)) return;
    await this.catchUp();
    this.misfire = cause;
  }

  /** If it is an engine's turn, has it shoot after so many ms. */
  proceed(delay = ENGINE_DELAY) {
    if (this.isUnderWay && this.isEngineDue && !this.isBusy && !this.error)
      this.#timer ??= setTimeout(() => this.step(), delay);
  }

  /** Calls off the engine's next shot. */
  hold() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  leave() {
    this.hold();
    this.#left++;
    this.game = this.error = this.misfire = this.busySince = undefined;
  }

  /** @protected @param {Game | undefined} game */
  show(game) {
    const before = game && this.game?.id === game.id ? this.game : undefined;
    if (this.error) this.hold();
    if (before?.history.length !== game?.history.length) this.misfire = undefined;
    this.game = game;
    this.error = undefined;
    if (game) this.changed(game, before);
  }

  /**
   * Makes one request at a time: a second tap while the first is on its way does nothing.
   * @protected
   * @template Answer
   * @param {() => Promise<Answer>} ask
   * @param {(answer: Answer) => void} take
   */
  async request(ask, take) {
    if (this.isBusy) return;
    this.hold();
    const left = this.#left;
    this.busySince = Date.now();
    const clock = setInterval(redraw, 1000);
    redraw();
    const [outcome] = await Promise.allSettled([ask()]);
    clearInterval(clock);
    if (left !== this.#left) return;
    this.busySince = undefined;
    if (outcome.status === "fulfilled") take(outcome.value);
    else this.fail(outcome.reason);
    redraw();
  }

  /** @protected @param {unknown} error */
  fail(error) {
    this.error = error;
    if (isSilence(error)) this.#timer = setTimeout(() => this.catchUp(), RETRY_TIME);
  }
}
