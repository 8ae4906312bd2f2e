// Asks the Rust code, wherever it runs.

import { backend } from "./backend.js";
import { isStraight, kindOf } from "./board/shapes.js";
import { keepGame } from "./library.js";
import { isDrawing, redraw } from "./screen.js";
import { say, utter } from "./words.js";

/** @import {Action, Answered, ArenaAction, ArenaAnswered, Failed, Rules, Volley} from "./types.js" */
/** @import {Placed} from "./board/shapes.js" */
/** @template One @typedef {One extends unknown ? {[Key in keyof One & string as `arena/${Key}`]: One[Key]} : never} InArena */
/** @template One @typedef {One extends unknown ? keyof One : never} NameOf */
/** @typedef {NameOf<Action | InArena<ArenaAction>>} Name The name of an action. */
/** @template {Name} Which @typedef {Extract<Action | InArena<ArenaAction>, Record<Which, unknown>>[Which]} Request */
/** @template {Name} Which @typedef {Extract<Answered | InArena<ArenaAnswered>, Record<Which, unknown>>[Which]} Result */

/**
 * Either the answer, or why there is none. `followed` is a game that the page is to store.
 * @typedef {Partial<Failed> & {view?: unknown, missing?: boolean, followed?: {id: string, record: string}}} Outcome
 */

/**
 * @typedef {object} Backend What carries actions to the Rust code.
 * @property {(action: string, request: unknown, signal?: AbortSignal) => Promise<Outcome>} send
 * @property {(offer: (update: () => void) => void) => void} [onNewRelease]
 */

const SILENCE = "error.silent";
const OVERTAKEN = "error.overtaken";
/** The ms that an arena has to answer. A phone that changes its network can leave a request hanging for much longer. */
const ARENA_PATIENCE = 20_000;

/** A failure holds a phrase rather than a text, so that it follows the page's language. */
export class Failure extends Error {
  /** @param {Outcome} outcome */
  constructor({ error, phrase, missing }) {
    super(error);
    this.phrase = phrase;
    this.isMissing = Boolean(missing);
  }
}

/** @type {(key: string, ...values: string[]) => Failure} */
export const failure = (key, ...values) => new Failure({ error: key, phrase: { key, values } });

/** Whether no answer came at all, so that asking again may help. @type {(error: unknown) => boolean} */
export const isSilence = (error) => error instanceof Failure && error.message === SILENCE;

/** Whether another tab has played on, so that the request was about a game that is out of date. @param {unknown} error */
export function isOvertaken(error) {
  const phrase = error instanceof Failure ? error.phrase : undefined;
  return typeof phrase === "object" && phrase !== null && "key" in phrase && phrase.key === OVERTAKEN;
}

/** @type {(error: unknown) => boolean} */
export const isMissing = (error) => error instanceof Failure && error.isMissing;

/** @param {unknown} error */
export function errorText(error) {
  if (error instanceof Failure && error.phrase) return utter(error.phrase);
  return say("error.other", error instanceof Error ? error.message : String(error));
}

/**
 * @template {Name} Which
 * @param {Which} action
 * @param {Request<Which>} request
 * @param {AbortSignal} [signal] For work that can take long, and that no game waits for.
 * @returns {Promise<Result<Which>>}
 */
export async function call(action, request, signal) {
  if (isDrawing) throw new Error(`drawing has asked for ${action}`);
  if (action.startsWith("arena/")) signal = AbortSignal.timeout(ARENA_PATIENCE);
  const outcome = await backend.send(action, request, signal).catch(() => {
    if (signal?.reason?.name !== "TimeoutError") signal?.throwIfAborted();
    throw failure(SILENCE);
  });
  if (outcome.followed && !(await store(outcome.followed.id, outcome.followed.record))) throw failure(OVERTAKEN);
  if (outcome.view === undefined) throw new Failure(outcome);
  return /** @type {Result<Which>} */ (outcome.view);
}

