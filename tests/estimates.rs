//! `left` and `turns`, against how games turn out.

use crate::common::Engine;

fn engine_for(rules: &str) -> Engine {
    let mut engine = Engine::new();
    engine.tell("setoption name Prior value uniform; setoption name Placement value uniform");
    engine.tell(&format!("setoption name Seed value 9; newgame {rules}"));
    engine
}

fn stated(engine: &Engine, key: &str) -> Option<f64> {
    let words = engine.infos.iter().flat_map(|line| line.split(' '));
    let value = words.skip_while(|&word| word != key).nth(1)?;
    Some(value.parse().unwrap())
}

fn left_at_start(rules: &str) -> Option<f64> {
    let mut engine = engine_for(rules);
    engine.ask("go candidates 1");
    stated(&engine, "left")
}

#[test]
fn left_is_what_games_take_on_boards_without_a_table() {
    for rules in [
        "size 4x4 fleet 3,2 tell wreck",
        "size 7x7 fleet 3,2,2,1,1,1 touch none",
    ] {
        let mut engine = engine_for(rules);
        let play = |_| {
            engine.tell(&format!("newgame {rules}; place"));
            engine.sink_own_fleet("go").len()
        };
        let mean = (0..300).map(play).sum::<usize>() as f64 / 300.0;
        let left = left_at_start(rules).unwrap();
        assert!(
            (left / mean - 1.0).abs() < 0.04,
            "{rules}: {left} for {mean}"
        );
    }
}

/// The means are from `dreadfish simulate`.
#[test]
fn left_knows_that_rules_which_tell_less_take_longer() {
    for (rules, mean) in [
        ("classic", 43.6),
        ("tell hits", 46.2),
        ("salvo 5 answers totals", 5.0 * 12.53),
    ] {
        let left = left_at_start(rules).unwrap();
        assert!((left / mean - 1.0).abs() < 0.03, "{rules}: {left}");
    }
}

#[test]
fn left_is_not_stated_where_it_is_not_known() {
    for rules in [
        "size 12x12 fleet 4,3,3 salvo 4 answers totals",
        "advancedsalvo",
    ] {
        assert_eq!(left_at_start(rules), None);
    }
}

/// A ship of 2 lies on a row of 4. A1 and A2 sink it at once in one case of three, and show where it
/// lies in the others. A1 and A4 never sink it, and show that too.
#[test]
fn a_volley_has_the_turns_worked_out_on_paper() {
    let mut engine = engine_for("size 1x4 fleet 2 salvo 2 answers volley");
    for (cells, turns) in [("A1, A2", 5.0 / 3.0), ("A1, A4", 2.0)] {
        engine.ask(&format!("go shots 2 candidates 1 cells {cells}"));
        let found = stated(&engine, "turns").unwrap();
        assert!((found - turns).abs() < 0.001, "{cells}: {found}");
    }
}
