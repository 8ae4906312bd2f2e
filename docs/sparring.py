#!/usr/bin/env python3
"""Sparring partners: bots that learn from their opponent, or try to mislead one who does.

dreadfish match --engine --engine cmd=python3 arg=docs/sparring.py option.Hider=last3 option.Shooter=learner

They play any board and fleet on which ships may touch. HIDERS and SHOOTERS list the values of those two options, and
NUMBERS has the settings of the hider `veteran` and the shooter `scholar`.
"""

import math
import random
import sys
from collections.abc import Callable

Cell = tuple[int, int]
Ship = tuple[Cell, ...]
KNOWN_RULES = {"size", "fleet", "touch", "again", "salvo"}
NUMBERS = {  # The default, the least and the most of each.
    "draws": (100, 1, 10_000),  # The random fleets of which the safest is kept.
    "memory": (100, 0, 100),  # The percentage of a game that is remembered after each later game.
    "fade": (96, 1, 100),  # What a shot counts for, as a percentage of the shot before it.
}


class Bot:
    def __init__(self) -> None:
        self.options = {"hider": "uniform", "shooter": "density"}
        self.numbers = {name: default for name, (default, _, _) in NUMBERS.items()}
        self.random = random.Random()
        # For each earlier game: the opponent's shots, our fleet, and the cells at which we found ships.
        self.searches: list[list[Cell]] = []
        self.fleets: list[list[Ship]] = []
        self.finds: list[set[Cell]] = []
        self.incoming: list[Cell] = []
        self.ships: list[Ship] = []
        self.found: set[Cell] = set()
        self.new_game({})

    def new_game(self, rules: dict[str, str]) -> None:
        if self.ships:
            self.searches.append(self.incoming)
            self.fleets.append(self.ships)
            self.finds.append(self.found)
        self.rows, self.cols = map(int, rules.get("size", "10x10").split("x"))
        self.lengths = [int(n) for n in rules.get("fleet", "5,4,3,3,2").split(",")]
        self.cells = [(r, c) for r in range(self.rows) for c in range(self.cols)]
        self.places = {length: self.placements(length) for length in self.lengths}
        self.afloat = list(self.lengths)
        self.incoming, self.ships, self.found = [], [], set()
        self.unshot = set(self.cells)
        self.wounded: set[Cell] = set()
        self.weights: dict[Ship, float] = {}

    def placements(self, length: int) -> list[Ship]:
        across = [tuple((r, c + i) for i in range(length)) for r, c in self.cells if c + length <= self.cols]
        down = [tuple((r + i, c) for i in range(length)) for r, c in self.cells if r + length <= self.rows]
        return across + down

    def best_fleet(self, score: Callable[[Ship], float]) -> list[Ship]:
        """The shortest ship chooses first, as it decides the game. Ties fall at random."""
        fleet: list[Ship] = []
        for length in sorted(self.lengths):
            taken = {cell for ship in fleet for cell in ship}
            free = [ship for ship in self.places[length] if taken.isdisjoint(ship)]
            fleet.append(max(free, key=lambda ship: (score(ship), self.random.random())))
        return fleet

    def uniform(self) -> list[Ship]:
        while True:
            fleet = [self.random.choice(self.places[length]) for length in self.lengths]
            if len({cell for ship in fleet for cell in ship}) == sum(self.lengths):
                return fleet

    def hiding_from(self, games: int) -> list[Ship]:
        """Each ship lies where so many of the last games would have found it latest."""
        searches = self.searches[-games:]
        if not searches:
            return self.uniform()
        times = [{cell: time for time, cell in enumerate(search)} for search in searches]
        return self.best_fleet(lambda ship: sum(min(t.get(cell, len(self.cells)) for cell in ship) for t in times))

    def remembered(self, games: list[dict[Cell, float]]) -> dict[Cell, float]:
        """For each cell, the sum over the games, of which the older ones count for less."""
        total = dict.fromkeys(self.cells, 0.0)
        for age, game in enumerate(reversed(games)):
            for cell in game.keys() & total.keys():
                total[cell] += game[cell] * (self.numbers["memory"] / 100) ** age
        return total

    def veteran(self) -> list[Ship]:
        """Of some random fleets, the one whose cells have been shot least and latest. Contest winners hide so."""
        fade = self.numbers["fade"] / 100
        danger = self.remembered([{cell: fade**time for time, cell in enumerate(shots)} for shots in self.searches])
        fleets = (self.uniform() for _ in range(self.numbers["draws"]))
        return min(fleets, key=lambda fleet: sum(danger[cell] for ship in fleet for cell in ship))

    def upright(self) -> list[Ship]:
        return self.best_fleet(lambda ship: ship[0][1] == ship[-1][1])

    def baiting(self, lessons: int, habit: Callable[[], list[Ship]]) -> list[Ship]:
        """Shows a habit for so many games, and then lies as far from it as it can for one."""
        if len(self.fleets) % (lessons + 1) < lessons:
            return habit()
        shown = {cell for fleet in self.fleets[-lessons:] for ship in fleet for cell in ship}
        times = {cell: time for time, cell in enumerate(self.searches[-1])}

        def distance(ship: Ship) -> float:
            return min(times.get(cell, len(self.cells)) for cell in ship) - 100 * len(shown.intersection(ship))

        return self.best_fleet(distance)

    def same_again(self) -> list[Ship]:
        return self.fleets[-1] if self.fleets else self.uniform()

    def near_edges(self, sign: float) -> list[Ship]:
        """Leans toward the edges, or with a negative `sign` toward the middle."""

        def depth(ship: Ship) -> float:
            return sum(min(r, c, self.rows - 1 - r, self.cols - 1 - c) for r, c in ship) / len(ship)

        # Gumbel noise draws each ship in proportion to the exponential of its score.
        return self.best_fleet(lambda ship: -sign * depth(ship) - math.log(self.random.expovariate(1)))

    def swinging(self, games: int, lean: float) -> list[Ship]:
        """Changes between the middle and the edges, just when a learner has caught on."""
        return self.near_edges(lean if len(self.fleets) // games % 2 else -lean)

    def hunt(self) -> Cell:
        """Beside a hit, or else on a checkerboard."""
        beside = [(r + dr, c + dc) for r, c in self.wounded for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]]
        unshot = sorted(self.unshot)
        black = [(r, c) for r, c in unshot if (r + c) % 2 == 0]
        return self.random.choice(sorted(self.unshot.intersection(beside)) or black or unshot)

    def densest(self, liking: Callable[[Cell], float]) -> Cell:
        """The cell that the most placements cover. Those over open hits count for far more."""
        density = dict.fromkeys(sorted(self.unshot), 0.0)
        possible = self.unshot | self.wounded
        for length in set(self.afloat):
            ships = self.afloat.count(length)
            for ship in filter(possible.issuperset, self.places[length]):
                weight = ships * self.weights.get(ship, 1.0) * 30.0 ** len(self.wounded.intersection(ship))
                for cell in self.unshot.intersection(ship):
                    density[cell] += weight
        return max(density, key=lambda cell: (density[cell] * liking(cell), self.random.random()))

    def scholar(self) -> Cell:
        """Weighs each placement by how much more often than by chance its cells have held a ship."""
        if not self.weights:
            usual = dict.fromkeys(self.cells, 0.0)
            for length in self.lengths:
                for cell in (cell for ship in self.places[length] for cell in ship):
                    usual[cell] += 1 / len(self.places[length])
            found = self.remembered([dict.fromkeys(cells, 1.0) for cells in self.finds])
            games = sum(found.values()) / sum(self.lengths)
            # Ten imagined games of no habit temper the real ones.
            liking = {cell: (found[cell] / usual[cell] + 10) / (games + 10) for cell in self.cells}
            for ship in (ship for ships in self.places.values() for ship in ships):
                self.weights[ship] = math.prod(liking[cell] for cell in ship) ** (1 / len(ship))
        return self.densest(lambda _: 1.0)

    def learner(self) -> Cell:
        """Favours the cells at which it has found ships before, and most the recent ones."""
        liking = dict.fromkeys(self.cells, 0.5)
        for age, found in enumerate(reversed(self.finds[-30:])):
            for cell in found:
                liking[cell] = liking.get(cell, 0.0) + 0.9**age
        return self.densest(liking.__getitem__)

    def learn(self, cell: Cell, answer: list[str]) -> None:
        self.unshot.discard(cell)
        if answer[0] != "miss":
            self.found.add(cell)
            self.wounded.add(cell)
        if answer[0] == "sunk":
            length = int(answer[1])
            self.afloat.remove(length)
            wrecks = [ship for ship in self.places[length] if cell in ship and self.wounded.issuperset(ship)]
            self.wounded.difference_update(wrecks[0] if wrecks else [cell])


