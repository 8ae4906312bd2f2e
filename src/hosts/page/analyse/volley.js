// The answers to a whole volley.

import { button, labelledSelect } from "../controls.js";
import { ask } from "../dialog.js";
import { html } from "../vendor/lit-html.js";
import { capital, cellName, cellNames, say, utter } from "../words.js";

/** @import {Cell, Rules} from "../types.js" */
/** @import {Mark} from "./notebook.js" */

/** More hits than this are rare, and go through the dialog. */
const MOST_QUICK_HITS = 3;

/**
 * Asks for them in a dialog. Undefined if that is cancelled.
 * @param {Rules} rules
 * @param {Mark} volley With the answers to start from.
 */
export async function askForAnswers(rules, { cells, answers: before }) {
  const answers = [...before];
  const isTotals = rules.answers === "totals";
  // Totals have no cell on which a hit could stand without its ship.
  const offered = rules.marks.filter(
    ({ word, ship }) => word === "miss" || ship || !(isTotals && rules.tell === "name"),
  );
  const choices = [...offered, ...before.filter(({ answer }) => offered.every((other) => other.answer !== answer))];
  /** @type {[number, string][]} */
  const options = choices.map((choice, index) => [index, capital(utter(choice.name))]);
  const field = (/** @type {Cell} */ cell, /** @type {number} */ shot) =>
    labelledSelect(
      isTotals ? say("analyse.answer", shot + 1) : cellName(cell),
      options,
      choices.findIndex(({ answer }) => answer === answers[shot].answer),
      (index) => (answers[shot] = choices[Number(index)]),
    );
  const body = () =>
    html`<p class="soft">${isTotals ? say("analyse.totals", cellNames(cells)) : say("analyse.each")}</p>
      <div class="answer-fields">${cells.map(field)}</div>`;
  return (await ask({ title: say("analyse.found"), body, accept: say("analyse.enter") })) ? answers : undefined;
}

/**
 * One tap for the commonest outcomes, and the dialog for the rest.
 * @param {Rules} rules
 * @param {Cell[]} cells
 * @param {(volley: Mark) => Promise<void>} enter
 */
export function volleyButtons(rules, cells, enter) {
  const [miss, hit] = rules.marks;
  const withHits = (/** @type {number} */ hits) => ({
    cells,
    answers: cells.map((_, shot) => (shot < hits ? hit : miss)),
  });
  const countsSuffice = rules.answers === "totals" && rules.tell !== "name";
  const counts = Array.from(
    { length: countsSuffice ? Math.min(cells.length, MOST_QUICK_HITS) : 0 },
    (_, less) => less + 1,
  );
  const other = async () => {
    const answers = await askForAnswers(rules, withHits(0));
    if (answers) await enter({ cells, answers });
  };
  return [
    answerButton(capital(say("volley.missed")), () => enter(withHits(0))),
    ...counts.map((hits) => answerButton(`${capital(say("hit"))} ×${hits}`, () => enter(withHits(hits)))),
    button(say(countsSuffice ? "analyse.other" : "analyse.struck"), other),
  ];
}

/**
 * The second half of a double click would answer the next advice, unseen.
 * @type {(name: string, press: () => Promise<void>) => unknown}
 */
export const answerButton = (name, press) => button(name, (event) => event.detail < 2 && press());
