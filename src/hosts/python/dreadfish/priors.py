"""A prior that a user gives, as the commands of the protocol that set it."""

import numbers
import os
from collections.abc import Iterable
from typing import Any, TypeAlias

from _dreadfish import native
from numpy.typing import ArrayLike

from .fleets import Fleet, dealer_for, is_a_name

# The name of a prior, a weight for each cell, or fleets to fit it to: as a list or in a file.
Prior: TypeAlias = str | ArrayLike | os.PathLike[str] | Iterable[Fleet]

LONGEST_LINE = 60_000  # The protocol takes a little more.


def _is_a_row(item: object) -> bool:
    return isinstance(item, list | tuple) and all(isinstance(value, numbers.Real) for value in item)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def commands(prior: Prior, rules: str) -> list[str]:
    if is_a_name(prior):
        return [f"setoption name Prior value {prior!s}", "prior off"]
    if getattr(prior, "ndim", 2) > 2:
        raise ValueError("a prior's weights have the shape (rows, columns), and these have more axes")
    given = _plain(prior)
    if not isinstance(given, str | os.PathLike):
        given = [_plain(item) for item in given] if isinstance(given, Iterable) else [given]
        if not all(isinstance(item, Iterable) for item in given):
            raise TypeError("a prior is a name, rows with a weight for each cell, or a list or a file of fleets")
        if given and all(map(_is_a_row, given)):
            return ["prior cells " + " / ".join(" ".join(repr(float(weight)) for weight in row) for row in given)]
    fleets = dealer_for(given, rules).listed()
    each = LONGEST_LINE // (max(map(len, fleets)) + 2)
    parts = ["; ".join(fleets[start : start + each]) for start in range(0, len(fleets), each)]
    return [f"prior {'add' if index else 'fleets'} {part}" for index, part in enumerate(parts)]


def session_under(prior: Prior, rules: str) -> native.Session:
    """An engine at the start of a game."""
    session = native.Session()
    rules = native.describe(rules, False)[0]
    for command in ["setoption name Prior value uniform", f"newgame {rules}", *commands(prior, rules)]:
        ask(session, command)
    return session


def ask(session: native.Session, command: str) -> list[str]:
    """The lines before the final one."""
    *lines, final = session.send(command)
    if final.startswith("error "):
        raise ValueError(f"prior: {final.split(' ', 2)[2]}")
    return lines
