// Drawing on a board with a finger, the mouse or the keys: the shape of a ship, or land.

import { board } from "../board/board.js";
import { cellOf, includes, keyOf, toggled } from "../board/cells.js";
import { shapeIcon } from "../board/fleet.js";
import { cellsOf, extent, headOf, shipOn, vitalCellsOf } from "../board/shapes.js";
import { button } from "../controls.js";
import { ask } from "../dialog.js";
import { redraw } from "../screen.js";
import { html } from "../vendor/lit-html.js";
import { say } from "../words.js";

/** @import {Picture} from "../board/board.js" */
/** @import {Cell} from "../types.js" */

/** The most rows and columns of a shape. */
const SHAPE_SIDE = 8;

const COMMON_SHAPES = {
  tee: "xxx/.x.",
  ell: "xxx/x..",
  corner: "xx/x.",
  zigzag: "xx./.xx",
  square: "xx/xx",
  carrier: "xxx/.x./.x.",
  seaplane: ".x./x.x",
  plane: "..@../xxxxx/..x../.xxx.",
};

class Sketch {
  /** The cells that have been drawn. */
  cells;
  /** Takes the taps in the place of drawing, while it is set. @type {((cell: Cell) => void) | undefined} */
  tool;
  /** A stroke that starts on a drawn cell erases. @type {{isErasing: boolean, last: Cell} | undefined} */
  #stroke;

  /** @param {Cell[]} cells */
  constructor(cells) {
    this.cells = cells;
  }

  /** @param {Cell} cell */
  #tap(cell) {
    if (this.tool) this.tool(cell);
    else this.cells = toggled(this.cells, cell);
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const cell = cellUnder(event);
    this.#stroke = undefined;
    if (!cell || event.button !== 0) return;
    if (!this.tool) this.#stroke = { isErasing: includes(this.cells, cell), last: cell };
    this.#tap(cell);
    redraw();
  }

  /** @param {PointerEvent} event */
  #extend(event) {
    const stroke = this.#stroke;
    const cell = cellUnder(event);
    if (event.buttons === 0) this.#stroke = undefined;
    if (!stroke || !cell || event.buttons === 0 || keyOf(cell) === keyOf(stroke.last)) return;
    const due = wayBetween(stroke.last, cell).filter((passed) => includes(this.cells, passed) === stroke.isErasing);
    this.cells = due.reduce(toggled, this.cells);
    stroke.last = cell;
    redraw();
  }

  /** @param {Omit<Picture, "id">} picture */
  draw(picture) {
    // A pointer has done its work before its click. A click from the keyboard has no detail, and goes to its cell.
    const handleEvent = (/** @type {MouseEvent} */ event) => event.detail > 0 && event.stopPropagation();
    return html`<div
      class="sketch"
      @pointerdown=${(/** @type {PointerEvent} */ event) => this.#begin(event)}
      @pointermove=${(/** @type {PointerEvent} */ event) => this.#extend(event)}
      @click=${{ handleEvent, capture: true }}
    >
      ${board({ ...picture, id: "sketch", choose: (cell) => this.#tap(cell) })}
    </div>`;
  }
}

/** A finger's events all go to the cell on which it came down, so the cell is looked up. @param {PointerEvent} event */
function cellUnder({ clientX, clientY }) {
  const key = document.elementFromPoint(clientX, clientY)?.closest(".sketch [data-cell]")?.getAttribute("data-cell");
  return key ? cellOf(key) : undefined;
}

/** The cells after `from` on the way to `to`, as a quick stroke leaps over some. @param {Cell} from @param {Cell} to */
function wayBetween(from, to) {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
  const along = (/** @type {keyof Cell} */ axis, /** @type {number} */ step) =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
  return Array.from({ length: steps }, (_, index) => ({ row: along("row", index + 1), col: along("col", index + 1) }));
}

/** Lets the person draw or pick a shape. Undefined if the dialog is cancelled. */
export async function askForShape() {
  const sketch = new Sketch([]);
  /** @type {Cell | undefined} */
  let head;
  const ships = () => (sketch.cells.length > 0 ? [shipOn(sketch.cells, head)] : []);
  const setHead = (/** @type {Cell} */ cell) => {
    const isDrawn = includes(sketch.cells, cell);
    head = isDrawn && head && includes([head], cell) ? undefined : cell;
    if (!isDrawn) sketch.cells = [...sketch.cells, cell];
  };
  const start = (/** @type {string} */ shape) => {
    const [row, col] = extent(shape).map((side) => Math.floor((SHAPE_SIDE - side) / 2));
    sketch.cells = cellsOf({ row, col, shape });
    head = headOf(shape) && vitalCellsOf({ row, col, shape })[0];
  };
  const common = (/** @type {[string, string]} */ [name, shape]) =>
    button(html`${shapeIcon(shape)}<span>${say(`sketch.${name}`)}</span>`, () => start(shape));
  const tool = (/** @type {string} */ name, /** @type {Sketch["tool"]} */ chosen) =>
    button(name, () => (sketch.tool = chosen), { pressed: sketch.tool === chosen });
  const title = say("sketch.title");
  const body = () =>
    html`<div class="common" role="group" aria-label=${say("sketch.common")}>
        ${Object.entries(COMMON_SHAPES).map(common)}
      </div>
      ${sketch.draw({ title, rules: { rows: SHAPE_SIDE, cols: SHAPE_SIDE, land: [] }, ships: ships() })}
      <div class="row">
        <div class="tools" role="group" aria-label=${say("sketch.tools")}>
          ${tool(say("sketch.decks"), undefined)} ${tool(say("legend.head"), setHead)}
        </div>
        <p class="soft sketch-help">${say(sketch.tool ? "sketch.head.help" : "sketch.help")}</p>
      </div>`;
  const isAccepted = await ask({ title, body, accept: say("sketch.add"), isReady: () => sketch.cells.length > 0 });
  return isAccepted ? ships()[0].shape : undefined;
}

/**
 * Lets the person draw land. Undefined if the dialog is cancelled.
 * @param {Picture["rules"]} waters The board, with the land to start from.
 */
export async function askForLand({ rows, cols, land }) {
  const sketch = new Sketch(land);
  const title = say("custom.land");
  const clear = () => (sketch.cells = []);
  const body = () =>
    html`${sketch.draw({ title, rules: { rows, cols, land: sketch.cells } })}
      <div class="row">
        <p class="soft sketch-help">${say("sketch.land.help")}</p>
        ${button(say("sketch.clear"), clear, { idle: sketch.cells.length === 0 })}
      </div>`;
  return (await ask({ title, body, accept: say("sketch.done") })) ? sketch.cells : undefined;
}
