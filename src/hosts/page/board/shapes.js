// The geometry of ships. A shape is its drawing as the protocol has it: `xxx/.x.` is a T, `@` a head, and `x/x` a
// straight ship that runs down.

import { includes } from "./cells.js";

/** @import {Cell, Rules, Ship} from "../types.js" */
/** @typedef {Pick<Ship, "row" | "col" | "shape">} Placed A shape, with the top left corner of its box. */

/** @type {(shape: string) => string[][]} */
const gridOf = (shape) => shape.split("/").map((row) => [...row]);

/** @type {(grid: string[][]) => string} */
const shapeOf = (grid) => grid.map((row) => row.join("")).join("/");

/** @param {string} shape @returns {[rows: number, cols: number]} */
export function extent(shape) {
  const rows = shape.split("/");
  return [rows.length, rows[0].length];
}

/** The cells of a shape's box that have one of the `signs`, in reading order. @param {string} shape */
function cellsWith(shape, signs = "x@") {
  return gridOf(shape).flatMap((line, row) =>
    line.flatMap((sign, col) => (signs.includes(sign) ? [{ row, col }] : [])),
  );
}

/** @type {(shape: string) => Cell[]} */
export const decksOf = (shape) => cellsWith(shape);

/** @type {(shape: string) => Cell | undefined} */
export const headOf = (shape) => cellsWith(shape, "@").at(0);

/** @type {(shape: string) => boolean} */
const hasHead = (shape) => shape.includes("@");

/** @type {(rules: Rules) => boolean} */
export const hasHeads = ({ shapes }) => shapes.some(hasHead);

/** Whether each hit is a body, and each sinking a head. @type {(rules: Rules) => boolean} */
export const hasOnlyHeads = ({ shapes }) => shapes.every(hasHead);

/** Whether a shape is an unbroken line without a head. @type {(shape: string) => boolean} */
export const isStraight = (shape) => /^(x+|x(\/x)+)$/.test(shape);

/** @type {(length: number, down: boolean) => string} */
export const line = (length, down) => [..."x".repeat(length)].join(down ? "/" : "");

/** A shape as a fleet lists it: by its length if it is straight. @type {(shape: string) => string} */
export const kindOf = (shape) => (isStraight(shape) ? String(decksOf(shape).length) : shape);

/** A quarter turn to the right. @param {string} shape */
export function turned(shape) {
  const grid = gridOf(shape);
  return shapeOf(grid[0].map((_, col) => grid.map((row) => row[col]).toReversed()));
}

/** @type {(shape: string) => string} */
export const flipped = (shape) => shapeOf(gridOf(shape).map((row) => row.toReversed()));

/** A shape after one, two, three and four quarter turns. @param {string} shape */
export function turnsOf(shape) {
  const half = turned(turned(shape));
  return [turned(shape), half, turned(half), shape];
}

/** Whether a flip lays a shape in a way that no turn does. @type {(shape: string) => boolean} */
export const isHanded = (shape) => !turnsOf(shape).includes(flipped(shape));

/** Whether one shape can be turned into the other, or with `mirror` also flipped. */
export const areEqual = (/** @type {string} */ one, /** @type {string} */ other, /** @type {boolean} */ mirror) =>
  turnsOf(one).includes(other) || (mirror && turnsOf(flipped(one)).includes(other));

/** @type {(ship: Placed, deck: Cell) => Cell} */
const onBoard = (ship, deck) => ({ row: ship.row + deck.row, col: ship.col + deck.col });

/** @type {(ship: Placed) => Cell[]} */
export const cellsOf = (ship) => decksOf(ship.shape).map((deck) => onBoard(ship, deck));

/** The cells that have to be hit to sink a ship: its head, or else all. @param {Placed} ship */
export function vitalCellsOf(ship) {
  const head = headOf(ship.shape);
  return head ? [onBoard(ship, head)] : cellsOf(ship);
}

/**
 * The ship that covers some cells of a board.
 * @param {Cell[]} cells One cell or more.
 * @param {Cell} [head]
 * @returns {Placed}
 */
export function shipOn(cells, head) {
  const span = (/** @type {keyof Cell} */ axis) => {
    const places = cells.map((cell) => cell[axis]);
    const first = Math.min(...places);
    return Array.from({ length: Math.max(...places) + 1 - first }, (_, step) => first + step);
  };
  const signAt = (/** @type {Cell} */ cell) => {
    if (!includes(cells, cell)) return ".";
    return head && includes([head], cell) ? "@" : "x";
  };
  const [rows, cols] = [span("row"), span("col")];
  const shape = shapeOf(rows.map((row) => cols.map((col) => signAt({ row, col }))));
  return { row: rows[0], col: cols[0], shape };
}
