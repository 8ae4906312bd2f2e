//! Keeps the game in a file, after every change.

use std::fs;
use std::path::PathBuf;

use crate::hosts::failure::Failure;
use crate::hosts::files::{AdviceFile, has_content};
use crate::hosts::terminal::prompt::Prompt;

pub(super) struct Keeper {
    file: Option<PathBuf>,
    /// How writing it went the last time, once that has been done.
    outcome: Option<Result<(), Failure>>,
}

impl Keeper {
    pub fn new(file: Option<PathBuf>) -> Keeper {
        let outcome = None;
        Keeper { file, outcome }
    }

    pub fn keep(&mut self, contents: &AdviceFile, prompt: &Prompt) -> Result<(), Failure> {
        if let Some(file) = &self.file {
            let outcome = contents.write(file);
            if let Err(cause) = &outcome {
                prompt.say("unsaved", &[cause])?;
            }
            self.outcome = Some(outcome);
        }
        Ok(())
    }

    /// From now on the game is kept in the file of this `name`, unless that holds something else.
    pub fn move_to(
        &mut self,
        name: &str,
        contents: &AdviceFile,
        prompt: &Prompt,
    ) -> Result<(), Failure> {
        let Some(file) = path_of(name).or_else(|| self.file.clone()) else {
            return Ok(prompt.say("advise.nofile", &[])?);
        };
        let is_another = Some(&file) != self.file.as_ref();
        if is_another && has_content(&file) {
            return Ok(prompt.say("advise.taken", &[&file.display()])?);
        }
        if let Err(cause) = contents.write(&file) {
            return Ok(prompt.say("unsaved", &[&cause])?);
        }
        prompt.say("saved", &[&file.display()])?;
        let was_written = self.outcome.replace(Ok(())).is_some();
        let left = self
            .file
            .replace(file)
            .filter(|_| is_another && was_written);
        if let Some(usual) = left.filter(|left| Some(left) == AdviceFile::usual_path().as_ref()) {
            // A plain --resume would open the game as it was until now.
            let _ = fs::remove_file(usual);
        }
        Ok(())
    }

    /// It fails if the last change is not in the file.
    pub fn take_leave(self, prompt: &Prompt) -> Result<(), Failure> {
        if let (Some(outcome), Some(file)) = (self.outcome, self.file) {
            outcome?;
            prompt.print(prompt.dialect.say("saved", &[&file.display()]))?;
            let is_usual = Some(&file) == AdviceFile::usual_path().as_ref();
            prompt.show_how_to_resume("advise", (!is_usual).then_some(&file))?;
        }
        Ok(())
    }
}

/// As a shell would take it, for no shell has seen it.
fn path_of(name: &str) -> Option<PathBuf> {
    let name = name
        .strip_prefix("as ")
        .unwrap_or(name)
        .trim_matches(['"', '\'', ' ']);
    match name.strip_prefix("~/") {
        Some(in_home) => Some(dirs::home_dir()?.join(in_home)),
        None => (!name.is_empty()).then(|| name.into()),
    }
}
