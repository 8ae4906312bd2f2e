//! One page that needs no other file and no script. It shows no command lines, and of a bot's
//! standard error only the line in a failure's reason.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::tables::{self, CROSS_TABLE_KEY, NAME_COLUMN};
use super::{notes, replays};
use crate::engine::rules::Cell;
use crate::engine::text::printable;
use crate::games::statistics::Score;
use crate::games::summary::{Placing, Ranking, Summary};
use crate::hosts::diagnosis::{Diagnosis, NAMED_FAILURES, Shares};

const STYLE: &str = include_str!("page.css");

pub(crate) fn write_html(
    title: &str,
    summaries: &[Summary],
    diagnoses: &[Diagnosis],
    output: &mut impl Write,
) -> io::Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) (PreEscaped(replays::style(diagnoses))) }
            }
            body {
                main {
                    h1 { (title) }
                    @for (number, summary) in summaries.iter().enumerate() {
                        (Part { number, ranking: summary.ranking() }.markup(diagnoses))
                    }
                }
                footer { "Refereed by Dreadfish, which has replayed every game." }
            }
        }
    };
    writeln!(output, "{}", page.into_string())
}

/// All that is shown of one set of rules.
struct Part<'a> {
    number: usize,
    ranking: Ranking<'a>,
}

impl Part<'_> {
    fn markup(&self, diagnoses: &[Diagnosis]) -> Markup {
        let ranking = &self.ranking;
        let summary = ranking.summary;
        let diagnosis_of = |placing: &Placing| {
            let is_it =
                |of: &&Diagnosis| of.rules == summary.rules && of.name == placing.standing.name;
            diagnoses.iter().find(is_it)
        };
        html! {
            section {
                h2 { "Standings" small { (tables::title(summary.games, &summary.rules)) } }
                (self.standings())
                ul.notes {
                    @for note in notes::general(ranking).iter().chain(&notes::of_the_test(ranking)) {
                        li { (pretty(note)) }
                    }
                }
                @if summary.has_meetings() {
                    h2 { "Cross-table" small { (CROSS_TABLE_KEY) } }
                    (self.cross_table())
                }
                h2 { "The engines" small { "A shot loses what it adds to the shots that best play would still need" } }
                @for placing in &ranking.placings {
                    (self.engine(placing, diagnosis_of(placing)))
                }
            }
        }
    }

    fn anchor(&self, placing: &Placing) -> String {
        format!("engine-{}-{}", self.number, placing.engine)
    }

    fn name_cell(&self, placing: &Placing) -> Markup {
        html! {
            th.name scope="row" {
                a href={ "#" (self.anchor(placing)) } { bdi { (printable(&placing.standing.name)) } }
                @if placing.standing.withdrawal.is_some() { " " span.tag { "withdrawn" } }
            }
        }
    }

    fn standings(&self) -> Markup {
        let rows = tables::standings(&self.ranking);
        html! {
            div.scroll tabindex="0" { table {
                thead { tr {
                    @for (column, heading) in rows[0].iter().enumerate() {
                        th.name[column == NAME_COLUMN] scope="col" { (heading) }
                    }
                } }
                tbody { @for (row, placing) in rows[1..].iter().zip(&self.ranking.placings) {
                    tr { @for (column, cell) in row.iter().enumerate() {
                        @if column == NAME_COLUMN { (self.name_cell(placing)) } @else { td { (pretty(cell)) } }
                    } }
                } }
            } }
        }
    }

    fn cross_table(&self) -> Markup {
        let rows = tables::cross_scores(&self.ranking);
        html! {
            div.scroll tabindex="0" { table.cross {
                thead { tr {
                    th scope="col" { "#" }
                    th.name scope="col" { "Engine" }
                    @for (placing, _) in &rows {
                        th scope="col" title=(printable(&placing.standing.name)) { (tables::column_heading(placing)) }
                    }
                } }
                tbody { @for (placing, scores) in &rows {
                    tr {
                        td { (tables::or_unknown(placing.rank)) }
                        (self.name_cell(placing))
                        @for &score in scores { (score_cell(score)) }
                    }
                } }
            } }
        }
    }

    fn engine(&self, placing: &Placing, diagnosis: Option<&Diagnosis>) -> Markup {
        html! {
            article id=(self.anchor(placing)) {
                h3 {
                    @if let Some(rank) = placing.rank { span.rank { (rank) } }
                    bdi { (printable(&placing.standing.name)) }
                }
                @for remark in notes::remarks(placing, NAMED_FAILURES) {
                    p.failure { (remark.text) }
                }
                @if let Some(diagnosis) = diagnosis {
                    (diagnosis_markup(diagnosis))
                    (replays::markup(&self.anchor(placing), diagnosis))
                }
            }
        }
    }
}

/// The `figures` with a page's signs for plus or minus and for infinity.
fn pretty(figures: &str) -> String {
    figures
        .replace(" +/- ", "\u{a0}±\u{a0}")
        .replace("+inf", "+∞")
        .replace("-inf", "-∞")
}

fn score_cell(score: Option<Score>) -> Markup {
    let Some(score) = score else {
        return html! { td.unplayed {} };
    };
    let lead = (score.wins as f64 - score.losses as f64) / score.games().max(1) as f64;
    html! {
        td.ahead[lead > 0.0].behind[lead < 0.0] style=(format!("--depth:{:.2}", lead.abs())) {
            (score.wins) "–" (score.losses)
        }
    }
}

fn diagnosis_markup(diagnosis: &Diagnosis) -> Markup {
    html! {
        div.diagnosis {
            div.findings { @for finding in diagnosis.findings() {
                h4 { (finding.heading) }
                dl { @for [label, text] in &finding.lines { dt { (label) } dd { (pretty(text)) } } }
            } }
            div.pictures {
                (picture("Where it hides", "fleets with a ship on the cell", &diagnosis.hides))
                (picture("Where it shoots", "games with a shot at the cell while hunting", &diagnosis.hunts))
            }
        }
    }
}

/// A board coloured by the `shares`. The colours run from none to the largest share.
fn picture(heading: &str, meaning: &str, shares: &Shares) -> Markup {
    if shares.games == 0 {
        return html! {};
    }
    let rows = shares.rows();
    let most = rows
        .iter()
        .flatten()
        .copied()
        .fold(f64::MIN_POSITIVE, f64::max);
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    html! {
        figure {
            h4 { (heading) }
            div.board role="img" aria-label=(heading) style=(format!("--cols:{}", rows[0].len())) {
                b {}
                @for col in 1..=rows[0].len() { b { (col) } }
                @for (row, shares) in rows.iter().enumerate() {
                    b { (char::from(b'A' + row as u8)) }
                    @for (col, &share) in shares.iter().enumerate() {
                        i style=(format!("--depth:{:.2}", share / most))
                            title=(format!("{:#}: {}", Cell::at(row, col), percent(share))) {}
                    }
                }
            }
            figcaption {
                span.scale { "0%" span {} (percent(most)) }
                "Share of " (shares.games) " " (meaning)
            }
        }
    }
}
