//! The game's things as the page reads them. Its `types.js` has the matching types.

use serde::Serialize;

use crate::engine::player::{AnswerWord, Flaw, FlawKind, GivenAnswer, ShipName};
use crate::engine::rules::{Answer, Cell, Direction, Rules, Ship, Volley};
use crate::engine::strategy::Candidate;
use crate::engine::text::Named;
use crate::games::analysis::Chart;
use crate::games::game::Game;
use crate::games::moves::Move;
use crate::games::side::Side;

pub(super) fn views_of<T: Copy, View: From<T>>(items: &[T]) -> Vec<View> {
    items.iter().map(|&item| item.into()).collect()
}

#[derive(Serialize)]
pub(super) struct CellView {
    row: usize,
    col: usize,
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
pub(super) struct ShotView {
    #[serde(flatten)]
    cell: CellView,
    #[serde(flatten)]
    answer: AnswerView,
}

impl ShotView {
    pub fn new(cell: Cell, answer: impl Into<AnswerView>) -> ShotView {
        ShotView {
            cell: cell.into(),
            answer: answer.into(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct AnswerView {
    /// In the protocol's words.
    answer: String,
    /// The first of those.
    word: &'static str,
    hit: bool,
    /// The length of the ship that went down, or 0.
    sunk: u8,
    /// The number of the ship, if that is told.
    ship: Option<u8>,
    wreck: Option<ShipView>,
}

impl From<GivenAnswer> for AnswerView {
    fn from(given: GivenAnswer) -> AnswerView {
        AnswerView {
            answer: given.to_string(),
            word: given.word.name(),
            hit: given.word != AnswerWord::Miss,
            sunk: given.length.unwrap_or(0),
            ship: match given.name {
                Some(ShipName::Number(number)) => Some(number),
                Some(ShipName::Word(_)) | None => None,
            },
            wreck: given.whole().and_then(Answer::wreck).map(ShipView::from),
        }
    }
}

impl From<Answer> for AnswerView {
    fn from(answer: Answer) -> AnswerView {
        GivenAnswer::from(answer).into()
    }
}

/// Under totals the answers belong to all the cells together.
#[derive(Serialize)]
pub(super) struct VolleyView {
    cells: Vec<CellView>,
    answers: Vec<AnswerView>,
}

impl<A: Copy> From<&Volley<A>> for VolleyView
where
    AnswerView: From<A>,
{
    fn from(volley: &Volley<A>) -> VolleyView {
        VolleyView {
            cells: views_of(&volley.cells),
            answers: views_of(&volley.answers),
        }
    }
}

#[derive(Serialize)]
pub(super) struct MoveView {
    by: Side,
    #[serde(flatten)]
    told: VolleyView,
}

/// The answered moves up to the decision, as their shooters heard them.
pub(super) fn moves_of(game: &Game) -> Vec<MoveView> {
    let view = |made: &Move| {
        let told = VolleyView::from(&made.told(game.rules())?);
        Some(MoveView { by: made.by, told })
    };
    game.moves().iter().filter_map(view).collect()
}

#[derive(Serialize)]
pub(super) struct ShipView {
    #[serde(flatten)]
    start: CellView,
    down: bool,
    length: usize,
}

impl From<Ship> for ShipView {
    fn from(ship: Ship) -> ShipView {
        ShipView {
            start: ship.start().into(),
            down: ship.direction() == Direction::Down,
            length: ship.length(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct CandidateView {
    #[serde(flatten)]
    cell: CellView,
    chance: f64,
    left: f64,
}

impl From<Candidate> for CandidateView {
    fn from(candidate: Candidate) -> CandidateView {
        CandidateView {
            cell: candidate.cell.into(),
            chance: candidate.chance,
            left: candidate.left,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct ClashesView {
    /// For each ship, whether it is off the board or in another's way.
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
pub(super) struct ChartView {
    /// Those whose own answers were told.
    shots: Vec<ShotView>,
    misses: Vec<CellView>,
    hits: Vec<CellView>,
    doubt: Vec<CellView>,
    wrecks: Vec<CellView>,
    ships: Vec<ShipView>,
    sunk: Vec<ShipView>,
    closed: Vec<CellView>,
    afloat: Vec<usize>,
    /// Whether some of those may have sunk without that being told.
    untold: bool,
    decks: usize,
}

impl ChartView {
    pub fn new(Chart { board, ships }: &Chart, rules: &Rules) -> ChartView {
        let plain = board.shots.iter().filter(|told| !told.leaves_doubt(rules));
        let shots = plain.flat_map(Volley::shots);
        ChartView {
            shots: shots
                .map(|shot| ShotView::new(shot.cell, shot.answer))
                .collect(),
            misses: views_of(&board.misses),
            hits: views_of(&board.hits),
            doubt: views_of(&board.doubt),
            wrecks: views_of(&board.wrecks),
            ships: views_of(ships),
            sunk: views_of(&board.sunk),
            closed: views_of(&board.closed),
            afloat: board.afloat.clone(),
            untold: board.has_untold_wrecks,
            decks: board.decks_left,
        }
    }
}
