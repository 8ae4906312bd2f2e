//! A class, from invitation to grades.

use serde_json::{Value, json};

use super::*;
use crate::common::matches::{column, summary};
use crate::common::{assert_says, complaint, tool};

impl Arena {
    /// Runs a command of the host, and returns what it prints.
    pub(super) fn host(&self, words: &str) -> String {
        output(&format!(
            "arena {words} --data {}",
            self.scratch.word("data")
        ))
    }

    fn host_is_refused(&self, words: &str, code: i32) -> String {
        complaint(
            &format!("arena {words} --data {}", self.scratch.word("data")),
            code,
        )
    }

    fn bots_in_the_table(&self) -> Vec<String> {
        let rows = self.ask("ladder", json!({}))["tables"][0]["rows"].take();
        let names = rows
            .as_array()
            .unwrap()
            .iter()
            .map(|row| text(&row["name"]));
        let mut bots: Vec<String> = names
            .filter(|name| !name.starts_with("Dreadfish"))
            .collect();
        bots.sort();
        bots
    }

    fn wait_for_the_table(&self, bots: &[&str]) {
        eventually(|| (self.bots_in_the_table() == bots).then_some(()));
    }
}

#[test]
fn a_roster_is_invited_whole_or_not_at_all() {
    let arena = Arena::start(&["--rules", RULES]);
    let invite = |text: &str| {
        format!(
            "invite --roster {}",
            arena.scratch.write("roster.csv", text)
        )
    };
    for (roster, code, cause) in [
        ("Ada\nBo\nАda\n", 2, "look alike"),
        ("Ada\nDreadfіsh 9\n", 2, "the name of an anchor"),
        ("Ada\nDreadfish\u{200d} 9\n", 2, "the name of an anchor"),
        ("Ada\n\u{200b}\n", 2, "that can be seen"),
        ("Ada\nBo (v2)\n", 2, "a version of another bot"),
        (
            "Lovelace, Ada\n",
            1,
            "line 1: \"Ada\" is in a further column",
        ),
        (
            "name,email\n,a@example.org\n",
            1,
            "line 2: this row has no name",
        ),
    ] {
        assert_says(&arena.host_is_refused(&invite(roster), code), cause);
    }
    assert_eq!(arena.host("list").lines().count(), 1);

    let tokens = arena.host(&invite(
        "\u{feff}Email;Name\r\na@example.org;Ada\r\n;\r\nb@example.org;=Bo\r\n",
    ));
    let rows: Vec<Vec<&str>> = tokens
        .lines()
        .map(|row| row.split(',').map(|cell| cell.trim_matches('"')).collect())
        .collect();
    assert_eq!(
        [rows[0][0], rows[1][0], rows[2][0]],
        ["name", "Ada", "'=Bo"]
    );
    assert_says(
        &arena.host_is_refused(&invite("Cy\nАda\n"), 2),
        "look alike",
    );
    assert_says(
        &arena.host_is_refused("remove Аda", 1),
        "has not been invited",
    );
    let latecomers = arena.host(&invite("```\nAda\nCy\n```\n"));
    assert!(latecomers.contains("Cy") && !latecomers.contains("Ada"));
    let _bot = Bot::join(&arena.server.host, rows[1][1], "option.Level=2");
    eventually(|| arena.games_of("Ada").pop());
}

