//! GBM's surfaces, which give EGL buffers that a screen can show.

use std::ffi::c_void;
use std::ptr::NonNull;

use drm::buffer::{self, DrmFourcc, DrmModifier};
use retro_gles::host::gbm::{Device, function};
use retro_gles::{Error, Result, Size};

const FOR_SCANOUT_AND_RENDERING: u32 = 1 | 4;

type Object = NonNull<c_void>;

pub struct Surface {
    pub surface: Object,
    size: Size,
    format: DrmFourcc,
    lock_front_buffer: unsafe extern "C" fn(Object) -> Option<Object>,
    release_buffer: unsafe extern "C" fn(Object, Object),
    stride: unsafe extern "C" fn(Object) -> u32,
    handle: unsafe extern "C" fn(Object) -> Handle,
    destroy: unsafe extern "C" fn(Object),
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
    format: DrmFourcc,
    stride: u32,
    pub handle: buffer::Handle,
}

impl Surface {
    pub fn new(device: Device, size: Size, format: DrmFourcc) -> Result<Self> {
        // SAFETY: each function is given the type that it has in `gbm.h`.
        unsafe {
            let create: unsafe extern "C" fn(Object, u32, u32, u32, u32) -> Option<Object> =
                function("gbm_surface_create")?;
            let Size { width, height } = size;
            let surface =
                create(device.pointer(), width, height, format as u32, FOR_SCANOUT_AND_RENDERING);
            Ok(Self {
                // EGL has a configuration for the format, so what can be lacking is memory.
                surface: surface.ok_or(Error::OutOfMemory)?,
                size,
                format,
                lock_front_buffer: function("gbm_surface_lock_front_buffer")?,
                release_buffer: function("gbm_surface_release_buffer")?,
                stride: function("gbm_bo_get_stride")?,
                handle: function("gbm_bo_get_handle")?,
                destroy: function("gbm_surface_destroy")?,
            })
        }
    }

    /// Frees it, with its buffers.
    ///
    /// # Safety
    ///
    /// Its frames and its EGL surface have been dropped, and it is not used again.
    pub unsafe fn destroy(&self) {
        unsafe { (self.destroy)(self.surface) }
    }

    /// The frame that EGL has just swapped.
    ///
    /// # Safety
    ///
    /// It is called once after each swap, and the frame is dropped before the EGL surface is.
    pub unsafe fn take_frame(&self) -> Result<Frame> {
        let none = || Error::OutOfMemory;
        let buffer = unsafe { (self.lock_front_buffer)(self.surface) }.ok_or_else(none)?;
        let (stride, handle) = unsafe { ((self.stride)(buffer), (self.handle)(buffer).number) };
        let handle = drm::control::from_u32(handle).ok_or_else(none)?;
        Ok(Frame {
            buffer,
            surface: self.surface,
            release: self.release_buffer,
            size: self.size,
            format: self.format,
            stride,
            handle,
        })
    }
}

impl buffer::PlanarBuffer for Frame {
    fn size(&self) -> (u32, u32) {
        (self.size.width, self.size.height)
    }

    fn format(&self) -> DrmFourcc {
        self.format
    }

    fn modifier(&self) -> Option<DrmModifier> {
        None
    }

    fn pitches(&self) -> [u32; 4] {
        [self.stride, 0, 0, 0]
    }

    fn handles(&self) -> [Option<buffer::Handle>; 4] {
        [Some(self.handle), None, None, None]
    }

    fn offsets(&self) -> [u32; 4] {
        [0; 4]
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        unsafe { (self.release)(self.surface, self.buffer) }
    }
}
