// What is too large for `memory.js`: the games that were played in this browser, and the last file that was opened.

import { createStore, del, delMany, entries, get, getMany, set, update } from "./vendor/idb-keyval.js";

/** @typedef {{id: string, time: number, record: string}} KeptGame */

const VERSION = 1;
const FILE = "file";
const MEMORY = "memory";
/** The limits of the memory: Dreadfish takes no more games than this, and the server takes no larger request. */
const REMEMBERED = { games: 20, characters: 300_000 };

const games = createStore("dreadfish games", "games");
const files = createStore("dreadfish files", "files");

/** @type {Promise<unknown> | undefined} */
let persisting;

/** @param {string} record */
function progressOf(record) {
  /** @type {{moves: unknown[][], winner: number | null, forfeit?: object | null}} */
  const { moves, winner, forfeit } = JSON.parse(record);
  return { shots: moves.map((move) => move.slice(0, 3).join()), isOver: winner !== null || Boolean(forfeit) };
}

/** @type {(record: string) => boolean} */
const hasBegun = (record) => progressOf(record).shots.length > 0 || progressOf(record).isOver;

/**
 * Whether `record` is the same game as `earlier`, at the same point or further on.
 * @param {string} record
 * @param {string} earlier
 */
function carriesOn(record, earlier) {
  const [now, before] = [record, earlier].map(progressOf);
  return before.shots.every((shot, index) => shot === now.shots[index]) && (now.isOver || !before.isOver);
}

/**
 * Stores a game. A stored game only ever goes forward, and its time is the time of its last move.
 * @param {string} id
 * @param {string} record
 * @returns {Promise<boolean>} False if another tab has played on, so that this record is out of date.
 */
export async function keepGame(id, record) {
  let isCurrent = true;
  /** @param {{record: string} | undefined} kept */
  const further = (kept) => {
    isCurrent = !kept || carriesOn(record, kept.record);
    return kept && (!isCurrent || carriesOn(kept.record, record))
      ? kept
      : { version: VERSION, time: Date.now(), record };
  };
  await update(id, further, games);
  // Without persistence a browser may clear the games when it is short of room. Some browsers ask the person, so the
  // request waits until a game has begun.
  if (hasBegun(record)) persisting ??= navigator.storage?.persist?.().catch(console.warn);
  return isCurrent;
}

/** @param {string} id @returns {Promise<string | undefined>} */
export async function recordOf(id) {
  return (await get(id, games))?.record;
}

/** The stored games that have begun. @returns {Promise<KeptGame[]>} */
export async function keptGames() {
  const all = (await entries(games)).map(([id, { time, record }]) => ({ id: String(id), time, record }));
  return all.filter(({ record }) => hasBegun(record));
}

/** A game without a move is not worth keeping, but another tab may have made a move. @param {string} id */
export async function dropIfNotBegun(id) {
  const record = await recordOf(id);
  if (record && !hasBegun(record)) await del(id, games);
}

/** @type {(ids: string[]) => Promise<void>} */
export const deleteGames = (ids) => delMany(ids, games);

/** Adds a kept game to the games that Dreadfish remembers. @type {(id: string) => Promise<void>} */
export const rememberGame = (id) =>
  update(
    MEMORY,
    (memory) => ({ version: VERSION, ids: [...new Set([...(memory?.ids ?? []), id])].slice(-REMEMBERED.games) }),
    files,
  );

/**
 * The records that Dreadfish remembers, oldest first. A game that has been deleted is forgotten too.
 * @returns {Promise<string[]>}
 */
export async function rememberedRecords() {
  const kept = await getMany((await get(MEMORY, files))?.ids ?? [], games);
  const records = kept.flatMap((game) => (game ? [game.record] : []));
  while (records.join().length > REMEMBERED.characters) records.shift();
  return records;
}

export const forgetGames = () => del(MEMORY, files);

/** @type {(name: string, text: string) => Promise<void>} */
export const keepFile = (name, text) => set(FILE, { version: VERSION, name, text }, files);

/** @type {() => Promise<{name: string, text: string} | undefined>} */
export const keptFile = () => get(FILE, files);

/** Hands the person a file of records. @param {string[]} records @param {string} name */
export function download(records, name) {
  const lines = records.map((record) => `${record}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
