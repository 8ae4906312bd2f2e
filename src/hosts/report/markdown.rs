//! Markdown with tables, as GitHub and its like show it.

use std::io::{self, Write};

use super::notes;
use super::tables::{self, CROSS_TABLE_KEY, NAME_COLUMN};
use crate::engine::text::join;
use crate::games::summary::Summary;

/// How many games are named for each kind of failure.
const MOST_GAMES: usize = 50;

pub(crate) fn write_markdown(summaries: &[Summary], output: &mut impl Write) -> io::Result<()> {
    for summary in summaries {
        let ranking = &summary.ranking();
        writeln!(
            output,
            "## {}\n",
            tables::title(summary.games, &summary.rules)
        )?;
        write_table(&tables::standings(ranking), output)?;
        if summary.has_meetings() {
            writeln!(output, "{CROSS_TABLE_KEY}:\n")?;
            write_table(&tables::cross_table(ranking), output)?;
        }
        let remarks = ranking
            .placings
            .iter()
            .flat_map(|placing| notes::remarks(placing, MOST_GAMES));
        let mut sentences = notes::general(ranking);
        sentences.extend(remarks.map(|remark| remark.text));
        sentences.extend(notes::of_the_test(ranking));
        for sentence in sentences {
            writeln!(output, "- {}", as_text(&sentence))?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn write_table(rows: &[Vec<String>], output: &mut impl Write) -> io::Result<()> {
    for (index, row) in rows.iter().enumerate() {
        let mut cells = row.clone();
        cells[NAME_COLUMN] = as_text(&row[NAME_COLUMN]);
        writeln!(output, "| {} |", cells.join(" | "))?;
        if index == 0 {
            let alignment = |column| if column == NAME_COLUMN { ":--" } else { "--:" };
            writeln!(output, "|{}|", join((0..row.len()).map(alignment), "|"))?;
        }
    }
    writeln!(output)
}

/// The `text` escaped, with nothing left that could mark it up, link it, or start a list.
fn as_text(text: &str) -> String {
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + character.len_utf8()..]);
        let is_within_a_word = !after.is_empty() && !after.starts_with(' ');
        let follows_only_digits = before.chars().all(|earlier| earlier.is_ascii_digit());
        let is_markup = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' => true,
            '.' => follows_only_digits || before.to_lowercase().ends_with("www"),
            '-' | '+' | ')' => follows_only_digits,
            _ => false,
        };
        // Not every dialect lets a backslash escape these.
        let needs_an_entity = "<>&~$@".contains(character) || character == ':' && is_within_a_word;
        if needs_an_entity {
            escaped += &format!("&#{};", u32::from(character));
        } else {
            escaped.extend(is_markup.then_some('\\'));
            escaped.push(character);
        }
    }
    escaped
}
