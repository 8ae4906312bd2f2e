//! Every flag of every subcommand, in a run that shows its effect.

use serde_json::{Value, json};

use super::shape::{MORE, NUMBER, TEXT, assert_holds};
use crate::common::{Scratch, output, tool};

const SMALL: &str = "--rules size~4x4~fleet~2";
const RECORDS: &str = "tests/stored/records-1.jsonl";

#[track_caller]
fn assert_says(line: &str, input: &str, phrases: &[&str]) {
    let run = tool(line, input);
    assert_eq!(run.code, Some(0), "{line}: {run:?}");
    for phrase in phrases {
        assert!(
            run.out.contains(phrase),
            "{line} should say {phrase:?}: {}",
            run.out
        );
    }
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn play() {
    let scratch = Scratch::new();
    let record = scratch.word("games");
    let one_cell = "--rules size~1x1~fleet~1";
    assert_says(
        &format!(
            "play {one_cell} --level 3 --engine name=Foe --seed 1 --lang es --record {record}"
        ),
        "A1\n",
        &["Foe 3", "Gana Jugador"],
    );
    assert_holds(
        &json_of(&scratch.read("games")),
        &json!({ "names": ["Player", "Foe 3"], "winner": 0 }),
    );
    assert_says(
        &format!("play {one_cell} --two-players --by-hand --no-record"),
        "A1 h\nA1 h\nA1\n",
        &["Player 1 wins"],
    );
    assert_says("play --rules tictactoe --lang RU", "", &["Партия прервана"]);
}

#[test]
fn a_match() {
    let scratch = Scratch::new();
    let engines = format!(
        "--engine name=a option.Level=2 --engine name=b cmd={} dir=. --engine name=c",
        crate::common::BINARY.replace(' ', "~")
    );
    let limits = "--movetime 5 --margin 60000 --timeout 60000 --startup 60000 --concurrency 2";
    let files = format!(
        "--record {} --resume --log {}",
        scratch.word("games"),
        scratch.word("log")
    );
    let schedule =
        "--games 2 --seed 7 --fleets uniform --repeat waste --tournament gauntlet --shard 1/4";
    assert_says(
        &format!("match {engines} {SMALL} {limits} {files} {schedule}"),
        "",
        &["1 game, size 4x4"],
    );
    assert!(scratch.read("log").contains("game 1 a > go movetime 5"));
    let setup = json!({
        "engines": [
            { "name": "a", "cmd": null, "args": [], "dir": null, "options": [["Level", "2"]] },
            { "name": "b", "cmd": TEXT, "dir": "." },
            ],
        "roster": { "places": [0, 1], "size": 3 },
        "seed": 7,
        "fleets": "uniform",
        "repeat": "waste",
        "movetime": 5,
        "tournament": "gauntlet",
        "learn": false,
        "sprt": null,
    });
    let record = json!({
        "version": NUMBER,
        "game": 1,
        "rules": "size 4x4 fleet 2 touch any again no",
        "names": ["a", "b"],
        "fleets": [TEXT, TEXT],
        "first": 0,
        "winner": NUMBER,
        "forfeit": null,
        "moves": [[0, NUMBER, NUMBER, TEXT], MORE],
        "playout": [[NUMBER, NUMBER, NUMBER, TEXT], MORE],
        "micros": [NUMBER, NUMBER],
        "setup": setup,
    });
    assert_holds(&json_of(&scratch.read("games")), &record);

    let plain = "--repeat forfeit --tournament round-robin";
    assert_says(
        &format!("match --engine --engine {SMALL} --games 2 --learn {plain}"),
        "",
        &["2 games"],
    );
    let fleets = scratch.write("fleets", "0 0 h 2\n");
    let sprt = "--sprt elo0=0 elo1=5 alpha=0.1 beta=0.1";
    assert_says(
        &format!("match --engine --engine {SMALL} --games 2 --fleets {fleets} {sprt}"),
        "",
        &["undecided"],
    );
}

#[test]
fn json_summaries() {
    let crash = json!({
        "name": "crash",
        "rank": NUMBER,
        "games": 1,
        "wins": 0,
        "forfeits": 1,
        "forfeits_by_kind": { "crash": 1 },
        "first_forfeit": TEXT,
        "elo": null,
        "elo_interval": [null, 233.798],
        "shots": { "mean": null, "error": null, "games": 0 },
        "accuracy": 0.0,
        "ms_per_move": 0.063,
    });
    let a = json!({
        "name": "a",
        "rank": 1,
        "games": 4,
        "wins": 3,
        "forfeits": 0,
        "forfeits_by_kind": {},
        "first_forfeit": null,
        "elo": 190.849,
        "elo_interval": [-146.660, 528.357],
        "shots": { "mean": 11.00, "error": 1.0000, "games": 4 },
        "accuracy": 0.4545,
        "ms_per_move": 0.0504,
    });
    let summary = json!({
        "version": 1,
        "rules": "size 5x5 fleet 3,2 touch any again no",
        "games": 4,
        "broken_off": 1,
        "engines": [a, { "name": "b" }, { "name": "stutter" }, crash],
        "sprt": null,
    });
    assert_holds(
        &json_of(&output(&format!("report --json {RECORDS}"))),
        &summary,
    );

    let tested = "match --engine --engine option.Level=1 --seed 1 --sprt elo0=0 elo1=400 --json";
    let sprt = json!({
        "test": { "elo0": 0.0, "elo1": 400.0, "alpha": 0.05, "beta": 0.05 },
        "llr": NUMBER,
        "bounds": [-2.944, 2.944],
        "accepted": "H1",
    });
    assert_holds(
        &json_of(&output(tested)),
        &json!({ "version": 1, "sprt": sprt }),
    );
}

#[test]
fn check_report_replay_and_review() {
    assert_says(
        "check --engine name=ours --timeout 60000",
        "",
        &["ours can play under the referee"],
    );
    assert_says(&format!("report {RECORDS} {RECORDS}"), "", &["4 games"]);
    let replay = output(&format!("replay {RECORDS} --game 2 --boards --lang es"));
    assert_eq!(replay.matches("Flota: a").count(), 15);
    assert_says(
        &format!("review {RECORDS} --game 1 --heat --lang ru --engine"),
        "",
        &["Шанс", "А   Б   В"],
    );
}

#[test]
fn simulate() {
    let figures = [
        "seed 3\n",
        "games 6\n",
        "mean ",
        "standard error ",
        "median ",
        "ms a move ",
    ];
    let says = |flags: &str, phrases: &[&str]| {
        assert_says(&format!("simulate {SMALL} {flags}"), "", phrases)
    };
    says(
        "--games 6 --seed 3 --level 5 --fleets border --prior human --threads 2",
        &figures,
    );
    says(
        "--games 6 --nodes 10,20 --movetime 1",
        &[
            "go nodes 20\n",
            "go movetime 1\n",
            "shots against the first",
        ],
    );
    says("--games 6 --likeliest", &["games 6\n"]);
    says(
        "--games 6 --calibrate",
        &["left less the truth, at the start"],
    );
    says("--exhaustive", &["layouts 24 shots "]);
    says(
        "--games 8 --learn 4 --warm-up 1 --same-fleet --fleets central,border",
        &["games 6\n"],
    );
}

#[test]
fn bench_and_completions() {
    let scratch = Scratch::new();
    let positions = scratch.write("positions", "size 1x3 fleet 2 | | 2 | 1 2 1\n");
    assert_says(
        &format!("bench {positions}"),
        "",
        &["positions 1 mean_ms ", " worst_ms ", "\nsignature "],
    );
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert_says(&format!("completions {shell}"), "", &["simulate"]);
    }
    for flag in ["--version", "-V", "--help", "-h", "help"] {
        assert_says(flag, "", &["dreadfish "]);
    }
}
