//! The standings and the cross-table as rows of text, which each format makes safe in its own way.

use crate::engine::rules::Rules;
use crate::engine::text::printable;
use crate::games::statistics::{Rating, Score};
use crate::games::summary::{Placing, Ranking};

/// The column of the engines' names, in both tables. Each table's first row has the headings.
pub(super) const NAME_COLUMN: usize = 1;
const UNKNOWN: &str = "-";

pub(super) fn title(games: u64, rules: &Rules) -> String {
    let noun = if games == 1 { "game" } else { "games" };
    format!("{games} {noun}, {rules}")
}

pub(super) fn or_unknown(text: Option<impl ToString>) -> String {
    text.map_or(UNKNOWN.into(), |text| text.to_string())
}

pub(super) fn standings(ranking: &Ranking) -> Vec<Vec<String>> {
    const OF_WINS: std::ops::Range<usize> = 3..5;
    let headings = [
        "#",
        "Engine",
        "Games",
        "Wins",
        "Elo [95%]",
        "Shots",
        "Accuracy",
        "ms/move",
        "Forfeits",
        "ms/fleet",
    ];
    let mut rows = vec![headings.map(String::from).to_vec()];
    for placing in &ranking.placings {
        let Placing {
            standing, effort, ..
        } = placing;
        let time = |millis: Option<f64>| or_unknown(millis.map(|millis| format!("{millis:.3}")));
        rows.push(vec![
            or_unknown(placing.rank),
            printable(&standing.name),
            effort.games.to_string(),
            placing.score.wins.to_string(),
            or_unknown(ranking.shown_rating(placing).map(with_interval)),
            effort.shots.to_string(),
            or_unknown(
                effort
                    .accuracy()
                    .map(|part| format!("{:.1}%", 100.0 * part)),
            ),
            time(effort.millis_a_move()),
            standing.failures.forfeited().to_string(),
            time(effort.millis_a_fleet()),
        ]);
    }
    if ranking.summary.games > 0 && !ranking.summary.has_meetings() {
        for row in &mut rows {
            row.drain(OF_WINS);
        }
    }
    rows
}

fn with_interval(Rating { elo, low, high }: Rating) -> String {
    // Adding zero turns -0 into 0.
    let [elo, low, high] = [elo, low, high].map(|value| value.round() + 0.0);
    format!("{elo:+} [{low:+}, {high:+}]")
}

/// The engines that remain, each with its score against each of them, if they have met.
pub(super) fn cross_scores<'a>(ranking: &'a Ranking) -> Vec<(&'a Placing<'a>, Vec<Option<Score>>)> {
    let remaining = || {
        ranking
            .placings
            .iter()
            .filter(|placing| placing.standing.withdrawal.is_none())
    };
    let row = |own: &'a Placing| {
        let meetings = remaining().map(|other| ranking.summary.meeting(own.engine, other.engine));
        (own, meetings.map(|meeting| Some(meeting?.score)).collect())
    };
    remaining().map(row).collect()
}

/// A column of the cross-table goes by its engine's rank, or by its name if it has none.
pub(super) fn column_heading(placing: &Placing) -> String {
    placing.rank.map_or_else(
        || printable(&placing.standing.name),
        |rank| rank.to_string(),
    )
}

pub(super) const CROSS_TABLE_KEY: &str = "Wins and losses of each row against each column";

pub(super) fn cross_table(ranking: &Ranking) -> Vec<Vec<String>> {
    let scores = cross_scores(ranking);
    let ranks = scores.iter().map(|(placing, _)| column_heading(placing));
    let mut rows = vec![
        ["#".into(), "Engine".into()]
            .into_iter()
            .chain(ranks)
            .collect(),
    ];
    for (placing, row) in scores {
        let mut cells = vec![or_unknown(placing.rank), printable(&placing.standing.name)];
        let text = |score: Score| format!("{}-{}", score.wins, score.losses);
        cells.extend(row.into_iter().map(|score| score.map_or(".".into(), text)));
        rows.push(cells);
    }
    rows
}
