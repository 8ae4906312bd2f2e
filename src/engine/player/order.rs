//! The two players, and which of them fired each volley.

use std::iter::repeat_n;
use std::ops::Not;

use crate::engine::text::named_enum;

named_enum! {
    /// One of the two players, as an engine sees them. `!party` is the other.
    pub enum Party {
        /// The engine itself.
        Engine = "engine",
        /// Whoever the engine plays.
        Opponent = "opponent",
    }
}

impl Not for Party {
    type Output = Party;

    fn not(self) -> Party {
        match self {
            Party::Engine => Party::Opponent,
            Party::Opponent => Party::Engine,
        }
    }
}

/// Who fired each volley of a game. A picture counts as one of the engine's volleys.
#[derive(Clone, Default)]
pub(super) struct Order {
    /// The shooters in the order of play. A result that replaces another takes its place, so that
    /// the turn stays as it was.
    as_played: Vec<Party>,
    /// The shooters in the order of entry. A result that replaces another is the newest here, and
    /// so the first that `undo` takes back.
    as_entered: Vec<Party>,
}

impl Order {
    pub fn as_played(&self) -> &[Party] {
        &self.as_played
    }

    pub fn push(&mut self, shooter: Party) {
        self.as_played.push(shooter);
        self.as_entered.push(shooter);
    }

    /// Takes off the last volley of `shooter`, or of either party, and returns whose it was.
    pub fn pop(&mut self, shooter: Option<Party>) -> Option<Party> {
        let shooter = shooter.or(self.as_entered.last().copied())?;
        for list in [&mut self.as_played, &mut self.as_entered] {
            list.remove(list.iter().rposition(|&by| by == shooter)?);
        }
        Some(shooter)
    }

    /// Notes that the engine's volleys have been replaced by `count` others.
    pub fn replace_results(&mut self, count: usize) {
        let is_a_result = |by: &&Party| **by == Party::Engine;
        let before = self.as_played.iter().filter(is_a_result).count();
        for _ in count..before {
            self.pop(Some(Party::Engine));
        }
        let added = count.saturating_sub(before);
        self.as_played.extend(repeat_n(Party::Engine, added));
        self.as_entered.retain(|&by| by == Party::Opponent);
        self.as_entered.extend(repeat_n(Party::Engine, count));
    }
}
