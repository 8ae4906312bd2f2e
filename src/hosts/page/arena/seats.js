// The seats that this browser holds. Each has its own entry, so that no tab overwrites another's, even in one room.

const VERSION = 1;
const PREFIX = "dreadfish seat ";

/**
 * @typedef {object} Seat
 * @property {string} id The room's id.
 * @property {number} side
 * @property {string} key
 * @property {string} opponent
 * @property {number} time
 * @property {string} [invitation] With it the second seat can be taken again, if the arena goes back to a backup.
 * @property {boolean} [isLinkKnown] Whether the person has been shown the seat's secret link.
 */

/** @type {(seat: {id: string, side: number}) => string} */
const nameOf = ({ id, side }) => `${PREFIX}${id} ${side}`;

/** The seats' entries, in a browser that forbids storage. @type {Map<string, string>} */
const unstored = new Map();

/** @param {Seat} seat */
export function forgetSeat(seat) {
  if (!unstored.delete(nameOf(seat))) localStorage.removeItem(nameOf(seat));
}

/** Keeps a seat, with what else was kept of it. @param {Partial<Seat> & {id: string, side: number}} seat */
export function keepSeat(seat) {
  const name = nameOf(seat);
  const text = JSON.stringify({ version: VERSION, ...seatIn(seat.id, seat.side), ...seat, time: Date.now() });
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

/** @type {(id: string, side: number) => Seat | undefined} */
export const seatIn = (id, side) => allSeats().find((seat) => seat.id === id && seat.side === side);

/** @type {(id: string, side: number) => string | undefined} */
export const keyTo = (id, side) => seatIn(id, side)?.key;

/** The person's side in a game, whose id starts with its room's. @type {(game: string) => number} */
export const sideIn = (game) => allSeats().find(({ id }) => game.startsWith(`${id}-`))?.side ?? 0;

/** A random key for a seat. Plain HTTP has no `randomUUID`. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
