//! Bots in HackerRank's format.

use serde_json::{Value, json};

use super::first_engine;
use crate::common::matches::{column, json_lines, shots_of, summary};
use crate::common::{Scratch, assert_says, complaint, output};

/// Its folder is the `scratch` one.
fn grid_bot(scratch: &Scratch) -> String {
    scratch.write("grid_bot.py", include_str!("../grid_bot.py"));
    format!(
        "--engine format=grid cmd=env dir={} arg=QUESTIONS={} arg=python3 arg=-S arg={}",
        scratch.word(""),
        scratch.word("questions.txt"),
        scratch.word("grid_bot.py")
    )
}

/// What a bot that shoots in reading order must see before each of its shots, from the fleet alone.
fn grids_due(game: &Value) -> Vec<String> {
    let cells_of = |ship: &str| {
        let words: Vec<&str> = ship.split(' ').collect();
        let [row, col, length] = [0, 1, 3].map(|word| words[word].parse::<usize>().unwrap());
        let step = if words[2] == "h" { 1 } else { 10 };
        (0..length)
            .map(|deck| 10 * row + col + deck * step)
            .collect()
    };
    let ships: Vec<Vec<usize>> = game["fleets"][1]
        .as_str()
        .unwrap()
        .split(", ")
        .map(cells_of)
        .collect();
    let grid = |fired: usize| {
        let mark = |cell: usize| match ships.iter().find(|ship| ship.contains(&cell)) {
            _ if cell >= fired => '-',
            None => 'm',
            Some(ship) if ship.iter().all(|&deck| deck < fired) => 'd',
            Some(_) => 'h',
        };
        let row = |row: usize| (10 * row..10 * row + 10).map(mark).chain(['\n']);
        "10\n".chars().chain((0..10).flat_map(row)).collect()
    };
    (0..shots_of(game, 0).len()).map(grid).collect()
}

#[test]
#[ignore = "needs python3"]
fn a_grid_bot_places_its_fleet_and_is_shown_the_true_board() {
    let scratch = Scratch::new();
    let played = summary(&format!(
        "match {} --engine option.Level=3 --rules hackerrank --games 2 --independent --concurrency 2 --json --record {}",
        grid_bot(&scratch),
        scratch.word("games")
    ));
    assert_eq!(column(&played, "forfeits"), [0, 0]);

    let mut due = Vec::new();
    for game in json_lines(&scratch.read("games")) {
        let mut ships: Vec<&str> = game["fleets"][0].as_str().unwrap().split(", ").collect();
        ships.sort_unstable();
        assert_eq!(
            ships.join(", "),
            "0 2 h 3, 2 0 v 4, 3 3 h 5, 5 9 v 2, 7 0 h 2, 9 7 h 1, 9 9 h 1"
        );
        due.extend(grids_due(&game));
    }
    let questions = scratch.read("questions.txt");
    let grids = questions
        .split("\n\n")
        .filter(|question| question.starts_with("10"));
    let mut shown: Vec<String> = grids.map(|grid| format!("{grid}\n")).collect();
    shown.sort();
    due.sort();
    assert_eq!(shown, due);
    assert!(!scratch.path("turns.txt").exists());
}

const FEW_SHOTS: &str = "0 0 h 5, 0 5 h 4, 1 0 h 3, 1 3 h 2, 1 5 h 2, 1 7 h 1, 0 9 h 1";

#[test]
#[ignore = "needs python3"]
fn a_bot_is_asked_for_no_fleet_that_nobody_needs_unless_it_cannot_do_without() {
    let scratch = Scratch::new();
    let bot = format!("{} name=bot", grid_bot(&scratch));
    let fleets = format!(
        "--rules hackerrank --fleets {}",
        scratch.write("fleets", FEW_SHOTS)
    );
    let single = first_engine(&format!("{bot} arg=single {fleets}"));
    assert_eq!(
        (&single["forfeits"], &single["shots"]["mean"]),
        (&json!(0), &json!(18.0))
    );
    let alone = summary(&format!(
        "match {bot} arg=single --rules hackerrank --games 1 --json"
    ));
    assert_eq!(column(&alone, "forfeits"), [0]);
    assert!(!scratch.read("questions.txt").contains("INIT"));

    assert_eq!(
        first_engine(&format!("{bot} arg=initialising {fleets}"))["shots"]["mean"],
        18.0
    );
    let refusal = complaint(
        &format!("match {bot} arg=single --engine --rules hackerrank"),
        1,
    );
    assert_says(
        &refusal,
        "a bot that knows no INIT can play alone, or under --fleets",
    );
    assert_says(
        &output(&format!("check {bot} arg=single")),
        "only alone or under --fleets, as it places no fleet",
    );
}

