// Every view on a phone and on a desktop, light and dark, and the words that they are made of.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { PHONE, look, on, positionHash } from "./board.js";
import { here } from "./hosts.js";

const POSITION = "classic | D6 miss, F5 miss, E7 hit, F7 miss, E6 hit, E5 miss, E8 hit, E9 sunk 4, G4 miss, C3 hit";
const SCREENS = {
  "phone-light": { ...PHONE, locale: "es-ES" },
  "phone-dark": { ...PHONE, locale: "ru-RU", colorScheme: "dark" },
  "desktop-light": {},
  "desktop-dark": { locale: "ru-RU", colorScheme: "dark" },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  // Both serve the same page, so they take turns.
  const host = options.colorScheme === "dark" ? "gui" : "site";
  on(host, `every view fits and can be read: ${screen}`, "", options, async (page) => {
    const click = (selector) => page.locator(selector).first().click();
    const lookAt = async (name, selector) => {
      await page.locator(selector).first().waitFor();
      await look(page, `${name}-${screen}`);
    };
    const go = (hash) => page.goto(page.url().replace(/#.*|$/, hash));
    const rules = page.locator("main select").first();

    await lookAt("first", ".start .primary:enabled");
    await rules.selectOption("custom");
    await lookAt("set-up", ".start .primary:enabled");
    await rules.selectOption("salvo");
    await click(".start .primary");
    for (let shot = 0; shot < 5; shot++)
      await page
        .locator(".front .cell")
        .nth(11 * shot)
        .click();
    await click(".actions .primary");
    await lookAt("play", ".moves li + li");
    await click(".actions .icon");
    await lookAt("help", "dialog[open]");
    await page.keyboard.press("Escape");

    await go(positionHash(POSITION));
    await lookAt("analyse", ".board .best");
    await go(positionHash("russian | E5 hit, F6 hit"));
    await lookAt("contradiction", ".wrong");

    await go("#watch");
    await page.locator("main select").last().selectOption("50");
    await rules.selectOption("compact");
    await click("main .primary");
    await lookAt("watch", ".status.won");
    await go("#review");
    await lookAt("games", ".games button");
    await click(".games button");
    await lookAt("review", "main:has(.balance) .board:not(.outdated)");
  });
}

test("the page has each phrase that it names, in every language and with the same arguments", () => {
  const read = (path) => readFileSync(here(`../../src/${path}`), "utf8");
  const own = JSON.parse(read("hosts/page/page-phrases.json"));
  const shared = JSON.parse(read("games/language/phrases.json"));
  for (const [key, texts] of Object.entries(own)) {
    const slots = texts.map((text) => String(text.match(/\{\d\}/g)?.sort()));
    assert.deepEqual(slots, [slots[0], slots[0], slots[0]], key);
    assert.ok(!(key in shared), key);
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
