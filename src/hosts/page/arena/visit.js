// The room that is open: how it stands, and the requests that carry it on.

import { call, isMissing, isSilence, store } from "../api.js";
import { RETRY_TIME, Sitting } from "../game/sitting.js";
import { remembered } from "../memory.js";
import { redraw } from "../screen.js";
import { utter } from "../words.js";
import { Feed } from "./feed.js";
import { allSeats, keepSeat, keyTo, newKey } from "./seats.js";

/** @import {Cell, Room} from "../types.js" */
/** @import {Request} from "../api.js" */

export class Visit extends Sitting {
  /** A seat's key, an invitation, or a room's id. Empty if no room is open. */
  key = "";
  /** @type {Room | undefined} */
  room;
  /** Called whenever the room has come anew. @type {(room: Room, before: Room | undefined) => void} */
  roomChanged = () => {};

  /** The side on which this tab sat last, for a browser that holds both seats of a room. */
  #last = remembered("arena side", { side: 0 });
  /** @type {Feed | undefined} */
  #feed;

  /** @override */
  get isEngineDue() {
    const { room, game } = this;
    return Boolean(room?.engine) && room?.side !== null && !room?.thinking && game?.turn !== room?.side;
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

  /** @override */
  catchUp() {
    if (!this.key) return undefined;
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

  /** @override @param {{cells: Cell[], after: number}} move */
  send(move) {
    return this.#act((key, game) => call("arena/fire", { key, game, ...move }));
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

  /** @override */
  step() {
    return this.#act((key) => call("arena/step", { key }));
  }

  /** @override */
  leave() {
    this.key = "";
    this.#lose();
    super.leave();
  }

  /** @param {(key: string, game: number) => Promise<Room>} act */
  #act(act) {
    const { key, room } = this;
    return room && this.#request(async () => [key, await act(key, room.number)]);
  }

  /** @param {() => Promise<[key: string, room: Room]>} ask */
  #request(ask) {
    return this.request(ask, ([key, room]) => {
      this.#follow(key);
      this.#show(room);
    });
  }

  /** @override @protected @param {unknown} error */
  fail(error) {
    if (isMissing(error)) this.#lose();
    super.fail(error);
  }

  #lose() {
    this.#feed?.close();
    this.room = this.game = this.#feed = undefined;
  }

  /** @param {string} key */
  #follow(key) {
    if (key === this.key && this.#feed) return;
    this.#feed?.close();
    this.key = key;
    this.room = this.game = undefined;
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
    if (this.error) this.hold();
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
    const hasGoneOn = shown !== undefined && shown.revision <= room.revision;
    if (!hasGoneOn) this.game = undefined;
    this.show(room.game ?? undefined);
    this.roomChanged(room, hasGoneOn ? shown : undefined);
  }
}
