// The odds of the position on show: first an estimate with the best move, which is quick, and then the full heat map.

import { Query } from "./api.js";

/** @import {AnalysisRequest} from "./types.js" */

export class OddsQuery {
  #estimate = new Query("estimate", { isSlow: true });
  #analysis = new Query("analyse", { isSlow: true });

  /** @param {AnalysisRequest} request */
  ask(request) {
    if (this.#estimate.ask(request).value?.odds) this.#analysis.ask(request);
    else this.#analysis.forget();
  }

  get error() {
    return this.#estimate.error ?? this.#analysis.error;
  }

  /** The best answer so far to the latest question. */
  get value() {
    return this.error ? undefined : (this.#analysis.value ?? this.#estimate.value);
  }

  /** The previous answer, while the latest is awaited. */
  get outdated() {
    return this.#estimate.outdated;
  }

  forget() {
    this.#estimate.forget();
    this.#analysis.forget();
  }
}
