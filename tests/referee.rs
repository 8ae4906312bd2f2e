//! Matches, records and the compliance check.
#![cfg(feature = "tools")]

use crate::common;

use common::matches::{column, games, summary};
use common::{Scratch, assert_says, complaint, output, resaved, tool};
use serde_json::{Value, json};

const MATCH: &str =
    "match --engine name=a option.Level=8 --engine name=b option.Level=3 --seed 5 --json";

#[test]
fn a_seeded_match_is_the_same_at_any_concurrency_and_in_shards() {
    let scratch = Scratch::new();
    let run = |name: &str, more: &str| {
        summary(&format!(
            "{MATCH} --rules russian --games 12 --record {} {more}",
            scratch.word(name)
        ))
    };
    let whole = run("one", "");
    assert_eq!(
        (
            run("three", "--concurrency 3"),
            games(&scratch.read("three"))
        ),
        (whole.clone(), games(&scratch.read("one")))
    );
    assert_eq!(
        [
            run("p1", "--shard 1/2")["games"].clone(),
            run("p2", "--shard 2/2")["games"].clone()
        ],
        [6, 6]
    );
    assert_eq!(
        summary(&format!(
            "report --json {} {} {0}",
            scratch.word("p2"),
            scratch.word("p1")
        )),
        whole
    );
    for (index, game) in games(&scratch.read("one")).iter().enumerate() {
        assert_eq!(
            (&game["first"], &game["moves"][0][0]),
            (&json!(index % 2), &json!(index % 2))
        );
        assert!(
            game["moves"]
                .as_array()
                .unwrap()
                .windows(2)
                .all(|pair| (pair[0][0] == pair[1][0]) == (pair[0][3] != "miss"))
        );
        assert_ne!(game["fleets"][0], game["fleets"][1]);
    }
}

#[test]
fn the_loser_plays_on_so_that_mean_shots_are_unbiased() {
    let summary = summary(
        "match --engine option.Level=1 --engine option.Level=8 --games 100 --seed 1 --fleets uniform --json",
    );
    let random = &summary["engines"][0];
    // The last of 17 cells in a random order of 100 comes at 17 * 101 / 18.
    assert!(
        (random["shots"]["mean"].as_f64().unwrap() - 95.39).abs()
            < 3.0 * random["shots"]["error"].as_f64().unwrap()
    );
    assert_eq!(
        (&random["wins"], &random["shots"]["games"], &random["rank"]),
        (&json!(0), &json!(100), &json!(2))
    );
}

#[test]
fn a_match_resumes_from_any_cut_and_refuses_another_set_up() {
    let scratch = Scratch::new();
    let line = format!(
        "{MATCH} --games 6 --resume --record {}",
        scratch.word("games")
    );
    let whole = summary(&line);
    let text = scratch.read("games");
    let second_line = text.find('\n').unwrap() + 1;
    let cuts = [
        0,
        5,
        second_line - 1,
        second_line,
        second_line + 300,
        text.len() - 2,
        text.len(),
    ];
    // A power cut can leave NUL bytes where the rest was to be.
    for (cut, zeros) in cuts.into_iter().flat_map(|cut| [(cut, 0), (cut, 700)]) {
        scratch.write("games", &(text[..cut].to_owned() + &"\0".repeat(zeros)));
        let resumed = summary(&line);
        let mut kept = scratch.read("games");
        // Only a writer mends a file.
        if cut == text.len() {
            kept.truncate(cut);
        }
        assert_eq!(
            (resumed, games(&kept)),
            (whole.clone(), games(&text)),
            "cut at {cut}, with {zeros} NUL bytes"
        );
    }
    let before = scratch.read("games");
    for (other, cause) in [
        (
            line.replace("--seed 5", "--seed 6"),
            "the file has --seed 5, but this command has --seed 6",
        ),
        (
            line.replace("Level=3", "Level=2"),
            "\"b\" was started with option.Level=3, but now with option.Level=2",
        ),
        (
            format!("{line} --rules compact"),
            "this command has --rules size 8x8",
        ),
        (
            format!("{line} --paired"),
            "the file has no --paired, but this command has --paired",
        ),
    ] {
        let run = tool(&other, "");
        assert!(run.code == Some(1) && run.err.contains(cause), "{run:?}");
    }
    assert_eq!(scratch.read("games"), before);
    for other in [
        text.replace('\n', "\r"),
        r#"{"version":1,"theme":"dark",}"#.into(),
        r#"{"version":1}"#.into(),
    ] {
        let run = tool(
            &format!("{MATCH} --record {}", scratch.write("other", &other)),
            "",
        );
        assert_eq!((run.code, scratch.read("other")), (Some(1), other));
    }
    let notes = scratch.write("notes", "my notes");
    assert_eq!(
        (
            tool(&format!("{MATCH} --record {notes}"), "").code,
            scratch.read("notes").as_str()
        ),
        (Some(1), "my notes")
    );
}

