//! Lets another thread see that a call into the driver has not come back.

use std::sync::atomic::{AtomicU32, Ordering};

/// Counts the starts and the ends of the calls that may wait for the GPU. They do not nest.
#[derive(Default)]
pub struct Activity(AtomicU32);

/// One such call, which ends when this is dropped.
pub struct Waiting<'a>(&'a Activity);

impl Activity {
    /// Marks a call into the driver, until the result is dropped.
    pub fn wait(&self) -> Waiting<'_> {
        self.0.fetch_add(1, Ordering::Relaxed);
        Waiting(self)
    }

    /// The number of the call that is under way, if one is.
    pub fn call(&self) -> Option<u32> {
        Some(self.0.load(Ordering::Relaxed)).filter(|count| count % 2 == 1)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Ordering::Relaxed);
    }
}
