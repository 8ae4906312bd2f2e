// A board on which ships are dragged, turned and shuffled. The server says which of them clash.

import { call, coalesced, shipsText } from "./api.js";
import { ARROWS, Board, extent, put } from "./board.js";
import { box, button, make } from "./dom.js";
import { cellName, say } from "./words.js";

/** @import {Rules, Ship} from "./api.js" */

/**
 * @param {Rules} rules
 * @param {string} title
 * @param {HTMLButtonElement} done is enabled while the fleet is legal
 * @returns {Promise<{element: HTMLElement, ships: Ship[]}>} `ships` follows the changes
 */
export async function placing(rules, title, done) {
  const { ships } = await call("shuffle", { rules: rules.text });
  const board = new Board(rules, title);
  board.cells.forEach(({ element }) => (element.inert = true));
  const objection = make("p", { className: "notice", role: "status" });
  const hulls = ships.map((ship) => make("button", { type: "button", className: "hull" }, String(ship.length)));

  const check = coalesced(async () => {
    const { clashes } = await call("fleet", { rules: rules.text, ships: shipsText(ships) });
    hulls.forEach((hull, index) => hull.classList.toggle("clash", clashes[index]));
    done.disabled = clashes.includes(true);
    objection.textContent = done.disabled ? say("ship.clash") : "";
  });

  /** Keeps the ship on the board, and as it lay if it is too long to turn. @type {(index: number, change: Partial<Ship>) => void} */
  const move = (index, change) => {
    const ship = { ...ships[index], ...change };
    const [rows, cols] = extent(ship);
    if (rows > rules.rows || cols > rules.cols) return;
    ship.row = Math.max(0, Math.min(ship.row, rules.rows - rows));
    ship.col = Math.max(0, Math.min(ship.col, rules.cols - cols));
    ships[index] = ship;
    put(hulls[index], ship, [rows, cols]).ariaLabel = say(
      "place.ship",
      ship.length,
      cellName(ship),
      say(ship.down ? "place.down" : "place.across"),
    );
    check();
  };

  hulls.forEach((hull, index) => {
    steer(
      hull,
      board,
      () => ships[index],
      (change) => move(index, change),
    );
    move(index, {});
  });
  board.grid.append(...hulls);
  const shuffle = button(say("place.shuffle"), async () => {
    (await call("shuffle", { rules: rules.text })).ships.forEach((ship, index) => move(index, ship));
  });
  const help = make("p", { className: "soft" }, say("place.help"));
  return {
    element: box("card", box("row ends", make("h2", {}, title), shuffle), board.element, objection, help),
    ships,
  };
}

/**
 * @param {HTMLElement} hull
 * @param {Board} board
 * @param {() => Ship} current
 * @param {(change: Partial<Ship>) => void} move
 */
function steer(hull, board, current, move) {
  const turn = () => move({ down: !current().down });
  hull.onkeydown = (event) => {
    const step = ARROWS[event.key];
    if (step) move({ row: current().row + step.row, col: current().col + step.col });
    else if (event.code === "KeyR" && !event.ctrlKey && !event.metaKey) turn();
    else return;
    event.preventDefault();
  };
  let dragged = false;
  hull.onclick = (event) => {
    // A click from the keyboard has no detail, and is never the end of a drag.
    if (!dragged || event.detail === 0) turn();
  };
  hull.onpointerdown = (start) => {
    const from = current();
    const unit = board.cells[0].element.getBoundingClientRect().width;
    dragged = false;
    hull.setPointerCapture(start.pointerId);
    hull.onpointermove = ({ clientX, clientY }) => {
      const rows = Math.round((clientY - start.clientY) / unit);
      const cols = Math.round((clientX - start.clientX) / unit);
      dragged ||= rows !== 0 || cols !== 0;
      move({ row: from.row + rows, col: from.col + cols });
    };
  };
  hull.onlostpointercapture = () => (hull.onpointermove = null);
}
