#!/usr/bin/env python3
"""A whole Battleship bot: the six commands that the referee needs. See protocol.md.

dreadfish check --engine cmd=python3 arg=docs/starter_bot.py
"""

import random
import sys

Cell = tuple[int, int]
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
CLOSED = {"any": [], "corners": SIDES, "none": SIDES + CORNERS}
KNOWN_RULES = {"size", "fleet", "touch", "again", "salvo"}


class Game:
    def __init__(self, words: list[str]) -> None:
        """Read `size RxC fleet N,N,... touch T again A`."""
        rules = dict(zip(words[::2], words[1::2]))
        rows, cols = map(int, rules.get("size", "10x10").split("x"))
        self.lengths = [int(n) for n in rules.get("fleet", "5,4,3,3,2").split(",")]
        self.closed = CLOSED[rules.get("touch", "any")]
        self.board = {(r, c) for r in range(rows) for c in range(cols)}
        self.unshot = set(self.board)
        self.leads: list[Cell] = []
        self.ships: list[str] = []

    def try_to_place(self) -> bool:
        """Lay the ships one by one. False at a dead end."""
        free, self.ships = set(self.board), []
        for n in self.lengths:
            options = [
                (f"{r} {c} {way} {n}", {(r + i * dr, c + i * dc) for i in range(n)})
                for r, c in sorted(free)
                for way, dr, dc in [("h", 0, 1), ("v", 1, 0)]
            ]
            options = [(ship, cells) for ship, cells in options if cells <= free]
            if not options:
                return False
            ship, cells = random.choice(options)
            self.ships.append(ship)
            free -= cells | {(r + dr, c + dc) for r, c in cells for dr, dc in self.closed}
        return True

    def choose(self) -> Cell:
        """Shoot next to a hit, or else at random. Start improving the bot here."""
        leads = [cell for cell in self.leads if cell in self.unshot]
        return leads[-1] if leads else random.choice(sorted(self.unshot))

    def learn(self, r: int, c: int, answer: str) -> None:
        self.unshot.discard((r, c))
        if answer == "hit":
            self.leads += [(r + dr, c + dc) for dr, dc in SIDES]


def is_known(rules: list[str]) -> bool:
    """Whether the rules have only known keywords, and only straight ships."""
    fleet = dict(zip(rules[::2], rules[1::2])).get("fleet", "5")
    return len(rules) % 2 == 0 and set(rules[::2]) <= KNOWN_RULES and fleet.replace(",", "").isdigit()


def main() -> None:
    game = Game([])
    for line in sys.stdin:
        command, *words = line.lower().split() or ["#"]
        reply = "ok"
        if command.startswith("#"):
            continue
        if command == "newgame" and is_known(words):
            game = Game(words)
        elif command == "newgame":
            reply = "error unsupported I know size, straight fleets, touch, again and salvo, spelled out"
        elif command == "place":
            if not any(game.try_to_place() for _ in range(1000)):
                reply = "error limit found no room for the fleet"
        elif command == "fleet":
            reply = "fleet " + ", ".join(game.ships)
        elif command == "go":
            reply = "bestshot {} {}".format(*game.choose())
        elif command == "result":
            game.learn(int(words[0]), int(words[1]), words[2])
        elif command == "quit":
            print("bye", flush=True)
            return
        else:
            reply = f"error unknown {command}"
        print(reply, flush=True)  # Without the flush the referee would wait for ever.


if __name__ == "__main__":
    main()
