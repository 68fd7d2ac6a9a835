//! Where frames go: nowhere, to files or to a window. The only user of glutin and winit. In a
//! browser, `web/` takes this module's place.
#![allow(unsafe_code)]

mod context;
pub mod exit;
pub mod files;
pub mod headless;
pub mod heap;
pub mod record;
pub mod terminal;
mod watch;
pub mod watchdog;
pub mod window;
pub mod worker;

/// A clock that tells the seconds since it was made.
pub fn stopwatch() -> impl Fn() -> f64 {
    let began = std::time::Instant::now();
    move || began.elapsed().as_secs_f64()
}
