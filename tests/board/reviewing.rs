//! Lists of games, and their grades.

use serde_json::{Value, json};

use super::{answer, finished, items, server};
use crate::common::server::Server;
use crate::common::{Scratch, output};

fn seeded_server() -> Server {
    Server::start(&["--no-record", "--engine", "name=Dreadfish", "option.Seed=1"])
}

fn sum(grades: &[Value], part: &str) -> f64 {
    grades.iter().map(|one| one[part].as_f64().unwrap()).sum()
}

fn classic_game(server: &Server, level: u8) -> Value {
    let ships = "0 0 h 5, 9 0 h 4, 2 9 v 3, 4 4 h 3, 6 1 v 2";
    let seats = json!([{ "name": "Player", "ships": ships }, { "engine": 0, "level": level }]);
    let game = answer(
        server,
        "start",
        json!({ "rules": "classic", "seats": seats }),
    );
    finished(server, game)
}

#[test]
fn level_9_is_graded_on_the_prior_that_it_played_with() {
    let usual = classic_game(&seeded_server(), 9)["record"].clone();
    assert!(
        usual
            .as_str()
            .unwrap()
            .contains(r#""priors":[null,"auto"]"#)
    );

    let server = Server::start(&[
        "--engine",
        "name=Dreadfish",
        "option.Seed=1",
        "option.Prior=human",
    ]);
    let record = classic_game(&server, 9)["record"].clone();
    let mut record: Value = serde_json::from_str(record.as_str().unwrap()).unwrap();
    assert_eq!(record["priors"], json!([null, "human"]));
    let reviewer = self::server();
    let loss = |record: &Value| {
        let (moves, _) = super::graded(&reviewer, &record.to_string().into(), 1);
        sum(&moves, "loss")
    };
    let fair = loss(&record);
    assert!(fair.abs() < 0.3, "{fair}");

    let scratch = Scratch::new();
    let file = scratch.write("game", &format!("{record}\n"));
    assert!(output(&format!("review {file}")).contains("judged"));

    record["priors"] = json!([null, "uniform"]);
    let unfair = loss(&record);
    assert!(unfair > fair + 0.1, "{unfair} and {fair}");
    // Release 1 did not store it.
    record["version"] = json!(1);
    record["names"] = json!(["Player", "Dreadfish 9"]);
    for key in ["priors", "players"] {
        record.as_object_mut().unwrap().remove(key);
    }
    assert_eq!(loss(&record), fair);
}

#[test]
fn the_parts_of_a_review_add_up_for_winner_and_loser() {
    let server = seeded_server();
    let game = classic_game(&server, 2);
    for side in [0, 1] {
        let (moves, all) = &super::graded(&server, &game["record"], side);
        let left = all["left"].as_f64().unwrap();
        assert_eq!(left == 0.0, game["winner"] == side);
        let needed = all["par"].as_f64().unwrap() + sum(moves, "loss") - sum(moves, "luck");
        assert!((needed - moves.len() as f64 - left).abs() < 1e-6);

        let request = json!({ "record": game["record"], "side": side, "from": 10 });
        let part = answer(&server, "grade", request);
        assert_eq!(
            items(&part["shots"][0]["played"]),
            items(&moves[10]["played"])
        );
        let beyond = json!({ "record": game["record"], "side": side, "from": 1000 });
        assert_eq!(answer(&server, "grade", beyond)["shots"], json!([]));
    }
}

#[test]
fn each_line_of_a_file_is_a_game_or_damaged_or_neither() {
    let game = include_str!("../stored/records-1.jsonl")
        .lines()
        .next()
        .unwrap();
    let stored: Value = serde_json::from_str(game).unwrap();
    let lines = [&format!("\u{feff}{game}\r"), "", "# a note", &game[..50]];
    let listing = answer(&server(), "list", json!({ "lines": lines }));
    let [first, blank, comment, cut] = items(&listing["lines"]) else {
        panic!("{listing}");
    };
    let shots_of = |side: usize| {
        items(&stored["moves"])
            .iter()
            .filter(move |shot| shot[0] == side)
    };
    assert_eq!(
        first["shots"],
        json!([0, 1].map(|side| shots_of(side).count()))
    );
    assert_eq!(
        (&first["names"], &first["winner"]),
        (&stored["names"], &stored["winner"])
    );
    assert!(blank.is_null() && comment.is_null());
    assert!(
        cut["error"]
            .as_str()
            .unwrap()
            .starts_with("not a game record")
    );
}

/// The games of a seeded match between two engines of one `level`.
fn match_of_equals(rules: &str, level: u8, games: usize) -> Vec<Value> {
    let scratch = Scratch::new();
    let file = scratch.word("games");
    let engine = format!("--engine option.Level={level}");
    output(&format!(
        "match --rules {rules} {engine} {engine} --games {games} --seed 31 --record {file}"
    ));
    scratch.read("games").lines().map(Value::from).collect()
}

#[test]
fn a_grade_follows_from_its_loss_whatever_the_size_of_the_volley() {
    let server = server();
    let mut grades = std::collections::BTreeSet::new();
    for record in match_of_equals("salvo", 3, 2) {
        let limits = answer(&server, "open", json!({ "record": record }))["limits"].take();
        for graded in [0, 1]
            .into_iter()
            .flat_map(|side| super::graded(&server, &record, side).0)
        {
            let shown: f64 = format!("{:.2}", graded["loss"].as_f64().unwrap())
                .parse()
                .unwrap();
            let passed = items(&limits)
                .iter()
                .filter(|limit| limit.as_f64().unwrap() <= shown);
            let due = ["grade.best", "grade.good", "grade.weak", "grade.bad"][passed.count()];
            assert_eq!(graded["grade"], due, "{graded}");
            grades.insert(due);
        }
    }
    assert!(grades.len() >= 3, "{grades:?}");
}

#[test]
fn the_favourite_wins_about_as_often_as_its_chance_says() {
    let server = server();
    // For close and for clear positions: their number, their chances and their wins.
    let mut bands = [[0.0; 3]; 2];
    for record in match_of_equals("classic", 6, 150) {
        let opened = answer(&server, "open", json!({ "record": record }));
        let mut chances = Vec::new();
        while chances.len() < items(&opened["history"]).len() {
            let part = answer(
                &server,
                "chances",
                json!({ "record": record, "from": chances.len() }),
            );
            chances.extend(
                items(&part["chances"])
                    .iter()
                    .map(|one| one.as_f64().unwrap()),
            );
        }
        assert_eq!(chances.len(), items(&opened["history"]).len());
        assert!((chances[0] - 0.5).abs() < 0.05);
        for chance in chances {
            let favourite = chance.max(1.0 - chance);
            let band = &mut bands[usize::from(favourite > 0.75)];
            band[0] += 1.0;
            band[1] += favourite;
            band[2] += f64::from((chance > 0.5) == (opened["summary"]["winner"] == 0));
        }
    }
    for [positions, stated, won] in bands {
        assert!(
            positions > 1000.0 && (stated - won).abs() < 0.06 * positions,
            "{bands:?}"
        );
    }
}
