// Seeded runs of edits, reloads and second tabs, against simple models. SEED, if set, starts other runs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, heading, onEither, ready, start, tab, useRules, on, visit } from "./board.js";
import { startGui } from "./hosts.js";

const SEED = Number(process.env.SEED ?? 1);

/** Draws an item of a list, by Lehmer's generator. */
function drawer(seed) {
  let state = 7919 * seed;
  return (items) => items[(state = (state * 48271) % 2147483647) % items.length];
}

/** By the keyboard, which knows no double tap. */
const hit = (control) => control.press("Enter");
const idle = (page) => page.locator(".copying[aria-busy=false]").waitFor();

/** A list of marks, and the cells that are gathered for one answer. */
class Paper {
  now = { marks: [], aimed: [] };
  earlier = [];
  later = [];

  change(edit) {
    const next = structuredClone(this.now);
    edit(next);
    next.aimed = next.aimed.filter((name) => !next.marks.some(({ cell }) => cell === name));
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    this.earlier.push(this.now);
    this.later = [];
    this.now = next;
  }

  step(from, to) {
    if (from.length === 0) return;
    to.push(this.now);
    this.now = from.pop();
  }
}

onEither("Analyse keeps to a model on paper", "#analyse", {}, async (first) => {
  const draw = drawer(SEED);
  const names = ["A1", "A2", "A3", "B1", "B2", "B3", "C1", "C2"];
  // Where sinkings are not told, no question gets in the way.
  await useRules(
    first,
    { Rows: "9", Columns: "9", "Ship lengths": "5 5 5" },
    { "What a hit tells": "Only hit or miss" },
  );
  await button(first, "Sunk").waitFor({ state: "detached" });
  let page = first;
  let isSeveral = false;
  const paper = new Paper();
  const at = (marks, name) => marks.find(({ cell }) => cell === name);
  const free = () => names.filter((name) => !at(paper.now.marks, name));
  const isGathering = () => isSeveral && paper.now.aimed.length > 0;
  const useOn = async (name, tool) => {
    await hit(cell(page, name));
    await hit(button(page, tool));
  };

  const mark = async () => {
    const [name, word] = [draw(names), draw(["miss", "hit"])];
    const label = word === "hit" ? "Hit" : "Miss";
    if (at(paper.now.marks, name) && isGathering()) return undefined;
    if (!isSeveral || at(paper.now.marks, name)) {
      await useOn(name, label);
      return paper.change(({ marks }) =>
        at(marks, name) ? (at(marks, name).word = word) : marks.push({ cell: name, word }),
      );
    }
    await hit(cell(page, name));
    paper.change((next) => {
      next.aimed = next.aimed.includes(name) ? next.aimed.filter((other) => other !== name) : [...next.aimed, name];
    });
    if (paper.now.aimed.length < 2) return undefined;
    await idle(page);
    await hit(button(page, label));
    return paper.change(({ marks, aimed }) => marks.push(...aimed.map((cell) => ({ cell, word }))));
  };
  const steps = {
    mark,
    again: mark,
    more: mark,
    async erase() {
      const name = draw(paper.now.marks)?.cell;
      if (!name || isGathering()) return;
      await useOn(name, "Erase");
      paper.change((next) => (next.marks = next.marks.filter(({ cell }) => cell !== name)));
    },
    async move() {
      const [from, to] = [draw(paper.now.marks)?.cell, draw(free())];
      if (!from || !to || isGathering()) return;
      await useOn(from, "Move");
      await hit(cell(page, to));
      paper.change(({ marks }) => (at(marks, from).cell = to));
    },
    async several() {
      if (!isSeveral && paper.now.aimed.length > 0) await hit(button(page, "Cancel"));
      await hit(button(page, "Select several"));
      isSeveral = !isSeveral;
      paper.change((next) => (next.aimed = []));
    },
    async shift() {
      if (paper.now.marks.length < 2 || isGathering()) return;
      await hit(page.locator(".sequence button").last());
      await hit(button(page, "Earlier"));
      await idle(page);
      await hit(button(page, "Back to the advice"));
      paper.change(({ marks }) => marks.splice(-1, 0, marks.pop()));
    },
    async undo() {
      if (paper.earlier.length > 0) await hit(button(page, "Undo"));
      paper.step(paper.earlier, paper.later);
    },
    async redo() {
      if (paper.later.length > 0) await hit(button(page, "Redo"));
      paper.step(paper.later, paper.earlier);
    },
    back: () => steps.undo(),
    reload: () => page.reload(),
    async tab() {
      const address = page.url().replace(/\?.*/, "");
      page = await page.context().newPage();
      await page.goto(address);
    },
  };
  const done = [];
  while (done.length < 70) {
    done.push(draw(Object.keys(steps)));
    await steps[done.at(-1)]();
    await idle(page);
    const aimed = await page.locator(".board .aimed").evaluateAll((all) => all.map((one) => one.ariaLabel.slice(0, 2)));
    assert.deepEqual(
      [await page.locator(".sequence li").allInnerTexts(), aimed],
      [paper.now.marks.map(({ cell, word }) => `${cell} ${word}`), paper.now.aimed.toSorted()],
      done.join(),
    );
  }
});

