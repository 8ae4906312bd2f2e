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
