//! What is said of a shot before it is fired.

use crate::engine::rules::Cell;
use crate::engine::text::named_enum;

/// A shot that could be fired.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Where it would fall.
    pub cell: Cell,
    /// That it strikes.
    pub chance: f64,
    /// The shots that best play then needs on average, this one included.
    pub left: f64,
    /// How far `left` can be trusted.
    pub basis: Basis,
}

named_enum! {
    /// Where a number of shots left comes from.
    #[non_exhaustive]
    pub enum Basis {
        /// It is proved to be the least, if the opponent has the habits that the engine assumes.
        Exact = "exact",
        /// A search has found a way to play that needs so many. There may be a better one.
        Searched = "searched",
        /// An estimate, which is right on average against uniform fleets.
        Fitted = "fitted",
        /// There is no sound estimate under these rules. The number serves only to compare cells.
        Relative = "relative",
    }
}

/// The outcome of one round of the endgame search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lookahead {
    /// How often a line of play may pass over the likeliest cell.
    pub depth: u8,
    /// The best shot that it found.
    pub best: Cell,
    /// The shots that are needed on average, that one included.
    pub left: f64,
}
