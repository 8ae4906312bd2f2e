//! The known word that a mistyped one is nearest to.

/// No known word is anywhere near as long.
const LONGEST_COMPARED: usize = 32;
/// A word of this many letters may have two slips in it. In a shorter one they make another word.
const LONG_WORD: usize = 7;
/// In a word shorter than this, so does one.
const SHORT_WORD: usize = 3;

/// The known word that was probably meant, or else all of them.
pub(super) fn suggestion(word: &str, known: &[&'static str]) -> String {
    match nearest(word, known) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("expected one of {}", known.join(", ")),
    }
}

pub(crate) fn nearest(word: &str, known: &[&'static str]) -> Option<&'static str> {
    let start: String = word.chars().take(LONGEST_COMPARED).collect();
    let typed = start.to_lowercase();
    let distance = |name: &str| edit_distance(&typed, &name.to_lowercase());
    let name = known.iter().min_by_key(|name| distance(name))?;
    let most_slips = match name.len() {
        ..SHORT_WORD => 0,
        SHORT_WORD..LONG_WORD => 1,
        _ => 2,
    };
    (distance(name) <= most_slips).then_some(name)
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
