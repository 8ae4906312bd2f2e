// The Review view: a list of games, from this browser or from a file, and the one of them that is open.

import { Query } from "../api.js";
import { button, errorNotice, iconButton, working } from "../controls.js";
import { ask } from "../dialog.js";
import { mayLeave } from "../game/scene.js";
import { dreadfishOf } from "../game/seat.js";
import { download, keepFile, keptFile } from "../library.js";
import { remembered } from "../memory.js";
import { helpButton } from "../rules/help.js";
import { rulesName } from "../rules/picker.js";
import { acting, focusSoon } from "../screen.js";
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { GameReview } from "./game.js";
import { GameList, forfeitOf, playersOf, resultOf } from "./list.js";
import { Listing, OwnGames, linesOf } from "../listing.js";

/** @import {Table} from "../game/table.js" */
/** @import {Config, Recorded, Summary} from "../types.js" */

export class ReviewView {
  /** The place in the open game. Without a record, the list is on show. */
  #place = remembered("review", { record: "", id: "", side: 0, index: 0 });
  #source = remembered("review source", { isFile: false });
  #opening = new Query("open");
  /** @type {GameReview | undefined} */
  #review;
  #own = new OwnGames();
  /** @type {{name: string, listing: Listing} | undefined} */
  #file;
  #config;
  #table;
  #sideIn;
  #list;

  /**
   * @param {Config} config
   * @param {Table} [table] The table of Play, if a game can go on there.
   * @param {(id: string) => number} [sideIn] The person's side in one of their own games.
   */
  constructor(config, table, sideIn = () => 0) {
    this.#sideIn = sideIn;
    this.#config = config;
    this.#table = table;
    /** @param {{record: string, id?: string}} game */
    const openGame = ({ record, id }) => {
      if (!record && id) return this.#resume(id);
      // So that Back leads to the list again.
      history.replaceState({ isList: true }, "");
      history.pushState({ isAfterList: true }, "");
      return this.open(record, id, id ? this.#sideIn(id) : 0);
    };
    this.#list = new GameList(config, openGame, (id) => this.#delete([id], say("review.delete.one")));
    // Another tab may have played on.
    addEventListener(
      "focus",
      acting(() => location.hash === "#review" && this.#own.refresh()),
    );
    addEventListener("popstate", ({ state }) => state?.isList && this.open(""));
  }

  async visit() {
    await this.#own.refresh();
    const file = this.#file ? undefined : await keptFile().catch(() => undefined);
    if (file) this.#file ??= { name: file.name, listing: new Listing(linesOf(file.text)) };
  }

  /** An empty `record` goes back to the list. @param {string} record */
  open(record, id = "", side = 0) {
    this.#review?.abandon();
    this.#review = undefined;
    Object.assign(this.#place, { record, id, side, index: 0 });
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
    // The file is still on the person's disk if the browser has no room for it.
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
        ${value?.summary.resumable && this.#table ? button(say("review.resume"), () => this.#resume(this.#idOf(value.summary), record), { kind: "primary" }) : nothing}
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
    const number = summary.number === null ? [] : [say("ladder.game", summary.number)];
    return html`<p class="soft">
      ${[...number, resultOf(summary), rulesName(this.#config, summary.rules)].join(" · ")}
    </p>`;
  }

  /** @param {Recorded} recorded */
  #forfeit({ summary }) {
    if (!summary.forfeit) return nothing;
    if (summary.forfeit.kind === "resignation") return html`<p class="soft">${forfeitOf(summary)}</p>`;
    return html`<p class="notice">
      <span>${forfeitOf(summary)}. <span lang="en">${summary.forfeit.reason}</span></span>
    </p>`;
  }

  /** The id under which the open game goes on. A game from a file has the same one each time. @param {Summary} summary */
  #idOf({ key }) {
    const own = this.#own.listing?.items.find(({ summary }) => summary?.key === key);
    return this.#place.id || own?.id || String(key);
  }

  /** @param {string} id @param {string} [record] */
  async #resume(id, record) {
    if (!this.#table) return;
    if (id !== this.#table.id && !(await mayLeave(this.#table))) return;
    this.open("");
    location.hash = "play";
    await this.#table.resume(id, record);
  }

  /** Deletes games, after asking the person. @param {string[]} ids @param {string} title @param {string} [remark] */
  async #delete(ids, title, remark = "") {
    const body = () => html`<p>${say("review.delete.text", ids.length)} ${remark}</p>`;
    if (!(await ask({ title, body, accept: title }))) return;
    if (this.#table && ids.includes(this.#table.id)) this.#table.leave();
    await this.#own.delete(ids);
  }

  #drawList() {
    const file = this.#file;
    const source = this.#source;
    const isFile = source.isFile && file !== undefined;
    const listing = isFile ? file.listing : this.#own.listing;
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
    const records = items.flatMap(({ record }) => record || []).toReversed();
    // A game that is not over may be under way in another tab.
    const over = items.flatMap(({ id, summary }) => (id && summary?.decided ? id : []));
    const remark = over.length < items.length ? say("review.delete.kept", items.length - over.length) : "";
    const erase = () => this.#delete(over, say("review.delete"), remark);
    const save = async () => {
      const withheld = items.length - records.length;
      const body = () => html`<p>${say("review.export.withheld", withheld)}</p>`;
      const accept = records.length > 0 ? say("review.export.rest", records.length) : undefined;
      if (withheld === 0 || (await ask({ title: say("review.export"), body, accept })))
        download(records, "dreadfish-games.jsonl");
    };
    return html`<div class="row ends">
      ${button(say("review.export"), save)} ${button(say("review.delete"), erase, { disabled: over.length === 0 })}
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
