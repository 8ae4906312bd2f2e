// One board. Its cells stay in place between redraws, so the keyboard's focus does too.

import { box, make } from "./dom.js";
import { answerName, cellName, colLabel, rowLabel, say } from "./words.js";

/** @import {Cell, Chart, Rules, Ship} from "./api.js" */
/** @typedef {Partial<Chart> & {heat?: number[][], best?: Cell, latest?: Cell, live?: boolean}} Picture */

/** @type {Record<string, Cell | undefined>} */
export const ARROWS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/** @type {(one: Cell, other?: Cell) => boolean} */
export const sameCell = (one, other) => one.row === other?.row && one.col === other?.col;

/** @type {(ship: Ship) => [rows: number, cols: number]} */
export const extent = (ship) => (ship.down ? [ship.length, 1] : [1, ship.length]);

/** @type {(ship: Ship, cell: Cell) => boolean} */
function covers(ship, { row, col }) {
  const [rows, cols] = extent(ship);
  return row >= ship.row && row < ship.row + rows && col >= ship.col && col < ship.col + cols;
}

/** @type {<E extends HTMLElement>(element: E, cell: Cell, size?: number[]) => E} */
export function put(element, { row, col }, [rows, cols] = [1, 1]) {
  element.style.gridArea = `${row + 2} / ${col + 2} / span ${rows} / span ${cols}`;
  return element;
}

export class Board {
  /**
   * @param {Rules} rules
   * @param {string} title
   * @param {(cell: Cell) => unknown} [choose] called for a cell while the picture is live
   */
  constructor(rules, title, choose) {
    this.rules = rules;
    /** @type {HTMLElement[]} */
    this.hulls = [];
    this.cells = Array.from({ length: rules.rows * rules.cols }, (_, index) => {
      const cell = { row: Math.floor(index / rules.cols), col: index % rules.cols };
      const onclick = () => this.grid.classList.contains("live") && choose?.(cell);
      const element = put(
        make("button", { type: "button", className: "cell", tabIndex: index ? -1 : 0, onclick }),
        cell,
      );
      element.onkeydown = (event) => this.#roam(cell, event);
      element.onfocus = () =>
        this.cells.forEach((other) => (other.element.tabIndex = other.element === element ? 0 : -1));
      return { cell, element };
    });
    /** @type {(text: string, row: number, col: number) => HTMLElement} */
    const label = (text, row, col) => put(make("span", { className: "label", ariaHidden: "true" }, text), { row, col });
    /** @type {HTMLElement} */
    this.grid = box(
      "grid",
      box("sea"),
      ...Array.from({ length: rules.rows }, (_, row) => label(rowLabel(row), row, -1)),
      ...Array.from({ length: rules.cols }, (_, col) => label(colLabel(col), -1, col)),
      ...this.cells.map(({ element }) => element),
    );
    this.element = make("div", { className: "board", role: "group", ariaLabel: title }, this.grid);
    this.element.style.setProperty("--rows", String(rules.rows));
    this.element.style.setProperty("--cols", String(rules.cols));
  }

  /** @param {Cell} from @param {KeyboardEvent} event */
  #roam(from, event) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    this.focus({ row: from.row + step.row, col: from.col + step.col });
  }

  /** @param {Cell} target */
  focus(target) {
    this.cells.find(({ cell }) => sameCell(cell, target))?.element.focus();
  }

  /** @param {Picture} picture */
  draw({ shots = [], ships = [], sunk = [], closed = [], heat, best, latest, live = false }) {
    this.grid.classList.toggle("live", live);
    this.hulls.forEach((hull) => hull.remove());
    this.hulls = [...ships, ...sunk].map((ship, index) =>
      put(box(index < ships.length ? "hull" : "hull sunk"), ship, extent(ship)),
    );
    this.grid.append(...this.hulls);
    const marks = this.cells.map(({ cell }) => shots.find((shot) => sameCell(shot, cell)));
    const chances = this.cells.map(({ cell }, index) => (marks[index] ? 0 : (heat?.[cell.row][cell.col] ?? 0)));
    const hottest = Math.max(...chances);
    this.cells.forEach(({ cell, element }, index) => {
      const shot = marks[index];
      const chance = chances[index];
      const states = {
        hit: shot?.hit,
        miss: shot && !shot.hit,
        deck: ships.some((ship) => covers(ship, cell)),
        wreck: sunk.some((ship) => covers(ship, cell)),
        closed: closed.some((other) => sameCell(other, cell)),
        hot: chance > 0,
        best: sameCell(cell, best),
        latest: sameCell(cell, latest),
      };
      Object.entries(states).forEach(([name, holds]) => element.classList.toggle(name, Boolean(holds)));
      if (shot?.sunk) element.dataset.sunk = String(shot.sunk);
      else delete element.dataset.sunk;
      element.style.setProperty("--share", `${Math.round(100 * (chance / hottest || 0) ** 2)}%`);
      element.textContent = chance >= 0.005 ? String(Math.round(100 * chance)) : chance > 0 ? "<1" : "";
      const notes = [shot && answerName(shot), states.deck && say("cell.ship"), states.closed && say("cell.closed")];
      element.ariaLabel = [cellName(cell), ...notes, chance > 0 && `${element.textContent}%`]
        .filter(Boolean)
        .join(", ");
    });
  }
}

/**
 * The whole fleet, with the ships that have sunk struck out.
 * @param {Rules} rules
 * @param {number[]} afloat
 */
export function fleetStrip(rules, afloat) {
  const ships = rules.fleet.map((length, index) => {
    const floats = index - rules.fleet.indexOf(length) < afloat.filter((other) => other === length).length;
    const ship = make("b", { className: floats ? "" : "gone", ariaHidden: String(!floats) }, String(length));
    ship.style.setProperty("--length", String(length));
    return ship;
  });
  return box("afloat", say("afloat"), ...ships);
}
