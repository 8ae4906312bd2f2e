// The screen before a game: a board on which ships are dragged, turned and shuffled, and the choices beside it.

import { Query, call, shipsText } from "../api.js";
import { board } from "../board/board.js";
import { ARROWS, extent, gridArea } from "../board/cells.js";
import { shipPicture } from "../board/fleet.js";
import { button, errorNotice, working } from "../controls.js";
import { remembered } from "../memory.js";
import { acting, focusSoon, newScreen, redraw } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellName, say } from "../words.js";

/** @import {Rules, Ship} from "../types.js" */

/** A fleet is kept for each of so many boards, so that trying other rules loses no fleet. */
const KEPT_FLEETS = 20;

/** Rules with the same key allow the same fleets. @type {(rules: Rules) => string} */
const keyOf = ({ rows, cols, fleet, touch }) => `${rows}x${cols} ${fleet} ${touch}`;

export class Placing {
  #state;
  #firstFleet = new Query("shuffle");
  #clashes = new Query("fleet");
  /** @type {{ship: Ship, x: number, y: number, hasMoved: boolean} | undefined} */
  #drag;

  /** @param {string} name The name under which the fleets are remembered. */
  constructor(name) {
    this.#state = remembered(name, { fleets: /** @type {Record<string, Ship[]>} */ ({}) });
  }

  /**
   * The fleet for `rules`. Undefined until a first fleet has been shuffled.
   * @param {Rules} rules
   * @returns {Ship[] | undefined}
   */
  #ships(rules) {
    return this.#state.fleets[keyOf(rules)];
  }

  /** @param {Rules} rules */
  update(rules) {
    const shuffled = this.#ships(rules) ? undefined : this.#firstFleet.ask({ rules: rules.text }).value;
    if (shuffled) this.#keep(rules, shuffled.ships);
    const ships = this.#ships(rules);
    if (ships) this.#clashes.ask({ rules: rules.text, ships: shipsText(ships) });
  }

  /** @param {Rules} rules @param {Ship[]} ships */
  #keep(rules, ships) {
    const others = Object.entries(this.#state.fleets).filter(([key]) => key !== keyOf(rules));
    this.#state.fleets = Object.fromEntries([...others, [keyOf(rules), ships]].slice(-KEPT_FLEETS));
    this.#firstFleet.forget();
    redraw();
  }

  /** The fleet in the protocol's words, if it is known to be legal. @param {Rules} rules */
  legalFleet(rules) {
    const ships = this.#ships(rules);
    const verdict = this.#clashes.value;
    return ships && verdict && !verdict.clashes.includes(true) ? shipsText(ships) : undefined;
  }

  /** @param {Rules} rules */
  async shuffle(rules) {
    this.#keep(rules, (await call("shuffle", { rules: rules.text })).ships);
  }

  /** Drops all fleets, for when the next person at the screen must not see them. */
  forget() {
    this.#state.fleets = {};
  }

  /** @param {Rules} rules @param {string} title */
  draw(rules, title) {
    const ships = this.#ships(rules) ?? [];
    const clashes = (this.#clashes.value ?? this.#clashes.outdated)?.clashes ?? [];
    const overlay = ships.map((ship, index) => this.#handle(rules, ship, index, clashes[index]));
    const retry = () => [this.#firstFleet, this.#clashes].forEach((query) => query.forget());
    const error = this.#firstFleet.error ?? this.#clashes.error;
    const advice = clashes.includes(true) ? html`<b class="alarm">${say("ship.clash")}</b>` : say("place.help");
    return html`${board({ id: "placing", title, rules, overlay })}
    ${ships.length === 0 && !error ? working() : html`<p class="soft place-help" role="status">${advice}</p>`}
    ${errorNotice(error, retry)}`;
  }

  /** @param {Rules} rules @param {Ship} ship @param {number} index @param {boolean} clashes */
  #handle(rules, ship, index, clashes) {
    const move = (/** @type {Partial<Ship>} */ change) => this.#move(rules, index, change);
    const turn = () => move({ down: ship.length > 1 && !ship.down });
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const step = ARROWS[event.key];
      if (step) move({ row: ship.row + step.row, col: ship.col + step.col });
      else if (event.code === "KeyR" && !event.ctrlKey && !event.metaKey) turn();
      else return;
      event.preventDefault();
    };
    /** @param {PointerEvent} event */
    const grab = (event) => {
      /** @type {HTMLElement} */ (event.currentTarget).setPointerCapture(event.pointerId);
      this.#drag = { ship, x: event.clientX, y: event.clientY, hasMoved: false };
    };
    /** @param {PointerEvent} event */
    const pull = (event) => {
      const handle = /** @type {HTMLElement} */ (event.currentTarget);
      const drag = this.#drag;
      if (!drag || !handle.hasPointerCapture(event.pointerId)) return;
      const unit = Math.min(handle.offsetWidth, handle.offsetHeight);
      const rows = Math.round((event.clientY - drag.y) / unit);
      const cols = Math.round((event.clientX - drag.x) / unit);
      drag.hasMoved ||= rows !== 0 || cols !== 0;
      move({ row: drag.ship.row + rows, col: drag.ship.col + cols });
    };
    // A click from the keyboard has no detail, and is never the end of a drag.
    const tap = (/** @type {MouseEvent} */ event) => (!this.#drag?.hasMoved || event.detail === 0) && turn();
    const direction = say(ship.down ? "place.down" : "place.across");
    return html`<button
      type="button"
      class="vessel ${clashes ? "clash" : ""}"
      aria-label=${say("place.ship", ship.length, cellName(ship), direction)}
      aria-description=${clashes ? say("ship.clash") : nothing}
      .style=${gridArea(ship, extent(ship))}
      @keydown=${press}
      @pointerdown=${grab}
      @pointermove=${pull}
      @click=${acting(tap)}
    >
      ${shipPicture(ship.length, ship.down)}
    </button>`;
  }

  /**
   * Moves or turns a ship. The ship stays on the board, and stays as it lay if it is too long to turn.
   * @param {Rules} rules
   * @param {number} index
   * @param {Partial<Ship>} change
   */
  #move(rules, index, change) {
    const ships = this.#ships(rules) ?? [];
    const ship = { ...ships[index], ...change };
    const [rows, cols] = extent(ship);
    if (rows > rules.rows || cols > rules.cols) return;
    ship.row = Math.max(0, Math.min(ship.row, rules.rows - rows));
    ship.col = Math.max(0, Math.min(ship.col, rules.cols - cols));
    this.#keep(rules, ships.with(index, ship));
  }
}

