use crate::engine::solver::numbers::{Grid, Number, Planes};

/// The ships of one class that lie on no hit: the input and output of a kernel.
pub(super) struct FreeShips<T = f64> {
    pub length: usize,
    pub count: usize,
    /// Zero where such a ship does not fit.
    pub weights: Planes<T>,
    /// The total of the layouts that have one given ship of the class on each placement.
    pub mass: Planes<T>,
}

impl<T: Number> FreeShips<T> {
    /// Room for a class of ships.
    pub fn new(grid: &Grid) -> FreeShips<T> {
        FreeShips {
            length: 0,
            count: 0,
            weights: grid.planes(),
            mass: grid.planes(),
        }
    }
}
