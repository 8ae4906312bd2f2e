//! The compliance suite: does an engine speak the protocol, and if not, why not?

mod mistakes;
mod optional;
mod probe;
mod required;
mod suite;
mod verdict;

pub(crate) use suite::Suite;
pub(crate) use verdict::Verdicts;
