"""A bot in HackerRank's format. It keeps its turn in a file, and copies every question to the file that QUESTIONS names."""

import os
import sys
from pathlib import Path

FLEET = ["9 9", "9 7", "7 0:7 1", "6 9:5 9", "0 4:0 2", "2 0:5 0", "3 3:3 7"]

RUSSIAN_FLEET = ["0 0:0 3", "0 5:0 7", "2 0:2 2", "2 4:2 5", "2 7:2 8", "4 0:4 1", "4 3", "4 5", "4 7", "4 9"]

kind = sys.argv[1] if sys.argv[1:] else "sound"
question = sys.stdin.read()
with open(os.environ.get("QUESTIONS", os.devnull), "a") as questions:
    questions.write(question + "\n")
turns = Path(__file__).with_name("turns.txt")

if question.split() == ["INIT"]:
    if kind == "single":
        int(question)
    if kind == "initialising":
        turns.write_text("0")
    print("\n".join(RUSSIAN_FLEET if kind == "russian" else FLEET))
elif kind == "crash":
    sys.exit("IndexError: no such row")
elif kind == "chatty":
    print("I choose 0 0")
else:
    # It relies on its file alone, so it goes wrong if that is lost, shared or left from another game.
    turn = int(turns.read_text()) if turns.exists() or kind == "initialising" else 0
    turns.write_text(str(turn + 1))
    print(*divmod(turn, 10))
