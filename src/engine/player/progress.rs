//! Signs of life from a long search.

use std::sync::Mutex;
use std::time::Duration;

use crate::engine::host::{Host, lock};
use crate::engine::strategy::Lookahead;

/// A search that is over sooner reports nothing.
const INTERVAL: Duration = Duration::from_millis(250);

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchProgress {
    /// Since it began.
    pub time: Duration,
    /// The deepest look ahead that it has finished, if few enough layouts are left for one.
    pub lookahead: Option<Lookahead>,
}

/// Any thread of a search may call it.
pub(crate) type Reporter<'a> = &'a (dyn Fn(SearchProgress) + Sync);

/// Calls a reporter at intervals, for as long as it is polled.
pub(super) struct Pulse<'a> {
    host: &'a dyn Host,
    reporter: Reporter<'a>,
    started: Duration,
    last: Mutex<SearchProgress>,
}

impl<'a> Pulse<'a> {
    pub fn new(host: &'a dyn Host, reporter: Reporter<'a>) -> Pulse<'a> {
        Pulse {
            host,
            reporter,
            started: host.now(),
            last: Mutex::new(SearchProgress {
                time: Duration::ZERO,
                lookahead: None,
            }),
        }
    }

    /// Threads finish their depths in any order.
    pub fn note(&self, lookahead: Lookahead) {
        let deepest = &mut lock(&self.last).lookahead;
        if deepest.is_none_or(|deepest| deepest.depth < lookahead.depth) {
            *deepest = Some(lookahead);
        }
    }

    pub fn poll(&self) {
        let time = self.host.now() - self.started;
        let mut last = lock(&self.last);
        if time >= last.time + INTERVAL {
            last.time = time;
            (self.reporter)(*last);
        }
    }
}
