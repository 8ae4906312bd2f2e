// What only `dreadfish gui` has: outside engines, a file of records, and requests that can fail.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import {
  MARKUP,
  button,
  cell,
  choose,
  heading,
  mark,
  press,
  see,
  shootToTheEnd,
  start,
  tab,
  useRules,
  useSmallRules,
  visit,
} from "./board.js";
import { binary, here, startGui } from "./hosts.js";

const folder = mkdtempSync(join(tmpdir(), "dreadfish-"));
const archive = join(folder, "games.jsonl");
let gui;

before(async () => {
  const bot = (name, ...args) => ["--engine", `name=${name}`, "cmd=python3", ...args.map((arg) => `arg=${arg}`)];
  const starter = bot(MARKUP, here("../../docs/starter_bot.py"));
  const faulty = ["crash", "silent"].flatMap((fault) => bot(fault, here("../faulty_bot.py"), fault));
  gui = await startGui(["--port", "0", "--record", archive, ...starter, ...faulty]);
});

after(async () => {
  await gui.stop();
  rmSync(folder, { recursive: true });
});

const onGui = (name, hash, body) => test(name, () => visit(gui.address, hash, {}, body));

onGui("another's bot plays to the end under a name that stays text, and the game is saved", "", async (page) => {
  await choose(page, "Rules", "Salvo");
  await press(page, "Start the game");
  await see(page, `${MARKUP} cannot play these rules`);
  await useSmallRules(page, { "What a hit tells": "A sunk ship's length", "A turn is": "One shot" });
  assert.equal(await page.getByRole("combobox", { name: "Level" }).count(), 0);
  await start(page);
  await shootToTheEnd(page);
  await see(page, MARKUP);
  assert.equal(await page.locator("main img").count(), 0);
  assert.ok(readFileSync(archive, "utf8").includes(MARKUP));
});

onGui("Watch starts with the outside engine against Dreadfish", "#watch", async (page) => {
  await start(page);
  assert.deepEqual(await page.locator(".waters h3").allTextContents(), [`Fleet: ${MARKUP}`, "Fleet: Dreadfish 9"]);
});

onGui("an engine that dies gives a message, and the game is kept", "", async (page) => {
  await choose(page, "Opponent", "crash");
  await start(page);
  await shootToTheEnd(page);
  await see(page, "The engine failed: crash ended");
  assert.match(readFileSync(archive, "utf8"), /"kind":"crash"/);
});

onGui("a hung engine is seen to be waited for, and can be left", "#watch", async (page) => {
  await choose(page, "Player 1", "silent");
  await choose(page, "Pace", "50 a second");
  await start(page);
  await see(page, /Waiting for the engine… \d+ s/);
  await press(page, "New game");
  await press(page, "Leave the game");
  await choose(page, "Player 1", "Dreadfish");
  await start(page);
  await page.locator(".moves li").nth(9).waitFor();
});

onGui("a game goes on by itself after a request that failed", "", async (page) => {
  await choose(page, "Opponent", "Dreadfish");
  await start(page);
  await page.route("**/api/step", (route) => route.abort(), { times: 1 });
  await cell(page, "A1").click();
  await see(page, /Dreadfish does not answer|No connection/);
  await heading(page, "Your turn");
  assert.equal(await page.locator(".moves li").count(), 2);
  assert.equal(await page.getByRole("alert").count(), 0);
});

onGui("odds that have failed are not shown, and can be asked for again", "#analyse", async (page) => {
  await see(page, "15,046,987,768");
  await page.route("**/api/analyse", (route) => route.abort(), { times: 1 });
  await mark(page, "Miss", "D6");
  await see(page, /Dreadfish does not answer|No connection/);
  assert.equal(await page.locator(".board :is(.best, [class*=shade]), .odds").count(), 0);
  await press(page, "Try again");
  await see(page, "11,910,859,228");
});

onGui("why a game could not start is gone with its cause", "", async (page) => {
  await choose(page, "Rules", "Salvo");
  await press(page, "Start the game");
  await see(page, "cannot play these rules");
  await choose(page, "Opponent", "Dreadfish");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("with no flags, a game goes on at the same address after a restart, and is listed in any browser", async (context) => {
  const data = join(folder, "data");
  let server = await startGui([], data);
  context.after(() => server.stop());
  const { address } = server;
  await visit(address, "", {}, async (page) => {
    await start(page);
    await cell(page, "A1").click();
    await page.locator(".moves li").nth(1).waitFor();
    await server.stop();
    server = await startGui([], data);
    assert.equal(server.address, address);
    await cell(page, "B2").click();
    await page.locator(".moves li").nth(3).waitFor();
  });
  await visit(address, "#review", {}, async (page) => {
    await press(page, "Save all as records");
    await see(page, "Games that are not over, and so are left out: 1.");
    await page.keyboard.press("Escape");
    await tab(page, "Play");
    await press(page, "Go on");
    await page.locator(".moves li").nth(3).waitFor();
  });
});

test("a game that Ctrl-C has broken off is listed and counted once", async (context) => {
  const data = join(folder, "once");
  const file = join(data, "dreadfish", "games.jsonl");
  let server = await startGui([], data);
  context.after(() => server.stop());
  await visit(server.address, "", {}, async (page) => {
    await useRules(page, { Rows: "3", Columns: "3", "Ship lengths": "3" });
    await start(page);
    await cell(page, "A1").click();
    await page.locator(".moves li").nth(1).waitFor();
    await server.stop();
    server = await startGui([], data);
    await tab(page, "Review");
    await page.getByLabel("Open a file").setInputFiles(file);
    await page.getByRole("button", { name: /Not over/ }).click();
    await press(page, "Go on with this game");
    if (await button(page, "Leave the game").isVisible())
      await page.getByRole("dialog").locator(".primary").press("Enter");
    await shootToTheEnd(page);
    await tab(page, "Review");
    await page.getByLabel("Open a file").setInputFiles(file);
    await page.locator(".games", { hasText: "wins" }).waitFor();
    await see(page, "Shown: 1 of 1");
    await press(page, "Your games");
    await see(page, "Shown: 1 of 1");
  });
  assert.equal(readFileSync(file, "utf8").trim().split("\n").length, 2);
  const { games, broken_off } = JSON.parse(execFileSync(binary, ["report", "--json", file]));
  assert.deepEqual([games, broken_off], [1, 0]);
});

onGui("a long review shows its progress", "#review", async (page) => {
  await page.route("**/api/grade", () => {});
  await page.getByLabel("Open a file").setInputFiles(here("../stored/records-1.jsonl"));
  await page.locator(".games button").first().click();
  await page.getByRole("progressbar", { name: /Grading: 0 of \d+/ }).waitFor();
});