/**
 * Stores a game as `keepGame` does. A failure is left to the page's alert, and stops no game.
 * @type {typeof keepGame}
 */
export const store = (id, record) =>
  keepGame(id, record).catch((error) => {
    Promise.reject(failure("unsaved", String(error)));
    return true;
  });

/**
 * The answer to a question that changes with what is on show. Only the latest question is ever answered.
 * @template {Name} Which
 */
export class Query {
  /** The answer to the latest question. @type {Result<Which> | undefined} */
  value;
  /** The previous answer, while the latest is awaited. @type {Result<Which> | undefined} */
  outdated;
  /** @type {unknown} */
  error;

  #action;
  #isSlow;
  #freshFor;
  #whileHidden;
  #isStale = false;
  #asked = "";
  #controller = new AbortController();

  /**
   * @param {Which} action
   * @param {{isSlow?: boolean, freshFor?: number, whileHidden?: boolean}} options After `freshFor` ms, a question that is
   *   still asked is put again, but only `whileHidden` also in a tab that is not on show.
   */
  constructor(action, { isSlow = false, freshFor = 0, whileHidden = false } = {}) {
    this.#whileHidden = whileHidden;
    this.#action = action;
    this.#isSlow = isSlow;
    this.#freshFor = freshFor;
    if (freshFor) document.addEventListener("visibilitychange", redraw);
  }

  /** Does nothing if `request` is the question already. @param {Request<Which>} request */
  ask(request) {
    const text = JSON.stringify(request);
    if (text !== this.#asked) this.forget();
    else if (!this.#isStale || (document.hidden && !this.#whileHidden)) return this;
    this.#isStale = false;
    this.#asked = text;
    this.#answer(request, this.#controller.signal);
    return this;
  }

  /** Drops the question, so that it is asked anew. */
  forget() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#asked = "";
    this.outdated = this.value ?? this.outdated;
    this.value = undefined;
    this.error = undefined;
  }

  /** @param {Request<Which>} request @param {AbortSignal} signal */
  async #answer(request, signal) {
    const [outcome] = await Promise.allSettled([call(this.#action, request, this.#isSlow ? signal : undefined)]);
    if (signal.aborted) return;
    if (outcome.status === "fulfilled") this.value = outcome.value;
    this.error = outcome.status === "rejected" ? outcome.reason : undefined;
    this.outdated = undefined;
    redraw();
    if (this.#freshFor) setTimeout(() => this.#expire(signal), this.#freshFor);
  }

  /** @param {AbortSignal} signal The signal of the question whose answer has grown stale. */
  #expire(signal) {
    if (signal.aborted) return;
    this.#isStale = true;
    redraw();
  }
}

/** A straight ship goes by its length, as it may be too long for a drawing. @param {Placed} ship */
function shipText({ row, col, shape }) {
  const direction = shape.includes("/") ? "v" : "h";
  return `${row} ${col} ${isStraight(shape) ? `${direction} ${kindOf(shape)}` : shape}`;
}

/** @type {(ships: Placed[]) => string} */
export const shipsText = (ships) => ships.map(shipText).join(", ");

/** @param {Rules} rules @param {Volley[]} volleys */
export function positionText(rules, volleys) {
  const parts = volleys.map(({ cells, answers }) => [
    cells.map(({ row, col }) => `${row} ${col}`).join(", "),
    answers.map(({ answer }) => answer).join(", "),
  ]);
  const results = volleys.some(({ cells }) => cells.length > 1)
    ? parts.map((part) => part.join(" found ")).join("; ")
    : parts.map((part) => part.join(" ")).join(", ");
  return `${rules.text} | ${results}`.trim();
}

/**
 * The address at which Analyse shows `position`.
 * @param {string} position
 * @param {{shots?: number | null, prior: string}} how
 */
export function analyseAddress(position, { shots, prior }) {
  const query = new URLSearchParams({ position });
  if (shots) query.set("shots", String(shots));
  if (prior !== "uniform") query.set("prior", prior);
  return `#analyse?${query}`;
}
