//! What the checks have found, as text and as JSON.

use std::fmt;

use serde::Serialize;

use crate::engine::text::{excerpt, printable};
use crate::hosts::output::with_stderr;

const JSON_VERSION: u32 = 1;
const LONGEST_SHOWN: usize = 400;
const INDENT: &str = "           ";

#[derive(Serialize)]
pub(super) struct Mistake {
    pub sent: String,
    pub got: String,
    pub expected: String,
    pub likely: Option<String>,
    /// The last lines of the engine's standard error, if no reply came.
    pub stderr: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "result", rename_all = "kebab-case")]
pub(super) enum CheckMark {
    Pass,
    /// The engine said that it cannot do this.
    NotOffered,
    Fail(Box<Mistake>),
}

#[derive(Serialize)]
pub(crate) struct CheckedPoint {
    pub(super) title: &'static str,
    pub required: bool,
    #[serde(flatten)]
    pub(super) mark: CheckMark,
}

/// What the checks have found of one engine.
#[derive(Serialize)]
pub(crate) struct EngineVerdict {
    pub name: String,
    pub passes: bool,
    /// A sentence that sums up the checks.
    pub verdict: String,
    pub checks: Vec<CheckedPoint>,
}

#[derive(Serialize)]
pub(crate) struct Verdicts {
    version: u32,
    pub engines: Vec<EngineVerdict>,
}

impl Verdicts {
    pub fn new() -> Verdicts {
        Verdicts {
            version: JSON_VERSION,
            engines: Vec::new(),
        }
    }
}

impl CheckedPoint {
    pub fn has_failed(&self) -> bool {
        matches!(self.mark, CheckMark::Fail(_))
    }
}

/// The text has no line end after it.
impl fmt::Display for CheckedPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = self.title;
        match &self.mark {
            CheckMark::Pass => write!(f, "  pass     {title}"),
            CheckMark::NotOffered => write!(f, "  not offered: {title}"),
            CheckMark::Fail(mistake) if self.required => write!(f, "  FAIL     {title}{mistake}"),
            CheckMark::Fail(mistake) => write!(f, "  wrong    {title}{mistake}"),
        }
    }
}

/// Each line starts with a line end.
impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = [
            ("sent", &self.sent),
            ("got", &self.got),
            ("expected", &self.expected),
        ];
        for (label, text) in lines {
            write!(f, "\n{INDENT}{label:<9}{}", excerpt(text, LONGEST_SHOWN))?;
        }
        if let Some(cause) = &self.likely {
            write!(f, "\n{INDENT}{:<9}{}", "likely", printable(cause))?;
        }
        f.write_str(&with_stderr("", &self.stderr).replace("\n    ", &format!("\n{INDENT}")))
    }
}
