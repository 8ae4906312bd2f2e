// A load test of an arena, on this machine's loopback. It needs Linux, for the server's memory, and takes four minutes.
// Usage: node arena.bench.js [GAMES] [BOTS] [SECONDS]

import { readFileSync } from "node:fs";
import { Agent, request as httpRequest } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { randomBytes } from "node:crypto";

import WebSocket from "ws";

import { startArena } from "./hosts.js";

const [GAMES, BOTS, SECONDS] = [1000, 30, 60].map((usual, index) => Number(process.argv[2 + index] ?? usual));
const MOVE_TIME = 2000;
const KILLS = 20;
/** Who shoots in reading order finds them last, so the games are as long as they can be. */
const SHIPS = "9 0 h 5, 9 5 h 4, 8 0 h 3, 8 3 h 3, 8 8 h 2";
const LONGEST_GAME = 196;
/** Nobody comes to the end within the test. */
const MOST_MOVES_BEFORE = Math.max(1, LONGEST_GAME - SECONDS - KILLS);

const arena = await startArena();
const agent = new Agent({ keepAlive: true });
let classes = 0;

/** The answer as it came. Each call comes from one of many addresses, as no one address may ask for so much. */
function post(action, fields) {
  const headers = { "Content-Type": "application/json", "X-Forwarded-For": `192.0.2.${classes++ % 100}` };
  return new Promise((resolve, reject) => {
    const request = httpRequest(`${arena.address}api/${action}`, { method: "POST", agent, headers }, (response) => {
      const parts = [];
      response.on("data", (part) => parts.push(part)).on("error", reject);
      response.on("end", () => resolve({ status: response.statusCode, body: Buffer.concat(parts) }));
    });
    request.on("error", reject).end(JSON.stringify(fields));
  });
}

async function ask(action, fields) {
  const { status, body } = await post(`arena/${action}`, fields);
  if (status !== 200) throw new Error(`${action}: ${body}`);
  return JSON.parse(body);
}

/** Runs `work` for each number below `count`, a few at a time. */
async function forEach(count, work) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: 8 }, worker));
}

async function newGame() {
  const { key } = await ask("start", { rules: "classic", ships: SHIPS });
  const { invitation } = await ask("look", { key });
  const keys = [key, randomBytes(16).toString("hex")];
  await ask("accept", { invitation, key: keys[1], ships: SHIPS });
  return { keys, moves: 0, sockets: [] };
}

async function move(game) {
  const shot = Math.floor(game.moves / 2);
  const cells = [{ row: Math.floor(shot / 10), col: shot % 10 }];
  const { status, body } = await post("arena/fire", { key: game.keys[game.moves % 2], game: 1, cells });
  if (status !== 200) throw new Error(String(body));
  game.moves++;
}

/** Both players' pages. */
function watch(game) {
  game.sockets = game.keys.map((key, side) => {
    const socket = new WebSocket(`${arena.address}live`, { skipUTF8Validation: true, perMessageDeflate: false });
    socket.on("open", () => socket.send(key)).on("error", () => {});
    return socket.on("message", (data) => data.length > 0 && game.onNews?.(side));
  });
  return new Promise((resolve) => (game.onNews = (side) => side === 1 && resolve()));
}

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1);
const spread = (times) =>
  `median ${quantile(times, 0.5)} ms, 99% ${quantile(times, 0.99)} ms, most ${quantile(times, 1)} ms`;
const peakMemory = () =>
  Math.round(readFileSync(`/proc/${arena.server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024);
const standings = async () => (await fetch(`${arena.address}ladder.json`)).json();

/** Moves are sent on time, however slow the ones before them were. Someone asks for one analysis after another. */
async function measure(title, games, seconds) {
  const [answered, arrived] = [[], []];
  const ladderGames = (await standings()).games;
  const started = performance.now();
  const end = started + 1000 * seconds;
  const play = async (game, index) => {
    for (let due = started + (index * MOVE_TIME) / games.length; due < end; due += MOVE_TIME) {
      await sleep(due - performance.now());
      const [sent, opponent] = [performance.now(), 1 - (game.moves % 2)];
      game.onNews = (side) => side === opponent && arrived.push(performance.now() - sent);
      await move(game);
      answered.push(performance.now() - sent);
    }
  };
  const analyse = async () => {
    for (let cell = 0; performance.now() < end; cell++)
      await post("analyse", { position: `german | 0 ${cell % 10} miss` });
  };
  await Promise.all([analyse(), ...games.map(play)]);
  console.log(`${title}: ${answered.length} moves, and ${(await standings()).games - ladderGames} games on the ladder`);
  console.log(
    `  answered: ${spread(answered)}\n  at the opponent: ${spread(arrived)}\n  peak memory: ${peakMemory()} MB`,
  );
}

async function killInMidPlay(games) {
  let [acknowledged, lost] = [0, 0];
  for (let kill = 0; kill < KILLS; kill++) {
    const moving = forEach(games.length, (index) =>
      move(games[index]).then(
        () => acknowledged++,
        () => {},
      ),
    );
    await sleep(20 + 13 * kill);
    await arena.kill();
    await moving;
    await arena.start();
    await forEach(games.length, async (index) => {
      const stored = (await ask("look", { key: games[index].keys[0] })).game.history.length;
      lost += Math.max(0, games[index].moves - stored);
      games[index].moves = stored;
    });
  }
  const forfeits = (await standings()).engines.reduce((sum, engine) => sum + engine.forfeits, 0);
  console.log(`${KILLS} kills: ${lost} of ${acknowledged} acknowledged moves lost, ${forfeits} forfeits on the ladder`);
  if (lost + forfeits > 0) process.exitCode = 1;
}

try {
  const games = [];
  // They are at all stages, as a later move has more to tell.
  await forEach(GAMES, async (index) => {
    const game = (games[index] = await newGame());
    while (game.moves < (index * 37) % MOST_MOVES_BEFORE) await move(game);
  });
  await forEach(GAMES, (index) => watch(games[index]));
  for (let bot = 0; bot < BOTS; bot++) arena.join(`bot ${bot}`, [`option.Level=${1 + (bot % 3)}`]);
  await sleep(2000);
  await measure(`${GAMES} games and ${BOTS} bots`, games, SECONDS);

  await forEach(9 * GAMES, async () => {
    const game = await newGame();
    await ask("resign", { key: game.keys[0], game: 1 });
  });
  await measure("with ten times the stored games", games, SECONDS);

  for (const { sockets } of games) sockets.forEach((socket) => socket.terminate());
  await killInMidPlay(games);
} finally {
  agent.destroy();
  await arena.stop();
}
process.exit();
