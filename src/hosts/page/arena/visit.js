// The room that is open: how it stands, and the requests that carry it on.

import { call, isMissing, isSilence, store } from "../api.js";
import { ENGINE_DELAY } from "../game/table.js";
import { remembered } from "../memory.js";
import { redraw } from "../screen.js";
import { utter } from "../words.js";
import { Feed } from "./feed.js";
import { allSeats, keepSeat, keyTo, newKey } from "./seats.js";

/** @import {Cell, Game, Room} from "../types.js" */
/** @import {Request} from "../api.js" */

/** The ms after which a room that could not be reached is asked for again. */
const RETRY_TIME = 2000;

export class Visit {
  /** A seat's key, an invitation, or a room's id. Empty if no room is open. */
  key = "";
  /** @type {Room | undefined} */
  room;
  /** @type {unknown} */
  error;
  isBusy = false;
  /** @type {(room: Room, before: Room | undefined) => void} */
  changed = () => {};

  /** The side on which this tab sat last, for a browser that holds both seats of a room. */
  #last = remembered("arena side", { side: 0 });
  /** @type {Feed | undefined} */
  #feed;
  /** @type {number | undefined} */
  #timer;
  /** Goes up when the room is left, so that a late answer about it is dropped. */
  #sitting = 0;

  /** @returns {Game | undefined} */
  get game() {
    return this.room?.game ?? undefined;
  }

  get isUnderWay() {
    return this.game?.record === null;
  }

  get isOffline() {
    return Boolean(this.#feed?.isDown) || isSilence(this.error);
  }

  /**
   * Opens the room of `link`. Whatever the link, a browser that holds a seat in that room gets the seat.
   * @param {string} link
   */
  open(link) {
    this.leave();
    this.key = link;
    return this.catchUp();
  }

  catchUp() {
    return this.#request(async () => {
      const seen = await call("arena/look", { key: this.key }).catch((error) => this.#lookAsInvited(error));
      const key = seen.side === null ? this.#keyTo(seen.id) : undefined;
      if (!key) return [this.key, seen];
      // A key is kept before it is sent, so the arena may never have got it.
      const own = await call("arena/look", { key }).catch((error) =>
        isMissing(error) ? undefined : Promise.reject(error),
      );
      return own ? [key, own] : [this.key, seen];
    });
  }

