// The ways in which the board is served. DREADFISH names the binary, and DREADFISH_SITE the built site.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const binary = process.env.DREADFISH ?? here("../../target/debug/dreadfish");
export const siteFolder = resolve(process.env.DREADFISH_SITE ?? here("../../target/site"));

/** With a data folder of its own, unless it is given one. */
export async function startGui(flags = ["--no-record", "--port", "0"], data = undefined) {
  const folder = data ?? mkdtempSync(join(tmpdir(), "dreadfish-"));
  const server = spawn(binary, ["gui", "--no-open", ...flags], { env: { ...process.env, XDG_DATA_HOME: folder } });
  const address = String(await once(server.stdout, "data")).trim();
  const stop = async () => {
    server.kill();
    await once(server, "exit");
    if (!data) rmSync(folder, { recursive: true });
  };
  return { address, stop };
}

/** An arena on this machine, which can be killed and started again. */
export async function startArena(flags = []) {
  const data = mkdtempSync(join(tmpdir(), "dreadfish-"));
  const bots = [];
  const tokens = {};
  const arena = {
    async start() {
      const listen = arena.address ? new URL(arena.address).host : "127.0.0.1:0";
      arena.server = spawn(binary, ["arena", "--listen", listen, "--data", data, ...flags], {
        stdio: ["ignore", "pipe", "ignore"],
      });
      arena.address = String(await once(arena.server.stdout, "data")).trim();
    },
    async kill() {
      arena.server.kill("SIGKILL");
      await once(arena.server, "exit");
    },
    host: (...words) => String(execFileSync(binary, ["arena", ...words, "--data", data], { stdio: "pipe" })).trim(),
    /** Returns what brings the arena back to this moment. */
    backUp() {
      const folder = mkdtempSync(join(tmpdir(), "dreadfish-"));
      arena.host("backup", join(folder, "arena.sqlite"));
      return async () => {
        await arena.kill();
        rmSync(data, { recursive: true });
        renameSync(folder, data);
        await arena.start();
      };
    },
    join(name, engine, { address = arena.address, env = {} } = {}) {
      const token = (tokens[name] ??= arena.host("invite", name));
      const options = { env: { ...process.env, ...env, DREADFISH_TOKEN: token }, stdio: "ignore" };
      bots.push(spawn(binary, ["join", address, "--engine", ...engine], options));
    },
    async stop() {
      for (const bot of bots) bot.kill("SIGKILL");
      await arena.kill();
      rmSync(data, { recursive: true });
    },
  };
  await arena.start();
  return arena;
}

const SITE_PATH = "/any/path/";
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** A plain web host: it compresses, answers "not modified", and knows no type for WebAssembly. It counts its bytes. */
export async function startSite(folder = siteFolder) {
  const sent = { bytes: 0 };
  const packed = new Map();
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const file = join(folder, path.slice(SITE_PATH.length));
    if (!path.startsWith(SITE_PATH) || !existsSync(file)) return response.writeHead(404).end();
    const contents = readFileSync(file);
    const tag = `"${createHash("sha1").update(contents).digest("hex")}"`;
    if (request.headers["if-none-match"] === tag) return response.writeHead(304).end();
    if (!packed.has(tag)) packed.set(tag, gzipSync(contents));
    sent.bytes += packed.get(tag).length;
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    return response
      .writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip", ETag: tag })
      .end(packed.get(tag));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}${SITE_PATH}`, stop, sent };
}
