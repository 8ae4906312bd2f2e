// Both builds of the engine, for the module's test and its benchmark.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const binary = process.env.DREADFISH ?? here("../../target/debug/dreadfish");
export const folder = resolve(process.env.DREADFISH_WASM ?? here("../../target/wasm"));
export const { load } = await import(pathToFileURL(join(folder, "dreadfish.js")));

/** All the lines with which a new native engine answers `script`. */
export function native(script) {
  const output = execFileSync(binary, { input: script.join("\n"), maxBuffer: 1 << 28 });
  return String(output).trimEnd().split("\n");
}

/** A script that sends `command` in each position of a file. */
export function positions(file, command) {
  const lines = readFileSync(here(`../positions/${file}`), "utf8").split("\n");
  return lines
    .filter((line) => line.includes("|") && !line.startsWith("#"))
    .map((line) => line.split("|"))
    .flatMap(([rules, results]) => [`newgame ${rules}`, `position ${results}`, command]);
}
