// One board, with its ships, its marks and its odds.

import { acting, isSecondTap } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellName, colLabel, percent, rowLabel, say, utter } from "../words.js";
import { ARROWS, allCells, gridArea, keyOf } from "./cells.js";
import { shipTag } from "./fleet.js";
import { hasSunk } from "./marks.js";
import { cellsOf, extent, headOf, vitalCellsOf } from "./shapes.js";
import { shipPicture } from "./ship.js";

/** @import {Cell, Chart, Rules} from "../types.js" */
/** @import {HeatScale} from "./heat.js" */
/** @import {Mark} from "./marks.js" */
/** @import {Placed} from "./shapes.js" */

/**
 * @typedef {object} Picture
 * @property {string} id
 * @property {string} title
 * @property {Pick<Rules, "rows" | "cols" | "land"> & Partial<Rules>} rules
 * @property {Map<string, Mark>} [marks]
 * @property {Chart} [chart]
 * @property {Placed[]} [ships] The fleet on show, if it is not the chart's.
 * @property {HeatScale} [scale]
 * @property {boolean} [isOutdated] Whether the chart and the odds are those of an earlier position.
 * @property {boolean} [showsOrder] Whether each mark has its number.
 * @property {Partial<Record<"best" | "aimed" | "chosen" | "fresh" | "played" | "wrong", Cell[]>>} [flags] Cells that stand out.
 * @property {(cell: Cell) => unknown} [choose] Makes the cells buttons.
 * @property {unknown} [overlay] Further items for the grid.
 */

/** The one cell of each board that Tab leads to. @type {Map<string, Cell>} */
const tabStops = new Map();

/** @param {Picture} picture */
export function board(picture) {
  const { id, title, rules, chart, marks = new Map(), isOutdated } = picture;
  const label = (/** @type {string} */ text, /** @type {Cell} */ cell) =>
    html`<span class="label ${(cell.row + cell.col) % 2 ? "" : "minor"}" aria-hidden="true" .style=${gridArea(cell)}
      >${text}</span
    >`;
  const fleet = fleetOf(picture);
  const ships = fleet.length > 0 ? fleet : (chart?.sunk ?? []);
  const hull = (/** @type {Placed} */ ship) =>
    html`<div class="vessel ${hasSunk(ship, marks) ? "wreck" : ""}" .style=${gridArea(ship, extent(ship.shape))}>
      ${shipPicture(ship.shape)}
    </div>`;
  return html`<div
    id=${id}
    class="board ${isOutdated ? "outdated" : ""}"
    role="group"
    aria-label=${title}
    .style=${`--rows: ${rules.rows}; --cols: ${rules.cols}`}
  >
    <div class="grid">
      <div class="sea"></div>
      ${Array.from({ length: rules.rows }, (_, row) => label(rowLabel(row), { row, col: -1 }))}
      ${Array.from({ length: rules.cols }, (_, col) => label(colLabel(col), { row: -1, col }))}
      ${allCells(rules).map(cellDrawer(picture))} ${ships.map(hull)} ${picture.overlay}
    </div>
  </div>`;
}

/** @type {(picture: Picture) => Placed[]} */
const fleetOf = ({ ships, chart }) => ships ?? chart?.ships ?? [];

