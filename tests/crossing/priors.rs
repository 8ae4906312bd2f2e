//! The user's own priors, against the naive enumerator.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::oracle::{Cell, Rules, Ship, has_sunk};
use crate::common::{Engine, assert_says};

const PLAIN: Rules = Rules {
    rows: 4,
    cols: 5,
    fleet: &["3", "2", "2"],
    mirror: true,
    land: &[],
    touch: "any",
    tell: "length",
    answers: "each",
};

fn all_rules() -> Vec<Rules> {
    vec![
        PLAIN,
        Rules {
            fleet: &["3", "2", "2", "1"],
            rows: 3,
            ..PLAIN
        },
        Rules {
            touch: "none",
            fleet: &["3", "2", "1"],
            tell: "sunk",
            ..PLAIN
        },
        Rules {
            touch: "corners",
            tell: "name",
            ..PLAIN
        },
        Rules {
            tell: "hits",
            land: &[(1, 1)],
            ..PLAIN
        },
        Rules {
            fleet: &["@x/x.", "2"],
            tell: "wreck",
            ..PLAIN
        },
        Rules {
            answers: "totals",
            ..PLAIN
        },
    ]
}

fn written<T: ToString>(items: &[T], separator: &str) -> String {
    Vec::from_iter(items.iter().map(T::to_string)).join(separator)
}

/// For each cell, the part of the weight of the `layouts` that have a ship there.
fn cover(rules: &Rules, layouts: &[&Vec<Ship>], weight: impl Fn(&[Ship]) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; rules.rows * rules.cols];
    let mut total = 0.0;
    for layout in layouts {
        let weight = weight(layout);
        total += weight;
        for (row, col) in layout.iter().flat_map(|ship| &ship.cells) {
            sums[row * rules.cols + col] += weight;
        }
    }
    sums.iter().map(|sum| sum / total).collect()
}

fn assert_near(found: &[f64], exact: &[f64], tolerance: f64, context: &str) {
    assert_eq!(found.len(), exact.len(), "{context}");
    let is_near = |(found, exact): (&f64, &f64)| (found - exact).abs() <= tolerance;
    assert!(
        found.iter().zip(exact).all(is_near),
        "{context}\n{found:.4?}\n{exact:.4?}"
    );
}

#[test]
fn the_odds_under_weights_of_cells_are_exact_however_steep_they_are() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = Engine::new();
    for rules in all_rules() {
        let all = rules.all_layouts();
        for kind in 0..8 {
            let fleet = all.choose(random).unwrap();
            let mut weight_of = |(row, col): Cell| match kind % 4 {
                0 => random.random_range(0.2..3.0),
                1 => 10f64.powf(random.random_range(-2.0..2.0)),
                // All ships want the same cells, which is where subtracting the clashes fails.
                2 if row == 0 && col < 3 => 7e4,
                2 => 1.1,
                _ if fleet.iter().any(|ship| ship.cells.contains(&(row, col))) => 0.3,
                _ => f64::from(random.random_range(0..3)),
            };
            let weights: Vec<f64> = rules.cells().into_iter().map(&mut weight_of).collect();
            let rows = Vec::from_iter(weights.chunks(rules.cols).map(|row| written(row, " ")));
            let prior = format!("prior cells {}", rows.join(" / "));
            engine.tell(&format!("prior off; newgame {rules}; {prior}"));
            let weight = |layout: &[Ship]| {
                let cells = layout.iter().flat_map(|ship| &ship.cells);
                cells
                    .map(|(row, col)| weights[row * rules.cols + col])
                    .product()
            };

            let mut water = rules.water();
            water.shuffle(random);
            let size = if rules.answers == "each" { 1 } else { 2 };
            let mut volleys: Vec<Vec<Cell>> = Vec::new();
            let mut fitting: Vec<&Vec<Ship>> = all.iter().collect();
            for cells in water.chunks(size).take(9 / size) {
                let (reply, chances) = engine.heat();
                let context = format!("{rules}; {prior}; {}", engine.ask("history"));
                assert_eq!(
                    reply,
                    format!("heatmap exact layouts {}", fitting.len()),
                    "{context}"
                );
                assert_near(&chances, &cover(&rules, &fitting, weight), 1e-6, &context);
                assert!(engine.ask("go").starts_with("bestshot"), "{context}");

                volleys.push(cells.to_vec());
                let told = |layout: &[Ship]| rules.answers(layout, &volleys).last().unwrap();
                let answers = told(fleet);
                fitting.retain(|layout| told(layout) == answers);
                let cells = Vec::from_iter(cells.iter().map(|(row, col)| format!("{row} {col}")));
                engine.tell(&format!(
                    "result {} found {}",
                    cells.join(", "),
                    answers.join(", ")
                ));
                if has_sunk(fleet, &volleys) {
                    break;
                }
            }
        }
    }
}

