//! What happens to a fragment after its shader, in the specification's order, and clears.

use std::cmp::Ordering;

use glam::Vec4;

use super::Model;
use super::image::{Place, Range};
use super::raster::Shaded;
use crate::checks::Flaw;
use crate::gl::enums::*;

#[derive(Clone, Copy, PartialEq)]
pub struct StencilFace {
    pub test: Enum,
    pub reference: u8,
    pub mask: u8,
    pub write_mask: u8,
    /// When the stencil test fails, when the depth test fails, and when both pass.
    pub operations: [Enum; 3],
}

impl StencilFace {
    pub const INITIAL: Self =
        Self { test: ALWAYS, reference: 0, mask: 255, write_mask: 255, operations: [KEEP; 3] };

    fn is_partly_masked(&self) -> bool {
        self.write_mask != 255
    }

    fn written(&self, old: u8, new: u8) -> u8 {
        new & self.write_mask | old & !self.write_mask
    }

    fn after(&self, operation: Enum, old: u8) -> u8 {
        let new = match operation {
            ZERO => 0,
            REPLACE => self.reference,
            INCR => old.saturating_add(1),
            DECR => old.saturating_sub(1),
            INCR_WRAP => old.wrapping_add(1),
            DECR_WRAP => old.wrapping_sub(1),
            INVERT => !old,
            _ => old,
        };
        self.written(old, new)
    }
}

/// Whether `test` passes for an incoming value in this order to the stored one, if that is known.
fn passes(test: Enum, order: Option<Ordering>) -> Option<bool> {
    match test {
        NEVER => Some(false),
        ALWAYS => Some(true),
        LESS => order.map(Ordering::is_lt),
        LEQUAL => order.map(Ordering::is_le),
        EQUAL => order.map(Ordering::is_eq),
        GEQUAL => order.map(Ordering::is_ge),
        GREATER => order.map(Ordering::is_gt),
        _ => order.map(Ordering::is_ne),
    }
}

/// The same geometry gives the same depths. Others that are too close have no known order.
fn depth_order((new, new_doubt): (f32, f32), (old, old_doubt): (f32, f32)) -> Option<Ordering> {
    let is_known =
        (new, new_doubt) == (old, old_doubt) || (new - old).abs() > new_doubt + old_doubt;
    is_known.then(|| new.total_cmp(&old))
}

impl Model {
    pub(super) fn clear(&mut self, buffers: &[Enum]) {
        let is_scissored = self.is_on(SCISSOR_TEST);
        let everywhere = [0, 0, i32::MAX, i32::MAX];
        let positions =
            self.target().pixels_in(if is_scissored { self.scissor } else { everywhere });
        let cleared = |bit, point| self.attached(point).filter(|_| buffers.contains(&bit));
        let colour = cleared(COLOR_BUFFER_BIT, COLOR_ATTACHMENT0);
        let depth = cleared(DEPTH_BUFFER_BIT, DEPTH_ATTACHMENT).filter(|_| self.depth_mask);
        let stencil = cleared(STENCIL_BUFFER_BIT, STENCIL_ATTACHMENT);
        if self.has(Flaw::PendingClearsLost)
            && self.has_pending_clear
            && depth.is_some() != stencil.is_some()
        {
            let place = depth.or(stencil).expect("one of them is cleared");
            for at in self.images[&place].size.positions() {
                let pixel = self.image(place).at(at);
                if depth.is_some() { pixel.stencil = None } else { pixel.depth = None }
            }
        }
        self.has_pending_clear |= depth.or(stencil).is_some();
        for at in positions {
            if let Some(place) = colour {
                let new = Range::from(self.clear_colour);
                let may_be_lost =
                    is_scissored && self.is_flushed && self.has(Flaw::ClearAfterFlushLost);
                self.write_colour(
                    place,
                    at,
                    if may_be_lost { new.or(self.images[&place].get(at).colour) } else { new },
                );
            }
            if let Some(place) = depth {
                self.image(place).at(at).depth = Some((self.clear_depth, 0.0));
            }
            if let Some(place) = stencil {
                let (front, value) = (self.stencil[0], self.clear_stencil);
                let is_spoilt = front.is_partly_masked()
                    && (self.has(Flaw::StencilWriteMask) || self.has(Flaw::MaskedStencilClear));
                let stored = &mut self.image(place).at(at).stencil;
                let old = stored.or((front.write_mask == 255).then_some(0));
                *stored = old.map(|old| front.written(old, value)).filter(|_| !is_spoilt);
            }
        }
    }

