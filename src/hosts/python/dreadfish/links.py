"""The two ways in which a line reaches an engine. Each returns the lines of the reply, the final one last."""

import contextlib
import os
import subprocess
from collections.abc import Sequence

from _dreadfish import native

from .values import EngineError

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class InProcess:
    def __init__(self) -> None:
        self._session: native.Session | None = native.Session()

    def close(self) -> None:
        self._session = None

    @property
    def session(self) -> native.Session:
        if self._session is None:
            raise EngineError("the engine has been closed")
        return self._session

    def exchange(self, line: str) -> list[str]:
        lines = self.session.send(line)
        if lines == ["bye"]:
            self.close()
        return lines


class Process:
    def __init__(self, command: Command) -> None:
        arguments = [command] if isinstance(command, str | os.PathLike) else list(command)
        if not arguments:
            raise ValueError("the command is empty")
        try:
            # In a process group of its own, the engine outlives the Ctrl-C that interrupts a notebook.
            self.process = subprocess.Popen(
                arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", start_new_session=True
            )
        except OSError as error:
            cause = f"{error.strerror}; put it on PATH or give its path, with any arguments in a list"
            raise EngineError(f"cannot start {arguments[0]}: {cause}") from None
        assert self.process.stdin and self.process.stdout
        self._input = self.process.stdin
        self._output = self.process.stdout
        self._owner = os.getpid()

    def close(self) -> None:
        if os.getpid() != self._owner:
            return
        self.process.kill()  # `quit` would wait for a search.
        self.process.wait()
        self._output.close()
        with contextlib.suppress(OSError):
            self._input.close()

    def exchange(self, line: str) -> list[str]:
        if os.getpid() != self._owner:
            raise EngineError("this engine's process answers to the parent of this fork; make a new Engine here")
        # The loops are in methods of their own: in Python 3.13.0 an interrupt can slip past a `try` around a `while`.
        try:
            return self._ask(line)
        except KeyboardInterrupt:
            try:
                self._catch_up()
            except KeyboardInterrupt:
                self.close()  # After a second interrupt, the engine's replies might be out of step.
            raise

    def _ask(self, line: str) -> list[str]:
        self._write(line)
        lines = [self._read()]
        while lines[-1].partition(" ")[0] == "info":
            lines.append(self._read())
        return lines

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
