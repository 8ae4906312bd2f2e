// Cells as plain geometry.

/** @import {Cell} from "../types.js" */

/** @type {Record<string, Cell | undefined>} */
export const ARROWS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/** @type {(cell: Cell) => string} */
export const keyOf = ({ row, col }) => `${row}-${col}`;

/** @param {string} key @returns {Cell} */
export function cellOf(key) {
  const [row, col] = key.split("-").map(Number);
  return { row, col };
}

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const includes = (cells, cell) => cells.some(({ row, col }) => row === cell.row && col === cell.col);

/** `cells` without `cell` if they include it, and else with it. @type {(cells: Cell[], cell: Cell) => Cell[]} */
export const toggled = (cells, cell) =>
  includes(cells, cell) ? cells.filter((other) => keyOf(other) !== keyOf(cell)) : [...cells, cell];

/** @template {Cell} Item @param {Item[]} cells @returns {Item[]} */
export const inReadingOrder = (cells) => cells.toSorted((one, other) => one.row - other.row || one.col - other.col);

/** The cells of a board, in reading order. @type {(board: {rows: number, cols: number}) => Cell[]} */
export const allCells = ({ rows, cols }) =>
  Array.from({ length: rows * cols }, (_, index) => ({ row: Math.floor(index / cols), col: index % cols }));

/** A cell's place in the board's grid, whose first row and column hold the labels. @param {Cell} cell */
export function gridArea({ row, col }, [rows, cols] = [1, 1]) {
  return `grid-area: ${row + 2} / ${col + 2} / span ${rows} / span ${cols}`;
}
