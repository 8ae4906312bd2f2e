//! What is gathered of one bot under one set of rules.

use std::collections::HashSet;

use serde::{Serialize, Serializer};

use super::aim::{AimFigures, NamedGame};
use super::hiding::{HidingFigures, MOST_FLEETS};
use super::progress::Progress;
use crate::engine::rules::{Cell, Fleet, Rules, Ship};
use crate::engine::text::join;
use crate::games::analysis::moves_by_phase;
use crate::games::seeds::fingerprint;
use crate::games::statistics::Moments;
use crate::games::summary::Failures;
use crate::hosts::failure::Failure;

const JSON_VERSION: u32 = 1;
/// How many games are kept of each kind of failure.
pub(crate) const NAMED_FAILURES: usize = 10;

#[derive(Serialize)]
pub(crate) struct Diagnosis {
    version: u32,
    pub name: String,
    #[serde(serialize_with = "as_text")]
    pub rules: Rules,
    pub games: u64,
    pub failures: Failures,
    pub aim: AimFigures,
    /// The shots that Dreadfish needs for a fleet that is drawn uniformly. `None` under volleys.
    pub par: Option<f64>,
    /// `None` if the bot has placed no fleet.
    pub hiding: Option<HidingFigures>,
    pub hides: Shares,
    /// Where the bot has shot while no ship was hit and afloat.
    pub hunts: Shares,
    #[serde(skip)]
    failed_games: Vec<NamedGame>,
}

impl Diagnosis {
    /// All the games that the findings and failures name, each with the move of its blunder, if
    /// any.
    pub fn named_games(&self) -> Vec<(&NamedGame, Option<usize>)> {
        let blunders = self
            .aim
            .blunders
            .iter()
            .map(|blunder| (&blunder.game, Some(blunder.number)));
        let bad_games = self.aim.games_worth_a_look().map(|bad| &bad.game);
        let others = bad_games.chain(&self.failed_games).map(|game| (game, None));
        let mut games: Vec<_> = blunders.chain(others).collect();
        games.sort_by(|(a, _), (b, _)| a.place.cmp(&b.place));
        games.dedup_by(|(a, _), (b, _)| a.place == b.place);
        games
    }
}

fn as_text<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(rules)
}

pub(super) struct Dossier {
    pub diagnosis: Diagnosis,
    first_fleets: Vec<Fleet>,
    fingerprints: HashSet<u64>,
}

impl Dossier {
    pub fn new(name: &str, rules: Rules) -> Dossier {
        let diagnosis = Diagnosis {
            version: JSON_VERSION,
            name: name.into(),
            rules,
            games: 0,
            failures: Failures::default(),
            aim: AimFigures::default(),
            par: None,
            hiding: None,
            hides: Shares::new(rules),
            hunts: Shares::new(rules),
            failed_games: Vec::new(),
        };
        Dossier {
            diagnosis,
            first_fleets: Vec::new(),
            fingerprints: HashSet::new(),
        }
    }

    /// Notes all that can be told of a game without a review.
    pub fn add(&mut self, named: &NamedGame) {
        let NamedGame {
            ref place,
            ref record,
            side,
        } = *named;
        let game = &record.game;
        let diagnosis = &mut self.diagnosis;
        diagnosis.games += 1;
        if diagnosis
            .failures
            .add(game, side, place)
            .is_some_and(|alike| alike <= NAMED_FAILURES as u64)
        {
            diagnosis.failed_games.push(named.clone());
        }
        if game.all_moves_of(side).next().is_some() {
            let hunting = moves_by_phase(game, side).filter(|(_, is_finishing)| !is_finishing);
            diagnosis
                .hunts
                .add_game(hunting.flat_map(|(cells, _)| cells));
        }
        if let Some(fleet) = game
            .fleet(side)
            .filter(|_| record.has_new_fleets_of_its_players())
        {
            self.add_fleet(fleet);
        }
    }

    fn add_fleet(&mut self, fleet: &Fleet) {
        let ships = fleet.ships().iter();
        self.diagnosis
            .hides
            .add_game(ships.clone().copied().flat_map(Ship::cells));
        let mut in_any_order: Vec<String> = ships.map(Ship::to_string).collect();
        in_any_order.sort();
        self.fingerprints
            .insert(fingerprint(&join(in_any_order, ", ")));
        if self.first_fleets.len() < MOST_FLEETS {
            self.first_fleets.push(fleet.clone());
        }
    }

    /// Keeps up to `most` of the bot's fleets to shoot at, and returns their number.
    pub fn limit_fleets(&mut self, most: usize) -> usize {
        self.first_fleets.truncate(most);
        self.first_fleets.len()
    }

    pub fn measure_hiding(
        &mut self,
        yardstick: Moments,
        progress: &Progress,
    ) -> Result<(), Failure> {
        if self.first_fleets.is_empty() {
            return Ok(());
        }
        self.diagnosis.hiding = Some(HidingFigures::measure(
            &self.first_fleets,
            self.diagnosis.hides.games,
            self.fingerprints.len() as u64,
            self.diagnosis.rules,
            yardstick,
            progress,
        )?);
        Ok(())
    }
}

/// For each cell, the share of some games in which it was used.
pub(crate) struct Shares {
    rules: Rules,
    counts: Vec<u64>,
    pub games: u64,
}

impl Shares {
    pub(super) fn new(rules: Rules) -> Shares {
        Shares {
            rules,
            counts: vec![0; rules.area()],
            games: 0,
        }
    }

    fn add_game(&mut self, used: impl Iterator<Item = Cell>) {
        self.games += 1;
        for cell in used {
            self.counts[self.rules.index(cell)] += 1;
        }
    }

    pub fn rows(&self) -> Vec<Vec<f64>> {
        let share = |&count: &u64| count as f64 / self.games.max(1) as f64;
        let rows = self.counts.chunks(self.rules.cols());
        rows.map(|row| row.iter().map(share).collect()).collect()
    }
}

/// Writes the rows of shares, or `null` without a game.
impl Serialize for Shares {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.games > 0).then(|| self.rows()).serialize(serializer)
    }
}
