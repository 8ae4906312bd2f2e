//! `--engine`, which every tool that drives engines takes in the same way.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::games::client::EngineSpec;
use crate::hosts::failure::Failure;

/// The words after each `--engine`.
pub(super) struct EngineFlags(Vec<Vec<String>>);

impl EngineFlags {
    pub fn all(&self) -> Result<Vec<EngineSpec>, Failure> {
        EngineSpec::parse_all(&self.0).map_err(|cause| Failure::usage(format!("--engine: {cause}")))
    }

    /// The only engine, or Dreadfish if none was named.
    pub fn single(&self) -> Result<EngineSpec, Failure> {
        match &self.all()?[..] {
            [] => Ok(EngineSpec::dreadfish()),
            [spec] => Ok(spec.clone()),
            _ => Err(Failure::usage("this command takes one --engine")),
        }
    }
}

// Written out, because the derived code cannot keep apart the occurrences of a flag.
impl Args for EngineFlags {
    fn augment_args(command: Command) -> Command {
        let help = "An engine: [cmd=PATH] [arg=TEXT]... [name=TEXT] [dir=PATH] [option.NAME=VALUE]...; \
            with no cmd it is Dreadfish. No shell is involved";
        command.arg(
            Arg::new("engine")
                .long("engine")
                .value_name("KEY=VALUE")
                .num_args(0..)
                .action(ArgAction::Append)
                .help(help),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        EngineFlags::augment_args(command)
    }
}

impl FromArgMatches for EngineFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<EngineFlags, clap::Error> {
        let lists = matches.get_occurrences("engine").into_iter().flatten();
        Ok(EngineFlags(
            lists.map(|words| words.cloned().collect()).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = EngineFlags::from_arg_matches(matches)?;
        Ok(())
    }
}
