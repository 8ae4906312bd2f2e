//! What is gathered of one bot under one set of rules.

use std::collections::HashSet;

use serde::{Serialize, Serializer};

use super::aim::AimFigures;
use super::hiding::{HidingFigures, MOST_FLEETS};
use super::pictures::Shares;
use crate::engine::rules::{Fleet, Rules, Ship};
use crate::engine::sorting::Arrange;
use crate::engine::text::join;
use crate::games::analysis::moves_by_phase;
use crate::games::record::Record;
use crate::games::seeds::fingerprint;
use crate::games::side::Side;
use crate::games::statistics::Moments;
use crate::games::summary::{Failures, GamePlace};
use crate::hosts::failure::Failure;

const JSON_VERSION: u32 = 1;

#[derive(Serialize)]
pub(crate) struct Diagnosis {
    version: u32,
    pub name: String,
    #[serde(serialize_with = "as_text")]
    pub rules: Rules,
    pub games: u64,
    pub failures: Failures,
    pub aim: AimFigures,
    /// The shots that Dreadfish needs for a fleet that is drawn uniformly. It has none for volleys.
    pub par: Option<f64>,
    /// `None` if it has placed no fleet.
    pub hiding: Option<HidingFigures>,
    pub hides: Shares,
    /// Its shots while no ship was hit and afloat.
    pub hunts: Shares,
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
        };
        Dossier {
            diagnosis,
            first_fleets: Vec::new(),
            fingerprints: HashSet::new(),
        }
    }

    /// Notes all of a game that takes no thinking.
    pub fn add(&mut self, record: &Record, side: Side, place: &GamePlace) {
        let game = &record.game;
        let diagnosis = &mut self.diagnosis;
        diagnosis.games += 1;
        diagnosis.failures.add(game, side, place);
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
        in_any_order.arrange_by(Ord::cmp);
        self.fingerprints
            .insert(fingerprint(&join(in_any_order, ", ")));
        if self.first_fleets.len() < MOST_FLEETS {
            self.first_fleets.push(fleet.clone());
        }
    }

    pub fn has_fleets(&self) -> bool {
        !self.first_fleets.is_empty()
    }

    /// Shoots at up to `most` of its fleets.
    pub fn measure_hiding(&mut self, most: usize, yardstick: Moments) -> Result<(), Failure> {
        self.first_fleets.truncate(most);
        self.diagnosis.hiding = Some(HidingFigures::measure(
            &self.first_fleets,
            self.diagnosis.hides.games,
            self.fingerprints.len() as u64,
            self.diagnosis.rules,
            yardstick,
        )?);
        Ok(())
    }
}
