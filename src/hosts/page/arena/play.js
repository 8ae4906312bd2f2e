// The Play view of an arena: list one's games, open a room, wait in it, play or watch.

import { button, working } from "../controls.js";
import { ask } from "../dialog.js";
import { nameField, person } from "../game/names.js";
import { Placing, drawFleetForm, drawSetUp } from "../game/placing.js";
import { Playing } from "../game/playing.js";
import { otherSide, recordActions, sceneDrawn } from "../game/scene.js";
import { scoreText } from "../game/score.js";
import { remembered } from "../memory.js";
import { helpButton } from "../rules/help.js";
import { rulesName } from "../rules/picker.js";
import { newScreen, rewriteAddress } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";
import { Home } from "./home.js";
import { drawLink, drawReach, hashFor } from "./links.js";
import { Lobby } from "./lobby.js";
import { drawNoticeSwitch, tellOf } from "./notices.js";
import { allSeats, isStorageForbidden, keepSeat, seatIn } from "./seats.js";
import { offlineNote, troubleNotice } from "./trouble.js";
import { Visit } from "./visit.js";

/** @import {Config, Game, Room, Rules} from "../types.js" */

export class ArenaPlayView {
  #visit = new Visit();
  #playing = new Playing(this.#visit, { hasHints: false });
  #placing = new Placing("arena fleets");
  /** `rematchOf` is the id of the game for whose rematch a fleet is being placed. */
  #state = remembered("arena", { rematchOf: "" });
  /** What leads to the open room. */
  #link = "";
  /** Whether a new game is being set up, in the place of the list of games. */
  #isInLobby = allSeats().length === 0;
  #config;
  #home;
  #lobby;
  #review;

  /** @param {Config} config @param {(record: string, side?: number) => void} review */
  constructor(config, review) {
    this.#config = config;
    this.#home = new Home(config);
    this.#lobby = new Lobby(config);
    this.#review = review;
    this.#visit.changed = (game, before) => this.#playing.follow(game, before);
    this.#visit.roomChanged = (room, before) => this.#follow(room, before);
  }

