//! The file in which `advise` keeps a game: what it holds, and where it lies.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::archive::usual_file;
use super::text_file::{read_lines, read_text};
use crate::engine::host::Host;
use crate::engine::player::SavedGame;
use crate::engine::protocol::{Verb, parse};
use crate::engine::rules::{Observations, Rules, ShotList};
use crate::engine::strategy::Prior;
use crate::engine::text::Named;
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

const LETTERS: &str = "letters";
const COLUMNS: &str = "columns";
const ROWS: &str = "rows";
const SHOTS: &str = "shots";
const PRIOR: &str = "prior";
const LOTS: &str = "lots";

/// The contents of the file. They are one `restore` command, so the file can be piped into the
/// engine too; what only the adviser needs stands in comments.
pub(crate) struct AdviceFile {
    pub game: SavedGame,
    /// How the person has been naming cells. With another way, all advice would be mirrored.
    pub letters_name_columns: Option<bool>,
    /// How many shots the person has said that their volleys have.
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

    /// Whether the file has a game to go on with.
    fn is_under_way(&self) -> bool {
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

/// The file that one adviser keeps its game in. An adviser writes only over what it has read or
/// written itself, so that no two advisers lose each other's moves.
pub(crate) struct AdviceSlot {
    pub path: PathBuf,
    /// What the file held when this adviser last looked.
    known: Vec<u8>,
}

/// The path of a usual file, for a game that was given no file. Their numbers count from 1.
fn usual_path(number: usize) -> Option<PathBuf> {
    match number {
        1 => usual_file("advice.txt"),
        _ => usual_file(&format!("advice-{number}.txt")),
    }
}

fn is_usual(path: &Path) -> bool {
    let name = path.file_stem().and_then(|stem| stem.to_str());
    let number = name.and_then(|name| name.strip_prefix("advice-")?.parse().ok());
    usual_path(number.unwrap_or(1)).is_some_and(|usual| usual == path)
}

/// Whether the file has a game under way. A file that cannot be read may have one too.
fn holds_a_game(path: &Path) -> bool {
    has_content(path) && !AdviceFile::read(path).is_ok_and(|file| !file.is_under_way())
}

/// The file itself is replaced at every change, so it is its folder that is locked. Where a folder
/// cannot be locked, only two writes at the same instant could clash.
fn lock_folder_of(path: &Path) -> Option<File> {
    let folder = File::open(std::path::absolute(path).ok()?.parent()?).ok()?;
    folder.lock().ok().map(|()| folder)
}

impl AdviceSlot {
    pub fn at(path: PathBuf) -> AdviceSlot {
        let known = path.is_file().then(|| fs::read(&path).ok());
        AdviceSlot {
            known: known.flatten().unwrap_or_default(),
            path,
        }
    }

    /// The usual file that a plain `--resume` opens: the latest with a game under way, or else the
    /// latest.
    pub fn last_usual() -> Option<PathBuf> {
        let entries = fs::read_dir(usual_path(1)?.parent()?).ok()?.flatten();
        let paths = entries
            .map(|entry| entry.path())
            .filter(|path| is_usual(path));
        paths.max_by_key(|path| {
            (
                holds_a_game(path),
                fs::metadata(path).and_then(|file| file.modified()).ok(),
            )
        })
    }

    /// The file that a plain `--resume` opens, if its game is not over.
    pub fn last_under_way() -> Option<PathBuf> {
        AdviceSlot::last_usual().filter(|path| holds_a_game(path))
    }

    /// Writes `contents` to the first usual file that has no game under way. `None` without a data
    /// folder.
    pub fn take_usual(contents: &AdviceFile) -> Result<Option<AdviceSlot>, Failure> {
        for path in (1..).map_while(usual_path) {
            let folder = path.parent().expect("it lies in the data folder");
            fs::create_dir_all(folder).map_err(|error| Failure::in_file(&path, error))?;
            let mut slot = AdviceSlot::at(path);
            if !holds_a_game(&slot.path) && slot.write(contents)? {
                return Ok(Some(slot));
            }
        }
        Ok(None)
    }

    fn is_unchanged(&self) -> bool {
        let now = AdviceSlot::at(self.path.clone()).known;
        now.is_empty() || now == self.known
    }

    /// Replaces the file in one step. Returns false instead if someone else has changed it.
    pub fn write(&mut self, contents: &AdviceFile) -> Result<bool, Failure> {
        let _lock = lock_folder_of(&self.path);
        if !self.is_unchanged() {
            return Ok(false);
        }
        let text = contents.text();
        system()
            .replace_file(&self.path, &text)
            .map_err(|error| Failure::in_file(&self.path, error))?;
        self.known = text.into_bytes();
        Ok(true)
    }

    /// Deletes a usual file whose game is kept elsewhere now, so that a plain `--resume` does not
    /// open an old state of the game.
    pub fn give_up(self) {
        let _lock = lock_folder_of(&self.path);
        if is_usual(&self.path) && self.is_unchanged() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
