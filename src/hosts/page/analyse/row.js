// The row of answers, with the line above it and the tools below. Under given rules its buttons are always the same,
// so that none moves under a finger.

import { includes } from "../board/cells.js";
import { shapeIcon, shipLabel } from "../board/fleet.js";
import { isStraight } from "../board/shapes.js";
import { button, iconButton } from "../controls.js";
import { html, nothing } from "../vendor/lit-html.js";
import { capital, cellName, cellNames, say, utter } from "../words.js";
import { worth } from "./advice.js";

/** @import {Answer, Cell, Odds, Rules} from "../types.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Entry, Subject} from "./entry.js" */

/** @param {Entry} entry @param {Desk} desk @param {Subject} subject @param {Odds | undefined} odds */
export function answerRow(entry, desk, subject, odds) {
  const { rules } = desk.notebook.position;
  const { kind, cells, targets, mark } = subject;
  const asked = rules.marks.find(({ answer }) => answer === entry.state.asked);
  if (asked && targets.length > 0) {
    const choices = entry.meanings(asked.word, subject, odds);
    const cancel = button(say("cancel"), () => (entry.state.asked = ""), { kind: "plain", once: true });
    return question(rules, entry.isTotals ? [] : targets, choices, (one) => entry.answer(one, subject), cancel);
  }

  const { found } = entry;
  const isIdle = targets.length === 0 || entry.state.isMoving;
  // A quick second tap is meant, where it counts a second hit or answers the next cell of a volley.
  const once = !(entry.isTotals || kind === "volley");
  const wordButton = (/** @type {Answer} */ { word, name }) => {
    const press = () => entry.say(word, subject, odds);
    if (entry.isTotals && word === "miss")
      return button(say(found.length > 0 ? "analyse.rest" : "analyse.none"), press, { idle: isIdle, once: true });
    const isFull = entry.isTotals && found.length >= cells.length;
    const idle = isIdle || isFull || entry.meanings(word, subject, odds).length === 0;
    const pressed = mark && !entry.isTotals ? mark.answers[0].word === word : undefined;
    return button(`${entry.isTotals ? "+ " : ""}${capital(utter(name))}`, press, { idle, once, pressed });
  };
  const missAll = button(say(kind === "volley" ? "analyse.rest" : "analyse.none"), () => entry.missAll(subject), {
    idle: isIdle || !["advice", "volley"].includes(kind),
    once: true,
  });
  return html`${verdict(entry, desk, subject, odds)}
    <div class="answers" role="group" aria-label=${say("analyse.found")}>
      ${rules.marks.filter(({ answer, word }) => answer === word).map(wordButton)}
      ${rules.answers === "volley" ? missAll : nothing}
    </div>
    ${entry.isTotals ? tally(entry) : nothing}`;
}

/** What the row is about. @param {Entry} entry @param {Desk} desk @param {Subject} subject @param {Odds} [odds] */
function verdict(entry, desk, { kind, cells, targets, mark }, odds) {
  const { rules, marks } = desk.notebook.position;
  const { cell, isMoving } = entry.state;
  const hasVolleys = rules.answers !== "each";
  const line = (/** @type {unknown} */ content) => html`<p class="verdict ${hasVolleys ? "tall" : ""}">${content}</p>`;
  if (isMoving && cell) return line(say("analyse.move.to", cellName(cell)));
  if (kind === "several") return line(cells.length > 0 ? say("analyse.chosen", cells.length) : say("analyse.choose"));

  const number = marks.findIndex((other) => other === mark) + 1;
  const advice = desk.state.prior === "auto" ? "analyse.safe" : "review";
  const titles = {
    advice: say(hasVolleys ? `${advice}.volley.best` : `${advice}.best`),
    volley: say(entry.isTotals ? "analyse.own" : "analyse.remaining"),
    own: say("analyse.own.shot"),
    mark: `${say(entry.isTotals ? "review.volley" : "review.shot")} ${number}`,
  };
  let note = odds && !mark && cells.length > 0 ? worth(odds, cells) : "";
  if (mark && !entry.isTotals) note = utter(mark.answers[0].name);
  const chip = (/** @type {Cell} */ one) =>
    html`<b class=${includes(targets, one) ? `of-${kind}` : ""}>${cellName(one)}</b> `;
  return line(
    html`<span>${titles[kind]}</span> <span class="cells">${cells.map(chip)}</span>
      <span class="soft">${note}</span>
      ${cell ? iconButton("close", say("analyse.deselect"), () => entry.reset()) : nothing}`,
  );
}

/** What a volley has found so far. A tap takes an answer back. @param {Entry} entry */
function tally(entry) {
  const { state, found } = entry;
  const chip = (/** @type {Answer} */ { name }, /** @type {number} */ index) =>
    button(`${utter(name)} ✕`, () => (state.found = state.found.toSpliced(index, 1)), { once: true });
  return html`<div class="chips" role="group" aria-label=${say("analyse.tally")}>
    ${found.length > 0 ? found.map(chip) : html`<span>${say("analyse.tally.help")}</span>`}
  </div>`;
}

/**
 * Asks which ship an answer was about.
 * @param {Rules} rules
 * @param {Cell[]} cells The shot. Under totals there is none.
 * @param {Answer[]} choices
 * @param {(choice: Answer) => unknown} choose
 * @param {unknown} [more] Further buttons.
 */
export function question(rules, cells, choices, choose, more = nothing) {
  const title = say(`analyse.which.${choices[0]?.word ?? "hit"}`);
  const choiceButton = (/** @type {Answer} */ one) => button(faceOf(rules, one), () => choose(one), { once: true });
  return html`<p class="verdict">${cells.length === 1 ? `${cellNames(cells)}: ` : ""}${title}</p>
    <div class="answers choices" role="group" aria-label=${title}>${choices.map(choiceButton)} ${more}</div>`;
}

/** The ship of an answer, with the picture of a wreck that words cannot describe. @param {Rules} rules @param {Answer} answer */
function faceOf(rules, { ship, sunk, wreck, name }) {
  if (ship) return capital(shipLabel(rules, ship));
  if (!wreck) return sunk ? say("analyse.ship", sunk) : say("analyse.untold");
  const icon = html`<span role="img" aria-label=${wreck.shape}>${shapeIcon(wreck.shape)}</span>`;
  return html`${capital(utter(name))} ${isStraight(wreck.shape) ? nothing : icon}`;
}

/** @param {Entry} entry @param {Desk} desk @param {Subject} subject */
export function tools(entry, { notebook }, { kind }) {
  const { state } = entry;
  const idle = kind !== "mark";
  const several = button(say("analyse.several"), () => entry.toggleSeveral(), { pressed: entry.isSeveral });
  const drop = () => {
    entry.reset();
    return notebook.aimOnly([]);
  };
  const isBegun = kind === "volley" || (entry.isTotals && state.found.length > 0);
  return html`<div class="row mending">
    ${isBegun || entry.isTotals ? button(say("cancel"), drop, { idle: !isBegun && idle }) : several}
    ${button(say("analyse.move"), () => (state.isMoving = !state.isMoving), { idle, pressed: state.isMoving })}
    ${button(say("analyse.erase"), () => entry.erase(), { idle, once: true })}
  </div>`;
}
