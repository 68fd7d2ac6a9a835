//! Ends the program when a frame never does. Nothing can interrupt a call into the driver.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use retro_gles::host::terminal::warn;
use retro_gles::{Error, Gpu, Settings};

use super::exit;

/// Emulated shaders are several times as long, and compilers take far longer over them.
const PLAIN_LIMIT: Duration = Duration::from_secs(20);
const EMULATED_LIMIT: Duration = Duration::from_secs(180);
/// The limit is overshot by this share of itself, at most.
const LOOKS: u32 = 10;

/// Until it is dropped, ends the process if one call waits too long for the GPU.
pub struct Watchdog {
    _leash: Sender<()>,
}

impl Watchdog {
    /// Without a `limit`, only a user's shader is watched.
    pub fn new(gpu: &Gpu, settings: &Settings, limit: Option<Duration>) -> Option<Self> {
        let usual = if settings.emulate.is_some() { EMULATED_LIMIT } else { PLAIN_LIMIT };
        let limit = limit.or(settings.scene.source.as_ref().map(|_| usual))?;
        let why = format!(
            "timed out: compiling it or drawing one frame took more than {} s. Look for a loop \
             that never ends, or try a smaller --size or a longer --timeout",
            limit.as_secs_f64()
        );
        let (error, activity) = (Error::about(&settings.scene.demo, why), gpu.activity().clone());
        let (leash, held) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut last, mut looks) = (None, 0);
            while held.recv_timeout(limit / LOOKS) == Err(RecvTimeoutError::Timeout) {
                let call = activity.call();
                looks = if call.is_some() && call == last { looks + 1 } else { 0 };
                if looks == LOOKS {
                    warn(format_args!("error: {error}"));
                    exit::now(error.exit_status());
                }
                last = call;
            }
        });
        Some(Self { _leash: leash })
    }
}
