//! The one function that draws. It sets all of its state, so none leaks in from the last draw.

use glow::HasContext;

use super::{Mesh, Program, Surface, Uniform};
use crate::Size;

/// The most work in one job, in texture fetches. A Mali-400 makes about 250 million a second, and
/// older kernels kill its jobs after half of that second.
const WORK_PER_JOB: u64 = 50_000_000;

/// What becomes of the target's old contents.
#[derive(Clone, Copy, Default)]
pub enum LoadOp {
    /// The draw covers every pixel.
    #[default]
    DontCare,
    /// They stay wherever nothing is drawn.
    Load,
    /// Cleared to this colour, and to the farthest depth.
    Clear([f32; 4]),
}

/// What a colour's alpha means, when it is laid over another.
#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    /// The colour is still to be multiplied by it.
    Straight,
    /// The colour has been multiplied by it.
    Premultiplied,
}

/// The bottom left and the size of a rectangle of pixels.
pub type Part = ((u32, u32), Size);

/// How to draw. The depth test is on where the target has a depth buffer.
#[derive(Clone, Copy, Default)]
pub struct Draw {
    /// What becomes of what the target held.
    pub load: LoadOp,
    /// The only channel to clear and write, from 0 for red.
    pub only_channel: Option<usize>,
    /// The only pixels to draw. A clear still takes all.
    pub only_part: Option<Part>,
}

impl Program {
    /// Draws a mesh that covers `target`. A failure shows at the next read-back or check.
    pub fn draw(&self, mesh: &Mesh, target: &Surface, uniforms: &[Uniform]) {
        self.draw_with(Draw::default(), mesh, target, uniforms);
    }

    /// As [`Self::draw`], with more say in how.
    pub fn draw_with(&self, how: Draw, mesh: &Mesh, target: &Surface, uniforms: &[Uniform]) {
        if let Some(trial) = self.trial.take()
            && let Err(error) = trial.run(self, mesh, uniforms)
        {
            self.gpu.driver.fail(error);
        }
        self.issue(how, mesh, target, uniforms);
    }

    pub(super) fn issue(&self, how: Draw, mesh: &Mesh, surface: &Surface, uniforms: &[Uniform]) {
        let gl = self.gpu.driver.gl();
        let _waiting = self.gpu.activity().wait();
        let identity = &self.gpu.capabilities.identity;
        let switch = |state, on| unsafe { if on { gl.enable(state) } else { gl.disable(state) } };
        let (width, height) = (surface.size.width as i32, surface.size.height as i32);
        let [red, green, blue, alpha] =
            [0, 1, 2, 3].map(|channel| how.only_channel.is_none_or(|only| only == channel));
        let clear = match how.load {
            LoadOp::Clear(colour) => Some(colour),
            // A tiling GPU reloads a target that is not cleared. Others would only fill it twice.
            LoadOp::DontCare if identity.may_tile() => Some([0.0; 4]),
            LoadOp::DontCare | LoadOp::Load => None,
        };
        let ((left, bottom), part) = how.only_part.unwrap_or(((0, 0), surface.size));
        let work = part.area() * u64::from(self.cost);
        let jobs = if identity.software { 1 } else { work.div_ceil(WORK_PER_JOB) };
        let rows_per_job = u64::from(part.height).div_ceil(jobs) as u32;

        for state in [glow::CULL_FACE, glow::DITHER, glow::SCISSOR_TEST] {
            switch(state, false);
        }
        switch(glow::DEPTH_TEST, surface.has_depth);
        switch(glow::BLEND, self.blend.is_some());
        unsafe {
            if let Some(blend) = self.blend {
                let front = if blend == Blend::Straight { glow::SRC_ALPHA } else { glow::ONE };
                let behind = glow::ONE_MINUS_SRC_ALPHA;
                gl.blend_func_separate(front, behind, glow::ONE, behind);
            }
            let framebuffer = surface.framebuffer.or(self.gpu.driver.screen_stand_in.get());
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            gl.viewport(0, 0, width, height);
            gl.color_mask(red, green, blue, alpha);
            if let Some([red, green, blue, alpha]) = clear {
                gl.clear_color(red, green, blue, alpha);
                // A screen may have a depth buffer that this draw has no use for.
                let clears_depth = surface.has_depth || identity.may_tile();
                gl.clear(
                    glow::COLOR_BUFFER_BIT | if clears_depth { glow::DEPTH_BUFFER_BIT } else { 0 },
                );
            }
        }
        self.bind(uniforms);
        mesh.bind();
        for done in (0..part.height).step_by(rows_per_job as usize) {
            let rows = rows_per_job.min(part.height - done);
            unsafe {
                if jobs > 1 {
                    gl.flush();
                }
                if jobs > 1 || part != surface.size {
                    gl.enable(glow::SCISSOR_TEST);
                    gl.scissor(left as i32, (bottom + done) as i32, part.width as i32, rows as i32);
                }
                gl.draw_elements(glow::TRIANGLES, mesh.index_count.get(), glow::UNSIGNED_SHORT, 0);
            }
        }
    }
}
