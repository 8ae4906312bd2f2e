//! The module behind the site: each line is an action of the browser board, and each is JSON.

use std::sync::{Arc, LazyLock};

use serde::Serialize;
use serde_json::Value;

use super::imports::{JavaScript, host, progress, reply};
use crate::games::client::{EngineSpec, LaunchError, Launcher, Link};
use crate::games::page::{Answered, Archive, ErrorView, Page, Storing, read_action};
use crate::games::record::Record;

static PAGE: LazyLock<Page> = LazyLock::new(|| {
    let engines = vec![EngineSpec::dreadfish()];
    Page::new(host(), engines, None, Arc::new(JavaScript))
        .expect("Dreadfish runs within the module")
});

#[derive(Serialize)]
#[serde(untagged)]
enum ActionOutcome {
    Done {
        view: Box<Answered>,
    },
    Failed {
        #[serde(flatten)]
        error: ErrorView,
        missing: bool,
    },
}

#[derive(Serialize)]
struct FollowedGame<'a> {
    id: &'a str,
    record: String,
}

/// The line is `{"action": NAME, "request": OBJECT}`. No action can be stopped.
pub(super) fn answer(line: &str, _can_stop: bool) {
    let mut call: Value = serde_json::from_str(line).unwrap_or_default();
    let request = call.get_mut("request").map(Value::take).unwrap_or_default();
    let action = read_action(call["action"].as_str().unwrap_or_default(), request);
    let outcome = match action.and_then(|action| PAGE.answer(action)) {
        Ok(view) => ActionOutcome::Done { view: view.into() },
        Err(error) => ActionOutcome::Failed {
            error: error.view(),
            missing: error.is_not_found(),
        },
    };
    let line = json(&outcome);
    reply(line.as_ptr(), line.len());
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a view has only strings, numbers and lists")
}

impl Launcher for JavaScript {
    fn launch(&self, _: &EngineSpec) -> Result<Box<dyn Link>, LaunchError> {
        Err(LaunchError::System("a browser runs no programs".into()))
    }

    fn date(&self) -> u64 {
        (super::imports::date() / 1000.0) as u64
    }
}

/// A page can be closed at any moment, so it is handed the game to store after every move.
impl Archive for JavaScript {
    fn follow(&self, id: &str, record: &Record) -> Storing {
        let record = record.to_line();
        let line = json(&FollowedGame { id, record });
        progress(line.as_ptr(), line.len());
        Ok(())
    }
}
