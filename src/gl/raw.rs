//! The context itself, for a caller that makes GL calls of its own.

use std::ffi::{CStr, c_void};
use std::ops::Range;

use super::Gpu;
use super::gpu::Driver;
use crate::Result;

/// A [`Gpu`]'s context. Whoever changes its state puts that back, as
/// [`Gpu::from_current_context`] says.
#[derive(Clone, Copy)]
pub struct Raw<'a>(&'a Driver);

impl Gpu {
    /// The way past this layer.
    pub fn raw(&self) -> Raw<'_> {
        Raw(&self.driver)
    }
}

impl<'a> Raw<'a> {
    /// The functions, with the context made current.
    pub fn gl(self) -> &'a glow::Context {
        self.0.gl()
    }

    /// The address of a GL function that glow has no form of. Null if there is none.
    pub fn function(self, name: &CStr) -> *const c_void {
        self.0.function(name)
    }

    /// The first of GL's errors since the last look. Fails if the context is lost.
    pub fn error_code(self) -> Result<Option<u32>> {
        self.0.error_code()
    }

    /// The vertex arrays that our last draw left enabled, which the caller must now disable.
    pub fn take_enabled_attributes(self) -> Range<u32> {
        0..self.0.enabled_attributes.take()
    }
}
