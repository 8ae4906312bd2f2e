"""Times exact heat maps of two builds in turns, over the pipe: speed.py OLD NEW"""

import subprocess
import sys
import time
from pathlib import Path

POSITIONS = Path(__file__).parent / "positions"
ROUNDS = 3


def positions(name):
    lines = (POSITIONS / name).read_text().splitlines()
    fields = [line.split("|") for line in lines if line.strip() and not line.startswith("#")]
    return [(rules.strip(), results.strip()) for rules, results, *_ in fields]


def each_alone(name):
    """Other rules in between make the engine start its solver afresh."""
    counts = (
        f"newgame size 1x1 fleet 1\nnewgame {rules}\nposition {results}\nheatmap\n"
        for rules, results in positions(name)
    )
    return "".join(counts)


def move_by_move(name):
    script, played = "", None
    for rules, results in positions(name):
        shots = [shot.strip() for shot in results.split(",") if shot.strip()]
        if played is None or shots[: len(played)] != played:
            script += f"newgame {rules}\n"
            played = []
        script += "".join(f"result {shot}\n" for shot in shots[len(played) :]) + "heatmap\n"
        played = shots
    return script


def seconds(binary, script):
    started = time.perf_counter()
    replies = subprocess.run([binary], input=script, capture_output=True, text=True, check=True).stdout
    elapsed = time.perf_counter() - started
    assert replies.count("heatmap exact") == script.count("heatmap"), replies[-200:]
    return elapsed


def compare(name, slow, fast):
    rounds = [(seconds(*slow), seconds(*fast)) for _ in range(ROUNDS)]
    slow_time, fast_time = map(min, zip(*rounds))
    print(f"{name:36} {slow_time:7.3f} s {fast_time:7.3f} s {slow_time / fast_time:6.1f} times")


old, new = sys.argv[1:]
workloads = {
    "classic-games, each alone": each_alone("classic-games.txt"),
    "russian-games, each alone": each_alone("russian-games.txt"),
    "russian-games, move by move": move_by_move("russian-games.txt"),
    "empty classic touch none": "newgame classic touch none\nheatmap\n",
    "empty classic touch corners": "newgame classic touch corners\nheatmap\n",
}
for name, script in workloads.items():
    compare(name, (old, script), (new, script))
for rules in ["russian", "german", "classic touch corners"]:
    for results in ["", "B3 miss"]:
        script = f"newgame {rules}\nposition {results}\nheatmap\n"
        compare(f"Threads 2: {rules} {results}", (new, script), (new, "setoption name Threads value 2\n" + script))
