"""Dreadfish as a policy: an opponent to train against, or a yardstick."""

from typing import Any

import numpy as np
from _dreadfish import native
from numpy.typing import ArrayLike

from .engine import Engine
from .observations import Observation, checked
from .priors import Prior
from .values import Refusal


class Shooter:
    """A policy that sees only the observation, so it has no lots to keep for safe play."""

    def __init__(
        self, rules: str = "classic", *, level: int = 9, prior: Prior = "uniform", seed: int | None = None
    ) -> None:
        self._rules, _, self._columns, _ = native.describe(rules, True)
        self._engine = Engine()
        self._engine.setoption("Prior", "uniform")
        self._engine.setoption("Level", level)
        if seed is not None:
            self._engine.setoption("Seed", seed)
        self._engine.newgame(self._rules)
        if level != 9 and not (isinstance(prior, str) and prior == "uniform"):
            raise ValueError(f"only level 9 follows a prior, and the level is {level}")
        self._engine.prior(prior)

    def __call__(self, observations: ArrayLike) -> Any:
        """The number of a cell for one observation, or an array of such numbers for a stack of them."""
        array = np.asarray(observations)
        if array.ndim != 4:
            return self._choose(checked(array, self._rules, 3))
        return np.array([self._choose(one) for one in checked(array, self._rules, 4)], dtype=np.int64)

    def _choose(self, observation: Observation) -> int:
        results = native.results(observation.ravel(), self._rules)
        with self._engine._alone():
            self._engine.position(results)
            try:
                row, column = self._engine.go().cells[0]
            except Refusal as refusal:
                if refusal.code != "state":
                    raise
                # The game is over. A vector environment still wants an action for it, and ignores that.
                return int(np.argmin(observation[0]))
        return row * self._columns + column
