// docs/page.html, end to end. DREADFISH_WASM names the module's folder; SCREENSHOTS, if set, a folder for pictures.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launchChromium } from "./chromium.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const wasm = process.env.DREADFISH_WASM ?? join(root, "target/wasm");
const MODULE = "/target/wasm/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const MARKUP = "<img src=x onerror=alert(1)>";
let server, address, browser;
/** Files that a test serves in the place of the real ones, by path. Null stands for a missing one. */
let replaced = {};

async function serve(request, response) {
  const { pathname } = new URL(request.url, address);
  const file = pathname.startsWith(MODULE) ? join(wasm, pathname.slice(MODULE.length)) : join(root, pathname);
  const body = pathname in replaced ? replaced[pathname] : await readFile(file).catch(() => null);
  if (body === null) response.writeHead(404).end();
  else response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "text/plain" }).end(body);
}

before(async () => {
  server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  address = `http://127.0.0.1:${server.address().port}`;
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  server.close();
});

/** A test on a fresh page of a phone's width, which may neither fetch from elsewhere nor throw, but for a missing file. */
function view(name, files, body) {
  test(name, async () => {
    replaced = files;
    const context = await browser.newContext({ viewport: { width: 360, height: 740 } });
    const page = await context.newPage();
    const trouble = [];
    page.on("request", (request) => request.url().startsWith(address) || trouble.push(request.url()));
    const missing = Object.keys(files).filter((path) => files[path] === null);
    page.on("pageerror", ({ message }) => missing.some((path) => message.includes(path)) || trouble.push(message));
    page.on("dialog", (dialog) => trouble.push(dialog.message()));
    page.setDefaultTimeout(20_000);
    await page.goto(`${address}/docs/page.html`);
    await body(page);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    assert.deepEqual(trouble, []);
    await context.close();
  });
}

const idle = (page) => page.waitForSelector("#controls:not([disabled])");
const cell = (page, name) => page.locator(`#board [aria-label^="${name} "]`);
const labels = (page, selector) => page.$$eval(selector, (all) => all.map((each) => each.ariaLabel.split(" ")[0]));

async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await idle(page);
}

async function report(page, name, answer) {
  await cell(page, name).click();
  await press(page, answer);
}

async function choose(page, preset) {
  await idle(page);
  await page.selectOption("#preset", preset);
  await idle(page);
}

view("advice follows results and undo", {}, async (page) => {
  await idle(page);
  assert.equal(await cell(page, "A1").textContent(), "8");
  assert.ok(await page.isDisabled("#undo"));
  await report(page, "A1", "hit");
  await report(page, "A2", "miss");
  assert.match(await page.textContent("#advice"), /Best shot: B1\./);
  assert.deepEqual(await labels(page, ".best"), ["B1"]);
  assert.equal(await cell(page, "B1").textContent(), "100");
  await press(page, "Undo");
  assert.deepEqual(await labels(page, ".miss"), []);
  assert.deepEqual(await labels(page, ".hit"), ["A1"]);
  await press(page, "New game");
  assert.deepEqual(await labels(page, ".hit"), []);
});

view("a refusal marks its cells", {}, async (page) => {
  for (const name of ["E5", "A2", "B1"]) await report(page, name, "miss");
  await report(page, "A1", "hit");
  assert.match(await page.textContent("#problem"), /A1 hit/);
  assert.deepEqual(await labels(page, ".blamed"), ["A1", "A2", "B1"]);
  assert.deepEqual(await labels(page, ".hit"), []);
});

view("an ambiguous answer offers its choices", {}, async (page) => {
  await choose(page, "hasbro");
  await report(page, "C3", "hit");
  const choices = [1, 2, 3, 4, 5].map((number) => `hit ship ${number}`);
  assert.deepEqual(await page.locator("#answers button").allTextContents(), choices);
  await press(page, "hit ship 5");
  await report(page, "C4", "sunk");
  assert.deepEqual(await labels(page, ".sunk"), ["C3", "C4"]);
  assert.match(await page.textContent("#advice"), /Afloat: 5,4,3,3\./);
});

view("a game on another board ends", {}, async (page) => {
  await choose(page, "compact");
  assert.ok(!(await page.locator("option").allTextContents()).includes("salvo"));
  assert.equal(await page.locator("#board button").count(), 64);
  for (const ship of [["A1", "A2", "A3"], ["C1", "C2"], ["E1", "E2"], ["G1"], ["G3"], ["G5"]]) {
    for (const name of ship) await report(page, name, name === ship.at(-1) ? "sunk" : "hit");
    if (await page.locator("#answers button").count()) await press(page, `sunk ${ship.length}`);
  }
  assert.equal(await page.textContent("#advice"), "The whole fleet has sunk.");
  assert.equal(await page.locator("#board button:enabled").count(), 0);
});

for (const file of ["worker.js", "dreadfish.wasm"]) {
  view(`without ${file} the page says how to build it`, { [MODULE + file]: null }, async (page) => {
    await page.getByRole("alert").getByText("src/hosts/wasm/build").waitFor();
  });
}

const hostile = {
  presets: [`info preset <b>bold</b> size 1x1`, "ok"],
  rules: ["rules size 1x1"],
  heatmap: ["info row 0 0.500000", "heatmap exact layouts 1"],
  result: [`error impossible ${MARKUP}`],
};
const hostileWorker = `const replies = ${JSON.stringify(hostile)};
  onmessage = ({ data }) => (replies[data.split(" ")[0]] ?? ["ok"]).forEach((line) => postMessage(line));`;

view("the engine's words are never markup", { [MODULE + "worker.js"]: hostileWorker }, async (page) => {
  await report(page, "A1", "hit");
  assert.equal(await page.textContent("#problem"), MARKUP);
  assert.equal(await page.textContent("option"), "<b>bold</b>");
});
