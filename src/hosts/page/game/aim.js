// A person's turn: choosing cells, asking for a hint, and firing.

import { call, errorText } from "../api.js";
import { cellSelector } from "../board/board.js";
import { includes, inReadingOrder, toggled } from "../board/cells.js";
import { button } from "../controls.js";
import { remembered } from "../memory.js";
import { focusSoon, isSmallScreen, newScreen, redraw } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellName, cellNames, decimal, percent, say, utter } from "../words.js";
import { lastTurns } from "./news.js";
import { boardId, otherSide } from "./scene.js";

/** @import {Picture} from "../board/board.js" */
/** @import {Candidate, Cell, Game} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */

/** The ms for which one person's shot stays on show, before the other's board comes to the front. */
const HANDOVER_TIME = 900;
const LONGEST_TAPPED_SIDE = 14;

export class Aim {
  /** The side whose board is shot at by a person, now or next. */
  front = 1;

  #table;
  /** The cells of a volley that is being aimed, and the move that they are for. */
  #volley = remembered("volley", { move: "", cells: /** @type {Cell[]} */ ([]) });
  /** @type {Candidate[]} */
  #hint = [];
  /** Why the last tap was not taken. @type {(() => string) | undefined} */
  #objection;

  #hasHints;

  /** @param {Sitting} table @param {{hasHints: boolean}} options */
  constructor(table, { hasHints }) {
    this.#hasHints = hasHints;
    this.#table = table;
  }

  /** Follows the game to its next move. @param {Game} game @param {Game | undefined} before */
  follow(game, before) {
    const move = `${game.id} ${game.history.length}`;
    if (move !== this.#volley.move) Object.assign(this.#volley, { move, cells: [] });
    if (before?.history.length === game.history.length) return;
    this.#hint = [];
    this.#objection = undefined;

    const shooter = game.sides[game.turn].person ? game.turn : otherSide(game.turn);
    const turnTo = () => {
      this.front = otherSide(shooter);
      if (before && game.sides[game.turn].person) focusSoon(cellSelector(boardId(this.front)));
      redraw();
    };
    if (before && game.record !== null) return;
    if (!before || this.front !== shooter) turnTo();
    // On a small screen the other's board would come under a finger that is still tapping, so the player asks for it.
    else if (isSmallScreen()) focusSoon(".actions .primary");
    else setTimeout(() => this.#table.game?.id === game.id && this.#turnTo(this.#table.game, focusSoon), HANDOVER_TIME);
  }

  /** Brings the board that is now shot at to the front. @param {Game} game @param {(selector: string) => void} focus */
  #turnTo(game, focus) {
    this.#objection = undefined;
    this.front = otherSide(game.turn);
    focus(cellSelector(boardId(this.front)));
  }

  /** @param {Game} game */
  #isOpen(game) {
    const isTheirs = game.sides[game.turn].person && this.front === otherSide(game.turn);
    return isTheirs && this.#table.isUnderWay;
  }

  /** @param {Game} game @param {number} side @returns {Partial<Picture>} */
  picture(game, side) {
    if (!game.sides[otherSide(side)].person) return {};
    const isTarget = side === this.front;
    return {
      choose: (cell) => isTarget && this.#choose(game, cell),
      flags: isTarget ? { aimed: this.#volley.cells, best: this.#hint } : {},
    };
  }

  /** @param {Game} game @param {Cell} cell */
  #choose(game, cell) {
    if (!this.#isOpen(game)) {
      const isHandover = game.sides[game.turn].person && isSmallScreen();
      if (this.#table.isUnderWay)
        this.#objection = () => (isHandover ? say("game.pass", takeName(game)) : say("game.wait"));
      return undefined;
    }
    const { cells } = this.#volley;
    const key = includes(cells, cell) ? undefined : this.#objectionTo(game, cell);
    this.#objection = key ? () => say(key, cellName(cell)) : undefined;
    if (key) return undefined;
    if (!isAimedFirst(game)) return this.#table.fire([cell]);
    this.#volley.cells = game.due === 1 ? [cell] : toggled(cells, cell);
    return undefined;
  }

  /**
   * The key of the phrase that says why `cell` cannot be chosen, if it cannot.
   * @param {Game} game
   * @param {Cell} cell
   */
  #objectionTo({ rules, sides, history, turn, due }, cell) {
    const shot = history.filter(({ by }) => by === turn).flatMap(({ cells }) => cells);
    if (includes(rules.land, cell)) return "game.land";
    if (includes(shot, cell)) return "repeat";
    const { closed } = sides[otherSide(turn)].chart;
    // The last volleys may have more shots than there is open water.
    const open = rules.rows * rules.cols - rules.land.length - shot.length - closed.length;
    if (includes(closed, cell) && open >= due) return "game.closed";
    return due > 1 && this.#volley.cells.length >= due ? "game.full" : undefined;
  }

  /** @param {Game} game */
  async #askForHint(game) {
    const { shots } = await call("hint", { id: game.id });
    if (this.#table.game?.history.length !== game.history.length || this.#table.game.id !== game.id) return;
    this.#hint = shots;
    if (isAimedFirst(game) && this.#volley.cells.length === 0) this.#volley.cells = shots;
    this.#objection = undefined;
    focusSoon(cellSelector(boardId(this.front), shots[0]));
  }

  remark() {
    const hint = this.#hint;
    if (this.#objection) return this.#objection();
    if (this.#table.misfire) return errorText(this.#table.misfire);
    if (hint.length === 1) return say("hint.text", cellName(hint[0]), percent(hint[0].chance));
    const hits = hint.reduce((sum, { chance }) => sum + chance, 0);
    if (hint.length > 1) return say("hint.volley", cellNames(inReadingOrder(hint)), decimal(hits));
    const { game } = this.#table;
    if (!game || !this.#isOpen(game) || game.history.some(({ by }) => by === game.turn)) return undefined;
    // The second player has been shot at already.
    const howTo = game.due > 1 ? say("game.aim", game.due) : say(isAimedFirst(game) ? "game.aim.one" : "game.tap");
    return [...lastTurns(game), howTo];
  }

  /** @param {Game} game */
  actions(game) {
    const { cells } = this.#volley;
    const isOpen = this.#isOpen(game);
    if (this.front === game.turn && game.sides[game.turn].person && isSmallScreen()) {
      return button(takeName(game), () => this.#turnTo(game, newScreen), { kind: "primary", once: true });
    }
    const name = isOpen ? say("game.fire.count", cells.length, game.due) : say("game.fire");
    const fire = button(name, () => this.#table.fire(cells), {
      kind: "primary",
      disabled: !isOpen || cells.length < game.due,
    });
    const hint = button(say("game.hint"), () => this.#askForHint(game), { disabled: !isOpen });
    return html`${isAimedFirst(game) ? fire : nothing} ${this.#hasHints ? hint : nothing}`;
  }
}

/** The name of the button with which the next of two people takes the screen. @type {(game: Game) => string} */
const takeName = (game) => say("game.take", utter(game.sides[game.turn].title));

/**
 * Whether a move is aimed before it is fired. A volley is, and so is a shot among cells too small for a finger.
 * @param {Game} game
 */
function isAimedFirst({ rules }) {
  const isFiddly = Math.max(rules.rows, rules.cols) > LONGEST_TAPPED_SIDE && matchMedia("(pointer: coarse)").matches;
  return rules.answers !== "each" || isFiddly;
}