#[test]
fn the_best_shot_under_a_prior_is_that_of_expectimax() {
    // The ship's places have the chances 1/12, 1/12 and 10/12. A3 and then A4 sink it on the last, and either of the others
    // takes one more shot.
    let mut engine = Engine::new();
    engine.tell("newgame size 1x4 fleet 2; prior cells 1 1 1 10");
    assert_eq!(engine.ask("go candidates 1"), "bestshot 0 2");
    assert_says(
        &engine.infos[0],
        &format!("left {:.3} basis exact", 2.0 + 2.0 / 12.0),
    );
}

#[test]
fn a_fitted_prior_has_the_odds_of_its_fleets_and_not_those_of_their_crowding() {
    let mut engine = Engine::new();
    for rules in all_rules() {
        let all = rules.all_layouts();
        // These fleets are all the layouts that some weights of placements allow, so the fit can be exact.
        let is_liked = |ship: &Ship| {
            ship.cells
                .iter()
                .all(|&cell| cell != (0, 0) && cell != (2, 3))
        };
        let liked: Vec<&Vec<Ship>> = all
            .iter()
            .filter(|layout| layout.iter().all(is_liked))
            .collect();
        engine.tell(&format!("prior off; newgame {rules}"));
        let texts = Vec::from_iter(liked.iter().map(|layout| written(layout, ", ")));
        for (index, part) in texts.chunks(1000).enumerate() {
            let verb = if index == 0 { "fleets" } else { "add" };
            assert_eq!(
                engine.ask(&format!("prior {verb} {}", part.join("; "))),
                "ok"
            );
        }
        assert_near(
            &engine.heat().1,
            &cover(&rules, &liked, |_| 1.0),
            0.01,
            &rules.to_string(),
        );

        engine.tell("result 1 2 found miss");
        let is_clear =
            |layout: &&Vec<Ship>| layout.iter().all(|ship| !ship.cells.contains(&(1, 2)));
        let fitting: Vec<&Vec<Ship>> = liked.into_iter().filter(is_clear).collect();
        assert_near(
            &engine.heat().1,
            &cover(&rules, &fitting, |_| 1.0),
            0.015,
            &rules.to_string(),
        );
    }
}

#[test]
fn a_fleet_that_the_prior_foretells_is_sunk_at_once_and_one_that_it_rules_out_is_sunk_too() {
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 1");
    for (rules, decks) in [("classic", 17), ("russian", 20), ("planes", 3)] {
        engine.tell(&format!("prior off; newgame {rules}; place"));
        let fleet = engine.ask("fleet");
        engine.tell(&format!("prior {fleet}"));
        assert_eq!(engine.sink_own_fleet("go").len(), decks, "{rules}");

        let mut rows = vec![["0"; 10].join(" "); 10];
        rows[4] = ["1"; 10].join(" ");
        engine.tell(&format!(
            "prior cells {}; newgame {rules}; place",
            rows.join("/")
        ));
        assert!(engine.sink_own_fleet("go").len() < 95, "{rules}");
    }
}

#[test]
fn a_prior_outlasts_games_learning_and_refusals_until_it_is_taken_off() {
    let mut engine = Engine::new();
    engine.tell("newgame size 2x3 fleet 2; opponent Ann");
    let plain = engine.heat();
    let saved = engine.ask("save").replace("save", "restore");
    engine.tell("Prior  CELLS 1,1,5 ;1e0, 1, 1.0;");
    let own = engine.heat();
    assert_ne!(own, plain);
    for (line, refusal) in [
        (
            "prior cells 1 1 1",
            "error syntax expected 2 rows of 3 weights",
        ),
        (
            "prior cells 1 1 1 / 0,5 1 1",
            "row 1, counting from 0, has 4",
        ),
        ("prior cells 1 1 x / 1 1 1", "error syntax"),
        (
            "prior cells 1 1 -1 / 1 1 1",
            "error range the weight of 0 2",
        ),
        (
            "prior cells 1 nan 1 / 1 1 1",
            "error range the weight of 0 1",
        ),
        ("prior cells 0 0 0 / 0 0 0", "error range all the water"),
        ("prior fleets", "at least one fleet"),
        (
            "prior fleets A1 h 2; A3 h 2",
            "error placement fleet 2: A3 h 2",
        ),
        ("prior add A1 h 2", "error state"),
        (
            "prior human",
            "did you mean setoption name Prior value human?",
        ),
        (
            "newgame",
            "error state the prior that was given is for another board",
        ),
    ] {
        assert_says(&engine.ask(line), refusal);
        assert_eq!(engine.heat(), own, "{line}");
    }
    engine.tell(&format!(
        "reveal A1 v 2; newgame size 2x3 fleet 2 tell sunk; setoption Prior human; {saved}"
    ));
    assert_eq!(engine.heat(), own);
    engine.tell("prior off; setoption Prior auto; profile off");
    assert_eq!(engine.heat(), plain);
}
