// Play and Watch.

import assert from "node:assert/strict";

import {
  PHONE,
  assertOnFirstScreen,
  button,
  cell,
  choose,
  heading,
  onBoth,
  onEither,
  pause,
  press,
  ready,
  see,
} from "./board.js";
import { shootToTheEnd, start, tab, touch, useRules, useSmallRules } from "./board.js";

const enemy = (page) => page.getByRole("group", { name: "Enemy waters" });
const moves = (page) => page.locator(".moves li");
const fleet = (page) => page.locator("button.vessel").evaluateAll((ships) => ships.map((ship) => ship.ariaLabel));
const focused = (page) => page.evaluate(() => `${document.activeElement.closest(".board")?.ariaLabel}`);

async function followHint(page) {
  await press(page, "Hint");
  await touch(enemy(page).locator(".best").first());
  await enemy(page).locator(".best").waitFor({ state: "detached" });
}

onEither("ships move by mouse and keys, and stay through a change of tab, rules and language", "", {}, async (page) => {
  const [five, four] = [5, 4].map((length) => page.getByRole("button", { name: `Ship of length ${length}` }));
  for (const ship of [five, four]) {
    if ((await ship.getAttribute("aria-label")).endsWith("down")) await ship.press("r");
    for (const key of ["ArrowUp", "ArrowLeft"]) for (let step = 0; step < 9; step++) await ship.press(key);
  }
  await see(page, "overlaps another");
  assert.ok(await button(page, "Start the game").isDisabled());
  const { x, y, width, height } = await five.boundingBox();
  // The focused ship lies on top of any that it overlaps.
  await five.focus();
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 8, y + height / 2 + 2 * height, { steps: 4 });
  await page.mouse.up();
  assert.equal(await five.getAttribute("aria-label"), "Ship of length 5 at C1, across");
  await five.press("Enter");
  assert.equal(await five.getAttribute("aria-label"), "Ship of length 5 at C1, down");

  const placed = await fleet(page);
  await tab(page, "Analyse");
  await tab(page, "Play");
  await choose(page, "Rules", "Russian");
  await five.waitFor({ state: "detached" });
  await choose(page, "Rules", "Hasbro box");
  await choose(page, "Language", "Español");
  await page.reload();
  await choose(page, "Idioma", "English");
  assert.deepEqual(await fleet(page), placed);
});

onEither("typed rules count at once, and wrong ones are explained in the page's language", "", {}, async (page) => {
  await useRules(page, { Rows: "3", Columns: "4" });
  await see(page, "That fleet does not fit on the board");
  assert.ok(await button(page, "Start the game").isDisabled());
  await choose(page, "Language", "Русский");
  await see(page, "Такой флот не помещается на поле");
  await page.getByRole("textbox", { name: "Длины кораблей" }).fill("2 tell hits");
  await see(page, "Перечислите длины всех кораблей");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await choose(other, "Язык", "English");
  await other.getByRole("textbox", { name: "Ship lengths" }).fill(" 2; 1, ");
  await start(other);
  assert.equal(await enemy(other).getByRole("button").count(), 12);
  await press(other, "How to play");
  await see(other, "a board of 3 by 4 cells");
});

onBoth("on a phone the target stays put, no tap is wasted, and a reload keeps the game", "", PHONE, async (page) => {
  await choose(page, "Rules", "Russian");
  await button(page, "Start the game").dblclick({ delay: 60 });
  await heading(page, "Your turn");
  await ready(page);
  assert.equal(await moves(page).count(), 0);
  assert.equal(await enemy(page).locator(".vessel").count(), 0);
  assert.equal(await focused(page), "Enemy waters");
  for (const part of [".front .board", ".actions button"]) await assertOnFirstScreen(page, part);
  assert.ok((await page.locator(".back .board").boundingBox()).width > 200);
  // On the page, as the test's own clicks may scroll that.
  const placeOfTarget = async () => {
    const box = await enemy(page).boundingBox();
    return { ...box, y: box.y + (await page.evaluate(() => scrollY)) };
  };
  const place = await placeOfTarget();

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await enemy(page)
    .getByRole("button", { name: /^A2, (miss|hit|sank)/ })
    .waitFor();
  await heading(page, /Your turn|shoot again/);
  await touch(cell(enemy(page), "A2"));
  await see(page, "A2 has been shot at already");
  assert.deepEqual(await placeOfTarget(), place);

  const seen = await moves(page).allTextContents();
  await page.reload();
  await heading(page, /Your turn|shoot again/);
  assert.deepEqual(await moves(page).allTextContents(), seen);
  await see(page, "Your shots: 1 ·");
  await ready(page);
  await press(page, "New game");
  await press(page, "Cancel");
  await followHint(page);
  assert.deepEqual(await placeOfTarget(), place);
  await press(page, "New game");
  await press(page, "Leave the game");
  await button(page, "Start the game").waitFor();
});

