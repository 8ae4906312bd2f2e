// The WebAssembly module as a package: packed, installed in a project of its own, type-checked and bundled.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

const README = readFileSync(join(folder, "README.md"), "utf8");
const [FIRST_EXAMPLE, WORKER_EXAMPLE, VITE_CONFIG] = [...README.matchAll(/```js\n(.*?)```/gs)].map((found) => found[1]);

test("the first example of its README runs", () => {
  write("first.js", FIRST_EXAMPLE);
  assert.match(run("node", "first.js"), /^0\.\d+ of \d+n layouts/);
});

test("its types take right calls and refuse wrong ones, without the DOM", () => {
  const wrong = ["engine.send(3)", "engine.fire(3, 4)", "engine.go().cell", "(await loadInWorker()).go().cells"];
  write(
    "typed.ts",
    `${FIRST_EXAMPLE.replace(/console.*/, "")}
    import { loadInWorker, Refusal } from "dreadfish";
    const sum: number = chances[0][0] + (await (await loadInWorker()).go()).cells[0][0];
    engine.prior({ fleets: [engine.fleet(), "A1 h 2"] });
    engine.position(engine.state().opponent.shots);
    export const reason = (error: unknown) => error instanceof Refusal && error.why?.reason;
    ${wrong.map((call) => `// @ts-expect-error\n${call};`).join("\n")}`,
  );
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023", "--lib", "es2023"];
  assert.equal(tool("tsc", ...flags, "typed.ts"), "");
});

/** A page that uses an engine on its own thread and one in a worker, and shows what they have said. */
const BOTH_ENGINES = `${ASK}
  ${WORKER_EXAMPLE.replace("const engine", "const other").replaceAll("engine.", "other.")}
  const closed = await other.go().catch((error) => error.message);
  const third = await loadInWorker();
  const calls = [third.newgame("size 1x3 fleet 2"), third.result("A2", "miss"), third.send("# nothing"), third.heatmap()];
  const [, refused, , heat] = await Promise.allSettled(calls);
  const typed = [closed, refused.reason.code, refused.reason.why.reason, heat.value.chances].join("; ");`;
const TYPED = "the engine has been closed; impossible; room; 0.5,1,0.5";

for (const name of ["vite7", "vite"]) {
  test(`the dev server of ${name} serves it with the README's configuration`, async (context) => {
    write("index.html", '<script type="module" src="page.js"></script>');
    write("page.js", `${BOTH_ENGINES} document.body.textContent = reply + ", " + typed;`);
    write("vite.config.js", VITE_CONFIG);
    const { createServer } = await import(name);
    const server = await createServer({ root: project, server: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
    await server.listen();
    const browser = await launchChromium();
    context.after(() => browser.close().then(() => server.close()));
    context.after(() => rmSync(join(project, "vite.config.js")));
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    assert.equal(await page.getByText("closed").textContent(), `${REPLY}, ${TYPED}`);
  });
}

test("a bundler takes it, in a page and as a worker", async (context) => {
  write("index.html", '<script type="module" src="page.js"></script>');
  write("engine.js", 'import "dreadfish/worker.js";');
  write(
    "page.js",
    `${BOTH_ENGINES}
    const worker = new Worker(new URL("./engine.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (document.body.textContent = [reply, typed, data].join(", "));
    worker.postMessage("isready");`,
  );
  run("node", here("node_modules/vite/bin/vite.js"), "build", "--base", "./");
  const site = await startSite(join(project, "dist"));
  const browser = await launchChromium();
  context.after(() => browser.close().then(site.stop));
  const page = await browser.newPage();
  await page.goto(site.address);
  assert.equal(await page.getByText("readyok").textContent(), `${REPLY}, ${TYPED}, readyok`);
});
