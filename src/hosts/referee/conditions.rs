//! What is the same for every game of a match, and where its fleets come from.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;

use super::schedule::ScheduledGame;
use crate::engine::host::Random;
use crate::engine::player::Limit;
use crate::engine::protocol::{Command, OptionName, Verb, parse};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::strategy::{FleetStyle, hide, number_at_random};
use crate::engine::text::{Named, join};
use crate::games::client::{Client, EngineSpec, Listener, StartError};
use crate::games::record::{OWN_FLEETS, Setup};
use crate::games::seeds::{derive_seed, fingerprint};
use crate::games::side::Side;
use crate::games::table::Terms;
use crate::hosts::failure::Failure;
use crate::hosts::files::{Log, read_lines};
use crate::hosts::system::system;

pub(crate) struct Conditions {
    pub rules: Rules,
    pub setup: Setup,
    pub fleets: Fleets,
    /// The time allowed for `go` and for `result`.
    pub per_move: Duration,
    /// The time allowed for every other reply.
    pub startup: Duration,
    pub log: Option<Arc<Log>>,
}

impl Conditions {
    pub(super) fn terms(&self) -> Terms {
        let time = self
            .setup
            .movetime
            .map(Duration::from_millis)
            .map(Limit::Time);
        Terms {
            limit: time
                .or(self.setup.nodes.map(Limit::Nodes))
                .unwrap_or_default(),
            patience: self.per_move,
            repeat: self.setup.repeat,
        }
    }

    pub(super) fn is_solo(&self) -> bool {
        self.setup.engines.len() == 1
    }

    /// Whether the engine is asked for its own fleet. The fleet of an engine that plays alone
    /// serves only to diagnose its hiding. A grid bot is not asked then, as it may be made for a
    /// single player.
    pub(super) fn wants_fleet_of(&self, spec: &EngineSpec) -> bool {
        let is_spared = self.is_solo() && spec.format.may_lack_a_fleet();
        matches!(self.fleets, Fleets::Own) && !is_spared
    }

    /// A listener that logs the dialogue of the engine of `name` at some `stage` of the match.
    pub(super) fn listener(&self, stage: &str, name: &str) -> Option<Listener> {
        let log = self.log.as_ref()?;
        Some(log.listener(format!("{stage} {name}")))
    }

    /// Starts an engine, and gives it its handshake and its options.
    pub(super) fn start(&self, spec: &EngineSpec, stage: &str) -> Result<Client, StartError> {
        let mut spec = spec.clone();
        // Only seeds derived from the engine's own are sent, as another engine may have been given
        // the same seed.
        if let Some(own) = own_seed(&spec) {
            spec.replace_option(OptionName::Seed, &derive_seed(own, "start", 0).to_string());
        }
        let mut client = Client::launch(system(), &spec, self.startup)?;
        client.listener = self.listener(stage, &spec.name);
        client.greet(&spec)?;
        if self.setup.series.is_none() && client.abilities.lists(Verb::Profile) {
            client.ask(&Command::ProfileOff)?;
        }
        Ok(client)
    }

    /// A seed of its own for each engine in each game, so that the games do not depend on who plays
    /// them when.
    pub(super) fn seed(&self, game: ScheduledGame, side: Side) -> Option<u64> {
        let [engine, opponent] = [side, !side].map(|side| game.engines[side]);
        let spec = &self.setup.engines[engine];
        let base = match spec.option(OptionName::Seed) {
            Some(_) => own_seed(spec)?,
            None => self.setup.seed?,
        };
        let purpose = format!("engine {engine} against {opponent}");
        Some(derive_seed(base, &purpose, game.round))
    }

    /// The fleet that the referee provides in `round`, if it provides one.
    pub(super) fn given_fleet(&self, round: u64) -> Result<Option<Fleet>, Failure> {
        let draw = if self.setup.paired { round / 2 } else { round };
        let style = match &self.fleets {
            Fleets::Own if self.is_solo() => FleetStyle::Uniform,
            Fleets::Own => return Ok(None),
            Fleets::Listed(fleets) => return Ok(Some(in_turn(fleets, draw).clone())),
            Fleets::Drawn(style) => *style,
        };
        let seed = match self.setup.seed {
            Some(seed) => derive_seed(seed, "fleet", draw),
            None => rand::random(),
        };
        draw_fleet(self.rules, style, seed).map(Some)
    }

    pub(super) fn flush_log(&self) -> Result<(), Failure> {
        self.log.as_ref().map_or(Ok(()), |log| log.flush())
    }
}

fn own_seed(spec: &EngineSpec) -> Option<u64> {
    spec.option(OptionName::Seed)?.trim().parse().ok()
}

/// The listed fleet for this `draw`. The first move alternates. So that a fleet does not always
/// meet the same first move, each pass through a list of even length starts one place further.
fn in_turn(fleets: &[Fleet], draw: u64) -> &Fleet {
    let length = fleets.len() as u64;
    let shift = if length.is_multiple_of(2) {
        draw / length
    } else {
        0
    };
    &fleets[((draw + shift) % length) as usize]
}

pub(crate) enum Fleets {
    /// Each engine places its own fleet.
    Own,
    /// Both engines shoot at the same fleet, drawn in this style.
    Drawn(FleetStyle),
    /// Both engines shoot at the same fleet, taken from a list in turn.
    Listed(Vec<Fleet>),
}

impl Fleets {
    /// What `--fleets` names: a placement, or a file. A file comes first, unless it is called
    /// `uniform`.
    pub fn named(word: &Path, rules: Rules) -> Result<Fleets, Failure> {
        match word.to_str().and_then(FleetStyle::from_name) {
            Some(style) if style == FleetStyle::Uniform || !word.is_file() => {
                Ok(Fleets::Drawn(style))
            }
            None if !word.exists() => {
                let styles = FleetStyle::names().join(", ");
                let cause = format!("there is no such file, and the named placements are {styles}");
                Err(Failure::in_file(word, cause))
            }
            _ => Fleets::read(word, rules),
        }
    }

    /// Reads a file with one fleet to a line, as `place` reads it or as `fleet` answers.
    fn read(path: &Path, rules: Rules) -> Result<Fleets, Failure> {
        let fleets = read_lines(path, |line| {
            let text = parse::without(&[Verb::Fleet, Verb::Place], line);
            let ships = parse::ships(text).map_err(|error| error.under(&rules))?;
            Ok(Fleet::complete(rules, &ships)?)
        })?;
        Ok(Fleets::Listed(fleets))
    }

    /// What a record says of the fleets. A list's label does not depend on the file's name or
    /// spelling.
    pub fn label(&self) -> String {
        match self {
            Fleets::Own => OWN_FLEETS.into(),
            Fleets::Drawn(style) => style.to_string(),
            Fleets::Listed(fleets) => {
                let lines = fleets.iter().map(|fleet| join(fleet.ships(), ", "));
                format!("list {:016x}", fingerprint(&join(lines, "\n")))
            }
        }
    }
}

/// A fleet to be shot at.
pub(crate) fn draw_fleet(rules: Rules, style: FleetStyle, seed: u64) -> Result<Fleet, Failure> {
    let random = &mut Random::seed_from_u64(seed);
    let Ok(Some(mut ships)) = hide(&Fleet::empty(rules), style, &[], random) else {
        return Err(Failure::other(format!(
            "cannot draw {style} fleets under {rules}"
        )));
    };
    number_at_random(&mut ships, &rules, random);
    Fleet::complete(rules, &ships).map_err(Failure::other)
}
