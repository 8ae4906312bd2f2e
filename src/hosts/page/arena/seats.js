// The seats that this browser holds. Each has its own entry, so that no tab overwrites another's, even in one room.

const VERSION = 1;
const PREFIX = "dreadfish seat ";

/** @typedef {{id: string, side: number, key: string, opponent: string, time: number}} Seat */

/** The seats' entries, in a browser that forbids storage. @type {Map<string, string>} */
const unstored = new Map();

/** @param {Omit<Seat, "time">} seat */
export function keepSeat(seat) {
  const name = `${PREFIX}${seat.id} ${seat.side}`;
  const text = JSON.stringify({ version: VERSION, ...seat, time: Date.now() });
  try {
    localStorage.setItem(name, text);
  } catch {
    unstored.set(name, text);
  }
}

/** All the seats, the latest first. @returns {Seat[]} */
export function allSeats() {
  const entries = [...unstored];
  try {
    entries.push(...Object.entries(localStorage));
  } catch {
    // Without storage, the unstored seats are all that there are.
  }
  const seats = entries.filter(([name]) => name.startsWith(PREFIX)).flatMap(([, text]) => readSeat(text));
  return seats.sort((one, other) => other.time - one.time);
}

/** A damaged entry is skipped, so that it hides no other seat. @param {string} text @returns {Seat[]} */
function readSeat(text) {
  try {
    const seat = JSON.parse(text);
    return seat.version === VERSION ? [seat] : [];
  } catch {
    return [];
  }
}

/** Whether a key has to stay in the address to outlast a reload. */
export const isStorageForbidden = () => unstored.size > 0;

/** @type {(id: string, side: number) => string | undefined} */
export const keyTo = (id, side) => allSeats().find((seat) => seat.id === id && seat.side === side)?.key;

/** A random key for a seat. Plain HTTP has no `randomUUID`. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
