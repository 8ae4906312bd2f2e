//! The solver against counts from a separate program, and against mathematics.

use crate::common;

use std::collections::HashMap;

use common::Engine;

#[test]
fn every_known_position_is_counted_exactly() {
    let mut engine = Engine::new();
    for file in std::fs::read_dir("tests/positions")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "txt")
    {
        let verb = if file.ends_with("boards.txt") {
            "board"
        } else {
            "position"
        };
        for line in std::fs::read_to_string(file).unwrap().lines() {
            let [rules, results, layouts, counts] =
                line.split('|').map(str::trim).collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            engine.tell(&format!("newgame {rules}"));
            let accepted = engine.ask(&format!("{verb} {results}"));
            assert!(
                accepted.starts_with(if layouts == "0" {
                    "error impossible"
                } else {
                    "ok"
                }),
                "{results}: {accepted}"
            );
            if layouts != "0" {
                let (reply, chances) = engine.heat();
                assert_eq!(
                    reply,
                    format!("heatmap exact layouts {layouts}"),
                    "{results}"
                );
                let exact: Vec<f64> = counts
                    .split(' ')
                    .map(|count| count.parse::<f64>().unwrap() / layouts.parse::<f64>().unwrap())
                    .collect();
                assert!(
                    exact.len() == chances.len()
                        && exact
                            .iter()
                            .zip(chances)
                            .all(|(exact, found)| (exact - found).abs() < 5.01e-7),
                    "{results}"
                );
            }
        }
    }
}

#[test]
fn the_presets_have_the_layouts_that_the_reference_states() {
    let mut engine = Engine::new();
    let mut presets = 0;
    for row in include_str!("../protocol.md")
        .lines()
        .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>())
    {
        if let [
            "",
            name,
            size,
            fleet,
            touch,
            again @ ("yes" | "no"),
            layouts,
            "",
        ] = row[..]
        {
            engine.tell(&format!("newgame {}", name.trim_matches('`')));
            assert_eq!(
                engine.ask("rules"),
                format!("rules size {size} fleet {fleet} touch {touch} again {again}")
            );
            assert_eq!(
                engine.ask("heatmap"),
                format!("heatmap exact layouts {}", layouts.replace(',', ""))
            );
            presets += 1;
        }
    }
    assert_eq!(presets, 6);
}

#[test]
fn the_slowest_preset_is_exact_under_a_mixed_prior_too() {
    let mut engine = Engine::new();
    engine.tell("setoption name Prior value robust; newgame german; B3 miss");
    assert_eq!(engine.heat().0, "heatmap exact layouts 20716267592805");
}

#[test]
fn a_count_beyond_128_bits_is_whole() {
    let mut engine = Engine::new();
    engine.tell(&format!("newgame size 26x26 fleet {}", ["1"; 50].join(",")));
    // 676 choose 50.
    assert_eq!(
        engine.ask("heatmap"),
        "heatmap exact layouts 16118209800473998074488817764793114913541752225847914754078667745818003289776"
    );
}

#[test]
fn a_large_board_with_many_open_hits_is_sampled_within_its_error() {
    let mut engine = Engine::new();
    let hits: Vec<String> = (0..36)
        .map(|hit| {
            format!(
                "{} {} hit",
                3 + hit / 6 * 4 - hit / 6 / 3,
                3 + hit % 6 * 4 - hit % 6 / 3
            )
        })
        .collect();
    engine.tell(&format!(
        "newgame size 26x26 fleet {}; position {}",
        ["4,3,3,2,2"; 10].join(","),
        hits.join(", ")
    ));
    let (reply, chances) = engine.heat();
    let error: f64 = reply
        .strip_prefix("heatmap sampled samples ")
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!(
        error > 0.0 && error < 0.05 && (chances.iter().sum::<f64>() - 140.0).abs() < 0.01,
        "{reply}"
    );
    // The position is its own mirror image.
    assert!(
        (0..676)
            .all(|cell| (chances[cell] - chances[cell % 26 * 26 + cell / 26]).abs() < 6.0 * error)
    );
    assert!(engine.ask("go").starts_with("bestshot"));
}

#[test]
fn uniform_placement_covers_each_cell_as_the_exact_heat_map_says() {
    for (rules, side, fleets) in [
        ("pigeon8", 8, 1500),
        ("size 5x5 fleet 3,3,2,2 touch corners", 5, 3000),
    ] {
        let mut engine = Engine::new();
        let mut covered = HashMap::new();
        engine.tell(&format!(
            "setoption name Seed value 1; setoption name Placement value uniform; newgame {rules}"
        ));
        for _ in 0..fleets {
            engine.tell("place clear; place");
            for ship in engine.ask("fleet")["fleet ".len()..].split(", ") {
                let [row, col, way, length] = ship.split(' ').collect::<Vec<_>>()[..] else {
                    panic!("{ship}")
                };
                let [row, col, length] =
                    [row, col, length].map(|number| number.parse::<usize>().unwrap());
                let stride = if way == "h" { 1 } else { side };
                for deck in 0..length {
                    *covered
                        .entry(row * side + col + deck * stride)
                        .or_insert(0.0) += 1.0;
                }
            }
        }
        for (cell, chance) in engine.heat().1.into_iter().enumerate() {
            let deviations = (covered[&cell] / f64::from(fleets) - chance)
                / (chance * (1.0 - chance) / f64::from(fleets)).sqrt();
            assert!(deviations.abs() < 4.0, "{rules}, cell {cell}: {deviations}");
        }
    }
}
