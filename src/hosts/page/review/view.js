// The Review view: a list of games, from this browser or from a file, and the one of them that is open.

import { Query } from "../api.js";
import { button, errorNotice, iconButton, working } from "../controls.js";
import { ask } from "../dialog.js";
import { mayLeave } from "../game/scene.js";
import { dreadfishOf } from "../game/seat.js";
import { deleteGames, download, keepFile, keptFile, keptGames } from "../library.js";
import { remembered } from "../memory.js";
import { helpButton } from "../rules/help.js";
import { acting, focusSoon } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { GameReview } from "./game.js";
import { GameList, forfeitOf, playersOf, resultOf, rulesName } from "./list.js";
import { Listing, linesOf } from "./listing.js";

/** @import {Table} from "../game/table.js" */
/** @import {Config, Recorded} from "../types.js" */

export class ReviewView {
  /** Of the open game. Without a record, the list is on show. */
  #place = remembered("review", { record: "", id: "", side: 0, index: 0 });
  #source = remembered("review source", { isFile: false });
  #opening = new Query("open");
  /** @type {GameReview | undefined} */
  #review;
  /** @type {Listing | undefined} */
  #own;
  /** @type {{name: string, listing: Listing} | undefined} */
  #file;
  #config;
  #table;
  #list;

  /** @param {Config} config @param {Table} table That of Play, where a game can go on. */
  constructor(config, table) {
    this.#config = config;
    this.#table = table;
    this.#list = new GameList(config, ({ record, id }) => {
      // So that Back leads to the list again.
      history.replaceState({ isList: true }, "");
      history.pushState({ isAfterList: true }, "");
      this.open(record, id);
    });
    addEventListener("popstate", ({ state }) => state?.isList && this.open(""));
  }

  async visit() {
    // A browser may forbid storage. Files can still be opened then.
    const games = await keptGames().catch(() => []);
    // The record of the game in Play would give the enemy's fleet away.
    const isHidden = (/** @type {string} */ id) => id === this.#table.id && this.#table.game?.record == null;
    this.#own?.abandon();
    this.#own = new Listing(games.filter(({ id }) => !isHidden(id)));
    const file = this.#file ? undefined : await keptFile().catch(() => undefined);
    if (file) this.#file ??= { name: file.name, listing: new Listing(linesOf(file.text)) };
  }

  /** An empty `record` goes back to the list. @param {string} record */
  open(record, id = "") {
    this.#review?.abandon();
    this.#review = undefined;
    Object.assign(this.#place, { record, id, side: 0, index: 0 });
    scrollTo(0, 0);
    focusSoon("main h2");
  }

  /** @param {Event} event */
  async #openFile(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    if (!file) return;
    const text = await textOf(file);
    // So that the same file can be chosen again once it has grown.
    input.value = "";
    this.#file?.listing.abandon();
    this.#file = { name: file.name, listing: new Listing(linesOf(text)) };
    this.#source.isFile = true;
    this.#list.clearFilter();
    // It is still on the person's disk if the browser has no room for it.
    keepFile(file.name, text).catch(console.warn);
  }

  update() {
    const { record } = this.#place;
    const opened = record ? this.#opening.ask({ record }).value : undefined;
    if (opened) this.#review ??= new GameReview(opened, this.#place, dreadfishOf(this.#config));
    this.#review?.update();
  }

  draw() {
    const { record } = this.#place;
    if (!record) return this.#drawList();
    const { value, error } = this.#opening;
    const back = iconButton("previous", say("review.back"), () =>
      history.state?.isAfterList ? history.back() : this.open(""),
    );
    const title = value ? playersOf(value.summary) : say("tab.review");
    return html`<div class="row heading">
        ${back}
        <div>
          <h2 tabindex="-1">${title}</h2>
          ${value ? this.#facts(value) : nothing}
        </div>
        ${helpButton(value?.rules)}
      </div>
      ${value ? this.#forfeit(value) : nothing}
      ${this.#review?.draw() ?? (error ? errorNotice(error, () => this.#opening.forget()) : working())}
      <div class="row end">
        ${value?.summary.resumable ? button(say("review.resume"), () => this.#resume(), { kind: "primary" }) : nothing}
        ${button(say("game.download"), () => download([record], "dreadfish-game.jsonl"))}
      </div>`;
  }

  drawn() {
    this.#review?.drawn();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.#review?.press(event);
  }

  /** @param {Recorded} recorded */
  #facts({ summary }) {
    return html`<p class="soft">${resultOf(summary)} · ${rulesName(this.#config, summary.rules)}</p>`;
  }

  /** @param {Recorded} recorded */
  #forfeit({ summary }) {
    if (!summary.forfeit) return nothing;
    return html`<p class="notice">
      <span>${forfeitOf(summary)}. <span lang="en">${summary.forfeit.reason}</span></span>
    </p>`;
  }

  async #resume() {
    if (!(await mayLeave(this.#table))) return;
    const { record, id } = this.#place;
    this.open("");
    location.hash = "play";
    await this.#table.resume(record, id || undefined);
  }

  #drawList() {
    const file = this.#file;
    const source = this.#source;
    const isFile = source.isFile && file !== undefined;
    const listing = isFile ? file.listing : this.#own;
    const choose = (/** @type {boolean} */ isFile) => (source.isFile = isFile);
    return html`<section class="card library">
      <h2 class="unseen" tabindex="-1">${say("tab.review")}</h2>
      <div class="row ends sources">
        <div class="tools">
          ${button(say("review.own"), () => choose(false), { pressed: !isFile })}
          ${file ? button(file.name, () => choose(true), { pressed: isFile }) : nothing}
        </div>
        <label class="button">
          ${say("review.open")}
          <input type="file" class="unseen" @change=${acting(this.#openFile.bind(this))} />
        </label>
      </div>
      ${listing ? this.#list.draw(listing, say(isFile ? "review.nogames" : "review.empty")) : working()}
      ${!isFile && listing?.progress === 1 && listing.items.length > 0 ? this.#ownActions(listing) : nothing}
    </section>`;
  }

  /** @param {Listing} listing */
  #ownActions({ items }) {
    const records = items.map(({ record }) => record).toReversed();
    const erase = async () => {
      const body = () => html`<p>${say("review.delete.text", items.length)}</p>`;
      if (!(await ask({ title: say("review.delete"), body, accept: say("review.delete") }))) return;
      await deleteGames(items.flatMap(({ id }) => id ?? []));
      await this.visit();
    };
    return html`<div class="row ends">
      ${button(say("review.export"), () => download(records, "dreadfish-games.jsonl"))}
      ${button(say("review.delete"), erase)}
    </div>`;
  }
}

/** Unlike `file.text()`, a `FileReader` follows a byte-order mark. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
