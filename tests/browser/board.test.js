// The browser board, end to end. DREADFISH names the binary; SCREENSHOTS, if set, a folder for a picture of each view.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launchChromium } from "./chromium.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const binary = process.env.DREADFISH ?? here("../../target/debug/dreadfish");
const folder = mkdtempSync(join(tmpdir(), "dreadfish-"));
const archive = join(folder, "games.jsonl");
const MARKUP = "<img src=x onerror=alert(1)>";
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
let server, address, browser;

before(async () => {
  const bot = (name, ...args) => ["--engine", `name=${name}`, "cmd=python3", ...args.map((arg) => `arg=${arg}`)];
  const engines = [
    "--engine",
    "name=Dreadfish",
    ...bot(MARKUP, here("../../docs/starter_bot.py")),
    ...bot("mortal", here("../faulty_bot.py"), "crash"),
  ];
  server = spawn(binary, ["gui", "--no-open", "--record", archive, ...engines]);
  address = String(await once(server.stdout, "data")).trim();
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(folder, { recursive: true });
});

/** A test on a fresh page, which may neither fetch from elsewhere nor log an error. */
function view(name, hash, options, body) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1100, height: 800 }, locale: "en-US", ...options });
    const page = await context.newPage();
    const trouble = [];
    page.on("request", (request) => request.url().startsWith(address) || trouble.push(request.url()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("dialog", (dialog) => trouble.push(dialog.message()));
    page.setDefaultTimeout(20_000);
    await page.goto(address + hash);
    await body(page);
    assert.deepEqual(trouble, []);
    await context.close();
  });
}

async function look(page, name) {
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    `${name} is wider than the screen`,
  );
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const choose = (page, name, label) => page.getByRole("combobox", { name }).first().selectOption({ label });
const cell = (board, name) => board.getByRole("button", { name: new RegExp(`^${name}(,|$)`) });
const answer = (page, action) => page.waitForResponse(`**/api/${action}`).then((response) => response.json());

async function useSmallRules(page) {
  await choose(page, "Rules", "Custom");
  for (const [name, value] of Object.entries({ Rows: "3", Columns: "4", "Ship lengths": "2 1" }))
    await page.getByLabel(name).fill(value);
  await press(page, "Use these rules");
  await page.getByText("board of 3 by 4").waitFor();
}

async function shootToTheEnd(page) {
  const target = page.locator(".live .cell:not(.hit, .miss)").first();
  const end = page.getByRole("button", { name: "Review this game" });
  const marks = page.locator(".hit, .miss");
  while ((await target.or(end).waitFor(), !(await end.isVisible()))) {
    const before = await marks.count();
    await target.click();
    await marks.nth(before).waitFor();
  }
}

view("ships move by mouse and by keyboard, and a clash holds up the game", "", {}, async (page) => {
  const [five, four] = [5, 4].map((length) => page.getByRole("button", { name: `Ship of length ${length}` }));
  const toCorner = async (ship) => {
    if ((await ship.getAttribute("aria-label")).endsWith("down")) await ship.press("r");
    for (const key of ["ArrowUp", "ArrowLeft"]) for (let step = 0; step < 9; step++) await ship.press(key);
  };
  await five.waitFor();
  await look(page, "place");
  await toCorner(five);
  await toCorner(four);
  await page.getByText("overlaps another").waitFor();
  assert.ok(await page.getByRole("button", { name: "Start the game" }).isDisabled());
  const { x, y, width, height } = await five.boundingBox();
  for (let step = 0; step < 9; step++) await four.press("ArrowRight");
  // The focused ship lies on top of any that it overlaps.
  await five.focus();
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 8, y + height / 2 + (2 * width) / 5, { steps: 4 });
  await page.mouse.up();
  assert.equal(await five.getAttribute("aria-label"), "Ship of length 5 at C1, across");
  await five.press("Enter");
  assert.equal(await five.getAttribute("aria-label"), "Ship of length 5 at C1, down");
  await press(page, "Shuffle");
  await press(page, "Start the game");
  await page.getByText("Player to shoot.").waitFor();
});

view("a game takes keys, gives hints, hides the other fleet and survives a reload", "", {}, async (page) => {
  await choose(page, "Rules", "Russian");
  await page.getByRole("button", { name: "Ship of length 1" }).first().waitFor();
  const [game] = await Promise.all([answer(page, "start"), press(page, "Start the game")]);
  assert.deepEqual([game.sides[0].chart.ships.length, game.sides[1].chart.ships, game.record], [10, [], null]);
  const enemy = page.getByRole("group", { name: "Fleet: Dreadfish 9" });
  await cell(enemy, "A1").press("ArrowRight");
  await page.keyboard.press("Enter");
  await enemy.getByRole("button", { name: /^A2, (miss|hit|sunk)/ }).waitFor();
  await page.locator(".live").waitFor();
  await cell(enemy, "A2").click();
  await page.getByText("A2 has been shot at already").waitFor();
  while ((await enemy.locator(".closed").count()) === 0) {
    await press(page, "Hint");
    await Promise.all([answer(page, "fire"), enemy.locator(".best").press("Enter")]);
    await enemy.locator(".best").waitFor({ state: "detached" });
  }
  await page.locator(".live").waitFor();
  const marks = await page.locator(".hit, .miss").count();
  await page.reload();
  await page.locator(".live").waitFor();
  assert.equal(await page.locator(".hit, .miss").count(), marks);
  await look(page, "play");
  await page.setViewportSize(PHONE.viewport);
  await page.emulateMedia(PHONE);
  await look(page, "play-phone");
});

