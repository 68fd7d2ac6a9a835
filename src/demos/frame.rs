//! What a demo is told of each frame.

use crate::Pointer;

/// Which frame is being simulated or drawn.
pub struct Frame {
    /// From 0.
    pub index: u32,
    /// In seconds.
    pub time: f64,
    /// None where frames come at a fixed rate, as in a file.
    pub tick: Option<Tick>,
    /// As the scene sees it.
    pub pointer: Pointer,
}

impl Frame {
    /// A frame that no clock and no pointer has a part in.
    pub fn fixed(index: u32, time: f64) -> Self {
        Self { index, time, tick: None, pointer: Pointer::default() }
    }
}

/// What a live screen's clock says of a frame.
#[derive(Clone, Copy)]
pub struct Tick {
    /// The scene's seconds since the frame before.
    pub delta: f64,
    /// Frames a second of the scene's time, lately.
    pub rate: f64,
    /// None if the host has no calendar.
    pub date: Option<Date>,
}

/// A date and a time of day, as a clock on the user's wall shows them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    /// In full, such as 2027.
    pub year: i32,
    /// From 1.
    pub month: u32,
    /// Of the month, from 1.
    pub day: u32,
    /// Since midnight.
    pub seconds: f64,
}

/// What a scene takes from a live screen that a file does not have.
#[derive(Default)]
pub struct LiveInputs {
    /// Whether it follows the clock, as its original does. Other scenes move by the frame.
    pub clock: bool,
    /// Whether a frame also depends on the times of earlier ones.
    pub earlier_times: bool,
    /// Whether it reads the pointer in a way that no parameter records.
    pub pointer: bool,
}
