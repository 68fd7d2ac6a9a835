//! How close each scene must come. `docs/compare.md` says where each figure comes from.

use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::settings::Value;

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
    /// A strip that is not judged: its top and bottom, as shares of the height from the top.
    pub masked: Option<[f64; 2]>,
}

/// Where the terrain's normals are rounding noise, on which no two drivers agree.
const HORIZON: Option<[f64; 2]> = Some([0.35, 0.6]);
const RAINBOW_BAND: Option<u8> = Some(51);

impl Tolerance {
    /// No pixel may differ at all.
    pub const EXACT: Self = Self::smooth(0, 0.0, 0.0);

    const fn smooth(levels: u8, outliers: f64, moved_edges: f64) -> Self {
        Self {
            levels: [levels; 3],
            outliers,
            moved_edges,
            mean_level: None,
            band: None,
            masked: None,
        }
    }

    /// For a scene drawn with 32-bit floats.
    pub fn of(settings: &Settings) -> Self {
        match (&*settings.scene.demo, &*settings.scene.name) {
            ("life", "state") => Self::EXACT,
            ("life", _) => Self::smooth(1, 0.0, 0.0),
            ("labyrinth", _) => Self { levels: [0, 1, 1], ..Self::EXACT },
            ("sdf", _) if has(settings, Value::Word("rainbow")) => {
                Self { band: RAINBOW_BAND, ..Self::smooth(2, 0.01, 0.75) }
            }
            ("landscape", "fbm") => Self::smooth(8, 0.1, 0.1),
            ("landscape", "terrain") => Self { masked: HORIZON, ..Self::smooth(8, 0.05, 0.1) },
            ("perlin_mesh", _) if has(settings, Value::Switch(true)) => Self::smooth(2, 0.02, 0.5),
            ("perlin_mesh", _) => Self::smooth(2, 0.02, 0.1),
            _ => Self::smooth(2, 0.01, 0.02),
        }
    }

    /// For a GPU with only half floats, in which a position is good to about a thousandth of the
    /// picture. Cellular scenes get no more room there.
    pub fn in_half_floats(settings: &Settings) -> Self {
        let wide = Self::of(settings);
        let (levels, outliers, moved_edges) = match &*settings.scene.demo {
            "life" | "labyrinth" | "perlin_mesh" => return wide,
            "sdf" if wide.band.is_some() => (2, 0.01, 4.0),
            _ => (8, 0.1, 3.0),
        };
        let Self { band, masked, .. } = wide;
        Self { band, masked, mean_level: Some(1.5), ..Self::smooth(levels, outliers, moved_edges) }
    }

    /// Whether row `y` from the top, of `height` rows, is not judged.
    pub(super) fn masks(&self, y: u32, height: u32) -> bool {
        let depth = || (f64::from(y) + 0.5) / f64::from(height);
        self.masked.is_some_and(|[top, bottom]| (top..bottom).contains(&depth()))
    }

    /// For pictures that have been averaged over blocks, because one is a JPEG or was rescaled.
    pub(super) fn loosened(self) -> Self {
        Self { masked: self.masked, mean_level: Some(2.0), ..Self::smooth(10, 0.1, 2.0) }
    }
}

fn has(settings: &Settings, wanted: Value) -> bool {
    settings.parameters().any(|(_, value)| *value == wanted)
}
