//! What a bot must do to play under the referee.

use super::mistakes;
use super::probe::{Check, CheckResult, Probe, Unmet};
use crate::engine::player::ErrorCode;
use crate::engine::protocol::Reply;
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
        sinks(probe, Rules::CLASSIC, "go")
    }),
    ("sinks a russian fleet", |probe| {
        sinks(probe, Rules::RUSSIAN, "go")
    }),
    ("sinks a fleet on 4 rows of 9", |probe| {
        sinks(probe, oblong(), "go")
    }),
    ("plays at least one preset", plays_a_preset),
    ("takes go movetime", |probe| {
        sinks(probe, Rules::CLASSIC, "go movetime 20")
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
        return sinks(probe, preset.rules(), "go");
    }
    Err(probe.wrong("ok, to the rules of at least one preset", None))
}

fn target(rules: Rules, seed: u64) -> Waters {
    Waters::new(uniform_fleet(rules, seed).expect("the suite's fleets fit their boards"))
}

pub(super) fn sinks(probe: &mut Probe, rules: Rules, go: &str) -> CheckResult {
    for seed in 0..2 {
        shoots(probe, target(rules, seed), go, Waters::is_defeated)?;
    }
    Ok(())
}

fn shoots(
    probe: &mut Probe,
    mut target: Waters,
    go: &str,
    is_done: fn(&Waters) -> bool,
) -> CheckResult {
    probe.new_game(*target.fleet().rules())?;
    probe.expect("place", "ok")?;
    while !is_done(&target) {
        let cell = probe.ask(go, "bestshot r c", |reply| match reply {
            Reply::BestShot(cell, _) => Some(cell),
            _ => None,
        })?;
        let answer = target.fire(cell).map_err(|error| {
            let expected = format!("a new cell on the board, but {error}");
            probe.wrong(&expected, Some(mistakes::in_shot(&target, cell)))
        })?;
        probe.expect(&format!("result {cell} {answer}"), "ok")?;
    }
    Ok(())
}

/// A bot that remembers the first game never fires at its hit again, and so cannot end the second.
fn starts_afresh(probe: &mut Probe) -> CheckResult {
    let is_hit = |target: &Waters| target.shots().iter().any(|shot| shot.answer.struck());
    shoots(probe, target(Rules::CLASSIC, 7), "go", is_hit)?;
    shoots(probe, target(Rules::CLASSIC, 7), "go", Waters::is_defeated)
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
