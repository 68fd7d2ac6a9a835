//! The panel as it was last painted. Copying that costs a frame far less than blending it anew.

use retro_gles::gl::{Blit, Compiler, Draw, LoadOp, Surface, Target};
use retro_gles::{Gpu, Result, Size};

pub struct Kept {
    gpu: Gpu,
    blit: Blit,
    target: Option<Target>,
    /// Whether the target holds the last layout.
    pub is_current: bool,
}

impl Kept {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let blit = Blit::new(gpu, &Compiler::HIGH)?;
        Ok(Self { gpu: gpu.clone(), blit, target: None, is_current: false })
    }

    /// Fills the screen from column `left` on. `paint` draws the panel, if it has changed.
    pub fn show(&mut self, screen: Size, left: u32, paint: impl FnOnce(&Surface)) -> Result<()> {
        let target = match self.target.take().filter(|target| target.size() == screen) {
            Some(target) => target,
            None => {
                self.is_current = false;
                Target::new(&self.gpu, screen)?
            }
        };
        if !std::mem::replace(&mut self.is_current, true) {
            paint(&target);
        }
        let only_part = Some(((left, 0), Size::new(screen.width - left, screen.height)));
        let how = Draw { load: LoadOp::Load, only_part, ..Draw::default() };
        self.blit.present(how, self.target.insert(target).texture(), [0.0, 0.0, 1.0, 1.0], screen);
        Ok(())
    }
}
