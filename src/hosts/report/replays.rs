//! Games to step through, on a page that has no script. Each move is a radio button. The style
//! sheet turns the chosen button into `--step`, and hides the shots that came later.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::engine::rules::{Cell, Ship};
use crate::engine::text::{join, printable};
use crate::games::game::Move;
use crate::games::record::Record;
use crate::games::side::Side;
use crate::hosts::diagnosis::{Diagnosis, NamedGame};

/// The CSS rules that set `--step`, enough for the longest game of all.
pub(super) fn style(diagnoses: &[Diagnosis]) -> String {
    let games = diagnoses.iter().flat_map(Diagnosis::named_games);
    let longest = games.map(|(game, _)| answered_moves(game).count()).max();
    let rule = |step: usize| {
        format!(
            ".replay:has(label:nth-child({})>:checked){{--step:{step}}}",
            step + 1
        )
    };
    join((1..=longest.unwrap_or(0)).map(rule), "\n")
}

/// The moves that got an answer, which are those that a review numbers.
fn answered_moves(game: &NamedGame) -> impl Iterator<Item = &Move> {
    let moves = game.record.game.all_moves_of(game.side);
    moves.filter(|made| made.wasted().count() < made.attempts.len())
}

/// The replays of the games that a `diagnosis` names. No other engine may have the same `anchor`.
pub(super) fn markup(anchor: &str, diagnosis: &Diagnosis) -> Markup {
    let games = diagnosis.named_games();
    html! {
        @if !games.is_empty() { h4 { "Its shots in these games, step by step" } }
        @for (index, (game, blunder)) in games.into_iter().enumerate() {
            details {
                summary { "Game " (game.place) (result(&game.record, game.side)) }
                div.replay { (board(game)) (steps(&format!("{anchor}-{index}"), game, blunder)) }
            }
        }
    }
}

fn result(record: &Record, side: Side) -> String {
    let outcome = match record.game.winner() {
        _ if record.game.has_forfeited(side) => "forfeited",
        _ if record.game.is_solo() => return String::new(),
        Some(winner) if winner == side => "won",
        Some(_) => "lost",
        None => "not finished",
    };
    if record.game.is_solo() {
        return format!(": {outcome}");
    }
    format!(": {outcome} against {}", printable(&record.names[!side]))
}

fn board(game: &NamedGame) -> Markup {
    let rules = game.record.game.rules();
    let fleet = game.record.game.fleet(!game.side);
    let ships: &[Ship] = fleet.map_or(&[], |fleet| fleet.ships());
    let mut shot_in = HashMap::new();
    for (number, made) in (1..).zip(answered_moves(game)) {
        for cell in made.cells() {
            shot_in.entry(rules.index(cell)).or_insert(number);
        }
    }
    let square = |cell: Cell| {
        let class = match ships.iter().find(|ship| ship.covers(cell)) {
            Some(ship) if ship.head() == Some(cell) => Some("deck head"),
            Some(_) => Some("deck"),
            None => rules.is_land(cell).then_some("land"),
        };
        let style = shot_in
            .get(&rules.index(cell))
            .map(|number: &usize| format!("--n:{number}"));
        html! { i class=[class] style=[style] {} }
    };
    html! {
        figure { div.board aria-hidden="true" style=(format!("--cols:{}", rules.cols())) {
            b {}
            @for col in 1..=rules.cols() { b { (col) } }
            @for row in 0..rules.rows() {
                b { (char::from(b'A' + row as u8)) }
                @for col in 0..rules.cols() { (square(Cell::at(row, col))) }
            }
        } }
    }
}

/// The buttons for a game's moves. The replay opens at the move of a `blunder`, or else at the end.
fn steps(group: &str, game: &NamedGame, blunder: Option<usize>) -> Markup {
    let rules = game.record.game.rules();
    let describe = |made: &Move| {
        let told = made.told(rules)?;
        let cells = join(told.cells.iter().map(|cell| format!("{cell:#}")), " ");
        Some(format!(
            "{cells} {}",
            join(
                told.answers.iter().map(|answer| format!("{answer:#}")),
                ", "
            )
        ))
    };
    let moves: Vec<String> = answered_moves(game).filter_map(describe).collect();
    let chosen = blunder.unwrap_or(moves.len());
    html! {
        div.steps {
            label { input type="radio" name=(group) checked[chosen == 0]; "Start" }
            @for (number, text) in (1..).zip(&moves) {
                label { input type="radio" name=(group) checked[chosen == number]; (number) ". " (text) }
            }
        }
    }
}
