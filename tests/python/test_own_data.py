"""Own fleets and priors, batches, distributions, and data sets that are stored."""

import contextlib
import dataclasses
import itertools
import pickle
import re
import sys
import xml.etree.ElementTree

import dreadfish
import gymnasium
import numpy as np
from common import DOCS, Case, run
from dreadfish import Dataset, Engine, Ship

NAME = "dreadfish/Battleship-v0"
ROW = "size 1x5 fleet 2"
PLACES = [f"0 {column} h 2" for column in range(4)]


def first_unshot(observation):
    return np.argmin(observation[0])


def fleet_of_a_game(env, **reset):
    observation, info = env.reset(**reset)
    while "fleet" not in info:
        observation, *_, info = env.step(first_unshot(observation))
    return info["fleet"]


class Fleets(Case):
    def test_a_list_a_file_and_a_function_serve_everywhere(self):
        file = self.folder() / "my fleets.txt"
        file.write_bytes("\ufeff# Mine\r\nA2 across 2\r\n\r\n fleet 0 3 H 2 \r\n".encode())
        wanted = [PLACES[1], PLACES[3]]
        for fleets in [wanted, [[Ship(0, 1, "h", 2)], ["A4 h 2"]], file, str(file), lambda rng: rng.choice(wanted)]:
            with self.subTest(fleets):
                env = gymnasium.make(NAME, rules=ROW, fleets=fleets)
                self.assertEqual({fleet_of_a_game(env, seed=seed) for seed in range(20)}, set(wanted))
                found = dreadfish.evaluate(first_unshot, ROW, fleets=fleets, games=20)
                self.assertEqual(found.shots_by_game.tolist(), [PLACES.index(fleet) + 2 for fleet in found.fleets])
                self.assertEqual(set(found.fleets), set(wanted))
                data = dreadfish.dataset(20, ROW, fleets=fleets, seed=1)
                self.assertEqual({fleet.argmax() for fleet in data.fleets}, {1, 3})
                dreadfish.duel.env(ROW, fleets=fleets).step(0)

    def test_a_file_may_come_from_a_spreadsheet(self):
        file = self.folder() / "fleets.csv"
        file.write_bytes('\ufeff"0 0 h 2, 2 0 h 1"\r\n,,\r\n1 0 h 2,2 2 h 1,\r\n'.encode())
        found = dreadfish.evaluate(first_unshot, "size 3x3 fleet 2,1", fleets=file, games=2)
        self.assertEqual(found.fleets, ["0 0 h 2, 2 0 h 1", "1 0 h 2, 2 2 h 1"])

    def test_the_worst_fleet_can_be_trained_on(self):
        worst = dreadfish.evaluate(first_unshot, ROW, worst=500).worst_fleet
        self.assertEqual(fleet_of_a_game(gymnasium.make(NAME, rules=ROW, fleets=worst)), PLACES[3])
        env = gymnasium.make(NAME, rules=ROW, fleets=PLACES[0])
        self.assertEqual(fleet_of_a_game(env, options={"fleet": worst}), PLACES[3])
        self.assertEqual(fleet_of_a_game(pickle.loads(pickle.dumps(env))), PLACES[0])

    def test_a_duel_ends_with_the_fleet_that_each_player_shot_at(self):
        duel = dreadfish.duel.env(ROW, fleets=PLACES)
        for seed in range(10):
            duel.reset(seed=seed)
            while not duel.terminations[duel.agent_selection]:
                self.assertEqual(duel.last()[4], {})
                duel.step(first_unshot(duel.last()[0]["observation"]))
            winner = max(duel.rewards, key=duel.rewards.get)
            first_hit = (duel.observe(winner)["observation"][0] == dreadfish.HIT).argmax()
            self.assertEqual(duel.infos[winner], {"fleet": PLACES[first_hit]})

    def test_a_level_that_would_ignore_a_prior_refuses_it(self):
        self.assertRaisesRegex(ValueError, "only level 9", dreadfish.Shooter, ROW, level=8, prior=[[1, 2, 3, 4, 5]])

    def test_a_list_is_evaluated_in_whole_rounds(self):
        self.assertEqual(dreadfish.evaluate(first_unshot, ROW, fleets=PLACES[:3]).fleets, PLACES[:3] * 67)

    def test_what_is_wrong_is_named(self):
        file = self.folder() / "fleets.txt"
        file.write_text(f"# Two\n{PLACES[0]}\n0 4 h 2\n")
        for fleets, words in [
            (file, "fleets.txt, line 3: .*board"),
            ([PLACES[0], "0 0 h"], "fleet 2: "),
            ([], "no fleet"),
            ("absent.txt", "absent.txt"),
            (DOCS / "board.png", "board.png is no UTF-8"),
            (np.ones((2, 1, 5), dtype=np.uint8), "array of numbers is no fleet"),
            ("unifrom", "uniform"),
            (7, "fleets is 7"),
            (lambda _: None, "None is no fleet"),
        ]:
            with self.subTest(words), self.assertRaisesRegex((ValueError, TypeError, OSError), words):
                dreadfish.dataset(1, ROW, fleets=fleets)
        env = gymnasium.make(NAME, rules=ROW)
        self.assertRaisesRegex(ValueError, "no option 'ships'", env.reset, options={"ships": PLACES[0]})


