//! Textures that can be drawn to and read back.

use glow::{FRAMEBUFFER, HasContext, PixelPackData, RENDERBUFFER};

use super::{Compiler, Format, Gpu, Mesh, Program, ProgramDescriptor, Surface, Texture, Uniform};
use crate::{Grid, Result, Size, Texels};

/// A framebuffer, with the texture that it draws to.
pub struct Target {
    texture: Texture,
    surface: Surface,
    depth: Option<glow::Renderbuffer>,
}

impl Target {
    /// Its texels are undefined until something is drawn.
    pub fn new(gpu: &Gpu, size: Size) -> Result<Self> {
        Self::around(Texture::allocate(gpu, size, Format::Bytes, None)?)
    }

    /// Transparent black. Only a target of bytes can be read back.
    pub fn cleared(gpu: &Gpu, size: Size, format: Format) -> Result<Self> {
        let target = Self::around(Texture::allocate(gpu, size, format, None)?)?;
        let gl = gpu.driver.gl();
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, target.framebuffer);
            gl.disable(glow::SCISSOR_TEST);
            gl.color_mask(true, true, true, true);
            gl.clear_color(0.0, 0.0, 0.0, 0.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
        gpu.check().map(|()| target)
    }

    /// One that starts with these texels.
    pub fn holding(gpu: &Gpu, texels: &Texels) -> Result<Self> {
        Self::around(Texture::new(gpu, texels)?)
    }

    /// Covered once by the program of `descriptor`.
    pub fn drawn(
        gpu: &Gpu,
        compiler: &Compiler,
        size: Size,
        descriptor: &ProgramDescriptor,
        uniforms: &[Uniform],
    ) -> Result<Self> {
        let target = Self::new(gpu, size)?;
        Program::new(gpu, compiler, descriptor)?.draw(&Mesh::rectangle(gpu)?, &target, uniforms);
        Ok(target)
    }

    fn around(texture: Texture) -> Result<Self> {
        let driver = texture.driver.clone();
        let gl = driver.gl();
        let framebuffer =
            unsafe { gl.create_framebuffer() }.map_err(|cause| driver.refusal(cause))?;
        let (point, name) = (glow::COLOR_ATTACHMENT0, Some(texture.name));
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_texture_2d(FRAMEBUFFER, point, glow::TEXTURE_2D, name, 0);
        }
        let surface =
            Surface { framebuffer: Some(framebuffer), size: texture.size(), has_depth: false };
        Self { texture, surface, depth: None }.complete()
    }

    /// Adds a depth buffer, of the 16 bits that ES 2.0 promises.
    pub fn with_depth(mut self) -> Result<Self> {
        let driver = self.texture.driver.clone();
        let gl = driver.gl();
        self.depth =
            Some(unsafe { gl.create_renderbuffer() }.map_err(|cause| driver.refusal(cause))?);
        self.surface.has_depth = true;
        let (width, height) = (self.size().width as i32, self.size().height as i32);
        unsafe {
            gl.bind_renderbuffer(RENDERBUFFER, self.depth);
            gl.renderbuffer_storage(RENDERBUFFER, glow::DEPTH_COMPONENT16, width, height);
            gl.bind_framebuffer(FRAMEBUFFER, self.framebuffer);
            gl.framebuffer_renderbuffer(
                FRAMEBUFFER,
                glow::DEPTH_ATTACHMENT,
                RENDERBUFFER,
                self.depth,
            );
        }
        self.complete()
    }

    fn complete(self) -> Result<Self> {
        let driver = &self.texture.driver;
        match unsafe { driver.gl().check_framebuffer_status(FRAMEBUFFER) } {
            glow::FRAMEBUFFER_COMPLETE => driver.check().map(|()| self),
            status => Err(driver.refusal(format!(
                "the driver cannot draw to a {} RGBA texture (status {status:#06x})",
                self.size()
            ))),
        }
    }

    /// What has been drawn, for a shader to read.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// All texels. Fails if any call since the last check did.
    pub fn read(&self) -> Result<Texels> {
        self.read_part((0, 0), self.size())
    }

    /// Waits for all that has been drawn to it. WebGL's `finish` need not wait; a read must.
    pub fn wait(&self) -> Result<()> {
        self.read_part((0, 0), Size::new(1, 1)).map(drop)
    }

    /// The rectangle whose bottom left is `corner`.
    pub fn read_part(&self, corner: (u32, u32), size: Size) -> Result<Texels> {
        let mut texels = Grid::filled(size, [0; 4]);
        self.read_into(corner, &mut texels).map(|()| texels)
    }

    /// Fills `texels` from the rectangle whose bottom left is (`x`, `y`).
    pub fn read_into(&self, (x, y): (u32, u32), texels: &mut Texels) -> Result<()> {
        let size = texels.size();
        let [x, y, width, height] = [x, y, size.width, size.height].map(|number| number as i32);
        let bytes = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(texels.values_mut())));
        let gl = self.texture.driver.gl();
        let _waiting = self.texture.driver.activity.wait();
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, self.framebuffer);
            gl.read_pixels(x, y, width, height, glow::RGBA, glow::UNSIGNED_BYTE, bytes);
        }
        self.texture.driver.check()
    }
}

impl std::ops::Deref for Target {
    type Target = Surface;

    fn deref(&self) -> &Surface {
        &self.surface
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        let gl = self.texture.driver.gl();
        unsafe {
            self.framebuffer.into_iter().for_each(|name| gl.delete_framebuffer(name));
            if let Some(depth) = self.depth {
                gl.delete_renderbuffer(depth);
            }
        }
    }
}

/// Two targets that take turns: each step reads one and writes the other.
pub struct PingPong {
    current: Target,
    next: Target,
}

impl PingPong {
    /// With `start` as the current one.
    pub fn new(gpu: &Gpu, start: &Texels) -> Result<Self> {
        Ok(Self { current: Target::holding(gpu, start)?, next: Target::new(gpu, start.size())? })
    }

    /// With all zeros in both.
    pub fn cleared(gpu: &Gpu, size: Size, format: Format) -> Result<Self> {
        Ok(Self {
            current: Target::cleared(gpu, size, format)?,
            next: Target::cleared(gpu, size, format)?,
        })
    }

    /// The state before the current one.
    pub fn earlier(&self) -> &Target {
        &self.next
    }

    /// Makes the earlier one current, once it has been drawn to.
    pub fn swap(&mut self) {
        std::mem::swap(&mut self.current, &mut self.next);
    }

    /// The one that was drawn last.
    pub fn current(&self) -> &Target {
        &self.current
    }

    /// Lets `step` draw the next state from the current one, and makes that current.
    pub fn advance(&mut self, step: impl FnOnce(&Texture, &Target)) {
        step(self.current.texture(), &self.next);
        self.swap();
    }
}
