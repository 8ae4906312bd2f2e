//! Choosing a shot and a fleet: the levels, lookahead, and what has been learnt about an opponent.
//!
//! Play uses only arithmetic that IEEE 754 fixes to the last bit, so a seed gives the same game
//! anywhere.

pub(crate) mod aim;
mod answer_key;
mod belief;
mod calibration;
mod endgame;
pub(crate) mod fitted;
pub(crate) mod habits;
mod heads;
mod hiding;
mod learning;
mod levels;
mod logarithm;
mod rollout;
pub(crate) mod safe;
mod shooter;
mod table;
mod volleys;

pub use belief::{Precision, Prior};
pub use hiding::FleetStyle;
pub use shooter::{Basis, Candidate, Lookahead};

pub(crate) use aim::ROUNDING;
pub(crate) use belief::{Belief, Evidence, FleetSample, OwnPrior};
pub(crate) use calibration::Calibration;
#[cfg(any(feature = "fit", all(feature = "tools", test)))]
pub(crate) use calibration::{Calibrator, TABULATED};
pub(crate) use hiding::{hide, number_at_random};
pub(crate) use learning::{PastGame, Profile, hide_from, learnt_belief};
pub(crate) use levels::{DENSITY_LEVEL, LEVELS, TOP_LEVEL, densest_first, simple_shot};
pub(crate) use rollout::suits_rollouts;
pub(crate) use safe::SafePlay;
pub(crate) use shooter::{Decision, Effort};
pub(crate) use volleys::{VolleyJudge, VolleyValue, suits_a_sample};
