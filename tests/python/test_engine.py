"""`Engine`, within the process and as a process of its own."""

import os
import pickle
import threading
import time
from xml.etree import ElementTree

import numpy as np
from common import COMMAND, Case, interrupted
from dreadfish import Engine, EngineError, NamedShip, Refusal, Ship, Why


class InProcess(Case):
    path = None

    def engine(self, path=None):
        engine = Engine(path or self.path)
        self.addCleanup(engine.close)
        return engine

    def refusal(self, call, *arguments):
        with self.assertRaises(Refusal) as caught:
            call(*arguments)
        return caught.exception

    def test_a_game_reads_the_same_in_both_notations(self):
        for notation in ["numbers", "letters"]:
            with self.subTest(notation):
                engine = self.engine()
                engine.setoption("Notation", notation)
                engine.newgame("russian size 3x4 fleet 2,1 tell wreck")
                engine.place([Ship(0, 0, "h", 2), "C4 h 1"])
                self.assertEqual([ship.cells for ship in engine.fleet()], [[(0, 0), (0, 1)], [(2, 3)]])
                self.assertEqual(engine.fire("C4"), ["sunk 1 at 2 3 h"])
                engine.position("A4 hit")
                engine.result((1, 3), "sunk")
                state = engine.state()
                self.assertEqual((state.winner, state.turn, state.call), (None, "engine", 1))
                self.assertEqual(state.opponent.shots, [([(0, 3)], ["hit"]), ([(1, 3)], ["sunk 2 at 0 3 v"])])
                self.assertEqual(state.opponent.closed, [(0, 2), (1, 2), (2, 2), (2, 3)])
                self.assertEqual(state.opponent.sunk, [Ship(0, 3, "v", 2)])
                self.assertEqual((state.opponent.afloat, state.engine.afloat), ([1], [2]))
                saved = engine.save()
                engine.undo()
                self.assertEqual(engine.state().opponent.wrecks, [])
                engine.restore(saved)
                self.assertEqual(engine.state(), state)

    def test_analysis(self):
        engine = self.engine()
        self.assertEqual(engine.presets()["compact"]["size"], "8x8")
        engine.newgame("size 2x3 fleet 2")
        engine.result("A1", "miss")
        self.assertEqual(engine.heatmap(), [[0, 0.4, 0.4], [0.2, 0.6, 0.4]])
        advice = engine.go("cells B2, B1", candidates=2)
        self.assertEqual(advice.cells, [advice.candidates[0].cell])
        self.assertEqual({each.cell: each.chance for each in advice.candidates}, {(1, 1): 0.6, (1, 0): 0.2})
        engine.result("B1", "hit")
        self.assertEqual(engine.layouts(2), [[Ship(1, 0, "h", 2)]] * 2)

    def test_totals(self):
        engine = self.engine()
        engine.newgame("advancedsalvo")
        cells = engine.go().cells
        engine.result_of_volley(cells, ["hit"])
        board = engine.state().opponent
        self.assertEqual(len(cells), 5)
        self.assertCountEqual(board.doubt, cells)
        engine.position()
        engine.position(board.shots)
        self.assertEqual(engine.state().opponent, board)

    def test_checkfleet(self):
        engine = self.engine()
        engine.newgame("russian")
        verdict = engine.checkfleet(["A1 h 4", "B5 v 3"])
        self.assertEqual(verdict.verdict, "illegal")
        self.assertEqual(verdict.flaws, [("touch", [Ship(0, 0, "h", 4), Ship(1, 4, "v", 3)])])
        self.assertEqual(verdict.missing, [3, 2, 2, 2, 1, 1, 1, 1])

    def test_refusals_say_why(self):
        engine = self.engine()
        engine.position("E5 miss, A2 miss, B1 miss")
        refusal = self.refusal(engine.result, "A1", "hit")
        self.assertEqual(refusal.code, "impossible")
        self.assertEqual(str(refusal), f"impossible: {refusal.message}")
        self.assertEqual(refusal.why, Why("stranded", None, [(0, 0), (0, 1), (1, 0)], []))
        self.assertIsNone(self.refusal(engine.send, "nonsense").why)
        engine.newgame("hasbro")
        choices = self.refusal(engine.result, "A1", "hit").why.choices
        self.assertEqual(choices, [f"hit ship {number}" for number in range(1, 6)])

    def test_lines_that_would_get_no_reply_or_two_are_not_sent(self):
        engine = self.engine()
        for line in ["", " \t", "# note", "  # note", "\ufeff", "\ufeff# note", "isready\nquit", "isready\rquit"]:
            self.assertRaises(ValueError, engine.send, line)
        self.assertRaises(ValueError, engine.newgame, "russian\nquit")
        self.assertEqual(self.refusal(engine.send, "x" * 200_000).code, "toolong")
        self.assertIn("fleet 5,4,3,3,2", engine.send("rules").final)

    def test_an_interrupt_stops_the_search_and_keeps_the_game(self):
        engine = self.engine()
        engine.setoption("Prior", "uniform")
        engine.newgame("size 7x7 fleet 3,2")
        engine.result("B7", "hit")
        with interrupted(self, 0.2):
            engine.go("infinite")
        self.assertEqual(engine.send("history").final, "history 1 6 hit")

    def test_an_interrupt_at_any_moment_leaves_replies_in_step(self):
        engine = self.engine()
        for step in range(100):
            with interrupted(self, 0.005 + step / 50_000):
                while True:
                    engine.send("isready")
                    engine.presets()
            self.assertEqual(engine.send("history").final, "history")

    def test_a_heat_map_says_whether_it_is_exact_and_both_show_as_pictures(self):
        engine = self.engine()
        engine.newgame("hasbro")
        engine.place(["D5 h 5"])
        engine.place()
        self.assertEqual(engine.fire(3, np.int64(4)), ["hit ship 1"])
        self.assertEqual(engine.state().engine.ships[0], NamedShip(1, 5, 1, "carrier"))
        self.assertEqual(engine.titles()["pigeon8"], "GamePigeon 8x8")
        heat = engine.heatmap()
        self.assertEqual((heat.exact, heat.layouts), (True, 2 * 15_046_987_768))
        for thing, boards in [(engine, 2), (heat, 1)]:
            self.assertEqual(len(ElementTree.fromstring(thing._repr_svg_()).findall("{*}rect")), 1 + 100 * boards)
        engine.newgame("size 26x26 fleet 9,8,7,6,5,4,3,2")
        heat = pickle.loads(pickle.dumps(engine.heatmap()))
        self.assertTrue(not heat.exact and heat.error > 0 and "sampled" in repr(heat))

    def test_a_copy_has_the_options_the_game_and_what_was_learnt(self):
        engine = self.engine()
        engine.send("setoption Notation letters")
        engine.send("opponent Ann")
        for _ in range(4):
            engine.newgame("size 5x5 fleet 2")
            engine.position("A1 hit, A2 sunk")
        engine.newgame("size 5x5 fleet 2")
        engine.place()
        engine.result("E5", "miss")
        with pickle.loads(pickle.dumps(engine)) as twin:
            self.assertEqual((twin.state(), twin.fleet()), (engine.state(), engine.fleet()))
            self.assertEqual(twin.send("history").final, "history E5 miss")
            self.assertGreater(twin.heatmap()[0][0], 0.5)

    def test_other_threads_run_while_it_thinks(self):
        engine = self.engine()
        engine.setoption("Prior", "uniform")
        engine.newgame("size 7x7 fleet 3")
        thinking = threading.Thread(target=engine.go, args=["movetime 500"])
        thinking.start()
        turns = 0
        while thinking.is_alive():
            turns += 1
            time.sleep(0.001)
        self.assertGreater(turns, 20)


