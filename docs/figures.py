"""Measures the tables of figures.md again, prints them, and puts each under its marker in that file.

Usage: figures.py [TABLE ...]. It needs `dreadfish`, built with the feature `fit`, on the PATH. figures.md says what
else some tables need.
"""

import gzip
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MANUAL = ROOT / "docs" / "figures.md"
SEED = 4400

Rows = Iterator[list[str]]
# What makes the text of each table, by the name in its marker.
TABLES: dict[str, Callable[[], str]] = {}


def table(*heads: str) -> Callable[[Callable[[], Rows]], None]:
    """Registers a function that yields the rows under these `heads`."""

    def register(rows: Callable[[], Rows]) -> None:
        def text() -> str:
            head, *body = (f"| {' | '.join(row)} |" for row in [list(heads), *rows()])
            return "\n".join([head, "|---" * len(heads) + "|", *body])

        TABLES[rows.__name__] = text

    return register


def printout(name: str, command: str) -> None:
    """Registers a benchmark that lays out its own figures."""
    TABLES[name] = lambda: f"```text\n{run(command)}```"


def run(command: str, script: str = "") -> str:
    return subprocess.run(
        command, shell=True, cwd=ROOT, input=script, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def seconds(command: str, script: str = "") -> float:
    """The best of three runs."""

    def once() -> float:
        started = time.perf_counter()
        run(command, script)
        return time.perf_counter() - started

    return min(once() for _ in range(3))


def report(arguments: str) -> Any:
    return json.loads(run(f"dreadfish {arguments} --json"))


def simulate(rules: str, games: int, flags: str = "") -> Any:
    return report(f"simulate --rules {shlex.quote(rules)} --games {games} --seed {SEED} {flags}")["runs"][0]


def mean(figure: Any) -> str:
    return f"{figure['mean']:.2f} ± {figure['error']:.2f}"


def simulations(*arguments: str) -> Rows:
    """For each of the `arguments`, which follow a label and a colon: the label, the mean and the arguments."""
    for label, flags in (argument.split(": ") for argument in arguments):
        yield [label, mean(report(f"simulate {flags}")["runs"][0]), f"`{flags}`"]


@table("Positions", "Mean", "Worst")
def heat_maps() -> Rows:
    sets = [(name, "") for name in ["classic-games", "russian-games", "compact-games", "shapes", "volleys"]]
    for name, setting in [*sets, ("classic-games", "DREADFISH_NO_AVX2=1")]:
        times = re.findall(r"_ms (\S+)", run(f"{setting} dreadfish bench tests/positions/{name}.txt"))[-2:]
        yield [f"`{name}` with `{setting}`" if setting else f"`{name}`", *(f"{float(ms):.3g} ms" for ms in times)]


@table("Rules", "Empty board", "After a miss", "Times as fast with `Threads 2`")
def threads() -> Rows:
    for rules in ["russian", "german", "classic touch corners"]:
        scripts = [f"newgame {rules}\nposition {results}\nheatmap\n" for results in ["", "B3 miss"]]
        one, two = ([seconds("dreadfish", f"setoption Threads {n}\n{script}") for script in scripts] for n in [1, 2])
        gains = " and ".join(f"{slow / fast:.1f}" for slow, fast in zip(one, two))
        yield [f"`{rules}`", *(f"{1000 * taken:.0f} ms" for taken in one), gains]


@table("Rules", "N", "Time for a move")
def moves() -> Rows:
    games = {"classic": 200, "tell hits": 50, "russian": 200, "pigeon8": 40, "planes": 100, "brazilian": 20}
    for rules, count in {**games, "salvo 5 answers volley": 50, "salvo 5 answers totals": 20}.items():
        yield [f"`{rules}`", str(count), f"{simulate(rules, count)['ms_per_move']:.2f} ms"]


printout("worst_cases", "dreadfish bench --worst")


@table("Built by", "Gzipped")
def sizes() -> Rows:
    for host in ["wasm", "site"]:
        run(f"src/hosts/{host}/build target/{host}")
        files = (ROOT / "target" / host).rglob("*")
        size = sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file())
        yield [f"`src/hosts/{host}/build`", f"{size / 1000:,.0f} KB"]


