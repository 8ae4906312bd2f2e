"""The protocol's text, written and read."""

import re
from collections.abc import Iterable

from .values import AnyShip, Board, Candidate, Cell, HeatMap, NamedShip, Reply, ShapedShip, Ship, Volley

SHAPE = "[x@./]+"


def listed(items: Iterable[Cell | AnyShip | str]) -> str:
    if isinstance(items, str):
        return items  # A list that is written out already.
    return ", ".join(map(_written, items))


def _written(item: Cell | AnyShip | str) -> str:
    if not isinstance(item, Iterable):
        raise TypeError(f"{item!r} is neither a cell such as (1, 6) or 'B7', nor a ship")
    return item if isinstance(item, str) else " ".join(map(str, item))


def in_numbers(text: str) -> str:
    return re.sub(r"\b([A-Z])(\d+)\b", lambda name: f"{ord(name[1]) - ord('A')} {int(name[2]) - 1}", text)


def read_fields(words: list[str]) -> dict[str, str]:
    return dict(zip(words[::2], words[1::2]))


def _items(pattern: str, text: str) -> list[re.Match[str]]:
    """Match the start of each item of a list. What follows is left for later versions to define."""
    return [match for item in text.split(", ") if (match := re.match(pattern, item.strip()))]


def read_cells(text: str) -> list[Cell]:
    return [(int(cell[1]), int(cell[2])) for cell in _items(r"(\d+) (\d+)", text)]


def read_ships(text: str) -> list[AnyShip]:
    return [_ship(*ship.groups()) for ship in _items(rf"(\d+) (\d+) (?:([hv]) (\d+)|({SHAPE}))", text)]


def _ship(row: str, column: str, direction: str, length: str, shape: str) -> AnyShip:
    return ShapedShip(int(row), int(column), shape) if shape else Ship(int(row), int(column), direction, int(length))


def read_answers(text: str) -> list[str]:
    return [answer[0] for answer in _items(rf"(miss|hit|sunk( \d+)?)( ship \d+| at \d+ \d+ ([hv]|{SHAPE}))?", text)]


def read_kinds(text: str) -> list[str]:
    return re.findall(rf"\d+|{SHAPE}", text.partition(" ")[0])


def read_lengths(text: str) -> list[int]:
    return [int(kind) if kind.isdigit() else ShapedShip(0, 0, kind).length for kind in read_kinds(text)]


def read_candidate(line: str) -> Candidate:
    row, column, *rest = line.split()
    fields = read_fields(rest)
    left = float(fields["left"]) if "left" in fields else None
    return Candidate((int(row), int(column)), float(fields["chance"]), left, fields.get("basis"))


def read_board(reply: Reply, side: str) -> Board:
    def line(key: str) -> str:
        return reply.lines(f"{side} {key}")[0]

    volleys = [volley.partition(" found ") for volley in line("shots").split("; ") if volley]
    certainty, _, lengths = line("afloat").partition(" ")
    return Board(
        shots=[Volley(read_cells(cells), read_answers(answers)) for cells, _, answers in volleys],
        misses=read_cells(line("misses")),
        hits=read_cells(line("hits")),
        doubt=read_cells(line("doubt")),
        wrecks=read_cells(line("wrecks")),
        closed=read_cells(line("closed")),
        sunk=read_ships(line("sunk")),
        afloat=read_lengths(lengths),
        afloat_is_exact=certainty == "exactly",
        decks=int(line("decks").split()[0]),
        ships=[_named_ship(ship) for ship in reply.lines(f"{side} ship")],
        kinds=read_kinds(lengths),
    )


def _named_ship(line: str) -> NamedShip:
    figures, _, name = line.partition(" name ")
    fields = read_fields(["number", *figures.split()])
    return NamedShip(int(fields["number"]), int(fields["length"]), int(fields["hits"]), name or None)


def read_heat_map(reply: Reply) -> HeatMap:
    rows = [[float(chance) for chance in re.findall(r"\b[01]\.\d{6}\b", row)] for row in reply.lines("row")]
    layouts = re.search(r"exact layouts (\d+)", reply.final)
    error = re.search(r"error ([\d.]+)", reply.final)
    return HeatMap(rows, int(layouts[1]) if layouts else None, float(error[1]) if error else 0.0)
