//! What a mistyped word was meant to be.

use crate::engine::text::quote;

/// Says that `word` is no `kind` of thing, and what was probably meant.
pub(super) fn no_such(kind: &str, word: &str, known: &[&str]) -> String {
    let typed = word.chars().take(32).collect::<String>().to_lowercase();
    let nearest = known
        .iter()
        .map(|name| (edit_distance(&typed, &name.to_lowercase()), name))
        .min_by_key(|&(distance, _)| distance);
    match nearest {
        Some((distance, name)) if distance <= 2 && distance < name.len() - 1 => {
            format!("{} is no {kind}; did you mean {name}?", quote(word))
        }
        _ => format!(
            "{} is no {kind}; expected one of {}",
            quote(word),
            known.join(", ")
        ),
    }
}

/// Insertions, deletions, changes and swaps of neighbours.
fn edit_distance(from: &str, to: &str) -> usize {
    let (from, to): (Vec<char>, Vec<char>) = (from.chars().collect(), to.chars().collect());
    let mut table: Vec<Vec<usize>> = (0..=from.len())
        .map(|i| (i..=i + to.len()).collect())
        .collect();
    for i in 1..=from.len() {
        for j in 1..=to.len() {
            let changed = table[i - 1][j - 1] + usize::from(from[i - 1] != to[j - 1]);
            let swapped = (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                .then(|| table[i - 2][j - 2] + 1);
            table[i][j] = changed
                .min(table[i - 1][j] + 1)
                .min(table[i][j - 1] + 1)
                .min(swapped.unwrap_or(usize::MAX));
        }
    }
    table[from.len()][to.len()]
}
