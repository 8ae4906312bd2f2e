// Keeps the position in step with all that can change it: the rules that are chosen, typed text, the address, and
// what was remembered.

import { analyseAddress } from "../api.js";
import { remembered } from "../memory.js";
import { RulesPicker } from "../rules/picker.js";
import { acting, rewriteAddress } from "../screen.js";
import { Notebook } from "./notebook.js";

/** @import {Config, Rules} from "../types.js" */

export const PRIORS = ["uniform", "human", "auto", "hidden", "robust"];

const newLots = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class Desk {
  state = remembered("analyse", {
    position: "",
    /** The positions that undo and redo lead to. */
    earlier: /** @type {string[]} */ ([]),
    later: /** @type {string[]} */ ([]),
    /** The text in the position's box, if that text is not the position's own. */
    typed: /** @type {string | null} */ (null),
    engine: "",
    prior: "uniform",
    /** The seed of safe play. It lasts for one game, so that the advice follows one plan. */
    lots: newLots(),
  });
  /** Why the text or the link that was given last is no position. @type {unknown} */
  unread;
  /** Whether the position of the last visit is back. Until then nothing is written over that position. */
  isRestored = false;

  /** @param {Config} config */
  constructor(config) {
    this.picker = new RulesPicker(config, "analyse");
    this.picker.changed = acting((rules) => this.isRestored && this.#changeRules(rules));
    this.notebook = new Notebook(config.presets[0].rules);
  }

  /** The size of the next move. */
  get shots() {
    const { rules, shots } = this.notebook.position;
    return rules.salvo === "afloat" && shots ? Math.min(shots, rules.volley) : rules.volley;
  }

  /** Whether the marks, rules and text on show belong to the position. If they do not, its odds would mislead. */
  get isSettled() {
    return this.picker.rules?.text === this.notebook.position.rules.text && !this.unread && !this.notebook.isBusy;
  }

  get address() {
    const { text, rules } = this.notebook.position;
    return analyseAddress(text, { shots: this.shots === rules.volley ? null : this.shots, prior: this.state.prior });
  }

  /** @param {URLSearchParams} address */
  async visit(address) {
    const { position } = this.state;
    // Back leads through the addresses that were written here. Those addresses are no links, and undo nothing.
    const linked = history.state?.isOwn && position ? null : address.get("position");
    // The remembered position comes first, so that Undo leads back to it from a link.
    if (!this.isRestored) await this.#restore();
    if (linked !== null && location.hash !== this.address) {
      const shots = Math.min(Math.abs(Math.trunc(Number(address.get("shots")))), 1000);
      await this.#load(linked, { shots });
      this.state.typed = this.unread ? linked : null;
      this.state.prior = PRIORS.find((prior) => prior === address.get("prior")) ?? "uniform";
    }
    this.state.position = this.notebook.position.draft;
    this.isRestored = true;
  }

  async #restore() {
    const { position, typed } = this.state;
    if (position) await Promise.allSettled([this.notebook.restore(this.state), this.picker.restored]);
    Object.assign(this.state, { aimed: undefined, shots: undefined });
    // Rules and text that were typed wrongly stay, to be corrected.
    if (!this.picker.error) this.#showRules();
    if (typed !== null) await this.type(typed);
  }

  /** @param {string} text */
  type(text) {
    this.state.typed = text;
    return this.#load(text, { run: "typing" });
  }

  /** @param {string} text @param {{run?: string, shots?: number}} how */
  async #load(text, how) {
    try {
      await this.notebook.load(text, how);
      this.#showRules();
      this.unread = undefined;
    } catch (error) {
      this.unread = error;
    }
  }

  newGame() {
    this.state.lots = newLots();
    return this.notebook.clear();
  }

  /** Drops what was typed or linked, so that the board counts again. */
  dropText() {
    this.state.typed = null;
    this.unread = undefined;
  }

  /** @param {"undo" | "redo"} direction */
  async retrace(direction) {
    await this.notebook[direction]();
    this.#showRules();
  }

  #showRules() {
    this.picker.adopt(this.notebook.position.rules);
  }

  /** @param {Rules} rules */
  async #changeRules(rules) {
    try {
      await this.notebook.changeRules(rules);
      this.dropText();
    } catch (error) {
      this.#showRules();
      throw error;
    }
  }

  update() {
    const { state, notebook, address } = this;
    const { draft, earlier, later } = notebook.position;
    notebook.translate();
    if (state.position !== draft && !document.activeElement?.matches("textarea")) this.dropText();
    Object.assign(state, { position: draft, earlier, later });

    // While an edit is on its way, the address may be a link that is being read.
    const isWritten = location.hash === address && history.state?.isOwn;
    const isOurs = location.hash.startsWith("#analyse") && !notebook.isBusy;
    if (isOurs && !isWritten) rewriteAddress(address, { isOwn: true });
  }
}