HIDERS: dict[str, Callable[[Bot], list[Ship]]] = {
    "uniform": Bot.uniform,
    "fixed": Bot.same_again,
    "last1": lambda bot: bot.hiding_from(1),
    "last3": lambda bot: bot.hiding_from(3),
    "all": lambda bot: bot.hiding_from(len(bot.searches)),
    "veteran": Bot.veteran,
    "upright": Bot.upright,
    "bait-fleet": lambda bot: bot.baiting(1, bot.same_again),
    "bait-middle": lambda bot: bot.baiting(2, lambda: bot.near_edges(-1)),
    "bait-edges": lambda bot: bot.baiting(2, lambda: bot.near_edges(1)),
    "bait-uniform": lambda bot: bot.baiting(4, bot.uniform),
    "bait-swing": lambda bot: bot.swinging(2, 0.7),
}
SHOOTERS: dict[str, Callable[[Bot], Cell]] = {
    "hunt": Bot.hunt,
    "density": lambda bot: bot.densest(lambda _: 1.0),
    "learner": Bot.learner,
    "scholar": Bot.scholar,
}
CHOICES = {"hider": list(HIDERS), "shooter": list(SHOOTERS)}


def as_text(ship: Ship) -> str:
    (row, col), (last_row, _) = ship[0], ship[-1]
    return f"{row} {col} {'h' if row == last_row else 'v'} {len(ship)}"


