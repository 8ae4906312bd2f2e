"""The command that the package brings, and the code in its manual, from a folder outside the clone."""

import importlib.util
import json
import re
import sys

from common import COMMAND, DOCS, Case, run

SNIPPETS = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(), re.DOTALL)


class Manual(Case):
    def script(self, text):
        path = self.folder() / "mine.py"
        path.write_text(text)
        return path

    def test_every_snippet_runs(self):
        self.assertEqual(len(SNIPPETS), 9)
        for snippet in SNIPPETS:
            with self.subTest(snippet):
                if "sb3_contrib" in snippet and not importlib.util.find_spec("sb3_contrib"):
                    self.skipTest("Stable-Baselines3 is not installed, as PyTorch is very large")
                path = self.script(snippet)
                done = run(sys.executable, path, cwd=path.parent)
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_one_more_line_makes_a_bot(self):
        snippet = next(snippet for snippet in SNIPPETS if "def first_unshot" in snippet)
        chatty = snippet.replace("    return", "    print('thinking')\n    return")
        path = self.script(chatty.partition("result =")[0] + "dreadfish.serve(first_unshot)\n")
        bot = ["--engine", f"cmd={sys.executable}", f"arg={path}"]
        checked = run(COMMAND, "check", *bot, cwd=path.parent)
        self.assertEqual(checked.returncode, 0, checked.stdout)
        played = run(COMMAND, "match", *bot, "--engine", "--rules", "hasbro", "--games", "4", "--json", cwd=path.parent)
        results = [(engine["games"], engine["forfeits"]) for engine in json.loads(played.stdout)["engines"]]
        self.assertEqual(results, [(4, 0), (4, 0)])

    def test_the_command_has_the_binarys_replies_and_exit_codes(self):
        self.assertEqual(run(COMMAND, input="isready\n").stdout, "readyok\n")
        self.assertEqual([run(COMMAND, *words).returncode for words in (["nonsense"], ["replay", "absent"])], [2, 1])

    def test_a_small_model_learns_from_the_labels(self):
        done = run(sys.executable, DOCS / "learn.py", "100", cwd=self.folder())
        self.assertLess(float(re.match(r"shots +([\d.]+)", done.stdout)[1]), 56, done.stdout)
