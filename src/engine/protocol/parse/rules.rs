//! The rules of a game: a preset and keywords, in any order.

use std::num::NonZeroU16;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{not, opt, peek, recognize};
use nom::sequence::{preceded, separated_pair, terminated};

use super::cells::{cell, starts_a_cell};
use super::error::ParseError;
use super::terms::{LENGTHS, drawing};
use super::tokens::{
    Parsed, blanks, comma, consumed, expect, fail, in_two_words, integer, keyword, label, named,
    number, signed, word, yes_or_no,
};
use crate::engine::rules::{
    Answering, Cell, Direction, MAX_SIDE, Preset, Rules, RulesError, Salvo, Shape, Tell, Touch,
};
use crate::engine::text::{Named, named_enum};

/// What `newgame` takes, and `rules` answers, in the place of Battleship's rules.
pub(crate) const TICTACTOE: &str = "tictactoe";

named_enum! {
    enum RuleWord {
        Size = "size",
        Fleet = "fleet",
        Touch = "touch",
        Again = "again",
        Tell = "tell",
        Salvo = "salvo",
        Answers = "answers",
        Mirror = "mirror",
        Land = "land",
    }
}

/// What has been said so far. The rest is the preset's.
#[derive(Default)]
struct StatedRules {
    preset: Option<Preset>,
    sides: Option<[usize; 2]>,
    fleet: Option<Vec<Shape>>,
    mirror: Option<bool>,
    land: Option<Vec<Cell>>,
    touch: Option<Touch>,
    again: Option<bool>,
    tell: Option<Tell>,
    salvo: Option<Salvo>,
    answering: Option<Answering>,
}

/// Every word with which rules can begin.
pub(crate) fn rule_words() -> Vec<&'static str> {
    let mut words = [Preset::names(), vec![TICTACTOE], RuleWord::names()].concat();
    // `salvo` is both a preset and a keyword, and is listed once.
    words.retain(|&word| word != RuleWord::Salvo.name());
    words.push(RuleWord::Salvo.name());
    words
}

/// Rules up to the end of the line.
pub(crate) fn rules(input: &str) -> Parsed<'_, Rules> {
    let (rest, rules) = known_rules(input)?;
    let Ok((_, unread)) = preceded(opt(comma), word).parse(rest) else {
        return Ok((rest, rules));
    };
    let word = unread.to_owned();
    let known = rule_words();
    fail(if unread.eq_ignore_ascii_case(TICTACTOE) {
        ParseError::TicTacToeAsPreset
    } else if consumed(input, rest).is_empty() {
        let kind = "preset";
        ParseError::NoSuch { kind, word, known }
    } else {
        ParseError::NoRule { word, known }
    })
}

/// Rules up to the first word that is no rule.
pub(crate) fn known_rules(mut input: &str) -> Parsed<'_, Rules> {
    let mut stated = StatedRules::default();
    loop {
        let (start, _) = opt(comma).parse(input)?;
        match stated.read_one(start) {
            Ok((rest, ())) => input = rest,
            Err(nom::Err::Error(_)) => break,
            Err(failure) => return Err(failure),
        }
    }
    match stated.rules() {
        Ok(rules) => Ok((input, rules)),
        Err(error) => fail(ParseError::Rules(error)),
    }
}

impl StatedRules {
    fn read_one<'a>(&mut self, input: &'a str) -> Parsed<'a, ()> {
        if let Ok((rest, preset)) = alt((named::<Preset>, in_two_words)).parse(input)
            && (preset != Preset::Salvo || self.preset.is_none() && ends_a_rule(rest))
        {
            return set_once(&mut self.preset, "a preset", Ok((rest, preset)));
        }
        if crossed_sides(input).is_ok() {
            return set_once(&mut self.sides, RuleWord::Size.name(), size(input));
        }
        let (value, rule) = label.map_opt(RuleWord::from_name).parse(input)?;
        let name = rule.name();
        match rule {
            RuleWord::Size => set_once(&mut self.sides, name, size(value)),
            RuleWord::Fleet => set_once(&mut self.fleet, name, fleet(value)),
            RuleWord::Mirror => {
                let mirror = expect("yes or no", yes_or_no).parse(value);
                set_once(&mut self.mirror, name, mirror)
            }
            RuleWord::Land => set_once(&mut self.land, name, land(value)),
            RuleWord::Touch => {
                let touch = expect("any, corners or none", named).parse(value);
                set_once(&mut self.touch, name, touch)
            }
            RuleWord::Again => {
                let again = expect("yes or no", yes_or_no).parse(value);
                set_once(&mut self.again, name, again)
            }
            RuleWord::Tell => {
                let tell = expect("length, wreck, name, sunk or hits", named).parse(value);
                set_once(&mut self.tell, name, tell)
            }
            RuleWord::Salvo => set_once(&mut self.salvo, name, shots_a_turn(value)),
            RuleWord::Answers => {
                let answering = expect("each, volley or totals", named).parse(value);
                set_once(&mut self.answering, name, answering)
            }
        }
    }

    fn rules(self) -> Result<Rules, RulesError> {
        let base = self.preset.map_or(Rules::CLASSIC, Preset::rules);
        let [rows, cols] = self.sides.unwrap_or([base.rows(), base.cols()]);
        let fleet = self.fleet.unwrap_or_else(|| base.shapes().collect());
        Ok(
            Rules::shaped(rows, cols, &fleet, self.mirror.unwrap_or(base.mirror()))?
                .with_land(&self.land.unwrap_or_else(|| base.land().collect()))?
                .with_touch(self.touch.unwrap_or(base.touch()))
                .with_again(self.again.unwrap_or(base.again()))
                .with_tell(self.tell.unwrap_or(base.tell()))
                .with_salvo(self.salvo.unwrap_or(base.salvo()))
                .with_answering(self.answering.unwrap_or(base.answering())),
        )
    }
}

