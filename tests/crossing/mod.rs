//! Where features meet: rules, priors, learning and profiles, all at once.

mod oracle;
mod priors;
mod run;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use dreadfish::Session;
use oracle::{Rules, Ship};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use run::Run;

use crate::common::{Engine, Scratch, replies};

#[test]
fn long_runs_of_commands_get_true_replies() {
    let scratch = Scratch::new();
    let profile = scratch.path("profile");
    for seed in 0..16 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let choose = &mut |bound| random.random_range(0..bound);
        let mut run = Run::new(choose, &profile);
        (0..300).for_each(|_| run.step());
    }
}

fn hard_case(name: &str) -> String {
    std::fs::read_to_string(format!("tests/faults/{name}.txt")).unwrap()
}

#[test]
fn a_game_of_totals_is_learnt_from_under_other_rules() {
    let scratch = Scratch::new();
    scratch.write("profile", &hard_case("profile-panics"));
    let loading = format!("profile load {}\n", scratch.path("profile").display());
    for script in [hard_case("learning-panics"), loading] {
        let mut found = replies(script + "go\n");
        assert!(found.pop().unwrap().starts_with("bestshot"));
        assert!(found.iter().all(|reply| reply == "ok"), "{found:?}");
    }
}

#[test]
fn layouts_are_whole_where_the_ships_that_sank_are_in_doubt() {
    let cases: [(_, _, _, &[&str], _); 2] = [
        ("layouts-lack-a-ship", 4, 2, &["2", "2"], 1000),
        (
            "layouts-lack-ships-after-learning",
            10,
            10,
            &["5", "4", "3", "3", "2"],
            20,
        ),
    ];
    for (name, rows, cols, fleet, count) in cases {
        let rules = Rules {
            rows,
            cols,
            fleet,
            land: &[],
            mirror: true,
            touch: "any",
            tell: "hits",
            answers: "each",
        };
        let mut engine = Engine::new();
        engine.tell(&hard_case(name).trim().replace('\n', "; "));
        assert_eq!(engine.infos.len(), count);
        for line in &engine.infos {
            assert!(rules.is_whole_fleet(&layout_in(line)), "{line}");
        }
    }
}

fn layout_in(line: &str) -> Vec<Ship> {
    Ship::read_all(&line["info layout".len()..])
}

/// If draws hang together, the share of them that covers a cell strays further from its chance.
#[test]
fn layouts_are_independent_draws() {
    const DRAWS: usize = 4000;
    let positions = [
        "newgame classic",
        "newgame german",
        "newgame planes; position E5 hit",
        "newgame 8x8 fleet xxx/x..,xx./.xx,3,2 mirror no land A1, D4 touch corners",
        "newgame russian; position E5 hit, A1 miss, H2 hit",
        "setoption Prior robust; newgame tell sunk; position E5 hit, E6 hit, B2 hit, H8 hit",
        "newgame advancedsalvo size 7x7 fleet 4,3,3,2; position A1, C3, E5, G7 found hit, hit",
    ];
    for position in positions {
        let mut engine = Engine::new();
        engine.tell(&format!("setoption Seed 1; {position}"));
        let (precision, chances) = engine.heat();
        assert!(precision.starts_with("heatmap exact"), "{position}");
        engine.tell(&format!("layouts {DRAWS}"));
        let side = chances.len().isqrt();
        let mut covers = vec![0.0; chances.len()];
        let ships = engine.infos.iter().flat_map(|line| layout_in(line));
        for (row, col) in ships.flat_map(|ship| ship.cells) {
            covers[row * side + col] += 1.0;
        }
        let draws = DRAWS as f64;
        let open = chances
            .iter()
            .zip(covers)
            .filter(|&(&chance, _)| chance > 0.01 && chance < 0.99);
        let squares: Vec<f64> = open
            .map(|(chance, cover)| {
                (cover - draws * chance).powi(2) / (draws * chance * (1.0 - chance))
            })
            .collect();
        let variance = squares.iter().sum::<f64>() / squares.len() as f64;
        assert!(
            variance < 1.8,
            "{variance} times that of independent draws in {position}"
        );
        if position == positions[0] {
            assert_eq!(BTreeSet::from_iter(&engine.infos).len(), DRAWS);
        }
    }
}

/// A search asks whether to stop after each so much work, so the questions count its work.
#[test]
fn nodes_and_stop_hold_for_a_whole_volley() {
    let mut session = Session::new();
    for line in hard_case("volley-ignores-nodes").lines().take(3) {
        assert_eq!(session.send(line), ["ok"]);
    }
    let mut questions = |limit: &str, shots: usize, patience: usize| {
        let asked = AtomicUsize::new(0);
        let stop = || asked.fetch_add(1, Ordering::Relaxed) >= patience;
        let reply =
            session.send_watched(&format!("go {limit} shots {shots}"), Some(&stop), &|_| {});
        assert_eq!(
            BTreeSet::from_iter(reply[0].split(", ")).len(),
            shots,
            "{reply:?}"
        );
        asked.into_inner()
    };
    let for_one = questions("nodes 1", 1, usize::MAX);
    let for_all = questions("nodes 1", 100, usize::MAX);
    assert!(for_all < 3 * for_one + 20, "{for_all} against {for_one}");
    let once_stopped = questions("nodes 1000000000", 100, 5);
    assert!(
        once_stopped < for_one + 20,
        "{once_stopped} against {for_one}"
    );
}

#[test]
fn hundreds_of_results_on_a_crowded_board_are_taken_at_once() {
    let by_position = replies(hard_case("slow-position") + "history\n");
    let by_restore = replies(hard_case("slow-restore") + "history\n");
    assert_eq!(by_restore, by_position[2..]);
    assert_eq!(by_restore[0], "ok");
}
