// A game as it is shown, in Play and in Watch: what is going on, both boards, and the moves.

import { isSilence } from "../api.js";
import { board } from "../board/board.js";
import { fleetRow } from "../board/fleet.js";
import { marksOf } from "../board/marks.js";
import { button, errorNotice, scrollToCurrent } from "../controls.js";
import { ask } from "../dialog.js";
import { download } from "../library.js";
import { helpButton } from "../rules/help.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";
import { headline, lastTurn, lastTurns, loneSide, playerName, tally } from "./news.js";

/** @import {Picture} from "../board/board.js" */
/** @import {Game, Move} from "../types.js" */
/** @import {Sitting, Table} from "./table.js" */

/**
 * @typedef {object} Scene
 * @property {number} front The side whose board a phone shows first, and large.
 * @property {(side: number) => Partial<Picture>} [aiming] What a person's aim adds to the board of `side`.
 * @property {string | string[]} [remark] Stands in the place of the last moves.
 * @property {boolean} [isAttacked] Whether the other board is to be seen large for now.
 * @property {string} [score]
 * @property {unknown} actions
 */

/** The seconds after which the person is told of a wait. */
const LONG_WAIT = 2;
const CONFETTI = 24;

/** @type {(side: number) => number} */
export const otherSide = (side) => 1 - side;

/** @type {(side: number) => string} */
export const boardId = (side) => `waters-${side}`;

/** @param {Sitting} table @param {Game} game @param {Scene} scene */
export function drawScene(table, game, scene) {
  const lone = loneSide(game);
  const sides = lone === 0 ? [1, 0] : [0, 1];
  const hasPerson = game.sides.some(({ person }) => person);
  const fleets = sides.map((side) => waters(game, side, scene));
  const kinds = [
    hasPerson ? "playing" : "watching",
    game.rules.answers !== "each" && "volleys",
    game.record !== null && "over",
    scene.isAttacked && "attacked",
  ];
  return html`<div class="scene ${kinds.filter(Boolean).join(" ")}">
    ${status(table, game, scene)} ${fleets}
    <div class="actions row">${scene.actions} ${helpButton(game.rules)}</div>
    <div class="troubles">
      ${isSilence(table.error) ? nothing : errorNotice(table.error, () => table.catchUp())}
      ${game.failure ? html`<p class="notice" role="alert">${say("failed", game.failure)}</p>` : nothing}
      ${game.unsaved ? html`<p class="notice" role="alert">${say("unsaved", game.unsaved)}</p>` : nothing}
    </div>
    ${moveList(game)}
  </div>`;
}

/** @param {Sitting} table @param {Game} game @param {Scene} scene */
function status(table, game, { remark, score }) {
  const isOver = game.record !== null;
  const lone = loneSide(game);
  const waited = Math.floor((Date.now() - (table.busySince ?? Date.now())) / 1000);
  let mood = game.sides[game.turn].person ? "yours" : "theirs";
  if (isOver) mood = lone === undefined || game.winner === lone ? "won" : "lost";
  if (isOver && game.winner === null) mood = "theirs";

  let lines = isOver ? [tally(game)] : lastTurns(game);
  if (remark) lines = [remark].flat();
  if (waited >= LONG_WAIT) lines = [say("game.waiting", waited)];
  if (table.error) lines = [say(isSilence(table.error) ? "game.offline" : "game.interrupted")];
  const flake = (/** @type {unknown} */ _, /** @type {number} */ index) => html`<i .style=${`--index: ${index}`}></i>`;
  const isCheered = mood === "won" && game.winner !== null && game.sides[game.winner].person;
  return html`<div class="status ${mood}">
    <div role="status">
      <h2 tabindex="-1">${headline(game)}</h2>
      <div class="news">${lines.map((line) => html`<p>${line}</p>`)}</div>
    </div>
    ${score ? html`<p class="score">${score}</p>` : nothing}
    ${isCheered ? html`<div class="confetti" aria-hidden="true">${Array.from({ length: CONFETTI }, flake)}</div>` : nothing}
  </div>`;
}

/**
 * The board that the fleet of `side` lies on, with the shots at it.
 * @param {Game} game
 * @param {number} side
 * @param {Scene} scene
 */
function waters(game, side, { front, aiming }) {
  const { rules, history } = game;
  const { chart } = game.sides[side];
  const shooter = otherSide(side);
  const lone = loneSide(game);
  const volleys = history.filter(({ by }) => by === shooter);
  const answers = volleys.flatMap((volley) => volley.answers);
  const hits = answers.filter(({ word }) => word !== "miss").length;
  const accuracy = Math.round((100 * hits) / Math.max(answers.length, 1));

  let title = say("game.fleet", playerName(game, side));
  if (lone !== undefined) title = say(side === lone ? "game.own" : "game.enemy");
  const { flags, ...aim } = aiming?.(side) ?? {};
  const picture = {
    id: boardId(side),
    title,
    rules,
    chart,
    marks: marksOf(rules, volleys, chart),
    flags: { fresh: lastTurn(game, shooter).flatMap(({ cells }) => cells), ...flags },
    ...aim,
  };
  const isTarget = game.record === null && game.turn === shooter;
  return html`<section class="waters ${side === front ? "front" : "back"} ${isTarget ? "target" : ""}">
    <h3>${title}</h3>
    ${fleetRow(rules, volleys, chart)} ${board(picture)}
    <p class="soft tally">${say(shooter === lone ? "game.shots.own" : "game.shots", answers.length, hits, accuracy)}</p>
  </section>`;
}

/** @param {Game} game */
function moveList(game) {
  const counts = [0, 0];
  const item = (/** @type {Move} */ move, /** @type {number} */ index) => {
    const words = move.answers.map(({ word }) => word);
    const best = ["sunk", "hit"].find((word) => words.some((found) => found === word)) ?? "miss";
    return html`<li class="side-${move.by} found-${best}" aria-current=${index === game.history.length - 1 || nothing}>
      <span class="number">${++counts[move.by]}</span>
      <span class="who">${playerName(game, move.by)}</span>
      <span>${utter(move.name)}</span>
    </li>`;
  };
  return html`<section class="card moves">
    <h3 id="moves-title">${say("game.moves")}</h3>
    <ol class="scrolling" tabindex="0" aria-labelledby="moves-title">
      ${game.history.map(item)}
    </ol>
  </section>`;
}

export const sceneDrawn = () => scrollToCurrent(".moves ol");

/** Whether the game may be left. If leaving would break the game off, the person is asked. @param {Table} table */
export async function mayLeave(table) {
  if (!table.isUnderWay) return true;
  const body = () => html`<p>${say("game.leave.text")}</p>`;
  return ask({ title: say("game.leave.title"), body, accept: say("game.leave") });
}

/** @param {string} record @param {(record: string) => void} review */
export function recordActions(record, review) {
  return html`${button(say("game.review"), () => review(record))}
  ${button(say("game.download"), () => download([record], "dreadfish-game.jsonl"))}`;
}
