//! Writes a GIF. Dithering and compressing a frame take longer than drawing it, so several frames
//! are worked on side by side.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::thread::{self, ScopedJoinHandle};

use gif::{Encoder, Frame, Repeat};
use retro_gles::Size;

use super::{Frames, Plan, palette};

const FRAMES_AT_ONCE: usize = 3;

pub(super) fn write(file: impl Write, frames: Frames, size: Size, plan: &Plan) -> io::Result<()> {
    let side = |side| u16::try_from(side).map_err(|_| io::Error::other("too large for a GIF"));
    let (width, height) = (side(size.width)?, side(size.height)?);
    let mut encoder =
        Encoder::new(BufWriter::new(file), width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let mut finish = |worker: ScopedJoinHandle<Frame>| {
        let frame = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)
    };
    thread::scope(|scope| {
        let mut workers = VecDeque::new();
        frames.each(|number, texels| {
            let (texels, delay) = (texels.clone(), plan.gif_delay(number));
            workers.push_back(thread::Builder::new().spawn_scoped(scope, move || {
                let (palette, indices) = palette::indexed(&texels);
                let mut frame = Frame::from_palette_pixels(width, height, indices, palette, None);
                frame.delay = delay;
                frame.make_lzw_pre_encoded();
                frame
            })?);
            let is_full = workers.len() == FRAMES_AT_ONCE;
            workers.pop_front_if(|_| is_full).map_or(Ok(()), &mut finish)
        })?;
        workers.into_iter().try_for_each(finish)
    })?;
    encoder.into_inner().map_err(io::Error::other)?.flush()
}
