//! Runs the checks on one engine.

use std::io;
use std::time::Duration;

use super::probe::{Check, Probe, Scope, Unmet};
use super::verdict::{CheckMark, CheckedPoint, EngineVerdict};
use super::{optional, required};
use crate::engine::rules::Rules;
use crate::engine::text::printable;
use crate::games::client::{Client, EngineSpec, LaunchError, StartError};
use crate::hosts::failure::Failure;
use crate::hosts::process::is_shutting_down;
use crate::hosts::system::system;

/// Each silence costs a long wait, so after this many the other checks are not run.
const MOST_SILENCES: usize = 2;

/// What every engine is held to.
pub(crate) struct Suite {
    /// The rules that an engine has to play. Without any, it may choose among the presets.
    pub rules: Option<Rules>,
    /// The time allowed for `go` and for `result`.
    pub per_move: Duration,
    /// The time allowed for every other reply.
    pub startup: Duration,
}

/// The checks of one engine, while they run.
struct Examination<'a> {
    suite: &'a Suite,
    spec: &'a EngineSpec,
    /// As in a match, one process serves until it fails.
    probe: Option<Probe>,
    /// The rules that the engine was told to play, or has shown that it plays.
    rules: Option<Rules>,
    name: String,
    silences: usize,
    lack_of_fleet: Option<String>,
}

impl Suite {
    /// Runs the checks, and gives each to `show` as it ends. An error is not the engine's fault.
    pub fn run(
        &self,
        spec: &EngineSpec,
        mut show: impl FnMut(&CheckedPoint) -> io::Result<()>,
    ) -> Result<EngineVerdict, Failure> {
        let rules = self.rules.or(spec.format.usual_rules());
        let applies = |check: &&Check| match check.scope {
            Scope::Every => true,
            Scope::Protocol => spec.format.reads_commands(),
            Scope::FreeChoice => rules.is_none(),
            Scope::GivenRules => rules.is_some(),
        };
        let mut examination = Examination {
            suite: self,
            spec,
            probe: None,
            rules,
            name: spec.name.clone(),
            silences: 0,
            lack_of_fleet: None,
        };
        let required = required::CHECKS
            .iter()
            .filter(applies)
            .map(|check| (check, true));
        let optional = optional::CHECKS
            .iter()
            .filter(applies)
            .map(|check| (check, false));

        let mut checks = Vec::new();
        let mut is_cut_short = false;
        for (check, required) in required.chain(optional) {
            let mark = match examination.run(check, required) {
                Ok(mark) => mark,
                Err(
                    error @ StartError::CannotRun {
                        cause: LaunchError::System(_),
                        ..
                    },
                ) => return Err(error.into()),
                Err(error) => {
                    return Ok(EngineVerdict {
                        name: spec.name.clone(),
                        passes: false,
                        verdict: error.to_string(),
                        checks,
                    });
                }
            };
            if is_shutting_down() {
                // An engine that we killed has made no mistake.
                return Err(Failure::other("interrupted"));
            }
            let point = CheckedPoint {
                title: check.title,
                required,
                mark,
            };
            show(&point)?;
            is_cut_short =
                point.has_failed() && (check.is_basic || examination.silences >= MOST_SILENCES);
            checks.push(point);
            if is_cut_short {
                break;
            }
        }
        let restriction = examination.restriction();
        Ok(verdict(
            examination.name,
            &restriction,
            checks,
            is_cut_short,
        ))
    }
}

fn verdict(
    name: String,
    restriction: &str,
    checks: Vec<CheckedPoint>,
    is_cut_short: bool,
) -> EngineVerdict {
    let failed = |required| {
        checks
            .iter()
            .filter(|point| point.required == required && point.has_failed())
            .count()
    };
    let shown = printable(&name);
    let mut verdict = match failed(true) {
        0 => format!(
            "{shown} can play under the referee{restriction}. Optional commands that answer wrongly: {}.",
            failed(false)
        ),
        count => format!("{shown} fails {count} of the required checks."),
    };
    if is_cut_short {
        verdict += " The checks after the last failure were not run.";
    }
    EngineVerdict {
        passes: failed(true) == 0,
        name,
        verdict,
        checks,
    }
}

impl Examination<'_> {
    /// What a match must be like for the engine to play, if the usual match will not do.
    fn restriction(&self) -> String {
        let mut restriction = String::new();
        if let Some(rules) = self
            .rules
            .filter(|&rules| self.suite.rules.is_none() && rules != Rules::CLASSIC)
        {
            restriction += &format!(", with --rules '{}'", rules.short_name());
        }
        if let Some(cause) = &self.lack_of_fleet {
            restriction += &format!(
                ", but only alone or under --fleets, as it places no fleet ({})",
                printable(cause)
            );
        }
        restriction
    }
    fn run(&mut self, check: &Check, required: bool) -> Result<CheckMark, StartError> {
        let (mut probe, opening) = match self.probe.take() {
            Some(probe) => (probe, Ok(())),
            None => self.start()?,
        };
        let result = opening.and_then(|()| (check.run)(&mut probe));
        self.rules = probe.rules;
        self.lack_of_fleet = probe.lack_of_fleet.take().or(self.lack_of_fleet.take());
        if probe.client.abilities.name.is_some() {
            self.name = self.spec.name_given(&probe.client.abilities);
        }
        self.silences += usize::from(probe.has_been_silent);
        let mark = match result {
            Ok(()) => CheckMark::Pass,
            Err(Unmet::NotOffered) => CheckMark::NotOffered,
            Err(unmet) if !required && unmet.is_a_polite_refusal() => CheckMark::NotOffered,
            Err(Unmet::Wrong { mistake, .. }) => return Ok(CheckMark::Fail(mistake)),
        };
        self.probe = (!probe.has_ended).then_some(probe);
        Ok(mark)
    }

    /// Starts the engine. Without options there is no handshake, as a bot must do without one.
    fn start(&self) -> Result<(Probe, Result<(), Unmet>), StartError> {
        let client = Client::launch(system(), self.spec, self.suite.startup)?;
        let mut probe = Probe::new(client, self.rules, self.suite.per_move);
        let format = self.spec.format;
        probe.may_lack_a_fleet = format.may_lack_a_fleet();
        probe.has_guessed_rules = format.usual_rules().is_some() && self.suite.rules.is_none();
        let mut opening = Ok(());
        if self.spec.option_commands().next().is_some() {
            match probe.client.greet(self.spec) {
                Ok(()) => {}
                Err(StartError::Fault(fault) | StartError::DiedAtStart(fault)) => {
                    opening = Err(probe.failed(
                        &fault,
                        "ubiok 1 or error unknown to ubi, and ok to each option",
                    ));
                }
                Err(error) => return Err(error),
            }
        }
        Ok((probe, opening))
    }
}
