//! The game's things as the page reads them. Its `api.js` has the matching types.

use serde::Serialize;

use crate::engine::player::{Flaw, FlawKind};
use crate::engine::rules::{Answer, Cell, Direction, Fleet, Rules, Ship, Shot, Volley};
use crate::engine::strategy::Candidate;
use crate::engine::text::Named;
use crate::games::analysis::Chart;
use crate::games::side::{BySide, Side};
use crate::games::table::Table;

pub(super) fn views_of<T: Copy, View: From<T>>(items: &[T]) -> Vec<View> {
    items.iter().map(|&item| item.into()).collect()
}

#[derive(Serialize)]
pub(crate) struct RulesView {
    /// The keywords of `newgame`.
    text: String,
    rows: usize,
    cols: usize,
    fleet: Vec<usize>,
    touch: &'static str,
    again: bool,
}

impl From<Rules> for RulesView {
    fn from(rules: Rules) -> RulesView {
        RulesView {
            text: rules.to_string(),
            rows: rules.rows(),
            cols: rules.cols(),
            fleet: rules.fleet().collect(),
            touch: rules.touch().name(),
            again: rules.again(),
        }
    }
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

impl From<Shot> for ShotView {
    fn from(shot: Shot) -> ShotView {
        ShotView {
            cell: shot.cell.into(),
            answer: shot.answer.into(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct AnswerView {
    /// In the protocol's words.
    answer: String,
    hit: bool,
    /// The length of the ship that went down, or 0.
    sunk: usize,
}

impl From<Answer> for AnswerView {
    fn from(answer: Answer) -> AnswerView {
        AnswerView {
            answer: answer.to_string(),
            hit: answer.struck(),
            sunk: answer.sunk_length().unwrap_or(0),
        }
    }
}

#[derive(Serialize)]
struct ShipView {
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
pub(crate) struct FleetView {
    rules: RulesView,
    ships: Vec<ShipView>,
}

impl From<Fleet> for FleetView {
    fn from(fleet: Fleet) -> FleetView {
        FleetView {
            rules: (*fleet.rules()).into(),
            ships: views_of(fleet.ships()),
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
    shots: Vec<ShotView>,
    ships: Vec<ShipView>,
    sunk: Vec<ShipView>,
    closed: Vec<CellView>,
    afloat: Vec<usize>,
    decks: usize,
}

impl From<&Chart> for ChartView {
    fn from(Chart { board, ships }: &Chart) -> ChartView {
        let shots = board.shots.iter().flat_map(Volley::shots);
        ChartView {
            shots: shots.map(ShotView::from).collect(),
            ships: views_of(ships),
            sunk: views_of(&board.sunk),
            closed: views_of(&board.closed),
            afloat: board.afloat.clone(),
            decks: board.decks_left,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct GameView {
    id: String,
    rules: RulesView,
    sides: BySide<SideView>,
    turn: Side,
    moves: usize,
    /// Who made the last move.
    last: Option<Side>,
    winner: Option<Side>,
    /// Why an engine forfeited.
    failure: Option<String>,
    record: Option<String>,
    /// Why the game could not be stored.
    unsaved: Option<String>,
}

#[derive(Serialize)]
struct SideView {
    name: String,
    person: bool,
    chart: ChartView,
}

impl GameView {
    /// Fleets come only through [`Table::charts`], and the record only once the game is over.
    pub fn new(
        id: &str,
        table: &Table,
        charts: &BySide<Chart>,
        unsaved: Option<String>,
    ) -> GameView {
        let game = table.game();
        let side_view = |side| SideView {
            name: table.record().names[side].clone(),
            person: table.is_person(side),
            chart: ChartView::from(&charts[side]),
        };
        GameView {
            id: id.into(),
            rules: (*game.rules()).into(),
            sides: BySide::from_fn(side_view),
            turn: game.turn(),
            moves: game.moves().len(),
            last: game.moves().last().map(|made| made.by),
            winner: game.winner(),
            failure: game.forfeit().map(|forfeit| forfeit.reason.clone()),
            record: game.is_decided().then(|| table.record().to_line()),
            unsaved,
        }
    }
}
