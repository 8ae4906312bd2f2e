"""The examples in docs/, with the package installed and the binary that DREADFISH names: xvfb-run -a python tests/examples.py"""

import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
BINARY = os.path.abspath(os.environ.get("DREADFISH", ROOT / "target/debug/dreadfish"))
sys.path.insert(0, str(DOCS))

import desktop
from dreadfish import Engine


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False, **options)


class Case(unittest.TestCase):
    def engine(self, path=BINARY):
        engine = Engine(path)
        self.addCleanup(engine.close)
        return engine

    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)


class Window(Case):
    def setUp(self):
        self.failures = []
        for patch in [
            mock.patch.object(desktop, "PAUSE_MS", 0),
            mock.patch.object(desktop.messagebox, "showerror", lambda _, text: self.failures.append(text)),
        ]:
            patch.start()
            self.addCleanup(patch.stop)
        engines = [self.engine(), self.engine()]
        for seed, engine in enumerate(engines):
            engine.setoption("Seed", seed)
            engine.setoption("Level", 5)
        self.window = desktop.Desktop(*engines)
        self.addCleanup(self.window.destroy)
        self.window.update()

    def status(self):
        return self.window.status["text"]

    def choose(self, preset):
        self.window.preset.set(preset)
        self.window.preset.event_generate("<<ComboboxSelected>>")
        self.window.update()

    def press(self, button):
        for event in ["<Enter>", "<Button-1>", "<ButtonRelease-1>", "<Leave>"]:
            button.event_generate(event, x=5, y=5)

    def click(self, cell):
        y, x = (int((index + 1.5) * desktop.SIDE) for index in cell)
        self.window.target.canvas.event_generate("<Button-1>", x=x, y=y)

    def play(self, preset, choose_cells):
        """Play to the end. Returns who made each move."""
        self.choose(preset)
        deadline = time.monotonic() + 60
        while not self.status().startswith("Game over"):
            self.assertLess(time.monotonic(), deadline)
            self.assertEqual(self.failures, [])
            if self.status().startswith("Your turn"):
                for cell in choose_cells():
                    self.click(cell)
            self.window.update()
        won = self.window.opponent.state().winner == "opponent"
        self.assertEqual(self.status(), "Game over: you win!" if won else "Game over: Dreadfish wins.")
        self.assertEqual((self.window.target if won else self.window.home).afloat["text"], "Afloat: none")
        return [line.split(": ") for line in reversed(self.window.log.get(0, "end"))]

    def hinted(self):
        self.press(self.window.hint_button)
        self.assertTrue(self.window.hinted)
        return self.window.hinted

    def test_whole_games_by_the_hints(self):
        for preset, volley in [("classic", 1), ("russian", 1), ("salvo", 5), ("advancedsalvo", 5)]:
            with self.subTest(preset):
                moves = self.play(preset, self.hinted)
                self.assertEqual(len(re.findall(r"[A-J]\d+", moves[0][1])), volley)
                for (who, what), (next_up, _) in itertools.pairwise(moves):
                    self.assertEqual(who == next_up, preset == "russian" and not what.endswith("miss"))

    def test_a_person_who_never_misses_wins_under_every_preset(self):
        def ships_first():
            state = self.window.person.state()
            shot = [cell for volley in state.opponent.shots for cell in volley.cells]
            decks = [cell for ship in self.window.opponent.fleet() for cell in ship.cells]
            cells = dict.fromkeys(decks + [(row, column) for row in range(8) for column in range(8)])
            return [cell for cell in cells if cell not in shot][: state.call]

        self.assertIn("hackerrank", self.window.preset["values"])
        for preset in self.window.preset["values"]:
            with self.subTest(preset):
                self.play(preset, ships_first)
                self.assertEqual(self.status(), "Game over: you win!")

    def test_shuffle_only_before_the_first_shot(self):
        first = self.window.person.fleet()
        self.press(self.window.shuffle_button)
        second = self.window.person.fleet()
        self.click((0, 0))
        self.press(self.window.shuffle_button)
        self.assertNotEqual(first, second)
        self.assertEqual(self.window.person.fleet(), second)

    def test_aiming_ignores_labels_old_shots_and_the_opponents_turn(self):
        self.choose("salvo")
        for cell in [(0, 0), (0, 1), (0, 0), (-1, 3), (3, -1)]:
            self.click(cell)
        self.assertEqual(self.window.aimed, [(0, 1)])
        self.assertIn("aim at 4", self.status())
        for column in range(2, 7):
            self.click((0, column))
        self.assertEqual((self.status(), self.window.aimed), ("Dreadfish's turn", []))
        while not self.status().startswith("Your turn") and not self.failures:
            self.window.update()
        self.click((0, 1))
        self.assertEqual((self.window.aimed, self.failures), ([], []))

    def test_a_new_game_cancels_the_opponents_move(self):
        self.click((0, 0))
        self.press(self.window.new_button)
        self.window.update()
        self.assertEqual(self.window.person.state().turn, "either")

    def test_a_dead_engine_is_reported(self):
        self.window.opponent.process.kill()
        self.window.opponent.process.wait()
        self.click((0, 0))
        self.assertRegex("".join(self.failures), "the engine has ended")


