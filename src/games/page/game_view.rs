//! A game in progress as the page reads it.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::{CandidateView, ChartView, MoveView, moves_of};
use crate::games::language::Phrase;
use crate::games::memory::is_memorable;
use crate::games::record::Identity;
use crate::games::side::{BySide, Side};
use crate::games::table::Table;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameView {
    id: String,
    rules: RulesView,
    sides: BySide<ParticipantView>,
    turn: Side,
    /// How many cells the next move has.
    due: usize,
    /// How many shots are left of this turn.
    left: usize,
    history: Vec<MoveView>,
    winner: Option<Side>,
    /// Why an engine forfeited.
    failure: Option<String>,
    /// Once the game is over.
    record: Option<String>,
    /// Whether Dreadfish is to remember this game, once it is over.
    memorable: bool,
    /// Why the game could not be stored.
    unsaved: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ParticipantView {
    name: String,
    /// What to call them in the reader's language.
    title: Phrase,
    identity: Identity,
    person: bool,
    chart: ChartView,
}

impl GameView {
    /// Fleets come only through [`Table::charts`], and the record only once the game is over.
    pub fn new(id: &str, table: &Table, unsaved: Option<String>) -> GameView {
        let record = table.record();
        let game = table.game();
        let charts = table.charts();
        let side_view = |side| ParticipantView {
            name: record.names[side].clone(),
            title: record.title(side),
            identity: record.players[side],
            person: table.is_person(side),
            chart: ChartView::new(&charts[side].board, &charts[side].ships),
        };
        GameView {
            id: id.into(),
            rules: (*game.rules()).into(),
            sides: BySide::from_fn(side_view),
            turn: game.turn(),
            due: game.size_of_move(game.turn()),
            left: game.shots_left_in_turn(),
            history: moves_of(game),
            winner: game.winner(),
            failure: game.forfeit().map(|forfeit| forfeit.reason.clone()),
            record: game.is_decided().then(|| record.to_line()),
            memorable: is_memorable(record),
            unsaved,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HintView {
    /// The whole move.
    pub shots: Vec<CandidateView>,
}
