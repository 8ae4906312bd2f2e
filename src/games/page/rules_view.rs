//! Rules as the page reads them, with all that it needs to offer and describe them.

use serde::Serialize;

use super::views::{AnswerView, CellView, ShipView, views_of};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::text::Named;
use crate::games::analysis::marks_under;
use crate::games::language::{Phrase, description};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RulesView {
    /// The rules, as the keywords of `newgame`.
    text: String,
    rows: usize,
    cols: usize,
    fleet: Vec<usize>,
    /// The drawing of each ship of the `fleet`.
    shapes: Vec<String>,
    mirror: bool,
    land: Vec<CellView>,
    touch: &'static str,
    again: bool,
    tell: &'static str,
    /// The shots of a turn: a number, or `afloat`.
    salvo: String,
    answers: &'static str,
    /// The shots that are called together at the start of a game.
    volley: usize,
    /// Whether the ships are those of Hasbro's box, and so have names.
    named: bool,
    /// What each ship is called, in the order of the ships' numbers.
    ships: Vec<Phrase>,
    /// What a person can say of a shot: each bare word, followed by its fuller forms.
    marks: Vec<AnswerView>,
    description: [Vec<Phrase>; 3],
}

impl From<Rules> for RulesView {
    fn from(rules: Rules) -> RulesView {
        RulesView {
            text: rules.to_string(),
            rows: rules.rows(),
            cols: rules.cols(),
            fleet: rules.fleet().collect(),
            shapes: rules.shapes().map(|shape| shape.to_string()).collect(),
            mirror: rules.mirror(),
            land: rules.land().map(CellView::from).collect(),
            touch: rules.touch().name(),
            again: rules.again(),
            tell: rules.tell().name(),
            salvo: rules.salvo().to_string(),
            answers: rules.answering().name(),
            volley: first_move_size(&rules),
            named: rules.has_classic_ships(),
            ships: (1..=rules.fleet().len() as u8)
                .map(|number| Phrase::ship(number, &rules))
                .collect(),
            marks: marks_under(&rules)
                .map(|mark| AnswerView::new(mark, &rules))
                .collect(),
            description: description(&rules),
        }
    }
}

pub(super) fn first_move_size(rules: &Rules) -> usize {
    if rules.has_volleys() {
        rules
            .salvo()
            .shots(rules.fleet().len())
            .min(rules.targets())
    } else {
        1
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FleetView {
    ships: Vec<ShipView>,
}

impl From<Fleet> for FleetView {
    fn from(fleet: Fleet) -> FleetView {
        FleetView {
            ships: views_of(fleet.ships()),
        }
    }
}
