"""What an engine takes and gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from . import drawing

Cell = tuple[int, int]  # Row and column, from 0. An argument may also be a name, such as "B7".


class Ship(NamedTuple):
    row: int
    column: int
    direction: str  # "h" or "v"
    length: int

    @property
    def cells(self) -> list[Cell]:
        if self.direction == "h":
            return [(self.row, self.column + step) for step in range(self.length)]
        return [(self.row + step, self.column) for step in range(self.length)]


class ShapedShip(NamedTuple):
    """A ship that is not straight, or has a head. `row` and `column` are the top left corner of its box."""

    row: int
    column: int
    shape: str  # As it lies, such as "xxx/.x.".

    @property
    def cells(self) -> list[Cell]:
        return self._cells_marked("x@")

    @property
    def head(self) -> Cell | None:
        return next(iter(self._cells_marked("@")), None)

    @property
    def length(self) -> int:
        return len(self.cells)

    def _cells_marked(self, marks: str) -> list[Cell]:
        rows = enumerate(self.shape.split("/"), self.row)
        return [(row, column) for row, line in rows for column, mark in enumerate(line, self.column) if mark in marks]


AnyShip = Ship | ShapedShip


class Volley(NamedTuple):
    cells: Sequence[Cell | str]
    answers: Sequence[str]


@dataclass
class Reply:
    info: list[str]  # The info lines, without the word `info`.
    final: str

    def lines(self, key: str) -> list[str]:
        """The rest of each info line that starts with `key`."""
        return [line[len(key) + 1 :] for line in self.info if f"{line} ".startswith(f"{key} ")]


@dataclass
class Candidate:
    cell: Cell
    chance: float
    left: float | None
    basis: str | None


@dataclass
class Advice:
    cells: list[Cell]  # One cell, or a whole volley.
    candidates: list[Candidate]


@dataclass
class Verdict:
    verdict: str
    flaws: list[tuple[str, list[AnyShip]]]
    missing: list[int]


@dataclass
class NamedShip:
    number: int
    length: int
    hits: int
    name: str | None  # Such as "carrier", in Hasbro's fleet.


@dataclass
class Board:
    shots: list[Volley]
    misses: list[Cell]
    hits: list[Cell]
    doubt: list[Cell]
    wrecks: list[Cell]
    closed: list[Cell]
    sunk: list[AnyShip]
    afloat: list[int]
    afloat_is_exact: bool
    decks: int
    ships: list[NamedShip] = field(default_factory=list)  # The named ships, only under `tell name`.
    kinds: list[str] = field(default_factory=list)  # The ships of `afloat` as rules list them: "3" or "xxx/.x.".


@dataclass
class State:
    engine: Board
    opponent: Board
    winner: str | None
    turn: str | None
    shots: int
    call: int


@dataclass
class Why:
    reason: str
    number: int | None
    cells: list[Cell]
    choices: list[str]


class HeatMap(list[list[float]]):
    """Row by row, the chance of a ship. It is `exact`, with its number of `layouts`, or sampled with an `error`."""

    def __init__(self, rows: Iterable[list[float]], layouts: int | None, error: float) -> None:
        super().__init__(rows)
        self.exact = layouts is not None
        self.layouts = layouts
        self.error = error

    def __repr__(self) -> str:
        rows = super().__repr__()
        return rows if self.exact else f"{rows} (sampled, with a standard error of up to {self.error})"

    def _repr_svg_(self) -> str:
        title = f"{self.layouts:,} layouts" if self.exact else f"sampled, ±{100 * self.error:.1f}%"
        return drawing.svg([drawing.heat_panel(title, self)])


class EngineError(Exception):
    """The engine is missing, or has ended."""


class Refusal(Exception):
    """The engine answered `error CODE message`, changed nothing, and goes on."""

    def __init__(self, code: str, message: str, why: Why | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.why = why

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def cell_name(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"
