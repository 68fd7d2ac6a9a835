//! The Linux console that the picture covers, and whether it is the one in front.

use std::ffi::{c_char, c_int, c_short};
use std::fs::File;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::fs::{Mode, OFlags};

// From linux/vt.h.
const VT_SETMODE: u16 = 0x5602;
const VT_RELDISP: u16 = 0x5605;
const VT_ACTIVATE: u16 = 0x5606;
const VT_AUTO: c_char = 0;
const VT_PROCESS: c_char = 1;

#[repr(C)]
struct VtMode {
    mode: c_char,
    waitv: c_char,
    relsig: c_short,
    acqsig: c_short,
    frsig: c_short,
}

static IS_ASKED_TO_LEAVE: AtomicBool = AtomicBool::new(false);

/// The number of the console that standard input is, if it is one.
pub fn of_standard_input() -> Option<u32> {
    let found = rustix::fs::fstat(rustix::stdio::stdin()).ok()?;
    let (major, minor) = (rustix::fs::major(found.st_rdev), rustix::fs::minor(found.st_rdev));
    (major == 4 && (1..64).contains(&minor)).then_some(minor)
}

pub struct Console {
    /// None on a kernel that has no consoles.
    number: Option<u32>,
    /// Names the console that is in front. Anyone may read it.
    active: Option<File>,
    /// Lets us hold a switch back until the screen is free. Over SSH only root gets it; others give
    /// the screen back just after the switch. If we die, the kernel undoes this by itself.
    control: Option<OwnedFd>,
}

impl Console {
    /// That of standard input, or else the one that is in front.
    pub fn open() -> Self {
        extern "C" fn on_switch(_: c_int) {
            IS_ASKED_TO_LEAVE.store(true, Ordering::Relaxed);
        }
        let mut console = Self {
            number: None,
            active: File::open("/sys/class/tty/tty0/active").ok(),
            control: None,
        };
        console.number = of_standard_input().or(console.in_front());
        let open = |number| {
            rustix::fs::open(
                format!("/dev/tty{number}"),
                OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
                Mode::empty(),
            )
            .ok()
        };
        console.control = console.number.and_then(open);
        unsafe {
            libc::signal(libc::SIGUSR1, on_switch as extern "C" fn(c_int) as libc::sighandler_t)
        };
        console.set_mode(VT_PROCESS);
        console
    }

    /// Whether it is in front, and is to stay there.
    pub fn is_in_front(&self) -> bool {
        !IS_ASKED_TO_LEAVE.load(Ordering::Relaxed)
            && self.in_front().is_none_or(|front| Some(front) == self.number)
    }

    /// Lets a switch to another console go ahead, if one is waiting.
    pub fn allow_switch(&self) {
        if IS_ASKED_TO_LEAVE.swap(false, Ordering::Relaxed) {
            self.ask(VT_RELDISP, 1);
        }
    }

    pub fn switch_to(&self, number: u16) {
        self.ask(VT_ACTIVATE, number.into());
    }

    fn in_front(&self) -> Option<u32> {
        let mut name = [0; 8];
        let length = self.active.as_ref()?.read_at(&mut name, 0).ok()?;
        str::from_utf8(&name[..length]).ok()?.trim().strip_prefix("tty")?.parse().ok()
    }

    fn set_mode(&self, mode: c_char) {
        let mode = VtMode { mode, waitv: 0, relsig: libc::SIGUSR1 as c_short, acqsig: 0, frsig: 0 };
        self.ask(VT_SETMODE, &raw const mode as usize);
    }

    /// Without the right to ask, the console just goes on as it was.
    fn ask(&self, request: u16, argument: usize) {
        if let Some(control) = &self.control {
            unsafe { libc::ioctl(control.as_raw_fd(), request.into(), argument) };
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.allow_switch();
        self.set_mode(VT_AUTO);
    }
}
