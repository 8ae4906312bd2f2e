//! Volleys whose answers do not say which shot each belongs to.

use crate::common;

use common::{Engine, Scratch, assert_replays};

const TELLS: [&str; 5] = ["length", "wreck", "name", "sunk", "hits"];

fn layouts(reply: &str) -> f64 {
    let count = reply.strip_prefix("heatmap exact layouts ").expect(reply);
    count.parse().unwrap()
}

#[test]
fn every_level_sinks_a_fleet_whose_totals_are_its_answers_sorted() {
    let mut engine = Engine::new();
    let mut in_order = Engine::new();
    engine.tell("setoption name Seed value 1");
    for (tell, touch) in TELLS
        .into_iter()
        .zip(["any", "corners", "any", "none", "any"])
    {
        for level in 1..=9 {
            let rules = format!("newgame size 6x6 fleet 3,2,2,1 touch {touch} tell {tell} salvo 4");
            engine.tell(&format!(
                "setoption name Level value {level}; {rules} answers totals; place"
            ));
            let place = engine.ask("fleet").replace("fleet", "place");
            in_order.tell(&format!("{rules} answers volley; {place}"));
            while let Some(cells) = engine.ask("go").strip_prefix("bestshot ") {
                let own = in_order.ask(&format!("fire {cells}"));
                let mut answers: Vec<&str> = own["volley ".len()..].split(", ").collect();
                in_order.tell(&format!("{cells} found {}", answers.join(", ")));
                answers.sort();
                let totals = engine.ask(&format!("fire {cells}"));
                assert_eq!(totals, format!("volley {}", answers.join(", ")));

                answers.retain(|&answer| answer != "miss");
                answers.reverse();
                engine.tell(&format!("found {}", answers.join(", ")));
                let (reply, chances) = engine.heat();
                assert!(layouts(&reply) >= layouts(&in_order.heat().0));
                assert!((chances.iter().sum::<f64>() - 8.0).abs() < 1e-4);
            }
            assert!(in_order.ask("go").starts_with("error state"));
            let history = engine.ask("history");
            assert_eq!(engine.ask(&history.replace("history", "position")), "ok");
            assert_eq!(engine.ask("history"), history);
        }
    }
}

/// The judge is the sum of the exact maps for each cell that could have been the hit.
#[test]
fn a_sampled_map_is_within_its_error_of_the_exact_one() {
    let cells = ["E5", "E6", "C3", "H2", "A9"];
    for rules in ["classic", "size 9x9 fleet 4,3,3,2,2,1 touch none"] {
        let mut engine = Engine::new();
        let mut sums = Vec::new();
        let mut total = 0.0;
        engine.tell(&format!("newgame {rules} tell hits"));
        for hits in (0..32u32).filter(|hits| hits.count_ones() == 1) {
            let answer =
                |at: usize| format!("{} {}", cells[at], ["miss", "hit"][hits as usize >> at & 1]);
            engine.tell(&format!(
                "position {}",
                [0, 1, 2, 3, 4].map(answer).join(", ")
            ));
            let (reply, chances) = engine.heat();
            sums.resize(chances.len(), 0.0);
            for (sum, chance) in sums.iter_mut().zip(chances) {
                *sum += chance * layouts(&reply);
            }
            total += layouts(&reply);
        }

        engine.tell(&format!(
            "newgame {rules} tell hits answers totals; {} found hit",
            cells.join(", ")
        ));
        let (reply, chances) = engine.heat();
        let error: f64 = reply
            .split_once(" error ")
            .expect(&reply)
            .1
            .parse()
            .unwrap();
        let gaps = chances
            .iter()
            .zip(&sums)
            .map(|(chance, sum)| (chance - sum / total).abs());
        let largest_gap = gaps.fold(0.0, f64::max);
        assert!(
            error < 0.02 && largest_gap < 4.0 * error,
            "{largest_gap} with {reply}"
        );
    }
}

#[test]
fn no_reply_shows_which_shot_hit() {
    let dialogue = |ship: &str| {
        let mut engine = Engine::new();
        engine.tell(&format!(
            "newgame size 3x3 fleet 2 answers totals; place {ship}"
        ));
        let reply = engine.ask("fire A1, B2, C3");
        engine.tell("show");
        (reply, engine.infos.clone())
    };
    assert_eq!(dialogue("A1 h 2").0, "volley hit, miss, miss");
    assert_eq!(dialogue("A1 h 2"), dialogue("C2 h 2"));
}

