//! What `report` and `diagnose` make of records, and how one bot is measured.
#![cfg(feature = "tools")]

use crate::common;

use common::matches::{column, json_lines, number, shots_of, summary};
use common::{Scratch, assert_says, command, complaint, finish, output};
use serde_json::{Value, json};

const SMALL: &str = "--rules size~5x5~fleet~3,2 --seed 1";

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn is_close(value: &Value, expected: f64) -> bool {
    (number(value) - expected).abs() < 1e-9
}

#[test]
fn a_bot_is_measured_alone() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    let line = format!("match --engine option.Level=1 {SMALL} --json --record {file} --resume");
    summary(&format!("{line} --games 100"));
    let played = summary(&format!("{line} --games 400"));
    assert_eq!(column(&played, "games"), [400]);
    // The last of 5 cells in a random order of 25 comes at 5 * 26 / 6.
    let shots = &played["engines"][0]["shots"];
    assert!((number(&shots["mean"]) - 130.0 / 6.0).abs() < 3.0 * number(&shots["error"]));
    assert_eq!(summary(&format!("report --json {file}")), played);
    assert!(!output(&format!("report {file}")).contains("Elo"));
}

#[test]
fn shared_fleets_give_the_paired_difference_in_shots() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    let text = output(&format!(
        "match --engine name=a option.Level=2 --engine name=b --fleets Border --games 30 {SMALL} --record {file}"
    ));
    let difference = |game: &Value| shots_of(game, 0).len() as f64 - shots_of(game, 1).len() as f64;
    let differences: Vec<f64> = json_lines(&scratch.read("games"))
        .iter()
        .map(difference)
        .collect();
    let average = mean(&differences);
    let squares: Vec<f64> = differences
        .iter()
        .map(|each| (each - average).powi(2))
        .collect();
    let error = (mean(&squares) / 29.0).sqrt();
    assert_says(
        &text,
        &format!("the shots of a less those of b: {average:+.2} +/- {error:.2}."),
    );
    assert_says(
        &complaint("match --engine --fleets bordre", 1),
        "border, central",
    );
}

#[test]
fn simulate_says_the_same_in_json() {
    let line = format!("simulate --level 3 --games 50 {SMALL}");
    let run = &json_lines(&output(&format!("{line} --json")))[0]["runs"][0];
    let [average, error] = ["mean", "error"].map(|key| number(&run[key]));
    assert_says(
        &output(&line),
        &format!("mean {average:.3}\nstandard error {error:.3}"),
    );
    let counts = run["histogram"].as_object().unwrap().values();
    assert_eq!(counts.map(number).sum::<f64>(), 50.0);
}

