//! Two ways to fit weights: Adam (Kingma and Ba, 2015) for a [`Network`], and ridge regression
//! whose old samples can fade.

use rand::RngExt;

use crate::engine::host::Random;
use crate::engine::strategy::aim::network::{HIDDEN, Network, Units, add_scaled};
use crate::games::statistics::Cholesky;

/// A network with random hidden units, and output weights of zero.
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

#[derive(Clone)]
pub(super) struct LeastSquares {
    /// The lower triangle of the sums of products of inputs, row by row.
    products: Vec<Vec<f64>>,
    with_target: Vec<f64>,
}

impl LeastSquares {
    pub fn new(inputs: usize) -> LeastSquares {
        LeastSquares {
            products: (1..=inputs).map(|length| vec![0.0; length]).collect(),
            with_target: vec![0.0; inputs],
        }
    }

    #[inline(always)]
    pub fn add_sample(&mut self, inputs: &[f64], target: f64) {
        for ((row, with_target), &input) in self
            .products
            .iter_mut()
            .zip(&mut self.with_target)
            .zip(inputs)
        {
            if input != 0.0 {
                *with_target += input * target;
                for (product, other) in row.iter_mut().zip(inputs) {
                    *product += input * other;
                }
            }
        }
    }

    /// Keeps the part `memory` of the samples so far, and adds the samples of `other`.
    pub fn absorb(&mut self, memory: f64, other: &LeastSquares) {
        let own_sums = self
            .products
            .iter_mut()
            .flatten()
            .chain(&mut self.with_target);
        let other_sums = other.products.iter().flatten().chain(&other.with_target);
        for (sum, added) in own_sums.zip(other_sums) {
            *sum = *sum * memory + added;
        }
    }

    /// The best weights, each pulled toward its `prior` as if by `ridge` samples.
    pub fn solve(&self, prior: &[f64], ridge: f64) -> Vec<f64> {
        let pulled = |(sum, prior): (&f64, &f64)| sum + ridge * prior;
        let target: Vec<f64> = self.with_target.iter().zip(prior).map(pulled).collect();
        Cholesky::new(&self.products, ridge).solve(&target)
    }
}

#[test]
fn exact_samples_give_back_their_weights() {
    let mut fit = LeastSquares::new(3);
    for inputs in [
        [1.0, 2.0, 0.0],
        [0.0, 1.0, 1.0],
        [3.0, 0.0, 1.0],
        [1.0, 1.0, 1.0],
    ] {
        fit.add_sample(&inputs, 2.0 * inputs[0] - inputs[1] + 0.5 * inputs[2]);
    }
    assert!(
        fit.solve(&[0.0; 3], 1e-9)
            .iter()
            .zip([2.0, -1.0, 0.5])
            .all(|(found, truth)| (found - truth).abs() < 1e-6)
    );
}
