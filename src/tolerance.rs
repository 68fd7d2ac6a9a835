//! How close a picture must come to its reference. `docs/compare.md` says where each figure comes from.

use serde::{Deserialize, Serialize};

/// How far a picture may be from its reference.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    /// By how many levels red, green and blue may each differ.
    pub levels: [u8; 3],
    /// The percentage of pixels that may differ by more, anywhere.
    pub outliers: f64,
    /// The percentage that may differ by more because an edge has moved, by a pixel at most.
    pub moved_edges: f64,
    /// The most that a channel may differ on average, where the levels alone are too wide.
    pub mean_level: Option<f64>,
    /// In a picture made of flat bands, the levels between two. A pixel that is one band off has
    /// been rounded to the other side of that band's edge.
    pub band: Option<u8>,
    /// A strip of grey noise, of which only the tint and the mean are judged: its top and bottom,
    /// as shares of the height from the top.
    pub masked: Option<[f64; 2]>,
    /// The most pixels in one patch of outliers that are far off. Where this is set, what is wrong
    /// must also be a small part of what the picture shows. Both keep a budget, which is a share of
    /// the whole picture, from swallowing something small that is plain to see. 0 is for pictures
    /// that were averaged over blocks, in which nothing may be far off.
    #[serde(default)]
    pub patch: Option<u32>,
}

/// What a scene declares: its tolerance in 32-bit floats, and on a GPU that has only half floats.
#[derive(Clone, Copy)]
pub(crate) struct Tolerances {
    pub wide: Tolerance,
    pub half: Tolerance,
}

impl Tolerances {
    /// For a scene that must be as right in half floats as in any.
    pub fn always(tolerance: Tolerance) -> Self {
        Self { wide: tolerance, half: tolerance }
    }

    /// For a scene of smooth shading. In half floats, a position is good to only about a thousandth
    /// of the picture.
    pub fn smooth(wide: Tolerance) -> Self {
        let half = Tolerance::new(8, 0.1, 3.0);
        Self { wide, half: Tolerance { mean_level: Some(1.5), patch: Some(24), ..half } }
    }
}

impl Default for Tolerances {
    fn default() -> Self {
        Self::smooth(Tolerance::new(2, 0.01, 0.02))
    }
}

impl Tolerance {
    /// No pixel may differ at all.
    pub const EXACT: Self = Self { patch: None, ..Self::new(0, 0.0, 0.0) };

    /// Within `levels`, but for these percentages of outliers and of moved edges.
    pub(crate) const fn new(levels: u8, outliers: f64, moved_edges: f64) -> Self {
        Self {
            levels: [levels; 3],
            outliers,
            moved_edges,
            mean_level: None,
            band: None,
            masked: None,
            patch: Some(8),
        }
    }

    /// Whether row `y` from the top, of `height` rows, lies in the strip.
    pub(crate) fn masks(&self, y: u32, height: u32) -> bool {
        let depth = || (f64::from(y) + 0.5) / f64::from(height);
        self.masked.is_some_and(|[top, bottom]| (top..bottom).contains(&depth()))
    }

    /// With a level more, for a capture that has been rounded to bytes once more than ours.
    pub(crate) fn rounded_again(self) -> Self {
        Self { levels: self.levels.map(|levels| levels + 1), ..self }
    }

    /// For pictures that were stretched with a filter, which spreads each pixel over its neighbours.
    pub(crate) fn blurred(self) -> Self {
        const SPREAD: f64 = 3.0;
        let (outliers, moved_edges) = (SPREAD * self.outliers, SPREAD * self.moved_edges);
        Self { outliers, moved_edges, ..self.rounded_again() }
    }

    /// For pictures that have been averaged over blocks, because one is a JPEG or was rescaled.
    pub(crate) fn loosened(self) -> Self {
        Self {
            masked: self.masked,
            mean_level: Some(2.0),
            patch: Some(0),
            ..Self::new(10, 0.1, 2.0)
        }
    }
}
