// The service worker, which keeps one release of the site for use without a network. `build` fills in the first two
// constants. A new release takes over when a page asks for that, or once all tabs of the old one are closed.

const RELEASE = "@SUM@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites may share this origin, and with it the caches.
const prefix = `dreadfish ${worker.registration.scope} `;
const cacheName = prefix + RELEASE;

async function store() {
  const cache = await caches.open(cacheName);
  // Some hosts redirect index.html to its folder, and a redirected response cannot open a page.
  const addresses = FILES.map((file) => file.replace(/index\.html$/, ""));
  // What the page has just loaded is only checked with the host, not fetched again.
  await cache.addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
}

/** A browser may empty the cache and keep this worker. If the host has another release by now, that comes by itself. */
async function refill() {
  const cache = await caches.open(cacheName);
  if ((await cache.keys()).length >= FILES.length) return;
  const ofHost = await fetch(worker.location.href, { cache: "no-cache" });
  if ((await ofHost.text()).includes(`RELEASE = "${RELEASE}"`)) await store();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = new URL(request.url);
  address.pathname = address.pathname.replace(/index\.html$/, "");
  return (await caches.match(address, { cacheName, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.waitUntil(refill().catch(console.warn));
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