#[test]
fn the_host_renames_hides_and_removes_a_bot_that_is_playing_and_begins_a_season() {
    let arena = Arena::start(&QUICK);
    let _ada = arena.join("Ada", "option.Level=2");
    let token = arena.invite("Bo");
    let bo = Bot::join(&arena.server.host, &token, "option.Level=2");
    eventually(|| {
        arena
            .games_of("Ada")
            .into_iter()
            .find(|game| game["names"][1] == "Bo")
    });

    assert_says(
        &arena.host_is_refused("rename Bo ADA", 1),
        "there is a bot \"Ada\" already",
    );
    let challenge = json!({"rules": RULES, "ships": FLEETS[0], "opponent": {"bot": "Bo"}});
    let key = text(&arena.ask("start", challenge)["key"]);
    eventually(|| (arena.look(&key)["number"] == 1).then_some(()));
    arena.host("rename bo Cy");
    assert_eq!(arena.look(&key)["titles"][1], "Cy");
    arena.wait_for_the_table(&["Ada", "Cy"]);
    let renamed = arena.games_of("Cy").len();
    eventually(|| (arena.games_of("Cy").len() > renamed).then_some(()));
    assert!(!arena.download("/records.jsonl").contains("\"Bo"));

    arena.host("hide Cy");
    assert_says(&bo.last_words(), "the host has hidden it");
    arena.wait_for_the_table(&["Ada"]);
    assert!(!arena.download("/records.jsonl").contains("Cy"));
    assert_says(&arena.host("list"), "Cy    hidden ");
    arena.host("unhide Cy");
    arena.wait_for_the_table(&["Ada", "Cy"]);

    let last_number = arena.games_of("Cy").pop().unwrap()["game"].clone();
    arena.host("remove Cy");
    arena.wait_for_the_table(&["Ada"]);
    assert_says(
        &arena.refusal("record", json!({ "game": last_number })),
        "404",
    );
    assert_says(
        &Bot::join(&arena.server.host, &token, "").last_words(),
        "does not know this token",
    );

    arena.host("season");
    let old = arena.download("/records.jsonl?season=1&bot=Ada");
    let first_of_the_new = eventually(|| arena.games_of("Ada").into_iter().next());
    assert_eq!(first_of_the_new["round"], 1);
    assert!(first_of_the_new["game"].as_u64() > json_lines(&old).pop().unwrap()["game"].as_u64());
}

#[test]
fn each_version_is_rated_afresh_and_a_game_has_one_number_everywhere() {
    let arena = Arena::start(&QUICK);
    let token = arena.invite("Ada");
    let _rival = arena.join("Bo", "option.Level=2");
    let file = arena.scratch.word("mine");
    let join = |rest: &str| Bot::join(&arena.server.host, &token, rest);
    let play = |name: &str, rest: &str| {
        let bot = join(rest);
        let games = || {
            arena.server.call("arena/bot", &json!({ "name": name })).1["history"]
                .as_array()
                .map_or(0, Vec::len)
        };
        eventually(|| (games() >= 12).then_some(()));
        bot
    };
    drop(play("Ada", "option.Level=1"));
    drop(play(
        "Ada (v2)",
        &format!(
            "option.Level=8 --record {file} --log {}",
            arena.scratch.word("log")
        ),
    ));
    arena.wait_for_the_table(&["Ada (v2)", "Bo"]);
    let page = arena.ask("bot", json!({"name": "Ada (v2)"}));
    assert_eq!(
        (&page["progress"]["earlier"], &page["progress"]["sure"]),
        (&json!("Ada"), &json!(true))
    );
    assert!(page["progress"]["gain"].as_f64().unwrap() > 0.0);
    let findings = arena
        .ask("diagnosis", json!({"name": "Ada (v2)"}))
        .to_string();
    assert_says(&findings, "games reviewed: 30");

    let kept = json_lines(&arena.scratch.read("mine")).remove(0);
    let number = &kept["game"];
    assert!(number.as_u64().unwrap() > 100);
    let served = text(&arena.ask("record", json!({ "game": number }))["record"]);
    assert_eq!(json_lines(&served)[0], kept);
    let alone = arena.scratch.write("alone", &served);
    assert_eq!(
        output(&format!("replay {file} --game {number}")),
        output(&format!("replay {alone}"))
    );
    assert_says(
        &arena.scratch.read("log"),
        &format!("the last game is the ladder's game {number}\n"),
    );
    assert_says(&arena.scratch.read("log"), " < bestshot ");

    let _first_again = join("option.Level=1");
    arena.wait_for_the_table(&["Ada", "Bo"]);
}

