//! Keeps the game in a file, after every change.

use std::path::PathBuf;

use crate::hosts::failure::Failure;
use crate::hosts::files::{AdviceFile, AdviceSlot, has_content};
use crate::hosts::terminal::prompt::Prompt;

pub(crate) struct Keeper {
    /// The game's file. Without one, a usual file is taken at the next change.
    slot: Option<AdviceSlot>,
    /// Whether the person wants the game kept.
    is_wanted: bool,
    /// How the last write of the file went, once there has been one.
    outcome: Option<Result<(), Failure>>,
}

impl Keeper {
    pub fn new(slot: Option<AdviceSlot>, is_wanted: bool) -> Keeper {
        Keeper {
            slot: slot.filter(|_| is_wanted),
            is_wanted,
            outcome: None,
        }
    }

    /// Reminds the person of an unfinished game that is not being resumed.
    pub(super) fn mention_other_game(&self, prompt: &Prompt) -> Result<(), Failure> {
        if let Some(other) =
            AdviceSlot::last_under_way().filter(|_| self.is_wanted && self.slot.is_none())
        {
            prompt.say("advise.other", &[])?;
            prompt.show_how_to_resume("advise", Some(&other))?;
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, contents: &AdviceFile, prompt: &Prompt) -> Result<(), Failure> {
        if self.is_wanted {
            let outcome = self.write(contents, prompt);
            if let Err(cause) = &outcome {
                prompt.say("unsaved", &[cause])?;
            }
            self.outcome = Some(outcome);
        }
        Ok(())
    }

    fn write(&mut self, contents: &AdviceFile, prompt: &Prompt) -> Result<(), Failure> {
        if let Some(slot) = &mut self.slot
            && slot.write(contents)?
        {
            return Ok(());
        }
        let taken = AdviceSlot::take_usual(contents)?
            .ok_or_else(|| Failure::other("there is no data folder"))?;
        if let Some(left) = &self.slot {
            prompt.say(
                "advise.changed",
                &[&left.path.display(), &taken.path.display()],
            )?;
        }
        self.slot = Some(taken);
        Ok(())
    }

    /// The game so far stays where it is, and the next one gets another file.
    pub(super) fn begin_another(&mut self, prompt: &Prompt) -> Result<(), Failure> {
        if let Some(slot) = self.slot.take() {
            prompt.say("saved", &[&slot.path.display()])?;
        }
        self.outcome = None;
        Ok(())
    }

    /// From now on the game is kept in the file of this `name`, unless that holds something else.
    pub(super) fn move_to(
        &mut self,
        name: &str,
        contents: &AdviceFile,
        prompt: &Prompt,
    ) -> Result<(), Failure> {
        let is_another = |path: &PathBuf| self.slot.as_ref().is_none_or(|slot| slot.path != *path);
        match path_of(name).filter(is_another) {
            None if !self.is_wanted => return Ok(prompt.say("advise.nofile", &[])?),
            None => self.keep(contents, prompt)?,
            Some(path) => {
                let mut slot = AdviceSlot::at(path);
                match if has_content(&slot.path) {
                    Ok(false)
                } else {
                    slot.write(contents)
                } {
                    Ok(true) => {}
                    Ok(false) => return Ok(prompt.say("advise.taken", &[&slot.path.display()])?),
                    Err(cause) => return Ok(prompt.say("unsaved", &[&cause])?),
                }
                if let Some(left) = self.slot.replace(slot) {
                    left.give_up();
                }
                self.is_wanted = true;
                self.outcome = Some(Ok(()));
            }
        }
        if let (Some(Ok(())), Some(slot)) = (&self.outcome, &self.slot) {
            prompt.say("saved", &[&slot.path.display()])?;
        }
        Ok(())
    }

    /// Tells the person how to resume the game. Fails if the last change is not in the file.
    pub(super) fn take_leave(self, prompt: &Prompt) -> Result<(), Failure> {
        if let (Some(()), Some(AdviceSlot { path, .. })) = (self.outcome.transpose()?, self.slot) {
            prompt.print(prompt.dialect.say("saved", &[&path.display()]))?;
            let is_last = Some(&path) == AdviceSlot::last_usual().as_ref();
            prompt.show_how_to_resume("advise", (!is_last).then_some(&path))?;
        }
        Ok(())
    }
}

/// The path that a shell would make of a typed `name`, as no shell has seen it.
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
