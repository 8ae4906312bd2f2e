// The Rules view.

import { box, make } from "./dom.js";
import { chosenRules, rulesPicker } from "./pickers.js";
import { say } from "./words.js";

/** @import {Config, Rules} from "./api.js" */

/** @param {Rules} rules */
export function rulesText({ rows, cols, fleet, touch, again }) {
  const shots = `${say("rules.shots")} ${say(again ? "rules.again" : "rules.once")}`;
  const paragraphs = [
    `${say("rules.board", rows, cols, fleet.join(", "))} ${say(`rules.${touch}`)}`,
    shots,
    say("rules.goal"),
  ];
  return paragraphs.map((text) => make("p", {}, text));
}

/** @param {HTMLElement} root @param {Config} config */
export function rulesPage(root, config) {
  const rules = chosenRules(config).get();
  const text = box("stack", ...rulesText(rules));
  const picker = rulesPicker(config, rules, (chosen) => text.replaceChildren(...rulesText(chosen)));
  root.replaceChildren(box("card narrow", picker, text, make("p", { className: "soft" }, say("rules.key"))));
}
