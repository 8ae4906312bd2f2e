/// The natural logarithm, to about three digits. Roots stand in for the library's, which may round
/// differently from one machine to the next.
pub(super) fn ln(value: f64) -> f64 {
    const HALVINGS: u32 = 8;
    let root = (0..HALVINGS).fold(value, |root, _| root.sqrt());
    f64::from(2 << HALVINGS) * (root - 1.0) / (root + 1.0)
}

#[test]
fn it_is_close_to_the_true_one() {
    for value in [1e-9, 0.3, 1.0, 2.0, 1e6] {
        assert!((ln(value) - f64::ln(value)).abs() <= 1e-3 * f64::ln(value).abs());
    }
}
