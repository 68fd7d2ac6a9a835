//! Where frames go: nowhere, to files, to a window or to a bare screen. The only user of glutin and winit. In a
//! browser, `web/` takes this module's place.
#![allow(unsafe_code)]

mod context;
pub mod exit;
pub mod files;
pub mod headless;
pub mod heap;
#[cfg(windows)]
mod hidden_window;
cfg_select! {
    target_os = "linux" => {
        pub mod kms;
    }
    _ => {
        pub mod no_kms;
        pub use no_kms as kms;
    }
}
pub(crate) mod lookahead;
pub mod record;
pub mod sensors;
pub mod system;
pub mod terminal;
pub mod video_mode;
mod viewer;
mod watch;
pub mod watchdog;
pub mod window;
pub mod worker;

pub use viewer::ShowOptions;

/// A clock that tells the seconds since it was made.
pub fn stopwatch() -> impl Fn() -> f64 {
    let began = std::time::Instant::now();
    move || began.elapsed().as_secs_f64()
}
