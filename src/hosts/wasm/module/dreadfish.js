// Dreadfish as a JavaScript package. README.md shows how to use it, and types.d.ts has its types.

import { commands, read } from "./commands.js";
import { HINT, instantiate } from "./instance.js";

export { Refusal } from "./commands.js";

/** @import { Dialogue } from "./commands.js" */

/**
 * A method for each command, which hands its dialogue to `hold`.
 * @param {(dialogue: Dialogue<unknown>) => unknown} hold
 * @returns {any}
 */
function methods(hold) {
  /** @type {[string, (...given: any[]) => Dialogue<unknown>][]} */
  const all = Object.entries(commands);
  return Object.fromEntries(
    all.map(([name, begin]) => [name, (/** @type {any[]} */ ...given) => hold(begin(...given))]),
  );
}

/** @type {typeof import("./types.js").load} */
export async function load(source) {
  const { send } = await instantiate(source);

  /** @param {Dialogue<unknown>} dialogue */
  function hold(dialogue) {
    let step = dialogue.next();
    while (!step.done) step = dialogue.next(read(send(step.value)));
    return step.value;
  }
  return { send, ...methods(hold) };
}

/** @type {typeof import("./types.js").loadInWorker} */
export async function loadInWorker() {
  if (typeof Worker === "undefined") throw new Error("there are no Web Workers here; in Node, use load");
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {{ lines: string[], resolve: (lines: string[]) => void, reject: (error: Error) => void } | undefined} */
  let awaited;
  /** @type {Error | undefined} */
  let ending;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {Error} error */
  function end(error) {
    worker.terminate();
    ending ??= error;
    awaited?.reject(ending);
  }
  worker.onerror = (event) => end(new Error(event.message ?? `cannot load the engine's worker; ${HINT}`));
  worker.onmessage = ({ data }) => {
    awaited?.lines.push(data);
    if (!data.startsWith("info")) awaited?.resolve(awaited.lines);
  };

  /** @type {(line: string) => Promise<string[]>} */
  const exchange = (line) =>
    new Promise((resolve, reject) => {
      if (ending) throw ending;
      if (typeof line !== "string") throw new TypeError(`a command is a string, not ${typeof line}`);
      awaited = { lines: [], resolve, reject };
      worker.postMessage(line);
    });

  /**
   * Calls take turns, as one of them may be several commands.
   * @template T
   * @param {() => Promise<T>} call
   */
  function inTurn(call) {
    const result = queue.then(call);
    queue = result.catch(() => {});
    return result;
  }

  /** @param {Dialogue<unknown>} dialogue */
  async function hold(dialogue) {
    let step = dialogue.next();
    while (!step.done) step = dialogue.next(read(await exchange(step.value)));
    return step.value;
  }

  /** @param {string} line */
  const send = (line) => inTurn(async () => (/^\s*(#.*\s*)?$/.test(line) ? [] : exchange(line)));
  await send("isready");
  return {
    send,
    close: () => end(new Error("the engine has been closed")),
    ...methods((dialogue) => inTurn(() => hold(dialogue))),
  };
}
