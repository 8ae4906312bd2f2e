// The engine in a Web Worker: each message is a line, both ways. docs/embedding.md shows how to use it.

import { instantiate } from "./instance.js";

const loading = instantiate();

/**
 * A worker hears no message while it thinks, so only shared memory can stop it.
 * @type {Int32Array | undefined}
 */
let stopFlag;

/** @param {string} line */
const print = (line) => postMessage(line);

/** @param {string | Int32Array} message */
async function take(message) {
  const engine = await loading;
  if (message instanceof Int32Array) {
    stopFlag = message;
    return;
  }
  const flag = stopFlag;
  const stop = flag && (() => Atomics.load(flag, 0) !== 0);
  const lines = engine.send(message, { stop, progress: print });
  if (flag && message.trim().toLowerCase() === "stop") Atomics.store(flag, 0, 0);
  lines.forEach(print);
}

// A rejected promise would not reach the page's `onerror`.
addEventListener("message", (event) => take(event.data).catch(reportError));
