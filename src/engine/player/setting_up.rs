//! Sets the engine's options and its seed.

use rand::SeedableRng;

use super::engine::Engine;
use super::error::{Cause, Error};
use super::options::Options;
use crate::engine::host::Random;
use crate::engine::strategy::{FleetStyle, LEVELS, Prior};

impl Engine {
    /// Restarts the generator. The same seed and calls then give the same shots and fleets.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::seed_from_u64(seed);
        self.random_for_looking = Random::seed_from_u64(!seed);
        self.forget_lots();
    }

    /// Restarts the generator where nobody can predict it.
    pub fn forget_seed(&mut self) {
        self.random = self.host.unseeded_random();
        self.random_for_looking = self.host.unseeded_random();
        self.forget_lots();
    }

    /// Sets the strength, from 1 (random) to 9.
    ///
    /// # Errors
    /// If `level` is outside that range.
    pub fn set_level(&mut self, level: u8) -> Result<(), Error> {
        if !LEVELS.contains(&level) {
            return Err(Cause::Level(level).into());
        }
        self.options.level = level;
        self.prepare_belief();
        Ok(())
    }

    /// Lets a search use so many `threads`, but at least one and no more than there are cores.
    pub fn set_threads(&mut self, threads: usize) {
        self.options.threads = threads.max(1);
    }

    /// Sets how [`place`](Engine::place) hides the ships.
    pub fn set_fleet_style(&mut self, style: FleetStyle) {
        self.options.fleet_style = style;
    }

    /// Sets what the engine assumes of the opponent's habits, until it has learnt better.
    pub fn set_prior(&mut self, prior: Prior) {
        if prior != self.options.prior {
            self.options.prior = prior;
            self.renew_belief();
        }
    }

    /// The options in force.
    pub fn options(&self) -> Options {
        self.options
    }

    #[cfg(any(feature = "tools", test))]
    pub(crate) fn set_options(&mut self, options: Options) {
        self.set_prior(options.prior);
        self.options = options;
        self.prepare_belief();
    }
}