  /** A backup may be from before the second seat was taken. Its invitation then holds again. @param {unknown} error */
  #lookAsInvited(error) {
    const invitation = allSeats().find(({ key }) => key === this.key)?.invitation;
    if (!invitation || !isMissing(error)) throw error;
    this.#feed?.close();
    this.#feed = undefined;
    this.key = invitation;
    return call("arena/look", { key: invitation });
  }

  /** @param {string} id */
  #keyTo(id) {
    return keyTo(id, this.#last.side) ?? keyTo(id, 1 - this.#last.side);
  }

  /** @param {Request<"arena/start">} request */
  start(request) {
    return this.#request(async () => {
      const { key } = await call("arena/start", request);
      return [key, await call("arena/look", { key })];
    });
  }

  /** @param {Room} room @param {string} ships @param {string} name */
  accept({ id }, ships, name) {
    const key = keyTo(id, 1) ?? newKey();
    keepSeat({ id, side: 1, key, opponent: "", invitation: this.key });
    return this.#request(async () => [key, await call("arena/accept", { invitation: this.key, key, ships, name })]);
  }

  /** @param {Cell[]} cells */
  fire(cells) {
    return this.#act((key, game) => call("arena/fire", { key, game, cells }));
  }

  /** @param {number} game */
  resign(game) {
    return this.#act((key) => call("arena/resign", { key, game }));
  }

  /** @param {number} game */
  callOff(game) {
    return this.#act((key) => call("arena/calloff", { key, game }));
  }

  /** @param {string} name */
  rename(name) {
    return this.#act((key) => call("arena/rename", { key, name }));
  }

  /** @param {string} ships */
  rematch(ships) {
    return this.#act((key, game) => call("arena/rematch", { key, game, ships }));
  }

  /** If it is an engine's turn, has it shoot after a moment. */
  proceed() {
    const { room, game } = this;
    if (!room?.engine || room.side === null || room.thinking || this.isBusy || this.error) return;
    if (!this.isUnderWay || game?.turn === room.side) return;
    this.#timer ??= setTimeout(() => this.#act((key) => call("arena/step", { key })), ENGINE_DELAY);
  }

  leave() {
    this.#feed?.close();
    this.#hold();
    this.#sitting++;
    this.key = "";
    this.room = this.error = this.#feed = undefined;
    this.isBusy = false;
  }

  #hold() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** @param {(key: string, game: number) => Promise<Room>} act */
  #act(act) {
    const { key, room } = this;
    return room && this.#request(async () => [key, await act(key, room.number)]);
  }

  /** Makes a request, unless another is on its way. @param {() => Promise<[key: string, room: Room]>} send */
  async #request(send) {
    if (this.isBusy) return;
    this.#hold();
    const sitting = this.#sitting;
    this.isBusy = true;
    redraw();
    const [outcome] = await Promise.allSettled([send()]);
    if (sitting !== this.#sitting) return;
    this.isBusy = false;
    if (outcome.status === "fulfilled") {
      this.#follow(outcome.value[0]);
      this.#show(outcome.value[1]);
    } else {
      this.error = outcome.reason;
      if (isMissing(this.error)) this.#lose();
      if (this.key && isSilence(this.error)) this.#timer = setTimeout(() => this.catchUp(), RETRY_TIME);
    }
    redraw();
  }

  /** The arena no longer has the room. */
  #lose() {
    this.#feed?.close();
    this.room = this.#feed = undefined;
  }

  /** @param {string} key */
  #follow(key) {
    if (key === this.key && this.#feed) return;
    this.#feed?.close();
    this.key = key;
    this.room = undefined;
    this.#feed = new Feed(key, (room) => (room ? this.#show(room, { isFed: true }) : this.catchUp()), redraw);
  }

  /** Fetches the whole room. News has only the latest moves, and some earlier moves have been missed. */
  async #fillGap() {
    const { key } = this;
    const whole = await call("arena/look", { key }).catch(() => undefined);
    if (key !== this.key) return;
    if (whole) this.#show(whole);
    else setTimeout(() => key === this.key && this.#fillGap(), RETRY_TIME);
  }

  /**
   * Shows `room` unless it is out of date, as an answer and the feed may pass each other. Who is there changes without
   * a new revision, and only the feed tells that in order.
   * @param {Room} room
   */
  #show(room, { isFed = false } = {}) {
    // Another run of the arena may have gone back to a backup, and then nothing that is known holds.
    const before = this.room?.run === room.run ? this.room : undefined;
    if (this.error) this.#hold();
    this.error = undefined;
    redraw();
    if (before && room.revision < before.revision + (isFed ? 0 : 1)) return;
    if (room.game && room.skipped > 0) {
      const known = before?.game?.id === room.game.id ? before.game.history : [];
      if (known.length < room.skipped) return void this.#fillGap();
      room.game.history.unshift(...known.slice(0, room.skipped));
    }
    const shown = this.room;
    this.room = room;
    if (room.side !== null) {
      const opponent = room.titles[1 - room.side];
      this.#last.side = room.side;
      keepSeat({ id: room.id, side: room.side, key: this.key, opponent: opponent ? utter(opponent) : "" });
      if (room.game?.record) store(room.game.id, room.game.record);
    } else if (before && !before.game && room.game && this.#keyTo(room.id)) {
      // Another tab has taken the seat.
      this.catchUp();
    }
    this.changed(room, shown && shown.revision <= room.revision ? shown : undefined);
  }
}
