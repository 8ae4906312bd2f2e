"""A client for Dreadfish, for a notebook or a GUI. See protocol.md. It needs Python 3.10 and nothing else.

with Engine() as engine:
    engine.result("B7", "hit")
    print(engine.go().cells)
"""

import contextlib
import os
import re
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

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


class Volley(NamedTuple):
    cells: Sequence[Cell | str]
    answers: Sequence[str]


@dataclass
class Reply:
    info: list[str]  # Without the word `info`.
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
    flaws: list[tuple[str, list[Ship]]]
    missing: list[int]


@dataclass
class Board:
    shots: list[Volley]
    misses: list[Cell]
    hits: list[Cell]
    doubt: list[Cell]
    wrecks: list[Cell]
    closed: list[Cell]
    sunk: list[Ship]
    afloat: list[int]
    afloat_is_exact: bool
    decks: int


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


class Engine:
    """One engine process, which is one player."""

    def __init__(self, path: str | os.PathLike[str] = "dreadfish") -> None:
        try:
            # In a process group of its own, the engine outlives the Ctrl-C that interrupts a notebook.
            self.process = subprocess.Popen(
                [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", start_new_session=True
            )
        except OSError as error:
            raise EngineError(f"cannot start {path}: {error.strerror}; put it on PATH, or give its path") from None
        assert self.process.stdin and self.process.stdout
        self._input = self.process.stdin
        self._output = self.process.stdout

    def __enter__(self) -> "Engine":  # noqa: PYI034 (typing.Self needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.process.kill()  # `quit` would wait for a search.
        self.process.wait()
        self._output.close()
        with contextlib.suppress(OSError):
            self._input.close()

    def send(self, command: str) -> Reply:
        """Send any one command, and wait for its reply."""
        if "\n" in command or "\r" in command:
            raise ValueError(f"a command is one line: {command!r}")
        words = command.replace("\ufeff", "").lower().split()
        if not words or words[0].startswith("#"):
            raise ValueError(f"a blank line or a comment gets no reply: {command!r}")
        # The loops are in methods of their own: in Python 3.13.0 an interrupt can slip past a `try` around a `while`.
        try:
            reply = self._exchange(command)
        except KeyboardInterrupt:
            try:
                self._catch_up()
            except KeyboardInterrupt:
                self.close()  # After a second interrupt, its replies could not be trusted to be in step.
            raise
        if reply.final.startswith("error "):
            code, _, message = reply.final.removeprefix("error ").partition(" ")
            raise Refusal(code, message, None if words[0] == "why" else self._why())
        return reply

    def setoption(self, name: str, value: str | int) -> None:
        self.send(f"setoption name {name} value {value}")

    def presets(self) -> dict[str, dict[str, str]]:
        """Each preset's rules by keyword, such as `presets()["classic"]["size"]`."""
        lines = [line.split() for line in self.send("presets").lines("preset")]
        return {name: _fields(rules) for name, *rules in lines}

    def newgame(self, rules: str = "") -> None:
        self.send(f"newgame {rules}")

    def place(self, ships: Iterable[Ship | str] = ()) -> None:
        """Add these ships, or with none given, all that are missing."""
        self.send(f"place {_listed(ships)}")

    def fleet(self) -> list[Ship]:
        return _ships(self._ask("fleet").final.removeprefix("fleet "))

    def checkfleet(self, ships: Iterable[Ship | str]) -> Verdict:
        reply = self._ask(f"checkfleet {_listed(ships)}")
        flaws = [line.partition(" ") for line in reply.lines("flaw")]
        missing = _lengths("".join(reply.lines("missing")))
        return Verdict(reply.final.split()[1], [(kind, _ships(culprits)) for kind, _, culprits in flaws], missing)

    def fire(self, *cells: Cell | str) -> list[str]:
        """Shoot at the engine's fleet. The answers are in the protocol's words, such as `sunk 3`."""
        return _answers(self._ask(f"fire {_listed(cells)}").final.removeprefix("volley "))

    def go(self, limit: str = "", candidates: int = 0) -> Advice:
        """The engine's shot. `limit` is such as `movetime 100`, and may add `shots` or `cells`."""
        reply = self._ask(f"go candidates {candidates} {limit}" if candidates else f"go {limit}")
        best = [_candidate(line) for line in reply.lines("candidate")]
        return Advice(_cells(reply.final.removeprefix("bestshot ")), best)

    def result(self, cell: Cell | str, answer: str) -> None:
        self.result_of_volley([cell], [answer])

    def result_of_volley(self, cells: Iterable[Cell | str], answers: Iterable[str]) -> None:
        self.send(f"result {_listed(cells)} found {_listed(answers)}")

    def position(self, results: str | Iterable[Volley] = "") -> None:
        """Replace all results, with text such as `B7 hit, C3 miss` or with a board's `shots`."""
        if not isinstance(results, str):
            results = "; ".join(f"{_listed(cells)} found {_listed(answers)}" for cells, answers in results)
        self.send(f"position {results}")

    def undo(self, kind: str = "") -> None:
        """Take back the last `fire` or `result`, or else the later of the two."""
        self.send(f"undo {kind}")

    def state(self) -> State:
        reply = self._ask("state")
        fields = _fields(reply.final.split()[1:])
        return State(
            engine=_board(reply, "engine"),
            opponent=_board(reply, "opponent"),
            winner=fields.get("winner"),
            turn=fields.get("turn"),
            shots=int(fields.get("shots", 0)),
            call=int(fields.get("call", 0)),
        )

    def heatmap(self, which: str = "") -> list[list[float]]:
        """Row by row, the chance of any ship, or of one such as `length 3` or `ship 1`."""
        rows = self.send(f"heatmap {which}").lines("row")
        return [[float(chance) for chance in re.findall(r"\b[01]\.\d{6}\b", row)] for row in rows]

    def layouts(self, count: int = 1) -> list[list[Ship]]:
        return [_ships(line) for line in self._ask(f"layouts {count}").lines("layout")]

    def save(self) -> str:
        return self.send("save").final.removeprefix("save ")

    def restore(self, game: str) -> None:
        self.send(f"restore {game}")

    def _ask(self, command: str) -> Reply:
        """Like `send`, but with cells as numbers whatever the option Notation says."""
        reply = self.send(command)
        return Reply([_in_numbers(line) for line in reply.info], _in_numbers(reply.final))

    def _why(self) -> Why | None:
        try:
            reply = self._ask("why")
        except Refusal:
            return None  # Not every engine knows `why`.
        head, _, cells = reply.final.partition(" cells")
        fields = _fields(head.split())
        if fields["why"] == "none":
            return None
        number = int(fields["number"]) if "number" in fields else None
        return Why(fields["why"], number, _cells(cells), reply.lines("choice"))

    def _exchange(self, command: str) -> Reply:
        self._write(command)
        info = []
        while (line := self._read()).partition(" ")[0] == "info":
            info.append(line[len("info ") :])
        return Reply(info, line)

    def _catch_up(self) -> None:
        """Cut a search short and drop its reply, however much of that has been read."""
        self._write("stop\nisready")
        last_two = ("", "")
        while last_two != ("ok", "readyok"):
            last_two = (last_two[1], self._read())

    def _write(self, line: str) -> None:
        if self._input.closed:
            raise EngineError("the engine has been closed")
        with contextlib.suppress(OSError):  # The read that follows reports a dead engine.
            self._input.write(line + "\n")
            self._input.flush()

    def _read(self) -> str:
        line: str = self._output.readline()
        if not line:
            self.close()
            raise EngineError(f"the engine has ended, with status {self.process.returncode}")
        return line.rstrip("\n")


def cell_name(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


def _listed(items: Iterable[Cell | Ship | str]) -> str:
    if isinstance(items, str):
        return items  # A list that is written out already.
    return ", ".join(item if isinstance(item, str) else " ".join(map(str, item)) for item in items)


def _in_numbers(text: str) -> str:
    return re.sub(r"\b([A-Z])(\d+)\b", lambda name: f"{ord(name[1]) - ord('A')} {int(name[2]) - 1}", text)


def _fields(words: list[str]) -> dict[str, str]:
    return dict(zip(words[::2], words[1::2]))


def _items(pattern: str, text: str) -> list[re.Match[str]]:
    """Match the start of each item of a list. What follows is left for later versions to define."""
    return [match for item in text.split(", ") if (match := re.match(pattern, item.strip()))]


def _cells(text: str) -> list[Cell]:
    return [(int(cell[1]), int(cell[2])) for cell in _items(r"(\d+) (\d+)", text)]


def _ships(text: str) -> list[Ship]:
    ships = _items(r"(\d+) (\d+) ([hv]) (\d+)", text)
    return [Ship(int(ship[1]), int(ship[2]), ship[3], int(ship[4])) for ship in ships]


def _answers(text: str) -> list[str]:
    return [answer[0] for answer in _items(r"(miss|hit|sunk( \d+)?)( ship \d+| at \d+ \d+ [hv])?", text)]


def _lengths(text: str) -> list[int]:
    return [int(length) for length in re.findall(r"\d+", text.partition(" ")[0])]


def _candidate(line: str) -> Candidate:
    row, column, *rest = line.split()
    fields = _fields(rest)
    left = float(fields["left"]) if "left" in fields else None
    return Candidate((int(row), int(column)), float(fields["chance"]), left, fields.get("basis"))


def _board(reply: Reply, side: str) -> Board:
    def line(key: str) -> str:
        return reply.lines(f"{side} {key}")[0]

    volleys = [volley.partition(" found ") for volley in line("shots").split("; ") if volley]
    certainty, _, lengths = line("afloat").partition(" ")
    return Board(
        shots=[Volley(_cells(cells), _answers(answers)) for cells, _, answers in volleys],
        misses=_cells(line("misses")),
        hits=_cells(line("hits")),
        doubt=_cells(line("doubt")),
        wrecks=_cells(line("wrecks")),
        closed=_cells(line("closed")),
        sunk=_ships(line("sunk")),
        afloat=_lengths(lengths),
        afloat_is_exact=certainty == "exactly",
        decks=int(line("decks").split()[0]),
    )
