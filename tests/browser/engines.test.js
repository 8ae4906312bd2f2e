// A whole game and an analysis on the site, in the browsers that are not Chromium. It needs a display for WebKit, and
// WebKitWebDriver and geckodriver on PATH.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Builder, By, Key, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { startSite } from "./hosts.js";

const PATIENCE = 60_000;
const BROWSERS = {
  WebKit: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
  Firefox: {
    driver: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
};

async function open({ driver, capabilities }, context) {
  const port = await findFreePort("127.0.0.1");
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1", LANGUAGE: "en" };
  const server = spawn(driver, [`--port=${port}`], { env, stdio: "ignore" });
  let browser;
  context.after(() => Promise.allSettled([browser?.quit()]).then(() => server.kill()));
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, PATIENCE);
  browser = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  return browser;
}

for (const [name, how] of Object.entries(BROWSERS)) {
  test(`a whole game and an analysis in ${name}`, async (context) => {
    const site = await startSite();
    context.after(site.stop);
    const browser = await open(how, context);
    const find = (selector) => browser.wait(until.elementLocated(By.css(selector)), PATIENCE, selector);
    const count = async (selector) => (await browser.findElements(By.css(selector))).length;
    const click = async (selector) => (await find(`main:not([inert]) ${selector}`)).click();
    const shows = (selector, text) =>
      browser.wait(async () => (await (await find(selector)).getText()).includes(text), PATIENCE, text);
    const picture = async (view) => {
      const folder = process.env.SCREENSHOTS;
      if (folder) writeFileSync(join(folder, `${view}-${name}.png`), await browser.takeScreenshot(), "base64");
    };

    await browser.get(site.address);
    await (await find(".choices option[value=pigeon8]")).click();
    await find(".placing .vessel:nth-of-type(7)");
    await click(".start .primary:enabled");
    const target = ".scene:has(.yours) .target .cell:not(.miss, .hit, .sunk, .closed)";
    while ((await find(`.scene.over, ${target}`), (await count(".scene.over")) === 0)) {
      const moves = await count(".moves li");
      await click(target);
      await find(`.moves li:nth-of-type(${moves + 1})`);
    }
    await picture("end");

    await click(".actions .icon");
    const dialog = await find("dialog[open]");
    const spare = await browser.executeScript(
      (box) => box.getBoundingClientRect().bottom - box.lastElementChild.getBoundingClientRect().bottom,
      dialog,
    );
    assert.ok(spare < 30, `the dialog has ${spare} px to spare`);
    await picture("help");
    await browser.actions().sendKeys(Key.ESCAPE).perform();

    await browser.get(`${site.address}#review`);
    await browser.navigate().refresh();
    await shows(".games", "wins");

    await browser.get(`${site.address}#analyse`);
    await shows(".odds", "15,046,987,768");
    await click("[data-cell='3-5']");
    await click(".answers button");
    await shows(".odds", "11,910,859,228");
    await picture("analyse");
  });
}
