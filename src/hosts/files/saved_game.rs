//! A saved game as a file. It holds one `restore` command, so it can be piped into the engine too.

use std::fs;
use std::path::Path;

use super::text_file::read_lines;
use crate::engine::host::Host;
use crate::engine::player::SavedGame;
use crate::engine::protocol::{Verb, parse};
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

/// Whether there is anything to lose at `path`.
pub(crate) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() > 0)
}

pub(crate) fn read_saved_game(path: &Path) -> Result<SavedGame, Failure> {
    let read = |line: &str| Ok(parse::without(&[Verb::Restore, Verb::Save], line).parse()?);
    match <[SavedGame; 1]>::try_from(read_lines(path, read)?) {
        Ok([game]) => Ok(game),
        Err(_) => Err(Failure::in_file(path, "the file holds more than one game")),
    }
}

/// Replaces the file in one step, and only if it is empty or a saved game.
pub(crate) fn write_saved_game(path: &Path, game: &SavedGame) -> Result<(), Failure> {
    if has_content(path) && !(path.is_file() && read_saved_game(path).is_ok()) {
        return Err(Failure::in_file(
            path,
            "this is no saved game; it is left as it is",
        ));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)
        .and_then(|()| system().replace_file(path, &format!("{} {game}\n", Verb::Restore)))
        .map_err(|error| Failure::in_file(path, error))
}
