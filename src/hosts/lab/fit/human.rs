//! Fits `Prior human`: the distribution of greatest entropy that covers each cell as often as
//! people do. It has a factor for each cell, found by iterative scaling on exact heat maps.

use crate::engine::rules::{Observations, Rules};
use crate::engine::solver::{Budget, Problem, Solver};
use crate::engine::strategy::{habits, table_rows};
use crate::engine::text::join;

const ROUNDS: usize = 300;
/// A factor also moves its neighbours' cover, so a full step would overshoot.
const DAMPING: f64 = 0.25;

pub(crate) fn fit_human() -> String {
    let rules = Rules::CLASSIC;
    let target: Vec<f64> = table_rows(include_str!("human-occupancy.csv")).concat();
    let scale = rules.decks() as f64 / target.iter().sum::<f64>();
    let (empty, mut solver, mut factors) = (
        Problem::new(&Observations::new(rules)),
        Solver::new(&rules),
        vec![1.0; rules.area()],
    );
    for _ in 0..ROUNDS {
        let weights = habits::by_cells(&rules, |cell| factors[rules.index(cell)]);
        let Ok(tally) = solver.exact(&empty, &weights, &mut Budget::new(u64::MAX)) else {
            break;
        };
        for ((factor, cover), target) in factors.iter_mut().zip(tally.mass.cover()).zip(&target) {
            *factor *= (target * scale / cover).powf(DAMPING);
        }
    }
    let rows = factors
        .chunks(rules.cols())
        .map(|row| join(row.iter().map(|factor| format!("{factor:.4}")), " ") + "\n");
    "# A factor for each cell, fitted to C. Liam Brown's record of human fleets (cliambrown/battleship-data).\n"
        .to_owned()
        + &rows.collect::<String>()
}
