//! A screen on which a benchmark or a soak shows its frames.

use crate::{Player, Result};

/// Shows frames, one for each refresh at most.
pub trait Screen {
    /// Shows the player's latest frame, once the one before has been shown.
    fn show(&mut self, player: &mut Player) -> Result<()>;

    /// How many refreshes so far have repeated a frame, since the next came late.
    fn missed_flips(&self) -> u32;
}
