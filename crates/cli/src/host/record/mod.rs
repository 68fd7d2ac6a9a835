//! Records a scene's frames: this thread draws while another encodes.

mod encode;
mod gif;
mod palette;
mod plan;
mod sequence;
mod yuv;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};

pub use self::encode::Destination;
pub use self::plan::Plan;
use retro_gles::{Gpu, Grid, Player, Result, Settings, Texels};

/// One frame being drawn, one being encoded, and one between them. Only a GIF holds others.
const BUFFERS: usize = 3;

/// The encoder's side of the two queues.
struct Frames {
    drawn: Receiver<Texels>,
    spare: Sender<Texels>,
    count: u32,
}

impl Frames {
    /// Hands each frame to `write`, with its number. Fails if the drawing stops short.
    fn each(self, mut write: impl FnMut(u32, &Texels) -> io::Result<()>) -> io::Result<()> {
        for number in 0..self.count {
            let texels = self.drawn.recv().map_err(io::Error::other)?;
            write(number, &texels)?;
            // Near the end, nobody waits for a buffer.
            self.spare.send(texels).ok();
        }
        Ok(())
    }
}

/// Simulates the scene from its start, and writes the frames of `plan`. `progress` is told
/// how many frames have been simulated.
pub fn record(
    gpu: &Gpu,
    settings: &Settings,
    plan: &Plan,
    destination: &Destination,
    progress: impl Fn(u32),
) -> Result<()> {
    let size = settings.pixels();
    let mut player = Player::new(gpu, settings)?;
    let ((give_drawn, drawn), (spare, take_spare)) = (mpsc::channel(), mpsc::channel());
    for _ in 0..BUFFERS {
        spare.send(Grid::filled(size, [0; 4])).expect("the receiver is in this scope");
    }
    let frames = Frames { drawn, spare, count: plan.count() };

    let draw = move || -> Result<()> {
        for index in plan.indices() {
            while player.frames_done() <= index {
                player.advance(1)?;
                progress(player.frames_done());
            }
            // A queue closes when the encoder has ended, and it will say why.
            let Ok(mut texels) = take_spare.recv() else { break };
            player.read_into(&mut texels)?;
            if give_drawn.send(texels).is_err() {
                break;
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let encoder = scope.spawn(|| destination.write(frames, size, plan));
        // Moved, so that its queues close as it returns.
        let drawing = { draw }();
        let encoding = encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        drawing.and(encoding)
    })
}
