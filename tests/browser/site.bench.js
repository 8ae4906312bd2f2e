// How long the site takes to show the odds of `pigeon10` positions, with Chromium's CPU slowed four times.
// That slowing does not reach workers, so in a second run the module works on the page's own thread.

import { readFileSync } from "node:fs";

import { launchChromium } from "./chromium.js";
import { here, startSite } from "./hosts.js";

const SLOWING = 4;
const WITHOUT_WORKERS = `
  import { load } from "./dreadfish.js";
  const module = await load();
  export const backend = { send: async (action, request) => JSON.parse(module.send(JSON.stringify({ action, request }))[0]) };`;

const positions = readFileSync(here("../positions/russian-games.txt"), "utf8")
  .split("\n")
  .filter((line) => line.includes("|") && !line.startsWith("#"))
  .map((line) => `pigeon10 | ${line.split("|")[1]}`);

/** From a new address to the first frame with its odds. It runs in the page. */
async function timeOf(position) {
  const odds = () => document.querySelector(".odds:not(.outdated) dd")?.textContent;
  const before = odds();
  const start = performance.now();
  location.hash = `analyse?${new URLSearchParams({ position })}`;
  const text = () => document.querySelector("textarea").value;
  const shown = text();
  while (!odds() || (odds() === before && text() === shown)) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

const site = await startSite();
const browser = await launchChromium();
for (const hasWorkers of [true, false]) {
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, serviceWorkers: "block" });
  if (!hasWorkers) {
    await page.route("**/backend.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: WITHOUT_WORKERS }),
    );
  }
  await page.goto(`${site.address}#analyse`);
  await page.locator(".odds").waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWING });
  const times = [];
  for (const [index, position] of positions.entries()) {
    if (position !== positions[index - 1]) times.push(await page.evaluate(timeOf, position));
  }
  times.sort((one, other) => one - other);
  const [median, high, most] = [0.5, 0.95, 1].map((part) => times[Math.ceil(part * times.length) - 1].toFixed(0));
  const where = hasWorkers ? "in a worker" : "on the page's thread";
  console.log(`${where}: ${times.length} positions, median ${median} ms, 95% ${high} ms, most ${most} ms`);
  await page.close();
}
await browser.close();
site.stop();
