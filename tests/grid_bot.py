"""A bot in HackerRank's format. It keeps a file, and copies every question to `questions.txt`."""

import sys
from pathlib import Path

FLEET = ["9 9", "9 7", "7 0:7 1", "6 9:5 9", "0 4:0 2", "2 0:5 0", "3 3:3 7"]

question = sys.stdin.read()
with open("questions.txt", "a") as questions:
    questions.write(question + "\n")
turns = Path("turns.txt")

if question.split() == ["INIT"]:
    turns.write_text("0")
    print("\n".join(FLEET))
elif sys.argv[1:] == ["crash"]:
    sys.exit("IndexError: no such row")
elif sys.argv[1:] == ["chatty"]:
    print("I choose 0 0")
else:
    # It relies on its file alone, so it repeats a shot if that is lost or shared.
    turn = int(turns.read_text())
    turns.write_text(str(turn + 1))
    print(*divmod(turn, 10))
