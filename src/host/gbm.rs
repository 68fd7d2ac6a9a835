//! GBM, through which EGL reaches a Linux GPU that has no desktop. It is loaded when it is needed, so
//! that a program starts without it.

use std::ffi::{c_int, c_void};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::ptr::NonNull;
use std::sync::LazyLock;

use glutin::display::{Display, DisplayApiPreference};
use libloading::Library;
use raw_window_handle::GbmDisplayHandle;

use super::context::{CURE, failure};
use crate::{Error, Result};

/// A `gbm_device`. It is never freed, since EGL keeps its display for as long as the process lives.
#[derive(Clone, Copy)]
pub struct Device(NonNull<c_void>);

impl Device {
    /// On a file of `/dev/dri`.
    pub fn new(file: BorrowedFd<'static>) -> Result<Self> {
        // SAFETY: this is the function's type in `gbm.h`, and the file is never closed.
        let device = unsafe {
            let create: unsafe extern "C" fn(c_int) -> Option<NonNull<c_void>> =
                function("gbm_create_device")?;
            create(file.as_raw_fd())
        };
        device.map(Self).ok_or_else(|| Error::Driver(format!("GBM has no driver for it. {CURE}")))
    }

    /// For GBM's other functions.
    pub fn pointer(self) -> NonNull<c_void> {
        self.0
    }

    /// EGL's display on it.
    pub fn display(self) -> Result<Display> {
        // SAFETY: the device is never freed.
        unsafe { Display::new(GbmDisplayHandle::new(self.0).into(), DisplayApiPreference::Egl) }
            .map_err(failure)
    }
}

/// One of GBM's functions.
///
/// # Safety
///
/// `T` is that function's type.
pub unsafe fn function<T: Copy>(name: &str) -> Result<T> {
    // SAFETY: loading libgbm runs no code that needs anything of us.
    static LIBRARY: LazyLock<Result<Library, libloading::Error>> =
        LazyLock::new(|| unsafe { Library::new("libgbm.so.1") });
    let missing = |cause: &libloading::Error| {
        Error::Driver(format!(
            "libgbm cannot be used ({cause}); on Debian: sudo apt install libgbm1"
        ))
    };
    // SAFETY: the caller answers for the type, and the library stays loaded.
    let found = unsafe { LIBRARY.as_ref().map_err(missing)?.get::<T>(name.as_bytes()) };
    found.map(|function| *function).map_err(|cause| missing(&cause))
}
