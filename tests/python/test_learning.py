"""Labels, environments and policies."""

import copy
import itertools
import pickle
import unittest
import warnings

import dreadfish
import gymnasium
import numpy as np
from common import interrupted
from dreadfish import Engine, duel
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

NAME = "dreadfish/Battleship-v0"
TELLS = ["length", "wreck", "name", "sunk", "hits"]


def first_unshot(observation):
    return np.argmin(observation[0])


class Labels(unittest.TestCase):
    def test_observations_have_the_odds_of_the_games_that_gave_them(self):
        for tell, touch in itertools.product(TELLS, ["any", "none"]):
            rules = f"size 5x6 fleet 3,2,2,1 touch {touch} tell {tell}"
            shooter, defender = Engine(), Engine()
            for engine in (shooter, defender):
                engine.setoption("Seed", 5)
            shooter.setoption("Level", 2)
            observations, heats = [], []
            for _ in range(8):
                shooter.newgame(rules)
                defender.newgame(rules)
                defender.place()
                while not shooter.state().winner:
                    observations.append(shooter.observation())
                    heats.append(shooter.heatmap())
                    (cell,) = shooter.go().cells
                    shooter.result(cell, *defender.fire(cell))
            with self.subTest(rules):
                maps = dreadfish.heatmaps(observations, rules)
                np.testing.assert_allclose(maps.chances, heats, atol=1e-6)
                self.assertEqual(maps.layouts.tolist(), [heat.layouts for heat in heats])

    def test_texts_pictures_mirror_images_and_samples(self):
        texts = ["A1 miss", "history 1 2 miss", "board o../...", "\ufeffa1 MISS\r\n"]
        maps = dreadfish.heatmaps(iter(texts), "size 2x3 fleet 2")
        corner = np.array([[0, 0.4, 0.4], [0.2, 0.6, 0.4]])
        np.testing.assert_allclose(maps.chances, [corner, corner[::-1, ::-1], corner, corner], atol=1e-7)
        self.assertEqual(dreadfish.heatmaps([]).chances.shape, (0, 10, 10))
        sampled = dreadfish.heatmaps([""], "size 26x26 fleet 9,8,7,6,5,4,3,2")
        self.assertTrue(not sampled.exact[0] and sampled.error[0] > 0)

    def test_a_data_sets_fleets_agree_with_its_odds_on_any_number_of_threads(self):
        for prior in ["uniform", "hidden"]:
            data = dreadfish.dataset(1500, "size 5x5 fleet 3,2", level=3, prior=prior, progress=False)
            at_start = np.flatnonzero(~data.observations.any(axis=(1, 2, 3)))
            np.testing.assert_allclose((data.fleets[at_start] > 0).mean(axis=0), data.chances[0], atol=0.045)
        one, two = (dreadfish.dataset(6, "hasbro", seed=2, threads=threads) for threads in (1, 2))
        np.testing.assert_equal(vars(one), vars(two))
        np.testing.assert_equal(one.shots, one.best_shots)
        np.testing.assert_equal(dreadfish.heatmaps(one.observations.astype(float), "hasbro").chances, one.chances)
        struck = one.observations[:, 0] >= dreadfish.HIT
        np.testing.assert_equal(one.observations[:, 1][struck], one.fleets[struck])

    def test_what_is_wrong_is_named(self):
        def board(*values):
            observation = np.zeros((1, 3, 10, 10))
            observation[0, :, 2, 3] = values
            return observation

        cases = [
            (lambda: dreadfish.heatmaps("A1 hit"), "put it in a list"),
            (lambda: dreadfish.heatmaps(["", "Z99 hit"]), "position 1: .*Z99"),
            (lambda: dreadfish.heatmaps(["A1 sunk 5"]), "position 0: "),
            (lambda: dreadfish.heatmaps([""], "clasic"), "clasic"),
            (lambda: dreadfish.heatmaps([""], prior="lucky"), "lucky"),
            (lambda: dreadfish.heatmaps(np.zeros((2, 10, 10))), r"\(N, 3, 10, 10\)"),
            (lambda: dreadfish.heatmaps(board(np.nan, 0, 0)), r"nan is at \(0, 0, 2, 3\)"),
            (lambda: dreadfish.heatmaps(board(9, 0, 0)), "cell 2 3"),
            (lambda: dreadfish.heatmaps(board(3, 200, 0)), "cell 2 3"),
            (lambda: dreadfish.heatmaps(board(2, 0, 255)), "cell 2 3"),
            (lambda: dreadfish.dataset(-1), "games is -1"),
            (lambda: dreadfish.dataset(1, level=10), "level is 10"),
            (lambda: dreadfish.dataset(1, "size 2x2 fleet 2,2,2"), "cannot be laid out"),
            (lambda: dreadfish.dataset(1, "salvo"), "answers volley"),
            (lambda: gymnasium.make(NAME, rules="advancedsalvo"), "answers totals"),
            (lambda: duel.env(fleets="odd"), "odd"),
            (lambda: dreadfish.evaluate(lambda _: 0), r"\(0, 0\) twice"),
            (lambda: dreadfish.evaluate(lambda _: (3, -1)), "3 -1"),
            (lambda: dreadfish.evaluate(lambda _: 100), "cell 100"),
            (lambda: dreadfish.evaluate(lambda _: None), "None is no cell"),
        ]
        for call, words in cases:
            with self.subTest(words):
                self.assertRaisesRegex((ValueError, TypeError), words, call)

    def test_ctrl_c_stops_long_work(self):
        with interrupted(self, 0.2):
            dreadfish.dataset(1_000_000, progress=False)


