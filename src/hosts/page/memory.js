// What a person has chosen or typed, kept across reloads. Each tab keeps its own copy, and a new tab starts from the
// latest.

const VERSION = 1;

/** @type {Map<string, {state: object, written: string}>} */
const kept = new Map();

/** @type {(state: object) => string} */
const textOf = (state) => JSON.stringify({ version: VERSION, state });

/**
 * An object whose changes are kept by `saveAll`.
 * @template {object} State
 * @param {string} name
 * @param {State} usual
 * @returns {State}
 */
export function remembered(name, usual) {
  const key = `dreadfish ${name}`;
  const state = { ...usual, ...read(key) };
  const written = textOf(state);
  kept.set(key, { state, written });
  // The tab stores its copy at once, or else a reload would bring what another tab has changed meanwhile.
  write(key, written, "sessionStorage");
  return state;
}

/** @param {string} key @returns {object | undefined} */
function read(key) {
  try {
    const stored = JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "{}");
    return stored.version === VERSION ? stored.state : undefined;
  } catch {
    // A browser may forbid storage. All is then kept for as long as the page is open.
    return undefined;
  }
}

export function saveAll() {
  for (const [key, entry] of kept) {
    const text = textOf(entry.state);
    if (text === entry.written) continue;
    entry.written = text;
    write(key, text, "sessionStorage");
    write(key, text, "localStorage");
  }
}

/** @param {string} key @param {string} text @param {"sessionStorage" | "localStorage"} storage */
function write(key, text, storage) {
  try {
    window[storage].setItem(key, text);
  } catch (error) {
    console.warn(error);
  }
}
