// The Play view of an arena: open a room, wait in it, play or watch.

import { cellSelector } from "../board/board.js";
import { button, errorNotice, working } from "../controls.js";
import { ask } from "../dialog.js";
import { Aim } from "../game/aim.js";
import { Attack } from "../game/attack.js";
import { Placing, drawFleetForm, drawSetUp } from "../game/placing.js";
import { boardId, drawScene, otherSide, recordActions, sceneDrawn } from "../game/scene.js";
import { scoreText } from "../game/score.js";
import { remembered } from "../memory.js";
import { helpButton } from "../rules/help.js";
import { rulesName } from "../rules/picker.js";
import { newScreen } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";
import { drawLink, drawReach, hashFor } from "./links.js";
import { Lobby } from "./lobby.js";
import { isStorageForbidden } from "./seats.js";
import { Visit } from "./visit.js";

/** @import {Config, Game, Room, Rules} from "../types.js" */

export class ArenaPlayView {
  #visit = new Visit();
  #aim = new Aim(this.#visit, { hasHints: false });
  #attack = new Attack();
  #placing = new Placing("arena fleets");
  /** `link` leads to the open room. `rematchOf` is the id of the game for whose rematch a fleet is being placed. */
  #state = remembered("arena", { link: "", rematchOf: "" });
  #config;
  #lobby;
  #review;

  /** @param {Config} config @param {(record: string) => void} review */
  constructor(config, review) {
    this.#config = config;
    this.#lobby = new Lobby(config);
    this.#review = review;
    this.#visit.changed = (room, before) => this.#follow(room, before);
  }

  /** @param {URLSearchParams} address */
  visit(address) {
    if (this.#lobby.choose(address)) return this.#leave();
    // A chat program may take a full stop or a bracket for a part of the link.
    const link = (address.get("game") || this.#state.link).replace(/[^0-9a-z]+$/i, "");
    const isOpen = link === this.#state.link && this.#visit.key;
    this.#showLink(link);
    return link && !isOpen ? this.#visit.open(link) : undefined;
  }

  /** @param {string} link */
  #showLink(link) {
    this.#state.link = link;
    const hash = link ? hashFor(link) : "#play";
    if (location.hash !== hash && /^(#play|$)/.test(location.hash)) history.replaceState(null, "", hash);
  }

  /** @param {Room} room @param {Room | undefined} earlier */
  #follow(room, earlier) {
    // Whoever copies the address passes on an invitation while the seat is free, and never their own seat.
    const isKeyNeeded = room.invited || isStorageForbidden();
    this.#showLink(isKeyNeeded ? this.#visit.key : (room.invitation ?? room.id));
    const { game } = room;
    if (!game) return earlier ? undefined : newScreen();
    const before = earlier?.game?.id === game.id ? earlier.game : undefined;
    if (room.side !== null) this.#aim.follow(game, before);
    this.#attack.follow(game, before);
    if (!before) newScreen(cellSelector(boardId(this.#aim.front)));
    else if (game.record !== null && before.record === null) newScreen(".status h2");
  }

  /** The rules of a fleet that is being placed in the open room. */
  get #rulesToPlace() {
    const { room } = this.#visit;
    if (!room) return undefined;
    const isWanted =
      room.side === null
        ? room.invited && !room.titles[1]
        : room.game?.id === this.#state.rematchOf && !room.ready[room.side];
    return isWanted ? rulesOf(room) : undefined;
  }

  update() {
    const { key } = this.#visit;
    if (!key) this.#lobby.update();
    const rules = key ? this.#rulesToPlace : this.#lobby.rules;
    if (rules) this.#placing.update(rules);
    this.#visit.proceed();
  }

  draw() {
    const { key, room, error, isOffline } = this.#visit;
    if (!key) return this.#drawLobby();
    if (!room)
      return error ? html`${errorNotice(error, () => this.#visit.catchUp())} ${this.#newGameButton()}` : working();
    const offline = isOffline ? html`<p class="note offline" role="status">${say("arena.offline")}</p>` : nothing;
    return html`${this.#drawRoom(room)} ${offline}`;
  }

  drawn() {
    sceneDrawn();
  }

  /** @param {Room} room */
  #drawRoom(room) {
    if (this.#rulesToPlace) return room.side === null ? this.#drawInvited(room) : this.#drawRematch(room);
    return room.game ? this.#drawGame(room, room.game) : this.#drawWaiting(room);
  }

  /**
   * The opponent sees a fleet when its game ends, so a fleet that has been sent is not offered again.
   * @param {Rules | undefined} rules
   * @param {string} doneName
   * @param {(rules: Rules, ships: string) => unknown} send
   */
  #drawFleetForm(rules, doneName, send) {
    const done = async (/** @type {Rules} */ rules, /** @type {string} */ ships) => {
      await send(rules, ships);
      if (!this.#visit.error) this.#placing.forget();
    };
    const { hasBadRules } = this.#lobby;
    return drawFleetForm(this.#placing, {
      rules,
      hasBadRules,
      title: say("place.title"),
      doneName,
      done,
      progress: this.#visit,
    });
  }

  #drawLobby() {
    const { name, opponent, rules } = this.#lobby;
    const { absentBot } = this.#lobby;
    const fleetForm = absentBot
      ? html`<p class="note" role="status">${say("arena.away", absentBot)} ${say("arena.choose")}</p>`
      : this.#drawFleetForm(rules, say(opponent ? "place.start" : "arena.create"), (rules, ships) =>
          this.#visit.start({ rules: rules.text, ships, name, opponent }),
        );
    return drawSetUp({
      title: say("game.invitation"),
      summary: this.#lobby.summary(),
      fleetForm,
      choices: this.#lobby.drawChoices(),
    });
  }

  /** @param {Room} room */
  #drawInvited(room) {
    const accept = (/** @type {unknown} */ _, /** @type {string} */ ships) =>
      this.#visit.accept(room, ships, this.#lobby.name);
    return html`<div class="narrow stack invited">
      <div class="invitation">
        <div>
          <h2 tabindex="-1">${say("arena.invited", titleOf(room, 0))}</h2>
          <p>${rulesName(this.#config, rulesOf(room).text)}</p>
        </div>
        ${helpButton(rulesOf(room))}
      </div>
      ${this.#lobby.drawName()} ${this.#drawFleetForm(rulesOf(room), say("place.start"), accept)}
    </div>`;
  }

