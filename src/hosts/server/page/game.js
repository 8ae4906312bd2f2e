// A game in progress, for Play and for Watch.

import { call, Gone } from "./api.js";
import { Board, fleetStrip, sameCell } from "./board.js";
import { box, button, figures, make, remembered } from "./dom.js";
import { underReview } from "./review.js";
import { answerName, cellName, decimal, say } from "./words.js";

/** @import {Cell, Game} from "./api.js" */
/** @typedef {{delay: () => number, paused: () => boolean, controls: HTMLElement[]}} Pace how the engines' shots follow each other */

/** @param {number} side */
const otherSide = (side) => 1 - side;

/**
 * Shows the game that this tab remembers under `key`, or else has `setUp` start one.
 * @param {HTMLElement} root
 * @param {string} key
 * @param {Pace} pace
 * @param {(begin: (game: Game) => void) => unknown} setUp
 */
export async function host(root, key, pace, setUp) {
  const store = remembered(key, "");
  /** @param {Game} game */
  const begin = (game) => {
    store.set(game.id);
    const leave = () => {
      store.set("");
      call("leave", { id: game.id }).catch(() => {});
      setUp(begin);
    };
    root.replaceChildren(new GameView(game, pace, leave).element);
  };
  try {
    return store.get() ? begin(await call("game", { id: store.get() })) : await setUp(begin);
  } catch (error) {
    if (!(error instanceof Gone)) throw error;
    store.set("");
    return setUp(begin);
  }
}

class GameView {
  /** @param {Game} game @param {Pace} pace @param {() => void} leave */
  constructor(game, pace, leave) {
    this.game = game;
    this.pace = pace;
    this.firing = false;
    this.status = make("p", { className: "status" });
    this.commentary = make("p", { className: "commentary" });
    this.trouble = make("p", { className: "notice", role: "alert" });
    this.hint = button(say("game.hint"), () => this.#showHint());
    this.hint.hidden = !game.sides.some(({ person }) => person);
    this.actions = box("row", this.hint, ...pace.controls, button(say("game.new"), leave));
    this.sides = game.sides.map(({ name }) => {
      const title = say("game.fleet", name);
      const board = new Board(game.rules, title, (cell) => this.#fire(cell));
      const facts = box("stack");
      return { board, facts, card: box("card", make("h2", {}, title), board.element, facts) };
    });
    // On a phone, the board that a lone player shoots at comes first.
    this.sides[1].card.classList.toggle("first", game.sides[0].person && !game.sides[1].person);
    const news = make("div", { role: "status" }, this.status, this.commentary);
    this.element = box(
      "stack",
      box("row ends", news, this.actions),
      this.trouble,
      box("columns", ...this.sides.map(({ card }) => card)),
    );
    this.#show(game);
  }

  /** @param {Game} game */
  #show(game) {
    this.game = game;
    const mover = game.sides[game.turn];
    this.status.textContent =
      game.winner === null ? say("turn", mover.name) : say("winner", game.sides[game.winner].name, game.moves);
    const lastShots = (game.last === null ? [] : [otherSide(game.last), game.last]).flatMap((side) =>
      game.sides[otherSide(side)].chart.shots
        .slice(-1)
        .map((shot) => say("shot", game.sides[side].name, cellName(shot), answerName(shot))),
    );
    this.commentary.textContent = lastShots.join(" · ");
    this.trouble.textContent = [
      game.failure && say("failed", game.failure),
      game.unsaved && say("unsaved", game.unsaved),
    ]
      .filter(Boolean)
      .join(" ");
    this.hint.disabled = !mover.person;
    [0, 1].forEach((side) => this.#drawSide(side));
    if (game.record !== null) this.#finish(game.record);
    else if (!mover.person) this.#awaitEngine();
  }

  /** @param {number} side @param {Cell} [best] */
  #drawSide(side, best) {
    const { rules, sides, turn, winner } = this.game;
    const { board, facts, card } = this.sides[side];
    const { chart } = sides[side];
    const fired = sides[otherSide(side)].chart.shots;
    const targeted = winner === null && turn !== side;
    card.classList.toggle("target", targeted);
    board.draw({ ...chart, best, latest: chart.shots.at(-1), live: targeted && sides[turn].person });
    const accuracy = (100 * fired.filter(({ hit }) => hit).length) / Math.max(fired.length, 1);
    facts.replaceChildren(
      fleetStrip(rules, chart.afloat),
      figures([
        [say("decks"), String(chart.decks)],
        [say("shots"), String(fired.length)],
        [say("accuracy"), `${decimal(accuracy, 0)}%`],
      ]),
    );
  }

  #awaitEngine() {
    setTimeout(async () => {
      if (!this.element.isConnected) return;
      if (this.pace.paused()) this.#awaitEngine();
      else this.#show(await call("step", { id: this.game.id }));
    }, this.pace.delay());
  }

  /** @param {Cell} cell */
  async #fire(cell) {
    const { id, turn, sides } = this.game;
    if (sides[otherSide(turn)].chart.shots.some((shot) => sameCell(shot, cell))) {
      this.commentary.textContent = say("repeat", cellName(cell));
    } else if (!this.firing) {
      this.firing = true;
      this.#show(await call("fire", { id, ...cell }).finally(() => (this.firing = false)));
    }
  }

  async #showHint() {
    const asked = this.game;
    const best = await call("hint", { id: asked.id });
    if (asked !== this.game) return;
    this.commentary.textContent = say("hint.text", cellName(best), decimal(100 * best.chance, 0));
    this.#drawSide(otherSide(asked.turn), best);
    this.sides[otherSide(asked.turn)].board.focus(best);
  }

  /** @param {string} record */
  #finish(record) {
    const href = URL.createObjectURL(new Blob([`${record}\n`], { type: "application/jsonl" }));
    const review = () => {
      underReview.set(record);
      location.hash = "review";
    };
    [this.hint, ...this.pace.controls].forEach((control) => control.remove());
    const download = make("a", { className: "button", href, download: "dreadfish-game.jsonl" }, say("game.download"));
    this.actions.prepend(button(say("game.review"), review, "primary"), download);
  }
}
