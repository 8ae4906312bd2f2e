//! A game in progress, taken out of one engine and put into another.

use super::engine::Engine;
use super::error::{Cause, Error};
use super::order::{Order, Party};
use crate::engine::rules::{Cell, Picture, Rules, Ship, Volley};
use crate::engine::solver::{Budget, PROOF_STEPS};

/// A whole game: the rules, the engine's fleet, and both sides' shots in their order. It has a text
/// form, of one line, which later releases read too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub(crate) rules: Rules,
    pub(crate) fleet: Vec<Ship>,
    pub(crate) events: Vec<Event>,
    /// The `bestshot` that waits for its answer, if one does.
    pub(crate) best_shots: Vec<Cell>,
    pub(crate) revealed: Vec<Ship>,
}

/// What one `undo` takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Fire(Vec<Cell>),
    /// A picture, which comes before any result.
    Board(Picture),
    Result(Volley),
}

impl SavedGame {
    /// A game before any ship is placed or shot is fired.
    pub(crate) fn new(rules: Rules) -> SavedGame {
        SavedGame {
            rules,
            fleet: Vec::new(),
            events: Vec::new(),
            best_shots: Vec::new(),
            revealed: Vec::new(),
        }
    }

    /// A game of which only the shots at the opponent are known.
    #[cfg(feature = "tools")]
    pub(crate) fn of_results(seen: &crate::engine::rules::Observations) -> SavedGame {
        let picture = seen.picture().cloned().map(Event::Board);
        let results = seen.shot_list().volleys().map(Event::Result);
        SavedGame {
            events: picture.into_iter().chain(results).collect(),
            ..SavedGame::new(*seen.rules())
        }
    }

    pub(crate) fn picture(&self) -> Option<&Picture> {
        self.events.iter().find_map(|event| match event {
            Event::Board(picture) => Some(picture),
            _ => None,
        })
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = &Volley> {
        self.events.iter().filter_map(|event| match event {
            Event::Result(volley) => Some(volley),
            _ => None,
        })
    }
}

impl Engine {
    /// The game so far, with the engine's hidden fleet. Options and profiles are no part of it.
    pub fn save(&self) -> SavedGame {
        let game = self.game_so_far();
        let mut fired = game.fired.volleys().map(|volley| Event::Fire(volley.cells));
        let results = game.results.volleys().map(Event::Result);
        let mut told = game.picture.map(Event::Board).into_iter().chain(results);
        let next_by = |shooter: &Party| match shooter {
            Party::Engine => told.next(),
            Party::Opponent => fired.next(),
        };
        SavedGame {
            rules: self.rules,
            fleet: self.fleet().to_vec(),
            events: self.order.as_played().iter().filter_map(next_by).collect(),
            best_shots: self.attack.best_shots().to_vec(),
            revealed: game.revealed,
        }
    }

    /// Puts `saved` in the place of the game in progress. The replaced game teaches nothing unless
    /// it is over. `saved` teaches nothing if it is over already: it had its chance where it was
    /// played.
    ///
    /// # Errors
    /// If `saved` breaks its own rules, as a text that was edited may.
    pub fn restore(&mut self, saved: &SavedGame) -> Result<(), Error> {
        let mut restored = self.clone();
        let finished = self.winner().map(|_| self.game_so_far());
        // What it takes to fit the fleet on its board is taken from the time for the results.
        let budget = &mut Budget::new(PROOF_STEPS);
        restored.replace_game(saved.rules, finished, budget)?;
        restored.replay(saved, budget)?;
        if restored.winner().is_some() {
            restored.opponents.disown_game();
        }
        *self = restored;
        Ok(())
    }

    fn replay(&mut self, saved: &SavedGame, budget: &mut Budget) -> Result<(), Error> {
        self.place_ships(&saved.fleet)?;
        // The results are set all at once, which bounds the time for proving them.
        let results: Vec<_> = saved.results().map(Volley::as_given).collect();
        self.set_results_within(saved.picture(), &results, budget)?;
        self.order = Order::default();
        for event in &saved.events {
            match event {
                Event::Fire(cells) => drop(self.fire_volley(cells)?),
                Event::Board(_) | Event::Result(_) => self.order.push(Party::Engine),
            }
        }
        if !saved.best_shots.is_empty() {
            self.check_volley_size(saved.best_shots.len())?;
            let targets = self.seen().check_volley(&saved.best_shots);
            targets.map_err(Cause::Shot)?;
            self.attack.set_best_shots(&saved.best_shots);
        }
        if !saved.revealed.is_empty() {
            self.reveal(&saved.revealed)?;
        }
        Ok(())
    }
}
