//! Flat textures.

use std::rc::Rc;

use glow::{HasContext, PixelUnpackData, RGBA, TEXTURE_2D, UNSIGNED_BYTE};

use super::gpu::Driver;
use super::{Filter, Format, Gpu, Sampling, Wrap};
use crate::{Result, Size, Texels};

/// A two-dimensional texture, with four channels.
pub struct Texture {
    pub(super) driver: Rc<Driver>,
    pub(super) name: glow::Texture,
    size: Size,
}

impl Texture {
    /// Holds `texels`; nearest and clamped.
    pub fn new(gpu: &Gpu, texels: &Texels) -> Result<Self> {
        Self::holding(gpu, texels.size(), Format::Bytes, bytemuck::cast_slice(texels.values()))
    }

    /// The same for any format. Panics unless `bytes` has each texel, from the bottom row up.
    pub fn holding(gpu: &Gpu, size: Size, format: Format, bytes: &[u8]) -> Result<Self> {
        format.assert_fills(size, bytes);
        Self::allocate(gpu, size, format, Some(bytes))
    }

    pub(super) fn allocate(
        gpu: &Gpu,
        size: Size,
        format: Format,
        bytes: Option<&[u8]>,
    ) -> Result<Self> {
        gpu.capabilities.check_size(size)?;
        let (driver, gl) = (gpu.driver.clone(), gpu.driver.gl());
        let name = unsafe { gl.create_texture() }.map_err(|cause| driver.refusal(cause))?;
        let texture = Self { driver, name, size };
        texture.set_sampling(Sampling::default());
        let (width, height) = (size.width as i32, size.height as i32);
        let (bytes, (internal, kind)) = (PixelUnpackData::Slice(bytes), format.encoding(gpu));
        unsafe {
            gl.tex_image_2d(TEXTURE_2D, 0, internal as i32, width, height, 0, RGBA, kind, bytes);
        }
        gpu.check()?;
        Ok(texture)
    }

    /// What GL calls it.
    pub fn name(&self) -> glow::Texture {
        self.name
    }

    /// In texels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Mipmaps are made now, from what it holds. For those, or to repeat, it must have a size that
    /// the GPU [`repeats`](Gpu::repeats).
    pub fn set_sampling(&self, sampling: Sampling) {
        set_sampling(self.driver.gl(), TEXTURE_2D, self.name, sampling);
    }

    /// Replaces the rectangle whose bottom left is (`x`, `y`).
    pub fn write(&self, (x, y): (u32, u32), texels: &Texels) {
        let Size { width, height } = texels.size();
        let [x, y, width, height] = [x, y, width, height].map(|number| number as i32);
        let bytes = PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels.values())));
        let gl = self.driver.gl();
        unsafe {
            gl.bind_texture(TEXTURE_2D, Some(self.name));
            gl.tex_sub_image_2d(TEXTURE_2D, 0, x, y, width, height, RGBA, UNSIGNED_BYTE, bytes);
        }
    }
}

pub(super) fn set_sampling(gl: &glow::Context, kind: u32, name: glow::Texture, sampling: Sampling) {
    let (shrinking, growing) = match sampling.filter {
        Filter::Nearest => (glow::NEAREST, glow::NEAREST),
        Filter::Linear => (glow::LINEAR, glow::LINEAR),
        Filter::Mipmap => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
    };
    let wrap = match sampling.wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
    };
    unsafe {
        gl.bind_texture(kind, Some(name));
        gl.tex_parameter_i32(kind, glow::TEXTURE_MIN_FILTER, shrinking as i32);
        gl.tex_parameter_i32(kind, glow::TEXTURE_MAG_FILTER, growing as i32);
        gl.tex_parameter_i32(kind, glow::TEXTURE_WRAP_S, wrap as i32);
        gl.tex_parameter_i32(kind, glow::TEXTURE_WRAP_T, wrap as i32);
        if sampling.filter == Filter::Mipmap {
            gl.generate_mipmap(kind);
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        unsafe { self.driver.gl().delete_texture(self.name) }
    }
}
