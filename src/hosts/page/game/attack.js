// On a phone, an attack on the person's own fleet is shown for a moment where the enemy's waters are.

import { redraw } from "../screen.js";
import { lastTurn, loneSide } from "./news.js";
import { otherSide } from "./scene.js";

/** @import {Game} from "../types.js" */

/** The ms for which an attack is on show. That outlasts the pause within an engine's streak. */
const ATTACK_TIME = 1300;
/** For so many ms more it lies there unseen, so that a tap which was meant to end it fires no shot. */
const FADED_TIME = 400;

export class Attack {
  /** The timer that ends the attack, while the attack is on show. @type {number | undefined} */
  #timer;

  isFaded = false;

  get isShown() {
    return this.#timer !== undefined;
  }

  /**
   * Shows a new attack, unless it is a single miss, which is not worth the wait.
   * @param {Game} game
   * @param {Game | undefined} before
   */
  follow(game, before) {
    if (!before || before.history.length >= game.history.length) return;
    this.end();
    const shooter = game.history.at(-1)?.by ?? 0;
    if (loneSide(game) !== otherSide(shooter) || game.record !== null) return;
    const answers = lastTurn(game, shooter).flatMap((move) => move.answers);
    if (answers.length === 1 && answers[0].word === "miss") return;
    this.#timer = setTimeout(() => this.#fade(), ATTACK_TIME);
  }

  #fade() {
    this.isFaded = true;
    this.#timer = setTimeout(() => this.end(), FADED_TIME);
    redraw();
  }

  end() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.isFaded = false;
    redraw();
  }
}