printout("webassembly", "src/hosts/wasm/build target/wasm >&2 && node tests/browser/wasm.bench.js")
printout("site", "src/hosts/site/build target/site >&2 && node tests/browser/site.bench.js")
printout("python", "python3 tests/python/speed.py dreadfish")
printout("network", "python3 docs/learn.py")
printout("arena", "node tests/browser/arena.bench.js")
printout("ladder", "node tests/browser/ladder.bench.js")


@table("Further flags", "Games a second")
def referee() -> Rows:
    match = "dreadfish match --engine option.Level=1 --engine option.Level=1 --games 400"
    for flags in ["--concurrency 1", "--concurrency 2", "--concurrency 2 --independent"]:
        yield [f"`{flags}`", f"{400 / seconds(f'{match} {flags}'):.0f}"]


def exploit(rules: str, games: int, prior: str = "auto") -> list[str]:
    found = report(f"exploit --engine option.Prior={prior} --rules {shlex.quote(rules)} --games {games} --seed {SEED}")
    return [f"{games:,}", mean(found["worst"]), mean(found["uniform"])]


@table("Rules", "N", "Worst fleet", "Uniform fleets")
def worst_fleets() -> Rows:
    games = {"classic": 20000, "russian": 5000, "hackerrank": 5000, "hasbro": 4000, "paper": 3000, "compact": 10000}
    games |= {"pigeon8": 2000, "pigeon9": 1000, "german": 600, "salvo": 1000, "advancedsalvo": 500}
    games |= {"planes": 2000, "brazilian": 500, "size 8x8 fleet 4,3,2": 10000}
    for rules, count in games.items():
        yield [f"`{rules}`", *exploit(rules, count)]
    yield ["`classic`, with `Prior uniform`", *exploit("classic", 10000, "uniform")]


def shots_at(rules: str, fleet: str, games: int, prior: str = "auto") -> str:
    """One process hides the `fleet` and answers, and another one shoots."""
    hider, shooter = (subprocess.Popen("dreadfish", stdin=-1, stdout=-1, text=True, bufsize=1) for _ in range(2))

    def ask(engine: subprocess.Popen[str], command: str) -> str:
        assert engine.stdin and engine.stdout
        print(command, file=engine.stdin)
        reply = next(line.strip() for line in engine.stdout if not line.startswith("info"))
        assert not reply.startswith("error"), reply
        return reply

    def game() -> int:
        ask(hider, f"newgame {rules}")
        ask(hider, f"place {fleet}")
        ask(shooter, f"newgame {rules}")
        answers: list[str] = []
        while sum(answer.startswith("sunk") for answer in answers) < len(fleet.split(",")):
            cell = ask(shooter, "go").removeprefix("bestshot ")
            answers.append(ask(hider, f"fire {cell}"))
            ask(shooter, f"result {cell} {answers[-1]}")
        return len(answers)

    with hider, shooter:
        ask(shooter, f"setoption Seed {SEED}")
        ask(shooter, f"setoption Prior {prior}")
        shots = [game() for _ in range(games)]
    return mean({"mean": statistics.mean(shots), "error": statistics.stdev(shots) / games**0.5})


