//! Ending the process early, and leaving nothing half done.

use std::collections::BTreeMap;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use retro_gles::host::terminal::warn;

/// The exit status that shells give a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

type Chores = BTreeMap<u64, Box<dyn Fn() + Send>>;

static CHORES: Mutex<Chores> = Mutex::new(BTreeMap::new());

/// Something that [`now`] does first, for as long as this is not dropped.
pub(crate) struct Chore(u64);

impl Chore {
    pub fn new(chore: impl Fn() + Send + 'static) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        chores().insert(number, Box::new(chore));
        Self(number)
    }

    /// Makes something with `make`, and a chore that undoes it. No exit comes between the two.
    pub fn undoing<T, E, U: Fn() + Send + 'static>(
        make: impl FnOnce() -> Result<T, E>,
        undo: impl FnOnce(&T) -> U,
    ) -> Result<(T, Self), E> {
        let chore = Self::new(|| {});
        let mut chores = chores();
        let made = make()?;
        chores.insert(chore.0, Box::new(undo(&made)));
        drop(chores);
        Ok((made, chore))
    }
}

impl Drop for Chore {
    fn drop(&mut self) {
        chores().remove(&self.0);
    }
}

fn chores() -> MutexGuard<'static, Chores> {
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does the chores, newest first, and ends the process. Any thread may call it, and no exit
/// handlers run: a driver's own would wait for a frame that may never end.
pub fn now(status: u8) -> ! {
    // Not `lock`, since memory can run out on the thread that holds it. The guard is kept to the
    // end, so that no other thread starts something new.
    let chores = (0..100).find_map(|_| {
        let pause = |_: &_| std::thread::sleep(std::time::Duration::from_millis(10));
        CHORES.try_lock().inspect_err(pause).ok()
    });
    chores.iter().flat_map(|chores| chores.values().rev()).for_each(|chore| chore());
    unsafe { libc::_exit(status.into()) }
}

static WINDS_DOWN: AtomicBool = AtomicBool::new(false);
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes the first signal only a request to stop, and returns what tells whether it has come.
pub(crate) fn wind_down_on_signal() -> impl Fn() -> bool {
    WINDS_DOWN.store(true, Ordering::Relaxed);
    || WAS_INTERRUPTED.load(Ordering::Relaxed)
}

/// A driver that divides a shader's integers on the CPU traps on the one quotient that overflows.
#[cfg(unix)]
extern "C" fn on_bad_division(_: libc::c_int) {
    warn("error: the driver crashed on a division of integers, such as -2147483648 / -1");
    now(3)
}

/// From now on, Ctrl-C, `SIGTERM` and `SIGHUP` end the process through [`now`].
pub(crate) fn on_signals() {
    #[cfg(unix)]
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
    // SAFETY: the handler has the type that `signal` wants, and never returns.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGFPE, on_bad_division as *const () as libc::sighandler_t);
    }
    #[cfg(unix)]
    let is_under_nohup = ignore_hangups();
    let handled = ctrlc::set_handler(|| {
        if WINDS_DOWN.swap(false, Ordering::Relaxed) {
            WAS_INTERRUPTED.store(true, Ordering::Relaxed);
            // `timeout` sends two signals at once, and the second must wait for the report.
            return std::thread::sleep(std::time::Duration::from_secs(5));
        }
        // Last, since standard error may be a pipe that nobody reads.
        chores().insert(0, Box::new(|| warn("interrupted")));
        now(INTERRUPTED)
    });
    if let Err(cause) = handled {
        warn(format_args!("cannot watch for Ctrl-C: {cause}"));
    }
    #[cfg(unix)]
    if is_under_nohup {
        ignore_hangups();
    }
}

/// Asks a child to end, in a way that lets it give the screen back.
pub(crate) fn pass_on(child: &mut Child) {
    cfg_select! {
        // SAFETY: the child has not been waited for, so the number is still its own.
        unix => _ = unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) },
        _ => _ = child.kill(),
    }
}

/// Makes the child of `command` end if this process is killed, where the system can see to that.
pub(crate) fn with_us(command: &mut Command) -> &mut Command {
    // SAFETY: between fork and exec this makes one system call, and allocates nothing.
    #[cfg(target_os = "linux")]
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM);
            Ok(())
        });
    }
    command
}
