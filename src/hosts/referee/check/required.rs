//! What a bot must do to play under the referee.

use super::{Check, Outcome, Probe, Problem};
use crate::engine::protocol::Reply;
use crate::engine::rules::{Cell, Direction, Fleet, Preset, Rules, Ship, Waters};
use crate::engine::text::Named;
use crate::hosts::referee::setup::uniform_fleet;

const FROM_ONE: &str = "it counts from 1; rows and columns count from 0";
const SWAPPED: &str = "it has row and column swapped; a cell is the row, then the column, and a size is rows x columns";
const FIXED_RULES: &str =
    "it ignores the rules in newgame; answer error unsupported to those that it cannot play";
/// A fault that depends on chance shows within this many fleets.
const FLEETS: usize = 25;

pub(super) const CHECKS: &[Check] = &[
    ("answers newgame, and flushes", |probe| {
        new_game(probe, Rules::CLASSIC)
    }),
    (
        "answers error unknown to a command that it lacks, and goes on",
        unknown_command,
    ),
    ("answers or refuses ubi", |probe| {
        probe.ask("ubi", "ubiok 1, or error unknown ...", |reply| {
            matches!(reply, Reply::UbiOk(_) | Reply::Refusal { .. }).then_some(())
        })
    }),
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

pub(super) fn new_game(probe: &mut Probe, rules: Rules) -> Outcome {
    probe.expect(&format!("newgame {rules}"), "ok")
}

fn unknown_command(probe: &mut Probe) -> Outcome {
    probe.expect_error("nosuchcommand 1 2", "unknown")?;
    new_game(probe, Rules::CLASSIC)
}

fn places(probe: &mut Probe, rules: Rules) -> Outcome {
    for _ in 0..FLEETS {
        new_game(probe, rules)?;
        probe.expect("place", "ok")?;
        let ships = probe.ask(
            "fleet",
            "fleet r c h|v LENGTH, r c h|v LENGTH, ...",
            |reply| {
                if let Reply::Fleet(ships) = reply {
                    Some(ships)
                } else {
                    None
                }
            },
        )?;
        if let Err(error) = Fleet::complete(rules, &ships) {
            return Err(probe.wrong(
                &format!("a legal fleet under {rules}, but {error}"),
                fleet_mistake(rules, &ships),
            ));
        }
    }
    Ok(())
}

/// The usual mistake whose correction makes the fleet legal.
fn fleet_mistake(rules: Rules, ships: &[Ship]) -> Option<&'static str> {
    let legal_if = |correct: &dyn Fn(Cell, Direction) -> (Option<Cell>, Direction)| {
        let corrected = |ship: &Ship| {
            let (start, direction) = correct(ship.start(), ship.direction());
            Ship::new(start?, direction, ship.length())
        };
        ships
            .iter()
            .map(corrected)
            .collect::<Option<Vec<_>>>()
            .is_some_and(|ships| Fleet::complete(rules, &ships).is_ok())
    };
    let (mirrored, turned) = (
        |cell: Cell| Cell::new(cell.col(), cell.row()),
        |way: Direction| Direction::BOTH[1 - way as usize],
    );
    let mistakes = [
        (ships.len() == 1, "there are no commas between its ships"),
        (
            rules != Rules::CLASSIC && Fleet::complete(Rules::CLASSIC, ships).is_ok(),
            FIXED_RULES,
        ),
        (
            legal_if(&|start, way| (start.offset(-1, -1), way)),
            FROM_ONE,
        ),
        (
            legal_if(&|start, way| (mirrored(start), way))
                || legal_if(&|start, way| (mirrored(start), turned(way))),
            SWAPPED,
        ),
        (
            legal_if(&|start, way| (Some(start), turned(way))),
            "it has h and v swapped; h runs to the right",
        ),
    ];
    mistakes
        .into_iter()
        .find_map(|(explains, cause)| explains.then_some(cause))
}

fn target(rules: Rules, seed: u64) -> Waters {
    Waters::new(uniform_fleet(rules, seed).expect("the suite's fleets fit their boards"))
}

/// A bot may refuse any rules, but one that refuses them all has shown nothing.
fn plays_a_preset(probe: &mut Probe) -> Outcome {
    for rules in Preset::ALL.iter().map(|preset| preset.rules()) {
        match new_game(probe, rules) {
            Err(Problem::NotOffered) => {}
            accepted => {
                return accepted
                    .and_then(|()| places(probe, rules))
                    .and_then(|()| sinks(probe, rules, "go"));
            }
        }
    }
    Err(probe.wrong("ok, to the rules of at least one preset", None))
}

fn sinks(probe: &mut Probe, rules: Rules, go: &str) -> Outcome {
    (0..2).try_for_each(|seed| shoots(probe, target(rules, seed), go, Waters::is_defeated))
}

fn shoots(
    probe: &mut Probe,
    mut target: Waters,
    go: &str,
    is_done: fn(&Waters) -> bool,
) -> Outcome {
    let rules = *target.fleet().rules();
    new_game(probe, rules)?;
    probe.expect("place", "ok")?;
    while !is_done(&target) {
        let cell = probe.ask(go, "bestshot r c", |reply| {
            if let Reply::BestShot(cell, _) = reply {
                Some(cell)
            } else {
                None
            }
        })?;
        let answer = target.fire(cell).map_err(|error| {
            probe.wrong(
                &format!("a new cell on the board, but {error}"),
                Some(shot_mistake(&target, cell)),
            )
        })?;
        probe.expect(&format!("result {cell} {answer}"), "ok")?;
    }
    Ok(())
}

fn shot_mistake(target: &Waters, cell: Cell) -> &'static str {
    let (rules, earlier) = (target.fleet().rules(), || {
        target.shots().iter().map(|shot| shot.cell).chain([cell])
    });
    if rules.contains(cell) {
        "it forgets its shots, or reads the cell in result with row and column swapped"
    } else if earlier().all(|cell| cell.offset(-1, -1).is_some_and(|cell| rules.contains(cell)))
        && (rules.rows() == rules.cols() || !target.shots().is_empty())
    {
        FROM_ONE
    } else if earlier().all(|cell| rules.contains(Cell::at(cell.col(), cell.row()))) {
        SWAPPED
    } else {
        FIXED_RULES
    }
}

/// A bot that remembers the first game never fires at its hit again, and so cannot end the second.
fn starts_afresh(probe: &mut Probe) -> Outcome {
    let is_hit = |target: &Waters| target.shots().iter().any(|shot| shot.answer.struck());
    shoots(probe, target(Rules::CLASSIC, 7), "go", is_hit)?;
    shoots(probe, target(Rules::CLASSIC, 7), "go", Waters::is_defeated)
}

fn quits(probe: &mut Probe) -> Outcome {
    probe.expect("quit", "bye")?;
    if probe.client.has_exited(probe.client.patience) {
        Ok(())
    } else {
        Err(probe.wrong("bye, and then an exit", Some("it keeps running after bye")))
    }
}

fn ends_with_input(probe: &mut Probe) -> Outcome {
    new_game(probe, Rules::CLASSIC)?;
    match probe.client.hang_up(probe.client.patience) {
        (_, true) => Ok(()),
        (_, false) => Err(probe.wrong(
            "ok, and an exit when its input is closed",
            Some("it takes the end of input for an empty line"),
        )),
    }
}