@table("Rules", "Fleet", "Games", "Shots")
def known_fleets() -> Rows:
    for rules, fleet, games in [
        ("classic", "9 0 h 5, 0 9 v 4, 0 3 h 3, 4 1 v 3, 0 0 h 2", 3000),
        ("compact", "3 4 h 3, 1 4 h 2, 6 5 h 2, 1 7 h 1, 2 2 h 1, 5 2 h 1", 3000),
        ("pigeon8", "3 0 v 4, 5 4 v 3, 3 5 h 3, 0 3 v 3, 6 6 h 2, 1 6 h 2, 0 1 v 2", 300),
        ("russian", "6 9 v 4, 9 5 h 3, 0 5 h 3, 3 9 v 2, 0 0 v 2, 0 9 v 2, 4 4 h 1, 0 3 h 1, 3 0 h 1, 9 3 h 1", 500),
        ("pigeon9", "0 4 h 4, 8 1 h 4, 4 8 v 4, 1 0 v 3, 6 1 h 3, 5 6 v 3, 2 5 h 3, 1 2 v 3", 150),
    ]:
        yield [f"`{rules}`", f"`{fleet}`", f"{games:,}", shots_at(rules, fleet, games)]
    fleet = "8 0 h 5, 7 6 h 4, 0 9 v 3, 0 0 h 3, 9 2 h 2"
    yield ["`classic`, with `Prior uniform`", f"`{fleet}`", "1,000", shots_at("classic", fleet, 1000, "uniform")]


@table("", "Shots", "`dreadfish simulate ...`")
def uniform_fleets() -> Rows:
    yield from simulations(
        "`classic`: --games 12000 --seed 4008 --without-luck",
        "`classic`, with safe play: --games 3000 --seed 41 --without-luck --prior auto",
        "8x8, with safe play: --rules 'size 8x8 fleet 4,3,2' --games 20000 --seed 31 --without-luck --prior auto",
        "`russian`: --rules russian --games 10000 --seed 2002",
    )


@table("`planes`, over all its layouts", "Shots")
def planes() -> Rows:
    yield ["level 9", f"{report('simulate --rules planes --exhaustive --seed 4300')['runs'][0]['mean']:.3f}"]


@table("Rules", "N", "Level 9", "Likeliest cell", "Level 8")
def aim() -> Rows:
    games = {"classic": 2000, "hasbro": 2000, "tell sunk": 2000, "tell hits": 500, "russian": 2000, "compact": 4000}
    games |= {"pigeon8": 400, "german": 200, "size 15x15 fleet 5,4,3,3,2": 300, "size 6x6 fleet 3,3,3,3,3,3,3,3": 2000}
    games |= {"planes": 500, "brazilian": 1000, "fleet xxx/.x.,5,4,3,2": 4000}
    games["size 8x8 fleet .@./xxx,.@./xxx,@xx tell sunk"] = 1000
    games["size 9x9 fleet xx/x.,xx./.xx,xxx/x..,2 touch none land C3, C4, G7"] = 6000
    for rules, count in games.items():
        shooters = ["", "--likeliest --nodes 2000", "--level 8"]
        yield [f"`{rules}`", f"{count:,}", *(mean(simulate(rules, count, flags)) for flags in shooters)]


@table("Level", "`classic`", "`russian`", "`planes`")
def levels() -> Rows:
    for level in range(1, 9):
        yield [
            str(level),
            *(mean(simulate(rules, 4000, f"--level {level}")) for rules in ["classic", "russian", "planes"]),
        ]


@table("Rules", "N", "Level 9", "Level 8")
def volleys() -> Rows:
    for rules, count in {"salvo 5": 1000, "salvo 5 answers volley": 1000, "salvo 5 answers totals": 400}.items():
        yield [f"`{rules}`", f"{count:,}", *(mean(simulate(rules, count, flags)) for flags in ["", "--level 8"])]


@table("Games", "Wins", "Elo, with its 95% interval")
def sinking_early() -> Rows:
    blind = "--engine name=blind cmd=sh arg=-c arg='sed -u s/afloat/5/ | dreadfish'"
    flags = f"--rules salvo --paired --games 400 --concurrency 2 --seed {SEED} --each option.Prior=uniform"
    aware = engines_of(f"{flags} --engine name=aware {blind}")["aware"]
    low, high = aware["elo_interval"]
    yield [str(aware["games"]), str(aware["wins"]), f"{aware['elo']:+.0f} [{low:+.0f}, {high:+.0f}]"]


