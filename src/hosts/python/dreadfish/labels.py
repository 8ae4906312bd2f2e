"""The exact odds of many positions, as numpy arrays."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from _dreadfish import native
from numpy.typing import ArrayLike, NDArray

from .observations import Observation, checked
from .work import LARGEST_SEED, progress_bar, thread_count, whole

PRIORS_WITH_FLEETS = ["uniform", "human", "hidden"]


@dataclass(frozen=True, eq=False)
class HeatMaps:
    """Each array has an entry for each position."""

    chances: NDArray[np.float32]  # (N, rows, columns): the chance of a ship on each cell, or with `heads` of a head.
    exact: NDArray[np.bool_]  # False where there were too many layouts to count, so that they were sampled.
    layouts: NDArray[np.float64]  # How many layouts fit, or NaN if they were sampled.
    error: NDArray[np.float64]  # The largest standard error of a chance, or 0.

    def __len__(self) -> int:
        return len(self.chances)


@dataclass(frozen=True, eq=False)
class Dataset(HeatMaps):
    """The position before each shot of some games, with its odds. A cell is its number in reading order."""

    observations: Observation  # (N, 3, rows, columns)
    best_shots: NDArray[np.int64]  # The shots that level 9 would fire.
    shots: NDArray[np.int64]  # The shots that were fired.
    fleets: NDArray[np.uint8]  # (N, rows, columns): the number of the ship on each cell, or 0.
    games: NDArray[np.int64]  # Each position's game, from 0. Split by game, as its positions are alike.


def heatmaps(
    positions: Iterable[str] | ArrayLike,
    rules: str = "classic",
    *,
    prior: str = "uniform",
    heads: bool = False,
    threads: int | None = None,
    progress: bool = True,
) -> HeatMaps:
    """The odds of each position: a text such as "B7 hit, C3 miss" or "..x/o..", or an observation."""
    if isinstance(positions, str):
        raise TypeError(f"positions is one text; put it in a list: [{positions!r}]")
    if not isinstance(positions, Iterable):
        raise TypeError(f"positions is {positions!r}; expected texts or observations")
    listed = positions if isinstance(positions, np.ndarray) else list(positions)
    texts = [position for position in listed if isinstance(position, str)]
    if texts and len(texts) < len(listed):
        raise TypeError("positions has both texts and other things")
    given = texts if len(texts) == len(listed) else checked(np.asarray(listed), rules, 4).ravel()
    with progress_bar(len(listed), "positions", progress) as tell:
        chances, (layouts, error) = native.heatmaps(given, rules, (prior, heads), thread_count(threads), tell)
    return HeatMaps(chances, ~np.isnan(layouts), layouts, error)


def dataset(
    games: int,
    rules: str = "classic",
    *,
    level: int = 9,
    prior: str = "uniform",
    heads: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Dataset:
    """Has the engine play `games` at that `level`. The fleets are drawn as the `prior` supposes, so the odds are true.

    Without a `seed` the games are new at every call.
    """
    if prior not in PRIORS_WITH_FLEETS:
        raise ValueError(f"prior is {prior!r}; fleets can be drawn for {', '.join(PRIORS_WITH_FLEETS)}")
    games, level = whole("games", games, 0), whole("level", level, 1, 9)
    seed = secrets.randbits(64) if seed is None else whole("seed", seed, 0, LARGEST_SEED)
    with progress_bar(games, "games", progress) as tell:
        made = native.dataset(games, rules, level, (prior, heads), seed, thread_count(threads), tell)
    observations, fleets, (chances, (layouts, error)), numbers = made
    best_shots, shots, game_numbers = numbers.T.copy()
    return Dataset(chances, ~np.isnan(layouts), layouts, error, observations, best_shots, shots, fleets, game_numbers)
