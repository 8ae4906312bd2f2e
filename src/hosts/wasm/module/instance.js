// One instance of the WebAssembly module: a line in, lines out.

/** @import { Engine, Watcher } from "./types.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} dreadfish_line
 * @property {(canStop: boolean) => void} dreadfish_send
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const HINT = "if a bundler has moved the package's files, see its README";

/**
 * @param {string | object} source A URL, bytes, or a compiled module.
 * @returns {Promise<Pick<Engine, "send">>}
 */
export async function instantiate(source = new URL("./dreadfish.wasm", import.meta.url)) {
  /** @type {{ watcher: Watcher, lines: string[], thrown: unknown[] } | null} */
  let call = null;

  /** @type {(start: number, length: number) => string} */
  const textAt = (start, length) => decoder.decode(new Uint8Array(wasm.memory.buffer, start >>> 0, length));

  /**
   * What a watcher throws must not pass through the engine, which would be left in the middle of a search.
   * @param {(watcher: Watcher) => unknown} action
   * @returns {boolean} Whether to stop.
   */
  function guarded(action) {
    if (!call || call.thrown.length > 0) return true;
    try {
      return Boolean(action(call.watcher));
    } catch (error) {
      call.thrown.push(error);
      return true;
    }
  }

  const imports = {
    milliseconds: () => performance.now(),
    date: () => Date.now(),
    random_byte: () => crypto.getRandomValues(new Uint8Array(1))[0],
    is_stopped: () => guarded((watcher) => watcher.stop?.()),
    /** @type {(start: number, length: number) => unknown} */
    progress: (start, length) => guarded((watcher) => watcher.progress?.(textAt(start, length))),
    /** @type {(start: number, length: number) => unknown} */
    reply: (start, length) => call?.lines.push(textAt(start, length)),
  };
  const bytes = source instanceof URL || typeof source === "string" ? await read(source) : source;
  const module =
    bytes instanceof WebAssembly.Module ? bytes : await WebAssembly.compile(/** @type {BufferSource} */ (bytes));
  const instance = await WebAssembly.instantiate(module, { dreadfish: imports });
  const wasm = /** @type {Exports} */ (instance.exports);

  return {
    send(line, watcher = {}) {
      if (typeof line !== "string") throw new TypeError(`a command is a string, not ${typeof line}`);
      if (call) throw new Error("the engine is busy with a search; its watcher cannot send to it");
      const encoded = encoder.encode(line);
      const start = wasm.dreadfish_line(encoded.length) >>> 0;
      new Uint8Array(wasm.memory.buffer, start, encoded.length).set(encoded);

      const { lines, thrown } = (call = { watcher, lines: [], thrown: [] });
      try {
        wasm.dreadfish_send(watcher.stop !== undefined);
      } finally {
        call = null;
      }
      if (thrown.length > 0) throw thrown[0];
      return lines;
    },
  };
}

/**
 * @param {URL | string} url
 * @returns {Promise<BufferSource>}
 */
async function read(url) {
  if (String(url).startsWith("file:")) {
    // A bundler for the browser must not look for this module.
    const name = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: ${response.status} ${response.statusText}; ${HINT}`);
  // A dev server answers with its page for any file that it lacks.
  if (response.headers.get("content-type")?.includes("html")) throw new Error(`${url} is a web page; ${HINT}`);
  return response.arrayBuffer();
}
