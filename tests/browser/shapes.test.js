// Shaped ships, heads and land.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertOnFirstScreen, button, cell, choose, look, onEither, pause, positionHash } from "./board.js";
import { mark, press, ready, see, shootToTheEnd, start, useRules, visit } from "./board.js";
import { startArena } from "./hosts.js";

const dialog = (page) => page.getByRole("dialog");
const tap = (scope, name) => button(scope, name).tap();
const layouts = (page, count) => page.locator(".odds:not(.outdated)").getByText(count, { exact: true }).waitFor();
const labelOf = (locator) => locator.getAttribute("aria-label");
const rulesInUse = async (page) => (await page.getByRole("textbox", { name: "as text" }).inputValue()).split(" |")[0];

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A finger's stroke, in one leap. Playwright itself can only tap. */
async function stroke(page, from, to) {
  const touchPoints = [await middleOf(from), await middleOf(to)];
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [touchPoints[0]] });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [touchPoints[1]] });
  await pause(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Reloads the page with this state in the browser's storage. */
async function reloadWith(page, states) {
  await page.locator("main select").first().waitFor();
  await page.addInitScript((states) => {
    for (const [name, state] of Object.entries(states))
      sessionStorage.setItem(`dreadfish ${name}`, JSON.stringify({ version: 1, state }));
  }, states);
  await page.reload();
}

const FORM = { rows: "6", cols: "6", touch: "any", turn: "once", shots: "3", tell: "length", answers: "each" };

onEither("a finger draws a ship with a head and an island", "#analyse", PHONE, async (page) => {
  await useRules(page, { Rows: "5", Columns: "5", "Ship lengths": "2" });
  await tap(page, "Add a shape");
  assert.ok(await button(page, "Add the ship").isDisabled());
  const sketch = dialog(page);
  await stroke(page, cell(sketch, "C3"), cell(sketch, "C6"));
  await cell(sketch, "C6").tap();
  await cell(sketch, "D3").tap();
  await tap(sketch, "Head");
  await cell(sketch, "C5").tap();
  await look(page, "sketch-shape");
  await assertOnFirstScreen(page, "dialog .primary");
  await tap(sketch, "Add the ship");

  await tap(page, "Draw land");
  await stroke(page, cell(sketch, "A1"), cell(sketch, "C1"));
  await look(page, "sketch-land");
  await tap(sketch, "Done");
  await choose(page, "Ships may be", "Only turned");
  await page.waitForURL(/mirror/);
  assert.equal(await rulesInUse(page), "size 5x5 fleet xx@/x..,2 touch any again no mirror no land 0 0, 1 0, 2 0");

  await cell(page, "B1").tap();
  await mark(page, "Miss", "B2");
  await see(page, "B2 miss");
  assert.equal(await labelOf(cell(page, "B1")), "B1, land");
  await page.reload();
  await button(page, "Land: 3").waitFor();
  await look(page, "custom-shapes");

  await choose(page, "What a hit tells", "Only hit or miss");
  await see(page, "nobody would know when the game is over");
  await page.getByRole("button", { name: /^One fewer/ }).tap();
  await page.waitForURL(/tell\+hits/);
  await page.getByRole("textbox", { name: "Ship lengths" }).fill("2, xx/x");
  await see(page, "All rows of a shape must be equally long");
});

onEither("a common shape is picked, changed with the keys, and counted up", "#analyse", {}, async (page) => {
  await useRules(page, { "Ship lengths": "" });
  await press(page, "Add a shape");
  await press(dialog(page), "Square");
  await cell(dialog(page), "D4").press("ArrowRight");
  await page.keyboard.press("Enter");
  await look(page, "sketch-desktop");
  await press(page, "Add the ship");
  await page.getByRole("button", { name: /^One more/ }).click();
  await page.waitForURL(/xx%2Cx/);
  assert.equal(await rulesInUse(page), "size 10x10 fleet x./xx,x./xx touch any again no");
});

onEither("a finger drags, turns and flips a shaped ship, and so do the keys", "", PHONE, async (page) => {
  const form = { ...FORM, fleet: "1", shapes: ["xxx/x.."], mirror: "yes", land: [{ row: 5, col: 0 }] };
  const ships = [
    { row: 1, col: 2, shape: "x" },
    { row: 0, col: 0, shape: "xxx/x.." },
  ];
  await reloadWith(page, {
    "play rules": { preset: "custom", form },
    fleets: { fleets: { "6x6 xxx/x..,1 any 5-0": ships } },
  });
  const at = (name) => page.getByRole("img", { name: new RegExp(`^${name}(,|$)`) });
  const ell = page.locator(".placing").getByRole("button", { name: /shaped/ });
  const lies = async (shape, corner) =>
    assert.equal(await labelOf(ell), `Ship of 4 cells, shaped ${shape} at ${corner}`);

  // The small ship lies within the box of the other.
  await stroke(page, at("B3"), at("F6"));
  await button(page, "Ship of length 1 at F6, across").waitFor();
  await stroke(page, at("A2"), at("E2"));
  await lies("xxx/x..", "E1");
  await see(page, "That ship lies on land");
  assert.ok(await button(page, "Start the game").isDisabled());
  await tap(page, "Flip");
  await lies("xxx/..x", "E1");
  await ell.locator(".grip").first().tap();
  await lies(".x/.x/xx", "D1");
  await ell.press("f");
  await ell.press("ArrowUp");
  await ell.press("r");
  await lies("xxx/x..", "C1");
  await look(page, "placing-shapes");

  await start(page);
  await cell(page, "F1").tap();
  await see(page, "F1 is land");
  assert.equal(await page.locator(".moves li").count(), 0);
  await look(page, "play-land");
});

onEither("the rules and the fleet that an earlier release stored open as they were", "", {}, async (page) => {
  const ship = { row: 1, col: 4, down: true, length: 3 };
  await reloadWith(page, {
    "play rules": { preset: "custom", form: { ...FORM, fleet: "3" } },
    fleets: { fleets: { "6x6 3 any": [ship] } },
  });
  await button(page, "Ship of length 3 at B5, down").waitFor();
  assert.equal(await button(page, "Flip").count(), 0);
  await start(page);
  await page.getByRole("img", { name: "D5, ship" }).waitFor();
});

onEither("Analyse follows a game of Planes, and shows where heads are likely", "#analyse", PHONE, async (page) => {
  await choose(page, "Rules", "Planes");
  await layouts(page, "66,816");
  await see(page, "Chance of a head");
  for (const part of [".board", ".answers"]) await assertOnFirstScreen(page, part);
  const answers = page.getByRole("group", { name: "What was the answer?" }).getByRole("button");
  assert.deepEqual(await answers.allInnerTexts(), ["Miss", "Body", "Head"]);

  await mark(page, "Head", "A3");
  await mark(page, "Body", "B1", "D2");
  await mark(page, "Miss", "E5");
  await page.locator("#position .wreck").waitFor();
  await page.locator(".odds:not(.outdated)").getByRole("columnheader", { name: "Head" }).waitFor();
  assert.deepEqual(await page.locator(".sequence li").allInnerTexts(), ["A3 head", "B1 body", "D2 body", "E5 miss"]);
  assert.equal(await page.locator("#position .cell.sunk").count(), 1);
  assert.equal(await page.locator(".fleet .lost").count(), 1);
  assert.equal(await labelOf(cell(page, "B4")), "B4");
  await look(page, "analyse-planes");
  await choose(page, "What the chances are of", "Any hit");
  assert.equal(await labelOf(cell(page, "B4")), "B4, 100%");

  await mark(page, "Head", "A8", "F3");
  await see(page, "Shots: 6.");
});

const SEAPLANE = positionHash("brazilian | B3 sunk, C2 sunk");

onEither("a seaplane's wreck is marked cell by cell", SEAPLANE, { ...PHONE, colorScheme: "dark" }, async (page) => {
  await see(page, "Mark the other cells of the wreck");
  await mark(page, "Sunk", "C4");
  await page.locator("#position .wreck").waitFor();
  assert.match(await labelOf(cell(page, "C3")), /no ship can be here/);
  assert.match(await page.locator(".fleet .lost").getAttribute("title"), /shaped \.x\.\/x\.x: sunk/);
  await look(page, "analyse-brazilian");
});

onEither("a game with a head ends with its body unhit, and is reviewed", "", {}, async (page) => {
  await useRules(page, { Rows: "3", Columns: "3", "Ship lengths": "x@x/xxx/xxx" });
  await button(page, "Start the game").and(page.locator(":enabled")).waitFor();
  await start(page);
  await shootToTheEnd(page);
  await see(page, /Ships to spare: 1\.|ships still afloat: 1\./);
  assert.equal(await page.locator(".wreck").count(), 1);
  assert.equal(await page.locator(".board .cell.sunk").count(), 1);
  await press(page, "Review");
  await page.locator(".balance").waitFor();
  await ready(page);
  await see(page, /head \d+%/);
});

test("Planes is played in an arena", async (context) => {
  const arena = await startArena();
  context.after(() => arena.stop());
  await visit(arena.address, "", PHONE, async (page) => {
    await choose(page, "Opponent", "Dreadfish");
    await choose(page, "Rules", "Planes");
    await page.locator("button.vessel .head").nth(2).waitFor();
    await start(page);
    await cell(page, "E5").tap();
    await see(page, /E5 (miss|body|head)/);
    assert.equal(await page.getByRole("img", { name: "a ship's head" }).count(), 3);
  });
});
