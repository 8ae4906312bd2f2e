"""A bot that fails in the way that its first argument names. It shoots in reading order."""

import os
import subprocess
import sys
import time

RUSSIAN_FLEET = "0 0 h 4, 0 5 h 3, 2 0 h 3, 2 4 h 2, 2 7 h 2, 4 0 h 2, 4 3 h 1, 4 5 h 1, 4 7 h 1, 4 9 h 1"

fault = sys.argv[1]
shots, rows, cols, lengths = 0, 10, 10, []


def say(line):
    print(line, flush=fault != "noflush")


def cell(r, c):
    return {"fromone": f"{r + 1} {c + 1}", "swapped": f"{c} {r}"}.get(fault, f"{r} {c}")


def misbehave():
    if fault == "crash":
        sys.exit("out of cheese")
    if fault == "trace":
        frames = "".join(f"    at frame{depth} (bot.js:9)\n" for depth in range(30))
        sys.exit(f"TypeError: no board\n{frames}Node.js v20.20.2")
    if fault == "closed":
        os.close(1)
    if fault in ("silent", "closed", "family"):
        time.sleep(600)
    while fault == "endless":
        sys.stdout.write("x" * 4096)
    while fault == "chatter":
        say("info thinking")
    if fault == "noisy":
        sys.stderr.write("e" * 3_000_000 + "\nthinking" * 100_000)
    return {"garbage": "I like boats", "offboard": "bestshot 10 3", "refuses": "error state no"}.get(fault)


if fault == "family":
    with open(sys.argv[2], "a") as pids:
        for escape in (False, True):
            print(subprocess.Popen(["sleep", "600"], start_new_session=escape).pid, file=pids)
        print(os.getpid(), file=pids)

if fault in ("sleepy", "mute"):
    time.sleep(float(sys.argv[2]) if fault == "sleepy" else 600)

# Every second start fails, the first among them.
if fault == "moody":
    with open(sys.argv[2], "a") as starts:
        if starts.write("x") and starts.tell() % 2:
            sys.exit("not today")

# Only its first start is slow, as when a compiler runs.
if fault == "late" and not os.path.exists(sys.argv[3]):
    os.mkdir(sys.argv[3])
    time.sleep(float(sys.argv[2]))

# Some bots take whatever one read brings for one command.
lines = iter(lambda: os.read(0, 4096).decode(), "") if fault == "chunky" else sys.stdin

for line in lines:
    command, *words = line.split()
    if command == "ubi" and fault in ("listener", "ponderer"):
        say("info name Ada's ear")
        say("info commands newgame place fleet go result incoming gameover quit")
        say("info readahead")
        say("ubiok 1")
    elif command in ("incoming", "gameover") and fault in ("listener", "ponderer"):
        say("ok")
    elif command == "result" and fault == "ponderer":
        time.sleep(float(sys.argv[2]) if shots == 3 else 0)
        say("ok")
    elif command == "newgame" and fault == "picky" and " ".join(words) != sys.argv[2]:
        say("error unsupported")
    elif command == "newgame" and fault == "russian":
        shots, is_russian = 0, words[3] == "4,3,3,2,2,2,1,1,1,1"
        say("ok" if is_russian else "error unsupported")
    elif command == "fleet" and fault == "russian":
        say("fleet " + RUSSIAN_FLEET)
    elif command == "go" and fault == "russian" and words:
        sys.exit("what is movetime?")
    elif command == "go" and fault == "bestmove":
        say("bestmove 1 2")
    elif command == "go" and fault == "tiring" and shots == 90:
        sys.exit("out of breath")
    elif command == "newgame":
        shots = shots if fault == "unforgetting" else 0
        (rows, cols), lengths = map(int, words[1].split("x")), words[3].split(",")
        say("error unsupported" if words[5] != "any" or fault == "unwilling" else "ok")
    elif command == "fleet":
        say("fleet " + ", ".join(f"{cell(0 if fault == 'overlap' else r, 0)} h {n}" for r, n in enumerate(lengths)))
    elif command == "go" and fault == "doubling":
        shots += 1
        pair = (0, 0) if shots == 1 else (2 * shots - 3, 2 * shots - 2)
        say("bestshot " + ", ".join(cell(*divmod(index, cols)) for index in pair))
    elif command == "go":
        shots += 1
        repeats = fault == "stuck" or (fault == "stutter" and shots % 2 == 0)
        index = 0 if repeats else (shots - 1) // (2 if fault == "stutter" else 1)
        say((shots == 2 and misbehave()) or "bestshot " + cell(*divmod(index, cols)))
    elif command == "quit":
        say("bye")
        break
    else:
        say("ok" if command in ("place", "result") else "error unknown")