onEither("a tap on water that is ruled out costs no turn", "", {}, async (page) => {
  const rules = { "Ships may touch": "Never", "A turn is": "Shooting until you miss" };
  await useRules(page, { Rows: "1", Columns: "3", "Ship lengths": "1 1" }, rules);
  await start(page);
  await cell(enemy(page), "A1").click();
  await heading(page, "A hit: shoot again!");
  await see(page, "A1 sank a ship of 1");
  await cell(enemy(page), "A2, no ship can be here").click();
  await see(page, "No ship can be at A2");
  await cell(enemy(page), "A3").click();
  await heading(page, "You win!");
  await see(page, "Your shots: 2 · hits: 2 (100%)");
  await press(page, "Share");
  await see(page, /I beat Dreadfish 3! Shots: 2.\s+🟥🟦🟥/);
  await page.reload();
  await press(page, "Rematch");
  await start(page);
  assert.equal(await moves(page).count(), 0);
  await see(page, /Player 1\W+0 Dreadfish 3/);

  // Its two ships have one place, and A2 is known to be empty only once one has sunk.
  await ready(page);
  await cell(enemy(page), "A2").click();
  await see(page, /^Dreadfish 3|You lose/);
  await shootToTheEnd(page);
  await see(page, /Your shots: 1\. Enemy ship cells still to hit: 2\.|Shots needed: 3/);
});

onEither("a volley is aimed before it is fired, and its totals do not give its hits away", "", {}, async (page) => {
  const rules = { "A turn is": "A salvo of a fixed size", "A salvo is answered": "At the end, totals only" };
  // Wherever it lies, this ship covers A3 and not both ends. No first volley can sink it.
  await useRules(page, { Rows: "1", Columns: "6", "Ship lengths": "4" }, rules);
  await start(page);
  for (const name of ["A2", "A1", "A2"]) await cell(enemy(page), name).click();
  await cell(enemy(page), "A3").dblclick();
  assert.ok(await button(page, "Fire 2/3").isDisabled());
  await page.reload();
  for (const name of ["A6", "A4"]) await cell(enemy(page), name).click();
  await see(page, "The volley is full");
  await press(page, "Fire 3/3");
  await see(page, /^A1 A3 A6 — hit ×[12]$/);
  assert.equal(
    await enemy(page)
      .getByRole("button", { name: /in volley 1/ })
      .count(),
    3,
  );
});

const MOVING = { ...PHONE, reducedMotion: "no-preference" };
onEither("an attack is seen large, leaves no hole, and ends at a tap", "", MOVING, async (page) => {
  await choose(page, "Rules", "Salvo");
  await start(page);
  await press(page, "Hint");
  await press(page, "Fire 5/5");
  await page.locator(".attack").waitFor();
  const [large, own, fresh] = await page.evaluate(() => [
    ...[".attack .board", ".back .board"].map((part) => document.querySelector(part).offsetWidth),
    document.querySelectorAll(".attack .fresh").length,
  ]);
  assert.ok(large > 300 && own > 200 && fresh >= 4);
  const isGone = await page.evaluate(async () => {
    document.querySelector(".attack")?.click();
    await Promise.resolve();
    return !document.querySelector(".attack");
  });
  assert.ok(isGone);
  await see(page, /^Dreadfish 3: \d of \d shots hit/);
});

