//! The answers behind the Analyse and Review views, and hints.

use serde_json::{Value, json};

use super::api::{Answer, Refusal};
use super::views;
use crate::engine::player::GivenAnswer;
use crate::engine::protocol::{Reply, parse};
use crate::engine::rules::{self, Observations, Rules, Shot, ShotError};
use crate::engine::solver::Contradiction;
use crate::engine::strategy::Candidate;
use crate::engine::text::quote;
use crate::hosts::client::EngineSpec;
use crate::hosts::front::{self, Analyst, Chart};
use crate::hosts::referee::record::Record;

const RANKED_SHOTS: usize = 5;

fn candidate(shot: &Candidate) -> Value {
    json!({ "row": shot.cell.row(), "col": shot.cell.col(), "chance": shot.chance, "left": shot.left })
}

pub(super) fn hint(seen: &Observations) -> Answer {
    Ok(candidate(
        &Analyst::new(&EngineSpec::dreadfish())?.rank(seen)?[0],
    ))
}

/// `RULES | RESULTS [| unordered]`. The results may be a whole `history` or `position` line.
fn read_position(text: &str) -> Result<(Rules, Vec<Shot>, bool), Refusal> {
    let mut fields = text.splitn(3, '|').map(str::trim);
    let (rules, results) = (
        parse::rules(fields.next().unwrap_or_default())?,
        fields.next().unwrap_or_default(),
    );
    let results = parse::without(&["history", "position"], results);
    let mut shots: Vec<Shot> = Vec::new();
    for (cell, report) in parse::results(results).map_err(|fault| fault.under(&rules))? {
        match report {
            _ if !rules.contains(cell) => return Err(ShotError::OffBoard { cell, rules }.into()),
            _ if shots.iter().any(|shot| shot.cell == cell) => {
                return Err(ShotError::Repeat(cell).into());
            }
            GivenAnswer::Whole(answer) => shots.push(Shot { cell, answer }),
            GivenAnswer::Sunk => {
                return Err(Refusal::Bad(format!("{cell} sunk needs the ship's length")));
            }
        }
    }
    match fields.next().unwrap_or_default() {
        "" => Ok((rules, shots, false)),
        flag if flag.eq_ignore_ascii_case("unordered") => Ok((rules, shots, true)),
        other => Err(Refusal::Bad(format!(
            "expected unordered or nothing after the results, found {}",
            quote(other)
        ))),
    }
}

/// With the sinkings last, every hit may belong to any of them: the order then says nothing.
fn without_order(shots: &[Shot]) -> Vec<Shot> {
    let mut shots = shots.to_vec();
    shots.sort_by_key(|shot| matches!(shot.answer, rules::Answer::Sunk(_)));
    shots
}

/// The position, or a phrase with the cell and number that explain why there is none.
fn observe(rules: Rules, shots: &[Shot], analyst: &mut Analyst) -> Result<Observations, Value> {
    let why = |key, cell: Option<rules::Cell>, number: Option<usize>| {
        json!({
            "key": key,
            "cell": cell.map(views::cell),
            "number": number,
        })
    };
    let length = |shot: Shot| {
        if let rules::Answer::Sunk(length) = shot.answer {
            Some(length.into())
        } else {
            None
        }
    };
    let seen = Observations::from_shots(rules, shots).map_err(|error| match error {
        ShotError::NotAfloat { shot, .. } => why("why.afloat", Some(shot.cell), length(shot)),
        ShotError::TooFewHits(shot) => why("why.line", Some(shot.cell), length(shot)),
        _ => why("why.over", None, None),
    })?;
    if analyst.is_possible(&seen) {
        return Ok(seen);
    }
    Err(match Contradiction::of(&seen) {
        Contradiction::TooManyHits { decks } => why("why.hits", None, Some(decks)),
        Contradiction::Sinking { length } => why("why.sinking", None, Some(length)),
        Contradiction::StrandedHit(cell) => why("why.stranded", Some(cell), None),
        Contradiction::NoRoom { length } => why("why.room", None, Some(length)),
        Contradiction::Crowded => why("why.crowded", None, None),
    })
}

pub(super) fn analyse(position: &str, analyst: &mut Analyst) -> Answer {
    let (rules, shots, unordered) = read_position(position)?;
    let mut answer = json!({
        "rules": views::rules(&rules),
        "shots": shots.iter().map(views::shot).collect::<Value>(),
        "unordered": unordered,
    });
    match observe(
        rules,
        &if unordered {
            without_order(&shots)
        } else {
            shots.clone()
        },
        analyst,
    ) {
        Ok(seen) => answer["odds"] = odds(&seen, analyst)?,
        Err(mut why) => {
            why["reorder"] =
                (!unordered && observe(rules, &without_order(&shots), analyst).is_ok()).into();
            answer["why"] = why;
        }
    }
    Ok(answer)
}

fn odds(seen: &Observations, analyst: &mut Analyst) -> Answer {
    let (heat, ranked) = (
        analyst.heat(seen)?,
        if seen.is_over() {
            Vec::new()
        } else {
            analyst.rank(seen)?
        },
    );
    // A search may work from an estimate, so the chances shown are the heat map's.
    let exact = |shot: &Candidate| {
        candidate(&Candidate {
            chance: heat.rows[shot.cell.row()][shot.cell.col()],
            ..*shot
        })
    };
    Ok(json!({
        "chart": views::chart(&Chart::new(*seen.rules(), seen.shots(), &[])?),
        "heat": heat.rows,
        "layouts": if let Reply::ExactHeatMap { layouts } = &heat.precision { Some(layouts) } else { None },
        "error": if let Reply::SampledHeatMap { error, .. } = heat.precision { Some(error) } else { None },
        "ranked": ranked.iter().take(RANKED_SHOTS).map(exact).collect::<Value>(),
    }))
}

pub(super) fn review(line: &str, analyst: &mut Analyst) -> Answer {
    let (record, mut sides) = (
        Record::from_line(line.trim_start_matches('\u{feff}')).map_err(Refusal::Bad)?,
        Vec::new(),
    );
    for side in 0..2 {
        let review = front::review(&record, side, analyst)?;
        let shots = review.shots.iter().map(|graded| {
            let (shot, best) = (views::shot(&graded.shot), candidate(&graded.best));
            json!({ "shot": shot, "best": best, "loss": graded.loss, "luck": graded.luck, "grade": graded.grade() })
        });
        sides.push(json!({ "name": record.names[side], "par": review.par, "shots": shots.collect::<Value>() }));
    }
    Ok(json!({ "rules": views::rules(&record.rules), "sides": sides }))
}
