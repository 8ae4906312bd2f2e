// Choosing the rules: a preset, or a form whose every change counts at once.

import { call, isSilence } from "../api.js";
import { errorNotice, labelled, labelledSelect, select, withValue } from "../controls.js";
import { remembered } from "../memory.js";
import { redraw } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { drawings } from "./drawings.js";
import { TURNS, completed, formOf, hasShapes, isSalvo, textOf } from "./form.js";

/** @import {Config, Rules} from "../types.js" */
/** @import {Field, Form} from "./form.js" */

const CUSTOM = "custom";

export class RulesPicker {
  /** The chosen rules. Undefined while they are being checked, and if they are wrong. @type {Rules | undefined} */
  rules;
  /** @type {unknown} */
  error;
  /** Called when the person has chosen rules that are right. @type {(rules: Rules) => void} */
  changed = () => {};

  #config;
  #state;
  #checking = new AbortController();

  /** @param {Config} config @param {string} name The name under which the choice is remembered. */
  constructor(config, name) {
    this.#config = config;
    this.#state = remembered(`${name} rules`, { preset: "classic", form: /** @type {Form | null} */ (null) });
    this.#state.form &&= completed(this.#state.form);
    /** Settles once the rules that were remembered have been checked. */
    this.restored = this.#check();
  }

  /** Shows rules that come from elsewhere. @param {Rules} rules */
  adopt(rules) {
    if (rules.text === this.rules?.text) return;
    this.#checking.abort();
    this.#state.preset = presetOf(this.#config, rules.text) ?? CUSTOM;
    if (this.#state.preset === CUSTOM) this.#state.form = formOf(rules);
    this.rules = rules;
    this.error = undefined;
  }

  async #check() {
    this.#checking.abort();
    const { signal } = (this.#checking = new AbortController());
    const { preset, form } = this.#state;
    this.rules = this.#config.presets.find(({ name }) => name === preset)?.rules;
    this.error = undefined;
    try {
      const rules = this.rules ?? (form && (await call("rules", { rules: textOf(form) }, signal)));
      if (rules && !signal.aborted) this.changed((this.rules = rules));
    } catch (error) {
      if (!signal.aborted) this.error = error;
    }
    redraw();
  }

  /** @param {string} preset */
  #choose(preset) {
    if (preset === CUSTOM) this.#state.form ??= formOf(this.rules ?? this.#config.presets[0].rules);
    this.#state.preset = preset;
    return this.#check();
  }

  list() {
    const names = [...this.#config.presets.map(({ name }) => name), CUSTOM];
    /** @type {[string, string][]} */
    const options = names.map((name) => [name, say(`preset.${name}`)]);
    return select(say("rules"), options, this.#state.preset, (preset) => this.#choose(preset));
  }

  get name() {
    return say(`preset.${this.#state.preset}`);
  }

  /** The chosen preset in a player's words. */
  blurb() {
    const { preset } = this.#state;
    return preset === CUSTOM ? nothing : html`<p class="soft blurb">${say(`preset.${preset}.about`)}</p>`;
  }

  form() {
    const { preset, form } = this.#state;
    if (preset !== CUSTOM || !form) return nothing;
    const change = (/** @type {Partial<Form>} */ fields) => {
      Object.assign(form, fields);
      return this.#check();
    };
    const setter = (/** @type {Field} */ field) => (/** @type {string} */ value) => change({ [field]: value });
    const input = (/** @type {Field} */ field, mode = "numeric") =>
      labelled(
        say(`custom.${field}`),
        html`<input inputmode=${mode} autocomplete="off" .value=${form[field]} @input=${withValue(setter(field))} />`,
      );
    const choice = (/** @type {Field} */ field, /** @type {string[]} */ values) =>
      labelledSelect(
        say(`custom.${field}`),
        values.map((value) => [value, say(`${field}.${value}`)]),
        form[field],
        setter(field),
      );
    const { touches, tells, answerings } = this.#config;
    return html`<details class="custom" open>
        <summary>${say("custom.title")}</summary>
        <div class="fields">
          <div class="row">${input("rows")} ${input("cols")}</div>
          ${input("fleet", "text")} ${drawings(form, change)}
          ${hasShapes(form) ? choice("mirror", ["yes", "no"]) : nothing} ${choice("touch", touches)}
          ${choice("tell", tells)} ${choice("turn", TURNS)} ${form.turn === "salvo" ? input("shots") : nothing}
          ${isSalvo(form) ? choice("answers", answerings) : nothing}
        </div>
      </details>
      ${errorNotice(this.error, isSilence(this.error) ? () => this.#check() : undefined)}`;
  }
}

/** @type {(config: Config, text: string) => string | undefined} */
export const presetOf = (config, text) => config.presets.find(({ rules }) => rules.text === text)?.name;

/** @type {(config: Config, text: string) => string} */
export const rulesName = (config, text) => say(`preset.${presetOf(config, text) ?? CUSTOM}`);
