// The WebAssembly module beside the native build. DREADFISH names the binary, and DREADFISH_WASM the module's folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { launchChromium } from "./chromium.js";
import { binary, folder, load, native, positions } from "./wasm.js";

const ENDLESS = ["newgame size 6x6 fleet 3", "setoption Verbose true"];

test("the module is at most 700 KB gzipped", () => {
  const files = ["dreadfish.wasm", "dreadfish.js", "commands.js", "instance.js", "worker.js"];
  const sizes = files.map((file) => gzipSync(readFileSync(join(folder, file))).length);
  assert.ok(sizes.reduce((a, b) => a + b) <= 700_000, String(sizes));
});

test("seeded games get the native replies, byte for byte", async () => {
  const engine = await load();
  const script = [];
  const lines = [];
  const send = (line) => {
    script.push(line);
    lines.push(...engine.send(line));
    return lines.at(-1);
  };
  send("setoption Seed 18446744073709551615");
  send("presets");
  const presets = lines.filter((line) => line.startsWith("info preset")).map((line) => line.split(" ")[2]);
  const others = ["tell sunk touch corners", "tell hits", "size 15x15 fleet 6,5,4,4,3,3,2", "size 4x4 fleet 2,1"];
  for (const [index, rules] of [...presets, ...others].entries()) {
    send(`setoption Level ${[9, 9, 9, 5, 9, 8, 1][index % 7]}`);
    // A mixed belief is slow on a crowded board, so only the open ones get one.
    const isOpen = /^(classic|compact|size 4x4)/.test(rules);
    send(`setoption Prior ${isOpen ? "robust" : ["uniform", "human"][index % 2]}`);
    send(isOpen ? "opponent Ann" : "profile off");
    send(`newgame ${rules}`);
    send("place");
    send("fleet");
    for (let move = 0; !send("state").includes("winner"); move++) {
      if (move === 7) ["heatmap", "layouts 2", "board", "save"].forEach(send);
      const cells = send("go candidates 3").replace("bestshot ", "");
      assert.equal(send(`found ${send(`fire ${cells}`).replace("volley ", "")}`), "ok");
    }
  }
  // A count beyond 64 bits, a sampled map, a deep search, and text that is not ASCII.
  const last = [
    "profile off",
    "setoption Prior uniform",
    "setoption Level 9",
    "newgame 26x26 fleet 1,1,1,1,1,1,1,1,1,1",
    "heatmap",
  ];
  last.push("newgame 20x20 fleet 6,5,5,4,4,3,3,2,2", "position C3 hit, F6 hit, I9 hit, L12 hit, O15 hit", "heatmap");
  last.push("newgame 4x4 fleet 2,2", "go nodes 300000 candidates 5", "fire Б5", "A1 sunk", "why", "ubi");
  [...last, ...positions("tricky.txt", "heatmap").slice(0, 60)].forEach(send);
  assert.deepEqual(lines, native(script));
});

test("engines share nothing, and are not seeded alike", async () => {
  const fleets = [];
  for (const engine of [await load(), await load()]) {
    assert.deepEqual(engine.send("fleet"), ["fleet"]);
    engine.send("place");
    fleets.push(engine.send("fleet"));
  }
  assert.notDeepEqual(fleets[0], fleets[1]);
});

test("a search ends by the clock or by its watcher, and a watcher that throws does no harm", async () => {
  const engine = await load();
  ENDLESS.forEach((line) => engine.send(line));
  assert.match(engine.send("go movetime 50").at(-1), /^bestshot/);
  assert.match(engine.send("go infinite")[0], /^error state/);

  const heard = [];
  const lines = engine.send("go infinite", { stop: () => heard.length > 0, progress: (line) => heard.push(line) });
  assert.match(`${heard[0]}|${lines.at(-1)}`, /^info progress time .*\|bestshot/);
  assert.throws(() => engine.send("go infinite", { stop: () => engine.send("isready") }), /busy/);
  assert.match(engine.send("opponent Ann\nquit")[0], /^error syntax/);
  assert.match(engine.send("profile load x")[0], /^error file .* no files/);
  assert.deepEqual(engine.send("isready"), ["readyok"]);
});

test("pipe.js is an engine to the referee", () => {
  const report = execFileSync(binary, ["check", "--engine", "cmd=node", `arg=${join(folder, "pipe.js")}`]);
  assert.match(String(report), /can play under the referee/);
});

test("a worker speaks the same lines, and shared memory stops it", async (context) => {
  const types = { ".js": "text/javascript", ".wasm": "application/wasm", "": "text/html" };
  const server = createServer((request, response) => {
    const file = basename(request.url);
    response.setHeader("Content-Type", types[extname(file)] ?? "text/plain");
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    response.end(/\.(js|wasm)$/.test(file) ? readFileSync(join(folder, file)) : "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await launchChromium();
  context.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  const seeded = ["setoption Seed 3", "place", "fleet", "go", "heatmap"];
  const lines = await page.evaluate(
    (script) =>
      new Promise((resolve, reject) => {
        const worker = new Worker("worker.js", { type: "module" });
        const flag = new Int32Array(new SharedArrayBuffer(4));
        const lines = [];
        let isStopped = false;
        worker.onerror = (event) => reject(new Error(event.message));
        worker.onmessage = ({ data }) => {
          lines.push(data);
          if (data === "readyok") resolve([...lines, flag[0]]);
          if (!data.startsWith("info progress") || isStopped) return;
          isStopped = true;
          Atomics.store(flag, 0, 1);
          ["stop", "isready"].forEach((line) => worker.postMessage(line));
        };
        [flag, ...script].forEach((message) => worker.postMessage(message));
      }),
    [...seeded, ...ENDLESS, "go infinite"],
  );
  const expected = native(seeded);
  assert.deepEqual(lines.slice(0, expected.length), expected);
  assert.match(lines.slice(-4).join("|"), /^bestshot \d \d\|ok\|readyok\|0$/);
});
