//! Ridge regression whose old samples can fade.

use crate::games::statistics::Cholesky;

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

    /// Keeps `memory` of the samples so far, and adds those of `other`.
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
