// The Play view: choose the rules and an opponent, place the ships, then shoot.

import { shipsText } from "../api.js";
import { cellSelector } from "../board/board.js";
import { button, errorNotice, labelled, working } from "../controls.js";
import { forgetGames } from "../library.js";
import { remembered } from "../memory.js";
import { helpButton } from "../rules/help.js";
import { RulesPicker, rulesName } from "../rules/picker.js";
import { newScreen } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { Aim } from "./aim.js";
import { Attack } from "./attack.js";
import { Placing, drawFleetForm, drawSetUp } from "./placing.js";
import { boardId, drawScene, mayLeave, recordActions, sceneDrawn } from "./scene.js";
import { Score } from "./score.js";
import { FAIR_LEVEL, SeatPicker } from "./seat.js";
import { ENGINE_DELAY, Table } from "./table.js";

/** @import {Config, Game, Rules} from "../types.js" */

export class PlayView {
  table = new Table("play");

  #aim = new Aim(this.table, { hasHints: true });
  #placing = new Placing("fleets");
  #secondPlacing = new Placing("second fleets");
  /** Between two people: the first one's fleet once it is hidden, and whether the second has taken the screen. */
  #handover = remembered("handover", { fleet: "", isTaken: false });
  #score = new Score();
  #hasForgotten = false;
  #attack = new Attack();
  #config;
  #rules;
  #opponent;
  #review;

  /** @param {Config} config @param {(record: string) => void} review */
  constructor(config, review) {
    this.#rules = new RulesPicker(config, "play");
    this.#opponent = new SeatPicker(config, "opponent", { engine: 0, level: FAIR_LEVEL });
    this.#review = review;
    this.#config = config;
    this.table.changed = (game, before) => this.#follow(game, before);
    this.table.catchUp();
  }

