// What the engine says of a position: its best move, or why there is none, and the figures behind the move.

import { includes } from "../board/cells.js";
import { button, figures } from "../controls.js";
import { html, nothing } from "../vendor/lit-html.js";
import { cellName, decimal, language, percent, say, utter } from "../words.js";

/** @import {Candidate, Cell, Odds, Position, Why} from "../types.js" */
/** @import {Notebook} from "./notebook.js" */

/** What a move at `cells` is worth. @param {Odds} odds @param {Cell[]} cells */
export function worth({ heat, layouts, heads }, cells) {
  const hits = cells.reduce((sum, { row, col }) => sum + (heat[row][col] ?? 0), 0);
  if (cells.length > 1) return say("analyse.hits", decimal(hits));
  const chance = `${layouts === null ? "≈" : ""}${percent(hits)}`;
  if (!heads) return say("analyse.chance", chance);
  return say("analyse.chance.head", chance, percent(heads[cells[0].row][cells[0].col]));
}

/** Why the advice is not the likeliest cell, if it is not. @param {Odds} odds */
export function reasonFor({ reason, best, heads, chart }) {
  if (reason) return utter(reason);
  if (!heads || best.length !== 1) return undefined;
  const cells = heads.flatMap((chances, row) => chances.map((chance, col) => ({ row, col, chance })));
  const open = cells.filter((cell) => !includes([...chart.hits, ...chart.wrecks], cell));
  const likeliest = open.reduce((most, cell) => (cell.chance > most.chance ? cell : most));
  const [own, most] = [heads[best[0].row][best[0].col], likeliest.chance].map(percent);
  return own === most ? undefined : say("analyse.likelier.head", cellName(likeliest), most, cellName(best[0]));
}

/** Why no fleet fits, with the way to mend the marks if one is known. @param {Why} why @param {Notebook} notebook */
export function objection({ key, cell, number, cells, rule, slip, mend, unfinished }, notebook) {
  const { rules } = notebook.position;
  if (slip && unfinished) return html`<p class="note">${utter(slip)}</p>`;
  const subject =
    key === "why.named" && number && rules.named ? `${number} (${utter(rules.ships[number - 1])})` : number;
  const reason = say("why", say(key, ...(cell ? [cellName(cell)] : []), subject ?? ""));
  const correct =
    mend && button(say("analyse.mend"), () => notebook.correct({ cells, answers: [mend] }), { once: true });
  return html`<div class="notice" role="alert">
    <p>
      <b class="lead">${slip ? utter(slip) : reason}</b>
      ${mend ? say("analyse.unfit") : slip ? reason : say("why.rule", utter(rule))}
    </p>
    ${correct}
  </div>`;
}

/** @param {Odds} odds @param {Position} position @param {boolean} isOutdated */
export function oddsCard(odds, { rules }, isOutdated) {
  const { ranked, heads } = odds;
  /** @type {[string, string][]} */
  const totals = [[say("analyse.layouts"), layoutsText(odds)]];
  // The figure for the shots left holds only for shots that are answered one by one.
  const left = rules.answers === "each" ? (ranked.at(0)?.left ?? null) : null;
  if (left !== null) totals.push([say("analyse.left"), decimal(left)]);
  return html`<section class="card odds ${isOutdated ? "outdated" : ""}" aria-busy=${isOutdated}>
    ${figures(totals)} ${rules.answers === "each" && ranked.length > 0 ? ranking(ranked, heads) : nothing}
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
