#!/usr/bin/env python3
"""Referee one game between two engines, with nothing but protocol.md.

    python3 docs/referee.py dreadfish dreadfish russian

Each engine answers for its own fleet, so both must know `fire`, and be trusted.
"""

import subprocess
import sys


class Engine:
    def __init__(self, path: str) -> None:
        self.path = path
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, command: str) -> list[str]:
        """Write a line, and read until a line does not start with `info`."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            words = line.split()
            if words[:1] == ["error"]:
                sys.exit(f"{self.path} refused {command!r}: {line.strip()}")
            if words and words[0] != "info":
                return words
        sys.exit(f"{self.path} ended after {command!r}")


def play(engines: list[Engine], rules: str) -> None:
    for engine in engines:
        engine.ask(f"newgame {rules}")
        engine.ask("place")
    words = engines[0].ask("rules")
    in_force = dict(zip(words[1::2], words[2::2]))
    if len(in_force) > 4:
        sys.exit("this referee knows only size, fleet, touch and again")
    afloat = [len(in_force["fleet"].split(","))] * 2
    turn, shots = 0, [0, 0]
    while True:
        _, r, c, *_ = engines[turn].ask("go")
        reply = engines[1 - turn].ask(f"fire {r} {c}")
        answer = " ".join(reply[: 2 if reply[0] == "sunk" else 1])
        engines[turn].ask(f"result {r} {c} {answer}")
        print(f"player {turn + 1}: {r} {c} {answer}")
        shots[turn] += 1
        afloat[1 - turn] -= reply[0] == "sunk"
        if afloat[1 - turn] == 0:
            print(f"player {turn + 1} wins in {shots[turn]} shots")
            return
        if answer == "miss" or in_force["again"] == "no":
            turn = 1 - turn


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit("usage: referee.py ENGINE ENGINE [RULES]")
    try:
        engines = [Engine(path) for path in sys.argv[1:3]]
        play(engines, " ".join(sys.argv[3:]))
        for engine in engines:
            engine.ask("quit")
            engine.process.wait()
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
