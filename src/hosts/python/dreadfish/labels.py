"""The exact odds of many positions, as numpy arrays."""

import os
import secrets
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from _dreadfish import native
from numpy.typing import ArrayLike, NDArray

from .fleets import Fleets, dealer_for
from .observations import Observation, checked
from .priors import Prior, ask, session_under
from .work import LARGEST_SEED, progress_bar, thread_count, whole

PRIORS_WITH_FLEETS = ["uniform", "human", "hidden"]  # These are also the names of placements.
MOST_LAYOUTS = 10_000  # That one command draws.
FORMAT, VERSION = "dreadfish-dataset", 1


@dataclass(frozen=True, eq=False)
class HeatMaps:
    """Each array has an entry for each position."""

    chances: NDArray[np.float32]  # (N, rows, columns): the chance of a ship on each cell, or with `heads` of a head.
    exact: NDArray[np.bool_]  # False where there were too many layouts to count, so that they were sampled.
    layouts: NDArray[np.float64]  # How many layouts fit, or NaN if they were sampled.
    error: NDArray[np.float64]  # The largest standard error of a chance, or 0.

    def __len__(self) -> int:
        return len(self.chances)

    def _arrays(self) -> dict[str, NDArray[Any]]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def __getitem__(self, which: Any) -> Any:
        """One position as a dictionary, as a `DataLoader` wants it. A slice, a mask or indices give a smaller set."""
        if isinstance(which, tuple) and len(which) == 1:
            which = which[0]  # As `numpy.where` gives it.
        if isinstance(which, str | tuple | bool) or np.ndim(which) > 1:
            raise TypeError("expected a position's number, a slice, a mask or a flat list; arrays are attributes")
        if not isinstance(which, slice):
            which = np.asarray(which) if np.size(which) else slice(0)
        chosen: dict[str, Any] = {name: array[which] for name, array in self._arrays().items()}
        return replace(self, **chosen) if chosen["exact"].ndim else chosen


@dataclass(frozen=True, eq=False)
class Dataset(HeatMaps):
    """The position before each shot of some games, with its odds. A cell is its number in reading order."""

    observations: Observation  # (N, 3, rows, columns)
    best_shots: NDArray[np.int64]  # The shots that level 9 would fire.
    shots: NDArray[np.int64]  # The shots that were fired.
    fleets: NDArray[np.uint8]  # (N, rows, columns): the number of the ship on each cell, or 0.
    games: NDArray[np.int64]  # Each position's game, from 0. Split by game, as its positions are alike.
    rules: str = ""  # Spelled out.
    heads: bool = False

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes numpy's `.npz`. A file that is there already stays whole until the new one is."""
        draft = Path(f"{os.fspath(path)}.{secrets.token_hex(4)}.part")
        try:
            with draft.open("xb") as file:
                np.savez_compressed(file, format=FORMAT, version=VERSION, **vars(self))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Dataset":
        """Reads what `save` wrote."""
        with open(path, "rb") as file:
            try:
                # numpy stops at the end that an array's header claims, which may be before the checksum.
                if part := zipfile.ZipFile(file).testzip():
                    raise ValueError(f"{part} has a wrong checksum")
                stored: dict[str, Any] = dict(np.lib.npyio.NpzFile(file))
            except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
                raise ValueError(f"{path} is no data set, or is damaged: {error}") from error
        if str(stored.get("format")) != FORMAT:
            raise ValueError(f"{path} is no data set of Dreadfish's")
        if str(stored.get("version")) != str(VERSION):
            raise ValueError(f"{path} is a data set of version {stored.get('version')}; this release reads {VERSION}")
        names = [field.name for field in fields(cls)]
        if missing := [name for name in names if name not in stored]:
            raise ValueError(f"{path} is damaged: it has no {', '.join(missing)}")
        data = cls(**{name: stored[name] if stored[name].ndim else stored[name].item() for name in names})
        try:
            data._check_shapes()
        except (TypeError, ValueError) as error:
            raise ValueError(f"{path} is damaged: {error}") from error
        return data

    def _check_shapes(self) -> None:
        _, rows, columns, _ = native.describe(self.rules, True)
        boards = {"chances": (rows, columns), "fleets": (rows, columns), "observations": (3, rows, columns)}
        for name in (field.name for field in fields(self) if field.name not in ("rules", "heads")):
            array, shape = np.asarray(getattr(self, name)), (len(self), *boards.get(name, ()))
            if array.shape != shape or array.dtype.kind not in "biuf":
                raise ValueError(f"{name} is {array.dtype} of the shape {array.shape}; expected numbers of {shape}")


def heatmaps(
    positions: Iterable[str] | ArrayLike,
    rules: str = "classic",
    *,
    prior: Prior = "uniform",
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
    session = session_under(prior, rules)
    with progress_bar(len(listed), "positions", progress) as tell:
        chances, (layouts, error) = native.heatmaps(given, session, heads, thread_count(threads), tell)
    return HeatMaps(chances, ~np.isnan(layouts), layouts, error)


def dataset(
    games: int,
    rules: str = "classic",
    *,
    level: int = 9,
    fleets: Fleets | None = None,
    prior: Prior = "uniform",
    heads: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Dataset:
    """Has the engine play `games` at that `level`, and labels them with the odds under the `prior`.

    Unless `fleets` are given, they are drawn as the prior supposes, so the odds are true. Without a `seed` the games are
    new at every call.
    """
    games, level = whole("games", games, 0), whole("level", level, 1, 9)
    seed = secrets.randbits(64) if seed is None else whole("seed", seed, 0, LARGEST_SEED)
    rules = native.describe(rules, True)[0]
    session = session_under(prior, rules)
    if fleets is None:
        fleets = prior if isinstance(prior, str) and prior in PRIORS_WITH_FLEETS else _drawn(session, games, seed)
    dealer = dealer_for(fleets, rules)
    with progress_bar(games, "games", progress) as tell:
        made = native.dataset(games, dealer, level, (session, heads), seed, thread_count(threads), tell)
    observations, ships, (chances, (layouts, error)), numbers = made
    best_shots, shots, game_numbers = numbers.T.copy()
    exact = ~np.isnan(layouts)
    return Dataset(chances, exact, layouts, error, observations, best_shots, shots, ships, game_numbers, rules, heads)


def _drawn(session: native.Session, games: int, seed: int) -> list[str]:
    """A fleet for each of the `games`, by the prior of the `session`."""
    ask(session, f"setoption name Seed value {seed}")
    fleets: list[str] = []
    while len(fleets) < max(games, 1):
        lines = ask(session, f"layouts {min(max(games - len(fleets), 1), MOST_LAYOUTS)}")
        fleets += [line.removeprefix("info layout ") for line in lines]
    return fleets
