//! One player behind a typed API.

mod attack;
mod choosing;
mod deciding;
mod defence;
mod engine;
mod error;
mod error_code;
mod given_answer;
mod heat_map;
mod learning;
mod limit;
mod meaning;
mod opponents;
mod options;
mod picturing;
mod request;
#[cfg(test)]
mod tests;
mod thinking;

pub use engine::Engine;
pub use error::Error;
pub use error_code::ErrorCode;
pub use heat_map::HeatMap;
pub use limit::Limit;

pub(crate) use engine::ShotKind;
#[cfg(feature = "games")]
pub(crate) use error::Cause;
#[cfg(feature = "games")]
pub(crate) use given_answer::GivenAnswerError;
pub(crate) use given_answer::{AnswerWord, GivenAnswer, ShipName, ShipWord};
pub(crate) use options::Options;
#[cfg(feature = "tools")]
pub(crate) use request::Advice;
pub(crate) use request::ShotRequest;
