// What only the static site has: its size, working offline, and games that live in the browser.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { cell, heading, press, ready, see, start, tab, visit } from "./board.js";
import { siteFolder, startSite } from "./hosts.js";

const INSTALLING = { serviceWorkers: "allow" };
const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const moves = (page) => page.locator(".moves li");

function onSite(name, options, body, folder = () => siteFolder) {
  test(name, async (context) => {
    const served = folder(context);
    const site = await startSite(served);
    context.after(site.stop);
    await visit(site.address, "", options, (page) => body(page, site, served));
  });
}

function copyOfSite(context) {
  const folder = mkdtempSync(join(tmpdir(), "dreadfish-"));
  cpSync(siteFolder, folder, { recursive: true });
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

onSite("the first load is under 1.2 MB, after which all works without the host", INSTALLING, async (page, site) => {
  await installed(page);
  console.log(`The first load has ${site.sent.bytes} bytes.`);
  assert.ok(site.sent.bytes < 1_200_000);
  const browser = await page.context().newCDPSession(page);
  assert.deepEqual((await browser.send("Page.getAppManifest")).errors, []);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's browser keeps nothing, and so counts as incognito.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  site.stop();
  await page.goto(`${site.address}index.html?from=home#analyse`);
  await see(page, "15,046,987,768");
  await page.goto(site.address);
  await start(page);
  await cell(page, "A1").click();
  await moves(page).nth(1).waitFor();
});

onSite(
  "a new release is announced, and takes the place of the old one on request",
  INSTALLING,
  async (page, site, folder) => {
    await installed(page);
    appendFileSync(join(folder, "main.js"), "document.title = 'New';");
    const worker = join(folder, "offline.js");
    writeFileSync(worker, readFileSync(worker, "utf8").replace(/RELEASE = "\d+"/, 'RELEASE = "new"'));
    await page.evaluate(async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
    });
    await page.reload();
    await heading(page, "New game");
    assert.equal(await page.title(), "Dreadfish");
    await press(page, "Update");
    await page.waitForFunction(() => document.title === "New");
    assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
  },
  copyOfSite,
);

onSite("a cache that was emptied is filled again", INSTALLING, async (page, site) => {
  await installed(page);
  const count = () => page.evaluate(async () => (await (await caches.open((await caches.keys())[0])).keys()).length);
  const full = await count();
  await page.evaluate(async () => caches.delete((await caches.keys())[0]));
  await page.reload();
  for (let tries = 0; tries < 100 && (await count()) < full; tries++) await page.waitForTimeout(100);
  site.stop();
  await page.reload();
  await heading(page, "New game");
});

onSite("a browser that cannot run the module is told what it needs", {}, async (page) => {
  await page.route("**/dreadfish.wasm", (route) => route.fulfill({ body: "\0asm of a later kind" }));
  await page.reload();
  await see(page, "needs WebAssembly with SIMD");
});

onSite("a game follows from tab to tab, and one that was left can be taken up again", {}, async (page, site) => {
  await start(page);
  await cell(page, "A1").click();
  await moves(page).nth(1).waitFor();

  const other = await page.context().newPage();
  await other.goto(site.address);
  await cell(other, "B2").click();
  await moves(other).nth(3).waitFor();
  await other.close();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await moves(page).nth(3).waitFor();

  await see(page, "The game has moved on in another tab");

  await ready(page);
  await press(page, "New game");
  await press(page, "Leave the game");
  await page.getByRole("list", { name: "Unfinished games" }).getByRole("button", { name: "Go on" }).waitFor();
  await tab(page, "Review");
  await page.getByRole("button", { name: /Not over/ }).click();
  await press(page, "Go on with this game");
  await heading(page, "Your turn");
  assert.equal(await moves(page).count(), 4);

  await tab(page, "Review");
  await press(page, "Delete this game");
  await page.getByRole("dialog").getByRole("button", { name: "Delete this game" }).press("Enter");
  await see(page, "The games that you play or watch are listed here");
});
