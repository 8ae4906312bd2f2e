//! The games between two engines, as one of them sees them.

use crate::games::record::Record;
use crate::games::side::Side;
use crate::games::statistics::{Moments, Score};

#[derive(Clone, Copy, Default)]
pub(crate) struct Meeting {
    /// With those that nobody won.
    pub games: u64,
    pub score: Score,
    /// Its shots less the opponent's, in the games in which both sank one and the same fleet.
    pub extra_shots: Moments,
}

/// What one game brings one of its engines.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    has_won: Option<bool>,
    pub shots: Option<f64>,
    extra_shots: Option<f64>,
}

impl Showing {
    pub fn of(record: &Record, side: Side) -> Showing {
        let shots = record.shots_needed_by(side);
        let both = shots.zip(record.shots_needed_by(!side));
        let on_one_fleet = both.filter(|_| record.has_shared_fleet());
        Showing {
            has_won: record.game.winner().map(|winner| winner == side),
            shots,
            extra_shots: on_one_fleet.map(|(own, other)| own - other),
        }
    }
}

impl Meeting {
    pub(super) fn add(&mut self, showing: Showing) {
        self.games += 1;
        if let Some(has_won) = showing.has_won {
            self.score.add_game(has_won);
        }
        if let Some(extra) = showing.extra_shots {
            self.extra_shots.add(extra);
        }
    }

    /// Notes that two games, which have been added, are a pair.
    pub(super) fn link(&mut self, first: Showing, second: Showing) {
        if let Some(has_won) = first.has_won.zip(second.has_won) {
            self.score.link(has_won.into());
        }
        if let Some(extra) = first.extra_shots.zip(second.extra_shots) {
            self.extra_shots.link(extra.into());
        }
    }
}
