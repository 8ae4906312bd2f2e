//! Draws the advice. Colour only repeats what the numbers say.

use console::Style;

use crate::engine::rules::{Cell, Rules};
use crate::games::analysis::Odds;
use crate::games::language::Dialect;
use crate::hosts::terminal::boards;

const SCREEN_WIDTH: usize = 80;
/// Backgrounds from dark blue to yellow, among a terminal's 256 colours, each with a colour for its
/// text.
const SCALE: [(u8, u8); 7] = [
    (17, 250),
    (25, 255),
    (31, 255),
    (36, 16),
    (77, 16),
    (148, 16),
    (226, 16),
];

pub(super) fn heat_map(rules: &Rules, dialect: Dialect, odds: &Odds) -> String {
    let fits_wide = boards::LABEL_WIDTH + 4 * rules.cols() <= SCREEN_WIDTH;
    let width = if fits_wide { 4 } else { 3 };
    let board = &odds.board;
    let chance_at = |cell| odds.heat.at(cell);
    let was_shot = |cell: &Cell| board.hits.contains(cell) || board.doubt.contains(cell);
    let targets = rules.board().cells().filter(|cell| !was_shot(cell));
    let highest = targets.map(chance_at).fold(f64::MIN_POSITIVE, f64::max);

    let symbol = |cell: Cell| {
        let chance = chance_at(cell);
        let plain = Style::new();
        let (text, style) = match &cell {
            cell if board.wrecks.contains(cell) => ("#".into(), plain.magenta()),
            cell if board.hits.contains(cell) => ("X".into(), plain.red().bold()),
            cell if board.misses.contains(cell) => ("O".into(), plain.cyan()),
            cell if board.doubt.contains(cell) => (format!("?{}", percent(chance)), plain.yellow()),
            cell if odds.best().iter().any(|shot| shot.cell == *cell) => (
                format!("*{}", percent(chance)),
                plain.white().on_red().bold(),
            ),
            _ if chance == 0.0 => (".".into(), plain.dim()),
            _ => (percent(chance), shade(chance / highest)),
        };
        style.apply_to(format!("{text:>width$}")).to_string()
    };
    boards::grid(rules, dialect, width, symbol).join("\n")
}

/// In two characters, so that the widest board fits. What is possible is never 0, nor what is not
/// sure `!!`.
pub(super) fn percent(chance: f64) -> String {
    match (100.0 * chance).round() {
        _ if chance == 1.0 => "!!".into(),
        0.0 if chance > 0.0 => "<1".into(),
        percent => percent.min(99.0).to_string(),
    }
}

/// For a chance that is this `part` of the highest.
fn shade(part: f64) -> Style {
    let step = (part * SCALE.len() as f64) as usize;
    let (background, text) = SCALE[step.min(SCALE.len() - 1)];
    Style::new().on_color256(background).color256(text)
}
