//! Other people's bots, sound and faulty. They are Python, so these tests run with
//! `--include-ignored`.
#![cfg(all(feature = "tools", unix))]

use crate::common;

mod check;
mod failures;
mod grid;
mod notices;

use std::process::Command;
use std::time::Duration;

use common::{Scratch, finish, output, tool};
use serde_json::{Value, json};

const STARTER: &str = "--engine cmd=python3 arg=docs/starter_bot.py";
const FAULTY: &str = "--engine name=faulty cmd=python3 arg=tests/faulty_bot.py";

fn first_engine(arguments: &str) -> Value {
    let summary: Value = serde_json::from_str(&output(&format!(
        "match {arguments} --engine option.Level=3 --games 2 --json"
    )))
    .unwrap();
    assert_eq!(summary["games"], 2);
    summary["engines"][0].clone()
}

#[test]
#[ignore = "needs python3"]
fn the_starter_bot_works() {
    assert!(output(&format!("check {STARTER}")).contains("starter_bot can play under the referee"));
    assert_eq!(
        first_engine(&format!("{STARTER} --rules russian --learn"))["forfeits"],
        0
    );
}

#[test]
#[ignore = "needs python3"]
fn each_failure_forfeits_its_game_and_the_match_goes_on() {
    let faults = [
        ("crash", "crash", "out of cheese"),
        ("closed", "crash", "closed its pipe"),
        ("silent --movetime 300", "timeout", "last line was \"ok\""),
        ("garbage", "garbage", "I like boats"),
        ("endless", "flood", "endless line"),
        ("chatter", "flood", "info thinking"),
        ("overlap", "illegal-fleet", "overlaps"),
        ("offboard", "off-board", "bestshot 10 3"),
        ("refuses", "refusal", "error state no"),
        ("stutter", "repeat", "0 0 again"),
        ("stuck --repeat waste", "repeat", "0 0 again"),
    ];
    for (fault, kind, words) in faults {
        let bot = first_engine(&format!("{FAULTY} arg={fault}"));
        let reason = bot["first_forfeit"].as_str().unwrap();
        assert!(
            bot["forfeits_by_kind"] == json!({ kind: 2 })
                && bot["wins"] == 0
                && reason.starts_with("faulty ")
                && reason.contains(words),
            "{bot}"
        );
    }
    for harmless in ["noisy", "chunky", "stutter --repeat waste"] {
        assert_eq!(
            first_engine(&format!("{FAULTY} arg={harmless}"))["forfeits"],
            0
        );
    }
    let run = tool("match --engine --engine cmd=python3 arg=missing.py", "");
    assert!(
        run.code == Some(1) && run.err.contains("missing.py"),
        "{run:?}"
    );
}

#[test]
#[ignore = "needs python3"]
fn a_volley_must_have_as_many_new_cells_as_are_due() {
    let rules = "--rules size~3x3~fleet~2~salvo~2~answers~totals";
    let reason = |arguments: &str| {
        first_engine(&format!("{arguments} {rules}"))["first_forfeit"].to_string()
    };
    assert!(reason(&format!("{FAULTY} arg=none")).contains("a volley of 1 where one of 2 was due"));
    assert!(reason(&format!("{FAULTY} arg=doubling")).contains("fired at 0 0 again"));

    let scratch = Scratch::new();
    let file = scratch.word("games");
    assert_eq!(
        reason(&format!(
            "{FAULTY} arg=doubling --repeat waste --record {file}"
        )),
        "null"
    );
    assert!(output(&format!("replay --game 1 {file}")).contains("; A1 repeated"));
    assert!(output(&format!("review --game 1 {file}")).contains("Volleys: "));
}

#[test]
#[ignore = "needs python3"]
fn a_refused_seed_stops_the_match() {
    let run = tool(
        &format!("match --engine {FAULTY} arg=none option.Seed=5"),
        "",
    );
    assert!(
        run.code == Some(1) && run.err.contains("cannot start"),
        "{run:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs python3"]
fn no_descendant_outlives_the_referee() {
    for interrupted in [false, true] {
        let scratch = Scratch::new();
        let mut referee = common::command(&[
            "match",
            "--games",
            "1",
            "--timeout",
            if interrupted { "600000" } else { "300" },
            "--engine",
        ]);
        let mut referee = referee
            .args(FAULTY.split(' '))
            .arg("arg=family")
            .arg(format!("arg={}", scratch.path("pids").display()))
            .spawn()
            .unwrap();
        while std::fs::read_to_string(scratch.path("pids"))
            .unwrap_or_default()
            .lines()
            .count()
            < 3
        {
            assert_eq!(
                referee
                    .try_wait()
                    .unwrap()
                    .filter(|status| !status.success()),
                None
            );
            std::thread::sleep(Duration::from_millis(10));
        }
        if interrupted {
            assert_eq!(
                finish(
                    Command::new("sh").args(["-c", &format!("kill -INT {}", referee.id())]),
                    ""
                )
                .code,
                Some(0)
            );
        }
        assert_eq!(
            referee.wait().unwrap().code(),
            Some(if interrupted { 130 } else { 0 })
        );
        for pid in scratch.read("pids").lines() {
            assert!(
                std::fs::read_to_string(format!("/proc/{pid}/stat"))
                    .map_or(true, |stat| stat.contains(") Z ")),
                "{pid} lives"
            );
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn the_terminal_game_outlasts_a_dying_engine() {
    let scratch = Scratch::new();
    let run = tool(
        &format!("play {FAULTY} arg=crash --record {}", scratch.word("games")),
        "hint\nA1\nA2\nA3\n",
    );
    assert!(
        run.code == Some(1)
            && run.out.contains("Hint: ")
            && run.out.contains("The engine failed: faulty ended"),
        "{run:?}"
    );
    assert!(output(&format!("review {} {STARTER}", scratch.word("games"))).contains("2  A2 "));
}
