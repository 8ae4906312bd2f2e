"""Boards and results as pictures: SVG for a notebook, and text or pixels for an environment."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SIDE = 26  # The side of a cell, in pixels.
# Each kind of cell has a colour, and a sign for whoever cannot tell the colours apart.
LOOKS = {
    "water": ("#cfe6f5", ""),
    "ship": ("#8496a6", ""),
    "miss": ("#f4f9fc", "•"),
    "doubt": ("#c4ccd4", "?"),
    "hit": ("#f08a80", "x"),
    "sunk": ("#c9524a", "#"),
    "head": ("#8496a6", "@"),
    "land": ("#d8c48f", "^"),
}
ANSWERS = ["water", "miss", "hit", "sunk", "land"]  # The kinds of cell, by their values in an observation.


class Panel(NamedTuple):
    title: str
    looks: list[list[tuple[str, str]]]  # Row by row: the colour and the sign.


def marks_panel(title: str, rows: int, columns: int, marks: Mapping[str, Sequence[tuple[int, int]]]) -> Panel:
    """A later kind of `marks` covers an earlier one."""
    kinds = {cell: kind for kind, cells in marks.items() for cell in cells}
    return Panel(
        title, [[LOOKS[kinds.get((row, column), "water")] for column in range(columns)] for row in range(rows)]
    )


def heat_panel(title: str, chances: Sequence[Sequence[float]]) -> Panel:
    most = max((chance for row in chances for chance in row if 0 < chance < 1), default=1)

    def look(chance: float) -> tuple[str, str]:
        if chance in (0, 1):
            return LOOKS["hit" if chance else "miss"][0], f"{100 * chance:.0f}"
        return f"hsl({50 - 25 * chance / most:.0f},95%,{95 - 38 * chance / most:.0f}%)", f"{100 * chance:.0f}"

    return Panel(title, [[look(chance) for chance in row] for row in chances])


def svg(panels: Sequence[Panel]) -> str:
    rows, columns = len(panels[0].looks), len(panels[0].looks[0])
    width = max(columns + 2, 8)  # A panel's width in cells, with room for its title.
    parts = []
    for index, (title, looks) in enumerate(panels):
        left = index * width + 1
        parts.append(_label(title, left + (width - 3) / 2, 0))
        parts += [_label(str(column + 1), left + column, 1) for column in range(columns)]
        for row, line in enumerate(looks):
            parts.append(_label(chr(ord("A") + row), left - 1, row + 2))
            for column, (colour, sign) in enumerate(line):
                place = f'x="{(left + column) * SIDE}" y="{(row + 2) * SIDE}" width="{SIDE - 1}" height="{SIDE - 1}"'
                parts += [f'<rect {place} fill="{colour}"/>', _label(sign, left + column, row + 2)]
    return _picture(parts, len(panels) * width * SIDE, (rows + 2) * SIDE + 8)


def _picture(parts: Sequence[str], width: int, height: int) -> str:
    size = f'width="{width}" height="{height}"'
    font = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}><rect {size} fill="#fff"/>{"".join(parts)}</svg>'


def _label(words: str, column: float, row: float) -> str:
    return f'<text x="{(column + 0.5) * SIDE}" y="{(row + 0.65) * SIDE:.0f}">{words}</text>' if words else ""


def games_won(shots_by_game: Mapping[str, NDArray[np.int64]]) -> str:
    """For each of two shooters, the share of its games that it has won within so many shots."""
    left, top, width, height = 45, 15, 420, 200
    most = max(int(shots.max()) for shots in shots_by_game.values())

    def point(shots: float, share: float) -> tuple[float, float]:
        return round(left + width * shots / most, 1), round(top + height * (1 - share), 1)

    parts = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        _, y = point(0, share)
        parts.append(f'<path d="M{left} {y}h{width}" stroke="#ddd"/><text x="22" y="{y + 4}">{share:.0%}</text>')
    for shots in range(0, most + 1, next(step for step in (1, 2, 5, 10, 20, 50, 100) if most <= 12 * step)):
        parts.append(f'<text x="{point(shots, 0)[0]}" y="{top + height + 16}">{shots}</text>')
    parts.append(f'<text x="{left + width / 2}" y="{top + height + 34}">games won within so many shots</text>')
    strokes = ['stroke="#c9524a"', 'stroke="#2b6ca3" stroke-dasharray="5 3"']
    for index, ((name, lengths), stroke) in enumerate(zip(shots_by_game.items(), strokes)):
        steps = "".join("H{}V{}".format(*point(shots, (lengths <= shots).mean())) for shots in np.unique(lengths))
        y = top + 18 * (index + 1)
        path = f"M{left} {top + height}{steps}H{left + width}M{left + 10} {y - 4}h24"
        parts.append(f'<path d="{path}" fill="none" stroke-width="2" {stroke}/>')
        parts.append(f'<text x="{left + 40}" y="{y}" text-anchor="start">{name}</text>')
    return _picture(parts, left + width + 20, top + height + 44)


def as_text(observation: NDArray[np.uint8]) -> str:
    answers = observation[0].tolist()
    lines = ["  " + "".join(f"{column + 1:>3}" for column in range(len(answers[0])))]
    lines += [
        f" {chr(ord('A') + row)}" + "".join(f"  {'.ox#^'[at]}" for at in line) for row, line in enumerate(answers)
    ]
    return "\n".join(lines)


def as_pixels(observation: NDArray[np.uint8]) -> NDArray[np.uint8]:
    palette = np.array([list(bytes.fromhex(LOOKS[kind][0][1:])) for kind in ANSWERS], dtype=np.uint8)
    pixels: NDArray[np.uint8] = palette[observation[0]].repeat(SIDE, axis=0).repeat(SIDE, axis=1)
    pixels[::SIDE] = pixels[:, ::SIDE] = 255
    return pixels


MODES = ["human", "ansi", "rgb_array"]


def check_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ValueError(f"render_mode is {mode!r}; expected one of {', '.join(MODES)}")
    return mode


def render(mode: str | None, *observations: NDArray[np.uint8]) -> str | NDArray[np.uint8] | None:
    if mode == "rgb_array":
        return np.concatenate([as_pixels(observation) for observation in observations], axis=1)
    boards = "\n\n".join(map(as_text, observations))
    if mode == "human":
        print(boards, end="\n\n")
    return boards if mode == "ansi" else None
