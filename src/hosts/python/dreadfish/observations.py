"""What a shooter has been told, as an array. docs/python.md has the meaning of its three planes."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from _dreadfish import native
from numpy.typing import ArrayLike, NDArray

UNSHOT, MISS, HIT, SUNK, LAND = range(5)  # The values of the first plane.

Observation: TypeAlias = NDArray[np.uint8]
# A policy returns a cell: its number in reading order, (row, column), or a name such as "B7".
Policy: TypeAlias = Callable[[Observation], object]


def checked(observations: ArrayLike, rules: str, dimensions: int) -> Observation:
    """The `observations`, checked. One has 3 `dimensions`, and a stack of them 4. Any type of number will do."""
    _, rows, columns, _ = native.describe(rules, True)
    array = np.asarray(observations)
    if array.ndim != dimensions or array.shape[-3:] != (3, rows, columns):
        due = f"({'N, ' * (dimensions - 3)}3, {rows}, {columns})"
        raise ValueError(f"observations under these rules have the shape {due}, and not {array.shape}")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"observations hold numbers, and not {array.dtype}")
    if array.dtype != np.uint8:
        wrong = np.argwhere(~np.isin(array, np.arange(256)))
        if len(wrong):
            place = tuple(wrong[0].tolist())
            raise ValueError(f"observations hold whole numbers from 0 to 255, but {array[place]} is at {place}")
    return np.ascontiguousarray(array, dtype=np.uint8)