#[test]
fn two_unseeded_runs_in_one_file_count_the_same_when_resumed_and_reported() {
    let scratch = Scratch::new();
    let line = format!(
        "{} --games 3 --record {}",
        MATCH.replace("--seed 5", ""),
        scratch.word("games")
    );
    summary(&line);
    summary(&line);
    let resumed = summary(&format!("{line} --resume"));
    assert_eq!(resumed["games"], 6);
    assert_eq!(
        summary(&format!("report --json {}", scratch.word("games"))),
        resumed
    );
}

#[test]
fn a_check_whose_output_is_closed_does_not_pass() {
    let mut check = common::command(&["check"]).spawn().unwrap();
    drop(check.stdout.take());
    assert_eq!(check.wait().unwrap().code(), Some(1));
}

#[test]
fn records_of_version_1_open_whole_and_tampering_shows() {
    let scratch = Scratch::new();
    let stored = include_str!("stored/records-1.jsonl");
    let clean = summary("report --json tests/stored/records-1.jsonl");
    assert_eq!(
        (&clean["games"], &clean["broken_off"]),
        (&json!(4), &json!(1))
    );
    for saved in [
        resaved(stored),
        stored.replace("miss", "MISS").replace("touch", "Touch"),
    ] {
        assert_eq!(
            summary(&format!("report --json {}", scratch.write("saved", &saved))),
            clean
        );
    }
    let changes = [
        ("\"miss\"", "\"hit\""),
        ("\"first\":0", "\"first\":1"),
        ("\"first\":0", "\"first\":7"),
        ("\"version\":1", "\"version\":4"),
        ("\"game\":1", "\"game\":null"),
        ("\"winner\":", "\"winner\":null,\"was\":"),
    ];
    for (from, to) in changes {
        let run = tool(
            &format!(
                "report {}",
                scratch.write("changed", &format!("\n{}", stored.replacen(from, to, 1)))
            ),
            "",
        );
        assert!(
            run.code == Some(1) && run.err.contains("changed: line 2: "),
            "{to}: {run:?}"
        );
    }
    let replay = output("replay tests/stored/records-1.jsonl --game 1");
    assert_eq!(
        replay
            .lines()
            .filter(|line| line.contains(". a: ") || line.contains(". b: "))
            .count(),
        games(stored)[0]["moves"].as_array().unwrap().len()
    );
}

#[test]
fn listed_fleets_go_to_both_sides_and_a_bad_one_is_named() {
    let scratch = Scratch::new();
    let list = "fleet 0 0 h 3, 2 2 v 2\nD1 H 3, A4 V 2\n";
    let line = |list: &str| {
        format!(
            "{MATCH} --rules size~4x4~fleet~3,2 --games 4 --fleets {} --record {}",
            scratch.write("fleets", list),
            scratch.word("games")
        )
    };
    assert_eq!(summary(&line(list)), summary(&line(&resaved(list))));
    let played: Vec<Value> = games(&scratch.read("games"))
        .iter()
        .take(4)
        .map(|game| json!([game["first"], game["fleets"]]))
        .collect();
    // Each fleet meets each first mover.
    let [one, other] = ["0 0 h 3, 2 2 v 2", "3 0 h 3, 0 3 v 2"];
    assert_eq!(
        played,
        [(0, one), (1, other), (0, other), (1, one)]
            .map(|(first, fleet)| json!([first, [fleet, fleet]]))
    );
    assert!(
        tool(&line("0 0 h 3, 2 2 v 2\n\n0 0 h 3, 0 2 v 2"), "")
            .err
            .contains("fleets: line 3: 0 2 v 2 overlaps")
    );
}

#[test]
fn tournaments_rank_and_the_sequential_test_stops() {
    let three = "match --engine option.Level=1 --engine option.Level=8 --engine option.Level=2 --games 10 --seed 1 --json";
    assert_eq!(column(&summary(three), "rank"), [3, 1, 2]);
    assert_eq!(
        column(&summary(&format!("{three} --tournament gauntlet")), "games"),
        [20, 10, 10]
    );
    let test = summary(&format!(
        "{MATCH} --sprt elo0=0 elo1=100 alpha=0.05 beta=0.05 --concurrency 2"
    ));
    assert!(
        test["sprt"]["accepted"] == "H1" && test["games"].as_u64().unwrap() < 200,
        "{test}"
    );
}

