//! What a bot must do to play under the referee.

use std::time::Duration;

use super::mistakes;
use super::probe::{Check, CheckResult, Probe, Unmet};
use crate::engine::player::{ErrorCode, Limit};
use crate::engine::protocol::{Command, Reply};
use crate::engine::rules::{Fleet, Preset, Rules, Waters};
use crate::hosts::referee::fleets::uniform_fleet;

/// A fault that depends on chance shows within this many fleets.
const FLEETS: usize = 25;

pub(super) const CHECKS: &[(&str, Check)] = &[
    ("answers newgame, and flushes", |probe| {
        probe.new_game(Rules::CLASSIC)
    }),
    (
        "answers error unknown to a command that it lacks, and goes on",
        unknown_command,
    ),
    ("answers or refuses ubi", handshake),
    ("places legal classic fleets", |probe| {
        places(probe, Rules::CLASSIC)
    }),
    ("places legal russian fleets", |probe| {
        places(probe, Rules::RUSSIAN)
    }),
    ("places legal fleets on 4 rows of 9", |probe| {
        places(probe, oblong())
    }),
    ("sinks a classic fleet", |probe| {
        sinks(probe, Rules::CLASSIC, Limit::Default)
    }),
    ("sinks a russian fleet", |probe| {
        sinks(probe, Rules::RUSSIAN, Limit::Default)
    }),
    ("sinks a fleet on 4 rows of 9", |probe| {
        sinks(probe, oblong(), Limit::Default)
    }),
    ("plays at least one preset", plays_a_preset),
    ("takes go movetime", |probe| {
        sinks(
            probe,
            Rules::CLASSIC,
            Limit::Time(Duration::from_millis(20)),
        )
    }),
    ("starts afresh at a newgame in mid-game", starts_afresh),
    ("says bye and exits at quit", quits),
    ("exits at the end of its input", ends_with_input),
];

/// Swapped coordinates show only on a board that is not square.
fn oblong() -> Rules {
    Rules::new(4, 9, &[3, 2, 2]).expect("the numbers are within the limits")
}

fn unknown_command(probe: &mut Probe) -> CheckResult {
    probe.expect_refusal("nosuchcommand 1 2", ErrorCode::Unknown)?;
    probe.new_game(Rules::CLASSIC)
}

fn handshake(probe: &mut Probe) -> CheckResult {
    probe.ask(
        "ubi",
        "ubiok 1, or error unknown ...",
        |reply| match reply {
            Reply::UbiOk(_) | Reply::Refusal { .. } => Some(()),
            _ => None,
        },
    )
}

fn places(probe: &mut Probe, rules: Rules) -> CheckResult {
    for _ in 0..FLEETS {
        probe.new_game(rules)?;
        probe.expect("place", "ok")?;
        let expected = "fleet r c h|v LENGTH, r c h|v LENGTH, ...";
        let ships = probe.ask("fleet", expected, |reply| match reply {
            Reply::Fleet(ships) => Some(ships),
            _ => None,
        })?;
        if let Err(error) = Fleet::complete(rules, &ships) {
            let expected = format!("a legal fleet under {rules}, but {error}");
            return Err(probe.wrong(&expected, mistakes::in_fleet(rules, &ships)));
        }
    }
    Ok(())
}

/// A bot may refuse any rules, but one that refuses them all has shown nothing.
fn plays_a_preset(probe: &mut Probe) -> CheckResult {
    for preset in Preset::BASIC {
        match probe.new_game(preset.rules()) {
            Err(Unmet::NotOffered) => continue,
            result => result?,
        }
        places(probe, preset.rules())?;
        return sinks(probe, preset.rules(), Limit::Default);
    }
    Err(probe.wrong("ok, to the rules of at least one preset", None))
}

fn target(rules: Rules, seed: u64) -> Waters {
    Waters::new(uniform_fleet(rules, seed).expect("the suite's fleets fit their boards"))
}

pub(super) fn sinks(probe: &mut Probe, rules: Rules, limit: Limit) -> CheckResult {
    for seed in 0..2 {
        shoots(probe, target(rules, seed), limit, Waters::is_defeated)?;
    }
    Ok(())
}

fn shoots(
    probe: &mut Probe,
    mut target: Waters,
    limit: Limit,
    is_done: fn(&Waters) -> bool,
) -> CheckResult {
    let rules = *target.fleet().rules();
    probe.new_game(rules)?;
    probe.expect("place", "ok")?;
    // Under salvo afloat the volleys shrink as a game goes on, so all sizes are asked for.
    let mut ships_afloat = (1..=rules.fleet().len()).rev().cycle();
    while !is_done(&target) {
        let mut shots = 1;
        if rules.has_volleys() {
            let unshot = rules.area() - target.shots().shots().len();
            shots = rules
                .salvo()
                .shots(ships_afloat.next().unwrap_or(1))
                .min(unshot);
        }
        let go = Command::go(&rules, limit, shots, Vec::new());
        let expected = format!("bestshot {}", vec!["r c"; shots].join(", "));
        let cells = probe.ask(&go.to_string(), &expected, |reply| {
            reply
                .best_shots(&rules)
                .filter(|cells| cells.len() == shots)
        })?;
        let told = target.answer(&cells).map_err(|error| {
            let expected = format!("a new cell on the board, but {error}");
            probe.wrong(&expected, mistakes::in_shot(&target, &error))
        })?;
        probe.expect(&Command::result(&rules, &told).to_string(), "ok")?;
    }
    Ok(())
}

/// A bot that remembers the first game never fires at its hit again, and so cannot end the second.
fn starts_afresh(probe: &mut Probe) -> CheckResult {
    let is_hit = |target: &Waters| {
        target
            .shots()
            .shots()
            .iter()
            .any(|shot| shot.answer.struck())
    };
    shoots(probe, target(Rules::CLASSIC, 7), Limit::Default, is_hit)?;
    shoots(
        probe,
        target(Rules::CLASSIC, 7),
        Limit::Default,
        Waters::is_defeated,
    )
}

fn quits(probe: &mut Probe) -> CheckResult {
    probe.expect("quit", "bye")?;
    exits(probe, "bye, and then an exit", "it keeps running after bye")
}

fn ends_with_input(probe: &mut Probe) -> CheckResult {
    probe.new_game(Rules::CLASSIC)?;
    probe.client.hang_up(probe.client.patience);
    exits(
        probe,
        "ok, and an exit when its input is closed",
        "it takes the end of input for an empty line",
    )
}

fn exits(probe: &Probe, expected: &str, likely_cause: &'static str) -> CheckResult {
    if probe.client.exits_within(probe.client.patience) {
        Ok(())
    } else {
        Err(probe.wrong(expected, Some(likely_cause)))
    }
}
