// Analyse.

import assert from "node:assert/strict";

import {
  PHONE,
  assertOnFirstScreen,
  button,
  cell,
  choose,
  onEither,
  pause,
  positionHash,
  press,
  see,
  tab,
} from "./board.js";

const edited = (page) => page.locator(".copying[aria-busy=false]").waitFor();
const order = (page) => edited(page).then(() => page.locator(".sequence li").allInnerTexts());
const answers = (page) => page.getByRole("group", { name: "What was the answer?" });
const layouts = (page, count) => page.locator(".odds:not(.outdated)").getByText(count, { exact: true }).waitFor();

async function mark(page, tool, ...names) {
  await press(page.getByRole("group", { name: "Mark" }), tool);
  for (const name of names) await cell(page, name).click();
}

onEither("a correction keeps its place in the order", "#analyse", PHONE, async (page) => {
  await layouts(page, "15,046,987,768");
  for (const part of [".board", ".tools", ".answers", ".afloat .fleet", ".afloat button"])
    await assertOnFirstScreen(page, part);
  await mark(page, "Hit", "E5", "E6", "E7", "F6");
  await mark(page, "Miss", "A1", "B2", "C3", "G7", "H8", "B8", "H3", "F2");
  await mark(page, "Sunk");
  await press(page, "2");
  await cell(page, "E6").click();
  await layouts(page, "238,914");
  assert.deepEqual((await order(page)).slice(0, 3), ["E5 hit", "E6 sunk 2", "E7 hit"]);
  assert.equal(await cell(page, "E6").locator(".order").textContent(), "2");

  await mark(page, "Erase", "E6");
  await mark(page, "Sunk", "E6");
  await layouts(page, "238,914");
  await tab(page, "Play");
  await choose(page, "Language", "Español");
  await tab(page, "Analizar");
  await layouts(page, "238.914");
  const other = await page.context().newPage();
  await other.goto(page.url().replace(/\?.*/, ""));
  await layouts(other, "238.914");
});

onEither("a mark is moved in its place, and undo and redo outlast a reload", "#analyse", PHONE, async (page) => {
  // Faster than any answer can come.
  await edited(page);
  await page.evaluate(() => {
    for (const key of ["0-0", "1-1", "1-1", "2-2", "3-3"]) document.querySelector(`[data-cell='${key}']`).click();
  });
  assert.deepEqual(await order(page), ["A1 miss", "C3 miss", "D4 miss"]);
  await mark(page, "Move", "C3");
  await see(page, "Tap the right cell for C3");
  await cell(page, "C4").click();
  assert.deepEqual(await order(page), ["A1 miss", "C4 miss", "D4 miss"]);
  await press(page, "Undo");
  await edited(page);
  await page.reload();
  assert.deepEqual(await order(page), ["A1 miss", "C3 miss", "D4 miss"]);
  await press(page, "Redo");
  assert.deepEqual(await order(page), ["A1 miss", "C4 miss", "D4 miss"]);
  assert.ok(await button(page, "Redo").isDisabled());
});

onEither("a wreck is marked cell by cell, and the water around it follows", "#analyse", {}, async (page) => {
  await choose(page, "Rules", "GamePigeon 10×10");
  await mark(page, "Sunk", "A3", "A1", "A2");
  await cell(page, "B4, no ship can be here").waitFor();
  await page.locator(".board:not(.outdated) .wreck").waitFor();
  assert.equal(await page.locator(".board .closed").count(), 5);

  const advised = await page.locator(".verdict b").textContent();
  await press(answers(page), "Miss");
  assert.equal((await order(page)).at(-1), `${advised} miss`);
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

onEither("a vague sinking is asked about", positionHash("classic | A1 hit, A2 hit"), {}, async (page) => {
  await mark(page, "Sunk", "A3");
  await see(page, "Which was it at A3?");
  await press(page, "Sunk 3");
  await page.locator(".board .best").waitFor();
  assert.deepEqual(await order(page), ["A1 hit", "A2 hit", "A3 sunk 3"]);
});

onEither("named hits and whole volleys are entered", positionHash("salvo |"), {}, async (page) => {
  await choose(page, "Shots", "Shots: 2");
  await page.locator(".verdict b", { hasText: /^\w+ \w+$/ }).waitFor();
  const [first, second] = (await page.locator(".verdict b").textContent()).split(" ");
  await press(page, "Some hit…");
  await choose(page, second, "Hit: Cruiser or Destroyer (3)");
  await press(page, "Enter");
  await see(page, `${second} hit Cruiser`);
  await mark(page, "Hit");
  await press(page, "Carrier (5)");
  await cell(page, "J1").click();
  assert.deepEqual(await order(page), [`${first} miss`, `${second} hit Cruiser`, "J1 hit Carrier"]);
});

onEither(
  "totals are entered and corrected by volley",
  positionHash("size 2x4 fleet 3 salvo 3 answers totals |"),
  {},
  async (page) => {
    await mark(page, "Aim", "A1", "A2", "B1");
    await press(page, "Hit ×1");
    await layouts(page, "2");
    await cell(page, "A2, in volley 1, which hit somewhere, 50%").click();
    await choose(page, "Answer 2", "Hit");
    await press(page, "Enter");
    await layouts(page, "1");
    assert.deepEqual(await order(page), ["A1 A2 B1 — hit ×2"]);
  },
);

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
  assert.deepEqual(await order(page), ["E6 hit", "E5 sunk 2"]);
  assert.equal(await page.locator(".board .best").count(), 0);
  await cell(page, "A1").click();
  await page.locator(".board .best").waitFor();
  assert.match(await box.inputValue(), /0 0 miss$/);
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
      document.querySelector("[data-cell='0-0']").click();
      await Promise.resolve();
      return document.querySelectorAll(
        ".board:not(.outdated), .board .best, .answers :not([aria-disabled]), .odds:not(.outdated)",
      ).length;
    });
    assert.equal(current, 0);
    await choose(page, "Rules", "Compact");
    await cell(page, "A1").click();
    await layouts(page, "14,056,035,840");
    assert.ok(await button(page, "Undo").isEnabled());
  },
);

onEither("Back and a reload lose no mark, and keys answer shot after shot", "#analyse", {}, async (page) => {
  await cell(page, "A1").click();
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
    await pause(page);
    await press(page.getByRole("dialog"), "Hit: Cruiser or Destroyer (3)");
    await answers(page).getByRole("button", { name: "Sunk", disabled: false }).waitFor();
    await mark(page, "Hit");
    await page.evaluate(() => scrollTo(0, 0));
    assert.deepEqual(await places(), before);
    await mark(page, "Miss");
    const { x, y } = await cell(page, "A1").boundingBox();
    await Promise.all([0, 1].map(() => page.touchscreen.tap(x + 9, y + 9)));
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
  await mark(page, "Sunk", "D5", "E5");
  await see(page, "D5 E5 are read as a wreck");
  await layouts(page, "20,344,720");
  await press(page, "Each sank one");
  await press(page, "Sunk 2");
  await layouts(page, "11,821,040");
  for (const part of [".board", ".answers"]) await assertOnFirstScreen(page, part);
});