class Environments(unittest.TestCase):
    def test_the_libraries_own_checkers(self):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            for tell in TELLS:
                check_env(gymnasium.make(NAME, rules=f"tell {tell}").unwrapped)
        for rules in ["russian", "classic salvo afloat"]:
            api_test(duel.env(rules), num_cycles=300)
        seed_test(duel.env)
        render_test(duel.env)

    def test_a_game_costs_its_shots_and_a_copy_goes_on_alike(self):
        env = gymnasium.make(NAME, rules="compact")
        observation, _ = env.reset(seed=3)
        for _ in range(20):
            observation, *_ = env.step(first_unshot(observation))
        runs = []
        for twin in [pickle.loads(pickle.dumps(env)), copy.deepcopy(env), env]:
            steps = [twin.step(20)]
            while not steps[-1][2]:
                steps.append(twin.step(steps[-1][4]["action_mask"].argmax()))
            self.assertRaisesRegex(RuntimeError, "call reset", twin.step, 0)
            twin.reset()
            runs.append([*steps, *(twin.step(cell) for cell in range(10))])
        np.testing.assert_equal(runs[0], runs[2])
        np.testing.assert_equal(runs[1], runs[2])
        self.assertEqual({reward for _, reward, *_ in steps}, {-1})
        self.assertEqual(np.count_nonzero(steps[-1][0][0] >= dreadfish.HIT), 10)

    def test_repeats_are_wasted_until_the_game_is_cut_short(self):
        env = gymnasium.make(NAME, rules="size 2x2 fleet 2")
        env.reset()
        self.assertEqual([env.step(0)[3] for _ in range(8)], [False] * 7 + [True])

    def test_the_vector_form_starts_anew_and_takes_all_actions_or_none(self):
        many = gymnasium.make_vec(NAME, num_envs=50, rules="size 1x3 fleet 2")
        many.reset(seed=1)
        self.assertRaisesRegex(ValueError, "cell 3", many.step, [0] * 49 + [3])
        observations, *_ = many.step([1] * 50)
        self.assertTrue(many.observation_space.contains(observations))
        self.assertEqual(np.count_nonzero(observations), 50)
        twin = pickle.loads(pickle.dumps(many))
        _, _, won, _, _ = many.step([0] * 50)
        np.testing.assert_equal(twin.step([0] * 50)[2], won)
        observations, rewards, won_next, _, infos = many.step([2] * 50)
        self.assertTrue(10 < won.sum() < 40 and (won_next == ~won).all() and (rewards == won - 1).all())
        self.assertTrue(infos["action_mask"][won].all() and not observations[won].any())

    def test_a_duel_keeps_to_the_turns_of_its_rules(self):
        env = duel.env("russian")
        env.reset(seed=2)
        shooter = dreadfish.Shooter("russian", seed=1)
        while not env.terminations["player_0"]:
            env = pickle.loads(pickle.dumps(env))
            agent = env.agent_selection
            cell = (shooter if agent == "player_0" else first_unshot)(env.observe(agent)["observation"])
            env.step(cell)
            self.assertEqual(env.agent_selection == agent, env.observe(agent)["observation"][0].flat[cell] > 1)
        self.assertEqual(env.rewards, {"player_0": 1, "player_1": -1})


class Policies(unittest.TestCase):
    def test_the_figures_on_paper(self):
        """On a row of four, from the left needs 2, 3 or 4 shots, and best play 8/3."""
        found = dreadfish.evaluate(first_unshot, "size 1x4 fleet 2", games=600, worst=500)
        self.assertAlmostEqual(found.shots.mean, 3, delta=4 * found.shots.error)
        self.assertAlmostEqual(found.level9.mean, 8 / 3, delta=4 * found.level9.error)
        self.assertAlmostEqual(found.hunting.mean + found.finishing.mean, 1 / 3, delta=0.15)
        self.assertEqual((found.worst_fleet, found.worst.mean), ([(0, 2, "h", 2)], 4))

    def test_a_policys_own_exception_comes_through(self):
        calls = itertools.count()
        policy = lambda observation: first_unshot(observation) if next(calls) < 100 else 1 / 0
        self.assertRaises(ZeroDivisionError, dreadfish.evaluate, policy, "size 1x4 fleet 2", games=2, worst=True)
