//! What a bot must do to play under the referee.

use std::time::Duration;

use super::mistakes;
use super::probe::Scope::{Every, FreeChoice, GivenRules, Protocol};
use super::probe::{Check, CheckResult, Probe, Unmet};
use crate::engine::player::{ErrorCode, Limit};
use crate::engine::protocol::{Command, GameResult, Go, OptionName, Reply, Setting, Verb, Worded};
use crate::engine::rules::{Fleet, Preset, Rules, Tell, Waters};
use crate::engine::strategy::FleetStyle;
use crate::engine::text::{Named, quote};
use crate::games::client::{Abilities, Client, Fault};
use crate::hosts::referee::conditions::draw_fleet;

/// A fault that depends on chance shows within this many fleets.
const FLEETS: usize = 25;

pub(super) const CHECKS: &[Check] = &[
    Check::new("answers newgame, and flushes", Every, |probe| {
        probe.new_game(probe.own_rules())
    })
    .basic(),
    Check::new("plays at least one preset", FreeChoice, takes_a_preset).basic(),
    Check::new(
        "answers error unknown to a command that it lacks, and goes on",
        Protocol,
        unknown_command,
    ),
    Check::new("answers or refuses ubi", Protocol, handshake),
    Check::new("places legal fleets", GivenRules, |probe| {
        knows_init(probe)?;
        if probe.has_guessed_rules {
            take_rules_from_fleet(probe);
        }
        places(probe, probe.own_rules())
    }),
    Check::new("places legal classic fleets", FreeChoice, |probe| {
        places(probe, Rules::CLASSIC)
    }),
    Check::new("places legal russian fleets", FreeChoice, |probe| {
        places(probe, Rules::RUSSIAN)
    }),
    Check::new("places legal fleets on 4 rows of 9", FreeChoice, |probe| {
        places(probe, oblong())
    }),
    Check::new("sinks a fleet", GivenRules, |probe| {
        sinks(probe, probe.own_rules(), Limit::Default)
    }),
    Check::new("sinks a classic fleet", FreeChoice, |probe| {
        sinks(probe, Rules::CLASSIC, Limit::Default)
    }),
    Check::new("sinks a russian fleet", FreeChoice, |probe| {
        sinks(probe, Rules::RUSSIAN, Limit::Default)
    }),
    Check::new("sinks a fleet on 4 rows of 9", FreeChoice, |probe| {
        sinks(probe, oblong(), Limit::Default)
    }),
    Check::new(
        "places and sinks under its first preset",
        FreeChoice,
        plays_its_preset,
    ),
    Check::new("takes go movetime", Protocol, |probe| {
        sinks(
            probe,
            probe.own_rules(),
            Limit::Time(Duration::from_millis(20)),
        )
    }),
    Check::new(
        "starts afresh at a newgame in mid-game",
        Every,
        starts_afresh,
    ),
    Check::new(
        "takes what its handshake asks the referee for",
        Protocol,
        keeps_its_word,
    ),
    Check::new("says bye and exits at quit", Protocol, quits),
    Check::new("exits at the end of its input", Protocol, ends_with_input),
];

/// Rules with a board that is not square, the only kind on which swapped coordinates show.
fn oblong() -> Rules {
    Rules::new(4, 9, &[3, 2, 2]).expect("the numbers are within the limits")
}

fn unknown_command(probe: &mut Probe) -> CheckResult {
    probe.expect_refusal("nosuchcommand 1 2", ErrorCode::Unknown)?;
    probe.new_game(probe.own_rules())
}

fn handshake(probe: &mut Probe) -> CheckResult {
    probe.ask(
        "ubi",
        "ubiok 1, or error unknown ...",
        |reply| match reply {
            Reply::UbiOk(_) | Reply::Refusal { .. } => Some(()),
            _ => None,
        },
    )?;
    probe.client.abilities = Abilities::told_in(probe.client.infos());
    Ok(())
}

/// Checks the commands that a match sends unasked to an engine that lists them.
fn keeps_its_word(probe: &mut Probe) -> CheckResult {
    handshake(probe)?;
    let rules = probe.own_rules();
    let abilities = probe.client.abilities.clone();
    if abilities.has_option(OptionName::Seed) {
        probe.expect(
            &Command::Set(Setting::Seed(Some(u64::MAX))).to_string(),
            "ok",
        )?;
    }
    let mut own = Waters::new(places_once(probe, rules)?);
    let mut other = target(rules, 0)?;
    let mut play = |client: &mut Client| -> Result<(), Fault> {
        let patience = client.patience;
        let shots = if rules.has_volleys() {
            rules
                .salvo()
                .shots(rules.fleet().len())
                .min(rules.targets())
        } else {
            1
        };
        let cells = client.best_shots(shots, Limit::Default, &rules, patience)?;
        if let Ok(told) = other.answer(&cells) {
            client.tell_result(&told, &rules, patience)?;
        }
        if let Ok(told) = own.answer(&cells) {
            client.tell_incoming(&told, &rules, patience)?;
        }
        client.tell_game_over(GameResult::NoWinner)?;
        client.tell(&Command::NewGame(rules))
    };
    let expected = format!(
        "ok to {} and {} if it lists them; with readahead, a reply to each of two lines that come together",
        Verb::Incoming,
        Verb::GameOver
    );
    play(&mut probe.client).map_err(|fault| probe.failed(&fault, &expected))
}

