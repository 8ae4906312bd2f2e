//! Fits `Prior human`: the distribution of greatest entropy that covers each cell as often as
//! people do. It has a factor for each cell, found by iterative scaling on exact heat maps.

use crate::engine::rules::Rules;
use crate::engine::solver::{Budget, Problem, Solver};
use crate::engine::strategy::fitted::WeightsReader;
use crate::engine::strategy::habits::{self, RECORDED_SIDE};
use crate::engine::text::join;

const ROUNDS: usize = 300;
/// A factor also moves its neighbours' cover, so a full step would overshoot.
const DAMPING: f64 = 0.25;
const HEADING: &str = "# A factor for each cell, fitted to C. Liam Brown's record of human fleets (cliambrown/battleship-data).\n";

pub(crate) fn fit_human() -> String {
    let rules = Rules::CLASSIC;
    let recorded: Vec<[f64; RECORDED_SIDE]> =
        WeightsReader::built_in(include_str!("human-occupancy.csv"), |table| {
            table.rows(RECORDED_SIDE)
        });
    let targets = recorded.as_flattened();
    // The recorded shares are rounded, so they do not quite add up to a fleet.
    let scale = rules.decks() as f64 / targets.iter().sum::<f64>();

    let problem = Problem::empty_board(rules);
    let mut solver = Solver::new(&rules);
    let mut factors = vec![1.0; rules.area()];
    for _ in 0..ROUNDS {
        let weights = habits::by_cells(&rules, |cell| factors[rules.index(cell)]);
        let tally = solver.exact(&problem, &weights, &mut Budget::new(u64::MAX));
        let cover = tally
            .expect("the classic board can be counted")
            .mass
            .cover();
        for (cell, factor) in factors.iter_mut().enumerate() {
            *factor *= (targets[cell] * scale / cover[cell]).powf(DAMPING);
        }
    }

    let mut table = HEADING.to_owned();
    for row in factors.chunks(rules.cols()) {
        table += &join(row.iter().map(|factor| format!("{factor:.4}")), " ");
        table += "\n";
    }
    table
}
