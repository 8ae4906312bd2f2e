// The graph of a review: running totals of what aim cost and what luck saved.

import { box, make } from "./dom.js";
import { say } from "./words.js";

/** @import {Graded} from "./api.js" */

const WIDTH = 460;
const HEIGHT = 190;
const LEFT = 32;
const PAD = 14;

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

/** From 0 before the first shot. @type {(shots: Graded[], part: "loss" | "luck") => number[]} */
export const runningTotal = (shots, part) =>
  shots.reduce((totals, shot) => [...totals, totals[totals.length - 1] + shot[part]], [0]);

/**
 * @param {Graded[]} shots
 * @param {number} now the index of the shot on show
 * @param {(index: number) => unknown} jump
 */
export function graph(shots, now, jump) {
  const parts = /** @type {const} */ (["loss", "luck"]);
  const totals = parts.map((part) => runningTotal(shots, part));
  const low = Math.floor(Math.min(0, ...totals.flat()));
  const high = Math.ceil(Math.max(1, ...totals.flat()));
  /** @type {(shot: number) => number} */
  const x = (shot) => LEFT + (shot / shots.length) * (WIDTH - LEFT - PAD);
  /** @type {(total: number) => number} */
  const y = (total) => PAD + ((high - total) / (high - low)) * (HEIGHT - 2 * PAD);
  const ticks = [0, ...[low, high].filter((total) => Math.abs(y(total) - y(0)) > PAD)];
  const picture = shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("review.graph") },
    ...ticks.map((total) => shape("line", { class: "axis", x1: LEFT, x2: WIDTH - PAD, y1: y(total), y2: y(total) })),
    ...ticks.map((total) => shape("text", { x: LEFT - 6, y: y(total) + 4, "text-anchor": "end" }, String(total))),
    shape("line", { class: "now", x1: x(now + 1), x2: x(now + 1), y1: PAD, y2: HEIGHT - PAD }),
    ...parts.map((part, index) =>
      shape("polyline", {
        class: part,
        points: totals[index].map((total, shot) => `${x(shot)},${y(total)}`).join(" "),
      }),
    ),
  );
  picture.onclick = ({ offsetX }) =>
    jump(Math.round((((offsetX * WIDTH) / picture.clientWidth - LEFT) / (WIDTH - LEFT - PAD)) * shots.length) - 1);
  const legend = parts.map((part) => make("span", { className: `legend ${part}` }, say(`review.${part}`)));
  return box("stack", make("h2", {}, say("review.graph")), picture, box("row soft", ...legend));
}
