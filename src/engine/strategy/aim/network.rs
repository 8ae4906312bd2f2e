//! A small neural network: one hidden layer of rectified units, and one output.

/// The width of the hidden layer.
pub(crate) const HIDDEN: usize = 32;

/// A number for each hidden unit.
pub(crate) type Units = [f32; HIDDEN];

#[derive(Clone)]
pub(crate) struct Network {
    /// The weights of each input, and in a last row those of the output.
    pub rows: Vec<Units>,
}

impl Network {
    /// The sums of the hidden layer for `inputs`, which are the network's first inputs.
    #[inline(always)]
    pub fn feed(&self, inputs: &[f32]) -> Units {
        self.feed_more([0.0; HIDDEN], 0, inputs)
    }

    /// Adds `inputs`, the first of which is number `first`, to the sums of the hidden layer.
    #[inline(always)]
    pub fn feed_more(&self, mut sums: Units, first: usize, inputs: &[f32]) -> Units {
        for (&row, &input) in self.rows[first..].iter().zip(inputs) {
            add_scaled(&mut sums, row, input);
        }
        sums
    }

    #[inline(always)]
    pub fn output_weights(&self) -> &Units {
        &self.rows[self.rows.len() - 1]
    }

    #[inline(always)]
    pub fn output(&self, sums: &Units) -> f32 {
        let weights = self.output_weights();
        let mut lanes = [0.0; 8];
        for unit in 0..HIDDEN {
            let rectified = if sums[unit] > 0.0 { sums[unit] } else { 0.0 };
            lanes[unit % 8] += weights[unit] * rectified;
        }
        lanes.iter().sum()
    }
}

#[inline(always)]
pub(crate) fn add_scaled(sums: &mut Units, row: Units, factor: f32) {
    // Kept in memory, the sums are added as vectors. In registers the compiler takes them one by
    // one.
    let sums = std::hint::black_box(sums);
    for unit in 0..HIDDEN {
        sums[unit] += row[unit] * factor;
    }
}
