// How sure a ladder's ratings are after the games of an hour. The games are played faster than at the usual pace.
// Usage: node ladder.bench.js [BOTS] [GAMES]

import { setTimeout as sleep } from "node:timers/promises";

import { startArena } from "./hosts.js";

const [BOTS, GAMES] = [30, 5 * 3600].map((usual, index) => Number(process.argv[2 + index] ?? usual));
const LEVELS = [2, 3, 4, 5, 6, 7, 8];

const arena = await startArena(["--pace", "1000", "--most-games", String(GAMES)]);
try {
  for (let bot = 0; bot < BOTS; bot++) {
    const level = LEVELS[bot % LEVELS.length];
    arena.join(`${level} bot ${bot}`, [`option.Level=${level}`]);
  }
  let standings;
  do {
    await sleep(2000);
    standings = await (await fetch(`${arena.address}ladder.json`)).json();
  } while (standings.games < GAMES);

  const bots = standings.engines.filter(({ name }) => name.includes("bot"));
  const widths = bots.map(({ rating, rating_interval: [, high] }) => high - rating).sort((a, b) => a - b);
  console.log(
    `half the 95% interval: median ${widths[widths.length >> 1].toFixed(0)}, most ${widths.at(-1).toFixed(0)}`,
  );
  for (const level of LEVELS) {
    const anchor = standings.engines.find(({ name }) => name === `Dreadfish ${level}`);
    const ratings = bots.filter(({ name }) => name.startsWith(`${level} `)).map(({ rating }) => rating.toFixed(0));
    console.log(`bots that are level ${level}, which is held at ${anchor.rating}: ${ratings.join(", ")}`);
  }
} finally {
  await arena.stop();
}