/** @param {Picture} picture @returns {(cell: Cell) => unknown} */
function cellDrawer(picture) {
  const { rules, marks, chart, scale, isOutdated, showsOrder, flags = {}, choose } = picture;
  const keysOf = (/** @type {Cell[]} */ cells = []) => new Set(cells.map(keyOf));
  const flagged = Object.entries(flags).map(([flag, cells]) => ({ flag, keys: keysOf(cells) }));
  const closed = keysOf(chart?.closed);
  const land = keysOf(rules.land);
  const fleet = fleetOf(picture);
  const decks = keysOf(fleet.flatMap(cellsOf));
  const heads = keysOf(fleet.filter(({ shape }) => headOf(shape)).flatMap(vitalCellsOf));
  const wrecks = keysOf(chart?.sunk.flatMap(cellsOf));
  const stop = tabStops.get(picture.id);
  const tabStop = keyOf(stop && stop.row < rules.rows && stop.col < rules.cols ? stop : { row: 0, col: 0 });

  return (cell) => {
    const key = keyOf(cell);
    const mark = marks?.get(key);
    const isLand = land.has(key);
    const isOpen = !isLand && (!mark || mark.kind === "doubt");
    const chance = isOpen ? scale?.chanceAt(cell) : undefined;
    const isClosed = !mark && !isLand && (closed.has(key) || scale?.rulesOut(cell));
    const odds = chance !== undefined && !isClosed && !isOutdated ? percent(chance) : "";
    const states = flagged.filter(({ keys }) => keys.has(key)).map(({ flag }) => flag);

    const shade = !mark && chance ? `shade-${scale?.shadeOf(chance)}` : "";
    const classes = ["cell", mark?.kind, isClosed && "closed", isLand && "land", shade, ...states]
      .filter(Boolean)
      .join(" ");
    const style = isLand ? `${gridArea(cell)}; ${coastOf(cell, land)}` : gridArea(cell);
    const notes = [
      cellName(cell),
      mark && markName(mark),
      decks.has(key) && say(heads.has(key) ? "cell.head" : "cell.ship"),
      isLand && say("cell.land"),
      isClosed && say("cell.closed"),
      odds && `${odds}%`,
      ...states.filter((flag) => flag !== "fresh").map((flag) => say(`cell.${flag}`)),
    ];
    const name = notes.filter(Boolean).join(", ");
    const content = mark ? markPicture(rules, mark, odds, { isOnWreck: wrecks.has(key), showsOrder }) : odds;
    if (!choose) return html`<span class=${classes} role="img" aria-label=${name} .style=${style}>${content}</span>`;
    return html`<button
      type="button"
      class=${classes}
      aria-label=${name}
      data-cell=${key}
      tabindex=${key === tabStop ? 0 : -1}
      .style=${style}
      @click=${acting(() => isSecondTap || choose(cell))}
      @focus=${acting(() => tabStops.set(picture.id, cell))}
      @keydown=${(/** @type {KeyboardEvent} */ event) => roam(picture.id, cell, event)}
    >
      ${content}
    </button>`;
  };
}

/**
 * The style that gives a cell of land a beach where it meets the water, and rounds its capes.
 * @param {Cell} cell
 * @param {Set<string>} land
 */
function coastOf({ row, col }, land) {
  const neighbours = [
    { row: row - 1, col },
    { row, col: col + 1 },
    { row: row + 1, col },
    { row, col: col - 1 },
  ];
  const isShore = neighbours.map((neighbour) => !land.has(keyOf(neighbour)));
  const beaches = isShore.map((is) => (is ? "var(--beach)" : "0"));
  const capes = isShore.map((is, side) => (is && isShore.at(side - 1) ? "38%" : "0"));
  return `border-width: ${beaches.join(" ")}; border-radius: ${capes.join(" ")}`;
}

/** @param {Mark} mark */
function markName({ kind, move, answer }) {
  if (kind === "doubt") return say("cell.doubt", move);
  if (!answer) return say(kind === "sunk" ? "sunk.some" : kind);
  return utter(answer.name);
}

/**
 * @param {Picture["rules"]} rules
 * @param {Mark} mark
 * @param {string} odds
 * @param {{isOnWreck: boolean, showsOrder?: boolean}} options
 */
function markPicture(rules, { kind, move, answer }, odds, { isOnWreck, showsOrder }) {
  // A wreck that is drawn shows its length itself.
  const length = isOnWreck && !showsOrder ? 0 : answer?.sunk;
  const number = answer?.ship ? shipTag(rules, answer.ship) : length || "";
  const text = kind === "doubt" ? odds || move : number;
  const order = showsOrder || odds ? html`<small class="order">${move}</small>` : nothing;
  return html`<span class="peg ${text === "" ? "" : "lettered"}">${text}</span>${order}`;
}

/** @param {string} id @param {Cell} from @param {KeyboardEvent} event */
function roam(id, from, event) {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const next = document.querySelector(cellSelector(id, { row: from.row + step.row, col: from.col + step.col }));
  if (next instanceof HTMLElement) next.focus();
}

/**
 * The selector of a board's `cell`, or without a `cell`, of the cell that had the focus last.
 * @type {(id: string, cell?: Cell) => string}
 */
export const cellSelector = (id, cell) => (cell ? `#${id} [data-cell="${keyOf(cell)}"]` : `#${id} [tabindex="0"]`);
