//! What the program asks of the operating system: files, films, a bare screen, and child processes.
#![allow(unsafe_code)]

pub mod exit;
pub mod files;
pub mod heap;
cfg_select! {
    target_os = "linux" => {
        pub mod kms;
    }
    _ => {
        pub mod no_kms;
        pub use no_kms as kms;
    }
}
pub mod lookahead;
pub mod record;
pub mod sensors;
pub mod system;
pub mod video_mode;
pub mod watch;
pub mod watchdog;
pub mod worker;

use retro_gles::host::terminal::{print, warn};

/// Prints a line of results, or ends the program if that cannot be done.
pub fn say(line: impl std::fmt::Display) {
    if let Err(error) = print(line) {
        warn(format_args!("error: {error}"));
        exit::now(error.exit_status());
    }
}

/// A clock that tells the seconds since it was made.
pub fn stopwatch() -> impl Fn() -> f64 {
    let began = std::time::Instant::now();
    move || began.elapsed().as_secs_f64()
}
