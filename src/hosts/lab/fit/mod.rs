//! Derives the fitted tables again.

mod aim;
mod chances;
mod hiding;
mod human;
mod left;
mod lesson;
mod optimiser;
mod safe;
mod self_play;
pub(crate) use safe::fit_safe;

pub(crate) use aim::fit_aim;
pub(crate) use chances::fit_chances;
pub(crate) use hiding::fit_hiding;
pub(crate) use human::fit_human;
pub(crate) use left::fit_left;
pub(crate) use self_play::Progress;