  /** @param {Game} game @param {Game | undefined} before */
  #follow(game, before) {
    this.#aim.follow(game, before);
    this.#score.follow(game);
    this.#attack.follow(game, before);
    if (game.memorable && game.record !== null && before?.record === null) {
      // Dreadfish has seen this fleet now, so it must not be offered again.
      this.#placing.forget();
      this.#hasForgotten = false;
    }
    if (!before) newScreen(cellSelector(boardId(this.#aim.front)));
    else if (game.record !== null && before.record === null) newScreen(".status h2");
  }

  update() {
    const { rules } = this.#rules;
    const { fleet, isTaken } = this.#handover;
    this.table.noteChoice(rules?.text, this.#opponent.seat, this.#opponent.isPerson);
    this.table.proceed(ENGINE_DELAY);
    if (this.table.id || !rules) return;
    if (!fleet) this.#placing.update(rules);
    else if (isTaken) this.#secondPlacing.update(rules);
  }

  draw() {
    const { game, id, error } = this.table;
    if (game) return this.#drawGame(game);
    if (id) return error ? errorNotice(error, () => this.table.catchUp()) : working();
    const { rules } = this.#rules;
    if (!this.#handover.fleet || !rules) return this.#drawSetUp(rules);
    return this.#handover.isTaken ? this.#drawSecondFleet(rules) : this.#drawCurtain();
  }

  drawn() {
    sceneDrawn();
  }

  /** @param {Rules | undefined} rules */
  #drawSetUp(rules) {
    const { isPerson } = this.#opponent;
    const title = isPerson ? say("game.fleet", say("player.numbered", 1)) : say("place.title");
    const done = (/** @type {Rules} */ rules, /** @type {string} */ ships) =>
      isPerson ? this.#hide(ships) : this.#startAlone(rules, ships);
    return drawSetUp({
      title: say("game.invitation"),
      summary: `${this.#rules.name} · ${this.#opponent.name}`,
      fleetForm: this.#drawPlacing(this.#placing, rules, title, say(isPerson ? "place.next" : "place.start"), done),
      choices: html`<div class="row bottom">${labelled(say("rules"), this.#rules.list())} ${helpButton(rules)}</div>
        ${this.#rules.blurb()} ${this.#rules.form()} ${this.#opponent.draw(say("opponent"), { orPerson: true })}
        ${this.#opponent.remembers ? this.#drawMemory() : nothing}
        <p class="soft">${say("arena.where")} <code>dreadfish arena --listen 0.0.0.0</code></p>`,
    });
  }

  #drawMemory() {
    const forget = async () => {
      await forgetGames();
      this.#hasForgotten = true;
    };
    return html`<div class="note">
      <p role="status">${say(this.#hasForgotten ? "memory.forgotten" : "memory.note")}</p>
      ${button(say("memory.forget"), forget, { disabled: this.#hasForgotten })}
    </div>`;
  }

  /**
   * @param {Placing} placing
   * @param {Rules | undefined} rules
   * @param {string} title
   * @param {string} doneName
   * @param {(rules: Rules, ships: string) => unknown} done
   */
  #drawPlacing(placing, rules, title, doneName, done) {
    const hasBadRules = Boolean(this.#rules.error);
    return drawFleetForm(placing, { rules, hasBadRules, title, doneName, done, progress: this.table });
  }

  /** @param {Rules} rules @param {string} ships */
  #startAlone(rules, ships) {
    return this.table.start(rules, [{ ships }, this.#opponent.seat]);
  }

  /** @param {string} fleet */
  #hide(fleet) {
    Object.assign(this.#handover, { fleet, isTaken: false });
    newScreen();
  }

  /** Goes back to the first person, who gets a new fleet: the second person may be the one who is looking. */
  #endHandover() {
    Object.assign(this.#handover, { fleet: "", isTaken: false });
    this.#placing.forget();
    this.#secondPlacing.forget();
  }

  #startOverButton() {
    return button(say("place.again"), () => {
      this.#endHandover();
      newScreen();
    });
  }

  #drawCurtain() {
    const take = () => {
      this.#handover.isTaken = true;
      newScreen();
    };
    return html`<section class="card narrow curtain">
      <h2 tabindex="-1">${say("place.curtain", say("player.numbered", 2))}</h2>
      <p class="soft">${say("place.hidden")}</p>
      <div class="row">${this.#startOverButton()} ${button(say("place.ready"), take, { kind: "primary" })}</div>
    </section>`;
  }

  /** @param {Rules} rules */
  #drawSecondFleet(rules) {
    const start = async (/** @type {Rules} */ rules, /** @type {string} */ second) => {
      await this.table.start(rules, [{ ships: this.#handover.fleet }, { ships: second }]);
      if (this.table.game) this.#endHandover();
    };
    const title = say("game.fleet", say("player.numbered", 2));
    return html`<div class="narrow stack">
      ${this.#drawPlacing(this.#secondPlacing, rules, title, say("place.start"), start)} ${this.#startOverButton()}
    </div>`;
  }

  /** @param {Game} game */
  #drawGame(game) {
    const aim = this.#aim;
    const first = game.record === null ? aim.actions(game) : this.#endActions(game, game.record);
    return drawScene(this.table, game, {
      front: aim.front,
      aiming: (side) => aim.picture(game, side),
      remark: aim.remark(),
      isAttacked: this.#attack.isShown,
      score: this.#score.text(game),
      actions: html`${first} ${button(say("game.new"), () => this.#leave())}`,
    });
  }

  /** @param {Game} game @param {string} record */
  #endActions(game, record) {
    const share = () => this.#score.share(game, rulesName(this.#config, game.rules.text));
    return html`${button(say("game.rematch"), () => this.#rematch(game), { kind: "primary", once: true })}
    ${button(say("share"), share)} ${recordActions(record, this.#review)}`;
  }

  /** The same fleet sails again, unless the opponent will remember it. @param {Game} game */
  #rematch({ rules, sides, memorable }) {
    const seat = this.#opponent.seatOf(sides[1]);
    this.#rules.adopt(rules);
    if (!seat || memorable) return this.#leave();
    return this.table.start(rules, [{ ships: shipsText(sides[0].chart.ships) }, seat]);
  }

  async #leave() {
    if (!(await mayLeave(this.table))) return;
    this.table.leave();
    newScreen();
  }
}
