//! How often a bot uses each cell.

use serde::{Serialize, Serializer};

use crate::engine::rules::{Cell, Rules};

/// For each cell, the share of some games in which it was used.
pub(crate) struct Shares {
    rules: Rules,
    counts: Vec<u64>,
    pub games: u64,
}

impl Shares {
    pub(super) fn new(rules: Rules) -> Shares {
        Shares {
            rules,
            counts: vec![0; rules.area()],
            games: 0,
        }
    }

    pub(super) fn add_game(&mut self, used: impl Iterator<Item = Cell>) {
        self.games += 1;
        for cell in used {
            self.counts[self.rules.index(cell)] += 1;
        }
    }

    pub fn rows(&self) -> Vec<Vec<f64>> {
        let share = |&count: &u64| count as f64 / self.games.max(1) as f64;
        let rows = self.counts.chunks(self.rules.cols());
        rows.map(|row| row.iter().map(share).collect()).collect()
    }
}

/// Its rows, or `null` without a game.
impl Serialize for Shares {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.games > 0).then(|| self.rows()).serialize(serializer)
    }
}
