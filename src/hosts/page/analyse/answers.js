// The buttons that answer a move. Under given rules they are always the same, so that no button moves under a finger.

import { shapeIcon, shipLabel } from "../board/fleet.js";
import { headOf, isStraight } from "../board/shapes.js";
import { button, labelledSelect } from "../controls.js";
import { ask, pick } from "../dialog.js";
import { html } from "../vendor/lit-html.js";
import { capital, cellName, cellNames, say, utter } from "../words.js";

/** @import {Answer, Cell, Rules} from "../types.js" */
/** @import {Mark} from "./notebook.js" */

/** More hits than this are rare, and go through the dialog. */
const MOST_QUICK_HITS = 3;

/** @type {(name: unknown, press: () => unknown, isPossible: boolean) => unknown} */
export const answerButton = (name, press, isPossible) => button(name, press, { once: true, idle: !isPossible });

/** @param {Rules} rules @param {Answer} answer */
function answerName(rules, { word, ship, name }) {
  return capital(ship ? `${say(word === "hit" ? "hit" : "sunk.some")}: ${shipLabel(rules, ship)}` : utter(name));
}

/**
 * An answer's name, with the picture of a wreck that its name cannot describe.
 * @param {Rules} rules
 * @param {Answer} answer
 */
export function answerFace(rules, answer) {
  const name = answerName(rules, answer);
  const shape = answer.wreck?.shape;
  if (!shape || isStraight(shape)) return name;
  return html`${name} <span role="img" aria-label=${shape}>${shapeIcon(shape)}</span>`;
}

/**
 * One button for each word of an answer. If the word could stand for several answers, the button asks which.
 * @param {Rules} rules
 * @param {Cell[]} cells The shot, or none while it is awaited.
 * @param {Answer[]} possible
 * @param {(shot: Mark) => Promise<void>} enter
 */
export function shotButtons(rules, cells, possible, enter) {
  const draw = (/** @type {Answer} */ bare) => {
    const choices = possible.filter(({ word }) => word === bare.word);
    const press = async () => {
      const which = () => pick(say("analyse.which", cellNames(cells)), choices, (one) => answerFace(rules, one));
      const answer = choices.length > 1 ? await which() : choices[0];
      if (answer) await enter({ cells, answers: [answer] });
    };
    return answerButton(answerName(rules, bare), press, choices.length > 0);
  };
  return rules.marks.filter(({ answer, word }) => answer === word).map(draw);
}

/**
 * One tap for the commonest outcomes, and a dialog for the rest.
 * @param {Rules} rules
 * @param {Cell[]} cells The volley, or none while it is awaited.
 * @param {{counts?: number[], afloat?: number[]}} known The numbers of hits that are possible, and the ships afloat.
 * @param {(volley: Mark) => Promise<void>} enter
 */
export function volleyButtons(rules, cells, { counts = [], afloat }, enter) {
  const [miss, hit] = rules.marks;
  const withHits = (/** @type {number} */ hits) => ({
    cells,
    answers: cells.map((_, shot) => (shot < hits ? hit : miss)),
  });
  const countsSuffice = rules.answers === "totals" && rules.tell !== "name";
  const most = countsSuffice ? Math.min(rules.volley, MOST_QUICK_HITS) : 0;
  const quick = (/** @type {unknown} */ _, /** @type {number} */ hits) => {
    const name = hits > 0 ? `${say("hit")} ×${hits}` : say("volley.missed");
    return answerButton(capital(name), () => enter(withHits(hits)), counts.includes(hits));
  };
  const other = async () => {
    const answers = await askForAnswers(rules, withHits(0), afloat);
    if (answers) await enter({ cells, answers });
  };
  return [
    ...Array.from({ length: most + 1 }, quick),
    answerButton(say(countsSuffice ? "analyse.other" : "analyse.struck"), other, cells.length > 0),
  ];
}

/**
 * Asks for a volley's answers in a dialog. Undefined if the dialog is cancelled.
 * @param {Rules} rules
 * @param {Mark} volley The volley, with the answers to start from.
 * @param {number[]} afloat The lengths of the ships that the volley can have struck.
 */
export async function askForAnswers(rules, { cells, answers: before }, afloat = rules.fleet) {
  const answers = [...before];
  const isTotals = rules.answers === "totals";
  const isOffered = (/** @type {Answer} */ { word, ship, sunk }) => {
    const length = ship ? rules.fleet[ship - 1] : sunk;
    // The body of a ship can still be hit when its head has been.
    if (ship && word === "hit" && headOf(rules.shapes[ship - 1])) return true;
    // Totals have no cell on which a hit could stand without its ship.
    return length ? afloat.includes(length) : word === "miss" || !(isTotals && rules.tell === "name");
  };
  const offered = rules.marks.filter(isOffered);
  const choices = [...offered, ...before.filter(({ answer }) => offered.every((other) => other.answer !== answer))];
  /** @type {[number, string][]} */
  const options = choices.map((choice, index) => [index, answerName(rules, choice)]);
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
