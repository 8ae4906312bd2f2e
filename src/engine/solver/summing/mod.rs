//! Counts, samples and finds layouts whose ships must meet a demand together.
//!
//! [`walk`] visits every layout. [`beam`] takes a fair sample of them: it lays the ships one after
//! another, by a [`BeamPlan`] whose [`guide`] says how well the ships to come could meet the rest.

mod beam;
mod guide;
mod walk;

pub(super) use beam::BeamPlan;
pub(crate) use beam::WeightedLayout;
pub(super) use walk::{count_by_walk, draw_by_walk, first_by_walk};
