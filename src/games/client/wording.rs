//! The commands whose form depends on whether the rules have volleys.

use crate::engine::player::Limit;
use crate::engine::protocol::{Command, Go};
use crate::engine::rules::{Cell, Rules, ShotList, Volley};

impl Command {
    pub fn go(rules: &Rules, limit: Limit, shots: usize, cells: Vec<Cell>) -> Command {
        Command::Go(Go {
            limit,
            shots: rules.has_volleys().then_some(shots),
            candidates: None,
            cells,
        })
    }

    pub fn result(rules: &Rules, told: &Volley) -> Command {
        if rules.has_volleys() {
            Command::VolleyResult(told.as_given())
        } else {
            Command::Result(Some(told.cells[0]), told.answers[0].into())
        }
    }

    pub fn position(rules: &Rules, told: &ShotList) -> Command {
        if rules.has_volleys() {
            Command::VolleyPosition(told.volleys().map(|volley| volley.as_given()).collect())
        } else {
            let shots = told.shots().iter();
            Command::Position(shots.map(|shot| (shot.cell, shot.answer.into())).collect())
        }
    }
}
