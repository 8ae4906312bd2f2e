// On a phone, an attack on the person's own fleet comes to the front for a moment.

import { redraw } from "../screen.js";
import { lastTurn, loneSide } from "./news.js";
import { otherSide } from "./scene.js";

/** @import {Game} from "../types.js" */

/** The ms for which an attack is on show. That outlasts the pause within an engine's streak. */
const ATTACK_TIME = 1300;

export class Attack {
  /** The timer that ends the attack, while the attack is on show. @type {number | undefined} */
  #timer;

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
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const shooter = game.history.at(-1)?.by ?? 0;
    if (loneSide(game) !== otherSide(shooter) || game.record !== null) return;
    const answers = lastTurn(game, shooter).flatMap((move) => move.answers);
    if (answers.length === 1 && answers[0].word === "miss") return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      redraw();
    }, ATTACK_TIME);
  }
}
