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
        let limit = limit.or(settings.scene.source.as_ref().map(|_| usual_limit(settings)))?;
        let name = settings.scene.demo.clone();
        Some(Self::calling(gpu, limit, move |why| {
            let cure =
                "Look for a loop that never ends, or try a smaller --size or a longer --timeout";
            let error = Error::about(name, format!("{why}. {cure}"));
            warn(format_args!("error: {error}"));
            exit::now(error.exit_status())
        }))
    }

    /// Calls `give_up` instead, on another thread, with what has happened.
    pub fn calling(
        gpu: &Gpu,
        limit: Duration,
        give_up: impl FnOnce(String) + Send + 'static,
    ) -> Self {
        let activity = gpu.activity().clone();
        let (leash, held) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut last, mut looks) = (None, 0);
            while held.recv_timeout(limit / LOOKS) == Err(RecvTimeoutError::Timeout) {
                let call = activity.call();
                looks = if call.is_some() && call == last { looks + 1 } else { 0 };
                if looks == LOOKS {
                    let seconds = limit.as_secs_f64();
                    return give_up(format!(
                        "timed out: compiling it or drawing one frame took more than {seconds} s"
                    ));
                }
                last = call;
            }
        });
        Self { _leash: leash }
    }
}

/// For a user's shader, where the user has given none.
pub fn usual_limit(settings: &Settings) -> Duration {
    if settings.emulate.is_some() { EMULATED_LIMIT } else { PLAIN_LIMIT }
}
