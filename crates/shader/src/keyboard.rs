//! Shadertoy's keyboard texture.

use retro_gles::gl::{Gpu, Texture};
use retro_gles::{Grid, Result, Size, Texels};

/// A column for each of JavaScript's key codes.
pub const SIZE: Size = Size::new(256, 3);
const HELD: u32 = 0;
const JUST_PRESSED: u32 = 1;
const TOGGLED: u32 = 2;

pub struct Keyboard {
    pub texture: Texture,
    /// What the next frame is to see.
    keys: Texels,
}

impl Keyboard {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let keys = Grid::filled(SIZE, [0, 0, 0, 255]);
        Ok(Self { texture: Texture::new(gpu, &keys)?, keys })
    }

    pub fn handle(&mut self, code: u8, is_down: bool) {
        let code = u32::from(code);
        // A key that is held repeats, and that is no new press.
        if is_down && self.keys[(code, HELD)][0] == 0 {
            self.keys[(code, JUST_PRESSED)][0] = 255;
            self.keys[(code, TOGGLED)][0] ^= 255;
        }
        self.keys[(code, HELD)][0] = if is_down { 255 } else { 0 };
    }

    pub fn begin_frame(&mut self) {
        self.texture.write((0, 0), &self.keys);
        (0..SIZE.width).for_each(|code| self.keys[(code, JUST_PRESSED)][0] = 0);
    }
}
