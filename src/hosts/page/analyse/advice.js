// What the engine says of a position: its best move, or why there is none, and the figures behind that.

import { allCells, includes } from "../board/cells.js";
import { fleetRow } from "../board/fleet.js";
import { figures } from "../controls.js";
import { html, nothing } from "../vendor/lit-html.js";
import { capital, cellName, cellNames, decimal, language, percent, say, utter } from "../words.js";
import { answerButton, volleyButtons } from "./volley.js";

/** @import {Candidate, Cell, Odds, Position, Why} from "../types.js" */
/** @import {Notebook} from "./notebook.js" */

/** @param {Odds} odds @param {Notebook} notebook */
export function bestMove({ best, answers, layouts }, notebook) {
  const { rules } = notebook.position;
  if (best.length === 0) return html`<p class="verdict">${say("analyse.over")}</p>`;
  if (best.length > 1) {
    const hits = best.reduce((sum, { chance }) => sum + chance, 0);
    const buttons = volleyButtons(rules, best, (volley) => notebook.add(volley));
    return proposal(say("review.volley.best"), best, say("analyse.hits", decimal(hits)), buttons);
  }
  const isSure = layouts !== null && best[0].chance === 1;
  const buttons = answers
    .filter(({ word }) => word !== "miss" || !isSure)
    .map((answer) => answerButton(capital(utter(answer.name)), () => notebook.add({ cells: best, answers: [answer] })));
  const chance = `${layouts === null ? "≈" : ""}${percent(best[0].chance)}`;
  return proposal(say("review.best"), best, say("analyse.chance", chance), buttons);
}

/** @param {string} title @param {Cell[]} cells @param {string} note @param {unknown[]} buttons */
export function proposal(title, cells, note, buttons) {
  return html`<p class="verdict">${title} <b>${cellNames(cells)}</b> <span class="soft">${note}</span></p>
    <div class="answers" role="group" aria-label=${say("analyse.found")}>${buttons}</div>`;
}

/** @param {Why} why @param {Notebook} notebook */
export function objection({ key, cell, number, cells, rule, choices }, notebook) {
  const { rules } = notebook.position;
  if (choices.length > 0) {
    const buttons = choices.map((choice) =>
      answerButton(capital(utter(choice.name)), () => notebook.settle(cells[0], choice)),
    );
    return html`<p class="verdict">${say("analyse.which", cellNames(cells))}</p>
      <div class="answers">${buttons}</div>`;
  }
  const subject =
    key === "why.named" && number && rules.named ? `${number} (${utter(rules.ships[number - 1])})` : number;
  const reason = say(key, ...(cell ? [cellName(cell)] : []), subject ?? "");
  return html`<div class="notice" role="alert">
    <p>
      ${say("why", reason)} ${key === "why.wreck" ? say("why.wreck.help") : nothing}
      <span class="rule">${say("why.rule", utter(rule))}</span>
    </p>
  </div>`;
}

/** @type {(odds: Odds, position: Position, isOutdated: boolean) => unknown} */
export const oddsCard = (odds, position, isOutdated) =>
  html`<section class="card odds ${isOutdated ? "outdated" : ""}" aria-busy=${isOutdated}>
    ${details(odds, position)}
  </section>`;

/** @param {Odds} odds @param {Position} position */
function details(odds, position) {
  const { rules, marks } = position;
  const { ranked, chart } = odds;
  /** @type {[string, string][]} */
  const totals = [[say("analyse.layouts"), layoutsText(odds)]];
  // That figure is for shots that are answered one by one.
  const left = rules.answers === "each" ? (ranked.at(0)?.left ?? null) : null;
  if (left !== null) totals.push([say("analyse.left"), decimal(left)]);
  return html`${figures(totals)}
    <div class="afloat">
      <span class="soft">${say(chart.untold ? "afloat.maybe" : "afloat")}</span>${fleetRow(rules, marks, chart)}
    </div>
    ${rules.answers === "each" && ranked.length > 0 ? ranking(ranked) : nothing}
    ${ranked.length > 0 ? html`<p class="soft">${likelier(odds, position)} ${say("analyse.why")}</p>` : nothing}`;
}

/** @param {Odds} odds */
function layoutsText({ layouts, error }) {
  if (layouts !== null) return BigInt(layouts).toLocaleString(language());
  return error === null ? say("analyse.counting") : say("analyse.sampled", decimal(100 * error, 2));
}

/** @param {Candidate[]} ranked */
function ranking(ranked) {
  const row = (/** @type {Candidate} */ shot) =>
    html`<tr>
      <th scope="row">${cellName(shot)}</th>
      <td>${decimal(100 * shot.chance)}%</td>
      ${shot.left === null ? nothing : html`<td>${decimal(shot.left, 2)}</td>`}
    </tr>`;
  const keys = ["review.shot", "review.chance", ...(ranked[0].left === null ? [] : ["analyse.left"])];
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

/** Names a cell whose chance is visibly above that of the best shot. @param {Odds} odds @param {Position} position */
function likelier({ heat, best }, { rules, marks }) {
  const marked = marks.flatMap(({ cells }) => cells);
  const chanceAt = (/** @type {Cell} */ { row, col }) => heat[row][col] ?? 0;
  const open = allCells(rules).filter((cell) => !includes(marked, cell));
  const likeliest = open.reduce((one, other) => (chanceAt(other) > chanceAt(one) ? other : one));
  const most = percent(chanceAt(likeliest));
  return best.length === 1 && most !== percent(best[0].chance)
    ? say("analyse.likelier", cellName(likeliest), most)
    : "";
}
