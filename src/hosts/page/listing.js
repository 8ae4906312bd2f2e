// The games of one source, as the engine reads them part by part: a file, or the person's own games.

import { call } from "./api.js";
import { deleteGames, keptGames } from "./library.js";
import { redraw } from "./screen.js";

/** @import {Summary} from "./types.js" */

/**
 * @typedef {object} Line
 * @property {string} record Empty if the game's fleets are a secret.
 * @property {Summary} [summary] The summary, if the line has been read already.
 * @property {number} [number] The line's number in its file.
 * @property {string} [id] The id of a game that was played in this browser.
 * @property {number} [time] When that game was played.
 */

/** @typedef {Line & {game: number} & ({summary: Summary} | {error: string})} Item */

/** The size of a part, in characters. Even as JSON within JSON, a part fits one request. */
const PART_SIZE = 100_000;

/**
 * The lines of a file. A power cut can leave a run of NUL bytes, with whole records around it.
 * @param {string} text
 * @returns {Line[]}
 */
export const linesOf = (text) =>
  text.split(/\r\n?|\n/).flatMap((line, index) => line.split("\0").map((record) => ({ record, number: index + 1 })));

export class Listing {
  /** @type {Item[]} */
  items = [];
  /** How much has been read, from 0 to 1. */
  progress = 0;
  /** @type {unknown} */
  error;

  #reading = new AbortController();
  /** How many games have been read. A game without a number of its own goes by that count. */
  #count = 0;
  /** The games that are not over, by their keys. @type {Map<string | null, Item>} */
  #unfinished = new Map();

  /** @param {Line[]} lines */
  constructor(lines) {
    /** Settles once all has been read. */
    this.reading = this.#read(lines.filter(({ record, summary }) => summary || record.trim() !== ""));
  }

  abandon() {
    this.#reading.abort();
  }

  /** @param {Line[]} lines */
  async #read(lines) {
    let done = 0;
    try {
      for (const part of partsOf(lines)) {
        // No record is as long as a part, and a line's start is enough to say what is wrong with the line.
        const texts = part.map(({ record, summary }) => (summary ? "" : record.slice(0, PART_SIZE)));
        const read = await call("list", { lines: texts }, this.#reading.signal);
        part.forEach((line, index) => {
          const found = line.summary ?? read.lines[index];
          if (found) this.#add(line, found);
        });
        done += part.length;
        this.progress = done / lines.length;
        redraw();
      }
    } catch (error) {
      this.error = error;
    }
    this.progress = 1;
    redraw();
  }

  /** @param {Line} line @param {Summary | {error: string}} found */
  #add(line, found) {
    this.#count++;
    const game = ("error" in found ? null : found.number) ?? this.#count;
    if ("error" in found) return void this.items.push({ ...line, game, ...found });
    // A game that was broken off and then went on has several lines in a file. The last one has all of it.
    const earlier = this.#unfinished.get(found.key);
    if (earlier && !line.id) this.items.splice(this.items.indexOf(earlier), 1);
    const item = { ...line, game, summary: found };
    this.items.push(item);
    if (found.decided) this.#unfinished.delete(found.key);
    else this.#unfinished.set(found.key, item);
    return undefined;
  }
}

/** @param {Line[]} lines */
function partsOf(lines) {
  /** @type {Line[][]} */
  const parts = [];
  let size = Infinity;
  for (const line of lines) {
    size += line.record.length + 1;
    if (size > PART_SIZE) {
      parts.push([]);
      size = line.record.length;
    }
    parts[parts.length - 1].push(line);
  }
  return parts;
}

export class OwnGames {
  /** The person's games, the latest first. @type {Listing | undefined} */
  listing;
  #listed = "";

  /** The list stays as it is until a changed one is ready, so that no tap on it is lost. */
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
    const fresh = new Listing(games);
    this.listing ??= fresh;
    await fresh.reading;
    if (listed === this.#listed) this.listing = fresh;
  }

  /** @param {string[]} ids */
  async delete(ids) {
    await Promise.all([deleteGames(ids), call("delete", { ids })]);
    await this.refresh();
  }
}
