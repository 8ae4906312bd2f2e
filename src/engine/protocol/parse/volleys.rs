//! Shots and volleys with their answers, as `result` and `position` take them and `history` gives
//! them.

use nom::Parser;

use super::answers::before_an_answer;
use super::cells::cell;
use super::tokens::{Parsed, Reads, expect, fail, keyword, list, list1, whole};
use crate::engine::rules::Volley;

pub(crate) const FOUND: &str = "found";

/// Whether `text` is in the form of volleys, rather than of single shots.
pub(crate) fn has_volleys(text: &str) -> bool {
    // Most lines are single results, which have no such letter.
    text.contains(['f', 'F'])
        && text
            .split_whitespace()
            .any(|word| word.eq_ignore_ascii_case(FOUND))
}

/// `[CELL, ...] found ANSWER, ...`
pub(crate) fn volley<'a, A>(
    input: &'a str,
    answer: fn(&'a str) -> Parsed<'a, A>,
) -> Parsed<'a, Volley<A>> {
    let (rest, cells) = match keyword(FOUND).parse(input) {
        Ok(_) => (input, Vec::new()),
        Err(_) => list1(cell).parse(input)?,
    };
    let (rest, ()) = expect("found after the cells", keyword(FOUND)).parse(rest)?;
    let (rest, answers) = list(answer).parse(rest)?;
    Ok((rest, Volley { cells, answers }))
}

/// The rest of the line: `CELL ANSWER, ...`, or volleys with `;` between them. Each has its cells.
pub(crate) fn results<'a, A>(
    answer: fn(&'a str) -> Parsed<'a, A>,
) -> impl Reads<'a, Vec<Volley<A>>> {
    move |input: &'a str| {
        if has_volleys(input) {
            return volleys(input, answer);
        }
        let shot = (cell, before_an_answer, answer);
        list(shot.map(|(cell, (), answer)| Volley::single(cell, answer))).parse(input)
    }
}

fn volleys<'a, A>(
    input: &'a str,
    answer: fn(&'a str) -> Parsed<'a, A>,
) -> Parsed<'a, Vec<Volley<A>>> {
    let mut volleys = Vec::new();
    for text in input.split(';').filter(|text| !text.trim().is_empty()) {
        cell(text)?;
        match whole(|text| volley(text, answer), text) {
            Ok(volley) => volleys.push(volley),
            Err(error) => return fail(error),
        }
    }
    Ok(("", volleys))
}
