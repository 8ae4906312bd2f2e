//! Recorded games as the page lists, opens and grades them.

use serde::Serialize;

use super::held_games::StoredGame;
use super::rules_view::RulesView;
use super::views::{CandidateView, ChartView, MoveView, moves_of, views_of};
use crate::engine::protocol::meant_line;
use crate::engine::rules::Rules;
use crate::games::analysis::{Balance, Chart, GradedMove, Review, grade_limits};
use crate::games::forfeit::Forfeit;
use crate::games::language::Phrase;
use crate::games::record::{Entry, PlayerKind, Record};
use crate::games::side::{BySide, Side};

/// What each of some lines of a file holds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListingView {
    lines: Vec<LineView>,
}

#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
enum LineView {
    Game(Box<SummaryView>),
    Damaged {
        error: String,
    },
    /// A blank line, a comment or a withdrawal. In JSON it is `null`.
    NoGame,
}

impl ListingView {
    pub fn new(lines: &[String]) -> ListingView {
        let view = |line: &String| {
            let Some(line) = record_text(line) else {
                return LineView::NoGame;
            };
            match Entry::from_line(&line) {
                Ok(Entry::Game(record)) => LineView::Game(SummaryView::new(&record).into()),
                Ok(Entry::Attendance(_)) => LineView::NoGame,
                Err(error) => LineView::Damaged {
                    error: error.to_string(),
                },
            }
        };
        ListingView {
            lines: lines.iter().map(view).collect(),
        }
    }
}

/// The games that the host stores. The site has none, as there the browser stores the games.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StoredView {
    games: Vec<StoredGameView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StoredGameView {
    id: String,
    /// The time of the game's last move, in ms since 1970.
    time: f64,
    summary: SummaryView,
    /// The game's record, unless it would give away a fleet which a person has yet to sink.
    record: Option<String>,
}

impl StoredView {
    pub fn new(games: Vec<StoredGame>) -> StoredView {
        let view = |StoredGame { id, time, record }| {
            let has_person = Side::BOTH
                .iter()
                .any(|&side| record.players[side].is_person());
            let is_open = record.game.is_decided() || !has_person;
            let mut summary = SummaryView::new(&record);
            summary.key = summary.key.filter(|_| is_open);
            StoredGameView {
                id,
                time: time.as_millis() as f64,
                summary,
                record: is_open.then(|| record.to_line()),
            }
        };
        StoredView {
            games: games.into_iter().map(view).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SummaryView {
    /// The game's number, if it is one of a ladder.
    number: Option<f64>,
    /// What all the records of this game share. It is made of the fleets, and so is `null` where the
    /// record is a secret.
    key: Option<String>,
    /// The rules, as the keywords of `newgame`.
    rules: String,
    names: BySide<String>,
    /// What to call the players in the reader's language.
    titles: BySide<Phrase>,
    solo: bool,
    /// Each side's shots, without the play-out.
    shots: BySide<usize>,
    decided: bool,
    winner: Option<Side>,
    forfeit: Option<Forfeit>,
    /// Whether the game was broken off, and a person can go on with it.
    resumable: bool,
}

impl SummaryView {
    fn new(record: &Record) -> SummaryView {
        let game = &record.game;
        let shots_of = |side| {
            let own = game.moves().iter().filter(|made| made.by == side);
            own.map(|made| made.attempts.len()).sum()
        };
        let [first, second] = Side::BOTH.map(|side| record.players[side]);
        let has_rival = second.is_person() || second.kind == PlayerKind::Dreadfish;
        SummaryView {
            number: record.ladder_number().map(|number| number as f64),
            key: Some(format!("{:016x}", record.key())),
            rules: game.rules().to_string(),
            names: record.names.clone(),
            titles: BySide::from_fn(|side| record.title(side)),
            solo: game.is_solo(),
            shots: BySide::from_fn(shots_of),
            decided: game.is_decided(),
            winner: game.winner(),
            forfeit: game.forfeit().cloned(),
            resumable: !game.is_decided() && first.is_person() && has_rival,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RecordedView {
    summary: SummaryView,
    rules: RulesView,
    history: Vec<MoveView>,
    /// Each side's own board at the end, with its fleet.
    charts: BySide<ChartView>,
    /// The prior on which each side's moves are judged.
    priors: BySide<String>,
    /// The losses from which a move is no longer best, good and weak.
    limits: [f64; 3],
}

impl RecordedView {
    pub fn new(record: &Record) -> RecordedView {
        let game = &record.game;
        let chart_view = |side| {
            let Chart { board, ships } = Chart::open(game, side);
            ChartView::new(&board, &ships)
        };
        RecordedView {
            summary: SummaryView::new(record),
            rules: (*game.rules()).into(),
            history: moves_of(game, 0),
            charts: BySide::from_fn(chart_view),
            limits: grade_limits(game.rules()),
            priors: BySide::from_fn(|side| Review::prior_for(record, side).to_string()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GradesView {
    shots: Vec<GradedView>,
    /// The balance of these moves and the moves before them. `summary` says the same in words.
    balance: Balance,
    summary: Phrase,
}

impl GradesView {
    pub fn new(review: &Review, before: Option<Balance>, rules: &Rules) -> GradesView {
        let balance = Balance::of(review, before);
        GradesView {
            shots: review.moves.iter().map(GradedView::new).collect(),
            balance,
            summary: Phrase::list(balance.sentences(rules, review.prior), " "),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GradedView {
    played: Vec<CandidateView>,
    /// The best move of as many shots.
    advised: Vec<CandidateView>,
    /// Both loss and luck are in shots, or for a volley in turns. A volley without a grade has no loss.
    loss: Option<f64>,
    luck: f64,
    grade: &'static str,
    /// Whether another move was sure to win, and this one was not.
    squanders: bool,
}

impl GradedView {
    fn new(graded: &GradedMove) -> GradedView {
        GradedView {
            played: views_of(&graded.played),
            advised: views_of(&graded.best),
            loss: graded.loss,
            luck: graded.luck,
            grade: graded.grade(),
            squanders: graded.misses_a_win,
        }
    }
}

/// The text of a line of a record file. `None` for a blank line or a comment.
pub(super) fn record_text(line: &str) -> Option<String> {
    // What is not text is left for the record's reader to name.
    Some(meant_line(line.as_bytes(), usize::MAX)?.unwrap_or_else(|_| line.into()))
}
