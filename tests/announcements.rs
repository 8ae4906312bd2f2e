//! `tell` and `board`, through the engine and the tools.

use crate::common;

use std::collections::HashSet;

use common::{Engine, Scratch, resaved};

const TELLS: [&str; 5] = ["length", "wreck", "name", "sunk", "hits"];

fn heat_after(commands: &str) -> (String, Vec<f64>) {
    let mut engine = Engine::new();
    engine.tell(commands);
    engine.heat()
}

/// Plays until the engine says that the game is over. Returns the shots.
fn sink_own_fleet(engine: &mut Engine, after_each: impl Fn(&mut Engine)) -> Vec<String> {
    let mut shots = Vec::new();
    while let Some(cell) = engine.ask("go").strip_prefix("bestshot ") {
        let answer = engine.ask(&format!("fire {cell}"));
        engine.tell(&answer);
        shots.push(format!("{cell} {answer}"));
        after_each(engine);
    }
    assert!(
        engine.ask("fire 0 0").starts_with("error state"),
        "{shots:?}"
    );
    shots
}

#[test]
fn the_defender_answers_as_the_rules_tell() {
    let mut engine = Engine::new();
    for (tell, answers) in TELLS.into_iter().zip([
        "hit, sunk 2, sunk 1",
        "hit, sunk 2 at 0 3 v, sunk 1 at 2 0 h",
        "hit ship 2, sunk 2 ship 2, sunk 1 ship 3",
        "hit, sunk, sunk",
        "hit, hit, hit",
    ]) {
        engine.tell(&format!(
            "newgame size 3x4 fleet 2,2,1 tell {tell}; place C1 v 1, A1 h 2, A4 v 2"
        ));
        let given = ["B4", "A4", "C1"].map(|cell| engine.ask(&format!("fire {cell}")));
        assert_eq!(given.join(", "), answers);
    }
}

#[test]
fn every_level_finishes_under_every_tell_and_no_true_answer_is_refused() {
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 1");
    for rules in [
        "classic",
        "russian",
        "size 5x6 fleet 3,2,2,1,1 touch corners",
        "size 3x4 fleet 3,3,2,2,1",
    ] {
        for tell in TELLS {
            for level in 1..=9 {
                engine.tell(&format!(
                    "setoption name Level value {level}; newgame {rules} tell {tell}; place"
                ));
                let shots = sink_own_fleet(&mut engine, |_| ()).join(", ");
                assert_eq!(engine.ask("history"), format!("history {shots}"));
                engine.tell(&format!("position {shots}"));
                let fleet = engine.ask("fleet");
                engine.tell(&fleet.replace("fleet", "reveal"));
            }
        }
    }
}

#[test]
fn a_drawn_picture_keeps_the_true_fleet_possible() {
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 2; setoption name Level value 2");
    for tell in TELLS {
        let rules = format!("newgame size 5x5 fleet 3,2,2,1 tell {tell}");
        engine.tell(&format!("{rules}; place"));
        let reveal = engine.ask("fleet").replace("fleet", "reveal");
        sink_own_fleet(&mut engine, |engine| {
            let picture = engine.ask("board");
            let mut reader = Engine::new();
            reader.tell(&format!("{rules}; {picture}; {reveal}"));
            assert_eq!(reader.ask("board"), picture);
        });
    }
}

#[test]
fn a_shown_wreck_leaves_the_hit_beside_it_to_another_ship() {
    assert_eq!(
        heat_after("newgame tell wreck; position E4 hit, E6 hit, E7 hit, E5 sunk 3 at E5 h"),
        heat_after("position E6 hit, E7 hit, E5 sunk 3, E4 hit")
    );
}

#[test]
fn named_hits_side_by_side_are_chased_as_two_ships() {
    let mut engine = Engine::new();
    engine.tell("newgame hasbro");
    assert_eq!(engine.ask("heatmap"), "heatmap exact layouts 30093975536");
    engine.tell("B2 hit carrier; B3 hit submarine");
    // The carrier has no room to the left of B3, so it runs down through C2, D2 and E2.
    let shot = engine.ask("go");
    assert!(
        ["bestshot 2 1", "bestshot 3 1", "bestshot 4 1"].contains(&shot.as_str()),
        "{shot}"
    );
    assert!(
        engine
            .ask("B1 hit carrier")
            .contains("ship 1 could not lie on all of its hits")
    );
}

#[test]
fn the_water_round_a_drawn_wreck_need_not_be_marked() {
    let rest = "/........".repeat(5);
    assert_eq!(
        heat_after(&format!(
            "newgame pigeon8; board ......../.sss..../........{rest}"
        )),
        heat_after(&format!(
            "newgame pigeon8; board ooooo.../ossso.../ooooo...{rest}"
        ))
    );
}

