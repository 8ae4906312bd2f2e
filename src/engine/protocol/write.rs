//! Lists in the protocol's lines. Each passes the formatter on, and with it the notation.

use std::fmt;

use crate::engine::text::join;

/// `keyword`, and after it the items if there are any.
pub(super) fn listed<T: ToString>(keyword: &str, items: impl IntoIterator<Item = T>) -> String {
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