/// A grid bot that knows no `INIT` fails at it, or takes it for a board and prints a cell.
fn knows_init(probe: &mut Probe) -> CheckResult {
    if !probe.may_lack_a_fleet {
        return Ok(());
    }
    let rules = probe.own_rules();
    probe.new_game(rules)?;
    probe.lack_of_fleet = match probe.client.tell(&Command::Place(Vec::new())) {
        Err(fault) => Some(fault.to_string()),
        Ok(()) => {
            let printed = probe.client.last_exchange().printed.unwrap_or_default();
            let is_one_cell = !printed.contains(['/', ':']) && rules.fleet().len() > 1;
            is_one_cell.then(|| format!("it answers INIT with {}", quote(&printed)))
        }
    };
    if probe.lack_of_fleet.is_some() {
        return Err(Unmet::NotOffered);
    }
    Ok(())
}

/// A grid bot cannot refuse rules, but the fleet that it has just printed shows which it plays.
fn take_rules_from_fleet(probe: &mut Probe) {
    let Ok(Reply::Fleet(ships)) = probe.client.ask(&Command::Fleet) else {
        return;
    };
    let candidates = [probe.own_rules()].into_iter().chain(usual_rules());
    let mut fitting = candidates.filter(|&rules| Fleet::complete(rules, &ships).is_ok());
    if let Some(rules) = fitting.find(|&rules| probe.client.tell(&Command::NewGame(rules)).is_ok())
    {
        probe.rules = Some(rules);
    }
}

fn places(probe: &mut Probe, rules: Rules) -> CheckResult {
    (0..FLEETS).try_for_each(|_| places_once(probe, rules).map(drop))
}

fn places_once(probe: &mut Probe, rules: Rules) -> CheckResult<Fleet> {
    probe.new_game(rules)?;
    probe.expect("place", "ok")?;
    let expected = match rules.has_shapes() {
        true => "fleet r c SHAPE, r c h|v LENGTH, ...",
        false => "fleet r c h|v LENGTH, r c h|v LENGTH, ...",
    };
    let ships = probe.ask("fleet", expected, |reply| match reply {
        Reply::Fleet(ships) => Some(ships),
        _ => None,
    })?;
    Fleet::complete(rules, &ships).map_err(|error| {
        let expected = format!("a legal fleet under {rules}, but {error}");
        probe.wrong(&expected, mistakes::in_fleet(rules, &ships))
    })
}

/// A bot may refuse any rules, but a bot that refuses them all has shown nothing. The first rules
/// that it takes serve for the checks that need no particular rules.
fn takes_a_preset(probe: &mut Probe) -> CheckResult {
    for rules in usual_rules() {
        match probe.new_game(rules) {
            Err(Unmet::NotOffered) => continue,
            result => result?,
        }
        probe.rules = Some(rules);
        return Ok(());
    }
    Err(probe.wrong(
        "ok, to some preset, with any tell",
        Some(mistakes::OTHER_RULES),
    ))
}

/// The presets, and then each of them with every way to tell of hits.
fn usual_rules() -> impl Iterator<Item = Rules> {
    let presets = || Preset::ALL.iter().map(|preset| preset.rules());
    let variants =
        presets().flat_map(|rules| Tell::ALL.iter().map(move |&tell| rules.with_tell(tell)));
    presets().chain(variants.filter(|rules| rules.conflict().is_none()))
}

fn plays_its_preset(probe: &mut Probe) -> CheckResult {
    places(probe, probe.own_rules())?;
    sinks(probe, probe.own_rules(), Limit::Default)
}

/// A fleet to shoot at. On a board so crowded that no fleet can be drawn, there is nothing to
/// check.
fn target(rules: Rules, seed: u64) -> CheckResult<Waters> {
    let fleet = draw_fleet(rules, FleetStyle::Uniform, seed);
    fleet.map(Waters::new).map_err(|_| Unmet::NotOffered)
}

pub(super) fn sinks(probe: &mut Probe, rules: Rules, limit: Limit) -> CheckResult {
    for seed in 0..2 {
        shoots(probe, target(rules, seed)?, limit, Waters::is_defeated)?;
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
    if !probe.may_lack_a_fleet {
        probe.expect("place", "ok")?;
    }
    // Under salvo afloat the volleys shrink as a game goes on, so all sizes are asked for.
    let mut ships_afloat = (1..=rules.fleet().len()).rev().cycle();
    while !is_done(&target) {
        let mut shots = 1;
        if rules.has_volleys() {
            let unshot = rules.targets() - target.shots().shots().len();
            shots = rules
                .salvo()
                .shots(ships_afloat.next().unwrap_or(1))
                .min(unshot);
        }
        let go = Go::for_a_move(shots, limit, &rules);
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
        let result = Command::Result(told.as_given());
        probe.expect(&result.under(&rules).to_string(), "ok")?;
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
    let target = target(probe.own_rules(), 7)?;
    shoots(probe, target.clone(), Limit::Default, is_hit)?;
    shoots(probe, target, Limit::Default, Waters::is_defeated)
}

fn quits(probe: &mut Probe) -> CheckResult {
    probe.expect("quit", "bye")?;
    exits(probe, "bye, and then an exit", "it keeps running after bye")
}

fn ends_with_input(probe: &mut Probe) -> CheckResult {
    probe.new_game(probe.own_rules())?;
    probe.client.hang_up();
    probe.client.listen(probe.client.patience);
    exits(
        probe,
        "ok, and an exit when its input is closed",
        "it takes the end of input for an empty line",
    )
}

fn exits(probe: &mut Probe, expected: &str, likely_cause: &str) -> CheckResult {
    probe.has_ended = true;
    if probe.client.exits_within(probe.client.patience) {
        Ok(())
    } else {
        Err(probe.wrong(expected, Some(likely_cause)))
    }
}