view("another's bot plays to the end under a name that stays text, and the game is saved", "", {}, async (page) => {
  await useSmallRules(page);
  await choose(page, "Opponent", MARKUP);
  assert.ok(await page.getByRole("combobox", { name: "Level" }).isHidden());
  await press(page, "Start the game");
  await shootToTheEnd(page);
  await page.getByText(/wins\. Moves: \d+/).waitFor();
  assert.equal(await page.getByRole("group", { name: MARKUP }).locator(".hull:not(.sunk)").count(), 2);
  assert.equal(await page.locator("main img").count(), 0);
  assert.ok(readFileSync(archive, "utf8").includes(MARKUP));
  await look(page, "end");
});

view("two people see no ships until the end", "", {}, async (page) => {
  await useSmallRules(page);
  await choose(page, "Opponent", "A friend at this screen");
  await press(page, "Done, hide my ships");
  await page.getByText("Pass the screen to Player 2").waitFor();
  assert.equal(await page.locator(".hull").count(), 0);
  await press(page, "I am ready");
  const [game] = await Promise.all([answer(page, "start"), press(page, "Start the game")]);
  assert.deepEqual(
    game.sides.flatMap(({ chart }) => chart.ships),
    [],
  );
  await shootToTheEnd(page);
  assert.equal(await page.locator(".hull:not(.sunk)").count(), 4);
});

view("an engine that dies gives a message, and the game is kept", "", {}, async (page) => {
  await choose(page, "Opponent", "mortal");
  await press(page, "Start the game");
  await shootToTheEnd(page);
  await page.getByText("The engine failed: mortal ended").waitFor();
  assert.match(readFileSync(archive, "utf8"), /"kind":"crash"/);
});

view("analysis counts exactly, undoes, explains, and lives in the address", "#analyse", {}, async (page) => {
  await page.getByText("15,046,987,768").waitFor();
  await cell(page, "D6").click();
  await page.getByText("11,910,859,228").waitFor();
  await page.reload();
  await page.getByText("11,910,859,228").waitFor();
  for (const name of ["A2", "B1"]) await cell(page, name).click();
  await press(page, "hit");
  await cell(page, "A1").click();
  await page.getByText("no ship afloat can cover the hit at A1").waitFor();
  await press(page, "Undo");
  await page.getByText("no ship afloat").waitFor({ state: "hidden" });
  await page.getByRole("textbox", { name: "Position" }).fill("history E5 sunk 2, E6 hit");
  await press(page, "Load");
  await page.getByText("In another order they would fit").waitFor();
  await page.getByLabel("I don't know the order").check();
  await page.locator(".hull.sunk").waitFor();
  assert.match(decodeURIComponent(page.url()), /unordered/);
});

const POSITION =
  "classic | D6 miss, F5 miss, E7 hit, F7 miss, E6 hit, E5 miss, E8 hit, E9 sunk 4, G4 miss, C3 miss, H8 miss, I5 miss, B8 miss";
view("a link opens a position", `#analyse?${new URLSearchParams({ position: POSITION })}`, {}, async (page) => {
  await page.locator(".best").waitFor();
  assert.equal(await page.locator("tbody tr").count(), 5);
  await look(page, "analyse");
});

view(
  "Russian names the columns by letter",
  "#analyse?position=russian|0+8+hit",
  { ...PHONE, locale: "ru-RU" },
  async (page) => {
    await page.getByRole("button", { name: "И1, ранен" }).waitFor();
    assert.equal((await page.locator(".label").allTextContents()).slice(10).join(""), "АБВГДЕЖЗИК");
    await look(page, "analyse-phone");
    await choose(page, "Язык", "Español");
    await page.getByRole("link", { name: "Reglas" }).click();
    await page.getByText("Gana quien hunda primero").waitFor();
    await look(page, "rules-phone");
  },
);

view("two engines are watched, and their game reviewed", "#watch", { colorScheme: "dark" }, async (page) => {
  await choose(page, "Shots a second", "50");
  await look(page, "watch-setup");
  await press(page, "Start the game");
  await page.locator(".hull.sunk").first().waitFor();
  await press(page, "Pause");
  await look(page, "watch");
  await press(page, "Go on");
  await press(page, "Review this game");
  await page.getByText(/^1\/\d+ · /).waitFor();
  await page.getByRole("slider").fill("11");
  await press(page, "Next shot");
  await page.getByText(/^13\/\d+ · /).waitFor();
  assert.equal(await page.locator(".hit, .miss").count(), 12);
  assert.equal(await page.locator("polyline").count(), 2);
  await look(page, "review");
  await page.setViewportSize(PHONE.viewport);
  await look(page, "review-phone");
});

view("a file of records opens, and a damaged one is explained", "#review", {}, async (page) => {
  const file = join(folder, "match.jsonl");
  execFileSync(binary, [
    "match",
    "--engine",
    `name=${MARKUP}`,
    "option.Level=3",
    "--engine",
    "option.Level=3",
    // Its withdrawal is the file's first line, and no game.
    "--engine",
    "cmd=./absent",
    "--withdraw-after",
    "1",
    "--games",
    "2",
    "--record",
    file,
  ]);
  await page.getByLabel("Open a record").setInputFiles(file);
  await page.getByText("(1–2)").waitFor();
  await page.getByRole("group", { name: MARKUP }).waitFor();
  await page.getByText("Best play needs").waitFor();
  await page
    .getByLabel("Open a record")
    .setInputFiles({ name: "x.jsonl", mimeType: "text/plain", buffer: Buffer.from("{}") });
  await page.getByRole("alert").getByText("not a game record").waitFor();
});
