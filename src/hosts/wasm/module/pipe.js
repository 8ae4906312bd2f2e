// The module as an engine on standard input and output, for Node: node pipe.js

import { createInterface } from "node:readline";

import { instantiate } from "./instance.js";

const engine = await instantiate();

process.stdout.on("error", () => process.exit());
for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  const lines = engine.send(line, { progress: console.log });
  if (lines.length > 0) console.log(lines.join("\n"));
  if (lines.at(-1) === "bye") break;
}
process.stdin.destroy();