class Bots(Case):
    def setUp(self):
        program = self.folder() / "starter_bot"
        flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        subprocess.run(["cc", *flags, "-o", program, DOCS / "starter_bot.c"], check=True)
        self.bots = {"c": [program], "js": ["node", DOCS / "starter_bot.js"]}

    def flags(self, name):
        program, *arguments = self.bots[name]
        return ["--engine", f"name={name}", f"cmd={program}", *(f"arg={argument}" for argument in arguments)]

    def test_check(self):
        for name in self.bots:
            with self.subTest(name):
                done = run(BINARY, "check", *self.flags(name))
                self.assertEqual(done.returncode, 0, done.stdout)
                self.assertIn("answer wrongly: 0", done.stdout)

    def test_matches_have_no_forfeits(self):
        for rules in ["classic", "russian", "classic salvo 3"]:
            with self.subTest(rules):
                engines = self.flags("c") + self.flags("js")
                done = run(BINARY, "match", *engines, "--rules", rules, "--games", "10", "--json")
                results = [(engine["games"], engine["forfeits"]) for engine in json.loads(done.stdout)["engines"]]
                self.assertEqual(results, [(10, 0), (10, 0)], done.stdout)

    def test_bad_input_is_refused_and_changes_nothing(self):
        unknown = ["russian", "tell name", "answers totals", "touch sometimes", "size 27x1", "size 0x0", "fleet 2,x"]
        unknown += ["fleet xxx/.x.,2", "fleet 3,.@./xxx", "land 0 0, 1 1", "mirror no"]
        dialogue = [
            ("NEWGAME  size 1x2\tfleet 2\r", "ok"),
            *((f"newgame size 5x5 {rules}", "error unsupported .*") for rules in unknown),
            ("x" * 100_000, "error .*"),
            ("\n# " + "x" * 5000 + "\nplace", "ok"),
            ("fleet", "fleet 0 0 h 2"),
            ("result 99 -1 hit", "error .*"),
            ("result", "error .*"),
            ("result 0 0 hit", "ok"),
            ("go", "bestshot 0 1"),
            ("result 0 1 sunk 2", "ok"),
            ("go", "error state .*"),
            ("quit", "bye"),
        ]
        for name, command in self.bots.items():
            with self.subTest(name):
                done = run(*command, input="\n".join(line for line, _ in dialogue))
                self.assertRegex(done.stdout, r"\A" + "".join(f"{reply}\n" for _, reply in dialogue) + r"\Z")
                self.assertEqual(done.returncode, 0)


if __name__ == "__main__":
    unittest.main()