@table("Rules", "N", "At the start", "With half the decks hit")
def estimates() -> Rows:
    games = {"classic": 2000, "russian": 600, "hasbro": 1000, "pigeon8": 200, "salvo 5 answers volley": 400}
    for rules, count in games.items():
        found = simulate(rules, count, "--calibrate")
        yield [f"`{rules}`", f"{count:,}", mean(found["overestimate_at_start"]), mean(found["overestimate_halfway"])]


@table("The favourite's mean chance", "Won")
def chances() -> Rows:
    check = re.findall("# all.*", run("dreadfish fit chances --games 2800 --seed 1"))[0]
    for stated, won in re.findall(r"(\S+) (\S+ ± \S+)", check):
        yield [f"{stated}%", f"{won}%"]


@table("", "Shots", "`dreadfish simulate ...`")
def priors() -> Rows:
    yield from simulations(
        "level 9's fleets: --games 3000 --seed 2004 --fleets hidden",
        "the same, for a shooter who knows their odds: --games 3000 --seed 2004 --fleets hidden --prior hidden",
        "a model of people's fleets: --games 3000 --seed 2006 --fleets human",
        "the same, with `Prior human`: --games 3000 --seed 2006 --fleets human --prior human",
        "uniform fleets, with `Prior robust`: --games 500 --seed 2008 --prior robust",
        "ships on the border, with `Prior robust`: --games 200 --seed 2008 --prior robust --fleets border",
    )


@table("", "Shots", "`dreadfish simulate ...`")
def learning() -> Rows:
    yield from simulations(
        "border only, games 21 to 100: --seed 2009 --learn 100 --warm-up 20 --games 600 --fleets border",
        "one fleet, from game 5: --seed 2009 --learn 20 --warm-up 4 --games 400 --same-fleet",
        "from the third game after a change of style: --seed 2009 --learn 40 --warm-up 22 --games 400 --fleets central,border",
        "uniform fleets, with nothing to learn: --seed 2010 --learn 100 --games 1000",
    )


def engines_of(arguments: str) -> Any:
    return {engine["name"]: engine for engine in report(f"match {arguments}")["engines"]}


@table("The partner's options", "Level 9's", "K", "Level 9's shots", "The partner's", "Level 9's wins, of N")
def series() -> Rows:
    for theirs, ours, length, games in [
        ("Hider=fixed", "", 10, 200),
        ("Hider=veteran", "", 200, 1000),
        ("Hider=veteran Draws=10", "", 200, 1000),
        ("Hider=upright", "", 100, 600),
        ("Hider=bait-uniform", "", 20, 400),
        ("Hider=uniform Shooter=scholar", "", 200, 400),
        ("Hider=uniform Shooter=scholar", "Placement=hidden", 200, 400),
    ]:
        first, second = (" ".join(f"option.{option}" for option in options.split()) for options in [ours, theirs])
        engines = f"--engine name=ours {first} --engine name=theirs cmd=python3 arg=docs/sparring.py {second}"
        found = engines_of(f"{engines} --series {length} --games {games} --concurrency 2 --seed {SEED}")
        shots = [mean(found[name]["shots"]) for name in ["ours", "theirs"]]
        yield [f"`{theirs}`", ours and f"`{ours}`", str(length), *shots, f"{found['ours']['wins']} of {games:,}"]


def main(names: list[str]) -> None:
    if unknown := set(names) - set(TABLES):
        sys.exit(f"error: there is no table {min(unknown)}; the tables are {', '.join(TABLES)}")
    # The benchmarks in JavaScript look for the binary here.
    os.environ["DREADFISH"] = shutil.which("dreadfish") or sys.exit("error: dreadfish is not on the PATH")
    for name in names or TABLES:
        marker = f"<!-- {name} -->\n"
        text = TABLES[name]()
        print(marker + text + "\n", flush=True)
        before, after = MANUAL.read_text("utf-8").split(marker)
        after = re.sub(r"\A(```text\n.*?```\n|(\|[^\n]*\n)*)", "", after, flags=re.DOTALL)
        MANUAL.write_text(f"{before}{marker}{text}\n{after}", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