#[test]
fn impossible_totals_are_refused_whole_when_they_arrive() {
    let mut engine = Engine::new();
    engine.tell("newgame size 1x8 fleet 3 answers totals; A1, A8 found hit");
    for (line, refusal) in [
        (
            "A4, A5 found hit",
            "impossible A4, A5 found hit, miss cannot be",
        ),
        ("A2, A7 found", "impossible A7 miss cannot be"),
        (
            "A2, A7, A4 found hit, hit",
            "impossible A2, A7, A4 found hit, hit, miss cannot be",
        ),
        (
            "A2, A7 found sunk 3",
            "impossible A2, A7 found miss, sunk 3 cannot be",
        ),
        ("A2, A7 found sunk 2", "impossible A2, A7 found"),
        ("A2, A7 found hit, miss, miss", "syntax"),
        (
            "A2, A7 found hit ship 1",
            "syntax hit ship 1 is no answer under tell length",
        ),
        ("A2, A1 found hit", "repeat"),
    ] {
        let reply = engine.ask(line);
        assert!(
            reply.starts_with(&format!("error {refusal}")),
            "{line}: {reply}"
        );
        assert_eq!(engine.ask("history"), "history 0 0, 0 7 found hit, miss");
        assert_eq!(engine.heat().0, "heatmap exact layouts 2");
    }
    engine.tell("undo");
    assert_eq!(engine.heat().0, "heatmap exact layouts 6");
}

#[test]
fn what_follows_from_the_whole_volley_may_be_left_out() {
    assert_replays(
        "> newgame size 1x6 fleet 3,2 answers totals
ok
> A1, A2, A3, A4, A5, A6 found sunk, sunk, hit, hit, hit
ok
> history
history 0 0, 0 1, 0 2, 0 3, 0 4, 0 5 found hit, hit, hit, miss, sunk 2, sunk 3
> position A1, A2, A3, A6 found sunk, hit, hit
error syntax A1, A2, A3, A6 found sunk needs a length here: 3 or 2
> newgame size 2x4 fleet 3,2 tell wreck answers totals
ok
> A1, A2, B4 found hit, sunk
ok
> history
history 0 0, 0 1, 1 3 found hit, miss, sunk 2 at 0 0 h
> newgame size 2x4 fleet 3,2 tell name answers volley
ok
> A1, A2, B4 found hit, sunk, hit
ok
> history
history 0 0, 0 1, 1 3 found hit ship 2, sunk 2 ship 2, hit ship 1
> newgame salvo answers totals
ok
> A1, C3, E5, G7, I9 found hit, hit, hit, hit
error syntax A1, C3, E5, G7, I9 found hit is ambiguous here...
> A1, A2, A3, B1 found hit, hit
error syntax A1, A2, A3, B1 found hit is ambiguous here; say hit ship 1 or hit ship 2 or hit ship 3 or hit ship 4 or hit ship 5
> newgame size 3x3 fleet 2,1 tell wreck answers totals
ok
> A1, B1 found hit, sunk at A1 v
ok
> newgame advancedsalvo size 4x3 fleet 4,3,2,1 tell wreck
ok
> board ?../.../..?/s..
ok
> B1, C2, A2, B3 found hit, hit, hit
ok
> D3, B2, C1, D2, A3 found hit, sunk 2, sunk, sunk at A2 v
ok",
    );
}

#[test]
fn a_picture_shows_what_totals_pin_down_and_keeps_every_layout() {
    let mut engine = Engine::new();
    engine.tell("newgame size 1x8 fleet 2 answers totals; A1, A4, A8 found hit; A2, A3 found");
    assert_eq!(engine.ask("board"), "board ooo.....");
    assert_eq!(engine.infos, ["info doubt 0 3, 0 7"]);
    engine.tell("A5, A6 found sunk");
    assert_eq!(engine.ask("board"), "board ooosso.o");
    assert!(engine.infos.is_empty());

    engine.tell("setoption name Seed value 1");
    let mut copy = Engine::new();
    for tell in TELLS {
        let new_game = format!("newgame size 5x5 fleet 3,2,2 tell {tell} salvo 3 answers totals");
        engine.tell(&format!("{new_game}; place"));
        copy.tell(&new_game);
        let reveal = engine.ask("fleet").replace("fleet", "reveal");
        while let Some(cells) = engine.ask("go").strip_prefix("bestshot ") {
            let totals = engine.ask(&format!("fire {cells}"));
            engine.tell(&totals.replace("volley", "found"));
            copy.tell(&format!("{}; {reveal}", engine.ask("board")));
        }
    }
}

#[test]
fn totals_teach_through_a_profile_and_follow_the_prior() {
    let scratch = Scratch::new();
    let path = scratch.path("profile").display().to_string();
    let new_game = "newgame size 6x6 fleet 3,2 salvo 3 answers totals";
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 1; opponent Ann");
    for _ in 0..4 {
        engine.tell(&format!("{new_game}; place A1 h 3, F5 h 2"));
        while let Some(cells) = engine.ask("go").strip_prefix("bestshot ") {
            let totals = engine.ask(&format!("fire {cells}"));
            engine.tell(&totals.replace("volley", "found"));
        }
    }
    engine.tell(&format!("profile save {path}"));

    let mut heir = Engine::new();
    heir.tell(&format!("{new_game}; A1, C3, D4 found hit"));
    let untaught = heir.heat().1[0];
    heir.tell("setoption name Prior value robust");
    assert!((heir.heat().1[0] - untaught).abs() > 0.01);
    heir.tell(&format!(
        "setoption name Prior value uniform; profile load {path}"
    ));
    assert!(untaught < 0.2 && heir.heat().1[0] > 0.8);
}
