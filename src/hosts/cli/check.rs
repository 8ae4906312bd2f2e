//! `check`.

use std::io::Write;
use std::time::Duration;

use clap::Args;

use super::engines::EntrantFlags;
use super::flags::DEFAULT_PATIENCE_MS;
use super::{flags, interrupt};
use crate::engine::rules::Rules;
use crate::games::client::EngineSpec;
use crate::hosts::failure::Failure;
use crate::hosts::output::print_json;
use crate::hosts::process::adopt_orphans;
use crate::hosts::referee::check::{Suite, Verdicts};

/// Test whether engines speak the protocol
#[derive(Args)]
#[command(
    after_help = "Examples:\n  dreadfish check --engine cmd=python3 arg=docs/starter_bot.py\n  \
    dreadfish check --roster docs/roster.csv --rules russian"
)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    entrants: EntrantFlags,
    /// The rules that they must play [default: any preset]
    #[arg(long, value_parser = flags::rules)]
    rules: Option<Rules>,
    /// The limit on each reply
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_PATIENCE_MS, value_parser = flags::millis())]
    timeout: u64,
    /// Another limit on starting up, and on each reply before the first shot
    #[arg(long, value_name = "MS", value_parser = flags::millis())]
    startup: Option<u64>,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

impl CheckArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        interrupt::wind_up()?;
        adopt_orphans();
        let mut specs = self.entrants.all()?;
        if specs.is_empty() {
            specs.push(EngineSpec::dreadfish());
        }
        let outcome = match &specs[..] {
            [spec] if !self.json => self.check_one(spec, output),
            _ => self.check_all(&specs, output),
        };
        match outcome {
            // The exit code is the verdict, so a closed output must not pass for success.
            Err(Failure::Terminal(error)) => {
                Err(Failure::other(format!("the check was cut short: {error}")))
            }
            verdict => verdict,
        }
    }

    fn suite(&self) -> Suite {
        Suite {
            rules: self.rules,
            per_move: Duration::from_millis(self.timeout),
            startup: Duration::from_millis(self.startup.unwrap_or(self.timeout)),
        }
    }

    /// Shows every check.
    fn check_one(&self, spec: &EngineSpec, output: &mut impl Write) -> Result<(), Failure> {
        let mut last_heading = "";
        let engine = self.suite().run(spec, |point| {
            let heading = if point.required {
                "Required"
            } else {
                "Optional"
            };
            if std::mem::replace(&mut last_heading, heading) != heading {
                writeln!(output, "{heading}")?;
            }
            writeln!(output, "{point}")
        })?;
        if !engine.passes {
            return Err(Failure::other(engine.verdict));
        }
        Ok(writeln!(output, "{}", engine.verdict)?)
    }

    /// Checks several engines. As text, only each engine's first failure of a required check is
    /// shown.
    fn check_all(&self, specs: &[EngineSpec], output: &mut impl Write) -> Result<(), Failure> {
        let mut verdicts = Verdicts::new();
        for spec in specs {
            let engine = self.suite().run(spec, |_| Ok(()))?;
            if !self.json {
                writeln!(output, "{}", engine.verdict)?;
                let mut required = engine.checks.iter().filter(|point| point.required);
                if let Some(point) = required.find(|point| point.has_failed()) {
                    writeln!(output, "{point}")?;
                }
            }
            verdicts.engines.push(engine);
        }
        if self.json {
            print_json(&verdicts, output)?;
        }
        match verdicts
            .engines
            .iter()
            .filter(|engine| !engine.passes)
            .count()
        {
            0 => Ok(()),
            failed => Err(Failure::other(format!(
                "engines that cannot play: {failed} of {}",
                specs.len()
            ))),
        }
    }
}