#[test]
fn every_format_has_a_table_for_each_set_of_rules_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    for fleet in ["2", "3"] {
        output(&format!(
            "match --engine name==1+1 --engine name=<b>\"x\",|y --engine name=[a](b)*_ --each option.Level=3 \
             --rules size~4x4~fleet~{fleet} --games 2 --record {file}"
        ));
    }
    let report = |format: &str| output(&format!("report {file} --format {format}"));
    let summaries = json_lines(&report("json"));
    assert_eq!(summaries.len(), 2);
    assert_eq!(column(&summaries[1], "games"), [4, 4, 4]);
    assert_eq!(report("text").matches("Wins and losses").count(), 2);

    for (format, names, copies) in [
        (
            "csv",
            [r#","'=1+1","#, r#","<b>""x"",|y","#, r#","[a](b)*_","#],
            2,
        ),
        (
            "markdown",
            ["| =1+1 |", r#"| &#60;b&#62;"x",\|y |"#, r"| \[a\](b)\*\_ |"],
            4,
        ),
        (
            "html",
            [">=1+1<", ">&lt;b&gt;&quot;x&quot;,|y<", ">[a](b)*_<"],
            6,
        ),
    ] {
        let text = report(format);
        for name in names {
            assert_eq!(text.matches(name).count(), copies, "{name} in {text}");
        }
    }
}

#[test]
fn the_cross_table_has_the_wins_of_the_records() {
    let scratch = Scratch::new();
    let text = output(&format!(
        "match --engine name=a option.Level=1 --engine name=b option.Level=2 --engine name=c \
         --games 20 {SMALL} --record {}",
        scratch.word("games")
    ));
    let games = json_lines(&scratch.read("games"));
    let wins = |winner: &str, loser: &str| {
        let is_so = |game: &&Value| {
            let side = number(&game["winner"]) as usize;
            game["names"][side] == winner && game["names"][1 - side] == loser
        };
        games.iter().filter(is_so).count()
    };
    let score = |own, other| format!("{}-{}", wins(own, other), wins(other, own));
    let row = text.lines().rfind(|line| line.starts_with("2  b")).unwrap();
    let cells: Vec<&str> = row.split_whitespace().skip(2).collect();
    assert_eq!(cells, [&score("b", "c"), ".", &score("b", "a")]);
}

/// The winner finds the ship at once. The loser shoots twice where nothing can be: once while it
/// hunts, and once in its play-out, when it has hit the ship.
fn worked_game() -> String {
    json!({
        "version": 1, "game": null, "rules": "size 1x6 fleet 3 touch any again no",
        "names": ["poor", "good"], "fleets": ["0 1 h 3", "0 3 h 3"], "first": 0, "winner": 1, "forfeit": null,
        "moves": [
            [0, 0, 2, "miss"], [1, 0, 2, "hit"], [0, 0, 1, "miss"], [1, 0, 3, "hit"],
            [0, 0, 3, "hit"], [1, 0, 1, "sunk 3"]
        ],
        "playout": [[0, 0, 0, "miss"], [0, 0, 4, "hit"], [0, 0, 5, "sunk 3"]],
        "micros": [0, 0], "setup": null
    })
    .to_string()
}

#[test]
fn a_diagnosis_sorts_lost_shots_into_hunting_and_finishing() {
    let scratch = Scratch::new();
    let file = scratch.write("games", &worked_game());
    let [poor, good] = &json_lines(&output(&format!("diagnose {file} --json")))[..] else {
        panic!("two bots have played");
    };
    let aim = &poor["aim"];
    for phase in ["hunting", "finishing"] {
        assert_eq!(aim[phase]["shots"]["mean"], 3.0);
        assert!(
            (number(&aim[phase]["lost"]["mean"]) - 1.0).abs() < 0.05,
            "{aim}"
        );
    }
    assert_eq!(aim["hopeless_shots"]["mean"], 2.0);
    assert_eq!(aim["blunders"][0]["played"][0]["chance"], 0.0);
    assert_eq!(poor["hides"], json!([[0.0, 1.0, 1.0, 1.0, 0.0, 0.0]]));
    assert_eq!(poor["hunts"], json!([[0.0, 1.0, 1.0, 1.0, 0.0, 0.0]]));
    assert_eq!(good["aim"]["hopeless_shots"]["mean"], 0.0);
    assert_eq!(good["aim"]["blunders"], json!([]));
    assert_says(
        &complaint(&format!("diagnose {file} --name pure"), 1),
        r#"are "good", "poor""#,
    );
}

#[test]
fn a_diagnosis_points_at_moves_that_a_review_shows_and_is_the_same_on_any_cores() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    output(&format!(
        "match --engine name=a option.Level=1 --engine name=b --games 40 {SMALL} --record {file}"
    ));
    let on_cores = |cores| {
        let mut diagnose = command(&["diagnose", "--name", "a", "--json"]);
        finish(
            diagnose
                .arg(scratch.path("games"))
                .env("RAYON_NUM_THREADS", cores),
            "",
        )
        .out
    };
    let text = on_cores("1");
    assert_eq!(on_cores("3"), text);

    let aim = &json_lines(&text)[0]["aim"];
    let games = json_lines(&scratch.read("games"));
    let shots: Vec<f64> = games
        .iter()
        .map(|game| shots_of(game, 0).len() as f64)
        .collect();
    assert!(is_close(&aim["shots"]["mean"], mean(&shots)));
    for blunder in aim["blunders"].as_array().unwrap() {
        let [game, turn] = ["game", "move"].map(|key| number(&blunder[key]) as usize);
        let shot = shots_of(&games[game - 1], 0)[turn - 1];
        let played = &blunder["played"][0];
        assert_eq!([&played["row"], &played["col"]], [&shot[1], &shot[2]]);
        let review = output(&format!("review {file} --game {game} --playout"));
        let mut lines = review.lines().map(str::trim_start);
        let line = lines
            .find(|line| line.starts_with(&format!("{turn}  ")))
            .unwrap();
        assert!(line.ends_with("blunder"), "{line}");
    }
    assert_eq!(aim["blunders"].as_array().unwrap().len(), 5);
}

#[test]
fn a_bot_that_always_hides_alike_is_easy_to_find() {
    let scratch = Scratch::new();
    let distinct = |copy: usize| worked_game().replace("good", &format!("good {copy}")) + "\n";
    let file = scratch.write("games", &(0..40).map(distinct).collect::<String>());
    let hiding = &json_lines(&output(&format!("diagnose {file} --name poor --json")))[0]["hiding"];
    assert_eq!([&hiding["fleets"], &hiding["distinct_fleets"]], [40, 1]);
    assert_eq!(hiding["shots_after_study"]["mean"], 3.0);
    assert!(number(&hiding["shots_at_uniform_fleets"]["mean"]) > 3.5);
}

