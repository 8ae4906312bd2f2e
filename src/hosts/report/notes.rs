//! What is said below the tables, in sentences.

use crate::engine::text::{join, printable};
use crate::games::summary::{FailureGroup, Placing, Ranking};

/// What the figures mean, and what is left out of them.
pub(super) fn general(ranking: &Ranking) -> Vec<String> {
    let summary = ranking.summary;
    let mut notes = Vec::from_iter(close_calls(ranking));
    let lacks_games =
        |placing: &Placing| placing.rank.is_none() && placing.standing.withdrawal.is_none();
    if ranking.least_games > 1 && ranking.placings.iter().any(lacks_games) {
        notes.push(format!(
            "An engine has no rank until it has played {} games.",
            ranking.least_games
        ));
    }
    if summary.has_meetings() {
        notes.push(
            "Shots are those needed to sink a whole fleet: the loser plays on until it has.".into(),
        );
    }
    if let Some(zero) = summary
        .zero
        .as_ref()
        .filter(|_| ranking.joint.has_fixed_zero)
    {
        notes.push(format!(
            "Elo is fitted to all games together, and is 0 for {}.",
            printable(zero)
        ));
    } else if ranking.is_joint() {
        let among = if ranking.joint.has_outliers {
            " among engines that have both won and lost"
        } else {
            ""
        };
        notes.push(format!(
            "Elo is fitted to all games together, and is 0 on average{among}."
        ));
    }
    if summary
        .standings
        .iter()
        .any(|standing| standing.known_elo.is_some())
    {
        notes.push("Dreadfish's levels are held at ratings that were measured beforehand.".into());
    }
    if ranking.joint.scales > 1 {
        notes.push(format!(
            "The engines fall into {} groups that no games connect, so Elo compares only within a group.",
            ranking.joint.scales
));
    }
    if summary.has_meetings()
        && summary
            .standings
            .iter()
            .any(|standing| standing.withdrawal.is_some())
    {
        notes.push(
            "A game against a withdrawn engine is not among the others' games, wins, shots and times.".into(),
        );
    }
    if summary.unwon > 0 {
        notes.push(format!(
            "Games that nobody won, as both sides failed: {}.",
            summary.unwon
        ));
    }
    if !summary.broken_off.is_empty() {
        notes.push(format!(
            "Games broken off, and not counted: {}.",
            summary.broken_off.len()
        ));
    }
    notes.extend(paired_differences(ranking));
    notes
}

/// The note on places that are too close to call. Neighbouring close calls make one run.
fn close_calls(ranking: &Ranking) -> Option<String> {
    let calls = ranking.close_calls();
    let describe = |run: &[usize]| match run {
        [upper] => format!("{} and {}", upper + 1, upper + 2),
        _ => format!(
            "{} to {}, each against the next",
            run[0] + 1,
            run[0] + run.len() + 1
        ),
    };
    let runs = calls
        .chunk_by(|upper, lower| upper + 1 == *lower)
        .map(describe);
    (!calls.is_empty()).then(|| {
        format!(
            "Too close to call, so that chance may have set their order: places {}.",
            join(runs, "; ")
        )
    })
}

/// Notes on the first engine's shots against each other engine's, on the same fleets.
fn paired_differences(ranking: &Ranking) -> Vec<String> {
    let standings = &ranking.summary.standings;
    let difference = |opponent: usize| {
        let extra = ranking.summary.meeting(0, opponent)?.extra_shots;
        let [first, other] = [0, opponent].map(|engine| printable(&standings[engine].name));
        (extra.count > 0).then(|| {
            format!("On the same fleets, the shots of {first} less those of {other}: {extra:+}.")
        })
    };
    (1..standings.len()).filter_map(difference).collect()
}

pub(super) fn of_the_test(ranking: &Ranking) -> Option<String> {
    let state = ranking.summary.sprt()?;
    let verdict = match state.accepted {
        Some(hypothesis) => format!("{hypothesis} accepted"),
        None => "undecided".into(),
    };
    Some(format!("SPRT: {state}: {verdict}."))
}

/// A sentence about one engine, with the end of its standard error if that is to the point.
pub(super) struct Remark<'a> {
    pub text: String,
    pub stderr: &'a [String],
}

/// The remarks on an engine's withdrawal and failures, with up to `most_games` games named for each
/// kind of failure.
pub(super) fn remarks<'a>(placing: &Placing<'a>, most_games: usize) -> Vec<Remark<'a>> {
    let standing = placing.standing;
    let name = printable(&standing.name);
    let mut remarks = Vec::new();
    if let Some(withdrawal) = &standing.withdrawal {
        let is_shown_below = standing
            .failures
            .0
            .iter()
            .any(|group| group.stderr == withdrawal.stderr);
        remarks.push(Remark {
            text: format!("{name} was withdrawn: {}", printable(&withdrawal.reason)),
            stderr: if is_shown_below {
                &[]
            } else {
                &withdrawal.stderr
            },
        });
    }
    let unfinished = placing.effort.games - placing.effort.shots.count;
    if unfinished > 0 {
        remarks.push(Remark {
            text: format!("{name}: games not played out, and left out of its shots: {unfinished}."),
            stderr: &[],
        });
    }
    remarks.extend(
        standing
            .failures
            .0
            .iter()
            .map(|group| of_failures(&name, group, most_games)),
    );
    remarks
}

pub(super) fn of_failures<'a>(
    name: &str,
    group: &'a FailureGroup,
    most_games: usize,
) -> Remark<'a> {
    let FailureGroup { kind, count, .. } = group;
    let deed = if group.is_forfeit {
        "forfeited by"
    } else {
        "failed after the game was decided, by"
    };
    let listed = &group.games[..group.games.len().min(most_games)];
    let noun = if *count == 1 { "game" } else { "games" };
    let mut games = join(listed, ", ");
    if *count > listed.len() as u64 {
        games += &format!(" and {} more", count - listed.len() as u64);
    }
    Remark {
        text: format!(
            "{name} {deed} {kind} {count}, in {noun} {games}. The first time: {}",
            printable(&group.reason)
        ),
        stderr: &group.stderr,
    }
}