/**
 * @typedef {object} FleetForm
 * @property {Rules | undefined} rules
 * @property {boolean} [hasBadRules]
 * @property {string} title
 * @property {string} doneName
 * @property {(rules: Rules, ships: string) => unknown} done
 * @property {{isBusy: boolean, error: unknown}} progress The progress of what `done` has asked for.
 */

/** @param {Placing} placing @param {FleetForm} form */
export function drawFleetForm(placing, { rules, hasBadRules, title, doneName, done, progress }) {
  const ships = rules && placing.legalFleet(rules);
  const disabled = !ships || progress.isBusy;
  const missing = hasBadRules ? html`<p class="soft">${say("place.norules")}</p>` : working();
  return html`<section class="placing">
    <h2 tabindex="-1">${title}</h2>
    ${rules ? placing.draw(rules, title) : missing} ${errorNotice(progress.error)}
    ${progress.isBusy ? working() : nothing}
    <div class="row start">
      ${button(say("place.shuffle"), () => rules && placing.shuffle(rules), { disabled: !rules })}
      ${button(doneName, () => rules && ships && done(rules, ships), { kind: "primary", disabled })}
    </div>
  </section>`;
}

/** @param {{title: string, summary: string, fleetForm: unknown, choices: unknown}} parts */
export function drawSetUp({ title, summary, fleetForm, choices }) {
  const change = () => {
    document.querySelector(".choices")?.scrollIntoView();
    focusSoon(".choices :is(select, input)");
  };
  return html`<div class="columns set-up">
    <section>
      <div class="invitation">
        <div>
          <h2 tabindex="-1">${title}</h2>
          <p>${summary}</p>
        </div>
        ${button(say("game.change"), change)}
      </div>
      ${fleetForm}
    </section>
    <section class="card choices">
      <h2 tabindex="-1">${say("game.new")}</h2>
      ${choices} ${button(say("game.chosen"), () => newScreen(), { kind: "primary back-up" })}
    </section>
  </div>`;
}
