"""Engines, shooters and environments in forks, copies and threads."""

import multiprocessing
import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import dreadfish
import gymnasium
import numpy as np
from common import COMMAND, Case, interrupted
from dreadfish import Engine, Shooter, duel

NAME = "dreadfish/Battleship-v0"
RULES = "size 4x4 fleet 2"
EMPTY = np.zeros((3, 10, 10), dtype=np.uint8)


def in_forks(work):
    """The different outcomes of `work` in four forks of this process."""
    forking = multiprocessing.get_context("fork")
    outcomes = forking.Queue()
    workers = [forking.Process(target=lambda: outcomes.put(str(work()))) for _ in range(4)]
    for worker in workers:
        worker.start()
    found = {outcomes.get(timeout=60) for _ in workers}
    for worker in workers:
        worker.join()
    return found


def fleet_of(engine):
    engine.newgame()
    engine.place()
    return engine.fleet()


class Forks(Case):
    def test_each_has_its_own_entropy(self):
        engine, shooter = Engine(), Shooter(level=1)
        fleet_of(engine)
        self.assertEqual(len(in_forks(lambda: fleet_of(engine))), 4)
        self.assertEqual(len(in_forks(lambda: fleet_of(Engine()))), 4)
        self.assertEqual(len(in_forks(lambda: [shooter(EMPTY) for _ in range(8)])), 4)
        self.assertEqual(len(in_forks(lambda: dreadfish.dataset(1, level=3, threads=1).fleets[0])), 4)

    def test_a_seed_holds(self):
        engine = Engine()
        engine.setoption("Seed", 5)
        self.assertEqual(in_forks(lambda: fleet_of(engine)), {str(fleet_of(engine))})

    def test_environments_deal_other_fleets_unless_they_have_a_seed(self):
        def of_single(env):
            env.reset()
            return [env.step(cell)[0][0].sum() for cell in range(50)]

        def of_vector(env):
            env.reset()
            return [env.step([cell, cell])[0][:, 0].sum() for cell in range(50)]

        def of_duel(env):
            env.reset()
            for cell in range(50):
                env.step(cell)
                env.step(cell)
            return [env.observe(agent)["observation"][0].tolist() for agent in env.possible_agents]

        crowded = "fleet 5,5,4,4,3,3,2,2"  # So that no fleet lies wholly in one half of the board.
        for env, hits in [
            (gymnasium.make(NAME, rules=crowded), of_single),
            (gymnasium.make_vec(NAME, num_envs=2, rules=crowded), of_vector),
            (duel.env(crowded), of_duel),
        ]:
            env.reset()
            self.assertEqual(len(in_forks(lambda env=env, hits=hits: hits(env))), 4)
            env.reset(seed=1)
            self.assertEqual(len(in_forks(lambda env=env, hits=hits: hits(env))), 1)

    def test_the_workers_of_an_async_vector_environment_shoot_apart(self):
        shooter = Shooter(level=1)

        class WithShots(gymnasium.Wrapper):
            def shots(self):
                return tuple(shooter(EMPTY) for _ in range(8))

        envs = gymnasium.vector.AsyncVectorEnv([lambda: WithShots(gymnasium.make(NAME))] * 4, context="fork")
        self.addCleanup(envs.close)
        self.assertEqual(len(set(envs.call("shots"))), 4)

    def test_a_process_answers_only_to_whoever_started_it(self):
        def refusal():
            with self.assertRaises(dreadfish.EngineError) as raised, engine:
                engine.send("isready")
            return raised.exception

        with Engine(COMMAND) as engine:
            self.assertIn("make a new Engine", in_forks(refusal).pop())
            self.assertEqual(engine.send("isready").final, "readyok")


class Copies(Case):
    def assert_goes_on_alike(self, engine, *commands):
        copy = pickle.loads(pickle.dumps(engine))
        self.addCleanup(copy.close)
        for command in ["isready", *commands]:
            self.assertEqual(copy.send(command), engine.send(command), command)
            self.assertEqual(copy.heatmap(), engine.heatmap(), command)

    def after_games(self, engine, ending):
        for _ in range(5):
            engine.newgame(RULES)
            engine.position("A1 hit, A2 sunk 2")
            engine.send(ending)
        engine.newgame(RULES)
        return engine

    def test_a_nameless_opponent_is_remembered(self):
        engine = self.after_games(Engine(), "gameover win")
        self.assertGreater(engine.heatmap()[0][0], 0.5)
        self.assert_goes_on_alike(engine, "D4 hit", "D3 sunk", f"newgame {RULES}", "profile off")
        with Engine(COMMAND) as outside, self.assertRaisesRegex(pickle.PicklingError, "nameless"):
            pickle.dumps(self.after_games(outside, "gameover win"))

    def test_a_game_in_progress_is_learnt_once(self):
        for path in [None, COMMAND]:
            for played, rest in [("", ["A1 hit", "A2 sunk"]), ("A1 hit", ["A2 sunk"]), ("A1 hit, A2 sunk", [])]:
                with self.subTest(path=path, played=played), Engine(path) as engine:
                    engine.send("opponent Rival")
                    engine.newgame(RULES)
                    engine.position(played)
                    self.assert_goes_on_alike(engine, *rest, f"newgame {RULES}")

    def test_all_opponents_are_kept_and_so_is_the_choice_of_none(self):
        engine = Engine()
        engine.send("opponent First")
        self.after_games(engine, "isready").send("D4 hit")
        engine.send("opponent Second")
        self.assert_goes_on_alike(engine, "D3 sunk", f"newgame {RULES}", "opponent First")
        for path in [None, COMMAND]:
            with Engine(path) as engine:
                engine.send("profile off")
                engine.newgame(RULES)
                self.assert_goes_on_alike(engine, "A1 hit", "A2 sunk", "gameover win", f"newgame {RULES}")


class Threads(Case):
    def test_one_shooter_serves_several(self):
        shooter = Shooter(level=1)

        def is_right(cell):
            observation = EMPTY.copy()
            observation[0, cell // 10, :] = observation[0, :, cell % 10] = dreadfish.MISS
            return observation[0].flat[shooter(observation)] == dreadfish.UNSHOT

        with ThreadPoolExecutor(8) as pool:
            self.assertTrue(all(pool.map(is_right, list(range(100)) * 20)))


class Interrupts(Case):
    def test_long_work_ends_within_a_move(self):
        # A whole game on this board takes minutes, so the bound tells a move from a game on any machine.
        rules = "size 26x26 fleet 6,5,5,4,4,3,3,2,2"
        for work in [
            lambda: dreadfish.dataset(4, rules, progress=False),
            lambda: dreadfish.evaluate(lambda seen: np.argmin(seen[0]), rules, games=4, progress=False),
        ]:
            started = time.monotonic()
            with interrupted(self, 1):
                work()
            self.assertLess(time.monotonic() - started, 15)


class Pictures(Case):
    def test_a_picture_needs_no_word_before_it(self):
        picture = "...../...../.xx../...../....."
        maps = dreadfish.heatmaps([picture, f"board {picture}", "C2 hit, C3 hit"], "size 5x5 fleet 3,2 tell hits")
        self.assertEqual(maps.layouts.tolist(), [103] * 3)
