//! `--engine`, which every tool that drives engines takes in the same way, and the flags for many.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::games::client::{EngineSpec, settle_names};
use crate::hosts::failure::Failure;
use crate::hosts::files::read_roster;

/// The words after each `--engine`.
pub(super) struct EngineFlags(Vec<Vec<String>>);

impl EngineFlags {
    pub fn all(&self) -> Result<Vec<EngineSpec>, Failure> {
        with_distinct_names(self.read(&[])?)
    }

    fn read(&self, each: &[String]) -> Result<Vec<EngineSpec>, Failure> {
        let specs: Result<_, _> = self
            .0
            .iter()
            .map(|words| EngineSpec::parse(each, words))
            .collect();
        specs.map_err(|cause| Failure::usage(format!("--engine: {cause}")))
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

fn with_distinct_names(mut specs: Vec<EngineSpec>) -> Result<Vec<EngineSpec>, Failure> {
    settle_names(&mut specs, &[]).map_err(Failure::usage)?;
    Ok(specs)
}

#[derive(Args)]
pub(super) struct EntrantFlags {
    #[command(flatten)]
    engines: EngineFlags,
    /// More engines, one to a row of a CSV file with the headings name, command and, if needed, dir, format and option.NAME
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Words of --engine for all the engines at once; an engine's own come after them
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
}

impl EntrantFlags {
    /// All the entrants: first those of `--engine`, then the roster's.
    pub fn all(&self) -> Result<Vec<EngineSpec>, Failure> {
        // `--each` is parsed with a made-up command, so that only the faults of its own words show.
        let stand_in = ["cmd=bot".into()];
        let common = EngineSpec::parse(&self.each, &stand_in);
        let common = common.map_err(|cause| Failure::usage(format!("--each: {cause}")))?;
        if !common.has_made_up_name {
            return Err(Failure::usage(
                "--each: every engine needs a name of its own",
            ));
        }
        let mut specs = self.engines.read(&self.each)?;
        if let Some(path) = &self.roster {
            specs.extend(read_roster(path, &self.each)?);
        }
        with_distinct_names(specs)
    }
}

// Written out, because the derived code cannot keep apart the occurrences of a flag.
impl Args for EngineFlags {
    fn augment_args(command: Command) -> Command {
        let help = "An engine: [cmd=PATH] [arg=TEXT]... [name=TEXT] [dir=PATH] [format=grid] \
            [option.NAME=VALUE]...; with no cmd it is Dreadfish. No shell is involved";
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
