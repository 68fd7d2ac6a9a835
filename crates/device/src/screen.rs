//! A screen on which a benchmark or a soak shows its frames.

use retro_gles::gl::Target;
use retro_gles::{Player, Result};

/// Shows frames, one for each refresh at most.
pub trait Screen {
    /// Shows a frame, once the one before has been shown.
    fn show_frame(&mut self, frame: &Target) -> Result<()>;

    /// The same of the player's latest frame.
    fn show(&mut self, player: &mut Player) -> Result<()> {
        self.show_frame(player.target())
    }

    /// How many refreshes so far have repeated a frame, since the next came late.
    fn missed_flips(&self) -> u32;
}
