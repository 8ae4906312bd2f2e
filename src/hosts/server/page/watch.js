// The Watch view: two engines play each other.

import { call } from "./api.js";
import { box, button, make, remembered, select } from "./dom.js";
import { host } from "./game.js";
import { chosenRules, rulesPicker, seatPicker } from "./pickers.js";
import { say } from "./words.js";

/** @import {Config} from "./api.js" */

const PACES = ["1", "2", "5", "10", "50"];

/** @param {HTMLElement} root @param {Config} config */
export function watch(root, config) {
  const pace = remembered("pace", "2");
  const paces = select(
    PACES.map((shots) => [shots, shots]),
    pace.get(),
    pace.set,
  );
  let paused = false;
  /** @param {boolean} now */
  const setPaused = (now) => {
    paused = now;
    pause.textContent = say(paused ? "watch.resume" : "watch.pause");
  };
  const pause = button(say("watch.pause"), () => setPaused(!paused));
  const controls = [make("label", { className: "check" }, say("watch.pace"), paces), pause];

  return host(root, "watch", { delay: () => 1000 / Number(pace.get()), paused: () => paused, controls }, (begin) => {
    const rules = chosenRules(config);
    const pickers = [9, 5].map((level, side) =>
      seatPicker(config, `watched${side}`, { title: say("player.numbered", side + 1), level }),
    );
    const start = async () =>
      begin(await call("start", { rules: rules.get().text, seats: pickers.map(({ seat }) => seat) }));
    const choices = [rulesPicker(config, rules.get(), () => {}), ...pickers.map(({ element }) => element), controls[0]];
    setPaused(false);
    root.replaceChildren(
      box("card narrow", make("h2", {}, say("watch.title")), ...choices, button(say("place.start"), start, "primary")),
    );
  });
}
