// Carries the page's actions to the WebAssembly module. The server has a file of this name too.

/** @import {Backend, Outcome} from "./api.js" */

/**
 * @typedef {object} Job
 * @property {{action: string, request: unknown}} message
 * @property {(outcome: Outcome) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** A worker hears nothing while it thinks. One that is still on an abandoned action after so many ms is replaced. */
const GRACE = 400;

/** It is compiled once, for all the workers. @type {WebAssembly.Module | undefined} */
let module;
/** @type {Promise<ServiceWorkerRegistration | void> | undefined} */
let registering;

/** Undefined in a browser that cannot run it. */
async function loadModule() {
  const response = await fetch(new URL("dreadfish.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${response.url}: ${response.status}`);
  const bytes = await response.arrayBuffer();
  // Only now, so that it finds the module in the browser's cache. The board also works where it is refused.
  registering ??= navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(console.warn);
  return globalThis.WebAssembly?.compile(bytes).catch((error) =>
    error instanceof WebAssembly.CompileError ? undefined : Promise.reject(error),
  );
}

/** @param {(update: () => void) => void} offer */
async function onNewRelease(offer) {
  const { serviceWorker } = navigator;
  const registration = await registering;
  if (!registration) return;
  // No page may mix two releases, so all tabs go over together. Their state is kept.
  let isControlled = Boolean(serviceWorker.controller);
  serviceWorker.addEventListener("controllerchange", () => (isControlled ? location.reload() : (isControlled = true)));
  const look = () =>
    registration.waiting && registration.active && offer(() => registration.waiting?.postMessage("take over"));
  const watch = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", watch);
  watch();
  look();
  // On a home screen the page is seldom loaded anew.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

/** A worker, which is started when it is needed, and the actions that wait for it. */
class Queue {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #running;
  /** @type {Worker | undefined} */
  #worker;

  /** @param {Job} job */
  add(job) {
    this.#waiting.push(job);
    this.#runNext();
  }

  /** @param {Job} job @param {unknown} reason */
  abandon(job, reason) {
    job.reject(reason);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    setTimeout(() => this.#running === job && this.#replaceWorker(reason), GRACE);
  }

  #runNext() {
    this.#running ??= this.#start(this.#waiting.shift());
  }

  /** @param {Job | undefined} job */
  #start(job) {
    if (!job) return undefined;
    this.#worker ??= this.#newWorker();
    this.#worker.postMessage(job.message);
    return job;
  }

  #newWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      this.#running?.resolve(data);
      this.#running = undefined;
      this.#runNext();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.#replaceWorker(new Error(event.message));
    };
    worker.postMessage(module);
    return worker;
  }

  /** @param {unknown} reason */
  #replaceWorker(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running?.reject(reason);
    this.#running = undefined;
    this.#runNext();
  }
}

/**
 * What can be abandoned may take long. So each such action has a worker of its own, and holds up no game.
 * @type {Record<string, Queue | undefined>}
 */
const queues = {};

/** @type {Backend} */
export const backend = {
  onNewRelease,
  async send(action, request, signal) {
    module ??= await loadModule();
    if (!module) return { error: "error.browser", phrase: { key: "error.browser", values: [] } };
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const job = { message: { action, request }, resolve, reject };
      const queue = (queues[signal ? action : "games"] ??= new Queue());
      signal?.addEventListener("abort", () => queue.abandon(job, signal.reason));
      queue.add(job);
    });
  },
};