def handshake(bot: Bot) -> list[str]:
    lines = ["info name Sparring", "info commands newgame place fleet go result incoming setoption ubi quit"]
    for name, values in CHOICES.items():
        choices = " ".join(f"var {value}" for value in values)
        lines.append(f"info option name {name.title()} type choice default {bot.options[name]} {choices}")
    for name, (default, least, most) in NUMBERS.items():
        lines.append(f"info option name {name.title()} type int default {default} min {least} max {most}")
    return [*lines, "info option name Seed type text default random", "info readahead", "ubiok 1"]


def reply_to(bot: Bot, words: list[str]) -> str:
    match words:
        case ["ubi"]:
            return "\n".join(handshake(bot))
        case ["setoption", "name", "seed", "value", seed]:
            bot.random.seed(seed)
        case ["setoption", "name", name, "value", value] if value in CHOICES.get(name, []):
            bot.options[name] = value
        case ["setoption", "name", name, "value", value] if name in NUMBERS:
            _, least, most = NUMBERS[name]
            if not value.isdecimal() or not least <= int(value) <= most:
                return f"error syntax {name} is a whole number from {least} to {most}"
            bot.numbers[name] = int(value)
        case ["newgame", *rest]:
            rules = dict(zip(rest[::2], rest[1::2]))
            is_plain = rules.get("touch", "any") == "any" and rules.get("fleet", "5").replace(",", "").isdigit()
            if len(rest) % 2 or not KNOWN_RULES.issuperset(rules) or not is_plain:
                return "error unsupported I know size, straight fleets, touch any, again and salvo, spelled out"
            bot.new_game(rules)
        case ["place"]:
            bot.ships = HIDERS[bot.options["hider"]](bot)
        case ["fleet"]:
            return "fleet " + ", ".join(map(as_text, bot.ships))
        case ["go", *_]:
            return "bestshot {} {}".format(*SHOOTERS[bot.options["shooter"]](bot))
        case ["result", row, col, *answer]:
            bot.learn((int(row), int(col)), answer)
        case ["incoming", row, col, *_]:
            bot.incoming.append((int(row), int(col)))
        case ["quit"]:
            return "bye"
        case _:
            return f"error unknown {' '.join(words)}"
    return "ok"


def main() -> None:
    bot = Bot()
    for line in sys.stdin:
        words = line.lower().split()
        if words and not words[0].startswith("#"):
            print(reply_to(bot, words), flush=True)
        if words == ["quit"]:
            return


if __name__ == "__main__":
    main()
