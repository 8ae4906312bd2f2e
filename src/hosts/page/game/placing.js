// The screen before a game: a board on which ships are dragged, turned, flipped and shuffled, and the choices
// beside it.

import { Query, call, shipsText } from "../api.js";
import { board } from "../board/board.js";
import { ARROWS, gridArea, includes } from "../board/cells.js";
import { shapeName } from "../board/fleet.js";
import { cellsOf, decksOf, extent, flipped, isHanded, isStraight, kindOf, line, turnsOf } from "../board/shapes.js";
import { shipPicture } from "../board/ship.js";
import { button, errorNotice, working } from "../controls.js";
import { remembered } from "../memory.js";
import { acting, focusSoon, newScreen, redraw } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellName, say } from "../words.js";

/** @import {Cell, Game, Rules, Ship} from "../types.js" */
/** @import {Placed} from "../board/shapes.js" */

/** A fleet is kept for each of so many boards, so that trying other rules loses no fleet. */
const KEPT_FLEETS = 20;

/** Rules with the same key allow the same fleets. @param {Rules} rules */
function keyOf({ rows, cols, shapes, touch, mirror, land }) {
  const islands = land.map(({ row, col }) => `${row}-${col}`);
  return [`${rows}x${cols}`, shapes.map(kindOf), touch, ...(mirror ? [] : ["unflipped"]), ...islands].join(" ");
}

/** Earlier releases stored a ship without its shape. @type {(ship: Placed & Partial<Ship>) => Placed} */
const placed = ({ row, col, down = false, length = 1, shape = line(length, down) }) => ({ row, col, shape });

/** @type {(rules: Rules, ship: Placed) => boolean} */
const canFlip = ({ mirror }, { shape }) => mirror && isHanded(shape);

/** @type {(rules: Rules, ship: Placed) => boolean} */
const isAground = ({ land }, ship) => cellsOf(ship).some((cell) => includes(land, cell));

export class Placing {
  #state;
  #firstFleet = new Query("shuffle");
  #clashes = new Query("fleet");
  /** @type {{ship: Placed, x: number, y: number, hasMoved: boolean} | undefined} */
  #drag;
  /** The index of the ship that was touched last, of those that can be flipped. */
  #chosen = 0;

