// Review.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import {
  MARKUP,
  PHONE,
  assertOnFirstScreen,
  button,
  cell,
  choose,
  heading,
  onBoth,
  onEither,
  press,
  ready,
  see,
  tab,
  touch,
} from "./board.js";
import { binary, here } from "./hosts.js";

/** On a row of four cells, where every figure can be worked out on paper. */
const PAPER = {
  version: 1,
  rules: "size 1x4 fleet 2",
  names: ["Ann", "Bob"],
  fleets: ["0 0 h 2", "0 2 h 2"],
  first: 0,
  winner: 1,
  moves: [
    [0, 0, 1, "miss"],
    [1, 0, 0, "hit"],
    [0, 0, 0, "miss"],
    [1, 0, 3, "miss"],
    [0, 0, 2, "hit"],
    [1, 0, 1, "sunk 2"],
  ],
};
const BROKEN_OFF = { ...PAPER, names: ["Player", "Dreadfish 2"], winner: null, moves: PAPER.moves.slice(0, 2) };

function forfeitedGames() {
  const folder = mkdtempSync(join(tmpdir(), "dreadfish-"));
  const file = join(folder, "games.jsonl");
  const bot = ["--engine", `name=${MARKUP}`, "cmd=python3", `arg=${here("../faulty_bot.py")}`, "arg=crash"];
  execFileSync(binary, ["match", "--engine", ...bot, "--games", "2", "--record", file], { stdio: "ignore" });
  const text = readFileSync(file, "utf8");
  rmSync(folder, { recursive: true });
  return text;
}

const FILE = `# a note\n${JSON.stringify(PAPER)}\n{"version":1,"ga\n${forfeitedGames()}${JSON.stringify(BROKEN_OFF)}\n`;
const games = (page) => page.locator(".games button");
const open = (page, buffer) =>
  page.getByLabel("Open a file").setInputFiles({ name: "games.jsonl", mimeType: "text/plain", buffer });

