// Every view on phones and on a desktop, light and dark, in every language, and the words that they are made of.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { PHONE, button, look, lookAtText, on, pause, positionHash, ready, touch, visit } from "./board.js";
import { here, startArena } from "./hosts.js";

const POSITION = "classic | D6 miss, F5 miss, E7 hit, F7 miss, E6 hit, E5 miss, E8 hit, E9 sunk 4, G4 miss, C3 hit";
const LANGUAGES = ["en", "es", "ru"];
const WIDTHS = [320, 390];
const SCREENS = {
  "phone-light": { ...PHONE },
  "phone-dark": { ...PHONE, colorScheme: "dark" },
  "desktop-light": {},
  "desktop-dark": { locale: "ru-RU", colorScheme: "dark" },
};

/** The helpers of a tour. On the light phone, each view is also read in every language at each width. */
function tourOf(page, screen) {
  const lookAt = async (name, selector) => {
    await page.locator(selector).first().waitFor();
    await look(page, `${name}-${screen}`);
    if (screen !== "phone-light") return;
    for (const language of [...LANGUAGES, "en"]) {
      await page.locator(".language select").selectOption(language, { force: true });
      for (const width of WIDTHS) {
        await page.setViewportSize({ width, height: width === 320 ? 568 : 750 });
        await lookAtText(page, `${name}-${language}-${width}`);
      }
    }
  };
  const tap = async (selector) => ready(page).then(() => touch(page.locator(selector).first()));
  const go = (hash) => page.goto(page.url().replace(/#.*|$/, hash));
  return { lookAt, tap, go, rules: page.locator("main select").first() };
}

for (const [screen, options] of Object.entries(SCREENS)) {
  // Both serve the same page, so they take turns.
  const host = options.colorScheme === "dark" ? "gui" : "site";
  on("site", `Play fits and can be read: ${screen}`, "", options, async (page) => {
    const { lookAt, tap, rules } = tourOf(page, screen);
    await lookAt("first", ".start .primary:enabled");
    await rules.selectOption("salvo");
    await tap(".start .primary");
    await page.locator(".scene").waitFor();
    for (let shot = 0; shot < 5; shot++) await tap(`.front [data-cell="${shot}-${shot}"]`);
    await tap(".actions .primary");
    await lookAt("play", ".moves li + li");
    await tap(".actions .icon");
    await lookAt("help", "dialog[open]");
    await page.keyboard.press("Escape");
    await tap(".actions button:nth-of-type(3)");
    await pause(page);
    await tap("dialog .primary");
    await page.locator(".unfinished").waitFor();
    await rules.selectOption("custom");
    await page.locator("main select").last().selectOption("9");
    await lookAt("set-up", ".start .primary:enabled");
    for (const [index, text] of ["1", "2", "2"].entries()) await page.locator(".custom input").nth(index).fill(text);
    await page.locator(".custom select").nth(2).selectOption("again");
    await tap(".start .primary");
    await tap('.front [data-cell="0-0"]');
    await lookAt("again", ".front .hit");
    await tap('.front [data-cell="0-1"]');
    await lookAt("won", ".status.won");
  });

  on(host, `Analyse, Watch and Review fit and can be read: ${screen}`, "", options, async (page) => {
    const { lookAt, tap, go, rules } = tourOf(page, screen);
    await go(positionHash(POSITION));
    await lookAt("analyse", ".board:not(.outdated) .best");
    await go(positionHash("classic | E5 hit, E6 hit, E7 miss, E8 sunk"));
    await lookAt("contradiction", ".wrong");
    await go(positionHash("salvo | B2 hit ship 1, B3 hit ship 1"));
    await lookAt("volley", ".board .best");
    await tap(".answers button:nth-child(2)");
    await lookAt("question", ".choices");
    await go(positionHash("advancedsalvo |"));
    await tap(".answers button:nth-child(2):not([aria-disabled])");
    await lookAt("totals", ".chips button");
    await go(positionHash("planes | E5 hit"));
    await lookAt("heads", ".board:not(.outdated) .best");
    await go(positionHash("size 26x26 fleet 5,4 | E5 hit"));
    await lookAt("large", ".board:not(.outdated) .best");

    await go("#watch");
    await lookAt("watch-set-up", "main .primary");
    await page.locator("main select").last().selectOption("50");
    await rules.selectOption("compact");
    await tap("main .primary");
    await lookAt("watch", ".status.won");
    await go("#review");
    await lookAt("games", ".games button");
    await tap(".games button");
    await tap(".graded li:nth-child(3) button");
    await lookAt("review", "main:has(.balance):has(.chances[aria-busy=false]) .board:not(.outdated)");
  });
}

test("the arena's views fit and can be read", async (context) => {
  const arena = await startArena(["--pace", "20"]);
  context.after(() => arena.stop());
  arena.join("Ada", ["option.Level=3"]);
  await visit(arena.address, "", PHONE, async (page) => {
    const { lookAt, tap, go } = tourOf(page, "phone-light");
    await lookAt("lobby", ".start .primary:enabled");
    await tap(".start .primary");
    await lookAt("waiting", ".link");
    const invitation = await page.locator(".link input").first().inputValue();
    await visit(arena.address, new URL(invitation).hash, PHONE, async (friend) => {
      const other = tourOf(friend, "phone-light");
      await other.lookAt("invited", ".start .primary:enabled");
      await other.tap(".start .primary");
      await friend.locator(".scene").waitFor();
    });
    await lookAt("room", ".scene");
    await touch(page.getByRole("button", { name: "My games" }));
    await lookAt("rooms", ".rooms li");
    await go("#ladder");
    await lookAt("ladder", ".standings a:has-text('Ada')");
    await tap(".standings a:has-text('Ada')");
    await lookAt("bot", ".played li");
  });
});

on("gui", "the check of text finds each kind of fault", "", PHONE, async (page) => {
  const faults = {
    "9 px": "font-size: 9px",
    "out of its box": "width: 2rem; white-space: nowrap",
    broken: "width: 3rem; overflow-wrap: anywhere",
    overlap: "position: relative; left: 10rem; z-index: 1",
  };
  await page.locator(".start .primary:enabled").waitFor();
  for (const [fault, style] of Object.entries(faults)) {
    await button(page, "Shuffle").evaluate((shuffle, text) => (shuffle.style = text), style);
    await assert.rejects(lookAtText(page, "faulty"), new RegExp(fault));
  }
});

test("the page has each phrase that it names, in every language and with the same arguments", () => {
  const read = (path) => readFileSync(here(`../../src/${path}`), "utf8");
  const own = JSON.parse(read("hosts/page/page-phrases.json"));
  const shared = JSON.parse(read("games/language/phrases.json"));
  for (const [key, texts] of Object.entries(own)) {
    // A phrase that the page rewords takes the same arguments.
    const slots = [...texts, ...(shared[key] ?? [])].map((text) => String(text.match(/\{\d\}/g)?.sort()));
    assert.deepEqual([texts.length, new Set(slots).size], [LANGUAGES.length, 1], key);
  }
  const files = readdirSync(here("../../src/hosts/page"), { recursive: true }).filter((name) => name.endsWith(".js"));
  const code = files.map((name) => read(`hosts/page/${name}`)).join();
  const named = [...code.matchAll(/\b(?:say|failure)\(\s*"([\w.]+)"/g)].map(([, key]) => key);
  assert.ok(named.length > 100);
  assert.deepEqual(
    named.filter((key) => !(key in own || key in shared)),
    [],
  );
});
