// Choosing the rules, and an engine with its level.

import { call } from "./api.js";
import { box, button, checkable, labelled, make, remembered, select } from "./dom.js";
import { say } from "./words.js";

/** @import {Config, Rules} from "./api.js" */

/** The rules that were chosen last, in any view. @param {Config} config */
export const chosenRules = (config) => remembered("rules", config.presets[0].rules);

/**
 * @param {Config} config
 * @param {Rules} rules
 * @param {(rules: Rules) => unknown} change
 */
export function rulesPicker(config, rules, change) {
  /** @param {Rules} chosen */
  const choose = (chosen) => {
    chosenRules(config).set(chosen);
    change(chosen);
  };
  const preset = config.presets.find((preset) => preset.rules.text === rules.text);
  const form = customRules(config, rules, choose);
  form.hidden = Boolean(preset);
  /** @type {[string, string][]} */
  const names = config.presets.map(({ name }) => [name, say(`preset.${name}`)]);
  const list = select([...names, ["custom", say("custom")]], preset?.name ?? "custom", (name) => {
    const chosen = config.presets.find((preset) => preset.name === name);
    form.hidden = Boolean(chosen);
    if (chosen) choose(chosen.rules);
  });
  return box("stack", labelled(say("rules"), list), form);
}

/** @param {Config} config @param {Rules} rules @param {(rules: Rules) => unknown} choose */
function customRules(config, rules, choose) {
  const [rows, cols] = [rules.rows, rules.cols].map((side) =>
    make("input", { type: "number", min: "1", max: String(config.longest), value: String(side) }),
  );
  const fleet = make("input", { value: rules.fleet.join(", ") });
  const touch = select(
    config.touches.map((name) => [name, say(`touch.${name}`)]),
    rules.touch,
    () => {},
  );
  const again = make("input", { type: "checkbox", checked: rules.again });
  const apply = async () => {
    const lengths = fleet.value
      .split(/[\s,;]+/)
      .filter(Boolean)
      .join(",");
    const text = `size ${rows.value}x${cols.value} fleet ${lengths} touch ${touch.value} again ${again.checked ? "yes" : "no"}`;
    choose((await call("shuffle", { rules: text })).rules);
  };
  return box(
    "stack",
    box("row", labelled(say("custom.rows"), rows), labelled(say("custom.cols"), cols)),
    box("row", labelled(say("custom.fleet"), fleet), labelled(say("custom.touch"), touch)),
    checkable(say("custom.again"), again),
    button(say("custom.apply"), apply),
  );
}

/** What `engine` is when the opponent is a second person. */
export const PERSON = -1;

/** @type {(config: Config) => [string, string][]} */
export const engineNames = (config) => config.engines.map(({ name }, index) => [String(index), name]);

/**
 * The level shows only for engines that have levels.
 * @param {Config} config
 * @param {string} key under which the choice is remembered
 * @param {{title: string, level: number, orPerson?: boolean, change?: () => unknown}} options
 */
export function seatPicker(config, key, { title, level, orPerson = false, change }) {
  const store = remembered(key, { engine: 0, level });
  const seat = store.get();
  if (seat.engine >= config.engines.length) seat.engine = 0;
  /** @param {Partial<typeof seat>} changed */
  const update = (changed) => {
    store.set(Object.assign(seat, changed));
    levels.hidden = !config.engines[seat.engine]?.levels;
  };
  const numbers = config.levels.map(String).map((digit) => /** @type {[string, string]} */ ([digit, digit]));
  const levels = labelled(
    say("level"),
    select(numbers, String(seat.level), (digit) => update({ level: Number(digit) })),
  );
  const names = engineNames(config);
  if (orPerson) names.push([String(PERSON), say("opponent.person")]);
  const engines = select(names, String(seat.engine), (index) => {
    update({ engine: Number(index) });
    change?.();
  });
  update({});
  return { seat, element: box("row", labelled(title, engines), levels) };
}