class AsAProcess(InProcess):
    path = COMMAND

    def scripted(self, replies):
        """An engine that gives these replies, one for each line that it reads."""
        path = self.folder() / "engine"
        path.write_text("#!/bin/sh\n" + "".join(f"read line; echo '{reply}'\n" for reply in replies))
        path.chmod(0o755)
        return self.engine(path)

    def test_a_missing_or_dead_engine(self):
        self.assertRaisesRegex(EngineError, "cannot start .*absent", Engine, self.folder() / "absent")
        engine = self.engine()
        engine.process.kill()
        engine.process.wait()
        self.assertRaisesRegex(EngineError, "has ended", engine.go)
        self.assertRaisesRegex(EngineError, "closed", engine.go)
        self.assertRaisesRegex(EngineError, "has ended", self.scripted(["info half a reply"]).go)

    def test_unknown_lines_and_fields_are_skipped(self):
        go = "info\ninfo candidates 9\ninfo candidate 1 2 chance 0.5 mood good\nbestshot 1 2 ponder 3 4"
        engine = self.scripted([go, "sunk 3 loudly", "error novel no", "error unknown why"])
        advice = engine.go()
        self.assertEqual(advice.cells, [(1, 2)])
        self.assertEqual([(each.chance, each.left) for each in advice.candidates], [(0.5, None)])
        self.assertEqual(engine.fire("A1"), ["sunk 3"])
        self.assertEqual(self.refusal(engine.undo).code, "novel")

    def test_it_outlives_the_interrupt_of_a_notebooks_process_group(self):
        self.assertNotEqual(os.getpgid(self.engine([COMMAND]).process.pid), os.getpgrp())
