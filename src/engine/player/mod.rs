//! One player behind a typed API.

mod attack;
mod defence;
mod engine;
mod error;
mod error_code;
mod explanation;
mod fleet_check;
mod given_answer;
mod odds;
mod opponents;
mod order;
mod priors;
mod request;
mod saving;
mod state;
#[cfg(test)]
mod tests;
mod thinking;

pub use engine::{Engine, Options};
pub use error::Error;
pub use error_code::ErrorCode;
pub use explanation::{Explanation, Reason};
pub use fleet_check::{Flaw, FlawKind, FleetCheck, FleetVerdict};
pub use odds::HeatMap;
pub use order::Party;
pub use request::{BestMove, Limit, SearchProgress, ShotRequest};
pub use saving::SavedGame;
pub use state::{BoardState, Status};

#[cfg(feature = "games")]
pub(crate) use given_answer::GivenAnswerError;
pub(crate) use given_answer::{AnswerWord, GivenAnswer, ShipName, ShipWord};
#[cfg(feature = "python")]
pub(crate) use opponents::Opponents;
pub(crate) use saving::Event;
