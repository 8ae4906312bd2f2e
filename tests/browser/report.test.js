// The page that `report --format html` writes. DREADFISH and SCREENSHOTS are as for the board's tests.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { launchChromium } from "./chromium.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const binary = process.env.DREADFISH ?? here("../../target/debug/dreadfish");
const folder = mkdtempSync(join(tmpdir(), "dreadfish-"));
const file = join(folder, "contest.html");
const MARKUP = '"><img src=x onerror=alert(1)>';
const LONG = "Ткачёва_".repeat(8);
let browser;

before(async () => {
  const run = (...words) => execFileSync(binary, words, { stdio: "pipe" });
  const records = join(folder, "contest.jsonl");
  const engines = [
    [`name=${MARKUP}`, "option.Level=3"],
    [`name=${LONG}`, "option.Level=6"],
    ["name=mortal", "cmd=python3", `arg=${here("../faulty_bot.py")}`, "arg=crash"],
  ].flatMap((words) => ["--engine", ...words]);
  for (const rules of ["compact", "size 4x14 fleet 3,2"]) {
    run("match", ...engines, "--rules", rules, "--games", "4", "--seed", "1", "--record", records);
  }
  writeFileSync(file, run("report", records, "--format", "html", "--title", MARKUP));
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

const SCREENS = {
  desktop: { viewport: { width: 1100, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`the page needs nothing else, keeps names as text and fits a ${screen}`, async () => {
    const page = await browser.newPage(options);
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `report-${screen}.png`), fullPage: true });
    }

    assert.deepEqual(requests, [page.url()]);
    assert.equal(await page.locator("img, script").count(), 0);
    assert.equal(await page.title(), MARKUP);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.equal(await page.getByRole("table").count(), 4);
    assert.equal(await page.getByRole("img", { name: "Where it hides" }).count(), 6);
    assert.equal(await page.getByRole("img", { name: "Where it shoots" }).count(), 6);
    assert.equal(await page.getByText("in games 5, 6, 7, 8, 9, 10, 11, 12.").count(), 1);

    const replay = page.locator("details").first();
    await replay.locator("summary").click();
    const shown = () =>
      replay
        .locator("i[style]")
        .evaluateAll((cells) => cells.filter((cell) => getComputedStyle(cell, "::after").opacity > 0).length);
    await replay.getByText(/^3\. /).click();
    assert.equal(await shown(), 3);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await shown(), 2);
    for (const [x, shots] of [
      [170, 3],
      [170, 4],
      [50, 3],
    ]) {
      await replay.locator(".replay").click({ position: { x, y: 20 } });
      assert.equal(await shown(), shots);
    }
    if (process.env.SCREENSHOTS)
      await replay.screenshot({ path: join(process.env.SCREENSHOTS, `replay-${screen}.png`) });

    await page.getByRole("link", { name: MARKUP }).last().click();
    assert.equal(await page.locator("article:target h3 bdi").textContent(), MARKUP);
  });
}
