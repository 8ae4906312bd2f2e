"""Shapes, heads and land."""

import dreadfish
import gymnasium
import numpy as np
from common import Case
from dreadfish import HIT, LAND, SUNK, Engine, ShapedShip, Ship

RULES = [
    "size 4x4 fleet xx./.xx,2 mirror no",
    "size 4x4 fleet xxx/.x.,2 tell wreck land A1",
    "size 4x4 fleet @xx,3 tell wreck land B2, C3",
    "size 4x5 fleet .@./xxx,@x tell name",
]


class Shapes(Case):
    def test_the_engine_gives_and_takes_shaped_ships(self):
        engine = Engine()
        engine.setoption("Notation", "letters")
        engine.newgame("size 4x4 fleet .@./xxx,2 tell wreck land D4")
        fleet = [ShapedShip(0, 0, ".@./xxx"), Ship(3, 0, "h", 2)]
        self.assertEqual(engine.checkfleet(fleet[1:]).missing, [4])
        engine.place(fleet)
        self.assertEqual(engine.fleet(), fleet)
        self.assertEqual((fleet[0].head, fleet[0].cells), ((0, 1), [(0, 1), (1, 0), (1, 1), (1, 2)]))
        self.assertEqual(engine.fire("A2"), ["sunk 4 at 0 0 .@./xxx"])
        state = engine.state()
        self.assertEqual((state.engine.sunk, state.opponent.afloat), (fleet[:1], [4, 2]))
        self.assertEqual(state.opponent.kinds, [".@./xxx", "2"])
        self.assertIn(">^<", engine._repr_svg_())

    def test_labels_are_the_odds_of_an_engine_that_was_told_the_same_shots(self):
        for rules in RULES:
            heads = "@" in rules
            data = dreadfish.dataset(25, rules, level=1, heads=heads, seed=1, progress=False)
            again = dreadfish.heatmaps(data.observations, rules, heads=heads, progress=False)
            np.testing.assert_allclose(again.chances, data.chances, atol=1e-6, err_msg=rules)
            for index in np.flatnonzero(data.observations[:, 0].max(axis=(1, 2)) != SUNK)[:60]:
                engine = Engine()
                engine.setoption("Prior", "uniform")
                engine.newgame(rules)
                engine.position(dreadfish.native.results(data.observations[index].ravel(), rules))
                heat = engine.heatmap("heads" if heads else "")
                np.testing.assert_allclose(data.chances[index], heat, atol=2e-6, err_msg=rules)

    def test_a_game_ends_without_a_shot_at_land(self):
        for rules in RULES:
            env = gymnasium.make("dreadfish/Battleship-v0", rules=rules, render_mode="ansi")
            observation, info = env.reset(seed=3)
            land = observation[0].ravel() == LAND
            self.assertEqual(land.any(), "land" in rules)
            shooter, won = dreadfish.Shooter(rules, level=2, seed=1), False
            while not won:
                self.assertFalse(info["action_mask"][land].any())
                cell = shooter(observation)
                self.assertTrue(info["action_mask"][cell])
                observation, _, won, _, info = env.step(cell)
                self.assertIn(observation, env.observation_space)
            self.assertEqual(env.render().count("^"), land.sum())

    def test_a_told_wreck_shows_its_head(self):
        engine = Engine()
        engine.newgame("size 1x6 fleet @xx,2 tell wreck")
        engine.result("A3", "sunk 3 at A1 xx@")
        self.assertEqual(engine.observation()[:2, 0, :4].tolist(), [[HIT, HIT, SUNK, 0], [3, 3, 3, 0]])

    def test_what_makes_no_sense_is_named(self):
        with self.assertRaisesRegex(ValueError, "no ship of these rules has a head"):
            dreadfish.heatmaps([""], heads=True)
        with self.assertRaisesRegex(ValueError, "which is land"):
            dreadfish.evaluate(lambda _: 0, rules=RULES[1], games=2, progress=False)
