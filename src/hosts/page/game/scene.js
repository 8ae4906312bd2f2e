// A game as it is shown, in Play and in Watch: what is going on, both boards, and the moves.

import { isOvertaken, isSilence } from "../api.js";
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
/** @import {Attack} from "./attack.js" */
/** @import {Sitting} from "./sitting.js" */

/**
 * @typedef {object} Scene
 * @property {number} front The side whose board a phone shows first, and large.
 * @property {(side: number) => Partial<Picture>} [aiming] What a person's aim adds to the board of `side`.
 * @property {string | string[]} [remark] Stands in the place of the last moves.
 * @property {Attack} [attack] While it is shown, the other board lies over the front one.
 * @property {string} [score]
 * @property {unknown} [note]
 * @property {unknown} actions
 */

/** The seconds after which the person is told of a wait. */
const LONG_WAIT = 2;
const CONFETTI = 24;

/** @type {(side: number) => number} */
export const otherSide = (side) => 1 - side;

/** @type {(side: number) => string} */
export const boardId = (side) => `waters-${side}`;

/** Whether an error mends itself. @type {(error: unknown) => boolean} */
const isPassing = (error) => isSilence(error) || isOvertaken(error);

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
  ];
  return html`<div class="scene ${kinds.filter(Boolean).join(" ")}">
    ${status(table, game, scene)} ${fleets}
    <div class="actions row">
      ${scene.actions} ${helpButton(game.rules)}
      ${scene.score && game.record === null ? html`<p class="score">${scene.score}</p>` : nothing}
    </div>
    <div class="troubles">
      ${scene.note} ${isPassing(table.error) ? nothing : errorNotice(table.error, () => table.catchUp())}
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
  if (table.error && !isPassing(table.error)) lines = [say("game.interrupted")];
  if (isSilence(table.error)) lines = [say("game.offline")];
  const flake = (/** @type {unknown} */ _, /** @type {number} */ index) => html`<i .style=${`--index: ${index}`}></i>`;
  const isCheered = mood === "won" && game.winner !== null && game.sides[game.winner].person;
  return html`<div class="status ${mood}">
    <div role="status">
      <h2 tabindex="-1">${headline(game)}</h2>
      <div class="news">${lines.map((line) => html`<p>${line}</p>`)}</div>
    </div>
    ${score && isOver ? html`<p class="score">${score}</p>` : nothing}
    ${isCheered ? html`<div class="confetti" aria-hidden="true">${Array.from({ length: CONFETTI }, flake)}</div>` : nothing}
  </div>`;
}

/** The board that the fleet of `side` lies on, with the shots at it. @param {Game} game @param {number} side */
function pictureOf(game, side) {
  const { rules, history } = game;
  const { chart } = game.sides[side];
  const lone = loneSide(game);
  const volleys = history.filter(({ by }) => by !== side);
  let title = say("game.fleet", playerName(game, side));
  if (lone !== undefined) title = say(side === lone ? "game.own" : "game.enemy");
  const fresh = lastTurn(game, otherSide(side)).flatMap(({ cells }) => cells);
  return { id: boardId(side), title, rules, chart, marks: marksOf(rules, volleys, chart), flags: { fresh }, volleys };
}

/** @param {Game} game @param {number} side @param {Scene} scene */
function waters(game, side, { front, aiming, attack }) {
  const shooter = otherSide(side);
  const { volleys, ...picture } = pictureOf(game, side);
  const { flags, ...aim } = aiming?.(side) ?? {};
  const answers = volleys.flatMap((volley) => volley.answers);
  const hits = answers.filter(({ word }) => word !== "miss").length;
  const accuracy = Math.round((100 * hits) / Math.max(answers.length, 1));
  const key = shooter === loneSide(game) ? "game.shots.own" : "game.shots";
  const isTarget = game.record === null && game.turn === shooter;
  return html`<section class="waters ${side === front ? "front" : "back"} ${isTarget ? "target" : ""}">
    <h3>${picture.title}</h3>
    ${fleetRow(game.rules, volleys, picture.chart)}
    ${board({ ...picture, ...aim, flags: { ...picture.flags, ...flags } })}
    <p class="soft tally">${say(key, answers.length, hits, accuracy)}</p>
    ${side === front && attack?.isShown ? attacked(game, shooter, attack) : nothing}
  </section>`;
}

/** A large copy of the board of `side`, which a tap takes away. @param {Game} game @param {number} side @param {Attack} attack */
function attacked(game, side, attack) {
  return html`<div class="attack ${attack.isFaded ? "faded" : ""}" aria-hidden="true" @click=${() => attack.end()}>
    <h3>${say("game.attack")}</h3>
    ${board({ ...pictureOf(game, side), id: "attack" })}
  </div>`;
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

/** Whether the game may be left. If leaving would break the game off, the person is asked. @param {Sitting} table */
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
