//! Gradients of a [`Network`], and Adam (Kingma and Ba, 2015) to follow them.

use rand::RngExt;

use crate::engine::host::Random;
use crate::engine::strategy::aim::network::{HIDDEN, Network, Units, add_scaled};

/// Random hidden units and a silent output.
pub(super) fn fresh_network(rows: usize, random: &mut Random) -> Network {
    let mut network = Network {
        rows: vec![[0.0; HIDDEN]; rows],
    };
    for weight in network.rows.as_flattened_mut() {
        *weight = random.random_range(-0.4..0.4);
    }
    network.rows[rows - 1] = [0.0; HIDDEN];
    network
}

/// The direction in which to move a network's weights.
#[derive(Clone)]
pub(super) struct Gradient(Vec<Units>);

impl Gradient {
    pub fn zero(network: &Network) -> Gradient {
        Gradient(vec![[0.0; HIDDEN]; network.rows.len()])
    }

    /// Asks for the output to rise by `push(output)` on these inputs.
    #[inline(always)]
    pub fn push(
        &mut self,
        network: &Network,
        board: &[f32],
        cell: &[f32],
        push: impl FnOnce(f32) -> f32,
    ) {
        let sums = network.feed_more(network.feed(board), board.len(), cell);
        let push = push(network.output(&sums));
        let output_row = self.0.len() - 1;
        let mut on_units = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let through_unit = if sums[unit] > 0.0 { push } else { 0.0 };
            self.0[output_row][unit] += through_unit * sums[unit];
            on_units[unit] = through_unit * network.output_weights()[unit];
        }
        for (row, input) in self.0.iter_mut().zip(board.iter().chain(cell)) {
            add_scaled(row, on_units, *input);
        }
    }

    pub fn add(&mut self, other: &Gradient) {
        for (sum, slope) in self
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
        {
            *sum += slope;
        }
    }
}

/// Running means of each weight's slope, and of its square.
pub(super) struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(network: &Network) -> Adam {
        let zeros = vec![0.0; network.rows.as_flattened().len()];
        Adam {
            means: zeros.clone(),
            squares: zeros,
            steps: 0,
        }
    }

    pub fn step(&mut self, network: &mut Network, gradient: &Gradient, rate: f32) {
        const MEAN_MEMORY: f32 = 0.9;
        const SQUARE_MEMORY: f32 = 0.995;
        self.steps += 1;
        // Both running means start at zero, and so are too small at first.
        let filled = |memory: f32| 1.0 - memory.powi(self.steps);
        let rate = rate * filled(SQUARE_MEMORY).sqrt() / filled(MEAN_MEMORY);
        let weights = network.rows.as_flattened_mut();
        for (index, slope) in gradient.0.as_flattened().iter().enumerate() {
            let mean = &mut self.means[index];
            let square = &mut self.squares[index];
            *mean += (1.0 - MEAN_MEMORY) * (slope - *mean);
            *square += (1.0 - SQUARE_MEMORY) * (slope * slope - *square);
            weights[index] += rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}
