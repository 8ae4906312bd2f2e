//! Logarithms and powers, from roots and squares. The library's functions may round differently
//! from one machine to the next.

const HALVINGS: u32 = 8;

/// The natural logarithm, to about three digits.
#[inline(always)]
pub(super) fn ln(value: f64) -> f64 {
    let mut root = value;
    for _ in 0..HALVINGS {
        root = root.sqrt();
    }
    f64::from(2 << HALVINGS) * (root - 1.0) / (root + 1.0)
}

/// The inverse of [`ln`], for a `power` between -500 and 500.
#[inline(always)]
pub(super) fn exp(power: f64) -> f64 {
    let scale = f64::from(2 << HALVINGS);
    let mut value = (scale + power) / (scale - power);
    for _ in 0..HALVINGS {
        value *= value;
    }
    value
}

#[test]
fn they_are_close_to_the_true_ones() {
    for value in [1e-9, 0.3, 1.0, 2.0, 1e6] {
        assert!((ln(value) - f64::ln(value)).abs() <= 1e-3 * f64::ln(value).abs());
        assert!((exp(ln(value)) / value - 1.0).abs() < 1e-9);
    }
}
