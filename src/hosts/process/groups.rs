//! Each child has a process group of its own, so that nothing that it starts outlives us.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use std::{io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::engine::host::lock;

/// A child, with all that it has started.
pub(super) type ProcessGroup = Mutex<Box<dyn ChildWrapper>>;

const BUSY_TRIES: usize = 20;
const BUSY_PAUSE: Duration = Duration::from_millis(5);

static GROUPS: Mutex<Vec<Weak<ProcessGroup>>> = Mutex::new(Vec::new());
static SHUTTING_DOWN: AtomicBool = AtomicBool::new(false);

pub(super) fn spawn_group(mut command: CommandWrap) -> io::Result<Arc<ProcessGroup>> {
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command
        .wrap(process_wrap::std::JobObject)
        .wrap(OwnConsoleGroup);

    // The lock is held while the child starts, so that a shutdown cannot miss the child.
    let mut groups = lock(&GROUPS);
    if is_shutting_down() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    let group = Arc::new(Mutex::new(spawn(&mut command)?));
    groups.retain(|group| group.strong_count() > 0);
    groups.push(Arc::downgrade(&group));
    Ok(group)
}

/// Tries again while the program's file is busy. A program that we have just copied counts as open
/// for writing until every child that was started meanwhile has closed what it inherited.
fn spawn(command: &mut CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    for _ in 0..BUSY_TRIES {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(BUSY_PAUSE)
            }
            outcome => return outcome,
        }
    }
    command.spawn()
}

/// Keeps Ctrl-C from the child, which would else die of it and seem to have crashed.
#[cfg(windows)]
#[derive(Debug)]
struct OwnConsoleGroup;

#[cfg(windows)]
impl process_wrap::std::CommandWrapper for OwnConsoleGroup {
    fn pre_spawn(
        &mut self,
        command: &mut std::process::Command,
        _: &CommandWrap,
    ) -> io::Result<()> {
        use std::os::windows::process::CommandExt;

        const CREATE_SUSPENDED: u32 = 0x4;
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        // These replace the flags of `JobObject`, which resumes the child once it is in its job.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        Ok(())
    }
}

/// Kills the `group`, and also the child by itself, in case it has left the group.
pub(super) fn kill(group: &ProcessGroup) {
    let mut child = lock(group);
    let _ = child.start_kill();
    let _ = child.inner_mut().start_kill();
}

/// Whether engines are being killed, so that their failures mean nothing.
pub(crate) fn is_shutting_down() -> bool {
    SHUTTING_DOWN.load(Ordering::SeqCst)
}

/// Kills every engine and all that they started. No engine can be started afterwards.
pub(crate) fn shut_down() {
    SHUTTING_DOWN.store(true, Ordering::SeqCst);
    let groups = lock(&GROUPS);
    for group in groups.iter().filter_map(Weak::upgrade) {
        kill(&group);
    }
    #[cfg(target_os = "linux")]
    if !groups.is_empty() {
        orphans::kill_adopted();
    }
}

/// On Linux, lets [`shut_down`] find descendants that have left their engine's group. It cannot
/// tell them from other descendants, so a tool that starts anything but engines, such as a browser,
/// must not call this.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

#[cfg(target_os = "linux")]
mod orphans {
    use std::path::Path;
    use std::time::Duration;
    use std::{fs, thread};

    use rustix::process::{Pid, Signal, child_subreaper, getpgrp, getpid, kill_process};

    /// The most rounds of killing. Each round hands us the children of the processes that it
    /// killed.
    const ROUNDS: usize = 200;

    pub(super) fn kill_adopted() {
        if !child_subreaper().is_ok_and(|reaper| reaper.is_some()) {
            return;
        }
        for _ in 0..ROUNDS {
            let mut has_killed = false;
            for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
                if let Some(orphan) = living_orphan(&entry.path()) {
                    has_killed |= kill_process(orphan, Signal::KILL).is_ok();
                }
            }
            if !has_killed {
                break;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// The process of a `folder` in `/proc`, if it is a living child of ours in another group.
    fn living_orphan(folder: &Path) -> Option<Pid> {
        let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
        let stat = fs::read_to_string(folder.join("stat")).ok()?;
        let (own, _) = stat.split_once(' ')?;
        // The name, in parentheses, may hold anything.
        let (_, after_name) = stat.rsplit_once(") ")?;
        let mut fields = after_name.split(' ');
        let is_alive = fields.next()? != "Z";
        let is_our_child = pid(fields.next()?)? == getpid();
        // A child in our own group is no engine's: a shell that we replaced may have started it.
        let is_in_another_group = pid(fields.next()?)? != getpgrp();
        if is_alive && is_our_child && is_in_another_group {
            pid(own)
        } else {
            None
        }
    }
}
