// The typed methods of the JavaScript package.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "./wasm.js";

test("two engines play every kind of preset to its end by typed methods alone, in either notation", async () => {
  const [shooter, defender] = [await load(), await load()];
  const names = ["compact", "hasbro", "hackerrank", "salvo", "advancedsalvo", "planes"];
  const presets = shooter.presets().filter(({ name }) => names.includes(name));
  assert.equal(presets.length, names.length);
  for (const [index, { rules, title }] of presets.entries()) {
    for (const engine of [shooter, defender]) {
      engine.setoption("Notation", ["numbers", "letters"][index % 2]);
      engine.setoption("Seed", 1n);
      engine.setoption("Level", 3);
      engine.newgame(rules);
    }
    defender.place();
    const fleet = defender.fleet();
    assert.deepEqual(shooter.checkfleet(fleet), { verdict: "complete", flaws: [], missing: [] }, title);
    shooter.place(fleet);
    while (!shooter.state().winner) {
      const { cells } = shooter.go();
      shooter.resultOfVolley(cells, defender.fire(...cells));
    }
    const { opponent } = shooter.state();
    const decks = new Set(fleet.flatMap((ship) => ship.cells.map(String)));
    assert.ok(opponent.hits.length > 0 && opponent.hits.every((cell) => decks.has(String(cell))), title);
    assert.ok(!opponent.misses.some((cell) => decks.has(String(cell))), title);
    assert.deepEqual([opponent.afloat, opponent.shots], [[], defender.state().engine.shots], title);

    const saved = shooter.save();
    shooter.position(opponent.shots.slice(0, -1));
    assert.equal(shooter.state().winner, undefined);
    shooter.restore(saved);
    assert.equal(shooter.state().winner, "engine");
  }
});

test("odds, advice and refusals come as values", async () => {
  const engine = await load();
  engine.newgame("size 2x3 fleet 2 land A1");
  const rules = engine.rules();
  assert.deepEqual([rules.rows, rules.columns, rules.fleet, rules.land], [2, 3, ["2"], [[0, 0]]]);
  const chances = [
    [0, 0.4, 0.4],
    [0.2, 0.6, 0.4],
  ];
  assert.deepEqual(engine.heatmap(), { chances, exact: true, layouts: 5n, error: 0 });
  engine.prior("uniform");
  const { cells, candidates } = engine.go({ candidates: 1, cells: ["B2", [0, 2]], nodes: undefined });
  assert.deepEqual([cells, candidates], [[[1, 1]], [{ cell: [1, 1], chance: 0.6, left: 3.2, basis: "exact" }]]);
  assert.equal(engine.layouts(7).length, 7);
  engine.result([1, 1], "miss");
  assert.throws(
    () => engine.result("B1", "hit"),
    ({ name, code, why }) => name === "Refusal" && code === "impossible" && String(why.cells[0]) === "1,0",
  );
  assert.throws(() => engine.newgame("classic\nquit"), { code: "syntax", why: undefined });
  assert.throws(() => engine.fire(1, 1), /no cell/);
  assert.throws(() => engine.go(10), /by name/);
  assert.throws(() => engine.go({ cells: [] }), { code: "syntax" });
  assert.throws(() => engine.go({ cells: "A1" }), /no list of cells/);
  assert.throws(() => engine.position(["A1 hit"]), /no volley/);
  for (const prior of [undefined, { cells: [], fleets: [] }]) assert.throws(() => engine.prior(prior), /a prior is/);
  engine.undo();
  assert.deepEqual(engine.heatmap().chances, chances);
});

test("a prior is given as weights, or as more fleets than a line holds", async () => {
  const engine = await load();
  engine.newgame("size 1x3 fleet 2");
  engine.prior({ cells: [Float64Array.of(1, 1, 3)] });
  assert.deepEqual(engine.heatmap().chances, [[0.25, 1, 0.75]]);
  const fleets = [
    ...Array(9000).fill("0 0 h 2"),
    ...Array(1000).fill([{ row: 0, column: 1, direction: "h", length: 2 }]),
  ];
  assert.throws(() => engine.prior({ fleets: [...fleets, "0 2 h 2"] }), /fleet 10001 is illegal/);
  assert.deepEqual(engine.heatmap().chances, [[0.25, 1, 0.75]]);
  engine.prior({ fleets });
  assert.ok(Math.abs(engine.heatmap().chances[0][0] - 0.9) < 0.002);
  engine.prior(null);
  assert.deepEqual(engine.heatmap().chances, [[0.5, 1, 0.5]]);
});