  /** @param {string} name The name under which the fleets are remembered. */
  constructor(name) {
    this.#state = remembered(name, {
      fleets: /** @type {Record<string, Placed[]>} */ ({}),
      seen: /** @type {string | null} */ (null),
    });
  }

  /**
   * The fleet for `rules`. Undefined until a first fleet has been shuffled.
   * @param {Rules} rules
   * @returns {Placed[] | undefined}
   */
  #ships(rules) {
    return this.#state.fleets[keyOf(rules)]?.map(placed);
  }

  /** @param {Rules} rules */
  update(rules) {
    const shuffled = this.#ships(rules) ? undefined : this.#firstFleet.ask({ rules: rules.text }).value;
    if (shuffled) this.#keep(rules, shuffled.ships);
    const ships = this.#ships(rules);
    if (ships) this.#clashes.ask({ rules: rules.text, ships: shipsText(ships) });
  }

  /** @param {Rules} rules @param {Placed[]} ships */
  #keep(rules, ships) {
    const others = Object.entries(this.#state.fleets).filter(([key]) => key !== keyOf(rules));
    this.#state.fleets = Object.fromEntries([...others, [keyOf(rules), ships.map(placed)]].slice(-KEPT_FLEETS));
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

  /** Offers the fleet of a game that is over, which the opponent has now seen. @param {Game} game @param {number} side */
  offer({ rules, sides }, side) {
    const { ships } = sides[side].chart;
    this.#keep(rules, ships);
    this.#state.seen = shipsText(ships);
  }

  /** Whether the fleet is the one that was offered. @param {Rules} rules */
  isSeen(rules) {
    return shipsText(this.#ships(rules) ?? []) === this.#state.seen;
  }

  /** Drops the fleet for `rules`, for when the next person at the screen must not see it. @param {Rules} rules */
  forget(rules) {
    delete this.#state.fleets[keyOf(rules)];
  }

  /** @param {Rules} rules @param {string} title @param {boolean} isRemembered Whether the opponent remembers fleets. */
  draw(rules, title, isRemembered) {
    const ships = this.#ships(rules) ?? [];
    const clashes = (this.#clashes.value ?? this.#clashes.outdated)?.clashes ?? [];
    const overlay = ships.map((ship, index) => this.#handle(rules, ship, index, clashes[index]));
    const retry = () => [this.#firstFleet, this.#clashes].forEach((query) => query.forget());
    const error = this.#firstFleet.error ?? this.#clashes.error;
    const culprit = ships.find((_, index) => clashes[index]);
    const kind = this.#toFlip(rules) < 0 ? "" : ".flip";
    let help = html`${say(`place.help${kind}`)} <span class="keys">${say(`place.keys${kind}`)}</span>`;
    if (isRemembered && this.isSeen(rules)) help = html`<b>${say("place.seen")}</b>`;
    const advice = culprit ? html`<b class="alarm">${clashText(rules, culprit)}</b>` : help;
    return html`${board({ id: "placing", title, rules, overlay })}
    ${ships.length === 0 && !error ? working() : html`<p class="soft place-help" role="status">${advice}</p>`}
    ${errorNotice(error, retry)}`;
  }

  /** The index of the ship that the Flip button is for, or -1 if no ship can be flipped. @param {Rules} rules */
  #toFlip(rules) {
    const flippable = (this.#ships(rules) ?? []).map((ship) => canFlip(rules, ship));
    return flippable[this.#chosen] ? this.#chosen : flippable.indexOf(true);
  }

  /** @param {Rules} rules */
  flipButton(rules) {
    const index = this.#toFlip(rules);
    return index < 0 ? nothing : button(say("place.flip"), () => this.#flip(rules, index));
  }

  /** @param {Rules} rules @param {number} index */
  #flip(rules, index) {
    const ship = this.#ships(rules)?.[index];
    if (ship && canFlip(rules, ship)) this.#move(rules, index, { shape: flipped(ship.shape) });
  }

  /** @param {Rules} rules @param {Placed} ship @param {number} index @param {boolean} clashes */
  #handle(rules, ship, index, clashes) {
    const move = (/** @type {Partial<Placed>} */ change) => this.#move(rules, index, change);
    // A ship that is too long to lie the other way may still turn right round.
    const turn = () => move({ shape: turnsOf(ship.shape).find((shape) => fitsOn(rules, shape)) });
    const choose = () => canFlip(rules, ship) && (this.#chosen = index);
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const step = ARROWS[event.key];
      const letter = event.ctrlKey || event.metaKey ? "" : event.code;
      if (step) move({ row: ship.row + step.row, col: ship.col + step.col });
      else if (letter === "KeyR") turn();
      else if (letter === "KeyF") this.#flip(rules, index);
      else return;
      event.preventDefault();
    };
    /** @param {PointerEvent} event */
    const grab = (event) => {
      /** @type {HTMLElement} */ (event.currentTarget).setPointerCapture(event.pointerId);
      this.#drag = { ship, x: event.clientX, y: event.clientY, hasMoved: false };
      choose();
    };
    /** @param {PointerEvent} event */
    const pull = (event) => {
      const handle = /** @type {HTMLElement} */ (event.currentTarget);
      const drag = this.#drag;
      if (!drag || !handle.hasPointerCapture(event.pointerId)) return;
      const unit = handle.getBoundingClientRect().height / extent(ship.shape)[0];
      const rows = Math.round((event.clientY - drag.y) / unit);
      const cols = Math.round((event.clientX - drag.x) / unit);
      drag.hasMoved ||= rows !== 0 || cols !== 0;
      move({ row: drag.ship.row + rows, col: drag.ship.col + cols });
    };
    // A click from the keyboard has no detail, and is never the end of a drag.
    const tap = (/** @type {MouseEvent} */ event) => (!this.#drag?.hasMoved || event.detail === 0) && turn();
    const grip = (/** @type {Cell} */ { row, col }) =>
      html`<span class="grip" .style=${`--row: ${row}; --col: ${col}`}></span>`;
    return html`<button
      type="button"
      class="vessel ${clashes ? "clash" : ""} ${index === this.#toFlip(rules) ? "chosen" : ""}"
      aria-label=${placeName(ship)}
      aria-description=${clashes ? clashText(rules, ship) : nothing}
      .style=${gridArea(ship, extent(ship.shape))}
      @focus=${acting(choose)}
      @keydown=${press}
      @pointerdown=${grab}
      @pointermove=${pull}
      @click=${acting(tap)}
    >
      ${decksOf(ship.shape).map(grip)} ${shipPicture(ship.shape)}
    </button>`;
  }

  /**
   * Moves, turns or flips a ship, which stays on the board.
   * @param {Rules} rules
   * @param {number} index
   * @param {Partial<Placed>} change
   */
  #move(rules, index, change) {
    const ships = this.#ships(rules) ?? [];
    const ship = { ...ships[index], ...change };
    const [rows, cols] = extent(ship.shape);
    ship.row = Math.max(0, Math.min(ship.row, rules.rows - rows));
    ship.col = Math.max(0, Math.min(ship.col, rules.cols - cols));
    this.#keep(rules, ships.with(index, ship));
  }
}

/** @param {Rules} rules @param {string} shape */
function fitsOn(rules, shape) {
  const [rows, cols] = extent(shape);
  return rows <= rules.rows && cols <= rules.cols;
}

/** @type {(rules: Rules, ship: Placed) => string} */
const clashText = (rules, ship) => say(isAground(rules, ship) ? "place.aground" : "ship.clash");

/** @param {Placed} ship */
function placeName(ship) {
  if (!isStraight(ship.shape)) return say("place.shaped", shapeName(ship.shape), cellName(ship));
  const direction = say(extent(ship.shape)[0] > 1 ? "place.down" : "place.across");
  return say("place.ship", kindOf(ship.shape), cellName(ship), direction);
}

/**
 * @typedef {object} FleetForm
 * @property {Rules | undefined} rules
 * @property {boolean} [hasBadRules]
 * @property {boolean} isRemembered Whether the opponent remembers fleets.
 * @property {string} title
 * @property {string} doneName
 * @property {(rules: Rules, ships: string) => unknown} done
 * @property {{isBusy: boolean, error: unknown}} progress The progress of what `done` has asked for.
 */

/** @param {Placing} placing @param {FleetForm} form */
export function drawFleetForm(placing, { rules, hasBadRules, isRemembered, title, doneName, done, progress }) {
  const ships = rules && placing.legalFleet(rules);
  const disabled = !ships || progress.isBusy;
  const missing = hasBadRules ? html`<p class="soft">${say("place.norules")}</p>` : working();
  return html`<section class="placing">
    <h2 tabindex="-1">${title}</h2>
    ${rules ? placing.draw(rules, title, isRemembered) : missing} ${errorNotice(progress.error)}
    ${progress.isBusy ? working() : nothing}
    <div class="row start">
      ${button(say("place.shuffle"), () => rules && placing.shuffle(rules), { disabled: !rules })}
      ${rules ? placing.flipButton(rules) : nothing}
      ${button(doneName, () => rules && ships && done(rules, ships), { kind: "primary", disabled })}
    </div>
  </section>`;
}

/** @param {{title: string, summary: string, fleetForm: unknown, choices: unknown, above?: unknown}} parts */
export function drawSetUp({ title, summary, fleetForm, choices, above }) {
  const change = () => {
    document.querySelector(".choices")?.scrollIntoView();
    focusSoon(".choices :is(select, input)");
  };
  return html`<div class="columns set-up">
    <section>
      ${above}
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
