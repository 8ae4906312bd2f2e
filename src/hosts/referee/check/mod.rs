//! The compliance suite: does an engine speak the protocol, and if not, why not?

mod mistakes;
mod optional;
mod probe;
mod required;

use std::io::Write;
use std::time::Duration;

use probe::{Check, CheckResult, Probe, Unmet};

use crate::games::client::{Client, EngineSpec};
use crate::hosts::failure::Failure;
use crate::hosts::process::is_shutting_down;
use crate::hosts::system::system;

/// Runs every check on a process of its own. Fails if a required one does.
pub(crate) fn run(
    spec: &EngineSpec,
    patience: Duration,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let engine = &spec.name;
    writeln!(output, "Required")?;
    let mut failed = 0;
    for (index, (title, check)) in required::CHECKS.iter().enumerate() {
        let result = run_one(*check, spec, patience)?;
        print_result(title, &result, "FAIL", output)?;
        if let Err(Unmet::Wrong(_)) = result {
            failed += 1;
            if index == 0 {
                return Err(Failure::other(format!(
                    "{engine} does not get through the first check, so the others were not run"
                )));
            }
        }
    }

    writeln!(output, "Optional")?;
    let mut wrong = 0;
    for (title, check) in optional::CHECKS {
        let result = match run_one(*check, spec, patience)? {
            Err(Unmet::Wrong(mistake)) if mistake.is_a_polite_refusal() => Err(Unmet::NotOffered),
            result => result,
        };
        print_result(title, &result, "wrong", output)?;
        if let Err(Unmet::Wrong(_)) = result {
            wrong += 1;
        }
    }

    if failed > 0 {
        return Err(Failure::other(format!(
            "{engine} fails {failed} of the required checks"
        )));
    }
    writeln!(
        output,
        "{engine} can play under the referee. Optional commands that answer wrongly: {wrong}."
    )?;
    Ok(())
}

fn run_one(check: Check, spec: &EngineSpec, patience: Duration) -> Result<CheckResult, Failure> {
    let mut probe = Probe {
        client: Client::launch(system(), spec, patience)?,
    };
    let result = probe.set_options(spec).and_then(|()| check(&mut probe));
    if is_shutting_down() {
        // An engine that we killed has made no mistake.
        return Err(Failure::other("interrupted"));
    }
    Ok(result)
}

fn print_result(
    title: &str,
    result: &CheckResult,
    if_wrong: &str,
    output: &mut impl Write,
) -> std::io::Result<()> {
    match result {
        Ok(()) => writeln!(output, "  pass     {title}"),
        Err(Unmet::NotOffered) => writeln!(output, "  not offered: {title}"),
        Err(Unmet::Wrong(mistake)) => write!(output, "  {if_wrong:<9}{title}\n{mistake}"),
    }
}
