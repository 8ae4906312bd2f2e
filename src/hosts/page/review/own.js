// The person's own games: those that this browser keeps, and those that `dreadfish gui` does.

import { call } from "../api.js";
import { deleteGames, keptGames } from "../library.js";
import { Listing } from "./listing.js";

/** @import {Line} from "./listing.js" */

export class OwnGames {
  /** The latest first. @type {Listing | undefined} */
  listing;
  #listed = "";

  /** The list stays as it is unless a game has changed, so that no tap on it is lost. */
  async refresh() {
    // A browser may forbid storage, and a server may be down.
    const [kept, stored] = await Promise.all([keptGames().catch(() => []), call("stored", {}).catch(() => undefined)]);
    /** @type {Line[]} */
    const ofServer = (stored?.games ?? []).map((game) => ({ ...game, record: game.record ?? "" }));
    const games = [...new Map([...ofServer, ...kept].map((game) => [game.id, game])).values()];
    games.sort((one, other) => Number(other.time) - Number(one.time));
    const listed = JSON.stringify(games.map(({ id, time }) => [id, time]));
    if (listed === this.#listed) return;
    this.#listed = listed;
    this.listing?.abandon();
    this.listing = new Listing(games);
  }

  /** @param {string[]} ids */
  async delete(ids) {
    await Promise.all([deleteGames(ids), call("delete", { ids })]);
    await this.refresh();
  }
}
