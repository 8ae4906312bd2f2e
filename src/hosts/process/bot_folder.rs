//! A grid bot may keep a game's state in files, so each game has a copy of its folder.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, path};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::engine::host::lock;
use crate::games::client::EngineSpec;
use crate::hosts::output::warn;

/// The most bytes that are copied. What does not fit is linked, as a model or an interpreter's
/// packages are only read.
const MOST_COPIED: u64 = 32 << 20;
/// The least size that a file counts as: making a file takes about as long as copying this many
/// bytes.
const LEAST_SIZE: u64 = 16 << 10;
/// The most links that are followed in a row, as links can run in a circle.
const MOST_LINKS_IN_A_ROW: usize = 40;
const PREFIX: &str = "dreadfish-game-";

/// What a bot's folder held when the bot was launched.
pub(super) struct BotFolder {
    original: PathBuf,
    /// The entries to copy. Each folder comes before what is in it.
    copied: Vec<DirEntry>,
    linked: Vec<PathBuf>,
}

/// A file or folder at the top of a bot's folder, with all that is in it.
struct Tree {
    root: PathBuf,
    entries: Vec<DirEntry>,
    size: u64,
}

impl Tree {
    /// Lists the tree at `root`, and stops as soon as it is too large to copy.
    fn measure(root: PathBuf) -> Tree {
        let mut entries = Vec::new();
        let mut size = 0;
        let walk = WalkDir::new(&root).follow_root_links(false);
        for entry in walk.into_iter().flatten() {
            size += entry
                .metadata()
                .map_or(0, |file| file.len())
                .max(LEAST_SIZE);
            if size > MOST_COPIED {
                break;
            }
            entries.push(entry);
        }
        Tree {
            root,
            entries,
            size,
        }
    }
}

impl BotFolder {
    pub fn survey(folder: &Path) -> io::Result<BotFolder> {
        let original = path::absolute(folder)?;
        let is_a_copy =
            |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with(PREFIX);
        let contents = fs::read_dir(&original)?
            .flatten()
            .filter(|entry| !is_a_copy(entry));
        let mut trees: Vec<Tree> = contents.map(|entry| Tree::measure(entry.path())).collect();
        trees.sort_by_key(|tree| tree.size);

        let mut survey = BotFolder {
            original,
            copied: Vec::new(),
            linked: Vec::new(),
        };
        let mut size = 0;
        for tree in trees {
            size += tree.size;
            if size <= MOST_COPIED {
                survey.copied.extend(tree.entries);
            } else {
                survey.linked.push(tree.root);
            }
        }
        survey.warn_of_links();
        Ok(survey)
    }

    fn warn_of_links(&self) {
        static WARNED_OF: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        if let Some(largest) = self.linked.last()
            && lock(&WARNED_OF).insert(self.original.clone())
        {
            warn(format!(
                "warning: a grid bot's folder is too large to copy whole, so all games share its {} largest parts, such as {}",
                self.linked.len(),
                largest.display()
            ));
        }
    }

    /// Makes a copy of the folder, which is deleted when it is dropped.
    pub fn copy(&self) -> io::Result<TempDir> {
        let mut builder = tempfile::Builder::new();
        // Other users may not be able to read the original.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let copy = builder.prefix(PREFIX).tempdir()?;
        let twin_of = |path: &Path| {
            copy.path()
                .join(path.strip_prefix(&self.original).unwrap_or(path))
        };
        // Links come last, as on Windows what they lead to has to be there.
        let (links, others): (Vec<_>, Vec<_>) = self
            .copied
            .iter()
            .partition(|entry| entry.path_is_symlink());
        for entry in others.into_iter().chain(links) {
            match self.copy_entry(entry, &twin_of(entry.path()), &copy) {
                // The bot could not have read the entry either.
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::NotFound | ErrorKind::PermissionDenied
                    ) => {}
                outcome => outcome?,
            }
        }
        for path in &self.linked {
            link(&self.target_in(&copy, path), &twin_of(path))?;
        }
        Ok(copy)
    }

    fn copy_entry(&self, entry: &DirEntry, twin: &Path, copy: &TempDir) -> io::Result<()> {
        let kind = entry.file_type();
        if kind.is_dir() {
            fs::create_dir(twin)
        } else if kind.is_file() {
            fs::copy(entry.path(), twin).map(drop)
        } else {
            link(&self.target_in(copy, entry.path()), twin)
        }
    }

    /// Where the twin of `path` has to lead. A link to something within the folder leads to the
    /// same thing in the `copy`, even if that is a file which the bot has yet to make.
    fn target_in(&self, copy: &TempDir, path: &Path) -> PathBuf {
        let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let mut targets = successors(Some(path.to_owned()), next)
            .skip(1)
            .take(MOST_LINKS_IN_A_ROW);
        match targets.find_map(|target| self.place_of(&target)) {
            Some(place) => copy.path().join(place),
            None => path.into(),
        }
    }

    /// How the bot is started in a `copy`. A path to a file in the folder must lead to the file's
    /// twin, however the path is spelled, and a path that leads out of the folder must still
    /// arrive.
    pub fn spec_in(&self, copy: &TempDir, spec: &EngineSpec) -> EngineSpec {
        let mut moved = spec.moved_to(copy.path());
        for word in moved.cmd.iter_mut().chain(&mut moved.args) {
            let is_indirect = Path::new(word).is_absolute() || Path::new(word).starts_with("..");
            let target = self.original.join(&*word);
            if is_indirect && target.exists() {
                let twin = self.place_of(&target).map(|place| copy.path().join(place));
                *word = twin
                    .filter(|twin| twin.is_file())
                    .unwrap_or(target)
                    .to_string_lossy()
                    .into();
            }
        }
        moved
    }

    /// The path of a `file` from the folder, if it lies within. The file itself may be a link.
    fn place_of(&self, file: &Path) -> Option<PathBuf> {
        let whole = match file.file_name() {
            Some(name) => file.parent()?.canonicalize().ok()?.join(name),
            None => file.canonicalize().ok()?,
        };
        let within = whole.strip_prefix(self.original.canonicalize().ok()?);
        Some(within.ok()?.into())
    }
}

#[cfg(unix)]
fn link(original: &Path, twin: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, twin)
}

/// Links without a symbolic link, which few users may make on Windows.
#[cfg(not(unix))]
fn link(original: &Path, twin: &Path) -> io::Result<()> {
    if !original.is_dir() {
        return fs::hard_link(original, twin).or_else(|_| fs::copy(original, twin).map(drop));
    }
    junction::create(original, twin)
}
