"""One player, by the commands of protocol.md."""

import contextlib
import numbers
import pickle
import re
import subprocess
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, overload

import numpy as np
from _dreadfish import native
from numpy.typing import NDArray

from . import drawing, priors, text
from .forks import ForkWatch
from .links import Command, InProcess, Process
from .observations import checked
from .values import Advice, AnyShip, Board, Cell, HeatMap, Refusal, Reply, ShapedShip, State, Verdict, Volley, Why


class Engine:
    """Dreadfish within this process, or with a `path` or a list of arguments, any engine as a process of its own."""

    def __init__(self, path: Command | None = None) -> None:
        self._path = path
        self._link = InProcess() if path is None else Process(path)
        self._settings: dict[str, str] = {}  # The last `setoption` for each option.
        self._prior: list[str] = []  # The commands that have made the user's own prior.
        # "chosen" once an opponent was chosen, or "nameless" once the engine has begun to learn by itself.
        self._learns_from: str | None = None
        self._lock = threading.RLock()
        self._forks = ForkWatch()

    @property
    def process(self) -> "subprocess.Popen[str]":
        if not isinstance(self._link, Process):
            raise AttributeError("this engine has no process; Engine('dreadfish') would start one")  # noqa: TRY004
        return self._link.process

    def __enter__(self) -> "Engine":  # noqa: PYI034 (typing.Self needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._link.close()

    def send(self, command: str) -> Reply:
        """Send any one command, and wait for its reply."""
        if "\n" in command or "\r" in command:
            raise ValueError(f"a command is one line: {command!r}")
        words = command.replace("\ufeff", "").lower().split()
        if not words or words[0].startswith("#"):
            raise ValueError(f"a blank line or a comment gets no reply: {command!r}")
        with self._alone():
            *info, final = self._link.exchange(command)
            if final.startswith("error "):
                code, _, message = final.removeprefix("error ").partition(" ")
                raise Refusal(code, message, None if words[0] == "why" else self._why())
            self._note(command, words)
        return Reply([line[len("info ") :] for line in info], final)

    def _alone(self) -> contextlib.AbstractContextManager[bool]:
        """Keeps other threads away from the engine. In a fork, it first gives an engine with no seed new entropy."""
        if self._forks.has_forked() and isinstance(self._link, InProcess):
            self._lock = threading.RLock()  # A thread that held the old lock is gone.
            if not re.search(r"\d", self._settings.get("seed", "")):
                self.setoption("Seed", "random")
        return self._lock

    def _note(self, command: str, words: list[str]) -> None:
        """Keeps what a copy has to be told of a command that the engine has taken."""
        match words:
            case ["setoption", "name", option, *_] | ["setoption", option, *_]:
                self._settings[re.split("[=:]", option)[0]] = command
            case ["prior", "add", *_]:
                self._prior.append(command)
            case ["prior", *_]:
                self._prior = [command]
            case ["opponent", *_] | ["profile", "load" | "off", *_]:
                self._learns_from = "chosen"
            case ["incoming" | "gameover", *_]:
                self._learns_from = self._learns_from or "nameless"

    def setoption(self, name: str, value: str | int) -> None:
        self.send(f"setoption name {name} value {value}")

    def prior(self, prior: priors.Prior | None) -> None:
        """What to assume of the fleet under the rules in force: a prior's name, a weight for each cell, or fleets.

        A name sets the option Prior. `None` drops weights or fleets and goes back to that option, as is needed before a
        game on another board or with another fleet.
        """
        with self._alone():
            for command in ["prior off"] if prior is None else priors.commands(prior, self._rules()):
                self.send(command)

    def _rules(self) -> str:
        return self._ask("rules").final.removeprefix("rules ")

    def presets(self) -> dict[str, dict[str, str]]:
        """Each preset's rules by keyword, such as `presets()["classic"]["size"]`."""
        lines = [line.split() for line in self.send("presets").lines("preset")]
        return {name: text.read_fields(rules) for name, *rules in lines}

    def titles(self) -> dict[str, str]:
        """Each preset's title, for a list that people choose from."""
        lines = [line.partition(" ") for line in self.send("presets").lines("title")]
        return {name: title for name, _, title in lines}

    def newgame(self, rules: str = "") -> None:
        self.send(f"newgame {rules}")

    def place(self, ships: Iterable[AnyShip | str] = ()) -> None:
        """Add these ships, or with none given, all that are missing."""
        self.send(f"place {text.listed(ships)}")

    def fleet(self) -> list[AnyShip]:
        return text.read_ships(self._ask("fleet").final.removeprefix("fleet "))

    def checkfleet(self, ships: Iterable[AnyShip | str]) -> Verdict:
        reply = self._ask(f"checkfleet {text.listed(ships)}")
        flaws = [line.partition(" ") for line in reply.lines("flaw")]
        missing = text.read_lengths("".join(reply.lines("missing")))
        return Verdict(
            reply.final.split()[1], [(kind, text.read_ships(culprits)) for kind, _, culprits in flaws], missing
        )

    @overload
    def fire(self, row: int, column: int, /) -> list[str]: ...

    @overload
    def fire(self, *cells: Cell | str) -> list[str]: ...

    def fire(self, *cells: Any) -> list[str]:
        """Shoot at the engine's fleet. The answers are in the protocol's words, such as `sunk 3`."""
        is_one_cell = len(cells) == 2 and all(isinstance(part, numbers.Integral) for part in cells)
        reply = self._ask(f"fire {text.listed([cells] if is_one_cell else cells)}")
        return text.read_answers(reply.final.removeprefix("volley "))

    def go(self, limit: str = "", candidates: int = 0) -> Advice:
        """The engine's shot. `limit` is such as `movetime 100`, and may add `shots` or `cells`."""
        reply = self._ask(f"go candidates {candidates} {limit}" if candidates else f"go {limit}")
        best = [text.read_candidate(line) for line in reply.lines("candidate")]
        return Advice(text.read_cells(reply.final.removeprefix("bestshot ")), best)

    def result(self, cell: Cell | str, answer: str) -> None:
        self.result_of_volley([cell], [answer])

    def result_of_volley(self, cells: Iterable[Cell | str], answers: Iterable[str]) -> None:
        self.send(f"result {text.listed(cells)} found {text.listed(answers)}")

    def position(self, results: str | Iterable[Volley] | NDArray[Any] = "") -> None:
        """Replace all results, with text such as `B7 hit, C3 miss`, a board's `shots`, or an observation."""
        if hasattr(results, "__array__"):
            rules = self._rules()
            results = native.results(checked(np.asarray(results), rules, 3).ravel(), rules)
        elif not isinstance(results, str):
            volleys = list(results)
            if any(len(volley) != 2 for volley in volleys):
                raise TypeError("a position is a text, pairs of cells and their answers, or an observation as an array")
            results = "; ".join(f"{text.listed(cells)} found {text.listed(answers)}" for cells, answers in volleys)
        self.send(f"position {results}")

    def undo(self, kind: str = "") -> None:
        """Take back the last `fire` or `result`, or else the later of the two."""
        self.send(f"undo {kind}")

    def state(self) -> State:
        reply = self._ask("state")
        fields = text.read_fields(reply.final.split()[1:])
        return State(
            engine=text.read_board(reply, "engine"),
            opponent=text.read_board(reply, "opponent"),
            winner=fields.get("winner"),
            turn=fields.get("turn"),
            shots=int(fields.get("shots", 0)),
            call=int(fields.get("call", 0)),
        )

    def heatmap(self, which: str = "") -> HeatMap:
        """Row by row, the chance of any ship, of one such as `length 3` or `ship 1`, or of `heads`."""
        return text.read_heat_map(self.send(f"heatmap {which}"))

    def observation(self) -> NDArray[np.uint8]:
        """The results so far, as an environment would give them."""
        session = native.Session()
        session.send(f"restore {self.save()}")
        return session.observation()

    def layouts(self, count: int = 1) -> list[list[AnyShip]]:
        return [text.read_ships(line) for line in self._ask(f"layouts {count}").lines("layout")]

    def save(self) -> str:
        return self.send("save").final.removeprefix("save ")

    def restore(self, game: str) -> None:
        self.send(f"restore {game}")

    def _ask(self, command: str) -> Reply:
        """Like `send`, but with cells as numbers whatever the option Notation says."""
        reply = self.send(command)
        return Reply([text.in_numbers(line) for line in reply.info], text.in_numbers(reply.final))

    def _why(self) -> Why | None:
        try:
            reply = self._ask("why")
        except Refusal:
            return None  # Not every engine knows `why`.
        head, _, cells = reply.final.partition(" cells")
        fields = text.read_fields(head.split())
        if fields["why"] == "none":
            return None
        number = int(fields["number"]) if "number" in fields else None
        return Why(fields["why"], number, text.read_cells(cells), reply.lines("choice"))

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the options, the game and all that was learnt. Its random choices start anew."""
        with self._alone():
            game = self.save()
            learnt = self._link.session.memory() if isinstance(self._link, InProcess) else self._profile_before(game)
            return {
                "path": self._path,
                "settings": [*self._settings.values()],
                "prior": self._prior,
                "game": game,
                "learnt": learnt,
                "learns_from": self._learns_from,
            }

    def _profile_before(self, game: str) -> str | None:
        """What a process had learnt of the selected opponent when `game` began. The protocol gives no more away."""
        if self._learns_from == "nameless":
            raise pickle.PicklingError("a process cannot save what it has learnt of a nameless opponent; name them")
        with tempfile.TemporaryDirectory() as folder:
            try:
                self.send(f"profile save {Path(folder, 'profile')}")
            except Refusal as refusal:
                if refusal.code not in ("state", "unknown"):
                    raise
                return None  # The engine is not learning.
            session = native.Session()
            session.send(f"restore {game}")
            return session.profile_before_game(Path(folder, "profile").read_bytes())

    def __setstate__(self, state: dict[str, Any]) -> None:
        Engine.__init__(self, state["path"])
        for setting in state["settings"]:
            self.send(setting)
        if state["prior"]:
            self.restore(state["game"])  # A prior is made for the rules in force.
            for command in state["prior"]:
                self.send(command)
        if isinstance(self._link, InProcess):
            self.restore(state["game"])
            self._link.session.set_memory(state["learnt"])
            return
        if state["learnt"]:
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "profile").write_text(state["learnt"], encoding="utf-8", newline="")
                self.send(f"profile load {Path(folder, 'profile')}")
        elif state["learns_from"]:
            self.send("profile off")
        self.restore(state["game"])

    def _repr_svg_(self) -> str:
        state = self.state()
        rules, _, land = self._rules().partition(" land ")
        rows, columns = map(int, text.read_fields(rules.split())["size"].split("x"))

        def panel(title: str, board: Board, ships: list[AnyShip]) -> drawing.Panel:
            decks = [cell for ship in ships for cell in ship.cells]
            heads = [ship.head for ship in ships if isinstance(ship, ShapedShip) and ship.head]
            shots = {"miss": board.misses, "doubt": board.doubt, "hit": board.hits, "sunk": board.wrecks}
            marks = {"land": text.read_cells(land), "ship": decks, "head": heads, **shots}
            return drawing.marks_panel(title, rows, columns, marks)

        return drawing.svg([panel("Its fleet", state.engine, self.fleet()), panel("Its shots", state.opponent, [])])
