// The Rules view.

import { call, coalesced } from "./api.js";
import { box, make } from "./dom.js";
import { chosenRules, rulesPicker } from "./pickers.js";
import { language, say } from "./words.js";

/** @import {Config, Rules} from "./api.js" */

/** How to play, in the server's words. @param {Rules} rules */
export async function rulesText(rules) {
  const { paragraphs } = await call("rules", { rules: rules.text, language: language() });
  return paragraphs.map((text) => make("p", {}, text));
}

/** @param {HTMLElement} root @param {Config} config */
export async function rulesPage(root, config) {
  const rules = chosenRules(config);
  const text = box("stack");
  const describe = coalesced(async () => text.replaceChildren(...(await rulesText(rules.get()))));
  await describe();
  const picker = rulesPicker(config, rules.get(), describe);
  root.replaceChildren(box("card narrow", picker, text, make("p", { className: "soft" }, say("rules.key"))));
}
