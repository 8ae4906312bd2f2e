// The frame of the page, and which view the address asks for.

import { AnalyseView } from "./analyse/view.js";
import { call, errorText } from "./api.js";
import { backend } from "./backend.js";
import { button, iconButton, select } from "./controls.js";
import { dialog, dismiss, openOrCloseDialog } from "./dialog.js";
import { PlayView } from "./game/play.js";
import { WatchView } from "./game/watch.js";
import { remembered } from "./memory.js";
import { ReviewView } from "./review/view.js";
import { acting, show } from "./screen.js";
import { html, nothing, render } from "./vendor/lit-html.js";
import { language, say, speak } from "./words.js";

/** @import {Config} from "./types.js" */

/**
 * @typedef {object} View One tab of the page. It lives as long as the page does, whether it is shown or not.
 * @property {() => void} update Asks for what its state needs, before each drawing.
 * @property {() => void} [watch] Called before each drawing, whichever view is shown.
 * @property {() => unknown} draw
 * @property {() => void} [drawn] Scrolls and focuses, after each drawing.
 * @property {(address: URLSearchParams) => unknown} [visit] Called when the address comes to the view.
 * @property {(event: KeyboardEvent) => void} [press] Takes the keys that no control needs.
 */

const settings = remembered("settings", { language: "", theme: "" });

class Frame {
  #current = "play";
  /** What has failed outside any view's own notices. @type {unknown} */
  #trouble;
  /** Goes over to a new release, if one is waiting. @type {(() => void) | undefined} */
  #update;

  /** @param {Config} config @param {typeof import("./arena/views.js")} [arena] */
  constructor(config, arena) {
    this.config = config;
    this.#speak();
    /** @param {string} record @param {number} [side] The side whose shots are shown first. */
    const reviewGame = (record, side) => {
      review.open(record, "", side);
      location.hash = "review";
    };
    const play = new (arena?.ArenaPlayView ?? PlayView)(config, reviewGame);
    const review = new ReviewView(config, play instanceof PlayView ? play.table : undefined, arena?.sideIn);
    /** @type {Record<string, View>} */
    this.views = { play, analyse: new AnalyseView(config), review };
    if (arena) this.views.ladder = new arena.LadderView(config, reviewGame);
    else this.views.watch = new WatchView(config, reviewGame);

    addEventListener("hashchange", acting(this.#follow.bind(this)));
    addEventListener("keydown", (event) => this.#press(event));
    // The trouble was about the last thing done. If its cause is still there, the trouble comes again.
    const dropTrouble = () => this.#trouble && acting(() => (this.#trouble = undefined))();
    for (const type of ["click", "input", "hashchange"]) addEventListener(type, dropTrouble, { capture: true });
    backend.onNewRelease?.(acting((update) => (this.#update = update)));
    addEventListener(
      "unhandledrejection",
      acting((event) => {
        event.preventDefault();
        this.#trouble = event.reason;
      }),
    );
    acting(() => this.#follow())();
  }

  #speak() {
    speak(this.config.languages, [settings.language, this.config.language, ...navigator.languages]);
  }

  #follow() {
    const [name, query] = location.hash.slice(1).split("?");
    this.#current = Object.hasOwn(this.views, name) ? name : "play";
    dismiss();
    scrollTo(0, 0);
    return this.views[this.#current].visit?.(new URLSearchParams(query));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    // A key that is held down would go on to press whatever gets the focus next.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (!isTyping && !isShortcut) this.views[this.#current].press?.(event);
  }

  update() {
    this.#speak();
    this.views[this.#current].update();
    for (const view of Object.values(this.views)) view.watch?.();
  }

  draw() {
    const { config } = this;
    const view = this.views[this.#current];
    const page = html`${this.#header()} ${this.#newRelease()}
      <main class=${this.#current}>${view.draw()}</main>
      <footer>${say("about", config.version)}</footer>
      ${this.#alert()} ${dialog()}`;
    render(page, document.body);
    openOrCloseDialog();
    view.drawn?.();
  }

  #header() {
    const tab = (/** @type {string} */ name) =>
      html`<a href="#${name}" aria-current=${name === this.#current ? "page" : nothing}>${say(`tab.${name}`)}</a>`;
    /** @type {[string, string][]} */
    const languages = this.config.languages.map(({ code, name }) => [code, name]);
    return html`<header>
      <h1><img src="icon.svg" alt="" /><span>Dreadfish</span></h1>
      <nav>${Object.keys(this.views).map(tab)}</nav>
      <div class="language">
        <span aria-hidden="true">${language()}</span>
        ${select(say("language"), languages, language(), (code) => (settings.language = code))}
      </div>
      ${iconButton("theme", say("theme"), switchTheme)}
    </header>`;
  }

  #newRelease() {
    if (!this.#update) return nothing;
    return html`<div class="note release" role="status">
      <p>${say("release")}</p>
      ${button(say("release.update"), this.#update)}
    </div>`;
  }

  #alert() {
    if (!this.#trouble) return nothing;
    return html`<div class="notice toast" role="alert">
      <p>${errorText(this.#trouble)}</p>
      ${button(say("close"), () => (this.#trouble = undefined))}
    </div>`;
  }
}

function switchTheme() {
  const isDark = settings.theme ? settings.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  settings.theme = isDark ? "light" : "dark";
  applyTheme();
}

function applyTheme() {
  document.documentElement.dataset.theme = settings.theme;
}

applyTheme();

const splash = /** @type {HTMLElement} */ (document.querySelector("#splash"));
try {
  const config = await call("config", {});
  const frame = new Frame(config, config.arena === null ? undefined : await import("./arena/views.js"));
  splash.remove();
  show(frame);
} catch (error) {
  const retry = html`<button type="button" @click=${() => location.reload()}>${say("retry")}</button>`;
  const isHopeless = error instanceof Error && error.message === "error.browser";
  render(
    html`<p role="alert">${errorText(error)}</p>
      ${isHopeless ? nothing : retry}`,
    splash,
  );
}
