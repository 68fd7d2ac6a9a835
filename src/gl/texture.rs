//! RGBA8 textures.

use std::rc::Rc;

use glow::{HasContext, PixelUnpackData, RGBA, TEXTURE_2D, UNSIGNED_BYTE};

use super::Gpu;
use super::gpu::Driver;
use crate::glsl::{Filter, Sampling, Wrap};
use crate::{Result, Size, Texels};

pub struct Texture {
    pub(super) driver: Rc<Driver>,
    pub(super) name: glow::Texture,
    size: Size,
}

impl Texture {
    /// Holds `texels`; nearest and clamped.
    pub fn new(gpu: &Gpu, texels: &Texels) -> Result<Self> {
        Self::allocate(gpu, texels.size(), Some(bytemuck::cast_slice(texels.values())))
    }

    pub(super) fn allocate(gpu: &Gpu, size: Size, bytes: Option<&[u8]>) -> Result<Self> {
        gpu.capabilities.check_size(size)?;
        let (driver, gl) = (gpu.driver.clone(), gpu.driver.gl());
        let name = unsafe { gl.create_texture() }.map_err(|cause| driver.refusal(cause))?;
        let texture = Self { driver, name, size };
        texture.set_sampling(Sampling::default());
        let (width, height) = (size.width as i32, size.height as i32);
        let bytes = PixelUnpackData::Slice(bytes);
        unsafe {
            gl.tex_image_2d(
                TEXTURE_2D,
                0,
                RGBA as i32,
                width,
                height,
                0,
                RGBA,
                UNSIGNED_BYTE,
                bytes,
            );
        }
        gpu.check()?;
        Ok(texture)
    }

    /// What GL calls it.
    pub fn name(&self) -> glow::Texture {
        self.name
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// ES 2.0 repeats only textures whose sides are powers of two; others are clamped.
    pub fn set_sampling(&self, sampling: Sampling) {
        let filter = match sampling.filter {
            Filter::Nearest => glow::NEAREST,
            Filter::Linear | Filter::Mipmap => glow::LINEAR,
        };
        let can_repeat = self.size.width.is_power_of_two() && self.size.height.is_power_of_two();
        let wrap = match sampling.wrap {
            Wrap::Repeat if can_repeat => glow::REPEAT,
            _ => glow::CLAMP_TO_EDGE,
        };
        let gl = self.driver.gl();
        unsafe {
            gl.bind_texture(TEXTURE_2D, Some(self.name));
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MAG_FILTER, filter as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_WRAP_S, wrap as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_WRAP_T, wrap as i32);
        }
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

impl Drop for Texture {
    fn drop(&mut self) {
        unsafe { self.driver.gl().delete_texture(self.name) }
    }
}
