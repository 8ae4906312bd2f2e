//! An engine under test, and what is said when it does not pass.

use std::time::{Duration, Instant};

use super::mistakes;
use super::verdict::Mistake;
use crate::engine::player::ErrorCode;
use crate::engine::protocol::{Command, Reply, ReplyError, Verb};
use crate::engine::rules::Rules;
use crate::engine::text::Named;
use crate::games::client::{Client, Exchange, Fault};
use crate::games::forfeit::FaultKind;

/// How much longer a reply is awaited, to tell a slow engine from a silent one.
const GRACE: Duration = Duration::from_secs(10);
/// How long a line that is stuck in a buffer, or follows a stray one, gets to come out.
const MOMENT: Duration = Duration::from_secs(1);

pub(super) type CheckResult<T = ()> = Result<T, Unmet>;

pub(super) struct Check {
    pub title: &'static str,
    pub scope: Scope,
    /// Whether the later checks make no sense if this one fails.
    pub is_basic: bool,
    pub run: fn(&mut Probe) -> CheckResult,
}

/// The engines to which a check applies.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Every,
    /// All engines but grid bots.
    Protocol,
    /// The engines for which no rules are given.
    FreeChoice,
    GivenRules,
}

impl Check {
    pub const fn new(
        title: &'static str,
        scope: Scope,
        run: fn(&mut Probe) -> CheckResult,
    ) -> Check {
        Check {
            title,
            scope,
            is_basic: false,
            run,
        }
    }

    pub const fn basic(self) -> Check {
        Check {
            is_basic: true,
            ..self
        }
    }
}

/// Why a check did not pass.
pub(super) enum Unmet {
    /// The engine said that it cannot do this.
    NotOffered,
    Wrong {
        mistake: Box<Mistake>,
        /// The code of the reply, if that was a refusal.
        refusal: Option<ErrorCode>,
    },
}

impl Unmet {
    pub fn is_a_polite_refusal(&self) -> bool {
        matches!(
            self,
            Unmet::Wrong {
                refusal: Some(ErrorCode::Unknown | ErrorCode::Unsupported),
                ..
            }
        )
    }
}

pub(super) struct Probe {
    pub client: Client,
    /// The rules that the engine is to play, once they are known.
    pub rules: Option<Rules>,
    /// A grid bot may be one for a single player, which places no fleet.
    pub may_lack_a_fleet: bool,
    /// Whether the engine's rules are only a guess, which its fleet may correct.
    pub has_guessed_rules: bool,
    /// What a bot that places no fleet did when it was asked for one.
    pub lack_of_fleet: Option<String>,
    per_move: Duration,
    has_answered: bool,
    pub has_been_silent: bool,
    pub has_ended: bool,
}

impl Probe {
    pub fn new(client: Client, rules: Option<Rules>, per_move: Duration) -> Probe {
        Probe {
            client,
            rules,
            per_move,
            may_lack_a_fleet: false,
            has_guessed_rules: false,
            lack_of_fleet: None,
            has_answered: false,
            has_been_silent: false,
            has_ended: false,
        }
    }

    /// The rules for a check that could be made under any rules.
    pub fn own_rules(&self) -> Rules {
        self.rules.unwrap_or(Rules::CLASSIC)
    }

    /// Sends a line and reads the reply with `accept`, which `expected` describes.
    pub fn ask<T>(
        &mut self,
        line: &str,
        expected: &str,
        accept: impl FnOnce(Reply) -> Option<T>,
    ) -> CheckResult<T> {
        let reply = match self.client.exchange(line.into(), self.patience_for(line)) {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => return Err(self.unreadable(&error, expected)),
            Err(fault) => return Err(self.failed(&fault, expected)),
        };
        self.has_answered = true;
        let refusal = match reply {
            Reply::Refusal { code, .. } => code,
            _ => None,
        };
        accept(reply).ok_or_else(|| Unmet::Wrong {
            mistake: self.mistake(expected, None),
            refusal,
        })
    }

    /// How long the reply to `line` is waited for, which is as long as a match allows.
    fn patience_for(&self, line: &str) -> Duration {
        match line.split(' ').next().and_then(Verb::from_name) {
            Some(Verb::Go | Verb::Result) => self.per_move,
            _ => self.client.patience,
        }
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

    /// Starts a game. An engine may refuse any rules but its own.
    pub fn new_game(&mut self, rules: Rules) -> CheckResult {
        match self.expect(&Command::NewGame(rules).to_string(), "ok") {
            Err(Unmet::Wrong {
                refusal: Some(ErrorCode::Unsupported),
                ..
            }) if self.rules != Some(rules) => Err(Unmet::NotOffered),
            Err(Unmet::Wrong {
                mut mistake,
                refusal: refusal @ Some(_),
            }) if self.rules.is_none() => {
                mistake.likely = Some(mistakes::OTHER_RULES.into());
                Err(Unmet::Wrong { mistake, refusal })
            }
            result => result,
        }
    }

    /// The failure of a check whose last reply was not the one `expected`.
    pub fn wrong(&self, expected: &str, likely_cause: Option<&str>) -> Unmet {
        Unmet::Wrong {
            mistake: self.mistake(expected, likely_cause),
            refusal: None,
        }
    }

    fn mistake(&self, expected: &str, likely_cause: Option<&str>) -> Box<Mistake> {
        let Exchange { read, printed } = self.client.last_exchange();
        let is_a_grid = read != self.client.last_sent();
        let expected = match expected.split(' ').next() {
            Some("bestshot") if is_a_grid => "r c",
            Some("ok" | "fleet") if is_a_grid => "a line for each ship: r c, or r1 c1:r2 c2",
            _ => expected,
        };
        Box::new(Mistake {
            sent: read,
            got: printed.unwrap_or("nothing".into()),
            expected: expected.into(),
            likely: likely_cause.map(str::to_owned),
            stderr: Vec::new(),
        })
    }

    fn unreadable(&mut self, error: &ReplyError, expected: &str) -> Unmet {
        // A banner may come long before the engine is ready.
        let patience = if self.has_answered {
            MOMENT
        } else {
            self.client.patience
        };
        let is_followed =
            matches!(error, ReplyError::Unknown(_)) && self.client.listen(patience).is_some();
        let sent = self.client.last_sent();
        let got = self.client.last_received().unwrap_or_default();
        let cause = mistakes::in_unreadable_line(sent, got, expected, error, is_followed);
        self.wrong(expected, Some(&cause))
    }

    pub fn failed(&mut self, fault: &Fault, expected: &str) -> Unmet {
        let cause = (fault.kind() == FaultKind::Timeout).then(|| self.why_silent());
        let mut mistake = self.mistake(expected, cause.as_deref());
        mistake.got = fault.to_string();
        mistake.stderr = fault.stderr().to_vec();
        Unmet::Wrong {
            mistake,
            refusal: None,
        }
    }

    fn why_silent(&mut self) -> String {
        self.has_been_silent = true;
        let allowed = self.patience_for(self.client.last_sent());
        let overdue = Instant::now();
        if self.client.listen(GRACE).is_some() {
            return mistakes::slowness(allowed + overdue.elapsed(), allowed);
        }
        let waited = allowed + overdue.elapsed();
        // A reply that is stuck in a buffer comes out when the engine's input ends.
        self.client.hang_up();
        match self.client.listen(MOMENT) {
            Some(_) => mistakes::NO_FLUSH.into(),
            None => mistakes::silence(waited),
        }
    }
}
