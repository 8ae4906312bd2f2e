// Carries out the page's actions in a Web Worker. The first message is the module, and each later one an action.

import { instantiate } from "./instance.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let loading;

/** @param {WebAssembly.Module | {action: string, request: object}} message */
async function take(message) {
  if (!("action" in message)) {
    loading = instantiate(message);
    return;
  }
  const module = await loading;
  /** @type {unknown} */
  let followed;
  const lines = module?.send(JSON.stringify(message), { progress: (line) => (followed = JSON.parse(line)) });
  postMessage({ ...JSON.parse(lines?.[0] ?? ""), followed });
}

// A rejected promise would not reach the page's `onerror`.
addEventListener("message", (event) => take(event.data).catch(reportError));
