// An adviser on the WebAssembly module, in a Web Worker. See embedding.md, and examples.md for how to serve it.
"use strict";

/** @typedef {{ info: string[], final: string }} Reply */

const NOT_BUILT =
  "The engine did not load. Build it with src/hosts/wasm/build, and serve the repository's root over HTTP.";
const MARKS = [
  { key: "misses", found: "miss", mark: "•" },
  { key: "hits", found: "hit", mark: "×" },
  { key: "wrecks", found: "sunk", mark: "#" },
];

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const preset = /** @type {HTMLSelectElement} */ (byId("preset"));
/** The commands that wait for a final line, oldest first. @type {{ info: string[], resolve(reply: Reply): void }[]} */
const waiting = [];
/** The board's buttons, by names such as B7. @type {Map<string, HTMLElement>} */
const cells = new Map();
/** @type {Worker} */
let worker;

/** @param {string} command @returns {Promise<Reply>} */
function send(command) {
  worker.postMessage(command);
  return new Promise((resolve) => waiting.push({ info: [], resolve }));
}

/** @param {MessageEvent<string>} event */
function receive({ data: line }) {
  const { info, resolve } = waiting[0];
  if (line.startsWith("info")) {
    info.push(line);
  } else {
    waiting.shift();
    resolve({ info, final: line });
  }
}

/** The rest of each info line that starts with `key`. @param {Reply} reply @param {string} key */
function lines(reply, key) {
  const start = `info ${key} `;
  return reply.info.filter((line) => line.startsWith(start)).map((line) => line.slice(start.length));
}

const cellsIn = (/** @type {string} */ text) => text.match(/\b[A-Z]\d+\b/g) ?? /** @type {string[]} */ ([]);
const refusalIn = (/** @type {Reply} */ reply) => reply.final.match(/^error \S+ (.*)/)?.[1];

/** The controls are off during an action, so that two cannot mix their commands. @param {() => unknown} action */
async function act(action) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  byId("controls").toggleAttribute("disabled", true);
  for (const id of ["problem", "question", "answers"]) byId(id).replaceChildren();
  for (const cell of cells.values()) cell.classList.remove("chosen", "blamed");
  await action();
  byId("controls").toggleAttribute("disabled", false);
  focused.focus();
}

/** @param {string} tag @param {string} text @param {() => unknown} [action] */
function element(tag, text, action) {
  const made = document.createElement(tag);
  made.textContent = text;
  if (action) made.onclick = () => act(action);
  return made;
}

/** @param {string} name @param {string[]} answers */
function offer(name, answers) {
  cells.get(name)?.classList.add("chosen");
  byId("question").textContent = `What did ${name} find?`;
  byId("answers").replaceChildren(...answers.map((answer) => element("button", answer, () => report(name, answer))));
}

/** @param {string} name @param {string} answer */
async function report(name, answer) {
  const refusal = refusalIn(await send(`result ${name} ${answer}`));
  if (!refusal) return draw();
  const why = await send("why");
  if (why.final.startsWith("why ambiguous")) return offer(name, lines(why, "choice"));
  byId("problem").textContent = refusal;
  for (const blamed of cellsIn(why.final)) cells.get(blamed)?.classList.add("blamed");
}

async function draw() {
  const state = await send("state");
  const known = (/** @type {string} */ key) => cellsIn(lines(state, `opponent ${key}`).join());
  const heat = lines(await send("heatmap"), "row").flatMap((row) => row.match(/\d\.\d+/g)?.map(Number) ?? []);
  const hottest = Math.max(0.01, ...heat.filter((chance) => chance < 1));
  const won = state.final.startsWith("state winner");
  const [best] = won ? [] : cellsIn((await send("go")).final);
  for (const [index, [name, cell]] of [...cells].entries()) {
    cell.className = name === best ? "best" : "";
    cell.textContent = String(Math.round(100 * heat[index]));
    cell.style.setProperty("--heat", String(Math.min(1, heat[index] / hottest)));
    cell.ariaLabel = `${name} ${cell.textContent}%`;
    cell.toggleAttribute("disabled", won);
  }
  for (const { key, found, mark } of MARKS) {
    for (const name of known(key)) {
      const looks = { className: found, textContent: mark, ariaLabel: `${name} ${found}`, disabled: true };
      Object.assign(cells.get(name) ?? {}, looks);
    }
  }
  const afloat = lines(state, "opponent afloat").join().split(" ")[1];
  byId("advice").textContent = won ? "The whole fleet has sunk." : `Best shot: ${best}. Afloat: ${afloat}.`;
  byId("undo").toggleAttribute("disabled", known("shots").length === 0);
}

async function newGame() {
  await send(`newgame ${preset.value}`);
  const size = (await send("rules")).final.split(" ")[2];
  const [rows, columns] = size.split("x").map(Number);
  const numbers = Array.from({ length: columns }, (_, column) => String(column + 1));
  const board = byId("board");
  board.style.gridTemplateColumns = `1.2em repeat(${columns}, minmax(0, 1fr))`;
  board.replaceChildren(...["", ...numbers].map((number) => element("span", number)));
  cells.clear();
  for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZ".slice(0, rows)) {
    board.append(element("span", letter));
    for (const name of numbers.map((number) => letter + number)) {
      const cell = element("button", "", () => offer(name, ["miss", "hit", "sunk"]));
      cells.set(name, board.appendChild(cell));
    }
  }
  await draw();
}

function fail() {
  byId("controls").hidden = true;
  byId("problem").textContent = NOT_BUILT;
}

async function start() {
  worker = new Worker("../target/wasm/worker.js", { type: "module" });
  worker.onmessage = receive;
  worker.onerror = fail;
  await send("setoption name Notation value letters");
  for (const line of lines(await send("presets"), "preset")) {
    const [name, ...rules] = line.split(" ");
    if (!rules.includes("answers")) preset.add(new Option(name)); // This page takes one answer at a time.
  }
  await newGame();
}

preset.onchange = byId("restart").onclick = () => act(newGame);
byId("undo").onclick = () => act(() => send("undo").then(draw));
act(start).catch(fail);
