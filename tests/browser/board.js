// What the tests of the browser board share. SCREENSHOTS, if set, names a folder for a picture of each view.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import axe from "axe-core";

import { launchChromium } from "./chromium.js";
import { startGui, startSite } from "./hosts.js";

export const MARKUP = "<img src=x onerror=alert(1)>";
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

let browser;
const hosts = {};

before(async () => {
  browser = await launchChromium();
  hosts.gui = await startGui();
  hosts.site = await startSite();
});

after(async () => {
  await browser?.close();
  for (const host of Object.values(hosts)) await host.stop();
});

/** Runs `body` on a fresh page, which may neither fetch from elsewhere nor throw. */
export async function visit(address, hash, options, body) {
  const usual = { viewport: { width: 1200, height: 800 }, locale: "en-US", reducedMotion: "reduce" };
  const context = await browser.newContext({ ...usual, serviceWorkers: "block", ...options });
  const trouble = [];
  context.on("request", (request) => request.url().startsWith(address) || trouble.push(request.url()));
  context.on("weberror", (error) => trouble.push(error.error().stack));
  context.on("dialog", (dialog) => trouble.push(dialog.message()));
  context.on("console", (message) => /Content Security/.test(message.text()) && trouble.push(message.text()));
  context.setDefaultTimeout(20_000);
  try {
    const page = await context.newPage();
    await page.goto(address + hash);
    await body(page);
    assert.deepEqual(trouble, []);
    assert.equal(await page.locator(".toast").count(), 0);
  } finally {
    await context.close();
  }
}

/** A test that runs against `host`, which is "gui" or "site". */
export function on(host, name, hash, options, body) {
  test(`${name} (${host})`, () => visit(hosts[host].address, hash, options, body));
}

export const onBoth = (...given) => ["gui", "site"].forEach((host) => on(host, ...given));

let turns = 0;

/** For what does not depend on where games are kept. The hosts take turns, unless BOTH_HOSTS is set. */
export const onEither = process.env.BOTH_HOSTS ? onBoth : (...given) => on(["gui", "site"][turns++ % 2], ...given);

let touches = 0;

/** On a phone a tap near each corner in turn, as a finger seldom finds the centre. Elsewhere a click. */
export async function touch(control) {
  if (!(await control.page().evaluate(() => navigator.maxTouchPoints))) return control.click();
  await control.waitFor();
  const { width, height } = await control.boundingBox();
  const corner = touches++;
  return control.tap({ position: { x: width * (corner % 2 ? 0.8 : 0.2), y: height * (corner % 4 < 2 ? 0.25 : 0.75) } });
}

/** Selects each of the cells in Analyse, and presses the same answer. */
export async function mark(page, word, ...names) {
  for (const name of names) {
    await touch(cell(page, name));
    await press(page.getByRole("group", { name: "What was the answer?" }), word);
  }
}

export const positionHash = (position) => `#analyse?${new URLSearchParams({ position })}`;
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => touch(button(page, name));
export const tab = (page, name) => touch(page.getByRole("link", { name, exact: true }));
export const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).first().selectOption({ label });
export const cell = (scope, name) => scope.getByRole("button", { name: new RegExp(`^${name}(,|$)`) });
export const see = (page, text) => page.getByText(text).first().waitFor();
export const heading = (page, name) => page.getByRole("heading", { name }).first().waitFor();
/** So that the next tap on the same button is no double tap. */
export const pause = (page) => page.waitForTimeout(450);

/** A new screen takes no input for a moment. */
export const ready = (page) => page.locator("main:not([inert])").waitFor();

export async function useRules(page, typed, chosen = {}) {
  await choose(page, "Rules", "Custom");
  for (const [name, value] of Object.entries(typed)) await page.getByRole("textbox", { name }).fill(value);
  for (const [name, label] of Object.entries(chosen)) await choose(page, name, label);
}

export const useSmallRules = (page, chosen) => useRules(page, { Rows: "2", Columns: "3", "Ship lengths": "2" }, chosen);

export async function start(page) {
  await press(page, "Start the game");
  await page.locator(".scene").waitFor();
  await ready(page);
}

