// Times the module against the native build, turn and turn about. docs/figures.md has the command.

import { load, native, positions } from "./wasm.js";

const ROUNDS = 5;
const WORKLOADS = [
  ["classic-games.txt", "heatmap"],
  ["classic-games.txt", "go"],
  ["russian-games.txt", "heatmap"],
  ["russian-games.txt", "go"],
  ["volleys.txt", "go"],
];

function time(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

const engine = await load();

for (const [file, command] of WORKLOADS) {
  const script = ["setoption Seed 1", ...positions(file, command)];
  let nativeTime = Infinity;
  let wasmTime = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    // Starting the process is no part of the engine's work.
    nativeTime = Math.min(nativeTime, time(() => native(script)) - time(() => native(["quit"])));
    wasmTime = Math.min(
      wasmTime,
      time(() => script.forEach((line) => engine.send(line))),
    );
  }
  const ratio = (wasmTime / nativeTime).toFixed(1);
  console.log(`${command} in ${file}: ${wasmTime.toFixed(0)} ms, ${ratio} times the native time`);
}
