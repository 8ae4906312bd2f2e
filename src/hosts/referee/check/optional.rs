//! The rest of the protocol. A bot may answer `error unknown` to any of it.

use super::probe::Scope::Protocol;
use super::probe::{Check, CheckResult, Probe};
use super::required::sinks;
use crate::engine::player::{ErrorCode, Limit};
use crate::engine::protocol::Reply;
use crate::engine::rules::{Answer, Answering, Rules, Salvo, Tell};

const PLACE: &str = "place 0 0 h 5, 1 0 h 4, 2 0 h 3, 3 0 h 3, 4 1 v 2";

pub(super) const CHECKS: &[Check] = &[
    Check::new("ubi", Protocol, |probe| probe.expect("ubi", "ubiok 1")),
    Check::new("isready", Protocol, |probe| {
        probe.expect("isready", "readyok")
    }),
    Check::new("stop", Protocol, |probe| probe.expect("stop", "ok")),
    Check::new("go nodes", Protocol, |probe| {
        sinks(probe, probe.own_rules(), Limit::Nodes(1000))
    }),
    Check::new("rules, and presets by name", Protocol, rules),
    Check::new("fire", Protocol, fire),
    Check::new("position and history", Protocol, position),
    Check::new("board", Protocol, board),
    Check::new("tell wreck", Protocol, |probe| {
        plays_under(probe, Tell::Wreck)
    }),
    Check::new("tell name", Protocol, |probe| {
        plays_under(probe, Tell::Name)
    }),
    Check::new("tell sunk", Protocol, |probe| {
        plays_under(probe, Tell::Sunk)
    }),
    Check::new("tell hits", Protocol, |probe| {
        plays_under(probe, Tell::Hits)
    }),
    Check::new("salvo", Protocol, |probe| {
        plays_salvos(probe, Answering::Each)
    }),
    Check::new("answers volley", Protocol, |probe| {
        plays_salvos(probe, Answering::Volley)
    }),
    Check::new("answers totals", Protocol, |probe| {
        plays_salvos(probe, Answering::Totals)
    }),
    Check::new(
        "fire under answers volley and totals",
        Protocol,
        fire_volleys,
    ),
    Check::new("undo", Protocol, undo),
    Check::new("heatmap", Protocol, heat_map),
    Check::new("option Seed", Protocol, seed),
];

fn rules(probe: &mut Probe) -> CheckResult {
    probe.new_game(Rules::CLASSIC)?;
    probe.expect("rules", &format!("rules {}", Rules::CLASSIC))?;
    probe.expect("newgame russian", "ok")?;
    probe.expect("rules", &format!("rules {}", Rules::RUSSIAN))
}

fn fire(probe: &mut Probe) -> CheckResult {
    probe.new_game(Rules::CLASSIC)?;
    probe.expect_refusal("fire 0 0", ErrorCode::State)?;
    probe.new_game(Rules::CLASSIC)?;
    probe.expect(PLACE, "ok")?;
    probe.expect("fire 9 9", "miss")?;
    probe.expect("fire 4 1", "hit")?;
    probe.expect("FIRE  f2", "sunk 2")?;
    probe.expect_refusal("fire 4 1", ErrorCode::Repeat)?;
    probe.expect_refusal("fire 10 0", ErrorCode::Range)
}

fn position(probe: &mut Probe) -> CheckResult {
    probe.new_game(Rules::CLASSIC)?;
    probe.expect("position 0 0 miss, 4 5 hit", "ok")?;
    probe.expect("history", "history 0 0 miss, 4 5 hit")
}

fn board(probe: &mut Probe) -> CheckResult {
    let mut rows = [".........."; 10];
    rows[0] = "sso....x..";
    let board = format!("board {}", rows.join("/"));
    probe.new_game(Rules::CLASSIC)?;
    probe.expect(&board, "ok")?;
    probe.expect("board", &board)
}

fn plays_under(probe: &mut Probe, tell: Tell) -> CheckResult {
    sinks(probe, Rules::CLASSIC.with_tell(tell), Limit::Default)
}

fn salvos(answering: Answering) -> Rules {
    Rules::CLASSIC
        .with_salvo(Salvo::Afloat)
        .with_answering(answering)
}

fn plays_salvos(probe: &mut Probe, answering: Answering) -> CheckResult {
    sinks(probe, salvos(answering), Limit::Default)
}

fn fire_volleys(probe: &mut Probe) -> CheckResult {
    const VOLLEY: &str = "fire 9 9, 4 1, 5 1";
    probe.new_game(salvos(Answering::Volley))?;
    probe.expect(PLACE, "ok")?;
    probe.expect_refusal("fire 9 9, 9 9", ErrorCode::Repeat)?;
    probe.expect(VOLLEY, "volley miss, hit, sunk 2")?;

    // Any way of sorting will do, as long as the order of the cells does not show.
    let mut totals_of = |volley| {
        probe.new_game(salvos(Answering::Totals))?;
        probe.expect(PLACE, "ok")?;
        let wanted = [Answer::Miss, Answer::Hit, Answer::Sunk(2)];
        probe.ask(volley, "volley hit, miss, sunk 2", |reply| match reply {
            Reply::Answers(told) if told.len() == wanted.len() => wanted
                .iter()
                .all(|answer| told.contains(answer))
                .then_some(told),
            _ => None,
        })
    };
    if totals_of(VOLLEY)? == totals_of("fire 4 1, 5 1, 9 9")? {
        Ok(())
    } else {
        Err(probe.wrong(
            "sorted answers, whose order does not show which shot hit",
            None,
        ))
    }
}

fn undo(probe: &mut Probe) -> CheckResult {
    probe.new_game(Rules::CLASSIC)?;
    probe.expect("result 0 0 miss", "ok")?;
    probe.expect("undo", "ok")?;
    probe.expect_refusal("undo", ErrorCode::State)
}

fn heat_map(probe: &mut Probe) -> CheckResult {
    probe.new_game(Rules::CLASSIC)?;
    probe.expect("result 0 1 hit", "ok")?;
    probe.expect("result 1 0 miss", "ok")?;
    let expected = "heatmap exact ... or heatmap sampled ...";
    probe.ask("heatmap", expected, |reply| match reply {
        Reply::ExactHeatMap { .. } | Reply::SampledHeatMap { .. } => Some(()),
        _ => None,
    })?;
    match probe.client.heat_rows(&Rules::CLASSIC) {
        Some(rows) if rows[0][1] == 1.0 && rows[1][0] == 0.0 => Ok(()),
        _ => Err(probe.wrong(
            "ten info rows of ten chances before it, with 1 at 0 1 and 0 at 1 0",
            None,
        )),
    }
}

fn seed(probe: &mut Probe) -> CheckResult {
    let place_seeded = |probe: &mut Probe| {
        probe.new_game(probe.own_rules())?;
        probe.expect("setoption name Seed value 7", "ok")?;
        probe.expect("place", "ok")
    };
    place_seeded(probe)?;
    let fleet = probe.ask("fleet", "fleet ...", Some)?;
    place_seeded(probe)?;
    probe.expect("fleet", &fleet.to_string())
}
