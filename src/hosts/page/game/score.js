// The score over rematches, and a result to send to a friend.

import { allCells, includes, keyOf } from "../board/cells.js";
import { marksOf } from "../board/marks.js";
import { ask } from "../dialog.js";
import { remembered } from "../memory.js";
import { html } from "../vendor/lit-html.js";
import { say, utter } from "../words.js";
import { loneSide, playerName, shotsOf } from "./news.js";

/** @import {Game} from "../types.js" */

const SQUARES = { none: "🟦", land: "🟩", miss: "⬜", doubt: "⬜", hit: "🟧", sunk: "🟥" };

/** Whether only this machine can reach the address. @type {(address: {hostname: string}) => boolean} */
export const isLocal = ({ hostname }) => ["127.0.0.1", "localhost", "[::1]", "0.0.0.0"].includes(hostname);

/** @type {(game: Game) => string} */
const rivalryOf = ({ rules, sides }) => JSON.stringify([rules.text, ...sides.map(({ name }) => name)]);

/** The score as text. Empty before the first win. @param {Game} game @param {number[]} wins */
export function scoreText(game, [first, second]) {
  return first + second > 0 ? `${playerName(game, 0)} ${first}\u2060–\u2060${second} ${playerName(game, 1)}` : "";
}

export class Score {
  /** The winners are kept by the games' ids, so that a reload counts no game twice. */
  #state = remembered("score", { rivalry: "", winners: /** @type {Record<string, number>} */ ({}) });

  /** Other players or rules start a new score. @param {Game} game */
  follow(game) {
    if (rivalryOf(game) !== this.#state.rivalry) Object.assign(this.#state, { rivalry: rivalryOf(game), winners: {} });
    if (game.winner !== null) this.#state.winners[game.id] = game.winner;
  }

  /** @param {Game} game */
  text(game) {
    const winners = Object.values(this.#state.winners);
    return scoreText(
      game,
      [0, 1].map((side) => winners.filter((winner) => winner === side).length),
    );
  }

  /**
   * Shares the result through the phone's own sheet, or else by the clipboard.
   * @param {Game} game
   * @param {string} rulesName
   */
  async share(game, rulesName) {
    const text = resultText(game, rulesName);
    const isShared = await navigator.share?.({ text }).then(
      () => true,
      (error) => error.name === "AbortError",
    );
    if (isShared) return;
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    await ask({ title: say(isCopied ? "share.copied" : "share"), body: () => html`<pre class="result">${text}</pre>` });
  }
}

/**
 * The result as text, with the board that the person, or else the winner, has shot at.
 * @param {Game} game
 * @param {string} rulesName
 */
function resultText(game, rulesName) {
  const { rules, sides, history, winner } = game;
  const side = loneSide(game) ?? winner ?? 0;
  const [own, other] = [side, 1 - side].map((one) => utter(sides[one].title));
  let sentence = say("share.other", own, other, shotsOf(game, side));
  if (side === loneSide(game)) sentence = say(side === winner ? "share.won" : "share.lost", other, shotsOf(game, side));
  const volleys = history.filter(({ by }) => by === side);
  const marks = marksOf(rules, volleys, sides[1 - side].chart);
  const square = (/** @type {import("../types.js").Cell} */ cell) => {
    const kind = includes(rules.land, cell) ? "land" : (marks.get(keyOf(cell))?.kind ?? "none");
    return `${cell.col === 0 ? "\n" : ""}${SQUARES[kind]}`;
  };
  // An address on this machine is of no use to a friend.
  const link = isLocal(location) ? "" : `\n${location.origin}${location.pathname}`;
  return `${say("share.title", rulesName)}\n${sentence}${allCells(rules).map(square).join("")}${link}`;
}
