//! The file in which `advise` keeps a game. It is one `restore` command, so it can be piped into the
//! engine too; what only the adviser needs stands in comments.

use std::fs;
use std::path::{Path, PathBuf};

use super::archive::usual_file;
use super::text_file::{read_lines, read_text};
use crate::engine::host::Host;
use crate::engine::player::SavedGame;
use crate::engine::protocol::{Verb, parse};
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

const LETTERS: &str = "letters";
const COLUMNS: &str = "columns";
const ROWS: &str = "rows";
const SHOTS: &str = "shots";

pub(crate) struct AdviceFile {
    pub game: SavedGame,
    /// How the person has been naming cells. With another way, all advice would be mirrored.
    pub letters_name_columns: Option<bool>,
    /// How many shots they have said that their volleys have.
    pub shots: Option<usize>,
}

/// Whether there is anything to lose at `path`.
pub(crate) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() > 0)
}

impl AdviceFile {
    /// For a game that has been given no file of its own.
    pub fn usual_path() -> Option<PathBuf> {
        usual_file("advice.txt")
    }

    pub fn read(path: &Path) -> Result<AdviceFile, Failure> {
        let read = |line: &str| Ok(parse::without(&[Verb::Restore, Verb::Save], line).parse()?);
        let Ok([game]) = <[SavedGame; 1]>::try_from(read_lines(path, read)?) else {
            return Err(Failure::in_file(path, "the file holds more than one game"));
        };
        let mut file = AdviceFile {
            game,
            letters_name_columns: None,
            shots: None,
        };
        for line in read_text(path)?.to_lowercase().lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["#", LETTERS, lettered @ (ROWS | COLUMNS)] => {
                    file.letters_name_columns = Some(lettered == COLUMNS);
                }
                ["#", SHOTS, shots] => file.shots = shots.parse().ok().filter(|&shots| shots > 0),
                _ => {}
            }
        }
        Ok(file)
    }

    /// Replaces the file in one step.
    pub fn write(&self, path: &Path) -> Result<(), Failure> {
        let mut text = format!("{} {}\n", Verb::Restore, self.game);
        if let Some(name_columns) = self.letters_name_columns {
            let lettered = if name_columns { COLUMNS } else { ROWS };
            text += &format!("# {LETTERS} {lettered}\n");
        }
        if let Some(shots) = self.shots {
            text += &format!("# {SHOTS} {shots}\n");
        }
        let failed = |error| Failure::in_file(path, error);
        if Some(path) == AdviceFile::usual_path().as_deref()
            && let Some(folder) = path.parent()
        {
            fs::create_dir_all(folder).map_err(failed)?;
        }
        system().replace_file(path, &text).map_err(failed)
    }
}
