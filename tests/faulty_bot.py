"""A bot that fails in the way that its first argument names. It shoots in reading order."""

import os
import subprocess
import sys
import time

fault = sys.argv[1]
shots, rows, cols, lengths = 0, 10, 10, []


def say(line):
    print(line, flush=fault != "noflush")


def cell(r, c):
    return {"fromone": f"{r + 1} {c + 1}", "swapped": f"{c} {r}"}.get(fault, f"{r} {c}")


def misbehave():
    if fault == "crash":
        sys.exit("out of cheese")
    if fault == "closed":
        os.close(1)
    if fault in ("silent", "closed", "family"):
        time.sleep(600)
    while fault == "endless":
        sys.stdout.write("x" * 4096)
    while fault == "chatter":
        say("info thinking")
    if fault == "noisy":
        sys.stderr.write("e" * 3_000_000)
    return {"garbage": "I like boats", "offboard": "bestshot 10 3", "refuses": "error state no"}.get(fault)


if fault == "family":
    with open(sys.argv[2], "a") as pids:
        for escape in (False, True):
            print(subprocess.Popen(["sleep", "600"], start_new_session=escape).pid, file=pids)
        print(os.getpid(), file=pids)

for line in sys.stdin:
    command, *words = line.split()
    if command == "newgame":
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
