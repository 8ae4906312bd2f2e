//! Measuring the engine, and fitting its tables.

pub(crate) mod bench;
#[cfg(any(feature = "fit", test))]
pub(crate) mod fit;
pub(crate) mod luck;
mod results;
pub(super) mod rule_costs;
pub(crate) mod runs;
pub(crate) mod simulate;
mod times;
pub(super) mod worst_cases;
