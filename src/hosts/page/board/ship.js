// A warship from above, in a box of 10 by 10 for each of its cells.

import { html, svg } from "../vendor/lit-html.js";

/** @param {number} length @param {boolean} down */
export function shipPicture(length, down) {
  const bow = 10 * length - 0.5;
  const shoulder = bow - (length > 1 ? 7 : 4.5);
  const hull = `M3 1.6H${shoulder}Q${bow - 2} 1.8 ${bow} 5Q${bow - 2} 8.2 ${shoulder} 8.4H3Q.7 8.4.7 5T3 1.6z`;
  const bridge = Math.floor((length - 1) / 2);
  const decks = Array.from({ length }, (_, index) => {
    const middle = 10 * index + 4.5;
    if (index === bridge)
      return svg`<rect x=${middle - 2} y="3.2" width=${length > 1 ? 6 : 3.6} height="3.6" rx="1" />`;
    const aim = index < bridge ? -1 : 1;
    const centre = middle - aim;
    return svg`<path d="M${centre} 4.4h${3.6 * aim}M${centre} 5.6h${3.6 * aim}" /><circle cx=${centre} cy="5" r="1.7" />`;
  });
  return html`<svg class="ship" viewBox=${down ? `0 0 10 ${10 * length}` : `0 0 ${10 * length} 10`} aria-hidden="true">
    <g transform=${down ? "matrix(0 1 1 0 0 0)" : "scale(1)"}>
      <path class="hull" d=${hull} />
      <g class="works">${decks}</g>
    </g>
  </svg>`;
}