#[test]
#[ignore = "needs python3"]
fn a_copy_of_a_folder_keeps_its_programs_its_large_files_and_its_way_out() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.write("grid_bot.py", include_str!("../grid_bot.py"));
    std::fs::create_dir_all(scratch.path("bot/bin")).unwrap();
    scratch.write(
        "bot/bin/run",
        "#!/bin/sh\ntest -s model && ls -ld . | grep -q ^drwx------ && cp \"$1\" . && exec python3 -S grid_bot.py\n",
    );
    std::fs::set_permissions(
        scratch.path("bot/bin/run"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    std::fs::File::create(scratch.path("bot/model"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    let bot = first_engine(&format!(
        "--engine format=grid cmd=bin/run arg=../grid_bot.py dir={} --rules hackerrank --concurrency 2 --fleets {}",
        scratch.word("bot"),
        scratch.write("fleets", FEW_SHOTS)
    ));
    assert_eq!(
        (&bot["forfeits"], &bot["shots"]["mean"]),
        (&json!(0), &json!(18.0))
    );
    assert!(scratch.path("bot/model").exists());
}

#[test]
#[ignore = "needs python3"]
fn rules_that_a_grid_cannot_tell_truthfully_are_refused() {
    let scratch = Scratch::new();
    for (rules, cause) in [
        ("classic", "add tell wreck"),
        ("hasbro", "cannot name the ship"),
        ("russian~tell~hits", "keeps secret"),
        ("hackerrank~size~9x10", "must be square"),
        ("hackerrank~salvo~2~answers~volley", "one shot at a time"),
    ] {
        let line = format!("match {} --engine --rules {rules}", grid_bot(&scratch));
        assert_says(&complaint(&line, 1), cause);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_grid_bot_is_checked_and_forfeits_like_any_other() {
    let scratch = Scratch::new();
    let bot = grid_bot(&scratch);
    assert_says(
        &output(&format!("check {bot} name=sound")),
        "sound can play",
    );
    assert_says(
        &output(&format!("check {bot} arg=russian")),
        "with --rules 'russian'",
    );
    for (fault, kind, words) in [
        ("crash", "crash", "IndexError"),
        ("chatty", "garbage", "I choose 0 0"),
    ] {
        let faulty = first_engine(&format!("{bot} arg={fault} --rules hackerrank"));
        assert_eq!(faulty["forfeits_by_kind"], json!({ kind: 2 }));
        let reason = faulty["first_forfeit"].as_str().unwrap();
        assert_says(reason, words);
        assert_says(reason, "after \"10/----------/");
    }
}

#[cfg(unix)]
#[test]
fn a_link_within_a_folder_leads_to_the_games_own_copy() {
    use std::os::unix::fs::symlink;

    let scratch = Scratch::new();
    std::fs::create_dir_all(scratch.path("bot/data")).unwrap();
    scratch.write("bot/grid_bot.py", include_str!("../grid_bot.py"));
    scratch.write("bot/data/state", "");
    let links = [
        ("data/state".into(), "near"),
        (scratch.path("bot/data/state"), "far"),
        ("near".into(), "twice"),
        ("data".into(), "folder"),
        ("data/later".into(), "dangling"),
        ("circle".into(), "circle"),
    ];
    for (target, link) in links {
        symlink(target, scratch.path("bot").join(link)).unwrap();
    }
    // It fails unless all those names are of one file, which no other game has written to.
    let script = "for name in near far twice folder/state dangling; do pwd >>$name; done
test \"$(sort -u data/state data/later)\" = \"$(pwd)\" && cmp near far && exec python3 -S grid_bot.py";
    scratch.write("bot/run", script);
    let bot = first_engine(&format!(
        "--engine format=grid cmd=sh arg=run dir={} --rules hackerrank --concurrency 2 --fleets {}",
        scratch.word("bot"),
        scratch.write("fleets", FEW_SHOTS)
    ));
    assert_eq!(
        (&bot["forfeits"], &bot["shots"]["mean"]),
        (&json!(0), &json!(18.0))
    );
    assert_eq!(scratch.read("bot/data/state"), "");
    assert!(!scratch.path("bot/data/later").exists());
}
