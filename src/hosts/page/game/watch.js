// The Watch view: two engines play each other.

import { button, errorNotice, labelled, select, working } from "../controls.js";
import { remembered } from "../memory.js";
import { helpButton } from "../rules/help.js";
import { RulesPicker } from "../rules/picker.js";
import { newScreen } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { drawScene, mayLeave, recordActions, sceneDrawn } from "./scene.js";
import { SeatPicker, dreadfishOf } from "./seat.js";
import { Table } from "./table.js";

/** @import {Config, Game} from "../types.js" */

/** The paces on offer, in moves a second. */
const PACES = [1, 2, 5, 10, 50];
/** The challenger's level, where Dreadfish has only itself to play. */
const SPARRING_LEVEL = 5;

export class WatchView {
  #table = new Table("watch");
  #state = remembered("watch", { pace: 2, isPaused: false });
  #rules;
  #seats;
  #review;

  /** @param {Config} config @param {(record: string) => void} review */
  constructor(config, review) {
    this.#rules = new RulesPicker(config, "watch");
    this.#review = review;
    const top = Math.max(...config.levels);
    const dreadfish = dreadfishOf(config);
    const outside = config.engines.findIndex((engine) => engine.outside);
    const challenger = outside < 0 ? { engine: 0, level: SPARRING_LEVEL } : { engine: outside, level: top };
    const usual = [challenger, { engine: dreadfish, level: top }];
    this.#seats = usual.map((seat, side) => new SeatPicker(config, `watched ${side}`, seat));
  }

  visit() {
    return this.#table.game ? undefined : this.#table.catchUp();
  }

  update() {
    this.#table.noteChoice(this.#rules.rules?.text, ...this.#seats.map(({ seat }) => seat));
    if (!this.#state.isPaused) this.#table.proceed(1000 / this.#state.pace);
  }

  draw() {
    const { game, id, error } = this.#table;
    if (game) return this.#drawGame(game);
    if (id) return error ? errorNotice(error, () => this.#table.catchUp()) : working();
    return this.#drawSetUp();
  }

  drawn() {
    sceneDrawn();
  }

  #drawSetUp() {
    const { rules } = this.#rules;
    const { isBusy, error } = this.#table;
    return html`<section class="card narrow">
      <h2 tabindex="-1">${say("watch.title")}</h2>
      <div class="row bottom">${labelled(say("rules"), this.#rules.list())} ${helpButton(rules)}</div>
      ${this.#rules.blurb()} ${this.#rules.form()}
      ${this.#seats.map((seat, side) => seat.draw(say("player.numbered", side + 1)))}
      ${labelled(say("watch.pace"), this.#paces())} ${errorNotice(error)} ${isBusy ? working() : nothing}
      ${button(say("place.start"), () => this.#start(), { kind: "primary", disabled: !rules || isBusy })}
    </section>`;
  }

  #paces() {
    /** @type {[number, string][]} */
    const options = PACES.map((pace) => [pace, say("watch.rate", pace)]);
    return select(say("watch.pace"), options, this.#state.pace, (pace) => (this.#state.pace = Number(pace)));
  }

  async #start() {
    const { rules } = this.#rules;
    if (!rules) return;
    this.#state.isPaused = false;
    const [first, second] = this.#seats;
    await this.#table.start(rules, [first.seat, second.seat]);
    if (this.#table.game) newScreen();
  }

  /** @param {Game} game */
  #drawGame(game) {
    const state = this.#state;
    const pause = () => {
      state.isPaused = !state.isPaused;
      this.#table.hold();
    };
    const first =
      game.record === null
        ? html`${button(say(state.isPaused ? "watch.resume" : "watch.pause"), pause, { kind: "primary" })}
          ${state.isPaused ? button(say("watch.step"), () => this.#table.step()) : nothing} ${this.#paces()}`
        : html`${button(say("game.rematch"), () => this.#start(), { kind: "primary" })}
          ${recordActions(game.record, this.#review)}`;
    const actions = html`${first} ${button(say("game.new"), () => this.#leave())}`;
    return drawScene(this.#table, game, { front: 0, actions });
  }

  async #leave() {
    if (!(await mayLeave(this.#table))) return;
    this.#table.leave();
    newScreen();
  }
}