/// The first game was stored in Spanish by a release that wrote only names.
#[test]
fn a_person_is_one_player_in_every_language_and_version() {
    let file = "tests/stored/records-4.jsonl";
    let scratch = Scratch::new();
    let stored = std::fs::read_to_string(file).unwrap();
    let games = scratch.write("games", &stored);
    let line = format!("play --rules 1x3~fleet~1 --seed 3 --level 3 --lang ru --record {games}");
    assert_eq!(common::tool(&line, "0 1\n0 0\n0 2\n").code, Some(0));
    let all = summary(&format!("report --json {games}"));
    assert_eq!(column(&all, "name"), ["Player", "Dreadfish 3"]);
    assert_eq!(column(&all, "games"), [3, 3]);
}

#[test]
fn records_of_version_3_open_whole() {
    let file = "tests/stored/records-3.jsonl";
    let [contest, alone] = &json_lines(&output(&format!("report --json {file}")))[..] else {
        panic!("the file has two sets of rules");
    };
    assert_eq!(
        [&contest["games"], &contest["unwon"], &alone["games"]],
        [6, 2, 2]
    );
    assert_eq!(column(contest, "name"), ["sound", "one", "other", "absent"]);
    assert_eq!(column(contest, "forfeits"), [0, 4, 4, 0]);
    assert_eq!(
        contest["engines"][0]["against"][0]["pairs"],
        json!([0, 0, 1])
    );
    assert_eq!(
        contest["engines"][1]["failures"][0]["stderr"],
        json!(["out of cheese"])
    );
    assert!(contest["engines"][3]["withdrawn"]["reason"].is_string());
    assert_says(&output(&format!("replay {file} --game 3")), "out of cheese");
}

#[test]
fn a_report_names_the_places_that_are_too_close_and_the_time_for_a_fleet() {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    let text = output(&format!(
        "match --engine option.Level=1 --engine option.Level=3 --engine option.Level=3 --games 60 {SMALL} --record {file}"
    ));
    assert_says(
        &text,
        "Too close to call, so that chance may have set their order: places 1 and 2.",
    );
    let report = &json_lines(&output(&format!("report --json {file}")))[0];
    assert_eq!(report["too_close"], json!([[1, 2]]));

    let games = json_lines(&scratch.read("games"));
    let own = games
        .iter()
        .filter(|game| game["names"][0] == "Dreadfish 1");
    let millis: Vec<f64> = own
        .map(|game| number(&game["placing_micros"][0]) / 1e3)
        .collect();
    assert!(is_close(
        &report["engines"][0]["ms_per_fleet"],
        mean(&millis)
    ));
    assert!(
        !output(&format!(
            "match --engine option.Level=1 --engine --games 60 {SMALL}"
        ))
        .contains("Too close")
    );
}

#[test]
fn a_diagnosis_plays_no_more_games_than_it_is_given() {
    let scratch = Scratch::new();
    let file = scratch.write("games", &worked_game());
    let hiding = &json_lines(&output(&format!("diagnose {file} --name poor --json")))[0]["hiding"];
    assert_eq!(hiding["shots_at_uniform_fleets"]["games"], 1);
}

#[test]
fn games_are_selected_by_their_times() {
    use crate::common::{command, finish};

    let scratch = Scratch::new();
    output(&format!(
        "match --engine --engine option.Level=2 --rules size~4x4~fleet~2 --games 4 --record {}",
        scratch.word("played")
    ));
    // 2026-03-01 at 00:30, 12:00 and 23:30 UTC, and a game of an earlier release.
    let times = [
        Some(1_772_325_000u64),
        Some(1_772_366_400),
        Some(1_772_407_800),
        None,
    ];
    let dated = |(line, time): (&str, Option<u64>)| {
        let (before, rest) = line.split_once("\"time\":").unwrap();
        let key = time.map_or(String::new(), |time| format!("\"time\":{time},"));
        format!("{before}{key}{}\n", rest.split_once(',').unwrap().1)
    };
    scratch.write(
        "games",
        &scratch
            .read("played")
            .lines()
            .zip(times)
            .map(dated)
            .collect::<String>(),
    );
    let report = |zone: &str, flags: &[&str]| {
        finish(
            command(&["report", "--json"])
                .arg(scratch.path("games"))
                .args(flags)
                .env("TZ", zone),
            "",
        )
    };
    for (zone, flags, games) in [
        (
            "UTC0",
            &["--since", "2026-03-01", "--until", "2026-03-01"][..],
            3,
        ),
        ("CET-1", &["--until", "2026-03-01"], 2),
        ("CET-1", &["--since", "2026-03-01 13:00"], 2),
        ("CET-1", &["--until", "2026-03-01T12:00Z"], 1),
    ] {
        let run = report(zone, flags);
        assert_says(&run.out, &format!("\"games\":{games},\"unwon\""));
        assert_says(&run.err, "1 games of an earlier release have no time");
    }
    assert_says(
        &report("UTC0", &["--since", "2026-03-02"]).err,
        "no game began in that time",
    );
    assert_says(
        &report("UTC0", &["--since", "1/3/26"]).err,
        "expected a date such as",
    );
}
