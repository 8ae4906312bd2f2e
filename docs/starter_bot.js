#!/usr/bin/env node
// A whole Battleship bot: the six commands that the referee needs. See protocol.md.
//
// dreadfish check --engine cmd=node arg=docs/starter_bot.js
"use strict";

const readline = require("node:readline");

/** @typedef {string} Cell Row and column as the protocol writes them, since a Set cannot compare arrays. */

const SIDES = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
const CORNERS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];
/** @type {Record<string, number[][]>} */
const CLOSED = { any: [], corners: SIDES, none: [...SIDES, ...CORNERS] };
const KNOWN_RULES = new Map([
  ["size", /^([1-9]|1\d|2[0-6])x([1-9]|1\d|2[0-6])$/],
  ["fleet", /^[1-9]\d?(,[1-9]\d?)*$/],
  ["touch", /^(any|corners|none)$/],
  ["again", /^(yes|no)$/],
  ["salvo", /^(\d+|afloat)$/],
]);

/** @template T @param {T[]} items */
function pick(items) {
  return items[Math.floor(Math.random() * items.length)];
}

/** @param {Cell} cell @param {number[][]} steps @returns {Cell[]} */
function around(cell, steps) {
  const [row, column] = cell.split(" ").map(Number);
  return steps.map(([down, across]) => `${row + down} ${column + across}`);
}

/** Reads `size RxC fleet N,N,... touch T again A`. Null for rules that it does not know. @param {string[]} words */
function readRules(words) {
  /** @type {Record<string, string>} */
  const rules = {};
  for (let i = 0; i < words.length; i += 2) {
    const [keyword, value = ""] = words.slice(i);
    if (!KNOWN_RULES.get(keyword)?.test(value)) return null;
    rules[keyword] = value;
  }
  return rules;
}

class Game {
  /** @param {Record<string, string>} rules */
  constructor({ size = "10x10", fleet = "5,4,3,3,2", touch = "any" }) {
    const [rows, columns] = size.split("x").map(Number);
    this.lengths = fleet.split(",").map(Number);
    this.closed = CLOSED[touch];
    this.board = Array.from({ length: rows * columns }, (_, i) => `${Math.floor(i / columns)} ${i % columns}`);
    this.unshot = new Set(this.board);
    /** @type {Cell[]} */
    this.leads = [];
    /** @type {string[]} */
    this.ships = [];
  }

  /** Lays the ships one by one. False at a dead end. */
  tryToPlace() {
    const free = new Set(this.board);
    const ships = [];
    for (const length of this.lengths) {
      const across = Array.from({ length }, (_, step) => [0, step]);
      const down = Array.from({ length }, (_, step) => [step, 0]);
      const options = [...free]
        .flatMap((start) => [
          { ship: `${start} h ${length}`, cells: around(start, across) },
          { ship: `${start} v ${length}`, cells: around(start, down) },
        ])
        .filter(({ cells }) => cells.every((cell) => free.has(cell)));
      if (options.length === 0) return false;
      const { ship, cells } = pick(options);
      ships.push(ship);
      for (const taken of cells.flatMap((cell) => [cell, ...around(cell, this.closed)])) free.delete(taken);
    }
    this.ships = ships;
    return true;
  }

  place() {
    for (let attempt = 0; attempt < 1000; attempt++) {
      if (this.tryToPlace()) return true;
    }
    return false;
  }

  /** Shoots next to a hit, or else at random. Start improving the bot here. */
  choose() {
    return this.leads.findLast((cell) => this.unshot.has(cell)) ?? pick([...this.unshot]);
  }

  /** @param {Cell} cell @param {string} answer */
  learn(cell, answer) {
    this.unshot.delete(cell);
    if (answer === "hit") this.leads.push(...around(cell, SIDES));
  }
}

let game = new Game({});

/** @param {string} command @param {string[]} words */
function replyTo(command, words) {
  switch (command) {
    case "newgame": {
      const rules = readRules(words);
      if (!rules) return "error unsupported I know size, straight fleets, touch, again and salvo, spelled out";
      game = new Game(rules);
      return "ok";
    }
    case "place":
      return game.place() ? "ok" : "error limit found no room for the fleet";
    case "fleet":
      return `fleet ${game.ships.join(", ")}`.trim();
    case "go":
      return game.unshot.size > 0 ? `bestshot ${game.choose()}` : "error state every cell has been shot at";
    case "result": {
      const [row, column, answer] = words;
      const cell = `${row} ${column}`;
      if (!answer || !game.board.includes(cell)) return "error syntax expected a cell of the board and an answer";
      game.learn(cell, answer);
      return "ok";
    }
    case "quit":
      return "bye";
    default:
      return `error unknown ${command}`;
  }
}

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [command, ...words] = line.trim().toLowerCase().split(/\s+/);
    if (command === "" || command.startsWith("#")) continue;
    console.log(replyTo(command, words));
    if (command === "quit") break;
  }
  process.stdin.destroy(); // An open input would keep Node running.
}

main();
