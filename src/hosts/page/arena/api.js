// Asks the arena.

import { send } from "../api.js";
import { redraw } from "../screen.js";

/** @import {ArenaAction, ArenaAnswered} from "../types.js" */

/** @typedef {ArenaAction extends infer One ? (One extends unknown ? keyof One : never) : never} Name */
/** @template {Name} Which @typedef {Extract<ArenaAction, Record<Which, unknown>>[Which]} Request */
/** @template {Name} Which @typedef {Extract<ArenaAnswered, Record<Which, unknown>>[Which]} Result */

/** The ms for which an answer about the ladder is fresh. */
const FRESH_TIME = 3000;
/** A phone that changes its network can leave a request hanging for much longer. */
const PATIENCE = 20_000;

/**
 * @template {Name} Which
 * @param {Which} action
 * @param {Request<Which>} request
 */
export const callArena = (action, request) =>
  /** @type {Promise<Result<Which>>} */ (send(`arena/${action}`, request, AbortSignal.timeout(PATIENCE)));

/**
 * An answer that is kept fresh for as long as a view goes on asking for it.
 * @template {Name} Which
 */
export class Poll {
  /** @type {Result<Which> | undefined} */
  value;
  /** @type {unknown} */
  error;

  #action;
  #asked = "";
  #isFresh = false;

  /** @param {Which} action */
  constructor(action) {
    this.#action = action;
    document.addEventListener("visibilitychange", redraw);
  }

  /** @param {Request<Which>} request */
  async ask(request) {
    const text = JSON.stringify(request);
    if (text === this.#asked && (this.#isFresh || document.hidden)) return;
    if (text !== this.#asked) this.value = this.error = undefined;
    this.#asked = text;
    this.#isFresh = true;
    const [outcome] = await Promise.allSettled([callArena(this.#action, request)]);
    if (text !== this.#asked) return;
    if (outcome.status === "fulfilled") this.value = outcome.value;
    this.error = outcome.status === "rejected" ? outcome.reason : undefined;
    redraw();
    setTimeout(() => {
      if (text === this.#asked) this.#isFresh = false;
      redraw();
    }, FRESH_TIME);
  }
}
