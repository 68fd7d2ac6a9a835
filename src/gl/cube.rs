//! Cube maps, which only users' shaders ask for.

use std::rc::Rc;

use glow::{HasContext, PixelUnpackData, RGBA, TEXTURE_CUBE_MAP};

use super::gpu::Driver;
use super::texture::set_sampling;
use super::{Filter, Format, Gpu, Sampling, Wrap};
use crate::{Result, Size};

/// Six square textures, which a direction looks up.
pub struct CubeMap {
    driver: Rc<Driver>,
    pub(super) name: glow::Texture,
}

impl CubeMap {
    /// The side of the faces that this GPU gives pictures of `size`.
    pub fn side_for(gpu: &Gpu, size: Size) -> u32 {
        let most = unsafe { gpu.driver.gl().get_parameter_i32(glow::MAX_CUBE_MAP_TEXTURE_SIZE) };
        let side = size.width.min(size.height).min(most as u32);
        if gpu.repeats(Size::new(side, side)) { side } else { side.next_power_of_two() }
    }

    /// `faces` are +x, -x, +y, -y, +z and -z, or one for all six. Panics unless each has the bytes
    /// of a square of this `side`.
    pub fn new(
        gpu: &Gpu,
        side: u32,
        format: Format,
        faces: &[Vec<u8>],
        filter: Filter,
    ) -> Result<Self> {
        faces.iter().for_each(|face| format.assert_fills(Size::new(side, side), face));
        let (driver, gl) = (gpu.driver.clone(), gpu.driver.gl());
        let (internal, ty) = format.encoding(gpu);
        let name = unsafe { gl.create_texture() }.map_err(|cause| driver.refusal(cause))?;
        let (cube, side) = (Self { driver, name }, side as i32);
        let kinds = glow::TEXTURE_CUBE_MAP_POSITIVE_X..=glow::TEXTURE_CUBE_MAP_NEGATIVE_Z;
        unsafe {
            gl.bind_texture(TEXTURE_CUBE_MAP, Some(name));
            for (kind, face) in kinds.zip(faces.iter().cycle()) {
                let bytes = PixelUnpackData::Slice(Some(face));
                gl.tex_image_2d(kind, 0, internal as i32, side, side, 0, RGBA, ty, bytes);
            }
        }
        set_sampling(gl, TEXTURE_CUBE_MAP, name, Sampling { filter, wrap: Wrap::Clamp });
        gpu.check().map(|()| cube)
    }
}

impl Drop for CubeMap {
    fn drop(&mut self) {
        unsafe { self.driver.gl().delete_texture(self.name) }
    }
}
