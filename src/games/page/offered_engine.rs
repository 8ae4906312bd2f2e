use std::sync::Mutex;

use super::error::ActionError;
use crate::engine::host::lock;
use crate::engine::protocol::OptionName;
use crate::games::analysis::Analyst;
use crate::games::client::{EngineSpec, Launcher};
use crate::games::engines::{ServiceError, start_engine};
use crate::games::record::{PlayerKind, Record};
use crate::games::resuming::Rival;
use crate::games::side::Side;

/// An engine that the page may play against, and ask.
pub(super) struct OfferedEngine {
    pub spec: EngineSpec,
    pub has_levels: bool,
    /// What records call it, before any level.
    name: String,
    /// As many as have ever been needed at once. One that fails is dropped.
    idle_analysts: Mutex<Vec<Analyst>>,
}

impl OfferedEngine {
    /// Starts it once, so that a bad one shows before the page opens.
    pub fn new(
        launcher: &'static dyn Launcher,
        spec: EngineSpec,
    ) -> Result<OfferedEngine, ServiceError> {
        let client = start_engine(launcher, &spec, None, None)?;
        let has_levels = client.abilities.has_option(OptionName::Level)
            && spec.option(OptionName::Level).is_none();
        let name = spec.name_given(&client.abilities);
        client.quit();
        Ok(OfferedEngine {
            spec,
            has_levels,
            name,
            idle_analysts: Mutex::default(),
        })
    }

    /// To take the seat again, if it is the outside engine that played `side`.
    pub fn rival_in(&self, record: &Record, side: Side) -> Option<Rival> {
        let level = record.players[side].level.filter(|_| self.has_levels);
        let name = match level {
            Some(level) => format!("{} {level}", self.name),
            None => self.name.clone(),
        };
        let is_it = record.players[side].kind == PlayerKind::Program && record.names[side] == name;
        let spec = self.spec.clone();
        is_it.then_some(Rival::Engine { spec, level })
    }

    pub fn with_analyst<T>(
        &self,
        launcher: &'static dyn Launcher,
        work: impl FnOnce(&mut Analyst) -> Result<T, ServiceError>,
    ) -> Result<T, ActionError> {
        let idle = lock(&self.idle_analysts).pop();
        let mut analyst = match idle {
            Some(analyst) => analyst,
            None => Analyst::asking(&self.spec, launcher)?,
        };
        let outcome = work(&mut analyst)?;
        lock(&self.idle_analysts).push(analyst);
        Ok(outcome)
    }
}