async function playInTwoTabs(first) {
  const draw = drawer(SEED);
  await useRules(first, { Rows: "4", Columns: "4", "Ship lengths": "3 2" });
  await start(first);
  const address = first.url();
  const tabs = [first, await first.context().newPage()];
  await tabs[1].goto(address);
  const settle = (page) => heading(page, /^(Your turn|You win!|You lose)$/).then(() => ready(page));
  const movesOf = (page) => page.locator(".moves li").allInnerTexts();
  let furthest = [];

  const fire = async (page) => {
    const open = await page.locator(".front.target button.cell:not(.miss, .hit, .sunk)").all();
    const made = (await movesOf(page)).length;
    if (open.length === 0) return;
    await hit(draw(open));
    await page.locator(".moves li").nth(made).waitFor();
  };
  const steps = {
    fire,
    again: fire,
    more: fire,
    reload: (page) => page.reload(),
    async review(page) {
      const ends = await Promise.all(tabs.map((one) => one.locator(".scene.over").count()));
      if (furthest.length === 0) return undefined;
      await tab(page, "Review");
      await page.locator(".games", { hasText: ends.includes(1) ? "wins" : /Not over|Go on/ }).waitFor();
      assert.equal(await button(page, "Delete all").isEnabled(), ends.includes(1));
      if (ends.includes(1)) return tab(page, "Play");
      // The other tab plays on while this one shows the game as it was.
      const other = tabs.find((one) => one !== page);
      const goOn = page.getByRole("button", { name: /Go on with this game/ });
      if (!(await goOn.isVisible())) await page.locator(".games button").first().click();
      await goOn.waitFor();
      await fire(other);
      await settle(other);
      await goOn.click();
      return page
        .locator(".moves li")
        .nth((await movesOf(other)).length - 1)
        .waitFor();
    },
  };
  const done = [];
  while (done.length < 24) {
    const page = draw(tabs);
    done.push(draw(Object.keys(steps)));
    await settle(page);
    await steps[done.at(-1)](page);
    for (const one of tabs) {
      await settle(one);
      const moves = await movesOf(one);
      const shared = Math.min(moves.length, furthest.length);
      assert.deepEqual(moves.slice(0, shared), furthest.slice(0, shared), done.join());
      if (moves.length > furthest.length) furthest = moves;
    }
  }
  await first.reload();
  await settle(first);
  assert.deepEqual(await movesOf(first), furthest);
}

const TWO_TABS = "whatever two tabs do, a game only goes forward and stays in sight";
on("site", TWO_TABS, "", {}, playInTwoTabs);
// The server that the other tests share keeps no games.
test(`${TWO_TABS} (gui)`, async () => {
  const gui = await startGui(["--port", "0"]);
  await visit(gui.address, "", {}, playInTwoTabs).finally(gui.stop);
});
