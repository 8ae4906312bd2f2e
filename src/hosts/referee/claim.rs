//! Keeps two referees from playing the same games into one file. The file's own lock is held only
//! for a line at a time, so these are on files beside it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::schedule::Shard;
use crate::hosts::failure::Failure;

/// It lasts until it is dropped, or the process ends in any way.
pub(super) struct Claim(Vec<(PathBuf, File)>);

impl Claim {
    /// A match that `resumes` needs its games for itself. Any other only makes itself known.
    pub fn new(record: &Path, shard: Shard, resumes: bool) -> Result<Claim, Failure> {
        let mut claim = Claim(Vec::new());
        let target = fs::canonicalize(record).unwrap_or_else(|_| record.into());
        if target.exists() && !target.is_file() {
            return Ok(claim);
        }
        let mut parts = vec![(String::new(), resumes && shard == Shard::WHOLE)];
        if shard != Shard::WHOLE {
            parts.push((format!(".{}-{}", shard.number, shard.count), resumes));
        }
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        for (part, is_exclusive) in parts {
            let is_free = claim.take(
                target.with_file_name(format!(".{name}{part}.lock")),
                is_exclusive,
            );
            if !is_free && resumes {
                let cause =
                    "another match is playing into this file; resume it once that has ended";
                return Err(Failure::in_file(record, cause));
            }
        }
        Ok(claim)
    }

    /// Where no lock can be made, nobody is known to be in the way.
    fn take(&mut self, path: PathBuf, is_exclusive: bool) -> bool {
        let Ok(file) = File::create(&path) else {
            return true;
        };
        let outcome = if is_exclusive {
            file.try_lock()
        } else {
            file.try_lock_shared()
        };
        self.0.push((path, file));
        !matches!(outcome, Err(TryLockError::WouldBlock))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        for (path, file) in &self.0 {
            let _ = file.unlock();
            // The last to leave tidies up.
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                let _ = fs::remove_file(path);
            }
        }
    }
}
