//! A summary as a table, with notes.

use std::io::{self, Write};

use crate::engine::text::{join, printable};
use crate::games::statistics::{Rating, SprtState};
use crate::games::summary::{Standing, Summary};
use crate::hosts::output::in_columns;

const HEADINGS: [&str; 9] = [
    "#",
    "Engine",
    "Games",
    "Wins",
    "Elo [95%]",
    "Shots",
    "Accuracy",
    "ms/move",
    "Forfeits",
];
const NAME_COLUMN: usize = 1;

pub(crate) fn print_standings(summary: &Summary, output: &mut impl Write) -> io::Result<()> {
    let noun = if summary.games == 1 { "game" } else { "games" };
    writeln!(output, "{} {noun}, {}\n", summary.games, summary.rules)?;

    let mut rows = vec![HEADINGS.map(String::from)];
    for (rank, standing) in (1..).zip(summary.ranked()) {
        rows.push(row(rank, standing));
    }
    writeln!(output, "{}\n", in_columns(&rows, &[NAME_COLUMN]).join("\n"))?;

    writeln!(
        output,
        "Shots are those needed to sink a whole fleet: the loser plays on until it has."
    )?;
    for standing in &summary.standings {
        print_notes(standing, output)?;
    }
    if summary.broken_off > 0 {
        writeln!(
            output,
            "Games broken off, and not counted: {}.",
            summary.broken_off
        )?;
    }
    if let Some(state) = summary.sprt() {
        print_sprt(&state, output)?;
    }
    Ok(())
}

fn row(rank: usize, standing: &Standing) -> [String; HEADINGS.len()] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let Rating { elo, low, high } = standing.rating();
    [
        rank.to_string(),
        printable(&standing.name),
        standing.games.to_string(),
        standing.wins.to_string(),
        or_dash((standing.games > 0).then(|| format!("{elo:+.0} [{low:+.0}, {high:+.0}]"))),
        standing.shots.to_string(),
        or_dash(
            standing
                .accuracy()
                .map(|part| format!("{:.1}%", 100.0 * part)),
        ),
        or_dash(
            standing
                .millis_a_move()
                .map(|millis| format!("{millis:.3}")),
        ),
        standing.forfeited().to_string(),
    ]
}

fn print_notes(standing: &Standing, output: &mut impl Write) -> io::Result<()> {
    let name = printable(&standing.name);
    let unfinished = standing.games - standing.shots.count;
    if unfinished > 0 {
        writeln!(
            output,
            "{name}: games not played out, and left out of its shots: {unfinished}. \
             --log shows why."
        )?;
    }
    if let Some(reason) = &standing.first_forfeit {
        let counts = standing
            .forfeits
            .iter()
            .map(|(kind, count)| format!("{kind} {count}"));
        let kinds = join(counts, ", ");
        writeln!(
            output,
            "{name} forfeited by {kinds}. The first time: {}",
            printable(reason)
        )?;
    }
    Ok(())
}

fn print_sprt(state: &SprtState, output: &mut impl Write) -> io::Result<()> {
    let ratio = state.log_likelihood_ratio;
    let [lower, upper] = state.bounds;
    let verdict = match state.accepted {
        Some(hypothesis) => format!("{hypothesis} accepted"),
        None => "undecided".into(),
    };
    writeln!(
        output,
        "SPRT: log-likelihood ratio {ratio:.2}, bounds {lower:.2} and {upper:.2}: {verdict}."
    )
}
