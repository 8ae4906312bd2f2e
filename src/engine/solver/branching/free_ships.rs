use crate::engine::solver::numbers::{Grid, Planes};

/// The ships of one class that lie on no hit: the input and output of a kernel.
pub(super) struct FreeShips {
    pub length: usize,
    pub count: usize,
    /// Zero where such a ship does not fit.
    pub weights: Planes,
    /// The total of the layouts that have one given ship of the class on each placement.
    pub mass: Planes,
}

impl FreeShips {
    /// Room for a class of ships.
    pub fn new(grid: &Grid) -> FreeShips {
        FreeShips {
            length: 0,
            count: 0,
            weights: grid.planes(),
            mass: grid.planes(),
        }
    }
}
