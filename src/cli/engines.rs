//! `--engine`, which every tool that drives engines takes in the same way.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::client::EngineSpec;

/// One spec for each `--engine`.
pub(super) struct Engines(pub Vec<EngineSpec>);

impl Engines {
    /// The only engine, or Dreadfish if none was named.
    pub fn single(mut self) -> Result<EngineSpec, crate::support::Failure> {
        match self.0.pop() {
            Some(_) if !self.0.is_empty() => {
                Err(crate::support::Failure::Usage("this command takes one --engine".into()))
            }
            spec => Ok(spec.unwrap_or_else(EngineSpec::dreadfish)),
        }
    }
}

// Written out, because the derived code cannot keep apart the occurrences of a flag.
impl Args for Engines {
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
        Engines::augment_args(command)
    }
}

impl FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Engines, clap::Error> {
        let lists: Vec<Vec<String>> =
            matches.get_occurrences("engine").into_iter().flatten().map(|words| words.cloned().collect()).collect();
        EngineSpec::parse_all(&lists)
            .map(Engines)
            .map_err(|cause| clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("--engine: {cause}")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Engines::from_arg_matches(matches).map(|engines| *self = engines)
    }
}
