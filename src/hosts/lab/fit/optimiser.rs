//! Gradients of a [`Network`], and Adam (Kingma and Ba, 2015) to follow them.

use rand::RngExt;

use crate::engine::solver::Random;
use crate::engine::strategy::aim::network::{HIDDEN, Network, Row, add_scaled};

/// Random hidden units and a silent output.
pub(super) fn fresh_network(rows: usize, random: &mut Random) -> Network {
    let mut network = Network(
        (0..rows)
            .map(|_| std::array::from_fn(|_| random.random_range(-0.4..0.4)))
            .collect(),
    );
    network.0[rows - 1] = [0.0; HIDDEN];
    network
}

/// The direction in which to move a network's weights.
#[derive(Clone)]
pub(super) struct Gradient(Vec<Row>);

impl Gradient {
    pub fn zero(network: &Network) -> Gradient {
        Gradient(vec![[0.0; HIDDEN]; network.0.len()])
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
        let sums = network.feed(network.feed([0.0; HIDDEN], 0, board), board.len(), cell);
        let (push, last) = (push(network.output(&sums)), self.0.len() - 1);
        let mut back = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let active = if sums[unit] > 0.0 { push } else { 0.0 };
            self.0[last][unit] += active * sums[unit];
            back[unit] = active * network.0[last][unit];
        }
        for (row, input) in self.0.iter_mut().zip(board.iter().chain(cell)) {
            add_scaled(row, back, *input);
        }
    }

    pub fn add(&mut self, other: &Gradient) {
        self.0
            .iter_mut()
            .flatten()
            .zip(other.0.iter().flatten())
            .for_each(|(sum, other)| *sum += other);
    }
}

pub(super) struct Adam {
    mean: Gradient,
    square: Gradient,
    steps: i32,
}

impl Adam {
    pub fn new(network: &Network) -> Adam {
        Adam {
            mean: Gradient::zero(network),
            square: Gradient::zero(network),
            steps: 0,
        }
    }

    pub fn step(&mut self, network: &mut Network, gradient: &Gradient, rate: f32) {
        const MEAN_MEMORY: f32 = 0.9;
        const SQUARE_MEMORY: f32 = 0.995;
        self.steps += 1;
        let rate = rate * (1.0 - SQUARE_MEMORY.powi(self.steps)).sqrt()
            / (1.0 - MEAN_MEMORY.powi(self.steps));
        let moments = self
            .mean
            .0
            .iter_mut()
            .flatten()
            .zip(self.square.0.iter_mut().flatten());
        for ((weight, slope), (mean, square)) in network
            .0
            .iter_mut()
            .flatten()
            .zip(gradient.0.iter().flatten())
            .zip(moments)
        {
            *mean += (1.0 - MEAN_MEMORY) * (slope - *mean);
            *square += (1.0 - SQUARE_MEMORY) * (slope * slope - *square);
            *weight += rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}