  /** @param {Room} room */
  #drawRematch(room) {
    return html`<div class="narrow stack">
      ${this.#drawFleetForm(rulesOf(room), say("place.ready"), (_, ships) => this.#visit.rematch(ships))}
      ${button(say("arena.back"), () => (this.#state.rematchOf = ""))}
    </div>`;
  }

  /** @param {Room} room */
  #drawWaiting(room) {
    const { invitation, side } = room;
    let title = side === null ? say("arena.unbegun") : say("arena.waiting", titleOf(room, 1));
    if (invitation) title = say("arena.send");
    const sending = (/** @type {string} */ key) =>
      html`${drawLink(this.#config, say("arena.link.friend"), key, "primary")} ${drawReach(this.#config)}
        <p class="soft">${say("arena.send.about")}</p>`;
    return html`<section class="card narrow">
      <h2 tabindex="-1">${title}</h2>
      <p class="soft">${rulesName(this.#config, rulesOf(room).text)}</p>
      ${invitation ? sending(invitation) : working()}
      <div class="row end">${this.#linksButton(room)} ${this.#newGameButton()}</div>
    </section>`;
  }

  /** @param {Room} room @param {Game} game */
  #drawGame(room, game) {
    const { side } = room;
    const aim = this.#aim;
    const ofPlayer = { front: aim.front, aiming: aim.picture.bind(aim, game), isAttacked: this.#attack.isShown };
    const late = room.invited ? html`<p class="note">${say("arena.late")}</p>` : nothing;
    const scene = drawScene(this.#visit, game, {
      ...(side === null ? { front: 0 } : ofPlayer),
      remark: this.#remark(room, game),
      score: scoreText(game, room.wins),
      actions: html`${this.#actions(room, game)} ${this.#linksButton(room)} ${this.#newGameButton()}`,
    });
    return html`${late} ${scene}`;
  }

  /** @param {Room} room @param {Game} game */
  #remark(room, game) {
    if (room.side === null) return undefined;
    const other = otherSide(room.side);
    if (room.thinking || room.ready[room.side]) return say("arena.waiting", titleOf(room, other));
    if (game.record === null) return this.#aim.remark();
    return room.ready[other] ? say("arena.wants", titleOf(room, other)) : undefined;
  }

  /** @param {Room} room @param {Game} game */
  #actions({ side, ready, number }, game) {
    const rematch = () => {
      this.#state.rematchOf = game.id;
      newScreen();
    };
    const resign = async () => {
      if (await ask({ title: say("arena.resign.title"), accept: say("arena.resign") }))
        await this.#visit.resign(number);
    };
    if (game.record === null)
      return side === null ? nothing : html`${this.#aim.actions(game)} ${button(say("arena.resign"), resign)}`;
    const again =
      side === null
        ? nothing
        : button(say("game.rematch"), rematch, { kind: "primary", once: true, disabled: ready[side] });
    return html`${again} ${recordActions(game.record, this.#review)}`;
  }

  /** @param {Room} room */
  #linksButton({ id, side }) {
    const config = this.#config;
    const own = () => (side === null ? nothing : drawLink(config, say("arena.link.own"), this.#visit.key));
    const body = () => html`${drawLink(config, say("arena.link.watch"), id)} ${own()} ${drawReach(config)}`;
    return button(say("arena.links"), () => ask({ title: say("arena.links"), body }));
  }

  #newGameButton() {
    return button(say("game.new"), () => this.#leave());
  }

  /** Leaves the room, which stays in the arena and in the lobby's list. */
  #leave() {
    this.#visit.leave();
    this.#showLink("");
    newScreen();
  }
}

/** @type {(room: Room, side: number) => string} */
const titleOf = ({ titles }, side) => utter(titles[side] ?? "");

/** The rules of a room. The room itself has them only until it has a game. @type {(room: Room) => Rules} */
const rulesOf = (room) => /** @type {Rules} */ (room.game?.rules ?? room.rules);