onEither("a file is a list of games that can be filtered, however it was saved", "#review", {}, async (page) => {
  const forWindows = `\ufeff${FILE.replaceAll("\n", "\r\n")}`;
  for (const buffer of [Buffer.from(forWindows, "utf16le"), Buffer.from(forWindows), Buffer.from(FILE)]) {
    await open(page, Buffer.from(""));
    await see(page, "This file holds no games");
    await open(page, buffer);
    await see(page, "Line 3 is damaged");
    assert.equal(await games(page).count(), 4);
  }
  assert.match(await games(page).first().innerText(), /Ann – Bob\s+Bob wins\s+#1 · Custom · Shots:\s3\W+3/);
  await choose(page, "Result", "Forfeited");
  assert.equal(await games(page).count(), 2);
  await see(page, `${MARKUP} forfeited: it crashed`);
  assert.equal(await page.locator("main img").count(), 0);
  await choose(page, "Result", "Any");
  await choose(page, "Player", "Ann");
  for (const [result, count] of [
    ["This player won", 0],
    ["This player lost", 1],
  ]) {
    await choose(page, "Result", result);
    assert.equal(await games(page).count(), count);
  }
  await choose(page, "Player", "Anyone");
  await page.getByRole("searchbox").fill("ann wins");
  assert.equal(await games(page).count(), 0);
  await page.getByRole("searchbox").fill("BOB  wins");
  await page.reload();
  await see(page, "Shown: 1 of 5");

  await games(page).first().click();
  await heading(page, "Ann – Bob");
  await press(page, "Back to the list");
  await open(page, Buffer.from("{}"));
  await see(page, "Line 1 is damaged");
  assert.equal(await page.getByText("Ann").count(), 0);
});

onEither("a review finds the mistakes, adds up for the loser, and keeps its place", "#review", {}, async (page) => {
  await open(page, Buffer.from(FILE));
  await games(page).first().click();
  await see(page, "Best play needs 2.7 shots on average. Aim cost 1.0, and bad luck cost 0.3.");
  await see(page, "That makes 4.0: 3 fired, and about 1.0 still needed.");
  assert.deepEqual(await page.locator(".graded .badge").allInnerTexts(), ["★", "??", "★"]);
  assert.ok((await page.locator(".graph text").allTextContents()).includes("+1"));
  await press(page, "Worst mistake");
  await see(page, "Best was A3 (100% to hit). On average this choice makes the game 1.00 shots longer.");

  await tab(page, "Play");
  await choose(page, "Language", "Español");
  await tab(page, "Repasar");
  await page.reload();
  await choose(page, "Idioma", "English");
  await see(page, "2. A1 miss");
  await page.getByRole("heading", { name: "Ann – Bob" }).click();
  await page.keyboard.press("ArrowRight");
  await see(page, "3. A3 hit");
  assert.equal(await page.locator(".board .vessel").count(), 0);
  await page.keyboard.press("ArrowRight");
  await page.getByRole("img", { name: "A4, ship" }).waitFor();
  assert.ok(await button(page, "Next shot").isDisabled());

  await press(page, "Bob");
  await see(page, "Aim cost 1.3, and good luck saved 1.0. That makes 3, as many as were fired.");
  await page.locator(".graded button").nth(1).click();
  await tab(page, "Analyse from here");
  await cell(page, "A2, 100%, best shot").waitFor();
  assert.deepEqual(await page.locator(".sequence li").allInnerTexts(), ["A1 hit"]);
});

onEither("Analyse goes on with the prior of the review", "#review", {}, async (page) => {
  await open(page, Buffer.from(JSON.stringify({ ...PAPER, version: 3, priors: ["human", null] })));
  await games(page).first().click();
  await tab(page, "Analyse from here");
  await page.locator(".board .best").waitFor();
  await page.reload();
  assert.equal(await page.getByRole("combobox", { name: "How their fleet was placed" }).inputValue(), "human");
});

onBoth("a game that was broken off goes on in Play", "#review", {}, async (page) => {
  await open(page, Buffer.from(JSON.stringify(BROKEN_OFF)));
  await games(page).first().click();
  await press(page, "Final position");
  await see(page, "the fleets stay hidden");
  assert.equal(await page.locator(".vessel").count(), 0);
  await page.goBack();
  await games(page).first().click();
  await press(page, "Go on with this game");
  await heading(page, "Your turn");
  await see(page, "Dreadfish 2: A1 hit");

  // The second time, the game that has gone on is found again.
  await ready(page);
  await cell(page, "A1").click();
  await page.locator(".moves li").nth(3).waitFor();
  await tab(page, "Review");
  await games(page).first().click();
  await press(page, "Go on with this game");
  await page.locator(".moves li").nth(3).waitFor();
});

onEither("the chances to win lead to a move, and the board stays in view", "#review", PHONE, async (page) => {
  await open(page, Buffer.from(FILE));
  await touch(games(page).first());
  const chances = page.locator(".chances[aria-busy=false]");
  await chances.waitFor();
  await see(page, "from 0.20 to under 0.50");
  await press(page, "Bob");
  const { x, y, width } = await chances.locator("svg").boundingBox();
  await page.touchscreen.tap(x + (5 / 6) * width - 5, y + 5);
  await see(page, "3. A2 sank a ship of 2");

  const [ann, bob] = (await chances.locator("b").allInnerTexts()).map(parseFloat);
  // Bob has hit the end of the row, so his next shot is sure to win.
  assert.deepEqual([ann, bob], [0, 100]);

  await touch(page.locator(".graded button").nth(1));
  await see(page, "2. A4 miss");
  for (const part of [".board", ".graded"]) await assertOnFirstScreen(page, part);
  await touch(page.locator(".graph"));
  await assertOnFirstScreen(page, ".board");
});
