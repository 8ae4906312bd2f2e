"""How well a policy shoots."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from _dreadfish import native
from numpy.typing import ArrayLike

from .observations import Policy
from .text import listed, read_ships
from .values import AnyShip
from .work import LARGEST_SEED, progress_bar, whole


class Mean(NamedTuple):
    mean: float
    error: float  # The standard error.
    games: int

    def __str__(self) -> str:
        return f"{self.mean:.2f} ± {self.error:.2f}"


def _mean_of(values: ArrayLike) -> Mean:
    array = np.asarray(values)
    return Mean(float(array.mean()), float(array.std(ddof=1)) / math.sqrt(len(array)), len(array))


@dataclass(frozen=True, repr=False)
class Evaluation:
    """How well a policy shoots. Every mean is in shots a game."""

    shots: Mean
    level9: Mean  # Level 9's shots on the same fleets.
    extra: Mean  # The policy's shots less level 9's, game by game.
    hunting: Mean  # What the policy's choices lose while no ship is wounded.
    finishing: Mean  # What the policy's choices lose while a ship is wounded.
    worst_fleet: list[AnyShip] | None
    worst: Mean | None  # The policy's shots against `worst_fleet`.

    def __repr__(self) -> str:
        lines = [
            f"shots           {self.shots}, in {self.shots.games} games",
            f"level 9         {self.level9}, on the same fleets",
            f"difference      {self.extra}",
            f"lost hunting    {self.hunting}",
            f"lost finishing  {self.finishing}",
        ]
        if self.worst and self.worst_fleet:
            lines.append(f"worst fleet     {self.worst}, in {self.worst.games} games: {listed(self.worst_fleet)}")
        return "\n".join(lines)


def evaluate(
    policy: Policy,
    rules: str = "classic",
    *,
    games: int = 200,
    fleets: str = "uniform",
    seed: int = 0,
    worst: bool | int = False,
    progress: bool = True,
) -> Evaluation:
    """Has the `policy`, a function from an observation to a cell, sink a fleet in each of the `games`.

    `worst` also searches for the fleet that costs the policy most: in 5,000 games, or in as many as `worst` says.
    """
    if not callable(policy):
        raise TypeError(f"policy is {policy!r}; expected a function from an observation to a cell")
    games, seed = whole("games", games, 2), whole("seed", seed, 0, LARGEST_SEED)
    search = 5000 if worst is True else worst and whole("worst", worst, 500)
    with progress_bar(games, "games", progress) as playing, progress_bar(games, "reviews", progress) as reviewing:
        rows = native.evaluate(policy, rules, fleets, games, seed, [playing, reviewing])
    shots, level9, hunting, finishing = np.array(rows).T
    worst_fleet, against_it = None, None
    if search:
        with progress_bar(search, "games", progress) as searching:
            fleet, lengths = native.worst_fleet(policy, rules, search, seed, searching)
        worst_fleet, against_it = read_ships(fleet), _mean_of(lengths)
    extra = _mean_of(shots - level9)
    return Evaluation(
        _mean_of(shots), _mean_of(level9), extra, _mean_of(hunting), _mean_of(finishing), worst_fleet, against_it
    )