class Priors(Case):
    WEIGHTS = [[1, 1, 1, 2, 4]]  # noqa: RUF012
    CHANCES = np.array([[1, 2, 3, 10, 8]]) / 12

    def test_weights_give_the_same_odds_everywhere_and_no_mirror_image_shares_them(self):
        engine = Engine()
        engine.newgame(ROW)
        engine.prior(np.array(self.WEIGHTS))
        np.testing.assert_allclose(pickle.loads(pickle.dumps(engine)).heatmap(), self.CHANCES, atol=1e-6)
        maps = dreadfish.heatmaps(["", "A1 miss", "A5 miss"], ROW, prior=self.WEIGHTS).chances
        np.testing.assert_allclose(maps[0], self.CHANCES, atol=1e-6)
        np.testing.assert_allclose(maps[1:, 0], [np.array([0, 1, 3, 10, 8]) / 11, [0.25, 0.5, 0.75, 0.5, 0]], atol=1e-6)
        self.assertEqual(dreadfish.Shooter(ROW, prior=self.WEIGHTS)(np.zeros((3, 1, 5))), 3)
        data = dreadfish.dataset(1000, ROW, prior=self.WEIGHTS, seed=1)
        at_start = data[~data.observations.any(axis=(1, 2, 3))]
        np.testing.assert_allclose((at_start.fleets > 0).mean(axis=0), self.CHANCES, atol=0.05)
        self.assertRaisesRegex(dreadfish.Refusal, "prior off", engine.newgame, "classic")
        engine.prior("uniform")
        pickle.loads(pickle.dumps(engine)).newgame("classic")

    def test_a_prior_is_fitted_to_more_fleets_than_a_line_holds(self):
        fleets = [PLACES[0], PLACES[1], *[PLACES[2]] * 2, *[PLACES[3]] * 8]
        engine = Engine()
        engine.newgame(ROW)
        engine.prior(sorted(fleets * 2000))
        self.assertRaisesRegex(ValueError, "fleet 12001", engine.prior, [*[PLACES[0]] * 12000, "0 0 h 3"])
        np.testing.assert_allclose(pickle.loads(pickle.dumps(engine)).heatmap(), self.CHANCES, atol=2e-3)

    def test_what_is_wrong_is_named(self):
        for prior, words in [([[1, 2]], "1 rows of 5"), ([[1, 1, 1, 1, np.nan]], "0 4"), ([1, 2], "rows"), (3, "rows")]:
            self.assertRaisesRegex((ValueError, TypeError), words, dreadfish.heatmaps, [""], ROW, prior=prior)


