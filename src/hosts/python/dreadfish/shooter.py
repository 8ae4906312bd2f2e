"""Dreadfish as a policy: an opponent to train against, or a yardstick."""

from _dreadfish import native
from numpy.typing import ArrayLike

from .engine import Engine
from .observations import checked


class Shooter:
    """A policy that returns the number of its cell. It sees only the observation, so it draws no lots for safe play."""

    def __init__(self, rules: str = "classic", *, level: int = 9, seed: int | None = None) -> None:
        self._rules, _, self._columns, _ = native.describe(rules, True)
        self._engine = Engine()
        self._engine.setoption("Prior", "uniform")
        self._engine.setoption("Level", level)
        if seed is not None:
            self._engine.setoption("Seed", seed)
        self._engine.newgame(self._rules)

    def __call__(self, observation: ArrayLike) -> int:
        results = native.results(checked(observation, self._rules, 3).ravel(), self._rules)
        with self._engine._alone():
            self._engine.position(results)
            row, column = self._engine.go().cells[0]
        return row * self._columns + column
