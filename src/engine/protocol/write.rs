//! Lists in the protocol's lines. Each writer passes the formatter on, and with it the notation.

use std::fmt;

use crate::engine::rules::{Notation, Rules, Volley};
use crate::engine::text::join;

/// A line that has other words under rules with volleys, even if it tells of one shot.
pub(crate) trait Worded {
    /// Writes the line. Several cells or answers have the words of a volley, whatever `has_volleys`
    /// says.
    fn write(&self, f: &mut fmt::Formatter<'_>, has_volleys: bool) -> fmt::Result;

    /// The line as it is sent under `rules`.
    fn under(&self, rules: &Rules) -> impl fmt::Display
    where
        Self: Sized,
    {
        Under(self, rules.has_volleys())
    }
}

struct Under<'a, T>(&'a T, bool);

impl<T: Worded> fmt::Display for Under<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write(f, self.1)
    }
}

/// `keyword` and the results: `B7 hit, B8 miss`, or as volleys `B7 found hit; B8, C1 found miss,
/// miss`.
pub(crate) fn results_line<A: fmt::Display>(
    keyword: &str,
    volleys: &[Volley<A>],
    has_volleys: bool,
    notation: Notation,
) -> String {
    let is_a_shot = |volley: &Volley<A>| volley.cells.len() <= 1 && volley.answers.len() == 1;
    let as_volleys = has_volleys || !volleys.iter().all(is_a_shot);
    let mut line = keyword.to_owned();
    for (index, volley) in volleys.iter().enumerate() {
        if index > 0 {
            line.push(if as_volleys { ';' } else { ',' });
        }
        let mut add = |word: &dyn fmt::Display| {
            line.push(' ');
            line += &notation.show(word);
        };
        if as_volleys {
            add(volley);
        } else {
            volley.cells.iter().for_each(|cell| add(cell));
            add(&volley.answers[0]);
        }
    }
    line
}

/// `keyword`, and after it the items if there are any.
pub(super) fn listed<T: fmt::Display>(keyword: &str, items: impl IntoIterator<Item = T>) -> String {
    let line = format!("{keyword} {}", join(items, ", "));
    line.trim_end().to_owned()
}

pub(super) fn write_list<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    keyword: &str,
    items: &[T],
) -> fmt::Result {
    write_separated(f, keyword, items, ", ")
}

pub(super) fn write_separated<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    keyword: &str,
    items: &[T],
    separator: &str,
) -> fmt::Result {
    f.write_str(keyword)?;
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index == 0 { " " } else { separator })?;
        item.fmt(f)?;
    }
    Ok(())
}
