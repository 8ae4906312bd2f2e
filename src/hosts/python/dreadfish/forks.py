"""A forked process starts with copies of its parent's generators, and would repeat their random choices."""

import os


class ForkWatch:
    """Tells its owner of a fork. A pickled copy has not been forked, wherever it is loaded."""

    def __init__(self) -> None:
        self._process = os.getpid()

    def __reduce__(self) -> tuple[type["ForkWatch"], tuple[()]]:
        return ForkWatch, ()

    def has_forked(self) -> bool:
        """True at the first call in each forked process."""
        before, self._process = self._process, os.getpid()
        return before != self._process


class SeedWatch:
    """Tells an environment's `reset` when to start its generator anew."""

    def __init__(self) -> None:
        self._forks = ForkWatch()
        self._is_seeded = False

    def needs_entropy(self, seed: int | None) -> bool:
        """Whether this is the first reset in a fork, of an environment that was never given a `seed`."""
        self._is_seeded |= seed is not None
        return self._forks.has_forked() and not self._is_seeded
