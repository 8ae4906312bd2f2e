"""The fleets that a user gives: by a placement's name, as a list, in a file, or by a function."""

import csv
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from _dreadfish import native

from . import text
from .values import AnyShip

Fleet: TypeAlias = str | Iterable[AnyShip | str]  # Such as "0 0 h 3, 1 0 h 2", or its ships.
Fleets: TypeAlias = str | os.PathLike[str] | Iterable[Fleet] | Fleet | Callable[[np.random.Generator], Fleet]


def written(fleet: Fleet) -> str:
    if not isinstance(fleet, Iterable):
        raise TypeError(f"{fleet!r} is no fleet; expected a text such as '0 0 h 3, 1 0 h 2', or a list of ships")
    if isinstance(fleet, np.ndarray) and fleet.dtype.kind in "biuf":
        raise TypeError("an array of numbers is no fleet; expected a text such as '0 0 h 3, 1 0 h 2', or its ships")
    return text.listed(fleet)


@dataclass
class _Seeded:
    """A user's function as the native module calls it. Unlike a lambda, this can be pickled."""

    function: Callable[[np.random.Generator], Fleet]

    def __call__(self, seed: int) -> str:
        return written(self.function(np.random.default_rng(seed)))


def is_a_name(value: object) -> bool:
    """Whether `value` is one plain word, and so neither a fleet nor, without `./` before it, a file."""
    return isinstance(value, str) and value.isalpha()


def _is_a_ship(item: object) -> bool:
    return isinstance(item, tuple) and len(item) > 0 and not isinstance(item[0], Iterable)


def _lines_of(path: str | os.PathLike[str]) -> list[str]:
    """A spreadsheet puts a fleet in quotes, or gives each ship a column and pads the rows."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        try:
            return [",".join(filter(str.strip, row)) for row in csv.reader(file, skipinitialspace=True)]
        except (UnicodeDecodeError, csv.Error) as error:
            raise ValueError(f"{path} is no UTF-8 text with a fleet on each line: {error}") from error


def dealer_for(fleets: Fleets, rules: str) -> native.Dealer:
    """A list or a file is checked here, whole."""
    if isinstance(fleets, str) and is_a_name(fleets):
        return native.Dealer(rules, fleets)
    if callable(fleets):
        return native.Dealer(rules, _Seeded(fleets))
    if isinstance(fleets, str) and re.match(r"(?i)\s*(fleet +)?[a-z]?\d+[ ,]", fleets) and not os.path.isfile(fleets):
        return native.Dealer(rules, ("fleet", fleets.splitlines()))
    if isinstance(fleets, str | os.PathLike):
        return native.Dealer(rules, (f"{fleets}, line", _lines_of(fleets)))
    if not isinstance(fleets, Iterable):
        raise TypeError(f"fleets is {fleets!r}; expected a placement's name, a list, a file or a function")
    items: list[Any] = list(fleets)
    is_one_fleet = bool(items) and all(map(_is_a_ship, items))
    return native.Dealer(rules, ("fleet", [written(fleet) for fleet in ([items] if is_one_fleet else items)]))
