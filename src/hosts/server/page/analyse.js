// The Analyse view: a position from a game elsewhere. The address holds it.

import { call, coalesced, positionText } from "./api.js";
import { Board, fleetStrip, sameCell } from "./board.js";
import { box, button, checkable, figures, labelled, make, select } from "./dom.js";
import { chosenRules, engineNames, rulesPicker } from "./pickers.js";
import { answerName, cellName, decimal, language, say } from "./words.js";

/** @import {Analysis, Answer, Cell, Config, Odds, Why} from "./api.js" */
/** @typedef {Pick<Analysis, "rules" | "shots" | "unordered">} Position */

/** @param {HTMLElement} root @param {Config} config @param {URLSearchParams} address */
export async function analyse(root, config, address) {
  const view = new AnalyseView(config);
  root.replaceChildren(view.element);
  const given = address.get("position");
  await (given === null ? view.refresh() : view.load(given).finally(() => view.answered || view.refresh()));
}

class AnalyseView {
  /** @param {Config} config */
  constructor(config) {
    this.config = config;
    /** @type {Position} */
    this.position = { rules: chosenRules(config).get(), shots: [], unordered: false };
    /** @type {Position[]} */
    this.earlier = [];
    /** What a click leaves on a cell; null erases. @type {Answer | null} */
    this.mark = null;
    this.engine = 0;
    this.answered = false;
    /** @type {Partial<Odds>} */
    this.odds = {};
    this.boardSlot = box("card");
    this.rulesSlot = box("stack");
    this.results = box("stack");
    this.why = make("p", { className: "notice", role: "status" });
    this.text = make("textarea", { rows: 3, spellcheck: false });
    this.unordered = make("input", {
      type: "checkbox",
      onchange: () => this.#edit({ unordered: this.unordered.checked }),
    });
    this.orderHelp = make("p", { className: "soft" }, say("analyse.unordered.help"));
    this.undo = button(say("analyse.undo"), () => this.#set(this.earlier.pop() ?? this.position));
    this.refresh = coalesced(async () => {
      const asked = this.position;
      const analysis = await call("analyse", { position: this.#text(), engine: this.engine });
      if (asked === this.position) this.#show(analysis);
    });
    this.element = box("columns", this.boardSlot, box("stack", box("card", this.results), this.#settings()));
    this.board = this.#layOut();
  }

  #text() {
    return positionText(this.position.rules, this.position.shots, this.position.unordered);
  }

  #settings() {
    const engines = labelled(
      say("engine"),
      select(engineNames(this.config), "0", (index) => {
        this.engine = Number(index);
        return this.refresh();
      }),
    );
    engines.hidden = this.config.engines.length < 2;
    const copy = button(say("analyse.copy"), async () => {
      await navigator.clipboard.writeText(this.#text());
      copy.textContent = say("analyse.copied");
      setTimeout(() => (copy.textContent = say("analyse.copy")), 1500);
    });
    const load = button(say("analyse.load"), () => this.load(this.text.value));
    const order = checkable(say("analyse.unordered"), this.unordered);
    return box(
      "card",
      this.rulesSlot,
      engines,
      order,
      this.orderHelp,
      labelled(say("analyse.position"), this.text),
      box("row", copy, load),
    );
  }

  /** Builds all that depends on the rules. */
  #layOut() {
    const { rules } = this.position;
    const answers = this.config.answers.filter(({ sunk }) => !sunk || rules.fleet.includes(sunk));
    const marks = [...answers, null];
    /** @param {number} chosen */
    const choose = (chosen) => {
      this.mark = marks[chosen];
      tools.forEach((tool, index) => (tool.ariaPressed = String(index === chosen)));
    };
    const tools = marks.map((mark, index) =>
      button(mark ? answerName(mark) : say("analyse.erase"), () => choose(index)),
    );
    choose(0);
    const board = new Board(rules, say("analyse.position"), (cell) => this.#click(cell));
    const edits = box(
      "row",
      this.undo,
      button(say("analyse.clear"), () => this.#edit({ shots: [] })),
    );
    this.boardSlot.replaceChildren(
      make("p", { className: "soft" }, say("analyse.help")),
      box("row tools", ...tools),
      board.element,
      this.why,
      edits,
    );
    this.rulesSlot.replaceChildren(
      rulesPicker(this.config, rules, (chosen) => this.#edit({ rules: chosen, shots: [] })),
    );
    return board;
  }

  /** A second click with the same mark takes it off. @param {Cell} cell */
  #click(cell) {
    const { mark, position } = this;
    const before = position.shots.find((shot) => sameCell(shot, cell));
    const others = position.shots.filter((shot) => shot !== before);
    const erases = !mark || before?.answer === mark.answer;
    this.#edit({ shots: erases ? others : [...others, { ...cell, ...mark }] });
  }

  /** Bare results are read under the rules in force. @param {string} text */
  async load(text) {
    const position = text.includes("|") ? text : `${this.position.rules.text} | ${text}`;
    const analysis = await call("analyse", { position, engine: this.engine });
    if (this.answered) this.earlier.push(this.position);
    this.#adopt(analysis);
    this.#show(analysis);
  }

  /** @param {Partial<Position>} change */
  #edit(change) {
    this.earlier.push(this.position);
    this.#set({ ...this.position, ...change });
  }

  /** The marks show at once, over the old odds until the new ones come. @param {Position} position */
  #set(position) {
    this.#adopt(position);
    this.#draw();
    this.refresh();
  }

  /** @param {Position} position */
  #adopt({ rules, shots, unordered }) {
    const sameRules = rules.text === this.position.rules.text;
    this.position = { rules, shots, unordered };
    if (sameRules) return;
    this.board = this.#layOut();
    this.odds = {};
  }

  #draw() {
    const { shots, unordered } = this.position;
    this.board.draw({ ...this.odds.chart, shots, heat: this.odds.heat, best: this.odds.ranked?.[0], live: true });
    this.text.value = this.#text();
    this.unordered.checked = unordered;
    this.orderHelp.hidden = !unordered;
    this.undo.disabled = this.earlier.length === 0;
    if (this.element.isConnected)
      history.replaceState(null, "", `#analyse?${new URLSearchParams({ position: this.#text() })}`);
  }

  /** @param {Analysis} analysis */
  #show({ rules, odds, why }) {
    this.odds = odds ?? {};
    this.answered = true;
    this.#draw();
    this.why.textContent = why ? explain(why) : "";
    this.results.replaceChildren(
      ...(odds
        ? [...describe(odds), fleetStrip(rules, odds.chart.afloat)]
        : [figures([[say("analyse.layouts"), "0"]])]),
    );
  }
}

/** @param {Why} why */
function explain({ key, cell, number, reorder }) {
  const reason = say(key, ...(cell ? [cellName(cell)] : []), number ?? "");
  return `${say("why", reason)} ${reorder ? say("why.order") : ""}`;
}

/** @param {Odds} odds */
function describe({ layouts, error, ranked }) {
  const count =
    layouts === null
      ? say("analyse.sampled", decimal(100 * (error ?? 0), 2))
      : BigInt(layouts).toLocaleString(language());
  const totals = figures([
    [say("analyse.layouts"), count],
    [say("analyse.left"), decimal(ranked[0]?.left ?? 0)],
  ]);
  /** @type {(tag: "th" | "td", texts: string[]) => HTMLElement} */
  const row = (tag, texts) => make("tr", {}, ...texts.map((text) => make(tag, {}, text)));
  const head = row("th", [say("review.best"), say("review.chance"), say("analyse.left")]);
  const rows = ranked.map((shot) =>
    row("td", [cellName(shot), `${decimal(100 * shot.chance)}%`, decimal(shot.left, 2)]),
  );
  return [
    totals,
    rows.length
      ? make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows))
      : make("p", {}, say("analyse.over")),
  ];
}
