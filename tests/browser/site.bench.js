// How long the site takes to show the odds of `pigeon10` positions, with Chromium's CPU slowed four times.
// That slowing does not reach workers, so in a second run the module works on the page's own thread.

import { readFileSync } from "node:fs";

import { launchChromium } from "./chromium.js";
import { here, startSite } from "./hosts.js";

const SLOWING = 4;
const GAMES = 2;
const WITHOUT_WORKERS = `
  import { instantiate } from "./instance.js";
  const module = await instantiate();
  const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  export const backend = {
    async send(action, request) {
      await nextFrame();
      return JSON.parse(module.send(JSON.stringify({ action, request }))[0]);
    },
  };`;

/** The shots of each game of the file, which lists it position by position. */
const lines = readFileSync(here("../positions/russian-games.txt"), "utf8").trim().split("\n");
const positions = lines.map((line) => line.split("|")[1].trim());
const games = positions
  .filter((shots, index) => !positions[index + 1]?.startsWith(shots))
  .map((shots) => shots.split(", "));

/** The ms from a tap to the first frame with new odds, and to that with their exact count. It runs in the page. */
async function timesOf(selector) {
  const frameWith = async (isThere) => {
    do await new Promise(requestAnimationFrame);
    while (!isThere(document.querySelector(".odds:not(.outdated) dd")?.textContent ?? ""));
    return performance.now() - start;
  };
  const start = performance.now();
  document.querySelector(selector).click();
  const first = await frameWith((layouts) => layouts !== "");
  return [first, await frameWith((layouts) => /\d/.test(layouts))];
}

function report(name, times) {
  times.sort((one, other) => one - other);
  const [median, high, most] = [0.5, 0.95, 1].map((part) => times[Math.ceil(part * times.length) - 1].toFixed(0));
  console.log(`${name}: median ${median} ms, 95% ${high} ms, most ${most} ms, of ${times.length} taps`);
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
  const session = await page.context().newCDPSession(page);
  const times = [];
  for (const shots of games.slice(0, GAMES)) {
    await page.goto(`${site.address}#analyse?position=pigeon10|`);
    await page.getByText("1,855,545,978,831,780").waitFor();
    await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWING });
    for (const [row, col, word] of shots.map((shot) => shot.split(" "))) {
      await page.evaluate((cell) => document.querySelector(cell).click(), `[data-cell="${row}-${col}"]`);
      const place = ["miss", "hit", "sunk"].indexOf(word) + 1;
      times.push(await page.evaluate(timesOf, `.answers button:nth-child(${place})`));
    }
  }
  const where = hasWorkers ? "In workers" : "On the page's thread";
  ["first odds", "exact odds"].forEach((name, stage) =>
    report(
      `${where}, ${name}`,
      times.map((pair) => pair[stage]),
    ),
  );
  await page.close();
}
await browser.close();
site.stop();
