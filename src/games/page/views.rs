//! Cells, answers, moves, ships and charts as the page reads them.

use serde::{Deserialize, Serialize};

use super::error::ActionError;
use crate::engine::player::{BoardState, Flaw, FlawKind, GivenAnswer, ShipName};
use crate::engine::rules::{Answer, Cell, Direction, Rules, Shape, Ship, Volley};
use crate::engine::strategy::{Basis, Candidate};
use crate::engine::text::Named;
use crate::games::game::{Game, Move};
use crate::games::language::Phrase;
use crate::games::side::Side;

pub(super) fn views_of<T: Copy, View: From<T>>(items: &[T]) -> Vec<View> {
    items.iter().map(|&item| item.into()).collect()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CellView {
    pub row: usize,
    pub col: usize,
}

impl CellView {
    pub(super) fn cell(self) -> Result<Cell, ActionError> {
        let CellView { row, col } = self;
        Cell::new(row, col).ok_or(ActionError::NoSuchCell { row, col })
    }
}

impl From<Cell> for CellView {
    fn from(cell: Cell) -> CellView {
        CellView {
            row: cell.row(),
            col: cell.col(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AnswerView {
    /// The answer in the protocol's words.
    answer: String,
    /// The first word of `answer`.
    #[cfg_attr(test, ts(type = r#""miss" | "hit" | "sunk""#))]
    word: &'static str,
    name: Phrase,
    /// The length of the ship that went down, or 0.
    sunk: u8,
    /// The number of the ship, if that is told.
    ship: Option<u8>,
    wreck: Option<ShipView>,
}

impl AnswerView {
    pub fn new(given: GivenAnswer, rules: &Rules) -> AnswerView {
        AnswerView {
            answer: given.to_string(),
            word: given.word.name(),
            name: Phrase::answer(given, rules),
            sunk: given.length.unwrap_or(0),
            ship: match given.name {
                Some(ShipName::Number(number)) => Some(number),
                Some(ShipName::Word(_)) | None => None,
            },
            wreck: given.whole().and_then(Answer::wreck).map(ShipView::from),
        }
    }
}

pub(super) fn answer_views(
    answers: &[impl Into<GivenAnswer> + Copy],
    rules: &Rules,
) -> Vec<AnswerView> {
    answers
        .iter()
        .map(|&answer| AnswerView::new(answer.into(), rules))
        .collect()
}

/// Under totals the answers belong to all the cells together.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct VolleyView {
    cells: Vec<CellView>,
    answers: Vec<AnswerView>,
    name: Phrase,
}

impl VolleyView {
    pub fn new(volley: &Volley<GivenAnswer>, rules: &Rules) -> VolleyView {
        VolleyView {
            cells: views_of(&volley.cells),
            answers: answer_views(&volley.answers, rules),
            name: Phrase::volley(volley, rules),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MoveView {
    by: Side,
    #[serde(flatten)]
    told: VolleyView,
}

/// The answered moves up to the decision, as their shooters heard them.
pub(super) fn moves_of(game: &Game, skipped: usize) -> Vec<MoveView> {
    let view = |made: &Move| {
        let told = VolleyView::new(&made.told(game.rules())?.as_given(), game.rules());
        Some(MoveView { by: made.by, told })
    };
    game.moves().iter().skip(skipped).filter_map(view).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShipView {
    #[serde(flatten)]
    start: CellView,
    down: bool,
    length: usize,
    /// The ship's drawing as it lies, from the top left corner of its box. A straight ship has one too.
    shape: String,
}

impl From<Ship> for ShipView {
    fn from(ship: Ship) -> ShipView {
        ShipView {
            start: ship.start().into(),
            down: ship.direction() == Direction::Down,
            length: ship.length(),
            shape: ship.shape().to_string(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CandidateView {
    #[serde(flatten)]
    cell: CellView,
    chance: f64,
    /// The shots that are needed on average if this cell is chosen, where that is known.
    left: Option<f64>,
}

impl From<Candidate> for CandidateView {
    fn from(candidate: Candidate) -> CandidateView {
        CandidateView {
            cell: candidate.cell.into(),
            chance: candidate.chance,
            left: (candidate.basis != Basis::Relative).then_some(candidate.left),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ClashesView {
    /// For each ship, whether it is off the board, on land or in another's way.
    clashes: Vec<bool>,
}

impl ClashesView {
    pub fn new(ships: &[Ship], flaws: &[Flaw]) -> ClashesView {
        let of_places = || flaws.iter().filter(|flaw| flaw.kind != FlawKind::Surplus);
        let is_wrong = |ship| of_places().any(|flaw| flaw.ships.contains(ship));
        ClashesView {
            clashes: ships.iter().map(is_wrong).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChartView {
    misses: Vec<CellView>,
    hits: Vec<CellView>,
    wrecks: Vec<CellView>,
    /// Empty while the fleet is a secret.
    ships: Vec<ShipView>,
    sunk: Vec<ShipView>,
    closed: Vec<CellView>,
    afloat: Vec<usize>,
    /// The drawings of the ships in `afloat`, as the rules have them.
    shapes: Vec<String>,
    /// Whether some of the ships in `afloat` may have sunk without that being told.
    untold: bool,
    decks: usize,
}

impl ChartView {
    pub fn new(board: &BoardState, ships: &[Ship]) -> ChartView {
        ChartView {
            misses: views_of(&board.misses),
            hits: views_of(&board.hits),
            wrecks: views_of(&board.wrecks),
            ships: views_of(ships),
            sunk: views_of(&board.sunk),
            closed: views_of(&board.closed),
            afloat: board.afloat.clone(),
            shapes: board.afloat_shapes.iter().map(Shape::to_string).collect(),
            untold: board.has_untold_wrecks,
            decks: board.decks_left,
        }
    }
}
