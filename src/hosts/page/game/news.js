// What has just happened in a game, in words.

import { lossesOf } from "../board/fleet.js";
import { hasHeads } from "../board/shapes.js";
import { say, utter } from "../words.js";

/** @import {Game, Move} from "../types.js" */

/** The side of the person at this screen, if there is just one. @param {Game} game */
export function loneSide({ sides }) {
  return sides.filter(({ person }) => person).length === 1 ? sides.findIndex(({ person }) => person) : undefined;
}

/** @type {(game: Game, side: number) => string} */
export const playerName = (game, side) => utter(game.sides[side].title);

/** @param {Game} game */
export function headline(game) {
  const { turn, winner, left, rules } = game;
  const lone = loneSide(game);
  if (game.record !== null) {
    if (winner === null) return say("game.nobody");
    if (lone === undefined) return say("game.winner", playerName(game, winner));
    return say(winner === lone ? "game.won" : "game.lost");
  }
  if (rules.again && game.history.at(-1)?.by === turn)
    return turn === lone ? say("game.again.yours") : say("game.again", playerName(game, turn));
  const whose = turn === lone ? say("game.yours") : say("game.turn", playerName(game, turn));
  return rules.salvo !== "1" && rules.answers === "each" ? `${whose} · ${say("game.left", left)}` : whose;
}

/** The moves that `side` has last made in a row. @param {Game} game @param {number} side */
export function lastTurn({ history }, side) {
  const end = history.findLastIndex(({ by }) => by === side) + 1;
  const start = history.slice(0, end).findLastIndex(({ by }) => by !== side) + 1;
  return history.slice(start, end);
}

/** @param {Move[]} moves */
function summary(moves) {
  const answers = moves.flatMap((move) => move.answers);
  if (answers.length === 1) return utter(moves[0].name);
  const hits = answers.filter(({ word }) => word !== "miss");
  const sinkings = hits.filter(({ word }) => word === "sunk").map(({ name }) => utter(name));
  return [say("game.turn.sum", hits.length, answers.length), ...sinkings].join("; ");
}

/** The last turn of each side, the later one last. @param {Game} game */
export function lastTurns(game) {
  const latest = game.history.at(-1)?.by ?? 0;
  const turns = [1 - latest, latest].map((side) => lastTurn(game, side)).filter((moves) => moves.length > 0);
  const line = (/** @type {Move[]} */ moves) => {
    const { by } = moves[0];
    return `${by === loneSide(game) ? say("game.your.move") : playerName(game, by)}: ${summary(moves)}`;
  };
  return turns.map(line);
}

/** @type {(game: Game, side: number) => number} */
export const shotsOf = ({ history }, side) =>
  history.filter(({ by }) => by === side).flatMap(({ cells }) => cells).length;

/** The figures of a game that is over: the person's, or else the winner's. @param {Game} game */
export function tally(game) {
  const { rules, history, winner, sides, resigned } = game;
  if (resigned === loneSide(game)) return say("game.resigned.you");
  if (resigned !== null) return say("resigned", playerName(game, resigned));
  if (game.failure || winner === null) return say("game.forfeited");
  const side = loneSide(game) ?? winner;
  const key = side === winner ? "game.tally" : "game.tally.lost";
  const { chart } = sides[winner];
  if (!hasHeads(rules)) return say(key, shotsOf(game, side), chart.decks);
  // The cells of a body need not be hit, so only the ships tell how close the game was.
  const volleys = history.filter(({ by }) => by !== winner);
  const afloat = lossesOf(rules, volleys, chart).filter((isLost) => !isLost);
  return say(`${key}.ships`, shotsOf(game, side), afloat.length);
}
