//! Outlives a shader that hangs or crashes the driver, which nothing in the same process can do.
//!
//! The program runs itself again as a child, which notes in a journal each stop that it comes to. If
//! the child dies, the last of those is to blame, and another child goes on without it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use retro_gles::host::terminal::warn;
use retro_gles::{Error, Gpu, Result, Settings};
use serde::{Deserialize, Serialize};

use super::entries::Version;
use crate::host::exit;
use crate::host::watchdog::{Watchdog, usual_limit};

/// Gives a child the name of its journal.
const VARIABLE: &str = "RETRO_GLES_JOURNAL";
const LOOK_EVERY: Duration = Duration::from_millis(100);

#[derive(Default, Serialize, Deserialize)]
struct Notes {
    /// The stop that the child is at. None before the first, and once the child ends of its own accord.
    present: Option<(String, Version)>,
    /// Why the child had to end there, if it knew.
    cause: Option<String>,
    /// The stop that brought the last child down.
    last: Option<String>,
    culprits: BTreeMap<String, Version>,
}

impl Notes {
    fn read(file: &Path) -> Self {
        std::fs::read(file).ok().and_then(|it| serde_json::from_slice(&it).ok()).unwrap_or_default()
    }

    /// A full disk is no reason to stop a tour. It only loses its guard.
    fn write(&self, file: &Path) {
        std::fs::write(file, serde_json::to_vec(self).unwrap_or_default()).ok();
    }
}

/// A child's side. In a process that has no guard it does nothing.
pub struct Journal(Option<PathBuf>);

impl Journal {
    pub fn of_this_process() -> Self {
        Self(std::env::var_os(VARIABLE).map(PathBuf::from))
    }

    pub fn is_guarded(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn is_first_run(&self) -> bool {
        self.last().is_none()
    }

    pub(super) fn last(&self) -> Option<String> {
        Notes::read(self.0.as_ref()?).last
    }

    pub(super) fn culprits(&self) -> BTreeMap<String, Version> {
        self.0.as_deref().map_or_default(|file| Notes::read(file).culprits)
    }

    pub(super) fn begin(&self, name: &str, version: &Version) {
        self.change(|notes| notes.present = Some((name.into(), version.clone())));
    }

    /// So that the next child does not name it again.
    pub(super) fn note_broken(&self, name: &str, version: &Version) {
        self.change(|notes| _ = notes.culprits.insert(name.into(), version.clone()));
    }

    /// Ends the process, and has the guard blame the present stop for `cause`.
    fn give_up(&self, cause: String) -> ! {
        self.change(|notes| notes.cause = Some(cause));
        exit::now(3)
    }

    /// Passes on how the tour has ended. Only a GPU that keeps being reset is a stop's fault.
    pub fn close(&self, ended: Result<()>) -> Result<()> {
        if self.is_guarded() && ended == Err(Error::ContextLost) {
            self.give_up("it keeps making the GPU reset".into());
        }
        self.change(|notes| notes.present = None);
        ended
    }

    fn change(&self, change: impl FnOnce(&mut Notes)) {
        if let Some(file) = &self.0 {
            let mut notes = Notes::read(file);
            change(&mut notes);
            notes.write(file);
        }
    }
}

/// A watchdog that leaves it to the guard, if there is one, to say whose call has hung: that may be
/// the next stop's.
pub fn watchdog(gpu: &Gpu, settings: &Settings, limit: Option<Duration>) -> Option<Watchdog> {
    let journal = Journal::of_this_process();
    if !journal.is_guarded() {
        return Watchdog::new(gpu, settings, limit);
    }
    let limit = limit.unwrap_or(usual_limit(settings));
    Some(Watchdog::calling(gpu, limit, move |why| journal.give_up(why)))
}

/// Runs this process's command in one child after another, and ends as the last of them does.
pub fn keep_running() -> Result<std::convert::Infallible> {
    let failure = |cause| Error::Driver(format!("the tour cannot be started: {cause}"));
    let journal = tempfile::NamedTempFile::with_prefix("retro-gles-tour-").map_err(failure)?;
    let is_interrupted = exit::wind_down_on_signal();
    // A child that crashes leaves the terminal as it had set it.
    #[cfg(target_os = "linux")]
    let terminal = rustix::termios::tcgetattr(rustix::stdio::stdin());
    let status = loop {
        let mut command = Command::new(std::env::current_exe().map_err(failure)?);
        command.args(std::env::args_os().skip(1)).env(VARIABLE, journal.path());
        exit::with_us(&mut command);
        let status = wait(command.spawn().map_err(failure)?, &is_interrupted).map_err(failure)?;

        let mut notes = Notes::read(journal.path());
        let was_stopped = is_interrupted() || status.code() == Some(exit::INTERRUPTED.into());
        let Some((name, version)) = notes.present.take().filter(|_| !was_stopped) else {
            break if was_stopped { exit::INTERRUPTED } else { status.code().unwrap_or(3) as u8 };
        };
        let cause = notes.cause.take().unwrap_or(format!("it crashed the driver ({status})"));
        warn(format_args!("skipping {name}: {cause}"));
        notes.culprits.insert(name.clone(), version);
        Notes { last: Some(name), ..notes }.write(journal.path());
        #[cfg(target_os = "linux")]
        if let Ok(terminal) = &terminal {
            use rustix::termios::{OptionalActions, tcsetattr};
            tcsetattr(rustix::stdio::stdin(), OptionalActions::Now, terminal).ok();
        }
    };
    drop(journal);
    exit::now(status)
}

fn wait(mut child: Child, is_interrupted: &dyn Fn() -> bool) -> std::io::Result<ExitStatus> {
    while !is_interrupted() {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(LOOK_EVERY);
    }
    exit::pass_on(&mut child);
    child.wait()
}
