//! The rest of the protocol. A bot may answer `error unknown` to any of it.

use super::required::new_game;
use super::{Check, Outcome, Probe};
use crate::engine::protocol::{Info, Reply};
use crate::engine::rules::Rules;

const FLEET: &str = "place 0 0 h 5, 1 0 h 4, 2 0 h 3, 3 0 h 3, 4 1 v 2";

pub(super) const CHECKS: &[Check] = &[
    ("ubi", |probe| probe.expect("ubi", "ubiok 1")),
    ("isready", |probe| probe.expect("isready", "readyok")),
    ("stop", |probe| probe.expect("stop", "ok")),
    ("rules, and presets by name", |probe| {
        script(
            probe,
            &[
                ("rules", &format!("rules {}", Rules::CLASSIC)),
                ("newgame russian", "ok"),
                ("rules", &format!("rules {}", Rules::RUSSIAN)),
            ],
        )
    }),
    ("fire", fire),
    ("position and history", |probe| {
        script(
            probe,
            &[
                ("position 0 0 miss, 4 5 hit", "ok"),
                ("history", "history 0 0 miss, 4 5 hit"),
            ],
        )
    }),
    ("undo", undo),
    ("heatmap", heat_map),
    ("option Seed", seed),
];

fn script(probe: &mut Probe, lines: &[(&str, &str)]) -> Outcome {
    new_game(probe, Rules::CLASSIC)?;
    lines
        .iter()
        .try_for_each(|(line, expected)| probe.expect(line, expected))
}

fn fire(probe: &mut Probe) -> Outcome {
    new_game(probe, Rules::CLASSIC)?;
    probe.expect_error("fire 0 0", "state")?;
    script(
        probe,
        &[
            (FLEET, "ok"),
            ("fire 9 9", "miss"),
            ("fire 4 1", "hit"),
            ("FIRE  f2", "sunk 2"),
        ],
    )?;
    probe.expect_error("fire 4 1", "repeat")?;
    probe.expect_error("fire 10 0", "range")
}

fn undo(probe: &mut Probe) -> Outcome {
    script(probe, &[("result 0 0 miss", "ok"), ("undo", "ok")])?;
    probe.expect_error("undo", "state")
}

fn heat_map(probe: &mut Probe) -> Outcome {
    script(
        probe,
        &[("result 0 1 hit", "ok"), ("result 1 0 miss", "ok")],
    )?;
    probe.ask(
        "heatmap",
        "heatmap exact ... or heatmap sampled ...",
        |reply| {
            matches!(
                reply,
                Reply::ExactHeatMap { .. } | Reply::SampledHeatMap { .. }
            )
            .then_some(())
        },
    )?;
    let rows: Vec<&Vec<f64>> = probe
        .client
        .infos()
        .iter()
        .filter_map(|info| {
            if let Info::Row(_, chances) = info {
                Some(chances)
            } else {
                None
            }
        })
        .collect();
    let sound = rows.len() == 10
        && rows.iter().all(|row| row.len() == 10)
        && (rows[0][1], rows[1][0]) == (1.0, 0.0);
    if sound {
        Ok(())
    } else {
        Err(probe.wrong(
            "ten info rows of ten chances before it, with 1 at 0 1 and 0 at 1 0",
            None,
        ))
    }
}

fn seed(probe: &mut Probe) -> Outcome {
    let seeded = [("setoption name Seed value 7", "ok"), ("place", "ok")];
    script(probe, &seeded)?;
    let fleet = probe.ask("fleet", "fleet ...", Some)?;
    script(probe, &seeded)?;
    probe.expect("fleet", &fleet.to_string())
}
