// What the engine says of a position: its best move, or why there is none, and the figures behind the move.

import { figures } from "../controls.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellName, cellNames, decimal, language, percent, say, utter } from "../words.js";
import { answerButton, answerFace } from "./answers.js";

/** @import {Candidate, Cell, Odds, Position, Why} from "../types.js" */
/** @import {Notebook} from "./notebook.js" */

/** What the best move is worth. @param {Odds} odds */
export function worth({ best, layouts, heads }) {
  const hits = best.reduce((sum, { chance }) => sum + chance, 0);
  if (best.length > 1) return say("analyse.hits", decimal(hits));
  const chance = `${layouts === null ? "≈" : ""}${percent(hits)}`;
  if (!heads) return say("analyse.chance", chance);
  return say("analyse.chance.head", chance, percent(heads[best[0].row][best[0].col]));
}

/** @param {string} title @param {Cell[]} cells @param {string} note @param {unknown[]} buttons */
export function proposal(title, cells, note, buttons) {
  return html`<p class="verdict">
      <span>${title}</span> ${cells.length > 0 ? html`<b>${cellNames(cells)}</b>` : nothing}
      <span class="soft">${note}</span>
    </p>
    <div class="answers" role="group" aria-label=${say("analyse.found")}>${buttons}</div>`;
}

/** @param {Why} why @param {Notebook} notebook */
export function objection({ key, cell, number, cells, rule, slip, unfinished, choices }, notebook) {
  const { rules } = notebook.position;
  if (choices.length > 0) {
    const buttons = choices.map((choice) =>
      answerButton(answerFace(rules, choice), () => notebook.settle(cells[0], choice), true),
    );
    return html`<p class="verdict">${say("analyse.which", cellNames(cells))}</p>
      <div class="answers choices">${buttons}</div>`;
  }
  if (slip && unfinished) return html`<p class="note">${utter(slip)}</p>`;
  const subject =
    key === "why.named" && number && rules.named ? `${number} (${utter(rules.ships[number - 1])})` : number;
  const reason = say("why", say(key, ...(cell ? [cellName(cell)] : []), subject ?? ""));
  return html`<div class="notice" role="alert">
    <p><b class="lead">${slip ? utter(slip) : reason}</b> ${slip ? reason : say("why.rule", utter(rule))}</p>
  </div>`;
}

/** @param {Odds} odds @param {Position} position @param {boolean} isOutdated */
export function oddsCard(odds, { rules }, isOutdated) {
  const { ranked, reason, heads } = odds;
  /** @type {[string, string][]} */
  const totals = [[say("analyse.layouts"), layoutsText(odds)]];
  // The figure for the shots left holds only for shots that are answered one by one.
  const left = rules.answers === "each" ? (ranked.at(0)?.left ?? null) : null;
  if (left !== null) totals.push([say("analyse.left"), decimal(left)]);
  return html`<section class="card odds ${isOutdated ? "outdated" : ""}" aria-busy=${isOutdated}>
    ${reason ? html`<p>${utter(reason)}</p>` : nothing} ${figures(totals)}
    ${rules.answers === "each" && ranked.length > 0 ? ranking(ranked, heads) : nothing}
  </section>`;
}

/** @param {Odds} odds */
function layoutsText({ layouts, error }) {
  if (layouts !== null) return BigInt(layouts).toLocaleString(language());
  return error === null ? say("analyse.counting") : say("analyse.sampled", decimal(100 * error, 2));
}

/** @param {Candidate[]} ranked @param {Odds["heads"]} heads */
function ranking(ranked, heads) {
  const row = (/** @type {Candidate} */ shot) =>
    html`<tr>
      <th scope="row">${cellName(shot)}</th>
      <td>${decimal(100 * shot.chance)}%</td>
      ${heads ? html`<td>${decimal(100 * heads[shot.row][shot.col])}%</td>` : nothing}
      ${shot.left === null ? nothing : html`<td>${decimal(shot.left, 2)}</td>`}
    </tr>`;
  const keys = ["review.shot", "review.chance"];
  if (heads) keys.push("legend.head");
  if (ranked[0].left !== null) keys.push("analyse.left");
  const headings = keys.map((key) => html`<th>${say(key)}</th>`);
  return html`<table>
    <thead>
      <tr>
        ${headings}
      </tr>
    </thead>
    <tbody>
      ${ranked.map(row)}
    </tbody>
  </table>`;
}
