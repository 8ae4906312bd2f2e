//! The file in which `advise` keeps a game. It is one `restore` command, so it can be piped into the
//! engine too; what only the adviser needs stands in comments.

use super::text_file::{read_lines, read_text};
use crate::engine::player::SavedGame;
use crate::engine::protocol::{Verb, parse};
use crate::engine::rules::{Observations, Rules, ShotList};
use crate::engine::strategy::Prior;
use crate::engine::text::Named;
use crate::hosts::failure::Failure;
use std::fs;
use std::path::Path;

const LETTERS: &str = "letters";
const COLUMNS: &str = "columns";
const ROWS: &str = "rows";
const SHOTS: &str = "shots";
const PRIOR: &str = "prior";
const LOTS: &str = "lots";

pub(crate) struct AdviceFile {
    pub game: SavedGame,
    /// How the person has been naming cells. With another way, all advice would be mirrored.
    pub letters_name_columns: Option<bool>,
    /// How many shots they have said that their volleys have.
    pub shots: Option<usize>,
    pub prior: Prior,
    /// The seed of safe play, so that its advice follows one plan.
    pub lots: Option<u64>,
}

/// Whether there is anything to lose at `path`.
pub(crate) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() > 0)
}

impl AdviceFile {
    pub fn new(rules: Rules) -> AdviceFile {
        AdviceFile {
            game: SavedGame::new(rules),
            letters_name_columns: None,
            shots: None,
            prior: Prior::Uniform,
            lots: None,
        }
    }

    /// Whether there is a game in it to go on with.
    pub(super) fn is_under_way(&self) -> bool {
        let mut shots = ShotList::default();
        self.game.results().for_each(|told| shots.push_volley(told));
        let has_begun = !shots.is_empty() || self.game.picture().is_some();
        let seen = Observations::from_parts(self.game.rules, self.game.picture(), &shots);
        has_begun && !seen.is_ok_and(|seen| seen.is_over())
    }

    pub fn read(path: &Path) -> Result<AdviceFile, Failure> {
        let read = |line: &str| Ok(parse::without(&[Verb::Restore, Verb::Save], line).parse()?);
        let Ok([game]) = <[SavedGame; 1]>::try_from(read_lines(path, read)?) else {
            return Err(Failure::in_file(path, "the file holds more than one game"));
        };
        let usual = AdviceFile::new(game.rules);
        let mut file = AdviceFile { game, ..usual };
        for line in read_text(path)?.to_lowercase().lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["#", LETTERS, lettered @ (ROWS | COLUMNS)] => {
                    file.letters_name_columns = Some(lettered == COLUMNS);
                }
                ["#", SHOTS, shots] => file.shots = shots.parse().ok().filter(|&shots| shots > 0),
                ["#", PRIOR, prior] => file.prior = Prior::from_name(prior).unwrap_or(file.prior),
                ["#", LOTS, lots] => file.lots = lots.parse().ok(),
                _ => {}
            }
        }
        Ok(file)
    }

    pub(super) fn text(&self) -> String {
        let mut text = format!("{} {}\n", Verb::Restore, self.game);
        if let Some(name_columns) = self.letters_name_columns {
            let lettered = if name_columns { COLUMNS } else { ROWS };
            text += &format!("# {LETTERS} {lettered}\n");
        }
        if let Some(shots) = self.shots {
            text += &format!("# {SHOTS} {shots}\n");
        }
        if self.prior != Prior::Uniform {
            text += &format!("# {PRIOR} {}\n", self.prior);
        }
        if let Some(lots) = self.lots {
            text += &format!("# {LOTS} {lots}\n");
        }
        text
    }
}
