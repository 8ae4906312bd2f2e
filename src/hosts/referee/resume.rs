//! Whether a file's games belong to the match that is to carry them on, and who is in that match.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use thiserror::Error;

use super::scorebook::Scorebook;
use crate::engine::rules::Rules;
use crate::engine::text::{join, printable, quote};
use crate::games::client::EngineSpec;
use crate::games::record::{Entry, OWN_FLEETS, Pairing, Setup};
use crate::hosts::failure::Failure;
use crate::hosts::files::read_distinct;

#[derive(Debug, Error)]
pub(super) enum ForeignMatch {
    #[error("cannot resume: this game is not from a match")]
    NotFromAMatch,
    #[error("cannot resume a match with another set-up: the file has {}, but this command has {}", .0[0], .0[1])]
    Flags([String; 2]),
    #[error(
        "cannot resume a match with other engines: {} was started with {}, but now with {}",
        quote(.name), .words[0], .words[1]
    )]
    Engine { name: String, words: [String; 2] },
    #[error("cannot resume a match with other engines: the file has {}, but this command has {}; {why}", .engines[0], .engines[1])]
    Entrants {
        engines: [String; 2],
        why: &'static str,
    },
}

/// The engines that a file names.
#[derive(Default)]
pub(super) struct PastEntrants {
    /// The engines, in the order in which they were entered.
    specs: Vec<EngineSpec>,
    /// The place that each engine had in the set-up. An engine that has yet to play is in no line
    /// of the file, and leaves a gap.
    places: HashMap<String, usize>,
    roster_size: usize,
    /// How each engine was started in its games. An engine that has had no game may still be
    /// mended.
    as_played: HashMap<String, Vec<Vec<String>>>,
}

/// Enters the games of the file in the `scorebook`. If the command line `leaves_series_open`, the
/// `setup` gets the file's length of a series.
pub(super) fn read_past(
    path: &Path,
    setup: &mut Setup,
    mut leaves_series_open: bool,
    scorebook: &mut Scorebook,
) -> Result<PastEntrants, Failure> {
    let mut past = PastEntrants::default();
    read_distinct(&[path.into()], |entry, place| {
        let stored = entry.setup().ok_or(ForeignMatch::NotFromAMatch)?;
        if std::mem::take(&mut leaves_series_open) {
            setup.series = stored.series;
        }
        let wanted = flags(&scorebook.summary.rules, setup);
        let stored_flags = flags(entry.rules(), stored);
        if stored_flags != wanted {
            return Err(ForeignMatch::Flags(differences(&stored_flags, &wanted, " and ")).into());
        }
        past.note(&entry, stored);
        scorebook.add(&entry, place);
        Ok(())
    })?;
    past.specs.sort_by_key(|spec| past.places[&spec.name]);
    Ok(past)
}

/// The rules and all of the `setup` but its engines, as the flags of a command line.
fn flags(rules: &Rules, setup: &Setup) -> Vec<String> {
    fn flag(name: &str, value: Option<impl Display>) -> String {
        match value {
            Some(value) => format!("--{name} {value}").trim_end().into(),
            None => format!("no --{name}"),
        }
    }
    // The set-up is taken apart, so that a new field cannot be forgotten here.
    let Setup {
        engines: _,
        roster: _,
        ratings: _,
        seed,
        fleets,
        repeat,
        movetime,
        nodes,
        paired,
        tournament,
        learn,
        series,
        sprt,
        ladder,
    } = setup;
    vec![
        flag("rules", Some(rules)),
        flag("seed", *seed),
        flag("fleets", (fleets != OWN_FLEETS).then_some(fleets)),
        flag("repeat", Some(repeat)),
        flag("movetime", *movetime),
        flag("nodes", *nodes),
        flag("paired", paired.then_some("")),
        flag("tournament", Some(tournament)),
        flag("learn", learn.then_some("")),
        flag("series", Some(series.map_or(1, u64::from))),
        flag("sprt", *sprt),
        if *ladder {
            "an arena's ladder"
        } else {
            "a match"
        }
        .into(),
    ]
}

/// What each list has that the other lacks. If neither has anything, it is their order that
/// differs.
fn differences(stored: &[String], wanted: &[String], separator: &str) -> [String; 2] {
    let only_in = |own: &[String], other: &[String]| -> Vec<String> {
        own.iter()
            .filter(|word| !other.contains(word))
            .cloned()
            .collect()
    };
    let mut lists = [only_in(stored, wanted), only_in(wanted, stored)];
    if lists.iter().any(Vec::is_empty) {
        lists = [stored.to_vec(), wanted.to_vec()];
    }
    lists.map(|words| match words[..] {
        [] => "no words".into(),
        _ => printable(&words.join(separator)),
    })
}

fn describe<'a>(specs: impl IntoIterator<Item = &'a EngineSpec>) -> String {
    let one = |spec: &EngineSpec| match spec.words()[..] {
        [] => quote(&spec.name),
        _ => format!(
            "{} ({})",
            quote(&spec.name),
            printable(&spec.words().join(" "))
        ),
    };
    join(specs.into_iter().map(one), ", ")
}

