//! Whose turn it is, and who has won.

use super::engine::Engine;
use super::party::Party;
use crate::engine::rules::{ShotList, Turn};
use crate::engine::solver::Problem;

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Both fleets have a ship afloat.
    #[non_exhaustive]
    Playing {
        /// Who shoots next. `None` before the first shot, which either may fire.
        turn: Option<Party>,
        /// How many shots are left of that turn, without any that a hit may earn.
        shots: usize,
        /// How many of them are called before an answer is given.
        call: usize,
    },
    /// A fleet has sunk.
    #[non_exhaustive]
    Over {
        /// Who was first to sink the other's.
        winner: Party,
    },
}

impl Engine {
    /// The turn follows from the last shots, as the rules have it. The engine does not enforce it.
    pub fn status(&self) -> Status {
        if let Some(winner) = self.winner() {
            return Status::Over { winner };
        }
        let (turn, so_far) = self.next_turn();
        let shooter = turn.unwrap_or(Party::Engine);
        let unshot = match shooter {
            Party::Engine => self.seen().unshot().count(),
            Party::Opponent => self.rules.area() - self.waters().shots().shots().len(),
        };
        let shots = so_far.shots_left(&self.rules, self.ships_afloat(shooter), unshot);
        let call = if self.rules.has_volleys() { shots } else { 1 };
        Status::Playing { turn, shots, call }
    }

    /// Who was first to sink the other's fleet, if anyone has.
    pub fn winner(&self) -> Option<Party> {
        let has_finished = |party| match party {
            Party::Engine => self.seen().is_over(),
            Party::Opponent => !self.waters().shots().is_empty() && self.waters().is_defeated(),
        };
        // Nobody shoots on once they have finished, so if both have, the last to shoot came second.
        let last = *self.order.as_played().last()?;
        [!last, last].into_iter().find(|&party| has_finished(party))
    }

    fn next_turn(&self) -> (Option<Party>, Turn) {
        let Some(&last) = self.order.as_played().last() else {
            return (None, Turn::default());
        };
        let volleys = self.shots_of(last).volleys();
        let in_a_row = self
            .order
            .as_played()
            .iter()
            .rev()
            .take_while(|&&by| by == last)
            .count();
        // A picture is in the order too, but does not show who shot last.
        if volleys.len() == 0 {
            return (None, Turn::default());
        }
        let earlier = volleys.len().saturating_sub(in_a_row);
        let afloat = self.ships_afloat(last);
        let mut going_on = None;
        for volley in volleys.skip(earlier) {
            let turn: Turn = going_on.unwrap_or_default();
            going_on = turn.after_move(&self.rules, afloat, volley.hits() > 0);
        }
        match going_on {
            Some(turn) => (Some(last), turn),
            None => (Some(!last), Turn::default()),
        }
    }

    fn shots_of(&self, shooter: Party) -> &ShotList {
        match shooter {
            Party::Engine => self.seen().shot_list(),
            Party::Opponent => self.waters().shots(),
        }
    }

    /// The opponent's may be fewer, where sinkings are not told.
    pub(super) fn ships_afloat(&self, owner: Party) -> usize {
        match owner {
            Party::Engine => self.waters().afloat().count() + self.waters().fleet().missing().len(),
            Party::Opponent => {
                let maybe_afloat = Problem::new(self.seen()).afloat().len();
                maybe_afloat.min(self.seen().most_afloat())
            }
        }
    }
}