class Batches(Case):
    def test_a_batch_finds_the_same_in_a_call_a_step(self):
        sizes = []

        def policy(observations):
            sizes.append(len(observations))
            return observations[:, 0].reshape(len(observations), -1).argmin(axis=1)

        rules = "size 4x4 fleet 3,2"
        alone = dreadfish.evaluate(first_unshot, rules, games=50, worst=500)
        self.assertEqual(dreadfish.evaluate(policy, rules, games=50, worst=500, batch=8), alone)
        self.assertEqual(max(sizes), 8)
        sizes.clear()
        found = dreadfish.evaluate(policy, rules, games=50, batch=True)
        np.testing.assert_equal(found.shots_by_game, alone.shots_by_game)
        self.assertEqual((len(sizes), sum(sizes)), (found.shots_by_game.max(), found.shots_by_game.sum()))
        self.assertEqual(found.level9_by_game.mean(), found.level9.mean)
        plot = xml.etree.ElementTree.fromstring(re.search("<svg.*</svg>", found._repr_html_())[0])
        self.assertIn("level 9", plot.itertext())
        self.assertRaisesRegex(ValueError, "1 cells for 50", dreadfish.evaluate, lambda _: [0], games=50, batch=True)
        self.assertRaisesRegex(TypeError, "a cell for each", dreadfish.evaluate, first_unshot, batch=True)

    def test_an_engine_takes_an_observation(self):
        data = dreadfish.dataset(1, "hasbro", seed=1)
        engine = Engine()
        engine.newgame("hasbro")
        engine.position(data.observations[20])
        np.testing.assert_allclose(engine.heatmap(), data.chances[20], atol=1e-6)
        self.assertRaisesRegex(ValueError, r"\(3, 10, 10\)", engine.position, data.observations)


class DataSets(Case):
    def test_they_are_indexed_as_arrays_are(self):
        data = dreadfish.dataset(3, "compact", level=2, seed=1)
        self.assertEqual([int(position["shots"]) for position in data], data.shots.tolist())
        np.testing.assert_equal(data[-1]["observations"], data.observations[-1])
        for which in [slice(2, 9), data.games == 1, [4, 0], []]:
            np.testing.assert_equal(data[which].fleets, data.fleets[which])
            self.assertEqual(data[which].rules, data.rules)
        np.testing.assert_equal(data[np.where(data.games == 1)].shots, data.shots[data.games == 1])
        for which in [True, np.argwhere(data.games == 1), "chances"]:
            self.assertRaisesRegex(TypeError, "a flat list", data.__getitem__, which)

    def test_no_damaged_byte_goes_unnoticed(self):
        data = dreadfish.dataset(4, "size 6x6 fleet 3,2", seed=1)
        path = self.folder() / "data.npz"
        data.save(path)
        whole = path.read_bytes()
        for index in [*range(400, 700), *range(len(whole) - 200, len(whole))]:
            path.write_bytes(whole[:index] + bytes([whole[index] ^ 1]) + whole[index + 1 :])
            with contextlib.suppress(ValueError):
                np.testing.assert_equal(vars(Dataset.load(path)), vars(data))
        dataclasses.replace(data, games=data.games[:3]).save(path)
        self.assertRaisesRegex(ValueError, r"damaged: games .* \(3,\)", Dataset.load, path)

    def test_they_are_saved_whole_and_a_bad_file_is_named(self):
        data = dreadfish.dataset(2, "planes", level=8, heads=True, seed=1)
        path = self.folder() / "data"
        data[:1].save(path)
        data.save(path)
        self.assertEqual(list(path.parent.iterdir()), [path])
        np.testing.assert_equal(vars(Dataset.load(path)), vars(data))
        whole = path.read_bytes()
        for damaged, words in [(whole[:-99], "damaged"), (b"", "no data set"), (whole[:900] + whole[999:], "damaged")]:
            path.write_bytes(damaged)
            self.assertRaisesRegex(ValueError, words, Dataset.load, path)
        np.savez(path, format="dreadfish-dataset", version=2)
        self.assertRaisesRegex(ValueError, "version 2", Dataset.load, f"{path}.npz")

    def test_a_file_of_version_1_opens(self):
        data = Dataset.load(DOCS.parent / "tests" / "stored" / "dataset-1.npz")
        np.testing.assert_equal(dreadfish.heatmaps(data.observations, data.rules).chances, data.chances)
        self.assertEqual([game for game, _ in itertools.groupby(data.games)], [0, 1])

    def test_the_duel_needs_no_import_of_its_own(self):
        done = run(sys.executable, "-c", "import dreadfish; dreadfish.duel.env()")
        self.assertEqual(done.returncode, 0, done.stderr)
