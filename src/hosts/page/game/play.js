// The Play view: choose the rules and an opponent, place the ships, then shoot.

import { button, errorNotice, labelled, working } from "../controls.js";
import { forgetGames } from "../library.js";
import { OwnGames } from "../listing.js";
import { remembered } from "../memory.js";
import { helpButton } from "../rules/help.js";
import { RulesPicker, rulesName } from "../rules/picker.js";
import { newScreen } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { friend, nameField, person } from "./names.js";
import { Placing, drawFleetForm, drawSetUp } from "./placing.js";
import { Playing } from "./playing.js";
import { mayLeave, recordActions, sceneDrawn } from "./scene.js";
import { Score } from "./score.js";
import { FAIR_LEVEL, SeatPicker } from "./seat.js";
import { Table } from "./table.js";
import { drawUnfinished } from "./unfinished.js";

/** @import {Config, Game, Rules} from "../types.js" */

/** What the two people at one screen are called. @type {(side: number) => string} */
const nameOf = (side) => [person, friend][side].name.trim() || say("player.numbered", side + 1);

export class PlayView {
  table = new Table("play");

  #playing = new Playing(this.table, { hasHints: true });
  #placing = new Placing("fleets");
  #secondPlacing = new Placing("second fleets");
  /**
   * Between two people: the first one's fleet once it is hidden, whether the second has taken the screen, and which
   * of them starts the next game.
   */
  #handover = remembered("handover", { fleet: "", isTaken: false, first: 0 });
  #score = new Score();
  #hasForgotten = false;
  #own = new OwnGames();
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

  visit() {
    return this.#own.refresh();
  }

  /** @param {Game} game @param {Game | undefined} before */
  #follow(game, before) {
    this.#playing.follow(game, before);
    this.#score.follow(game);
    if (game.memorable && game.record !== null && before?.record === null) {
      this.#placing.offer(game, 0);
      this.#hasForgotten = false;
    }
  }

  update() {
    const { rules } = this.#rules;
    const { fleet, isTaken } = this.#handover;
    this.table.noteChoice(rules?.text, this.#opponent.seat, this.#opponent.isPerson);
    this.table.proceed();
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
    return this.#handover.isTaken ? this.#drawSecondFleet(rules) : this.#drawCurtain(rules);
  }

  drawn() {
    sceneDrawn();
  }

  /** @param {Rules | undefined} rules */
  #drawSetUp(rules) {
    const { isPerson } = this.#opponent;
    const title = isPerson ? say("game.fleet", nameOf(0)) : say("place.title");
    const done = (/** @type {Rules} */ rules, /** @type {string} */ ships) =>
      isPerson ? this.#hide(ships) : this.#startAlone(rules, ships);
    return drawSetUp({
      above: drawUnfinished(this.#config, this.#own, (id) => this.table.resume(id)),
      title: say("game.invitation"),
      summary: `${this.#rules.name} · ${this.#opponent.name}`,
      fleetForm: this.#drawPlacing(this.#placing, rules, title, say(isPerson ? "place.next" : "place.start"), done),
      choices: html`<div class="row bottom">${labelled(say("rules"), this.#rules.list())} ${helpButton(rules)}</div>
        ${this.#rules.blurb()} ${this.#rules.form()} ${this.#opponent.draw(say("opponent"), { orPerson: true })}
        <div class="row">
          ${nameField(say("name.own"), person)} ${isPerson ? nameField(say("name.friend"), friend) : nothing}
        </div>
        ${this.#opponent.remembers ? this.#drawMemory("memory.note") : nothing}
        <p class="soft keys">${say("arena.where")} <code>dreadfish arena --listen 0.0.0.0</code></p>`,
    });
  }

  /** @param {string} key The phrase that says what Dreadfish remembers. */
  #drawMemory(key) {
    const forget = async () => {
      await forgetGames();
      this.#hasForgotten = true;
    };
    return html`<div class="note">
      <p role="status">${say(this.#hasForgotten ? "memory.forgotten" : key)}</p>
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
    const isRemembered = this.#opponent.isPerson || (this.#opponent.remembers && !this.#hasForgotten);
    return drawFleetForm(placing, { rules, hasBadRules, isRemembered, title, doneName, done, progress: this.table });
  }

  /** @param {Rules} rules @param {string} ships */
  #startAlone(rules, ships) {
    return this.table.start(rules, [{ ships, name: person.name }, this.#opponent.seat]);
  }

  /** @param {string} fleet */
  #hide(fleet) {
    Object.assign(this.#handover, { fleet, isTaken: false });
    newScreen();
  }

  /** Goes back to the first person, who gets a new fleet: the second person may be the one who is looking. @param {Rules} rules */
  #endHandover(rules) {
    Object.assign(this.#handover, { fleet: "", isTaken: false });
    this.#placing.forget(rules);
    this.#secondPlacing.forget(rules);
  }

  /** @param {Rules} rules */
  #startOverButton(rules) {
    return button(say("place.again"), () => {
      this.#endHandover(rules);
      newScreen();
    });
  }

  /** @param {Rules} rules */
  #drawCurtain(rules) {
    const take = () => {
      this.#handover.isTaken = true;
      newScreen();
    };
    return html`<section class="card narrow curtain">
      <h2 tabindex="-1">${say("place.curtain", nameOf(1))}</h2>
      <p class="soft">${say("place.hidden")}</p>
      <div class="row">${this.#startOverButton(rules)} ${button(say("place.ready"), take, { kind: "primary" })}</div>
    </section>`;
  }

  /** @param {Rules} rules */
  #drawSecondFleet(rules) {
    const start = async (/** @type {Rules} */ rules, /** @type {string} */ second) => {
      const { fleet, first } = this.#handover;
      await this.table.start(
        rules,
        [
          { ships: fleet, name: person.name },
          { ships: second, name: friend.name },
        ],
        first,
      );
      if (!this.table.game) return;
      this.#handover.first = 1 - first;
      this.#endHandover(rules);
    };
    const title = say("game.fleet", nameOf(1));
    return html`<div class="narrow stack">
      ${this.#drawPlacing(this.#secondPlacing, rules, title, say("place.start"), start)} ${this.#startOverButton(rules)}
    </div>`;
  }

  /** @param {Game} game */
  #drawGame(game) {
    const ending = game.record === null ? nothing : this.#endActions(game, game.record);
    return this.#playing.draw(game, {
      score: this.#score.text(game),
      note: game.learnt ? this.#drawMemory("memory.learnt") : nothing,
      actions: html`${ending} ${button(say("game.new"), () => this.#leave())}`,
    });
  }

  /** @param {Game} game @param {string} record */
  #endActions(game, record) {
    const share = () => this.#score.share(game, rulesName(this.#config, game.rules.text));
    return html`${button(say("game.rematch"), () => this.#rematch(game), { kind: "primary", once: true })}
    ${button(say("share"), share)} ${recordActions(record, this.#review)}`;
  }

  /** Goes back to placing, where each person finds their last fleet. @param {Game} game */
  #rematch(game) {
    this.#opponent.choose(game.sides[1]);
    this.#rules.adopt(game.rules);
    this.#placing.offer(game, 0);
    if (game.sides[1].person) this.#secondPlacing.offer(game, 1);
    return this.#leave();
  }

  async #leave() {
    if (!(await mayLeave(this.table))) return;
    this.table.leave();
    newScreen();
    await this.#own.refresh();
  }
}
