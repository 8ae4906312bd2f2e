/// A symmetric, positive definite matrix, factored for solving equations with it.
pub(crate) struct Cholesky(Vec<Vec<f64>>);

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Cholesky {
    /// Of the matrix with these `rows`, of which it reads the lower triangle, and with `ridge`
    /// added along its diagonal.
    pub fn new(rows: &[Vec<f64>], ridge: f64) -> Cholesky {
        let mut factor: Vec<Vec<f64>> = Vec::new();
        for (i, entries) in rows.iter().enumerate() {
            let mut row = Vec::new();
            for j in 0..i {
                row.push((entries[j] - dot(&row, &factor[j])) / factor[j][j]);
            }
            row.push((entries[i] + ridge - dot(&row, &row)).sqrt());
            factor.push(row);
        }
        Cholesky(factor)
    }

    /// The vector that the matrix turns into `target`.
    pub fn solve(&self, target: &[f64]) -> Vec<f64> {
        let factor = &self.0;
        let mut solution: Vec<f64> = Vec::new();
        for (i, row) in factor.iter().enumerate() {
            solution.push((target[i] - dot(row, &solution)) / row[i]);
        }
        for i in (0..solution.len()).rev() {
            solution[i] /= factor[i][i];
            for j in 0..i {
                solution[j] -= factor[i][j] * solution[i];
            }
        }
        solution
    }
}
