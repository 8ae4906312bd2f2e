//! Choosing a shot and a fleet: the levels, lookahead, and what has been learnt about an opponent.
//!
//! Play uses only arithmetic that IEEE 754 fixes to the last bit, so a seed gives the same game anywhere.

pub(crate) mod aim;
mod belief;
mod endgame;
pub(crate) mod habits;
mod hiding;
mod learning;
mod levels;
mod profile;
mod rehearsal;
mod shooter;

pub use belief::Precision;
pub(crate) use belief::{Belief, Prior};
pub(crate) use hiding::{FleetStyle, hide};
pub(crate) use learning::learnt_belief;
pub(crate) use levels::simple_shot;
pub(crate) use profile::{PastGame, Profile};
pub(crate) use rehearsal::hide_from;
pub(crate) use shooter::{Candidate, Effort, Position, Shooter};

/// The level that works from the solver.
pub(crate) const TOP_LEVEL: u8 = 9;

/// The rows of numbers in a fitted table; `#` starts a comment line.
pub(crate) fn table_rows<T: std::str::FromStr>(text: &str) -> Vec<Vec<T>> {
    let numbers = |line: &str| {
        line.split([' ', ','])
            .filter_map(|word| word.parse().ok())
            .collect()
    };
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(numbers)
        .collect()
}
