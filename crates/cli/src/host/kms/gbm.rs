//! GBM, which gives EGL buffers that a screen can show. It is loaded when it is needed, so that the
//! program starts without it.

use std::ffi::{c_int, c_void};
use std::os::fd::{AsFd, AsRawFd};
use std::ptr::NonNull;
use std::sync::Arc;

use drm::buffer::{self, DrmFourcc};
use libloading::Library;
use retro_gles::{Error, Result, Size};

use super::card::Card;

/// The one format that every display controller takes.
pub const FORMAT: DrmFourcc = DrmFourcc::Xrgb8888;
const FOR_SCANOUT_AND_RENDERING: u32 = 1 | 4;

type Object = NonNull<c_void>;

/// A device and a surface on it. They are never freed: EGL uses them until the last object that
/// was made in its context has gone.
pub struct Surface {
    pub device: Object,
    pub surface: Object,
    size: Size,
    lock_front_buffer: unsafe extern "C" fn(Object) -> Option<Object>,
    release_buffer: unsafe extern "C" fn(Object, Object),
    stride: unsafe extern "C" fn(Object) -> u32,
    handle: unsafe extern "C" fn(Object) -> Handle,
}

/// `gbm_bo_handle`.
#[repr(C)]
union Handle {
    number: u32,
    _widest: u64,
}

/// A frame that has been drawn. EGL draws no other into its buffer until it is dropped.
pub struct Frame {
    buffer: Object,
    surface: Object,
    release: unsafe extern "C" fn(Object, Object),
    size: Size,
    stride: u32,
    handle: buffer::Handle,
}

impl Surface {
    pub fn new(card: Arc<Card>, size: Size) -> Result<Self> {
        let missing = |cause| {
            Error::Driver(format!(
                "libgbm cannot be used ({cause}); on Debian: sudo apt install libgbm1"
            ))
        };
        let library: &Library =
            Box::leak(Box::new(unsafe { Library::new("libgbm.so.1") }.map_err(missing)?));
        macro_rules! function {
            ($name:literal) => {
                *unsafe { library.get($name) }.map_err(missing)?
            };
        }
        let create_device: unsafe extern "C" fn(c_int) -> Option<Object> =
            function!(b"gbm_create_device");
        let create_surface: unsafe extern "C" fn(Object, u32, u32, u32, u32) -> Option<Object> =
            function!(b"gbm_surface_create");

        let refused = || {
            Error::Driver(format!(
                "GBM has no driver for this screen. {}",
                retro_gles::host::context::CURE
            ))
        };
        let device = unsafe { create_device(card.as_fd().as_raw_fd()) }.ok_or_else(refused)?;
        // The device goes on using the card's descriptor.
        std::mem::forget(card);
        let surface = unsafe {
            create_surface(
                device,
                size.width,
                size.height,
                FORMAT as u32,
                FOR_SCANOUT_AND_RENDERING,
            )
        };
        Ok(Self {
            device,
            surface: surface.ok_or_else(refused)?,
            size,
            lock_front_buffer: function!(b"gbm_surface_lock_front_buffer"),
            release_buffer: function!(b"gbm_surface_release_buffer"),
            stride: function!(b"gbm_bo_get_stride"),
            handle: function!(b"gbm_bo_get_handle"),
        })
    }

    /// The frame that EGL has just swapped.
    ///
    /// # Safety
    ///
    /// It is called once after each swap, and the frame is dropped before the EGL surface is.
    pub unsafe fn take_frame(&self) -> Result<Frame> {
        let none = || Error::Driver("GBM gave no buffer for the frame".into());
        let buffer = unsafe { (self.lock_front_buffer)(self.surface) }.ok_or_else(none)?;
        let (stride, handle) = unsafe { ((self.stride)(buffer), (self.handle)(buffer).number) };
        let handle = drm::control::from_u32(handle).ok_or_else(none)?;
        Ok(Frame {
            buffer,
            surface: self.surface,
            release: self.release_buffer,
            size: self.size,
            stride,
            handle,
        })
    }
}

impl buffer::Buffer for Frame {
    fn size(&self) -> (u32, u32) {
        (self.size.width, self.size.height)
    }

    fn format(&self) -> DrmFourcc {
        FORMAT
    }

    fn pitch(&self) -> u32 {
        self.stride
    }

    fn handle(&self) -> buffer::Handle {
        self.handle
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        unsafe { (self.release)(self.surface, self.buffer) }
    }
}
