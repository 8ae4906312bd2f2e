//! What a mistyped word was meant to be.

/// No known word is anywhere near as long.
const LONGEST_COMPARED: usize = 32;

/// The known word that was probably meant, or else all of them.
pub(super) fn suggestion(word: &str, known: &[&str]) -> String {
    let typed = word
        .chars()
        .take(LONGEST_COMPARED)
        .collect::<String>()
        .to_lowercase();
    let distance = |name: &str| edit_distance(&typed, &name.to_lowercase());
    match known.iter().min_by_key(|name| distance(name)) {
        Some(name) if distance(name) <= 2 && distance(name) < name.len() - 1 => {
            format!("did you mean {name}?")
        }
        _ => format!("expected one of {}", known.join(", ")),
    }
}

/// Insertions, deletions, changes and swaps of neighbours.
fn edit_distance(from: &str, to: &str) -> usize {
    let from: Vec<char> = from.chars().collect();
    let to: Vec<char> = to.chars().collect();
    // `distances[i][j]` is between the first `i` letters of one and the first `j` of the other.
    let mut distances: Vec<Vec<usize>> = (0..=from.len())
        .map(|i| (i..=i + to.len()).collect())
        .collect();
    for i in 1..=from.len() {
        for j in 1..=to.len() {
            let by_change = distances[i - 1][j - 1] + usize::from(from[i - 1] != to[j - 1]);
            let by_deletion = distances[i - 1][j] + 1;
            let by_insertion = distances[i][j - 1] + 1;
            let mut least = by_change.min(by_deletion).min(by_insertion);
            if i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1] {
                least = least.min(distances[i - 2][j - 2] + 1);
            }
            distances[i][j] = least;
        }
    }
    distances[from.len()][to.len()]
}