    pub(super) fn write_fragments(&mut self, fragments: &[Shaded], may_face_back: bool) {
        let target = self.attached(COLOR_ATTACHMENT0).expect("a framebuffer has a colour image");
        (self.has_pending_clear, self.is_flushed) = (false, false);
        // With no buffer, a test passes.
        let stencils = self.attached(STENCIL_ATTACHMENT).filter(|_| self.is_on(STENCIL_TEST));
        let depths = self.attached(DEPTH_ATTACHMENT).filter(|_| self.is_on(DEPTH_TEST));
        let is_spoilt = (may_face_back || self.has(Flaw::TwoSidedStencil))
            && self.stencil[0] != self.stencil[1];
        for &Shaded { at, colour, depth, front_facing } in fragments {
            let face = self.stencil[usize::from(!front_facing)];
            let stencil_passes = stencils.map_or(Some(true), |place| {
                let order = |old: u8| (face.reference & face.mask).cmp(&(old & face.mask));
                passes(face.test, self.images[&place].get(at).stencil.map(order))
                    .filter(|_| !is_spoilt)
            });
            let depth_passes = depths.map_or(Some(true), |place| {
                let old = self.images[&place].get(at).depth;
                passes(self.depth_func, old.and_then(|old| depth_order(depth, old)))
            });
            // Which of the stencil's three operations applies, if that is known.
            let outcome = match (colour, stencil_passes, depth_passes) {
                (Some(_), Some(false), _) => Some(0),
                (Some(_), Some(true), Some(passes)) => Some(1 + usize::from(passes)),
                _ => None,
            };
            if let Some(place) = stencils.filter(|_| face.operations != [KEEP; 3] || is_spoilt) {
                let is_spoilt = self.has(Flaw::StencilWriteMask) && face.is_partly_masked();
                let stored = &mut self.image(place).at(at).stencil;
                *stored = outcome
                    .zip(*stored)
                    .filter(|_| !is_spoilt)
                    .map(|(which, old)| face.after(face.operations[which], old));
            }
            if stencil_passes == Some(false) || depth_passes == Some(false) {
                let note = self.note;
                let pixel = self.image(target).at(at);
                pixel.note = pixel.note.or(note);
                continue;
            }
            if let Some(place) = depths.filter(|_| self.depth_mask) {
                self.image(place).at(at).depth = outcome.map(|_| depth);
            }
            let behind = self.images[&target].get(at).colour;
            let colour =
                outcome.and(colour).map_or(Range::ANY, |colour| self.blended(colour, behind));
            self.write_colour(target, at, colour);
        }
    }

    fn write_colour(&mut self, place: Place, at: (u32, u32), colour: Range) {
        let (mask, note) = (self.colour_mask, self.note);
        let image = self.image(place);
        image.was_drawn_to = true;
        let stored = image.stored(colour);
        let pixel = image.at(at);
        (pixel.colour, pixel.note) = (stored.in_channels(mask, pixel.colour), note);
    }

    fn blended(&self, source: Range, behind: Range) -> Range {
        if !self.is_on(BLEND) {
            return source;
        }
        let mut behind = behind;
        if self.has(Flaw::WindowKeepsAlpha) {
            behind.low.w = 0.0;
        }
        let (source, constant) = (source.map(Vec4::saturate), self.blend_colour);
        let alpha = |colour: Range| colour.map(|end| Vec4::splat(end.w));
        let negated = |it: Range| Range { low: -it.high, high: -it.low };
        let one_minus = |it: Range| negated(it).map(|end| end + 1.0);
        let each_end = |a: Range, b: Range, combine: fn(Vec4, Vec4) -> Vec4| Range {
            low: combine(a.low, b.low),
            high: combine(a.high, b.high),
        };
        let factor = |factor: Enum| match factor {
            ZERO => Vec4::ZERO.into(),
            ONE => Vec4::ONE.into(),
            SRC_COLOR => source,
            ONE_MINUS_SRC_COLOR => one_minus(source),
            DST_COLOR => behind,
            ONE_MINUS_DST_COLOR => one_minus(behind),
            CONSTANT_COLOR => constant,
            ONE_MINUS_CONSTANT_COLOR => one_minus(constant),
            SRC_ALPHA => alpha(source),
            ONE_MINUS_SRC_ALPHA => one_minus(alpha(source)),
            DST_ALPHA => alpha(behind),
            ONE_MINUS_DST_ALPHA => one_minus(alpha(behind)),
            CONSTANT_ALPHA => alpha(constant),
            ONE_MINUS_CONSTANT_ALPHA => one_minus(alpha(constant)),
            _ => each_end(alpha(source), one_minus(alpha(behind)), Vec4::min)
                .map(|end| end.with_w(1.0)),
        };
        let [colour, alpha] = [0, 1].map(|part| {
            let ours = each_end(source, factor(self.blend_factors[2 * part]), |a, b| a * b);
            let theirs = each_end(behind, factor(self.blend_factors[2 * part + 1]), |a, b| a * b);
            match self.blend_equations[part] {
                FUNC_ADD => ours.plus(theirs),
                FUNC_SUBTRACT => ours.plus(negated(theirs)),
                FUNC_REVERSE_SUBTRACT => theirs.plus(negated(ours)),
                MIN_EXT => each_end(source, behind, Vec4::min),
                _ => each_end(source, behind, Vec4::max),
            }
        });
        // Blending may be done in bytes, with each product rounded.
        colour.in_channels([true, true, true, false], alpha).loosened(Vec4::ONE)
    }
}
