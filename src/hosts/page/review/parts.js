// A long answer that comes in parts, so that each request is short.

import { redraw } from "../screen.js";

/** @abstract */
export class InParts {
  /** @type {unknown} */
  error;
  /** @type {AbortController | undefined} */
  #asking;

  /** Whether the last part has come. @abstract @returns {boolean} */
  get isDone() {
    return true;
  }

  /** Fetches the next part, and keeps it. @abstract @protected @param {AbortSignal} signal @returns {Promise<void>} */
  async fetchPart(signal) {
    signal.throwIfAborted();
  }

  /** Asks for the next part. As each answer ends in an update, the parts come for just as long as they are on show. */
  async proceed() {
    if (this.isDone || this.error || this.#asking) return;
    const { signal } = (this.#asking = new AbortController());
    try {
      await this.fetchPart(signal);
    } catch (error) {
      if (!signal.aborted) this.error = error;
    }
    this.#asking = undefined;
    redraw();
  }

  abandon() {
    this.#asking?.abort();
  }
}
