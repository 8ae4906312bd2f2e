//! A small neural network: one hidden layer of rectified units, and one output.

/// The width of the hidden layer.
pub(crate) const HIDDEN: usize = 32;
pub(crate) type Row = [f32; HIDDEN];

/// A row of weights for each input, and a last one for the output.
#[derive(Clone)]
pub(crate) struct Network(pub Vec<Row>);

impl Network {
    /// Adds `inputs`, the first of which is number `first`, to the sums of the hidden layer.
    #[inline(always)]
    pub fn feed(&self, mut sums: Row, first: usize, inputs: &[f32]) -> Row {
        for (&row, &input) in self.0[first..].iter().zip(inputs) {
            add_scaled(&mut sums, row, input);
        }
        sums
    }

    #[inline(always)]
    pub fn output(&self, sums: &Row) -> f32 {
        let (weights, mut parts) = (&self.0[self.0.len() - 1], [0.0; 8]);
        for unit in 0..HIDDEN {
            parts[unit % 8] += weights[unit] * if sums[unit] > 0.0 { sums[unit] } else { 0.0 };
        }
        parts.iter().sum()
    }
}

#[inline(always)]
pub(crate) fn add_scaled(sums: &mut Row, row: Row, factor: f32) {
    // Kept in memory, the sums are added as vectors; in registers the compiler takes them one by one.
    let sums = std::hint::black_box(sums);
    for unit in 0..HIDDEN {
        sums[unit] += row[unit] * factor;
    }
}