#[test]
fn only_a_learning_match_sends_the_opponent_and_its_fleet() {
    let scratch = Scratch::new();
    for (flag, log, learns) in [("", "plain", false), ("--learn", "learning", true)] {
        output(&format!(
            "{MATCH} --games 2 {flag} --log {}",
            scratch.word(log)
        ));
        assert_eq!(
            ["game 2 a > opponent b", "a > reveal"].map(|line| scratch.read(log).contains(line)),
            [learns; 2]
        );
    }
    for other in ["--shard 1/2", "--sprt elo0=0 elo1=5", "--fleets uniform"] {
        assert_eq!(tool(&format!("{MATCH} --learn {other}"), "").code, Some(2));
    }
}

#[test]
fn a_bot_that_cannot_start_stops_the_match_with_the_cause() {
    for (engine, cause) in [
        ("cmd=./no;such~bot", "no;such bot"),
        ("cmd=python3~bot.py", "arg= each argument"),
        ("cmd=no-such-bot", "no such program in PATH"),
        ("cmd=README.md", "write ./README.md"),
        ("cmd=./docs", "that is a folder"),
        ("option.Level=12", "out of range"),
        ("dir=nowhere", "nowhere"),
    ] {
        let run = tool(&format!("match --engine --engine {engine}"), "");
        assert_eq!((run.code, run.out.as_str()), (Some(1), ""));
        assert_says(&run.err, "cannot start");
        assert_says(&run.err, cause);
    }
}

#[test]
fn a_limit_on_nodes_goes_with_every_move() {
    let scratch = Scratch::new();
    output(&format!(
        "{MATCH} --games 1 --nodes 77 --log {}",
        scratch.word("log")
    ));
    let log = scratch.read("log");
    let moves: Vec<&str> = log.lines().filter(|line| line.contains("> go")).collect();
    assert!(moves.len() >= 34 && moves.iter().all(|line| line.ends_with("> go nodes 77")));
    assert_says(
        &complaint(&format!("{MATCH} --nodes 1 --movetime 1"), 2),
        "--movetime",
    );
}

#[test]
fn a_running_test_shows_its_ratio_and_bounds_in_a_pipe() {
    let progress = complaint(&format!("{MATCH} --games 2 --sprt elo0=0 elo1=10"), 0);
    // The bounds are the logarithms of 0.05 / 0.95 and of its inverse.
    for words in ["SPRT at ", "log-likelihood ratio ", "-2.94"] {
        assert_says(&progress, words);
    }
}

#[test]
fn dreadfish_passes_its_own_check() {
    let report = output("check");
    assert!(
        report
            .lines()
            .filter(|line| line.starts_with("  "))
            .all(|line| line.starts_with("  pass"))
            && report.lines().count() > 20,
        "{report}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_leaves_whole_records() {
    let scratch = Scratch::new();
    let mut limited = std::process::Command::new("sh");
    limited
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 20; exec \"$@\"",
            "sh",
            common::BINARY,
        ])
        .args(MATCH.split(' '))
        .arg("--record")
        .arg(scratch.path("games"));
    let run = common::finish(&mut limited, "");
    assert!(
        run.code == Some(1) && run.err.contains("games: "),
        "{run:?}"
    );
    assert!(scratch.read("games").ends_with("}\n") && !games(&scratch.read("games")).is_empty());
    assert!(
        tool(&format!("{MATCH} --log /dev/full"), "")
            .err
            .contains("No space left")
    );
}

#[cfg(unix)]
#[test]
fn a_lack_of_open_files_is_not_blamed_on_a_bot() {
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "ulimit -n 32; exec \"$@\"", "sh", common::BINARY])
        .args(MATCH.split(' '))
        .args(["--concurrency", "40", "--withdraw-after", "1"]);
    let run = common::finish(&mut limited, "");
    assert_eq!(run.code, Some(1), "{run:?}");
    assert_says(&run.err, "lower --concurrency");
    assert!(!run.err.contains("withdrawn"), "{run:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_hangup_ends_a_match_unless_it_runs_under_nohup() {
    use std::process::{Command, Stdio};

    for (wrapper, code) in [("nohup", 0), ("env", 130)] {
        let scratch = Scratch::new();
        // So that the tests may themselves run under nohup.
        let mut referee = Command::new("env")
            .args(["--default-signal=HUP", wrapper, common::BINARY])
            .args(MATCH.split(' '))
            .args(["--games", "150", "--record"])
            .arg(scratch.path("games"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !std::fs::metadata(scratch.path("games")).is_ok_and(|file| file.len() > 0) {
            assert_eq!(referee.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let hangup = format!("kill -HUP {}", referee.id());
        assert!(
            Command::new("sh")
                .args(["-c", &hangup])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(referee.wait().unwrap().code(), Some(code));
        assert_eq!(scratch.read("games").lines().count() == 150, code == 0);
    }
}
