// A list of games that can be filtered.

import { button, errorNotice, iconButton, labelled, labelledSelect, withValue } from "../controls.js";
import { remembered } from "../memory.js";
import { rulesName } from "../rules/picker.js";
import { acting } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say, utter, when } from "../words.js";

/** @import {Config, Summary} from "../types.js" */
/** @import {Item, Listing} from "../listing.js" */

/** So many more games are drawn at a time. */
const PAGE_SIZE = 50;

/** The filters that are about the chosen player. */
const PERSONAL = ["won", "lost"];

/** @type {Record<string, (summary: Summary | undefined, player: string) => boolean>} */
const FILTERS = {
  all: () => true,
  won: (summary, player) => summary?.winner != null && summary.names[summary.winner] === player,
  lost: (summary, player) => summary?.winner != null && summary.names[1 - summary.winner] === player,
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
  if (forfeit?.kind === "resignation") return say("resigned", utter(titles[forfeit.by]));
  return forfeit ? say("review.forfeit", utter(titles[forfeit.by]), say(`fault.${forfeit.kind}`)) : "";
}

/** @type {(summary: Summary) => string} */
export const playersOf = ({ titles, solo }) => (solo ? utter(titles[0]) : titles.map(utter).join(" – "));

/** Each player's title, by name. @param {Item[]} items */
function playersIn(items) {
  const summaries = items.flatMap(({ summary }) => summary ?? []);
  const sidesOf = (/** @type {Summary} */ { solo }) => (solo ? [0] : [0, 1]);
  return new Map(summaries.flatMap((one) => sidesOf(one).map((side) => [one.names[side], utter(one.titles[side])])));
}

export class GameList {
  #state = remembered("review filter", { words: "", player: "", result: "all" });
  #shown = PAGE_SIZE;
  #erase;
  #config;
  #open;

  /** @param {Config} config @param {(item: Item) => unknown} open @param {(id: string) => unknown} erase */
  constructor(config, open, erase) {
    this.#erase = erase;
    this.#config = config;
    this.#open = open;
  }

  clearFilter() {
    Object.assign(this.#state, { words: "", player: "", result: "all" });
    this.#shown = PAGE_SIZE;
  }

  /** @param {Listing} listing @param {string} emptyText */
  draw({ items, progress, error }, emptyText) {
    const players = playersIn(items);
    // The player who was chosen may be from another list.
    const player = players.has(this.#state.player) ? this.#state.player : "";
    const result = !player && PERSONAL.includes(this.#state.result) ? "all" : this.#state.result;
    const found = items.filter((item) => this.#matches(item, player, result));
    const isDone = progress === 1;
    if (isDone && items.length === 0) return error ? errorNotice(error) : html`<p>${emptyText}</p>`;
    const damaged = items.filter((item) => "error" in item).length;
    return html`${this.#filter(players, player, result)} ${errorNotice(error)}
      ${isDone ? nothing : html`<progress aria-label=${say("working")} value=${progress}></progress>`}
      <p class="soft" role="status">
        ${say("review.count", found.length, items.length)} ${damaged > 0 ? say("review.damaged", damaged) : nothing}
      </p>
      <ul class="games">
        ${found.slice(0, this.#shown).map((item) => html`<li>${this.#row(item)}</li>`)}
      </ul>
      ${found.length > this.#shown ? button(say("review.more"), () => (this.#shown += PAGE_SIZE)) : nothing}`;
  }

  /** @param {Map<string, string>} players @param {string} player @param {string} result */
  #filter(players, player, result) {
    const state = this.#state;
    const type = withValue((words) => (state.words = words));
    const offered = Object.keys(FILTERS).filter((name) => player || !PERSONAL.includes(name));
    /** @type {[string, string][]} */
    const results = offered.map((name) => [name, say(`filter.${name}`)]);
    return html`<div class="row">
        ${labelledSelect(say("review.player"), [["", say("filter.anyone")], ...players], player, (name) => (state.player = name))}
        ${labelledSelect(say("review.result"), results, result, (chosen) => (state.result = chosen))}
      </div>
      ${labelled(say("review.search"), html`<input type="search" .value=${state.words} @input=${type} />`)}`;
  }

  /**
   * What is typed has to stand in the game's row as it is, so "Ann wins" finds no game that Ann has lost. Commas part
   * several such phrases.
   * @param {Item} item
   * @param {string} player
   * @param {string} result
   */
  #matches({ summary, game }, player, result) {
    if (!FILTERS[result](summary, player) || (player && !summary?.names.includes(player))) return false;
    const plain = (/** @type {string} */ text) => text.toLowerCase().trim().replace(/\s+/g, " ");
    const wanted = this.#state.words.split(",").map(plain).filter(Boolean);
    if (wanted.length === 0 || !summary) return wanted.length === 0;
    const loss = summary.winner === null ? "" : say("review.loses", utter(summary.titles[1 - summary.winner]));
    const texts = [playersOf(summary), resultOf(summary), loss, forfeitOf(summary), summary.forfeit?.reason ?? ""];
    const text = [`#${game}`, rulesName(this.#config, summary.rules), ...texts].map(plain).join("\n");
    return wanted.every((phrase) => text.includes(phrase));
  }

  /** @param {Item} item */
  #row(item) {
    if ("error" in item) {
      return html`<div class="notice">
        <p>${say("review.line", item.number ?? item.game)} <span lang="en">${item.error}</span></p>
      </div>`;
    }
    const { summary, time, id } = item;
    const shots = summary.solo ? summary.shots[0] : summary.shots.join("\u2060–\u2060");

    const facts = [
      time ? when(time) : `#${item.game}`,
      rulesName(this.#config, summary.rules),
      `${say("shots")}:\u00a0${shots}`,
    ];
    return html`<button type="button" @click=${acting(() => this.#open(item))}>
        <b>${playersOf(summary)}</b>
        <span class="result">${item.record ? resultOf(summary) : say("review.resume")}</span>
        <span class="soft">${facts.join(" · ")}</span>
        ${summary.forfeit ? html`<span class=${summary.forfeit.kind === "resignation" ? "soft" : "alarm"}>${forfeitOf(summary)}</span>` : nothing}
      </button>
      ${id ? iconButton("delete", say("review.delete.one"), () => this.#erase(id)) : nothing}`;
  }
}
