//! Reviews games on all cores, as they are read.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;

use super::dossier::{Diagnosis, Dossier};
use super::hiding::shots_at_uniform_fleets;
use crate::engine::rules::Rules;
use crate::games::analysis::{Analyst, GameAim};
use crate::games::engines::ServiceError;
use crate::games::record::Record;
use crate::games::side::Side;
use crate::games::summary::GamePlace;
use crate::hosts::failure::Failure;
use crate::hosts::output::progress_bar;
use crate::hosts::system::system;

/// So many games are held in memory for their reviews.
const BATCH: usize = 2_000;

pub(crate) struct Examiner {
    /// The bot that is asked about, if it is not all of them.
    wanted: Option<String>,
    /// How many of each bot's games are reviewed, and of its fleets shot at.
    most_games: usize,
    /// In the order in which the bots first played.
    dossiers: Vec<Dossier>,
    dossier_of: HashMap<(String, Rules), usize>,
    reviews_begun: Vec<usize>,
    waiting: Vec<DueReview>,
    bar: ProgressBar,
}

struct DueReview {
    dossier: usize,
    record: Arc<Record>,
    side: Side,
    place: GamePlace,
}

impl Examiner {
    pub fn new(wanted: Option<String>, most_games: Option<u64>) -> Examiner {
        Examiner {
            wanted,
            most_games: most_games.map_or(usize::MAX, |games| games as usize),
            dossiers: Vec::new(),
            dossier_of: HashMap::new(),
            reviews_begun: Vec::new(),
            waiting: Vec::new(),
            bar: progress_bar(0).with_finish(ProgressFinish::AndClear),
        }
    }

    pub fn add(&mut self, record: Record, place: &GamePlace) -> Result<(), Failure> {
        let record = Arc::new(record);
        for &side in record.game.players() {
            let name = &record.names[side];
            if self.wanted.as_ref().is_some_and(|wanted| wanted != name) {
                continue;
            }
            let dossier = self.dossier_for(name, *record.game.rules());
            self.dossiers[dossier].add(&record, side, place);
            let has_shot = record.game.all_moves_of(side).next().is_some();
            if has_shot && self.reviews_begun[dossier] < self.most_games {
                self.reviews_begun[dossier] += 1;
                self.waiting.push(DueReview {
                    dossier,
                    record: Arc::clone(&record),
                    side,
                    place: place.clone(),
                });
            }
        }
        if self.waiting.len() >= BATCH {
            self.review_waiting()?;
        }
        Ok(())
    }

    fn dossier_for(&mut self, name: &str, rules: Rules) -> usize {
        *self
            .dossier_of
            .entry((name.into(), rules))
            .or_insert_with(|| {
                self.dossiers.push(Dossier::new(name, rules));
                self.reviews_begun.push(0);
                self.dossiers.len() - 1
            })
    }

    fn review_waiting(&mut self) -> Result<(), Failure> {
        let batch = std::mem::take(&mut self.waiting);
        let bar = &self.bar;
        bar.inc_length(batch.len() as u64);
        let review = |due: &DueReview| -> Result<GameAim, ServiceError> {
            // A new one for each game, so that no figure depends on which core took it.
            let analyst = &mut Analyst::new(system());
            GameAim::of(&due.record, due.side, analyst).inspect(|_| bar.inc(1))
        };
        let aims: Vec<GameAim> = batch.par_iter().map(review).collect::<Result<_, _>>()?;
        for (due, aim) in batch.into_iter().zip(aims) {
            let diagnosis = &mut self.dossiers[due.dossier].diagnosis;
            diagnosis.par = aim.par.filter(|_| !diagnosis.rules.has_volleys());
            diagnosis
                .aim
                .add(&aim, due.record.game.has_finished(due.side), due.place);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Diagnosis>, Failure> {
        self.review_waiting()?;
        let mut yardsticks = HashMap::new();
        for dossier in self
            .dossiers
            .iter_mut()
            .filter(|dossier| dossier.has_fleets())
        {
            self.bar.set_message("shooting at fleets");
            let rules = dossier.diagnosis.rules;
            let yardstick = match yardsticks.entry(rules) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(unknown) => *unknown.insert(shots_at_uniform_fleets(rules)?),
            };
            dossier.measure_hiding(self.most_games, yardstick)?;
        }
        Ok(self
            .dossiers
            .into_iter()
            .map(|dossier| dossier.diagnosis)
            .collect())
    }
}
