#!/usr/bin/env python3
"""Trains a small network on the exact odds, and measures it. It needs the dreadfish package and scikit-learn.

python3 docs/learn.py [GAMES]
"""

import sys

import dreadfish
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from sklearn.neural_network import MLPRegressor  # type: ignore[import-untyped]

REACH = 4  # The network sees a cell with all that lie so far from it.
CELLS_A_POSITION = 6  # A few cells of many positions teach more than all cells of a few.


def features(observation: dreadfish.Observation) -> NDArray[np.float32]:
    """For each cell: what is known of its row and column nearby, and how many ships of each length have sunk."""
    answers, lengths, _ = observation
    padded = np.pad(answers, REACH, constant_values=dreadfish.MISS)
    windows = sliding_window_view(padded, (2 * REACH + 1,) * 2).reshape(answers.size, 2 * REACH + 1, -1)
    nearby = np.hstack([windows[:, REACH, :], windows[:, :, REACH], windows[:, 3:6, 3:6].reshape(answers.size, -1)])
    sunk = [np.count_nonzero(lengths == length) for length in (2, 3, 4, 5)]
    open_hits = np.count_nonzero(answers >= dreadfish.HIT) - int(lengths.sum())
    overall = np.tile([*sunk, min(open_hits, 2)], (answers.size, 1))
    kinds = [nearby == kind for kind in (dreadfish.MISS, dreadfish.HIT, dreadfish.SUNK)]
    return np.hstack([*kinds, overall], dtype=np.float32)


def train(games: int) -> dreadfish.Policy:
    data = dreadfish.dataset(games, level=8, seed=0)
    random = np.random.default_rng(0)
    inputs, chances = [], []
    for observation, heat in zip(data.observations, data.chances):
        unshot = np.flatnonzero(observation[0] == dreadfish.UNSHOT)
        cells = [*random.choice(unshot, CELLS_A_POSITION - 1), unshot[heat.flat[unshot].argmax()]]
        inputs.append(features(observation)[cells])
        chances.append(heat.flat[cells])
    network = MLPRegressor(hidden_layer_sizes=(96, 48), max_iter=30, tol=1e-3, n_iter_no_change=8, random_state=0)
    network.fit(np.vstack(inputs), np.concatenate(chances))

    def policy(observation: dreadfish.Observation) -> int:
        unshot = np.flatnonzero(observation[0] == dreadfish.UNSHOT)
        return int(unshot[network.predict(features(observation)[unshot]).argmax()])

    return policy


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    print(dreadfish.evaluate(train(size), games=size))
