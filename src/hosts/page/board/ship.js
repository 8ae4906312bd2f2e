// One ship from above. Its longest row of decks is a hull with a bow, and its other decks are welded to that.

import { html, nothing, svg } from "../vendor/lit-html.js";
import { includes } from "./cells.js";
import { decksOf, extent, headOf } from "./shapes.js";

/** @import {Cell} from "../types.js" */
/** @typedef {[Cell, Cell]} Link Two decks that are drawn joined. */

/** The side of a cell in the picture. */
const UNIT = 10;
const ACROSS = { row: 0, col: 1 };
const DOWN = { row: 1, col: 0 };

/** @type {(cell: Cell, step: Cell) => Cell} */
const after = (cell, step) => ({ row: cell.row + step.row, col: cell.col + step.col });

/** @type {(one: Cell, other: Cell) => number} */
const distance = (one, other) => Math.hypot(one.row - other.row, one.col - other.col);

/** @type {(cell: Cell) => [x: number, y: number]} */
const centreOf = ({ row, col }) => [UNIT * (col + 0.5), UNIT * (row + 0.5)];

/** @type {(links: Link[]) => string} */
const pathOf = (links) => links.map(([from, to]) => `M${centreOf(from)}L${centreOf(to)}`).join("");

/** The pictures are kept, as every move draws every ship again. @type {Map<string, unknown>} */
const pictures = new Map();

/** @param {string} shape */
export function shipPicture(shape) {
  if (!pictures.has(shape)) pictures.set(shape, draw(shape));
  return pictures.get(shape);
}

/** @param {string} shape */
function draw(shape) {
  const [rows, cols] = extent(shape);
  const decks = decksOf(shape);
  const head = headOf(shape);
  const keel = keelOf(decks, head);
  const outriggers = decks.filter((deck) => !includes(keel, deck));
  const limbs = pathOf(outriggers.flatMap((deck) => limbsAt(deck, decks)));
  const struts = pathOf(strutsOf(decks));
  const { hull, works } = keelPicture(keel, head);
  const turret = (/** @type {Cell} */ deck) => disc(deck, 1.7, "works");
  // All edges lie under all plates, so that no seam shows where two parts meet.
  const parts = svg`<path class="struts" d=${struts} /><path class="limbs" d=${limbs} />${hull}`;
  return html`<svg class="ship" viewBox="0 0 ${UNIT * cols} ${UNIT * rows}" aria-hidden="true">
    <g class="edges">${parts}</g>
    <g class="plates">
      ${parts}
      <path d=${floorsOf(decks)} />
    </g>
    ${works} ${outriggers.map(turret)} ${head ? [disc(head, 3.1, "head"), disc(head, 1.2, "eye")] : nothing}
  </svg>`;
}

/** @param {Cell} deck @param {number} radius @param {string} kind */
function disc(deck, radius, kind) {
  const [x, y] = centreOf(deck);
  return svg`<circle class=${kind} cx=${x} cy=${y} r=${radius} />`;
}

/**
 * The decks of the hull, from stern to bow: the longest row that ends in the head, or else the longest of all. A ship
 * has none if its decks all lie apart, or if that row has no free end for a bow.
 * @param {Cell[]} decks
 * @param {Cell | undefined} head
 */
function keelOf(decks, head) {
  /** @type {(deck: Cell, step: Cell) => Cell[]} */
  const rowFrom = (deck, step) => (includes(decks, deck) ? [deck, ...rowFrom(after(deck, step), step)] : []);
  const rows = decks.flatMap((deck) => [rowFrom(deck, ACROSS), rowFrom(deck, DOWN)]);
  const longestFirst = rows.toSorted((one, other) => other.length - one.length);
  const neighbours = (/** @type {Cell} */ deck) => decks.filter((other) => distance(deck, other) === 1).length;
  const isNose = (/** @type {Cell} */ deck) => head !== undefined && includes([head], deck) && neighbours(deck) === 1;
  const endsOf = (/** @type {Cell[]} */ row) => [row[0], row[row.length - 1]];
  const keel = longestFirst.find((row) => endsOf(row).some(isNose)) ?? longestFirst[0];
  const hasBow = decks.length === 1 || endsOf(keel).some((deck) => neighbours(deck) === 1);
  if (!hasBow) return [];
  const [first, last] = endsOf(keel);
  const isBackwards = isNose(first) || neighbours(last) > neighbours(first);
  return isBackwards ? keel.toReversed() : keel;
}

/** A deck by itself, and its links to the decks beside it. @type {(deck: Cell, decks: Cell[]) => Link[]} */
const limbsAt = (deck, decks) => decks.filter((other) => distance(deck, other) <= 1).map((other) => [deck, other]);

/** The shortest links that hold together the pieces of a ship. @param {Cell[]} decks @returns {Link[]} */
function strutsOf(decks) {
  const joined = decks.slice(0, 1);
  /** @type {Link[]} */
  const links = [];
  while (joined.length < decks.length) {
    const apart = decks.filter((deck) => !joined.includes(deck));
    const pairs = joined.flatMap((from) => apart.map((to) => /** @type {Link} */ ([from, to])));
    const shortest = pairs.reduce((best, pair) => (distance(...pair) < distance(...best) ? pair : best));
    links.push(shortest);
    joined.push(shortest[1]);
  }
  return links.filter((link) => distance(...link) > 1);
}

/** The plates that close the hole within each square of four decks. @param {Cell[]} decks */
function floorsOf(decks) {
  const isCorner = (/** @type {Cell} */ deck) =>
    [ACROSS, DOWN, after(ACROSS, DOWN)].every((step) => includes(decks, after(deck, step)));
  const floor = (/** @type {Cell} */ deck) => `M${centreOf(deck)}h${UNIT}v${UNIT}h${-UNIT}z`;
  return decks.filter(isCorner).map(floor).join("");
}

/**
 * The hull and its works are drawn with the bow to the right, and then laid on the `keel`.
 * @param {Cell[]} keel
 * @param {Cell | undefined} head
 */
function keelPicture(keel, head) {
  const { length } = keel;
  if (length === 0) return { hull: nothing, works: nothing };
  const [stern, next = after(stern, ACROSS)] = keel;
  const angle = (180 / Math.PI) * Math.atan2(next.row - stern.row, next.col - stern.col);
  const laid = `translate(${centreOf(stern)}) rotate(${angle}) translate(-5 -5)`;

  const bow = UNIT * length - 0.5;
  const shoulder = bow - (length > 1 ? 7 : 4.5);
  const outline = `M3 1.6H${shoulder}Q${bow - 2} 1.8 ${bow} 5Q${bow - 2} 8.2 ${shoulder} 8.4H3Q.7 8.4.7 5T3 1.6z`;
  const bridge = Math.floor((length - 1) / 2);
  const works = keel.map((deck, index) => {
    if (head && includes([head], deck)) return nothing;
    const middle = UNIT * index + 4.5;
    if (index === bridge)
      return svg`<rect x=${middle - 2} y="3.2" width=${length > 1 ? 6 : 3.6} height="3.6" rx="1" />`;
    const aim = index < bridge ? -1 : 1;
    const centre = middle - aim;
    return svg`<path d="M${centre} 4.4h${3.6 * aim}M${centre} 5.6h${3.6 * aim}" /><circle cx=${centre} cy="5" r="1.7" />`;
  });
  return {
    hull: svg`<path transform=${laid} d=${outline} />`,
    works: svg`<g class="works" transform=${laid}>${works}</g>`,
  };
}
