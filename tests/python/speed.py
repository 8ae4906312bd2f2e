"""The package's speed, as docs/figures.md has it: python tests/python/speed.py BINARY

It needs popgym. Each figure is the best of a few turns, which alternate.
"""

import subprocess
import sys
import time
from pathlib import Path

import dreadfish
import gymnasium
import numpy as np
from popgym.envs.battleship import BattleshipMedium

NAME = "dreadfish/Battleship-v0"
POSITIONS = Path(__file__).resolve().parent.parent / "positions"
RANDOM = np.random.default_rng(0)


def rates(*workloads, turns=3):
    """Each workload returns how much it has done."""

    def rate(work):
        started = time.perf_counter()
        return work() / (time.perf_counter() - started)

    return np.max([[rate(work) for work in workloads] for _ in range(turns)], axis=0)


def stepping(env, cells):
    def work():
        steps = 0
        for _ in range(500):
            env.reset()
            for cell in cells:
                steps += 1
                _, _, won, cut_short, _ = env.step(cell)
                if won or cut_short:
                    break
        return steps

    return work


def environments():
    order = RANDOM.permutation(100).tolist()
    many = gymnasium.make_vec(NAME, num_envs=1024)
    many.reset(seed=0)
    actions = [np.full(1024, cell) for cell in order * 10]
    popgym, single, vector = rates(
        stepping(BattleshipMedium(), [divmod(cell, 10) for cell in order]),
        stepping(gymnasium.make(NAME).unwrapped, order),
        lambda: sum(np.count_nonzero(many.step(step)[1]) for step in actions),
    )
    print(
        f"steps a second: POPGym {popgym:.0f}, single {single / popgym:.1f} times, vector {vector / popgym:.0f} times"
    )


def against_bench(binary, name):
    path = POSITIONS / f"{name}-games.txt"
    lines = [line.split("|") for line in path.read_text().splitlines() if "|" in line and not line.startswith("#")]
    rules, texts = lines[0][0], [line[1] for line in lines]

    def bench():
        subprocess.run([binary, "bench", path], check=True, capture_output=True)
        return len(texts)

    def label(threads):
        return lambda: len(dreadfish.heatmaps(texts, rules, threads=threads, progress=False))

    alone, one, two = rates(bench, label(1), label(2))
    print(f"heatmaps of {name}-games: {one / alone:.2f} times bench, on two cores {two / alone:.2f}")


def whole_games(rules, games=1000):
    data = dreadfish.dataset(games, rules, seed=0, progress=False)
    [rate] = rates(lambda: len(dreadfish.heatmaps(data.observations, rules, threads=1, progress=False)), turns=1)
    print(f"labels a second in {games} {rules} games: {rate:.0f}")


if __name__ == "__main__":
    environments()
    for preset in ["classic", "russian"]:
        against_bench(sys.argv[1], preset)
    for preset in ["classic", "russian"]:
        whole_games(preset)
