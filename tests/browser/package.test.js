// The WebAssembly module as a package: packed, installed in a project of its own, type-checked and bundled.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launchChromium } from "./chromium.js";
import { here, startSite } from "./hosts.js";
import { folder, native } from "./wasm.js";

const project = mkdtempSync(join(tmpdir(), "dreadfish-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: "pipe" });
const tool = (name, ...words) => run(here(`node_modules/.bin/${name}`), ...words);
const write = (name, text) => writeFileSync(join(project, name), text);

const SCRIPT = ["setoption Seed 3", "go"];
const REPLY = native(SCRIPT).at(-1);
const ASK = `import { load } from "dreadfish";
  const engine = await load();
  const reply = ${JSON.stringify(SCRIPT)}.flatMap((line) => engine.send(line)).at(-1);`;

before(() => {
  write("package.json", '{ "type": "module" }');
  const packed = run("npm", "pack", "--silent", folder).trim();
  run("npm", "install", "--offline", "--no-audit", `./${packed}`);
});
after(() => rmSync(project, { recursive: true }));

test("Node imports it by name", () => {
  write("node.js", `${ASK} console.log(reply);`);
  assert.equal(run("node", "node.js").trim(), REPLY);
});

test("its types take a right call and refuse a wrong one", () => {
  write("typed.ts", `${ASK}\n// @ts-expect-error\nengine.send(3);`);
  assert.equal(tool("tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2023", "typed.ts"), "");
});

test("a bundler takes it, in a page and as a worker", async (context) => {
  write("index.html", '<script type="module" src="page.js"></script>');
  write("engine.js", 'import "dreadfish/worker.js";');
  write(
    "page.js",
    `${ASK}
    const worker = new Worker(new URL("./engine.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (document.body.textContent = reply + ", " + data);
    worker.postMessage("isready");`,
  );
  tool("vite", "build", "--base", "./");
  const site = await startSite(join(project, "dist"));
  const browser = await launchChromium();
  context.after(() => browser.close().then(site.stop));
  const page = await browser.newPage();
  await page.goto(site.address);
  assert.equal(await page.getByText("readyok").textContent(), `${REPLY}, readyok`);
});
