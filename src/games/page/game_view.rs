//! A game in progress as the page reads it.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::{CandidateView, ChartView, MoveView, moves_of, views_of};
use crate::engine::strategy::Candidate;
use crate::games::analysis::Chart;
use crate::games::side::{BySide, Side};
use crate::games::table::Table;

#[derive(Serialize)]
pub(crate) struct GameView {
    id: String,
    rules: RulesView,
    sides: BySide<SideView>,
    turn: Side,
    /// How many cells the next move has.
    due: usize,
    /// How many shots are left of this turn.
    left: usize,
    moves: usize,
    history: Vec<MoveView>,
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
            chart: ChartView::new(&charts[side], game.rules()),
        };
        GameView {
            id: id.into(),
            rules: (*game.rules()).into(),
            sides: BySide::from_fn(side_view),
            turn: game.turn(),
            due: game.size_of_move(game.turn()),
            left: game.shots_left_in_turn(),
            moves: game.moves().len(),
            history: moves_of(game),
            last: game.moves().last().map(|made| made.by),
            winner: game.winner(),
            failure: game.forfeit().map(|forfeit| forfeit.reason.clone()),
            record: game.is_decided().then(|| table.record().to_line()),
            unsaved,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct HintView {
    #[serde(flatten)]
    first: Option<CandidateView>,
    /// The whole move.
    shots: Vec<CandidateView>,
}

impl HintView {
    pub fn new(best: &[Candidate]) -> HintView {
        HintView {
            first: best.first().copied().map(CandidateView::from),
            shots: views_of(best),
        }
    }
}