  /** @param {URLSearchParams} address */
  visit(address) {
    if (this.#lobby.choose(address)) return this.#leave({ toLobby: true });
    // The browser's Back has led from a room to the list.
    if (history.state?.isHome) return this.#leave();
    // A chat program may take a full stop or a bracket for a part of the link.
    const link = (address.get("game") || this.#link).replace(/[^0-9a-z]+$/i, "");
    const isOpen = link === this.#link && this.#visit.key;
    this.#showLink(link);
    return link && !isOpen ? this.#visit.open(link) : undefined;
  }

  /** @param {string} link */
  #showLink(link) {
    this.#link = link;
    if (!link && /^(#play|$)/.test(location.hash)) return rewriteAddress("#play", { isHome: true });
    const hash = hashFor(link);
    if (location.hash !== hash && /^(#play|$)/.test(location.hash)) rewriteAddress(hash, null);
  }

  /** @param {Room} room @param {Room | undefined} earlier */
  #follow(room, earlier) {
    // Whoever copies the address passes on an invitation while the seat is free, and never their own seat.
    const isKeyNeeded = room.invited || isStorageForbidden();
    this.#showLink(isKeyNeeded ? this.#visit.key : (room.invitation ?? room.id));
    if (!room.game && !earlier) newScreen();
  }

  /** The rules of a fleet that is being placed in the open room. */
  get #rulesToPlace() {
    const { room } = this.#visit;
    if (!room) return undefined;
    const isWanted =
      room.side === null
        ? room.invited && !room.titles[1] && room.off === null
        : room.game?.id === this.#state.rematchOf && !room.ready[room.side];
    return isWanted ? rulesOf(room) : undefined;
  }

  update() {
    const { key } = this.#visit;
    if (!key && !this.#isInLobby) return this.#home.update();
    if (!key) this.#lobby.update();
    const rules = key ? this.#rulesToPlace : this.#lobby.rules;
    if (rules) this.#placing.update(rules);
    this.#visit.proceed();
  }

  /** Keeps the tab's title up to date, also while another view is on show. */
  watch() {
    const { key, room } = this.#visit;
    if (!key) return tellOf(this.#isInLobby ? [] : this.#home.waiting);
    if (!room || room.side === null || room.engine) return tellOf([]);
    const other = otherSide(room.side);
    const isDue = this.#visit.isUnderWay ? room.game?.turn === room.side : Boolean(room.game) && room.ready[other];
    tellOf(isDue ? [titleOf(room, other)] : []);
  }

  draw() {
    const { key, room, error, isOffline } = this.#visit;
    if (!key) return this.#isInLobby ? this.#drawLobby() : this.#home.draw(() => this.#leave({ toLobby: true }));
    if (room) return html`${this.#drawRoom(room)} ${isOffline ? offlineNote() : nothing}`;
    return error ? html`${troubleNotice(error, () => this.#visit.catchUp())} ${this.#homeButton()}` : working();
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
   * The opponent sees a fleet when its game ends, so a fleet that has been sent is not offered for another room.
   * @param {Rules | undefined} rules
   * @param {string} doneName
   * @param {(rules: Rules, ships: string) => unknown} send
   */
  #drawFleetForm(rules, doneName, send) {
    const done = async (/** @type {Rules} */ rules, /** @type {string} */ ships) => {
      await send(rules, ships);
      if (!this.#visit.error) this.#placing.forget(rules);
    };
    const { hasBadRules } = this.#lobby;
    return drawFleetForm(this.#placing, {
      rules,
      hasBadRules,
      isRemembered: Boolean(this.#visit.game),
      title: say("place.title"),
      doneName,
      done,
      progress: this.#visit,
    });
  }

  #drawLobby() {
    const { opponent, rules, absentBot } = this.#lobby;
    const fleetForm = absentBot
      ? html`<p class="note" role="status">${say("arena.away", absentBot)} ${say("arena.choose")}</p>`
      : this.#drawFleetForm(rules, say(opponent ? "place.start" : "arena.create"), (rules, ships) =>
          this.#visit.start({ rules: rules.text, ships, name: person.name, opponent }),
        );
    return drawSetUp({
      title: say("game.invitation"),
      summary: this.#lobby.summary(),
      fleetForm: html`<div class="named stack">${nameField(say("arena.name"), person)} ${fleetForm}</div>`,
      choices: html`${this.#lobby.drawChoices()} ${allSeats().length > 0 ? this.#homeButton() : nothing}`,
    });
  }

  /** @param {Room} room */
  #drawInvited(room) {
    const accept = (/** @type {unknown} */ _, /** @type {string} */ ships) =>
      this.#visit.accept(room, ships, person.name);
    return html`<div class="narrow stack named">
      <div class="invitation">
        <div>
          <h2 tabindex="-1">${say("arena.invited", titleOf(room, 0))}</h2>
          <p>${rulesName(this.#config, rulesOf(room).text)}</p>
        </div>
        ${helpButton(rulesOf(room))}
      </div>
      ${nameField(say("arena.name"), person)} ${this.#drawFleetForm(rulesOf(room), say("place.start"), accept)}
      <p class="soft">${say("arena.own")}</p>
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
    let title = side === null ? say("arena.unbegun") : waitingText(room);
    if (invitation) title = say("arena.send");
    if (room.off !== null) title = say("arena.off");
    const canCallOff = side !== null && room.off === null;
    const sending = (/** @type {string} */ key) =>
      html`${drawLink(this.#config, say("arena.link.friend"), key, "primary")} ${drawReach(this.#config)}
        <p class="soft">${say("arena.send.about")}</p>`;
    return html`<section class="card narrow">
      <h2 tabindex="-1">${title}</h2>
      <p class="soft">${rulesName(this.#config, rulesOf(room).text)}</p>
      ${invitation ? sending(invitation) : nothing} ${invitation ? this.#offerOwnLink(room) : nothing}
      <div class="row end">${canCallOff ? this.#callOffButton(room) : nothing} ${this.#moreButtons(room)}</div>
    </section>`;
  }

  /** @param {Room} room @param {Game} game */
  #drawGame(room, game) {
    const { side } = room;
    const late = room.invited ? html`<p class="note">${say("arena.late")} ${say("arena.own")}</p>` : nothing;
    const learnt = html`<p class="note" role="status">${say("memory.learnt")} ${say("arena.afresh")}</p>`;
    const scene = this.#playing.draw(game, {
      note: game.learnt && side !== null ? learnt : nothing,
      remark: this.#remark(room, game),
      score: [scoreText(game, room.wins), presenceText(room)].filter(Boolean).join(" · "),
      actions: html`${this.#actions(room, game)} ${this.#moreButtons(room)}`,
    });
    return html`${late} ${scene} ${room.engine ? nothing : this.#offerOwnLink(room)}`;
  }

  /** @param {Room} room @param {Game} game */
  #remark(room, game) {
    const { side, off } = room;
    const offText = off === null ? undefined : say(off === side ? "arena.off.you" : "arena.off.by", titleOf(room, off));
    if (side === null) return offText;
    const other = otherSide(side);
    if (room.thinking || room.ready[side]) return waitingText(room);
    if (game.record === null) return undefined;
    return room.ready[other] ? say("arena.wants", titleOf(room, other)) : offText;
  }

  /** @param {Room} room @param {Game} game */
  #actions(room, game) {
    const { side, ready, number } = room;
    const rematch = () => {
      this.#state.rematchOf = game.id;
      this.#placing.offer(game, side ?? 0);
      newScreen();
    };
    const resign = async () => {
      if (await ask({ title: say("arena.resign.title"), accept: say("arena.resign") }))
        await this.#visit.resign(number);
    };
    const review = (/** @type {string} */ record) => this.#review(record, side ?? 0);
    if (side === null) return game.record === null ? nothing : recordActions(game.record, review);
    if (game.record === null) {
      const hasLeft = room.engine ? room.thinking && room.bot : !room.present[otherSide(side)];
      return html`${button(say("arena.resign"), resign)} ${hasLeft ? this.#callOffButton(room) : nothing}`;
    }
    const withdraw = button(
      say("cancel"),
      () => {
        this.#state.rematchOf = "";
        return this.#visit.callOff(number);
      },
      { once: true },
    );
    const again = button(say("game.rematch"), rematch, { kind: "primary", once: true });
    return html`${ready[side] ? withdraw : again} ${recordActions(game.record, review)}`;
  }

  /** @param {Room} room */
  #callOffButton({ number }) {
    const question = { title: say("arena.calloff.title"), body: () => html`<p>${say("arena.calloff.text")}</p>` };
    const callOff = async () =>
      (await ask({ ...question, accept: say("arena.calloff.keep") })) && this.#visit.callOff(number);
    return button(say("arena.calloff"), callOff);
  }

  /** @param {Room} room */
  #moreButtons(room) {
    const rename = async () => {
      const typed = { name: person.name };
      if (
        !(await ask({
          title: say("arena.rename"),
          body: () => nameField(say("arena.name"), typed),
          accept: say("arena.save"),
        }))
      )
        return;
      person.name = typed.name;
      await this.#visit.rename(typed.name);
    };
    const body = () =>
      html`<div class="stack">
        ${button(say("arena.rename"), rename)} ${room.engine ? nothing : drawNoticeSwitch()}
      </div>`;
    const more =
      room.side === null ? nothing : button(say("arena.more"), () => ask({ title: say("arena.more"), body }));
    return html`${button(say("arena.links"), () => this.#showLinks(room))} ${more} ${this.#homeButton()}`;
  }

  /** Offers the secret link until it has been seen, while the browser still has it. @param {Room} room */
  #offerOwnLink(room) {
    if (room.side === null || seatIn(room.id, room.side)?.isLinkKnown) return nothing;
    return html`<div class="note">
      <p>${say("arena.keep")}</p>
      ${button(say("arena.keep.show"), () => this.#showLinks(room))}
    </div>`;
  }

  /** @param {Room} room */
  #showLinks({ id, side }) {
    const config = this.#config;
    if (side !== null) keepSeat({ id, side, isLinkKnown: true });
    const own = () => (side === null ? nothing : drawLink(config, say("arena.link.own"), this.#visit.key));
    const body = () => html`${drawLink(config, say("arena.link.watch"), id)} ${own()} ${drawReach(config)}`;
    return ask({ title: say("arena.links"), body });
  }

  #homeButton() {
    return button(say("arena.yours"), () => this.#leave());
  }

  /** Leaves the room, which stays in the arena and in the list of games. */
  #leave({ toLobby = allSeats().length === 0 } = {}) {
    this.#visit.leave();
    this.#home.forget();
    this.#isInLobby = toLobby;
    this.#showLink("");
    newScreen();
  }
}

/** Why the holder of a seat has to wait. @param {Room} room */
const waitingText = (room) =>
  say(room.bot ? `arena.bot.${room.bot}` : "arena.waiting", titleOf(room, otherSide(room.side ?? 0)));

/** Whether a person's friend has the room open. @param {Room} room */
function presenceText(room) {
  if (room.side === null || room.engine) return "";
  const other = otherSide(room.side);
  return say(room.present[other] ? "arena.here" : "arena.absent", titleOf(room, other));
}

/** @type {(room: Room, side: number) => string} */
const titleOf = ({ titles }, side) => utter(titles[side] ?? "");

/** The rules of a room. The room itself has them only until it has a game. @type {(room: Room) => Rules} */
const rulesOf = (room) => /** @type {Rules} */ (room.game?.rules ?? room.rules);
