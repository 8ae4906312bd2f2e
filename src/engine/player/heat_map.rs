use super::engine::Engine;
use super::error::{Cause, Error};
use crate::engine::strategy::Precision;

/// The chance that a ship lies on each cell.
#[derive(Clone, Debug)]
pub struct HeatMap {
    cols: usize,
    chances: Vec<f64>,
    precision: Precision,
}

impl HeatMap {
    /// The chances, row by row: 1 on a hit and 0 on a miss.
    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.chances.chunks(self.cols)
    }

    /// Whether they were counted or sampled.
    pub fn precision(&self) -> Precision {
        self.precision
    }
}

impl Engine {
    /// Where the opponent's ships are likely to lie, exactly unless the board is too large for that.
    ///
    /// # Errors
    /// If no layout could be found on a very hard board.
    pub fn heat_map(&mut self) -> Result<HeatMap, Error> {
        let belief = self.take_belief();
        let found = belief.heat_map(self.attack.evidence(), self.threads(), &mut self.solver);
        self.belief = Some(belief);
        let (mass, precision) = found.ok_or(Cause::NoLayoutFound)?;

        // Rounding can leave a chance a little outside its range, or a zero with a minus sign.
        let tidy = |chance: f64| if chance > 0.0 { chance.min(1.0) } else { 0.0 };
        let mut chances: Vec<f64> = mass.cover().into_iter().map(tidy).collect();
        for hit in self.attack.seen().hits().cells() {
            chances[self.rules.index(hit)] = 1.0;
        }
        Ok(HeatMap {
            cols: self.rules.cols(),
            chances,
            precision,
        })
    }
}
