//! A grid bot may keep a game's state in files, so its folder serves one game at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use crate::engine::host::lock;
use crate::engine::text::{join, quote};
use crate::games::client::{BotFormat, EngineSpec};
use crate::games::side::{BySide, Side};
use crate::hosts::output::warn;

pub(super) struct GridFolders {
    locks: Vec<Mutex<()>>,
    /// Which of those each grid bot needs, by its place among the engines.
    lock_of: BTreeMap<usize, usize>,
}

impl GridFolders {
    /// Warns of a folder that two bots share.
    pub fn new(engines: &[EngineSpec]) -> GridFolders {
        let mut bots_in: BTreeMap<PathBuf, Vec<usize>> = BTreeMap::new();
        for (engine, spec) in engines.iter().enumerate() {
            if spec.format == BotFormat::Grid {
                let dir = spec.folder();
                let folder = dir.canonicalize().unwrap_or(dir);
                bots_in.entry(folder).or_default().push(engine);
            }
        }
        let mut lock_of = BTreeMap::new();
        for (index, bots) in bots_in.values().enumerate() {
            lock_of.extend(bots.iter().map(|&engine| (engine, index)));
            if bots.len() > 1 {
                let names = join(
                    bots.iter().map(|&engine| quote(&engines[engine].name)),
                    ", ",
                );
                warn(format!(
                    "warning: the grid bots {names} share a folder; if they keep files, give each its own dir"
                ));
            }
        }
        GridFolders {
            locks: bots_in.keys().map(|_| Mutex::default()).collect(),
            lock_of,
        }
    }

    /// Waits until the folders of these `engines` are free.
    pub fn hold(&self, engines: BySide<usize>) -> Vec<MutexGuard<'_, ()>> {
        // All take them in one order, so that no two wait for each other.
        let needed: BTreeSet<&usize> = Side::BOTH
            .iter()
            .filter_map(|&side| self.lock_of.get(&engines[side]))
            .collect();
        needed
            .into_iter()
            .map(|&index| lock(&self.locks[index]))
            .collect()
    }
}