/** Takes each turn of a person, with the first open cell of the board that is shot at. */
export async function shootToTheEnd(page) {
  const open = page.locator(".scene:has(.yours) .front.target button.cell:not(.miss, .hit, .sunk, .closed)").first();
  const end = button(page, "Rematch");
  const handover = page.getByRole("button", { name: /my turn$/ });
  while ((await open.or(end).or(handover).first().waitFor(), !(await end.isVisible()))) {
    const moves = await page.locator(".moves li").count();
    if (await handover.isVisible()) await handover.press("Enter");
    await ready(page);
    await open.press("Enter");
    await page.locator(".moves li").nth(moves).waitFor();
  }
  await ready(page);
}

export async function assertOnFirstScreen(page, selector) {
  const { y, height } = await page.locator(selector).first().boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${selector} ends at ${y + height}`);
}

/** Runs in the page. Lists the text that is under 10 px, leaves its box, is cut off, is broken within a word or overlaps. */
function faultsOfText() {
  const top = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const faults = [];
  const placed = [];
  const ancestors = (element) =>
    element && element !== document.body ? [element, ...ancestors(element.parentElement)] : [];
  const leaves = (box, frame) =>
    box.left < frame.left - 1 ||
    box.right > frame.right + 1 ||
    box.top < frame.top - 2 ||
    box.bottom > frame.bottom + 2;
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const text = node.data.trim();
    const element = node.parentElement;
    const size =
      parseFloat(getComputedStyle(element).fontSize) *
      (element.getScreenCTM ? Math.hypot(element.getScreenCTM().a, element.getScreenCTM().b) : 1);
    const chain = ancestors(element).map((one) => [one, getComputedStyle(one)]);
    const isHidden = chain.some(([, style]) => style.clipPath !== "none") || element.closest("option, textarea");
    if (!text || !size || isHidden || !element.checkVisibility()) continue;
    if (size < 9.99) faults.push(`${size} px: ${text}`);
    // A cell's number may lie on its mark, and a list that scrolls hides some of its items.
    const scroller = chain.find(([one]) => one.matches(".scrolling, .strip, .standings, .cells"));
    const layer = scroller?.[0] ?? element.closest(".start, .offline, .attack");
    const isShortened = chain.some(
      ([one, style]) => style.textOverflow === "ellipsis" && one.scrollWidth > one.clientWidth,
    );
    if (element.closest(".cell") || isShortened) continue;
    for (const word of node.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const [box, secondLine] = range.getClientRects();
      if (!box) continue;
      if (secondLine && !element.closest("bdi, code")) faults.push(`broken: ${word[0]}`);
      const frames = chain.slice(0, scroller && chain.indexOf(scroller));
      const isFrame = ([one, style]) =>
        one.matches("button, .button, .card, .note, .notice, .verdict, dialog") || style.overflowY !== "visible";
      if (frames.filter(isFrame).some(([one]) => !one.matches("dialog") && leaves(box, one.getBoundingClientRect())))
        faults.push(`out of its box: ${text}`);
      const inner = (one) => ({ top: one.top + one.height / 4, bottom: one.bottom - one.height / 4 });
      // The words of two controls must not run into one.
      const control = element.closest("a, button");
      const gap = (other) => (control && other.control && control !== other.control ? 4 : -1);
      const meets = (other) =>
        other.layer === layer &&
        box.left < other.box.right + gap(other) &&
        other.box.left < box.right + gap(other) &&
        inner(box).top < inner(other.box).bottom &&
        inner(other.box).top < inner(box).bottom;
      const other = placed.find(meets);
      if (other) faults.push(`overlap: ${text} | ${other.text}`);
      placed.push({ box, text, layer, control });
    }
  }
  return [...new Set(faults)];
}

/** Checks that all text can be read, and leaves a picture. */
export async function lookAtText(page, name) {
  await ready(page);
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${name} is wider than the screen`);
  assert.deepEqual(await page.evaluate(faultsOfText), [], name);
}

/** As `lookAtText`, and what axe can tell of contrast, names and roles. */
export async function look(page, name) {
  await lookAtText(page, name);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ runOnly: ["wcag2a", "wcag2aa"] }));
  const faults = violations.flatMap(({ nodes }) =>
    nodes.map(({ html, failureSummary }) => `${html} ${failureSummary}`),
  );
  assert.deepEqual(faults, [], name);
}
