//! Names for the engines that were given none.

use std::path::Path;

use thiserror::Error;

use super::abilities::Abilities;
use super::spec::{DREADFISH, EngineSpec};
use crate::engine::protocol::OptionName;
use crate::engine::text::{printable, quote};

#[derive(Debug, Error)]
#[error("two engines are named {}; each needs its own name", quote(.0))]
pub(crate) struct SameName(String);

/// Numbers the names that were made up until all differ, also from those that are `taken`.
pub(crate) fn settle_names(specs: &mut [EngineSpec], taken: &[&str]) -> Result<(), SameName> {
    let mut used: Vec<String> = Vec::new();
    for spec in specs.iter().filter(|spec| !spec.has_made_up_name) {
        if used.contains(&spec.name) {
            return Err(SameName(spec.name.clone()));
        }
        used.push(spec.name.clone());
    }
    used.extend(taken.iter().map(|&name| name.to_owned()));
    for spec in specs.iter_mut().filter(|spec| spec.has_made_up_name) {
        let numbered = (2..).map(|number| format!("{}-{number}", spec.name));
        let mut names = [spec.name.clone()].into_iter().chain(numbered);
        spec.name = names.find(|name| !used.contains(name)).unwrap_or_default();
        used.push(spec.name.clone());
    }
    Ok(())
}

impl EngineSpec {
    /// Its name, once the handshake has told of its `abilities`.
    pub fn name_given(&self, abilities: &Abilities) -> String {
        match &abilities.name {
            Some(own) if self.has_made_up_name && self.cmd.is_some() => self.usual_name(Some(own)),
            _ => self.name.clone(),
        }
    }

    /// What it is called without a `name=`: by its `own` name, from the handshake, or else by its
    /// file.
    pub fn usual_name(&self, own: Option<&str>) -> String {
        // A script's name says more than its interpreter's.
        let is_a_file =
            |arg: &&String| Path::new(arg).extension().is_some() && !arg.contains(char::is_control);
        let program = self.args.iter().find(is_a_file).or(self.cmd.as_ref());
        let stem = program.and_then(|path| Path::new(path).file_stem());
        if let (None, Some(stem)) = (own, stem) {
            return printable(&stem.to_string_lossy());
        }
        let name = own.unwrap_or(DREADFISH);
        match self.option(OptionName::Level) {
            Some(level) => format!("{name} {level}"),
            None => name.into(),
        }
    }
}