onBoth("a tab that is out of date fires nothing, and says why", "", {}, async (page) => {
  await start(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await ready(other);
  await cell(enemy(other), "A1").click();
  await cell(enemy(other), "J10").click();
  await see(other, /It is not your turn yet|Your turn/);
  await moves(other).nth(1).waitFor();
  await heading(other, "Your turn");
  const made = await moves(other).count();
  await cell(enemy(page), "B2").dispatchEvent("click");
  await see(page, "The game has moved on in another tab");
  assert.equal(await moves(page).count(), made);
});

onEither("a hit names its ship", "", {}, async (page) => {
  await useRules(page, { Rows: "5", Columns: "4" }, { "What a hit tells": "Which ship, on every hit" });
  await start(page);
  while ((await enemy(page).locator(".hit").count()) === 0) await followHint(page);
  await see(page, /Your move: \w+ hit the (Carrier|Battleship|Cruiser|Submarine|Patrol boat)/);
});

onEither("two people see no ships until the end, and the focus follows the turn", "", PHONE, async (page) => {
  await useRules(page, { Rows: "1", Columns: "3", "Ship lengths": "2" });
  await choose(page, "Opponent", "A friend here");
  await page.getByRole("textbox", { name: "Your name" }).fill("Ann");
  await page.getByRole("textbox", { name: "Your friend's name" }).fill("Bo");
  await button(page, "Hide my ships").click({ trial: true });
  await button(page, "Hide my ships").press("Enter");
  await page.keyboard.press("Enter");
  await ready(page);
  await page.keyboard.press("Enter");
  await page.reload();
  await heading(page, "Pass the screen to Bo");
  assert.equal(await page.locator(".vessel").count(), 0);
  await press(page, "I am ready");
  await start(page);
  assert.equal(await page.locator(".vessel").count(), 0);
  const place = await page.locator(".front .board").boundingBox();

  await cell(page.locator(".front"), "A2").dblclick();
  await page.waitForTimeout(1000);
  await page.touchscreen.tap(place.x + place.width - 20, place.y + place.height - 20);
  await pause(page);
  await press(page, "Bo: my turn");
  await ready(page);
  await page.locator(".front.target", { hasText: "Fleet: Ann" }).waitFor();
  assert.equal(await moves(page).count(), 1);
  assert.equal(await focused(page), "Fleet: Ann");
  assert.deepEqual(await page.locator(".front .board").boundingBox(), place);
  await shootToTheEnd(page);
  await heading(page, /^(Ann|Bo) wins/);
  assert.equal(await page.locator(".vessel").count(), 2);
  for (const revealed of await page.locator(".waters").all()) assert.ok((await revealed.boundingBox()).width > 300);

  await press(page, "Rematch");
  await see(page, "This is your last fleet");
  for (const name of ["Hide my ships", "I am ready"]) await ready(page).then(() => press(page, name));
  await ready(page);
  await start(page);
  await heading(page, "Bo to shoot");
  await see(page, /Ann [01]\W+[01] Bo/);
  await tab(page, "Review");
  await see(page, "Ann – Bo");
});

onBoth("a finished game is kept, exported and reviewed", "", {}, async (page) => {
  await useSmallRules(page);
  await start(page);
  await shootToTheEnd(page);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save record")]);
  const record = String(Buffer.concat(await (await file.createReadStream()).toArray()));
  assert.deepEqual(JSON.parse(record).names, ["Player", "Dreadfish 3"]);
  await press(page, "Review");
  await see(page, "Best play needs");
  await press(page, "Back to the list");
  await page.reload();
  const [all] = await Promise.all([page.waitForEvent("download"), press(page, "Save all as records")]);
  assert.equal(String(Buffer.concat(await (await all.createReadStream()).toArray())), record);
  await press(page, "Delete all");
  await page.getByRole("dialog").getByRole("button", { name: "Delete all" }).press("Enter");
  await see(page, "The games that you play or watch are listed here");
  await page.reload();
  await see(page, "The games that you play or watch are listed here");
});

onBoth("level 9 says that it has learnt a fleet, until it is made to forget", "", {}, async (page) => {
  const remembered = () => page.evaluate(async () => (await (await import("./library.js")).rememberedRecords()).length);
  await button(page, "Start the game").waitFor();
  await page.locator("button.vessel").nth(4).waitFor();
  const classic = await fleet(page);
  await useRules(page, { Rows: "4", Columns: "4", "Ship lengths": "3 2" });
  await page.getByRole("combobox", { name: "Level" }).selectOption("9");
  await see(page, "Dreadfish remembers your fleets");
  await page.locator("button.vessel").nth(2).waitFor({ state: "detached" });
  await page.locator("button.vessel").nth(1).waitFor();
  const placed = await fleet(page);
  let games = 0;
  for (; games < 4 && !(await page.getByText("it has learnt this fleet").isVisible()); games++) {
    if (games > 0) {
      await press(page, "Rematch");
      await see(page, "This is your last fleet");
      await page.reload();
      await page.locator("button.vessel").nth(1).waitFor();
      assert.deepEqual((await fleet(page)).toSorted(), placed.toSorted());
    }
    await start(page);
    await shootToTheEnd(page);
  }
  assert.ok(games > 1);
  assert.equal(await remembered(), games);
  await page.locator(".scene .note").getByRole("button", { name: "Make it forget" }).click();
  await see(page, "has forgotten your games");
  assert.equal(await remembered(), 0);
  await press(page, "New game");
  await choose(page, "Rules", "Classic");
  await page.locator("button.vessel").nth(4).waitFor();
  assert.deepEqual(await fleet(page), classic);
});

onEither("a spectator sees both fleets, and a pause lasts", "#watch", {}, async (page) => {
  await choose(page, "Rules", "Salvo");
  await start(page);
  assert.equal(await page.locator(".vessel").count(), 10);
  await press(page, "Pause");
  await tab(page, "Analyse");
  await choose(page, "Language", "Español");
  await tab(page, "Mirar");
  await page.reload();
  await choose(page, "Idioma", "English");
  await button(page, "Go on").waitFor();
  const made = await moves(page).count();
  await press(page, "One move");
  await moves(page).nth(made).waitFor();
  await choose(page, "Pace", "50 a second");
  await press(page, "Go on");
  await heading(page, /^Dreadfish [59] wins/);
  await press(page, "Review");
  await see(page, /Volleys: \d+\. Aim cost about/);
});
