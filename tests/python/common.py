"""What the tests of the installed package share: python -m unittest discover -s tests/python"""

import contextlib
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
COMMAND = str(Path(sys.executable).with_name("dreadfish"))


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=200, check=False, **options)


@contextlib.contextmanager
def interrupted(case, seconds):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with case.assertRaises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
    signal.signal(signal.SIGALRM, previous)


class Case(unittest.TestCase):
    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)
