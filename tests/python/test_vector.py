"""The vector environment, step by step beside Gymnasium's own."""

import itertools
import pickle
import unittest

import dreadfish
import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode

NAME = "dreadfish/Battleship-v0"
GAMES = 5
RULES = "size 3x4 fleet 2,1 tell wreck land B2"
FLEETS = ["0 0 h 2, 2 3 h 1", "1 3 v 2, 0 0 h 1"]


def any_of_the_fleets(random):
    return FLEETS[random.integers(2)]


def pair(mode, **settings):
    ours = gymnasium.make_vec(NAME, GAMES, rules=RULES, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(NAME, GAMES, "sync", {"autoreset_mode": mode}, rules=RULES, **settings)
    return ours, theirs


class Vector(unittest.TestCase):
    def assert_has(self, ours, theirs):
        """Ours may say more: the masks of games that were not reset, and the fleet after `max_episode_steps`."""
        for key in (key for key in theirs if not key.startswith("_")):
            given = theirs[f"_{key}"]
            self.assertTrue(ours[f"_{key}"][given].all(), key)
            if isinstance(theirs[key], dict):
                self.assert_has(ours[key], theirs[key])
            else:
                self.assertEqual(ours[key].dtype, theirs[key].dtype, key)
                np.testing.assert_equal(list(ours[key][given]), list(theirs[key][given]), key)

    def assert_alike(self, ours, theirs):
        for our, their in zip(ours[:-1], theirs[:-1], strict=True):
            np.testing.assert_array_equal(our, their)
            self.assertEqual(our.dtype, their.dtype)
        self.assert_has(ours[-1], theirs[-1])
        self.assertTrue(ours[-1]["action_mask"].any(axis=1).all())

    def test_every_mode_goes_as_in_sync_vector_env(self):
        random = np.random.default_rng(1)
        settings = [{}, {"max_episode_steps": 7}, {"fleets": FLEETS}, {"fleets": any_of_the_fleets}]
        for mode, setting in itertools.product(AutoresetMode, settings):
            with self.subTest(mode=mode, **setting):
                ours, theirs = pair(mode, **setting)
                self.assertEqual(ours.metadata["autoreset_mode"], mode)
                self.assert_alike(ours.reset(seed=3), theirs.reset(seed=3))
                endings = 0
                for step in range(300):
                    masks = np.array(theirs.call("action_masks"))
                    np.testing.assert_equal(ours.call("action_masks"), tuple(masks))
                    # The first game repeats shots, and so is cut short at times.
                    actions = np.array([random.choice(np.flatnonzero(mask)) for mask in masks])
                    actions[0] = random.integers(12)
                    outcome = ours.step(actions)
                    self.assert_alike(outcome, theirs.step(actions))
                    chosen = outcome[2] | outcome[3]
                    endings += chosen.sum()
                    if mode is not AutoresetMode.DISABLED:
                        chosen = random.random(GAMES) < 0.02
                    if chosen.any():
                        seed = [None, step, [None, 4, None, step, 0]][step % 3]
                        options = {"reset_mask": chosen, **({"fleet": FLEETS[0]} if step % 4 == 0 else {})}
                        reset = [env.reset(seed=seed, options=dict(options)) for env in (ours, theirs)]
                        self.assert_alike(*reset)
                    if step % 50 == 7:
                        ours = pickle.loads(pickle.dumps(ours))
                self.assertGreater(endings, 80)

    def test_a_shooter_drives_it_past_the_ends_of_games_and_their_fleets_are_told(self):
        many = gymnasium.make_vec(NAME, GAMES, rules=RULES)
        shooter = dreadfish.Shooter(RULES, level=1, seed=1)
        observations, _ = many.reset(seed=1)
        wins = 0
        for _ in range(60):
            observations, _, won, _, info = many.step(shooter(observations))
            for game in np.flatnonzero(won):
                wins += 1
                engine = dreadfish.Engine()
                engine.newgame(RULES)
                engine.place(info["fleet"][game])
                cells = sorted(cell for ship in engine.fleet() for cell in ship.cells)
                self.assertEqual(cells, list(zip(*np.nonzero(observations[game, 0] == dreadfish.SUNK))))
        self.assertGreater(wins, 20)

    def test_what_is_refused_changes_no_game(self):
        fleets = iter([*FLEETS, FLEETS[0], "0 0 h 9"])
        many = gymnasium.make_vec(NAME, 2, rules=RULES, fleets=lambda _: next(fleets), autoreset_mode="Disabled")
        self.assertRaisesRegex(RuntimeError, "call reset", many.step, [0, 0])
        many.reset()
        many.step([0, 0])
        for words, arguments in [
            ("3 seeds for 2 games", {"seed": [1, 2, 3]}),
            ("seed is -1", {"seed": -1}),
            ("no option 'fleets'", {"options": {"fleets": FLEETS[0]}}),
            ("2 booleans", {"options": {"reset_mask": [0, 1]}}),
            ("the option fleet: ", {"options": {"fleet": "0 0 h 2"}}),
            ("the fleet of the function: ", {}),
        ]:
            self.assertRaisesRegex(ValueError, words, many.reset, **arguments)
            self.assertEqual(many.action_masks().sum(), 20, words)
        self.assertRaisesRegex(AttributeError, "action_masks", many.call, "mask")
