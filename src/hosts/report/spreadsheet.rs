//! CSV: a row for each engine under each set of rules, with its row of the cross-table.

use std::io::Write;

use csv::{QuoteStyle, WriterBuilder};

use crate::engine::text::printable;
use crate::games::summary::{Placing, Ranking, Summary};
use crate::hosts::failure::Failure;

const HEADINGS: [&str; 14] = [
    "rules",
    "rank",
    "name",
    "games",
    "wins",
    "elo",
    "elo_low",
    "elo_high",
    "shots",
    "shots_error",
    "accuracy",
    "ms_per_move",
    "forfeits",
    "withdrawn",
];
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(crate) fn write_csv(summaries: &[Summary], output: &mut impl Write) -> Result<(), Failure> {
    let mut names: Vec<&str> = Vec::new();
    let rankings: Vec<Ranking> = summaries.iter().map(Summary::ranking).collect();
    for placing in rankings.iter().flat_map(|ranking| &ranking.placings) {
        if !names.contains(&placing.standing.name.as_str()) {
            names.push(&placing.standing.name);
        }
    }
    let mut headings = HEADINGS.map(String::from).to_vec();
    headings.extend(
        names
            .iter()
            .map(|name| format!("wins against {}", printable(name))),
    );

    headings.push("ms_per_fleet".into());
    let mut rows = vec![headings];
    for ranking in &rankings {
        rows.extend(
            ranking
                .placings
                .iter()
                .map(|placing| row(ranking, placing, &names)),
        );
    }
    write_table(&rows, output)
}

/// Writes `rows` as a spreadsheet reads them. A cell with someone's words must be [`as_text`].
pub(crate) fn write_table(rows: &[Vec<String>], output: &mut impl Write) -> Result<(), Failure> {
    // With quotes, a semicolon in a name starts no cell where that is the usual separator.
    let mut table = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    for row in rows {
        table.write_record(row).map_err(Failure::other)?;
    }
    let bytes = table.into_inner().map_err(|error| error.into_error())?;
    // Without the mark, Excel takes such a file for one in its local encoding.
    if !bytes.is_ascii() {
        output.write_all(BYTE_ORDER_MARK.as_bytes())?;
    }
    Ok(output.write_all(&bytes)?)
}

fn row(ranking: &Ranking, placing: &Placing, opponents: &[&str]) -> Vec<String> {
    let summary = ranking.summary;
    let standing = placing.standing;
    let rating = ranking.shown_rating(placing);
    let mut cells = vec![
        summary.rules.to_string(),
        placing
            .rank
            .map(|rank| rank.to_string())
            .unwrap_or_default(),
        as_text(&standing.name),
        placing.effort.games.to_string(),
        placing.score.wins.to_string(),
        number(rating.map(|rating| rating.elo), 1),
        number(rating.map(|rating| rating.low), 1),
        number(rating.map(|rating| rating.high), 1),
        number(placing.effort.shots.mean(), 3),
        number(placing.effort.shots.error(), 3),
        number(placing.effort.accuracy(), 4),
        number(placing.effort.millis_a_move(), 3),
        standing.failures.forfeited().to_string(),
        as_text(
            standing
                .withdrawal
                .as_ref()
                .map_or("", |withdrawal| &withdrawal.reason),
        ),
    ];
    for &name in opponents {
        let opponent = ranking
            .placings
            .iter()
            .find(|other| other.standing.name == name);
        let counted = opponent
            .filter(|other| other.standing.withdrawal.is_none() || standing.withdrawal.is_some());
        let meeting = counted.and_then(|other| summary.meeting(placing.engine, other.engine));
        cells.push(
            meeting
                .map(|meeting| meeting.score.wins.to_string())
                .unwrap_or_default(),
        );
    }
    cells.push(number(placing.effort.millis_a_fleet(), 3));
    cells
}

/// The cell for a number, which is empty if the number is unknown or infinite.
fn number(value: Option<f64>, decimals: usize) -> String {
    let finite = value.filter(|value| value.is_finite());
    finite
        .map(|value| format!("{value:.decimals$}"))
        .unwrap_or_default()
}

/// An apostrophe keeps a spreadsheet from reading a formula, a number or a date.
pub(crate) fn as_text(text: &str) -> String {
    let text = printable(text);
    let could_be_a_value = |first: char| "=+-@".contains(first) || first.is_ascii_digit();
    if text.trim_start().starts_with(could_be_a_value) {
        format!("'{text}")
    } else {
        text
    }
}