#[test]
fn a_final_has_only_the_connected_bots_and_outlasts_a_restart() {
    let mut arena = Arena::start(&["--rules", RULES]);
    arena.invite("Absent");
    assert_says(
        &arena.host_is_refused("final", 1),
        "needs two bots that are connected",
    );
    let _bots = [("Ada", 1), ("<b>Bo", 3), ("Cy", 8)]
        .map(|(name, level)| arena.join(name, &format!("option.Level={level}")));
    eventually(|| (arena.ask("ladder", json!({}))["connected"][2].is_array()).then_some(()));

    let line = format!(
        "arena final --games 100 --title Spring --data {}",
        arena.scratch.word("data")
    );
    let first_try = std::thread::spawn(move || tool(&line, ""));
    eventually(|| {
        arena
            .server
            .get("/records.jsonl?final=1")
            .1
            .contains("moves")
            .then_some(())
    });
    arena.kill_and_restart();
    let page = eventually(|| {
        Some(arena.server.get("/finals/1.html")).filter(|(status, _)| *status == 200)
    })
    .1;
    first_try.join().unwrap();
    assert!(
        page.contains("<h1>Spring</h1>")
            && page.contains("&lt;b&gt;Bo")
            && !page.contains("Absent")
    );

    let file = arena
        .scratch
        .write("final", &arena.download("/records.jsonl?final=1"));
    let csv = arena.download("/finals/1.csv");
    assert_eq!(csv, output(&format!("report --format csv {file}")));
    let report = summary(&format!("report --json {file}"));
    assert_eq!(column(&report, "games"), [200, 200, 200]);
    let games = crate::common::matches::games(&arena.scratch.read("final"));
    assert_eq!(games.iter().filter(|game| game["first"] == 0).count(), 150);

    let on_the_ladder = arena.games_of("Ada").len();
    eventually(|| (arena.games_of("Ada").len() > on_the_ladder).then_some(()));
    let paths = arena.host("final --games 2");
    assert_says(
        &std::fs::read_to_string(paths.lines().nth(1).unwrap()).unwrap(),
        "\"Cy\",4,",
    );
    arena.host("season");
    assert_eq!(arena.download("/finals/1.csv"), csv);
}

#[test]
fn the_levels_are_rated_beforehand_under_any_rules() {
    let ratings = |arena: &Arena| -> Vec<Value> {
        column(&json_lines(&arena.download("/ladder.json"))[0], "rating")[..9].to_vec()
    };
    let are_in_order = |ratings: &[Value]| {
        ratings.iter().all(Value::is_number) && ratings.is_sorted_by_key(Value::as_f64)
    };
    assert!(are_in_order(&ratings(&Arena::start(&[]))));

    let mut arena = Arena::start(&["--rules", RULES]);
    let bot = arena.join("Ada", "option.Level=1");
    let measured = eventually(|| Some(ratings(&arena)).filter(|ratings| are_in_order(ratings)));
    assert!(measured[0].as_f64().unwrap() < -100.0 && measured[4] == 0.0);
    drop(bot);
    arena.kill_and_restart();
    assert_eq!(ratings(&arena), measured);
}

#[test]
fn a_move_just_after_a_bot_was_renamed_does_not_bring_its_old_name_back() {
    let arena = Arena::start(&QUICK);
    let _bo = arena.join("Bo", "option.Level=2");
    arena.wait_for_the_table(&["Bo"]);
    let challenge = json!({"rules": RULES, "ships": FLEETS[0], "opponent": {"bot": "Bo"}});
    let key = text(&arena.ask("start", challenge)["key"]);
    eventually(|| (arena.look(&key)["number"] == 1).then_some(()));
    // The arena keeps a room in memory while a page is open.
    let mut page = arena.socket("live", "");
    page.send(key.as_str().into()).unwrap();
    page.read().unwrap();

    arena.host("rename Bo Cy");
    arena.ask("resign", json!({"key": key, "game": 1}));
    assert_eq!(arena.look(&key)["titles"][1], "Cy");
}
