// The Play view: choose an opponent, place the ships, then shoot.

import { call, shipsText } from "./api.js";
import { box, button, make } from "./dom.js";
import { host } from "./game.js";
import { chosenRules, PERSON, rulesPicker, seatPicker } from "./pickers.js";
import { placing } from "./placing.js";
import { rulesText } from "./rules.js";
import { say } from "./words.js";

/** @import {Config, Game, Rules, Seat} from "./api.js" */

/** Long enough to see one's own shot land before the engine's. */
const ENGINE_DELAY = 350;

/** @param {HTMLElement} root @param {Config} config */
export function play(root, config) {
  return host(root, "play", { delay: () => ENGINE_DELAY, paused: () => false, controls: [] }, (begin) =>
    setUp(root, config, begin),
  );
}

/** @param {HTMLElement} root @param {Config} config @param {(game: Game) => void} begin */
async function setUp(root, config, begin) {
  let rules = chosenRules(config).get();
  const fleetSlot = box("stack");
  const summary = box("stack soft");
  const done = button("", () => {}, "primary");
  const nameDone = () => (done.textContent = say(opponent.seat.engine === PERSON ? "place.next" : "place.start"));
  const opponent = seatPicker(config, "opponent", {
    title: say("opponent"),
    level: 9,
    orPerson: true,
    change: nameDone,
  });

  /** @param {Rules} chosen */
  const useRules = async (chosen) => {
    rules = chosen;
    const fleet = await placing(chosen, say("place.title"), done);
    const description = await rulesText(chosen);
    if (rules !== chosen) return;
    fleetSlot.replaceChildren(fleet.element);
    summary.replaceChildren(...description);
    done.onclick = async () => {
      const alone = opponent.seat.engine !== PERSON;
      const first = { name: alone ? say("player") : say("player.numbered", 1), ships: shipsText(fleet.ships) };
      begin(
        await call("start", {
          rules: chosen.text,
          seats: [first, alone ? opponent.seat : await secondPerson(root, chosen)],
        }),
      );
    };
  };

  nameDone();
  await useRules(rules);
  const choices = box(
    "card",
    make("h2", {}, say("game.new")),
    rulesPicker(config, rules, useRules),
    opponent.element,
    done,
    summary,
  );
  root.replaceChildren(box("columns", fleetSlot, choices));
}

/**
 * Hides the first fleet, and has the second player place theirs.
 * @param {HTMLElement} root
 * @param {Rules} rules
 * @returns {Promise<Seat>}
 */
async function secondPerson(root, rules) {
  const name = say("player.numbered", 2);
  await new Promise((resolve) => {
    const ready = button(say("place.ready"), () => resolve(null), "primary");
    root.replaceChildren(box("card narrow", make("h2", {}, say("place.curtain", name)), ready));
    ready.focus();
  });
  const done = button(say("place.start"), () => {}, "primary");
  const fleet = await placing(rules, say("game.fleet", name), done);
  fleet.element.classList.add("narrow");
  fleet.element.append(done);
  root.replaceChildren(fleet.element);
  return new Promise((resolve) => (done.onclick = () => resolve({ name, ships: shipsText(fleet.ships) })));
}
