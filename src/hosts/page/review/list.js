// A list of games that can be filtered.

import { button, errorNotice, labelled, labelledSelect, withValue } from "../controls.js";
import { remembered } from "../memory.js";
import { presetOf } from "../rules/picker.js";
import { acting } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { language, say, utter } from "../words.js";

/** @import {Config, Summary} from "../types.js" */
/** @import {Item, Listing} from "./listing.js" */

/** So many more are drawn at a time. */
const PAGE_SIZE = 50;

/** @type {Record<string, (summary: Summary | undefined) => boolean>} */
const FILTERS = {
  all: () => true,
  first: (summary) => summary?.winner === 0,
  second: (summary) => summary?.winner === 1,
  forfeit: (summary) => Boolean(summary?.forfeit),
  unfinished: (summary) => summary?.decided === false,
  damaged: (summary) => !summary,
};

/** @param {Summary} summary */
export function resultOf({ titles, decided, winner }) {
  if (!decided) return say("review.broken");
  return winner === null ? say("game.nobody") : say("game.winner", utter(titles[winner]));
}

/** @param {Summary} summary */
export function forfeitOf({ titles, forfeit }) {
  return forfeit ? say("review.forfeit", utter(titles[forfeit.by]), say(`fault.${forfeit.kind}`)) : "";
}

/** @type {(summary: Summary) => string} */
export const playersOf = ({ titles, solo }) => (solo ? utter(titles[0]) : titles.map(utter).join(" – "));

/** @param {Config} config @param {string} rules */
export function rulesName(config, rules) {
  return say(`preset.${presetOf(config, rules) ?? "custom"}`);
}

export class GameList {
  #state = remembered("review filter", { words: "", result: "all" });
  #shown = PAGE_SIZE;
  #config;
  #open;

  /** @param {Config} config @param {(item: Item) => unknown} open */
  constructor(config, open) {
    this.#config = config;
    this.#open = open;
  }

  clearFilter() {
    Object.assign(this.#state, { words: "", result: "all" });
    this.#shown = PAGE_SIZE;
  }

  /** @param {Listing} listing @param {string} emptyText */
  draw({ items, progress, error }, emptyText) {
    const found = items.filter((item) => this.#matches(item));
    const isDone = progress === 1;
    if (isDone && items.length === 0) return error ? errorNotice(error) : html`<p>${emptyText}</p>`;
    const damaged = items.filter((item) => "error" in item).length;
    return html`${this.#filter()} ${errorNotice(error)}
      ${isDone ? nothing : html`<progress aria-label=${say("working")} value=${progress}></progress>`}
      <p class="soft" role="status">
        ${say("review.count", found.length, items.length)} ${damaged > 0 ? say("review.damaged", damaged) : nothing}
      </p>
      <ul class="games">
        ${found.slice(0, this.#shown).map((item) => html`<li>${this.#row(item)}</li>`)}
      </ul>
      ${found.length > this.#shown ? button(say("review.more"), () => (this.#shown += PAGE_SIZE)) : nothing}`;
  }

  #filter() {
    const state = this.#state;
    const type = withValue((words) => (state.words = words));
    /** @type {[string, string][]} */
    const results = Object.keys(FILTERS).map((name) => [name, say(`filter.${name}`)]);
    return html`<div class="row">
      ${labelled(say("review.search"), html`<input type="search" .value=${state.words} @input=${type} />`)}
      ${labelledSelect(say("review.result"), results, state.result, (result) => (state.result = result))}
    </div>`;
  }

  /** @param {Item} item */
  #matches(item) {
    const { words, result } = this.#state;
    const summary = "summary" in item ? item.summary : undefined;
    if (!FILTERS[result](summary)) return false;
    const wanted = words.toLowerCase().split(/\s+/).filter(Boolean);
    if (wanted.length === 0 || !summary) return wanted.length === 0;
    const texts = [playersOf(summary), resultOf(summary), forfeitOf(summary), rulesName(this.#config, summary.rules)];
    const text = [`#${item.game}`, ...texts, summary.forfeit?.reason].join(" ").toLowerCase();
    return wanted.every((word) => text.includes(word));
  }

  /** @param {Item} item */
  #row(item) {
    if ("error" in item) {
      return html`<div class="notice">
        <p>${say("review.line", item.number ?? item.game)} <span lang="en">${item.error}</span></p>
      </div>`;
    }
    const { summary, time } = item;
    const shots = summary.solo ? summary.shots[0] : summary.shots.join("\u2060–\u2060");
    const when = time ? new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" }) : "";
    const facts = [
      time ? when : `#${item.game}`,
      rulesName(this.#config, summary.rules),
      `${say("shots")}:\u00a0${shots}`,
    ];
    return html`<button type="button" @click=${acting(() => this.#open(item))}>
      <b>${playersOf(summary)}</b>
      <span class="result">${resultOf(summary)}</span>
      <span class="soft">${facts.join(" · ")}</span>
      ${summary.forfeit ? html`<span class="alarm">${forfeitOf(summary)}</span>` : nothing}
    </button>`;
  }
}
