//! An engine under test, and what is said when it does not pass.

use std::fmt;
use std::time::Duration;

use super::mistakes;
use crate::engine::player::ErrorCode;
use crate::engine::protocol::{Command, Reply};
use crate::engine::rules::Rules;
use crate::engine::text::excerpt;
use crate::games::client::{Client, EngineSpec, Fault};
use crate::games::forfeit::FaultKind;

/// How long a reply that is stuck in a buffer gets to come out.
const FLUSH_PATIENCE: Duration = Duration::from_secs(1);
const LONGEST_SHOWN: usize = 400;

pub(super) type Check = fn(&mut Probe) -> CheckResult;
pub(super) type CheckResult<T = ()> = Result<T, Unmet>;

/// Why a check did not pass.
pub(super) enum Unmet {
    /// The engine said that it cannot do this.
    NotOffered,
    Wrong(Mistake),
}

pub(super) struct Mistake {
    sent: String,
    got: String,
    expected: String,
    likely_cause: Option<&'static str>,
    /// The code of the reply, if that was a refusal.
    refusal: Option<ErrorCode>,
}

impl Mistake {
    pub fn is_a_polite_refusal(&self) -> bool {
        matches!(
            self.refusal,
            Some(ErrorCode::Unknown | ErrorCode::Unsupported)
        )
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |label: &str, text: &str| {
            writeln!(f, "           {label:<9}{}", excerpt(text, LONGEST_SHOWN))
        };
        line("sent", &self.sent)?;
        line("got", &self.got)?;
        line("expected", &self.expected)?;
        self.likely_cause
            .map_or(Ok(()), |cause| line("likely", cause))
    }
}

/// A fresh engine, which has had no handshake.
pub(super) struct Probe {
    pub client: Client,
}

impl Probe {
    /// Sends a line and reads the reply with `accept`, which `expected` describes.
    pub fn ask<T>(
        &mut self,
        line: &str,
        expected: &str,
        accept: impl FnOnce(Reply) -> Option<T>,
    ) -> CheckResult<T> {
        let reply = match self.client.exchange(line.into(), self.client.patience) {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => {
                let got = self.client.last_received().unwrap_or_default();
                let likely_cause = mistakes::in_unreadable_line(line, got, &error);
                return Err(self.wrong(expected, Some(likely_cause)));
            }
            Err(fault) => return Err(self.no_reply(&fault, expected)),
        };
        let refusal = match reply {
            Reply::Refusal { code, .. } => code,
            _ => None,
        };
        accept(reply).ok_or_else(|| {
            Unmet::Wrong(Mistake {
                refusal,
                ..self.mistake(expected, None)
            })
        })
    }

    pub fn expect(&mut self, line: &str, expected: &str) -> CheckResult {
        let wanted = expected.parse().ok();
        self.ask(line, expected, |reply| {
            (Some(reply) == wanted).then_some(())
        })
    }

    pub fn expect_refusal(&mut self, line: &str, wanted: ErrorCode) -> CheckResult {
        self.ask(line, &format!("error {wanted} ..."), |reply| match reply {
            Reply::Refusal { code, .. } if code == Some(wanted) => Some(()),
            _ => None,
        })
    }

    pub fn set_options(&mut self, spec: &EngineSpec) -> CheckResult {
        for (_, line) in spec.option_commands() {
            self.expect(&line, "ok")?;
        }
        Ok(())
    }

    /// An engine may refuse any rules.
    pub fn new_game(&mut self, rules: Rules) -> CheckResult {
        match self.expect(&Command::NewGame(rules).to_string(), "ok") {
            Err(Unmet::Wrong(mistake)) if mistake.refusal == Some(ErrorCode::Unsupported) => {
                Err(Unmet::NotOffered)
            }
            result => result,
        }
    }

    /// The last reply was not the one `expected`.
    pub fn wrong(&self, expected: &str, likely_cause: Option<&'static str>) -> Unmet {
        Unmet::Wrong(self.mistake(expected, likely_cause))
    }

    fn mistake(&self, expected: &str, likely_cause: Option<&'static str>) -> Mistake {
        Mistake {
            sent: self.client.last_sent().into(),
            got: self.client.last_received().unwrap_or("nothing").into(),
            expected: expected.into(),
            likely_cause,
            refusal: None,
        }
    }

    fn no_reply(&mut self, fault: &Fault, expected: &str) -> Unmet {
        let mut likely_cause = None;
        if fault.kind() == FaultKind::Timeout {
            // A reply that is stuck in a buffer comes out when the engine's input ends.
            let last_word = self
                .client
                .hang_up(self.client.patience.min(FLUSH_PATIENCE));
            likely_cause = Some(if last_word.is_some() {
                mistakes::NO_FLUSH
            } else {
                mistakes::SILENCE
            });
        }
        Unmet::Wrong(Mistake {
            got: format!("no reply: {fault}"),
            ..self.mistake(expected, likely_cause)
        })
    }
}