fn find<'a>(specs: &'a [EngineSpec], name: &str) -> Option<&'a EngineSpec> {
    specs.iter().find(|spec| spec.name == name)
}

fn not_among<'a>(specs: &'a [EngineSpec], others: &[EngineSpec]) -> Vec<&'a EngineSpec> {
    specs
        .iter()
        .filter(|spec| find(others, &spec.name).is_none())
        .collect()
}

impl PastEntrants {
    fn note(&mut self, entry: &Entry, setup: &Setup) {
        self.roster_size = self.roster_size.max(setup.roster_size());
        for (place, spec) in setup.placed_engines() {
            self.places.insert(spec.name.clone(), place);
            match self.specs.iter_mut().find(|known| known.name == spec.name) {
                Some(known) => known.clone_from(spec),
                None => self.specs.push(spec.clone()),
            }
        }
        let Entry::Game(record) = entry else { return };
        let players = record.game.players().iter();
        for spec in players.filter_map(|&side| find(&setup.engines, &record.names[side])) {
            let ways = self.as_played.entry(spec.name.clone()).or_default();
            if !ways.contains(&spec.words()) {
                ways.push(spec.words());
            }
        }
    }

    /// The names that stand for an engine for good, as it has played under them.
    pub fn names_in_games(&self) -> Vec<&str> {
        self.as_played.keys().map(String::as_str).collect()
    }

    /// An engine without a `name=` keeps the name that it had, whatever it calls itself now.
    pub fn lend_names(&self, given: &mut [EngineSpec]) {
        for past in &self.specs {
            let is_named_so = |spec: &EngineSpec| !spec.has_made_up_name && spec.name == past.name;
            if given.iter().any(is_named_so) {
                continue;
            }
            let is_it =
                |spec: &&mut EngineSpec| spec.has_made_up_name && spec.words() == past.words();
            if let Some(spec) = given.iter_mut().find(is_it) {
                spec.name.clone_from(&past.name);
                spec.has_made_up_name = false;
            }
        }
    }

    /// The engines of the match from now on: all earlier ones in their places, then the late
    /// entrants of `setup`. `is_sharded` and `is_from_roster` limit what may change.
    pub fn joined_by(
        &self,
        setup: &Setup,
        is_sharded: bool,
        is_from_roster: bool,
    ) -> Result<Vec<EngineSpec>, ForeignMatch> {
        let given = &setup.engines;
        if self.specs.is_empty() {
            return Ok(given.clone());
        }
        for spec in given {
            self.check_unchanged(spec)?;
        }
        let leaving = not_among(&self.specs, given);
        let arriving = not_among(given, &self.specs);
        let has_late_entrants = self.specs.len() + arriving.len() > self.roster_size;
        let engines = self.with_gaps_filled(given, &arriving);
        let has_other_first = engines[0].name != given[0].name;
        let has_changed = !leaving.is_empty() || has_late_entrants;

        let refuse = |why, stored: String, wanted: String| {
            let engines = [stored, wanted];
            Err(ForeignMatch::Entrants { engines, why })
        };
        if !is_from_roster && !leaving.is_empty() && has_late_entrants {
            let why = "to put one in the place of another, resume once without the old one, or use --roster";
            return refuse(why, describe(leaving), describe(arriving));
        }
        let objection = if has_changed && (self.roster_size == 1 || given.len() == 1) {
            Some("an engine that plays alone cannot be joined or left")
        } else if setup.sprt.is_some() && (has_changed || has_other_first) {
            Some("a sequential test keeps its two engines, in their order")
        } else if setup.tournament == Pairing::Gauntlet && has_other_first {
            Some("a gauntlet keeps its first engine")
        } else if is_sharded && engines.len() != self.roster_size {
            Some(
                "a late entrant would deal the games to other shards, as would one that leaves before its first game",
            )
        } else {
            None
        };
        if let Some(why) = objection {
            return refuse(why, describe(&self.specs), describe(given));
        }
        Ok(engines)
    }

    /// All the engines, with those that are `arriving` in the free places, in their order.
    fn with_gaps_filled(&self, given: &[EngineSpec], arriving: &[&EngineSpec]) -> Vec<EngineSpec> {
        let mut arriving = arriving.iter().copied().cloned();
        let mut engines = Vec::new();
        for past in &self.specs {
            let gap = self.places[&past.name].saturating_sub(engines.len());
            engines.extend(arriving.by_ref().take(gap));
            engines.push(find(given, &past.name).unwrap_or(past).clone());
        }
        engines.extend(arriving);
        engines
    }

    fn check_unchanged(&self, spec: &EngineSpec) -> Result<(), ForeignMatch> {
        let words = spec.words();
        let mut ways = self.as_played.get(&spec.name).into_iter().flatten();
        match ways.find(|&way| *way != words) {
            Some(way) => Err(ForeignMatch::Engine {
                name: spec.name.clone(),
                words: differences(way, &words, " "),
            }),
            None => Ok(()),
        }
    }
}
