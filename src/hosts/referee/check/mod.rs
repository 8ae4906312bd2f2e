//! The compliance suite: does an engine speak the protocol, and if not, why not?

mod optional;
mod required;

use std::fmt;
use std::io::Write;
use std::time::Duration;

use crate::engine::protocol::Reply;
use crate::engine::text::printable;
use crate::hosts::client::{Client, EngineSpec, Fault, FaultKind, is_shutting_down};
use crate::hosts::support::Failure;

/// Why a check did not pass.
enum Problem {
    /// The engine said that it cannot play the rules.
    NotOffered,
    Wrong(Mistake),
}

struct Mistake {
    sent: String,
    got: String,
    expected: String,
    cause: Option<&'static str>,
}

impl Mistake {
    fn is_a_polite_refusal(&self) -> bool {
        matches!(self.got.parse(), Ok(Reply::Refusal { code, .. }) if code == Some(crate::engine::player::ErrorCode::Unknown) || code == Some(crate::engine::player::ErrorCode::Unsupported))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = [
            ("sent", &*self.sent),
            ("got", &self.got),
            ("expected", &self.expected),
        ];
        for (label, text) in facts
            .into_iter()
            .chain(self.cause.map(|cause| ("likely", cause)))
        {
            writeln!(
                f,
                "           {label:<9}{}",
                printable(&text.chars().take(400).collect::<String>())
            )?;
        }
        Ok(())
    }
}

type Outcome<T = ()> = Result<T, Problem>;
type Check = (&'static str, fn(&mut Probe) -> Outcome);

/// A fresh engine under test.
struct Probe {
    client: Client,
}

impl Probe {
    /// Sends a line and reads the reply with `accept`, which `expected` describes.
    fn ask<T>(
        &mut self,
        line: &str,
        expected: &str,
        accept: impl FnOnce(Reply) -> Option<T>,
    ) -> Outcome<T> {
        let patience = self.client.patience;
        let text = self
            .client
            .ask_for_line(line, patience)
            .map_err(|fault| self.no_reply(&fault, expected))?;
        let reply = text.parse::<Reply>();
        let lacks = line.starts_with("newgame")
            && matches!(&reply, Ok(Reply::Refusal { code, .. }) if *code == Some(crate::engine::player::ErrorCode::Unsupported));
        let cause = match &reply {
            Err(_) if text.trim().eq_ignore_ascii_case(line) || text.starts_with('>') => {
                Some("it echoes its input or prints a prompt")
            }
            Err(_)
                if ["bestshot", "fleet"]
                    .iter()
                    .any(|word| text.starts_with(word)) =>
            {
                Some("numbers go bare, with single spaces, and a comma only between ships")
            }
            Err(_) => Some(
                "standard output is for replies alone; a banner or debugging text goes to standard error",
            ),
            Ok(_) => None,
        };
        reply.ok().and_then(accept).ok_or_else(|| {
            if lacks {
                Problem::NotOffered
            } else {
                self.wrong(expected, cause)
            }
        })
    }

    fn expect(&mut self, line: &str, expected: &str) -> Outcome {
        let wanted = expected.parse::<Reply>().ok();
        self.ask(line, expected, |reply| {
            (Some(reply) == wanted).then_some(())
        })
    }

    fn expect_error(&mut self, line: &str, wanted: &str) -> Outcome {
        self.ask(line, &format!("error {wanted} ..."), |reply| {
            matches!(reply, Reply::Refusal { code, .. } if code.is_some_and(|code| code.to_string() == wanted)).then_some(())
        })
    }

    fn wrong(&self, expected: &str, cause: Option<&'static str>) -> Problem {
        let (sent, got) = self.client.exchange();
        Problem::Wrong(Mistake {
            sent: sent.into(),
            got: got.unwrap_or("nothing").into(),
            expected: expected.into(),
            cause,
        })
    }

    /// A reply that is stuck in a buffer comes out when the engine's input ends.
    fn no_reply(&mut self, fault: &Fault, expected: &str) -> Problem {
        let cause = (fault.kind == FaultKind::Timeout).then(|| {
            match self.client.hang_up(self.client.patience.min(Duration::from_secs(1))) {
                (Some(_), _) => "no flush: the reply came only when its input ended. Flush after every line",
                (None, _) => "no flush, or no answer to an unknown command. Every command gets one line, flushed",
            }
        });
        Problem::Wrong(Mistake {
            sent: self.client.exchange().0.into(),
            got: format!("no reply: {fault}"),
            expected: expected.into(),
            cause,
        })
    }
}

/// Runs every check on a process of its own. Fails if a required one does.
pub(crate) fn run(
    spec: &EngineSpec,
    patience: Duration,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let mut failed = [0; 2];
    let parts = [
        ("Required", "FAIL ", required::CHECKS),
        ("Optional", "wrong", optional::CHECKS),
    ];
    for (part, (title, mark, checks)) in parts.into_iter().enumerate() {
        writeln!(output, "{title}")?;
        for (index, (name, check)) in checks.iter().enumerate() {
            let mut probe = Probe {
                client: Client::spawn(spec, patience, None).map_err(Failure::other)?,
            };
            let mut options = spec
                .options
                .iter()
                .map(|(name, value)| format!("setoption name {name} value {value}"));
            let outcome = options
                .try_for_each(|line| probe.expect(&line, "ok"))
                .and_then(|()| check(&mut probe));
            if is_shutting_down() {
                return Ok(());
            }
            match outcome {
                Ok(()) => writeln!(output, "  pass     {name}")?,
                Err(Problem::Wrong(mistake)) if part == 0 || !mistake.is_a_polite_refusal() => {
                    failed[part] += 1;
                    write!(output, "  {mark}    {name}\n{mistake}")?;
                    if (part, index) == (0, 0) {
                        return Err(Failure::other(format!(
                            "{} does not get through the first check, so the others were not run",
                            spec.name
                        )));
                    }
                }
                Err(_) => writeln!(output, "  not offered: {name}")?,
            }
        }
    }
    match failed {
        [0, wrong] => Ok(writeln!(
            output,
            "{} can play under the referee. Optional commands that answer wrongly: {wrong}.",
            spec.name
        )?),
        [required, _] => Err(Failure::other(format!(
            "{} fails {required} of the required checks",
            spec.name
        ))),
    }
}
