//! One player behind a typed API.

mod attack;
mod board_state;
mod choosing;
mod deciding;
mod defence;
mod engine;
mod error;
mod error_code;
mod explanation;
mod fleet_check;
mod given_answer;
mod heat_map;
mod learning;
mod limit;
mod meaning;
mod opponents;
mod options;
mod order;
mod party;
mod picturing;
mod progress;
mod random_layouts;
mod request;
mod results;
mod saving;
mod setting_up;
mod status;
#[cfg(test)]
mod tests;
mod thinking;
mod valuing;
mod wrecks;

pub use board_state::BoardState;
pub use engine::Engine;
pub use error::Error;
pub use error_code::ErrorCode;
pub use explanation::{Explanation, Reason};
pub use fleet_check::{Flaw, FlawKind, FleetCheck, FleetVerdict};
pub use heat_map::HeatMap;
pub use limit::Limit;
pub use options::Options;
pub use party::Party;
pub use progress::SearchProgress;
pub use request::{BestMove, ShotRequest};
pub use saving::SavedGame;
pub use status::Status;

#[cfg(feature = "games")]
pub(crate) use given_answer::GivenAnswerError;
pub(crate) use given_answer::{AnswerWord, GivenAnswer, ShipName, ShipWord};
#[cfg(feature = "python")]
pub(crate) use opponents::Opponents;
pub(crate) use saving::Event;
