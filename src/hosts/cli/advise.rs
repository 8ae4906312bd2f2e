//! `advise`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::DialectFlags;
use super::{flags, interrupt};
use crate::engine::rules::Rules;
use crate::engine::strategy::Prior;
use crate::games::analysis::Analyst;
use crate::hosts::failure::Failure;
use crate::hosts::files::{AdviceFile, AdviceSlot, has_content};
use crate::hosts::system::system;
use crate::hosts::terminal::{Consultation, Keeper, terminal_restorer};

/// Get the best shots for a game that you are playing elsewhere
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish advise --rules pigeon8 --letters columns")]
pub(super) struct AdviseArgs {
    /// Keep the game here, and resume the one that is here [default: a file of its own in your data folder]
    file: Option<PathBuf>,
    /// A preset, or the keywords of `newgame` [default: classic]
    #[arg(long, value_parser = flags::rules)]
    rules: Option<Rules>,
    /// Go on with the last unfinished game
    #[arg(long)]
    resume: bool,
    /// Write no file
    #[arg(long, conflicts_with = "file")]
    no_save: bool,
    /// What to assume of the opponent's habits; auto plays safe against one who hides from you
    /// [default: uniform, or that of the game that is resumed]
    #[arg(long, ignore_case = true, value_parser = flags::one_of::<Prior>())]
    prior: Option<Prior>,
    #[command(flatten)]
    dialect: DialectFlags,
}

impl AdviseArgs {
    pub fn run(mut self) -> Result<(), Failure> {
        let is_resumed = self.resume || self.file.as_deref().is_some_and(has_content);
        let last = || AdviceSlot::last_usual().filter(|_| is_resumed);
        let slot = self.file.clone().or_else(last).map(AdviceSlot::at);
        let source = slot
            .as_ref()
            .filter(|_| is_resumed)
            .map(|slot| slot.path.clone());
        let begun = match &source {
            Some(path) => self.resumed_from(path)?,
            None if is_resumed => return Err(Failure::other("there is no game to resume")),
            None => AdviceFile::new(self.rules.unwrap_or_default()),
        };
        let mut analyst = Analyst::new(system());
        analyst.assume(self.prior.unwrap_or(begun.prior))?;
        analyst.lots = begun.lots.unwrap_or(analyst.lots);
        // Every change is saved as it is made, so at a signal only the terminal has to be restored.
        interrupt::exit_after(terminal_restorer())?;
        let keeper = Keeper::new(slot, !self.no_save);
        self.dialect.converse(|prompt| {
            let consultation = Consultation::new(analyst, &begun, keeper, prompt);
            let refusal = |cause| match &source {
                Some(path) => Failure::in_file(path, cause),
                None => Failure::Engine(cause),
            };
            consultation.map_err(refusal)?.run()
        })
    }

    fn resumed_from(&mut self, path: &Path) -> Result<AdviceFile, Failure> {
        if !has_content(path) {
            return Err(Failure::in_file(path, "there is no game to resume"));
        }
        let file = AdviceFile::read(path)?;
        if self.rules.is_some_and(|rules| rules != file.game.rules) {
            let cause = format!("its game has other rules than --rules: {}", file.game.rules);
            return Err(Failure::in_file(path, cause));
        }
        if let Some(name_columns) = file.letters_name_columns {
            self.dialect.prefer_letters(name_columns);
        }
        Ok(file)
    }
}
