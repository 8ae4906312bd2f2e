//! What `diagnose` finds in a version's latest games, for its page.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::engine::host::lock;
use crate::games::arena::{ArenaError, DiagnosisView};
use crate::games::record::Record;
use crate::games::summary::GamePlace;
use crate::hosts::arena::priority::in_the_background;
use crate::hosts::arena::store::{Store, Stored};
use crate::hosts::diagnosis::Examiner;
use crate::hosts::failure::Failure;

/// The games that are reviewed: enough to tell habits, and few enough for some seconds.
const GAMES: u32 = 30;

pub(crate) struct Diagnoses {
    store: Arc<Store>,
    /// Each version's diagnosis, with the numbers of its games.
    made: Mutex<HashMap<String, (Vec<i64>, DiagnosisView)>>,
}

impl Diagnoses {
    pub(super) fn new(store: Arc<Store>) -> Diagnoses {
        Diagnoses {
            store,
            made: Mutex::default(),
        }
    }

    pub fn of(&self, name: &str) -> Stored<DiagnosisView> {
        let lines = self.store.tables().games_of(name, u32::MAX, GAMES)?;
        let numbers: Vec<i64> = lines.iter().map(|&(number, _)| number).collect();
        // A diagnosis is kept while it is about half of the latest games.
        let is_fresh = |earlier: &[i64]| {
            2 * numbers
                .iter()
                .filter(|number| earlier.contains(number))
                .count()
                > numbers.len()
        };
        if let Some((_, view)) = lock(&self.made)
            .get(name)
            .filter(|(earlier, _)| is_fresh(earlier))
        {
            return Ok(view.clone());
        }
        let view = in_the_background(|| examine(name, &lines))
            .map_err(|failure| ArenaError::Storage(failure.into()))?;
        if !numbers.is_empty() {
            lock(&self.made).insert(name.into(), (numbers, view.clone()));
        }
        Ok(view)
    }
}

fn examine(name: &str, lines: &[(i64, String)]) -> Result<DiagnosisView, Failure> {
    let mut examiner = Examiner::new(Some(name.into()), None).silent();
    for (number, line) in lines.iter().rev() {
        if let Ok(record) = Record::from_line(line) {
            examiner.add(
                record,
                &GamePlace {
                    game: *number as u64,
                    file: None,
                },
            )?;
        }
    }
    let findings = examiner
        .finish()?
        .pop()
        .map_or(Vec::new(), |diagnosis| diagnosis.findings());
    Ok(DiagnosisView {
        findings: findings
            .into_iter()
            .map(|group| (group.heading, group.lines))
            .collect(),
    })
}