fn set_once<'a, T>(
    slot: &mut Option<T>,
    name: &'static str,
    parsed: Parsed<'a, T>,
) -> Parsed<'a, ()> {
    let (rest, value) = parsed?;
    match slot.replace(value) {
        Some(_) => fail(ParseError::GivenTwice(name)),
        None => Ok((rest, ())),
    }
}

/// Whether the line ends here, or goes on with another rule.
fn ends_a_rule(input: &str) -> bool {
    word(input).is_err() || starts_with_a_rule_word(input) || crossed_sides(input).is_ok()
}

fn starts_with_a_rule_word(input: &str) -> bool {
    named::<Preset>(input).is_ok() || label.map_opt(RuleWord::from_name).parse(input).is_ok()
}

fn side(input: &str) -> Parsed<'_, i128> {
    preceded(blanks, signed).parse(input)
}

/// `8x8`, `8 x 8` or `8 by 8`, which cannot be anything but a size.
fn crossed_sides(input: &str) -> Parsed<'_, (i128, i128)> {
    let cross = alt((recognize(one_of("xX×*хХ")), tag_no_case("by")));
    separated_pair(side, (blanks, cross), side).parse(input)
}

/// The rows and columns of a board. After the word `size`, one number is a square.
fn size(input: &str) -> Parsed<'_, [usize; 2]> {
    let listed = separated_pair(side, opt(comma), side);
    let square = side.map(|side| (side, side));
    let word_goes_on = satisfy(|c| !c.is_whitespace() && c != ',');
    let sides = terminated(alt((crossed_sides, listed, square)), not(word_goes_on));
    let (rest, (rows, cols)) = expect("a size such as 10x10", sides).parse(input)?;
    match [rows, cols].map(u8::try_from) {
        [Ok(rows), Ok(cols)] => Ok((rest, [rows.into(), cols.into()])),
        _ => fail(ParseError::Size(consumed(input, rest).into())),
    }
}

/// The lengths and shapes of a fleet's ships, with commas or blanks between them.
pub(crate) fn fleet(input: &str) -> Parsed<'_, Vec<Shape>> {
    let mut rest = input;
    let mut shapes = Vec::new();
    loop {
        let straight = number("a ship's length", LENGTHS)
            .map(|length| Shape::line(Direction::Across, length as usize));
        let (after, shape) = alt((drawing.map(|(shape, _)| shape), straight)).parse(rest)?;
        shapes.push(shape);
        let is_a_length = || integer(after).is_ok() && crossed_sides(after).is_err();
        // A lone x between numbers is a cross, as in `2 x 3`.
        let is_a_shape = || {
            !matches!(drawing(after), Err(nom::Err::Error(_))) && keyword("x").parse(after).is_err()
        };
        rest = match comma(after) {
            Ok((next, _)) if !starts_with_a_rule_word(next) => next,
            Err(_) if is_a_length() || is_a_shape() => after,
            _ if could_be_a_count(after) => return fail(ParseError::SizeOrCount),
            _ => return Ok((after, shapes)),
        };
    }
}

/// One cell or more, up to the next rule.
fn land(input: &str) -> Parsed<'_, Vec<Cell>> {
    let (mut rest, first) = cell(input)?;
    let mut cells = vec![first];
    loop {
        let (next, _) = opt(comma).parse(rest)?;
        if !starts_a_cell(next) || ends_a_rule(next) {
            return Ok((rest, cells));
        }
        let (after, more) = cell(next)?;
        cells.push(more);
        rest = after;
    }
}

/// Whether `input` starts with a size such as `2x3`, which after a fleet's lengths may be meant as
/// some more ships.
fn could_be_a_count(input: &str) -> bool {
    const MOST_OF_A_KIND: i128 = 4;
    crossed_sides(input).is_ok_and(|(_, (one, other))| one.min(other) <= MOST_OF_A_KIND)
}

pub(crate) fn shots_a_turn(input: &str) -> Parsed<'_, Salvo> {
    let afloat = keyword("afloat").map(|()| Salvo::Afloat);
    let most = (MAX_SIDE * MAX_SIDE) as u64;
    let shots = number("a salvo's shots", 1..=most).map_opt(|shots| NonZeroU16::new(shots as u16));
    let fixed = preceded(peek(integer), shots).map(Salvo::Shots);
    expect("a number of shots, or afloat", alt((afloat, fixed))).parse(input)
}
