//! `advise`.

use std::path::PathBuf;

use clap::Args;

use super::speech::DialectFlags;
use super::{interrupt, values};
use crate::engine::player::SavedGame;
use crate::engine::rules::Rules;
use crate::engine::strategy::Prior;
use crate::games::advice::Adviser;
use crate::hosts::failure::Failure;
use crate::hosts::files::{has_content, read_saved_game, usual_file};
use crate::hosts::system::system;
use crate::hosts::terminal::{Consultation, terminal_restorer};

/// Get the best shots for a game that you are playing elsewhere
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish advise --rules pigeon8 --letters columns")]
pub(super) struct AdviseArgs {
    /// Keep the game here, and resume the one that is here [default: dreadfish/advice.txt in your data folder]
    file: Option<PathBuf>,
    /// A preset, or the keywords of `newgame` [default: classic]
    #[arg(long, value_parser = values::rules)]
    rules: Option<Rules>,
    /// Go on with the last game
    #[arg(long)]
    resume: bool,
    /// Write no file
    #[arg(long, conflicts_with = "file")]
    no_save: bool,
    /// What to assume of the opponent's habits
    #[arg(long, default_value = "uniform", ignore_case = true, value_parser = values::one_of::<Prior>())]
    prior: Prior,
    #[command(flatten)]
    dialect: DialectFlags,
}

impl AdviseArgs {
    pub fn run(self) -> Result<(), Failure> {
        let file = self.file.clone().or_else(|| usual_file("advice.txt"));
        let is_resumed = self.resume || self.file.as_deref().is_some_and(has_content);
        let adviser = match &file {
            Some(file) if is_resumed => {
                let game = read_saved_game(file)?;
                if self.rules.is_some_and(|rules| rules != game.rules) {
                    let cause = format!("its game has other rules than --rules: {}", game.rules);
                    return Err(Failure::in_file(file, cause));
                }
                Adviser::new(system(), &game, self.prior)
                    .map_err(|cause| Failure::in_file(file, cause))?
            }
            None if is_resumed => return Err(Failure::usage("name the file to resume")),
            _ => Adviser::new(
                system(),
                &SavedGame::new(self.rules.unwrap_or_default()),
                self.prior,
            )?,
        };
        // Every change is saved as it is made, so a signal leaves nothing to do but this.
        interrupt::exit_after(terminal_restorer())?;
        let file = file.filter(|_| !self.no_save);
        self.dialect
            .converse(|prompt| Consultation::new(adviser, file, prompt).run())
    }
}
