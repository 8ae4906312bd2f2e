// Analyse.

import assert from "node:assert/strict";

import {
  PHONE,
  assertOnFirstScreen,
  button,
  cell,
  choose,
  mark,
  on,
  onEither,
  pause,
  positionHash,
  press,
  see,
  tab,
  touch,
} from "./board.js";

const edited = (page) => page.locator(".copying[aria-busy=false]").waitFor();
const order = (page) => edited(page).then(() => page.locator(".sequence li").allInnerTexts());
const answers = (page) => page.getByRole("group", { name: "What was the answer?" });
const layouts = (page, count) => page.locator(".odds:not(.outdated)").getByText(count, { exact: true }).waitFor();
const advised = (page) => page.locator(".board:not(.outdated) .best").first().waitFor();
const named = (page) => page.locator(".verdict b").allInnerTexts();
const go = (page, position) => page.goto(page.url().replace(/#.*/, positionHash(position)));
/** A button that has taken the place of the last one ignores the second half of a double tap. */
const thenPress = (page, name) => pause(page).then(() => press(page, name));

async function select(page, ...names) {
  for (const name of names) await touch(cell(page, name));
}

onEither("a tap only selects, and a correction keeps its place in the order", "#analyse", PHONE, async (page) => {
  await layouts(page, "15,046,987,768");
  for (const part of [".board", ".answers", ".mending", ".afloat .fleet", ".afloat button"])
    await assertOnFirstScreen(page, part);
  assert.equal(await button(page, "Miss").count(), 1);
  assert.equal(await page.locator(".keys:visible").count(), 0);
  await mark(page, "Hit", "E5", "E6", "E7", "F6");
  await select(page, "E5", "A1");
  await pause(page);
  await select(page, "A1");
  assert.deepEqual([await named(page), await page.locator(".board .best").count()], [["A1"], 0]);
  await press(page, "Select several");
  await select(page, "B2", "C3", "J1", "G7", "H8", "B8", "H3", "J1", "F2");
  await press(page, "Miss");
  await edited(page);
  await mark(page, "Sunk", "E6");
  await layouts(page, "238,914");
  const marks = await order(page);
  assert.deepEqual([marks.length, ...marks.slice(0, 5)], [12, "E5 hit", "E6 sunk", "E7 hit", "F6 hit", "A1 miss"]);
  assert.equal(await cell(page, "E6").locator(".order").textContent(), "2");

  await tab(page, "Play");
  await choose(page, "Language", "Español");
  await tab(page, "Analizar");
  await layouts(page, "238.914");
  const other = await page.context().newPage();
  await other.goto(page.url().replace(/\?.*/, ""));
  await layouts(other, "238.914");
});

onEither("only Move keeps a place, and undo and redo outlast a reload", "#analyse", PHONE, async (page) => {
  await go(page, "classic | E5 hit, A1 miss, E6 hit, J10 miss");
  await select(page, "A1");
  await press(page, "Erase");
  await mark(page, "Sunk", "E4");
  await see(page, "E4: Which ship sank?");
  assert.deepEqual(await order(page), ["E5 hit", "E6 hit", "J10 miss", "E4 sunk"]);
  await select(page, "J10");
  await press(page, "Move");
  await see(page, "Tap the right cell for J10");
  await select(page, "J9");
  assert.equal((await order(page))[2], "J9 miss");
  await press(page, "Undo");
  await edited(page);
  await page.reload();
  assert.equal((await order(page))[2], "J10 miss");
  await press(page, "Redo");
  assert.equal((await order(page))[2], "J9 miss");
  assert.ok(await button(page, "Redo").isDisabled());
});

onEither("a draft of release 3 opens, without the place that it held", "#review", {}, async (page) => {
  const state = { position: "classic | 4 4 hit, 4 5 hit | | gap 1 miss", earlier: [], later: [] };
  const keep = (text) => sessionStorage.setItem("dreadfish analyse", text);
  await page.getByText("Your games").waitFor();
  await page.evaluate(keep, JSON.stringify({ version: 1, state }));
  await page.reload();
  await tab(page, "Analyse");
  await mark(page, "Miss", "A1");
  assert.deepEqual(await order(page), ["E5 hit", "E6 hit", "A1 miss"]);
});

onEither("a wreck is marked on all its cells, and the water around it follows", "#analyse", {}, async (page) => {
  await choose(page, "Rules", "GamePigeon 10×10");
  await mark(page, "Hit", "A3", "A1");
  await press(page, "Select several");
  await select(page, "A3", "A2", "A1");
  await press(page, "Sunk");
  await cell(page, "B4, no ship can be here").waitFor();
  await page.locator(".board:not(.outdated) .wreck").waitFor();
  assert.equal(await page.locator(".board .closed").count(), 5);

  await press(page, "Select several");
  await page.locator(".verdict b").waitFor();
  const [best] = await named(page);
  await press(answers(page), "Miss");
  assert.equal((await order(page)).at(-1), `${best} miss`);
  await press(page, "Undo");
  assert.equal((await order(page)).length, 3);
});

onEither(
  "a contradiction marks its cells and names the rule",
  positionHash("classic | E5 hit, F6 hit, J10 miss"),
  {},
  async (page) => {
    await page.locator(".board .best").waitFor();
    await choose(page, "Rules", "GamePigeon 8×8");
    await see(page, /^Ships may not touch, not even at a corner.$/);
    await see(page, "Marks that do not fit these rules: 1");
    assert.equal(await page.locator(".wrong").count(), 2);
    assert.equal(await page.locator(".board :is(.best, [class*=shade]), .odds").count(), 0);
    await choose(page, "Rules", "Hasbro box");
    await page.locator(".board .best").waitFor();
    assert.deepEqual(await order(page), ["E5 hit", "F6 hit", "J10 miss"]);
  },
);

onEither("the one wrong answer is outlined, and mended by a tap", "#analyse", PHONE, async (page) => {
  await go(page, "hasbro | A1 hit ship 3, A2 hit ship 3, A3 sunk 3 ship 4");
  await see(page, "Check A3. If the answer there was “sank the Cruiser”, everything fits.");
  assert.deepEqual(await page.locator(".wrong").evaluateAll((all) => all.map((one) => one.dataset.cell)), ["0-2"]);
  await press(page, "Correct it");
  await advised(page);
  assert.deepEqual(await order(page), ["A1 hit the Cruiser", "A2 hit the Cruiser", "A3 sank the Cruiser"]);
  assert.equal(await cell(page, "A1").locator(".peg").innerText(), "Cr");
});

onEither("a question keeps the odds on show, and takes the answer that is tapped", "#analyse", PHONE, async (page) => {
  for (const length of [5, 4, 3, 2]) {
    await go(page, `classic | B2 hit, B3 hit, B4 hit, B5 hit, J${length} miss`);
    await mark(page, "Sunk", "B6");
    await see(page, "B6: Which ship sank?");
    await page.reload();
    await page.locator(".board:not(.outdated) .shade-6").first().waitFor();
    await press(page, `Ship of ${length}`);
    await advised(page);
    assert.equal((await order(page)).at(-1), `B6 sank a ship of ${length}`);
  }
  await choose(page, "Rules", "Hasbro box");
  await press(page, "New game");
  const ships = {
    "Carrier (5)": "Carrier",
    "Submarine (3)": "Submarine",
    "Destroyer or Patrol boat (2)": "Patrol boat",
  };
  for (const [index, [label, name]] of Object.entries(ships).entries()) {
    await mark(page, "Hit", `A${2 * index + 1}`);
    await thenPress(page, label);
    assert.equal((await order(page)).at(-1), `A${2 * index + 1} hit the ${name}`);
  }
});

onEither("a volley is answered cell by cell, in reading order", positionHash("salvo |"), PHONE, async (page) => {
  await choose(page, "Shots", "Shots: 4");
  await page.locator(".verdict:has(b:nth-child(4):last-child)").waitFor();
  const cells = await named(page);
  assert.deepEqual(cells, cells.toSorted(new Intl.Collator("en", { numeric: true }).compare));
  await mark(page, "Miss", cells[0]);
  await see(page, "Still to answer");
  await page.reload();
  await press(page, "Hit");
  await thenPress(page, "Cruiser or Destroyer (3)");
  await edited(page);
  assert.deepEqual(await named(page), cells.slice(2));
  await thenPress(page, "Rest missed");
  await advised(page);
  const words = ["miss", "hit the Cruiser", "miss", "miss"];
  assert.deepEqual(
    await order(page),
    cells.map((name, shot) => `${name} ${words[shot]}`),
  );
});

const TOTALS = positionHash("size 2x4 fleet 3 salvo 3 answers totals |");
onEither("totals are entered and corrected by volley", TOTALS, PHONE, async (page) => {
  await select(page, "A1", "B1", "A2");
  await press(page, "+ Hit");
  await press(page, "Rest missed");
  await layouts(page, "2");
  await select(page, "A2, in volley 1, which hit somewhere, 50%");
  await press(page, "+ Hit");
  await press(page, "Rest missed");
  await layouts(page, "1");
  assert.deepEqual(await order(page), ["A1 A2 B1 — hit ×2"]);
});

onEither("a volley of another size, or its erasing, is asked about", "#analyse", PHONE, async (page) => {
  await go(page, "advancedsalvo | A1, A2, A3, A4, A5 found hit");
  await choose(page, "Shots", "Shots: 3");
  await select(page, "C1", "C3", "C5", "C7", "C9", "E2", "E4");
  await press(page, "All missed");
  await see(page, "Cells that you have selected: 7. Shots in your volley: 3.");
  await thenPress(page, "Yes, enter it");
  assert.equal((await order(page)).length, 2);

  await select(page, "A6", "A7", "A8");
  await press(page, "+ Sunk");
  await thenPress(page, "Ship of 2");
  await thenPress(page, "Rest missed");
  assert.equal((await order(page))[2], "A6 A7 A8 — sank a ship of 2");
  await select(page, "A1");
  await press(page, "Erase");
  await see(page, "Erase the whole volley?");
  await pause(page);
  await press(page.getByRole("dialog"), "Cancel");
  assert.equal((await order(page)).length, 3);
  await thenPress(page, "Erase");
  await thenPress(page, "Erase the volley");
  assert.equal((await order(page)).length, 2);
});

onEither("safe play is a switch, and the advice gives its reason", "#analyse", PHONE, async (page) => {
  await advised(page);
  await touch(page.getByRole("switch", { name: /^Safe play/ }));
  await see(page, "Safe shot");
  assert.match(page.url(), /prior=auto/);
  await go(page, "planes | E5 hit, E6 hit");
  await page
    .locator(".advice")
    .getByText(/is likelier to be a head/)
    .waitFor();
  assert.equal(await page.getByRole("switch").isChecked(), false);
});

on("site", "a link counts although the page is drawn before it hears of that link", "#analyse", {}, async (page) => {
  await advised(page);
  await page.evaluate(async (link) => {
    const { redraw } = await import("./screen.js");
    location.hash = link;
    redraw();
  }, positionHash("classic | D6 miss"));
  await layouts(page, "11,910,859,228");
});

onEither("typed text counts at once, and text that is no position is kept", "#analyse", {}, async (page) => {
  const box = page.getByRole("textbox", { name: "The position as text" });
  await box.fill("history D6 miss");
  await layouts(page, "11,910,859,228");
  await box.fill("D6 mist");
  await see(page, "This position cannot be read");
  await tab(page, "Play");
  await tab(page, "Analyse");
  assert.equal(await box.inputValue(), "D6 mist");
  await box.fill("compact | E5 sunk 2, E6 hit | unordered");
  await page.locator(".board .wreck").waitFor();
  assert.equal(await page.getByRole("combobox", { name: "Rules" }).inputValue(), "compact");

  await page.goto(page.url().replace(/#.*/, positionHash("classic | Z99 hit")));
  await see(page, "This position cannot be read");
  assert.deepEqual(await order(page), ["E6 hit", "E5 sank a ship of 2"]);
  assert.equal(await page.locator(".board .best").count(), 0);
  await mark(page, "Miss", "A1");
  await advised(page);
  assert.equal(await box.inputValue(), "compact | E6 hit, E5 sunk 2, A1 miss");
  await choose(page, "Language", "Русский");
  await page.waitForFunction(() => document.querySelector("textarea").value.endsWith("Д5 убит 2, А1 мимо"));
  await page.locator("textarea").fill("F5 мимо");
  await see(page, "не ответ и не клетка от А1 до З8");
});

onEither(
  "the page stays alive through a slow position, whose odds are not the old ones",
  "#analyse",
  {},
  async (page) => {
    await page.goto(page.url().replace(/#.*/, positionHash("size 26x26 fleet 9,8,7,6,5,4,3,2 |")));
    await see(page, "too many to count");
    // In one turn of the page, so that no answer can come in between.
    const current = await page.evaluate(async () => {
      document.querySelector(".answers button").click();
      await Promise.resolve();
      return document.querySelectorAll(
        ".board:not(.outdated), .board .best, .answers :not([aria-disabled]), .odds:not(.outdated)",
      ).length;
    });
    assert.equal(current, 0);
    await press(page, "Undo");
    await choose(page, "Rules", "Compact");
    await layouts(page, "14,056,035,840");
    assert.ok(await button(page, "Undo").isEnabled());
  },
);

onEither("Back and a reload lose no mark, and keys answer shot after shot", "#analyse", {}, async (page) => {
  await cell(page, "A1").click();
  await page.keyboard.press("m");
  await tab(page, "Play");
  await tab(page, "Analyse");
  await page.locator(".board .best").waitFor();
  await button(answers(page), "Miss").press("Enter");
  await page.locator(".sequence li").nth(1).waitFor();
  await answers(page).locator(":focus:not([aria-disabled])").waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".sequence li").nth(2).waitFor();
  await page.goBack();
  await page.goBack();
  await page.locator(".board .best").waitFor();
  await page.reload();
  await press(page, "Undo");
  assert.equal((await order(page)).length, 2);
});

onEither(
  "the answers stay put, and a double tap counts once",
  positionHash("hasbro | E5 hit ship 3"),
  PHONE,
  async (page) => {
    await page.locator(".board .best").waitFor();
    const places = () =>
      answers(page)
        .getByRole("button")
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const before = await places();
    assert.equal(await page.locator(".board .shade-6").count(), 4);
    assert.ok(await button(answers(page), "Sunk").isDisabled());
    await press(answers(page), "Hit");
    await thenPress(page, "Cruiser or Destroyer (3)");
    await answers(page).getByRole("button", { name: "Sunk", disabled: false }).waitFor();
    await select(page, "A1");
    await page.evaluate(() => scrollTo(0, 0));
    assert.deepEqual(await places(), before);
    const { x, y } = before[0];
    for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(x + 19, y + 9);
    assert.deepEqual((await order(page)).slice(2), ["A1 miss"]);
  },
);

onEither("half a wreck is no error, and a new game has a full salvo", positionHash("salvo |"), PHONE, async (page) => {
  await choose(page, "Shots", "Shots: 2");
  await mark(page, "Sunk", "E5");
  await see(page, "Mark the other cells of the wreck at E5");
  assert.equal(await page.locator(".notice, .wrong").count(), 0);
  await press(page, "New game");
  await page.locator(".board .best").nth(4).waitFor();
  await press(page, "Undo");
  await edited(page);
  assert.equal(await page.getByRole("combobox", { name: "Shots" }).inputValue(), "2");
});

const ON_ITS_SIDE = { ...PHONE, viewport: { width: 740, height: 360 } };
onEither("marks that fit in two ways are named, also on a phone on its side", "#analyse", ON_ITS_SIDE, async (page) => {
  await choose(page, "Rules", "Compact");
  await mark(page, "Hit", "D4");
  await press(page, "Select several");
  await select(page, "D5", "E5");
  await press(page, "Sunk");
  await see(page, "D5 E5 are read as a wreck");
  await layouts(page, "20,344,720");
  await press(page, "Each sank one");
  await press(page, "Ship of 2");
  await layouts(page, "11,821,040");
  await page.evaluate(() => scrollTo(0, 0));
  for (const part of [".board", ".answers"]) await assertOnFirstScreen(page, part);
});
