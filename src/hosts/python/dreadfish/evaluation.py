"""How well a policy shoots."""

import html
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from _dreadfish import native
from numpy.typing import ArrayLike, NDArray

from . import drawing
from .fleets import Fleets, dealer_for
from .observations import Observation, Policy
from .text import listed, read_ships
from .values import AnyShip
from .work import LARGEST_SEED, progress_bar, whole

USUAL_GAMES = 200
USUAL_BATCH = 1024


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
    shots_by_game: NDArray[np.int64] = field(compare=False)
    level9_by_game: NDArray[np.int64] = field(compare=False)
    fleets: list[str] = field(compare=False)  # The fleet of each game.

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

    def _repr_html_(self) -> str:
        plot = drawing.games_won({"the policy": self.shots_by_game, "level 9": self.level9_by_game})
        return f"<pre>{html.escape(repr(self))}</pre>{plot}"


def _for_stacks(policy: Policy, batch: bool | int) -> tuple[Callable[[Observation], list[Any]], int]:
    """The `policy` as a function of several observations, and how many it takes at once."""
    if batch is False:
        return (lambda stack: [policy(stack[0])]), 1

    def choose(stack: Observation) -> list[Any]:
        chosen = policy(stack)
        cells = chosen.tolist() if hasattr(chosen, "tolist") else chosen
        if isinstance(cells, str) or not isinstance(cells, Iterable):
            raise TypeError(f"with batch, the policy returns a cell for each observation, and not {chosen!r}")
        return list(cells)

    return choose, USUAL_BATCH if batch is True else whole("batch", batch, 1)


def evaluate(
    policy: Policy,
    rules: str = "classic",
    *,
    games: int | None = None,
    fleets: Fleets = "uniform",
    batch: bool | int = False,
    seed: int = 0,
    worst: bool | int = False,
    progress: bool = True,
) -> Evaluation:
    """Has the `policy`, a function from an observation to a cell, sink a fleet in each of the `games`.

    By default there are 200 games, or for a list of `fleets` the fewest whole rounds of it that have as many.
    With `batch` the policy takes a stack of up to 1,024 observations, or as many as `batch` says, and returns their cells.
    `worst` also searches for the fleet that costs the policy most: in 5,000 games, or in as many as `worst` says.
    """
    if not callable(policy):
        raise TypeError(f"policy is {policy!r}; expected a function from an observation to a cell")
    dealer, stacked = dealer_for(fleets, rules), _for_stacks(policy, batch)
    if games is None:
        each_round = len(dealer.listed()) or 1
        games = math.ceil(USUAL_GAMES / each_round) * each_round
    games, seed = whole("games", games, 2), whole("seed", seed, 0, LARGEST_SEED)
    search = 5000 if worst is True else worst and whole("worst", worst, 500)
    with progress_bar(games, "games", progress) as playing, progress_bar(games, "reviews", progress) as reviewing:
        rows = native.evaluate(stacked, dealer, games, seed, [playing, reviewing])
    shots, level9, hunting, finishing = np.array([figures for _, figures in rows]).T
    worst_fleet, against_it = None, None
    if search:
        with progress_bar(search, "games", progress) as searching:
            fleet, lengths = native.worst_fleet(stacked, dealer, search, seed, searching)
        worst_fleet, against_it = read_ships(fleet), _mean_of(lengths)
    return Evaluation(
        shots=_mean_of(shots),
        level9=_mean_of(level9),
        extra=_mean_of(shots - level9),
        hunting=_mean_of(hunting),
        finishing=_mean_of(finishing),
        worst_fleet=worst_fleet,
        worst=against_it,
        shots_by_game=shots.astype(np.int64),
        level9_by_game=level9.astype(np.int64),
        fleets=[fleet for fleet, _ in rows],
    )
