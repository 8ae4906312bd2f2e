// The odds of the position on show: first an estimate with the best move, which is quick, and then the full heat map.

import { Query } from "./api.js";

export class OddsQuery {
  #estimate = new Query("estimate", { isSlow: true });
  #analysis = new Query("analyse", { isSlow: true });

  /** @param {object} request */
  ask(request) {
    if (this.#estimate.ask(request).value?.odds) this.#analysis.ask(request);
    else this.#analysis.forget();
    return this;
  }

  get error() {
    return this.#estimate.error ?? this.#analysis.error;
  }

  /** The best answer so far to the latest question. */
  get value() {
    return this.error ? undefined : (this.#analysis.value ?? this.#estimate.value);
  }

  /** While that is awaited, the answer before it. */
  get outdated() {
    return this.#estimate.outdated;
  }

  forget() {
    this.#estimate.forget();
    this.#analysis.forget();
  }
}
