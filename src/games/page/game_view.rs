//! A game in progress as the page reads it.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::{CandidateView, ChartView, MoveView, moves_of};
use crate::games::analysis::Chart;
use crate::games::language::Phrase;
use crate::games::memory::{is_memorable, looks_like_cheating};
use crate::games::record::{Identity, Record};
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
    resigned: Option<Side>,
    /// The game's record, once the game is over.
    record: Option<String>,
    /// Whether Dreadfish is to remember this game, once it is over.
    memorable: bool,
    /// Whether Dreadfish is finding the person's ships because it has met that fleet before.
    learnt: bool,
    /// Why the game could not be stored.
    unsaved: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ParticipantView {
    name: String,
    /// What to call the player in the reader's language.
    title: Phrase,
    identity: Identity,
    /// Whether the player is a person at this screen.
    person: bool,
    chart: ChartView,
}

impl GameView {
    pub fn new(id: &str, table: &Table, unsaved: Option<String>) -> GameView {
        let is_here = |side| table.is_person(side);
        let mut view = GameView::with_charts(id, table.record(), &table.charts(), is_here, 0);
        view.unsaved = unsaved;
        view.with_known_fleet(table.is_fleet_known, table.record())
    }

    pub fn with_known_fleet(mut self, is_known: bool, record: &Record) -> GameView {
        self.learnt = is_known && looks_like_cheating(record);
        self
    }

    /// The view for someone who may see no fleet but their `own` until the game `is_over`, which it
    /// may be without a decision. The history leaves out the first `skipped` moves.
    pub fn from_afar(
        id: &str,
        record: &Record,
        hidden: &BySide<Chart>,
        is_over: bool,
        own: Option<Side>,
        skipped: usize,
    ) -> GameView {
        let charts = BySide::from_fn(|side| match is_over || own == Some(side) {
            true => hidden[side].clone().opened(&record.game, side),
            false => hidden[side].clone(),
        });
        let mut view =
            GameView::with_charts(id, record, &charts, |side| own == Some(side), skipped);
        view.record = view.record.or_else(|| is_over.then(|| record.to_line()));
        view
    }

    /// Fleets come only through the `charts`, and the record only once the game is over.
    fn with_charts(
        id: &str,
        record: &Record,
        charts: &BySide<Chart>,
        is_here: impl Fn(Side) -> bool,
        skipped: usize,
    ) -> GameView {
        let game = &record.game;
        let resignation = game.forfeit().filter(|forfeit| forfeit.is_a_resignation());
        let failure = game.forfeit().filter(|_| resignation.is_none());
        let side_view = |side| ParticipantView {
            name: record.names[side].clone(),
            title: record.title(side),
            identity: record.players[side],
            person: is_here(side),
            chart: ChartView::new(&charts[side].board, &charts[side].ships),
        };
        GameView {
            id: id.into(),
            rules: (*game.rules()).into(),
            sides: BySide::from_fn(side_view),
            turn: game.turn(),
            due: game.size_of_move(game.turn()),
            left: game.shots_left_in_turn(),
            history: moves_of(game, skipped),
            winner: game.winner(),
            failure: failure.map(|forfeit| forfeit.reason.clone()),
            resigned: resignation.map(|forfeit| forfeit.by),
            record: game.is_decided().then(|| record.to_line()),
            memorable: is_memorable(record),
            learnt: false,
            unsaved: None,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HintView {
    /// The shots of the whole advised move.
    pub shots: Vec<CandidateView>,
}
