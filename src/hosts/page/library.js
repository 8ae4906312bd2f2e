// What is too large for `memory.js`: the games that were played in this browser, and the last file that was opened.

import { createStore, del, delMany, entries, get, getMany, set, update } from "./vendor/idb-keyval.js";

/** @typedef {{id: string, time: number, record: string}} KeptGame */

const VERSION = 1;
const FILE = "file";
const MEMORY = "memory";
/** Dreadfish takes no more games than these, and the server no longer request. */
const REMEMBERED = { games: 20, characters: 300_000 };

const games = createStore("dreadfish games", "games");
const files = createStore("dreadfish files", "files");

/** The record of each game as this tab has last stored it. @type {Map<string, string>} */
const storedHere = new Map();

/** @param {string} id @param {string} record */
export async function keepGame(id, record) {
  if (storedHere.get(id) === record) return;
  storedHere.set(id, record);
  await set(id, { version: VERSION, time: Date.now(), record }, games);
}

/** @param {string} id @returns {Promise<string | undefined>} */
export async function recordOf(id) {
  return (await get(id, games))?.record;
}

/** Whether this tab has the game as it is stored. @type {(id: string, record: string) => boolean} */
export const isUpToDate = (id, record) => storedHere.get(id) === record;

/** The latest first. @returns {Promise<KeptGame[]>} */
export async function keptGames() {
  const all = (await entries(games)).map(([id, { time, record }]) => ({ id: String(id), time, record }));
  return all.sort((one, other) => other.time - one.time);
}

/** @type {(ids: string[]) => Promise<void>} */
export const deleteGames = (ids) => delMany(ids, games);

/** Adds a kept game to those that Dreadfish remembers. @type {(id: string) => Promise<void>} */
export const rememberGame = (id) =>
  update(
    MEMORY,
    (memory) => ({ version: VERSION, ids: [...new Set([...(memory?.ids ?? []), id])].slice(-REMEMBERED.games) }),
    files,
  );

/** Oldest first. A game that has been deleted is forgotten too. @returns {Promise<string[]>} */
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
