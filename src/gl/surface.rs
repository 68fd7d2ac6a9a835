//! What a draw goes to: a target, or the screen.

use glow::HasContext;

use super::Gpu;
use crate::Size;

/// Somewhere to draw: a [`Target`](super::Target), or the screen.
#[derive(Clone, Copy)]
pub struct Surface {
    pub(super) framebuffer: Option<glow::Framebuffer>,
    pub(super) size: Size,
    pub(super) has_depth: bool,
}

impl Surface {
    /// The bottom left of the default framebuffer, with no depth test.
    pub fn screen(size: Size) -> Self {
        Self { framebuffer: None, size, has_depth: false }
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        self.size
    }
}

impl Gpu {
    /// Calls `draw`, and sends whatever that draws on the screen to `stand_in`.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn with_screen_on<T>(&self, stand_in: &Surface, draw: impl FnOnce() -> T) -> T {
        self.driver.screen_stand_in.set(stand_in.framebuffer);
        let drawn = draw();
        self.driver.screen_stand_in.set(None);
        drawn
    }
}

/// The default framebuffer's pixels, as far as a scene would notice.
#[derive(Clone, Copy)]
pub struct ScreenFormat {
    /// Whether what is drawn there looks as it does when it is copied from a target.
    is_like_a_target: bool,
    has_depth: bool,
}

impl ScreenFormat {
    pub fn of(gpu: &Gpu) -> Self {
        let gl = gpu.driver.gl();
        // A desktop core context takes none of these questions.
        let ask =
            |name| if gl.version().is_embedded { unsafe { gl.get_parameter_i32(name) } } else { 0 };
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, None) };
        // A scene's alpha would let the desktop show through, and samples would smooth its edges.
        let bits = [glow::RED_BITS, glow::ALPHA_BITS, glow::SAMPLE_BUFFERS].map(ask);
        Self { is_like_a_target: bits == [8, 0, 0], has_depth: ask(glow::DEPTH_BITS) >= 16 }
    }

    /// The screen, if a scene can be drawn straight to it.
    pub fn surface(self, size: Size, needs_depth: bool) -> Option<Surface> {
        let fits = self.is_like_a_target && (self.has_depth || !needs_depth);
        fits.then_some(Surface { has_depth: needs_depth, ..Surface::screen(size) })
    }
}
