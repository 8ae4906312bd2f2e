// The frame of the page, and which view the address asks for.

import { analyse } from "./analyse.js";
import { call } from "./api.js";
import { box, button, make, select } from "./dom.js";
import { play } from "./play.js";
import { review } from "./review.js";
import { rulesPage } from "./rules.js";
import { watch } from "./watch.js";
import { language, say, speak } from "./words.js";

/** @import {Config} from "./api.js" */

/** @type {{name: string, title: string, show: (root: HTMLElement, config: Config, address: URLSearchParams) => unknown}[]} */
const VIEWS = [
  { name: "play", title: "tab.play", show: play },
  { name: "analyse", title: "tab.analyse", show: analyse },
  { name: "review", title: "tab.review", show: review },
  { name: "watch", title: "tab.watch", show: watch },
  { name: "rules", title: "rules", show: rulesPage },
];

/** @type {(selector: string, ...children: (Node | string)[]) => void} */
const fill = (selector, ...children) => document.querySelector(selector)?.replaceChildren(...children);

// Whatever a view fails to do is shown here, until the next thing that the person does.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fill("#alert", String(event.reason?.message ?? event.reason));
  document.querySelector("#alert")?.scrollIntoView({ block: "nearest" });
});
addEventListener("click", () => fill("#alert"), { capture: true });

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
}

/** @param {Config} config */
function render(config) {
  speak(config.languages, [sessionStorage.getItem("language"), config.language, ...navigator.languages]);
  const [name, query] = location.hash.slice(1).split("?");
  const view = VIEWS.find((view) => view.name === name) ?? VIEWS[0];
  const tabs = VIEWS.map((tab) =>
    make("a", { href: `#${tab.name}`, ariaCurrent: tab === view ? "page" : null }, say(tab.title)),
  );
  /** @type {[string, string][]} */
  const names = config.languages.map(({ code, name }) => [code, name]);
  const languages = select(names, language(), (code) => {
    sessionStorage.setItem("language", code);
    render(config);
  });
  const theme = button("◐", switchTheme);
  languages.ariaLabel = say("language");
  theme.ariaLabel = say("theme");
  const title = make("h1", {}, make("img", { src: "/icon.svg", alt: "" }), "Dreadfish");
  fill("header", title, make("nav", {}, ...tabs), box("row", languages, theme));
  fill("footer", say("about", config.version));
  // Each view gets a root of its own, so that a slow answer cannot draw over the next view.
  const root = box("view");
  fill("main", root);
  view.show(root, config, new URLSearchParams(query));
}

document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
call("config").then((config) => {
  addEventListener("hashchange", () => render(config));
  render(config);
});
