//! Reviews games on all cores, as they are read.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::aim::NamedGame;
use super::dossier::{Diagnosis, Dossier};
use super::hiding::{games_for, shots_at_uniform_fleets};
use super::progress::Progress;
use crate::engine::rules::Rules;
use crate::games::analysis::{Analyst, GameAim};
use crate::games::engines::ServiceError;
use crate::games::record::Record;
use crate::games::summary::GamePlace;
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

/// How many games are held in memory for their reviews.
const BATCH: usize = 2_000;

pub(crate) struct Examiner {
    /// The bot that is asked about. `None` for all bots.
    wanted: Option<String>,
    /// How many of each bot's games are reviewed, and of its fleets shot at.
    most_games: usize,
    /// The bots' dossiers, in the order in which the bots first played.
    dossiers: Vec<Dossier>,
    dossier_of: HashMap<(String, Rules), usize>,
    reviews_begun: Vec<usize>,
    waiting: Vec<DueReview>,
    progress: Progress,
}

struct DueReview {
    dossier: usize,
    game: NamedGame,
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
            progress: Progress::new(),
        }
    }

    /// The same examiner, which shows no progress.
    #[cfg(feature = "gui")]
    pub fn silent(self) -> Examiner {
        Examiner {
            progress: Progress::default(),
            ..self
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
            let game = NamedGame {
                place: place.clone(),
                record: Arc::clone(&record),
                side,
            };
            self.dossiers[dossier].add(&game);
            let has_shot = record.game.all_moves_of(side).next().is_some();
            if has_shot && self.reviews_begun[dossier] < self.most_games {
                self.reviews_begun[dossier] += 1;
                self.waiting.push(DueReview { dossier, game });
                self.progress.expect(1);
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
        let review = |due: &DueReview| -> Result<GameAim, ServiceError> {
            // A new analyst for each game, so that no figure depends on which core took the game.
            let analyst = &mut Analyst::new(system());
            GameAim::of(&due.game.record, due.game.side, analyst, &|| false)
                .inspect(|_| self.progress.count_game())
        };
        let aims: Vec<GameAim> = batch.par_iter().map(review).collect::<Result<_, _>>()?;
        for (due, aim) in batch.into_iter().zip(aims) {
            let diagnosis = &mut self.dossiers[due.dossier].diagnosis;
            diagnosis.par = aim.par.filter(|_| !diagnosis.rules.has_volleys());
            diagnosis.aim.add(&aim, due.game);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Diagnosis>, Failure> {
        // A yardstick need be no finer than what it measures.
        let mut most_fleets: HashMap<Rules, usize> = HashMap::new();
        for dossier in &mut self.dossiers {
            let fleets = dossier.limit_fleets(self.most_games);
            let most = most_fleets.entry(dossier.diagnosis.rules).or_default();
            *most = fleets.max(*most);
            self.progress.expect(games_for(fleets));
        }
        self.progress.expect(most_fleets.values().sum());

        self.review_waiting()?;
        for (rules, fleets) in most_fleets {
            let yardstick = shots_at_uniform_fleets(rules, fleets, &self.progress)?;
            let dossiers = self
                .dossiers
                .par_iter_mut()
                .filter(|dossier| dossier.diagnosis.rules == rules);
            dossiers.try_for_each(|dossier| dossier.measure_hiding(yardstick, &self.progress))?;
        }
        Ok(self
            .dossiers
            .into_iter()
            .map(|dossier| dossier.diagnosis)
            .collect())
    }
}
