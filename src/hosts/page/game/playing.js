// A game on show, for a person who plays it or looks on. Play and the arena differ only in their `Sitting`, and in the
// buttons that they add.

import { cellSelector } from "../board/board.js";
import { newScreen } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { Aim } from "./aim.js";
import { Attack } from "./attack.js";
import { boardId, drawScene } from "./scene.js";

/** @import {Game} from "../types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Sitting} from "./sitting.js" */

/** @type {(game: Game) => boolean} */
const hasPerson = ({ sides }) => sides.some(({ person }) => person);

export class Playing {
  #attack = new Attack();
  #sitting;
  #aim;

  /** @param {Sitting} sitting @param {{hasHints: boolean}} options */
  constructor(sitting, options) {
    this.#sitting = sitting;
    this.#aim = new Aim(sitting, options);
  }

  /** @param {Game} game @param {Game | undefined} before */
  follow(game, before) {
    if (hasPerson(game)) this.#aim.follow(game, before);
    this.#attack.follow(game, before);
    if (!before) newScreen(cellSelector(boardId(this.#aim.front)));
    else if (game.record !== null && before.record === null) newScreen(".status h2");
  }

  /** @param {Game} game @param {Pick<Scene, "remark" | "score" | "note" | "actions">} parts */
  draw(game, parts) {
    if (!hasPerson(game)) return drawScene(this.#sitting, game, { ...parts, front: 0 });
    const aim = this.#aim;
    const isUnderWay = game.record === null;
    return drawScene(this.#sitting, game, {
      ...parts,
      front: aim.front,
      aiming: (side) => aim.picture(game, side),
      attack: this.#attack,
      remark: parts.remark ?? (isUnderWay ? aim.remark() : undefined),
      actions: html`${isUnderWay ? aim.actions(game) : nothing} ${parts.actions}`,
    });
  }
}