#[test]
fn a_picture_reads_the_same_however_it_is_typed_and_is_undone_whole() {
    let mut engine = Engine::new();
    engine.tell("newgame size 2x4 fleet 2,2");
    for typed in ["ssox/....", "DDMH/~~--", " s s o x / . . . . /"] {
        engine.tell(&format!("board {typed}"));
        assert_eq!(engine.ask("board"), "board ssox/....");
    }
    for (wrong, cause) in [
        ("ssox", "is 1x4"),
        ("ssox/...", "row 2"),
        ("ssox/…", "\"…\""),
        ("ssss/x...", "more hits"),
    ] {
        assert!(
            engine.ask(&format!("board {wrong}")).contains(cause),
            "{wrong}"
        );
    }
    engine.tell("B4 sunk");
    assert_eq!(engine.ask("history"), "history 1 3 sunk 2");
    assert_eq!(engine.infos, ["info board ssox/...."]);
    engine.tell("undo; undo");
    assert_eq!(engine.ask("board"), "board ..../....");
    assert!(engine.ask("undo").starts_with("error state"));
}

#[test]
fn an_answer_of_other_rules_is_refused_with_the_tell_that_gives_it() {
    let mut engine = Engine::new();
    for (tell, answer, giving_it) in [
        ("length", "hit ship 1", "name"),
        ("length", "sunk 2 ship 5", "name"),
        ("name", "sunk 2 at A1 h", "wreck"),
        ("wreck", "hit cruiser", "name"),
        ("sunk", "sunk 2", "length"),
        ("hits", "sunk", "sunk"),
    ] {
        engine.tell(&format!("newgame tell {tell}"));
        let reply = engine.ask(&format!("A2 {answer}"));
        assert!(reply.starts_with("error syntax"), "{reply}");
        assert!(
            reply.ends_with(&format!("tell {giving_it} gives it")),
            "{reply}"
        );
    }
    engine.tell("newgame russian tell name");
    assert!(
        engine
            .ask("A1 hit cruiser")
            .contains("only in the fleet 5,4,3,3,2")
    );
    assert!(engine.ask("A1 hit ship 11").starts_with("error range"));
    assert!(engine.ask("A1 hit ship 10").starts_with("error impossible"));
    engine.tell("A1 sunk ship 10");
    assert!(
        engine
            .ask("C3 sunk ship 10")
            .contains("no such ship is afloat")
    );
}

/// Packed boards are drawn by a sweep, which lists the ships in the order of their cells.
#[test]
fn the_numbers_of_equal_ships_say_nothing_of_where_they_lie() {
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 1; setoption name Placement value uniform");
    let mut owners = HashSet::new();
    for _ in 0..100 {
        engine.tell("newgame size 1x26 fleet 4,4,4,4,4,2,2,2 tell name; place");
        owners.insert(engine.ask("fire A1"));
    }
    assert_eq!(owners.len(), 8);
}

#[test]
fn a_profile_of_version_2_opens_whole_and_teaches() {
    let scratch = Scratch::new();
    let stored = include_str!("stored/profile-2.txt").replace('\r', "");
    scratch.write("resaved", &resaved(&stored));
    let [resaved, copy] = ["resaved", "copy"].map(|name| scratch.path(name).display().to_string());
    let mut engine = Engine::new();
    engine.tell("newgame size 4x4 fleet 3,2");
    let untaught = engine.heat().1[0];
    engine.tell(&format!("profile load {resaved}; profile save {copy}"));
    assert_eq!(scratch.read("copy"), stored);
    assert!(engine.heat().1[0] > 1.5 * untaught);
}

#[cfg(feature = "tools")]
#[test]
fn a_match_under_each_tell_is_recorded_reported_and_reviewed() {
    use common::output;

    let scratch = Scratch::new();
    for (tell, narrated) in TELLS.into_iter().zip([
        ", sunk 3",
        ", sunk 3, from ",
        ", sunk #1 (3 long)",
        ", sunk\n",
        ", hit\n",
    ]) {
        let file = scratch.word(tell);
        let rules = format!("size~5x5~fleet~3,2,2~tell~{tell}");
        let played = output(&format!(
            "match --engine --engine option.Level=3 --games 4 --seed 1 --rules {rules} --record {file} --json"
        ));
        assert_eq!(output(&format!("report --json {file}")), played);
        assert!(!scratch.read(tell).contains("\"forfeit\":{"));
        let replay = output(&format!("replay {file}"));
        assert!(replay.contains(narrated), "{replay}");
        assert_eq!(replay.contains("sunk"), tell != "hits");
        assert!(output(&format!("review {file}")).contains("Best play needs"));
    }
    assert!(output("report tests/stored/records-2.jsonl").contains("tell name"));
}
