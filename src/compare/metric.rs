//! How far one picture is from another.

use serde::{Deserialize, Serialize};

use super::Tolerance;
use crate::picture::size_of;
use crate::{Error, Picture, Result};

/// A pixel is on an edge if a channel spans more levels than this within one pixel of it.
const EDGE_CONTRAST: u8 = 24;

/// What a comparison makes of one pixel.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Within,
    MovedEdge,
    Outlier,
    Masked,
}

/// How far a picture is from its reference.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distance {
    /// The largest difference in any channel of any pixel that is judged.
    pub worst_level: u8,
    /// The mean difference of a channel, in levels.
    pub mean_level: f64,
    /// The percentage of judged pixels past the tolerance's levels, other than moved edges.
    pub outliers: f64,
    /// The percentage that are past them because an edge has moved.
    pub moved_edges: f64,
    /// What it was measured by.
    pub tolerance: Tolerance,
}

impl Distance {
    /// Whether it is within its tolerance. Moved edges past their own budget count as outliers.
    pub fn passes(&self) -> bool {
        let excess = (self.moved_edges - self.tolerance.moved_edges).max(0.0);
        self.outliers + excess <= self.tolerance.outliers
            && self.tolerance.mean_level.is_none_or(|most| self.mean_level <= most)
    }
}

impl std::fmt::Display for Distance {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.worst_level == 0 {
            return write!(f, "identical");
        }
        write!(f, "worst {}, mean {:.3} levels", self.worst_level, self.mean_level)?;
        if self.outliers > 0.0 {
            write!(f, "; {:.4}% outliers ({}% allowed)", self.outliers, self.tolerance.outliers)?;
        }
        if self.moved_edges > 0.0 {
            write!(
                f,
                "; {:.4}% moved edges ({}% allowed)",
                self.moved_edges, self.tolerance.moved_edges
            )?;
        }
        Ok(())
    }
}

/// Compares every pixel of two pictures of one size.
pub fn measure(reference: &Picture, picture: &Picture, tolerance: &Tolerance) -> Result<Distance> {
    let (wanted, found) = (size_of(reference), size_of(picture));
    if wanted != found {
        return Err(Error::Input(format!("the pictures differ in size: {wanted} and {found}")));
    }
    let (mut judged, mut outliers, mut moved_edges, mut total, mut worst_level) =
        (0u64, 0, 0, 0, 0);
    for ((x, y, theirs), ours) in reference.enumerate_pixels().zip(picture.pixels()) {
        let verdict = judge(reference, x, y, ours.0, tolerance);
        if verdict == Verdict::Masked {
            continue;
        }
        judged += 1;
        outliers += u64::from(verdict == Verdict::Outlier);
        moved_edges += u64::from(verdict == Verdict::MovedEdge);
        for channel in 0..3 {
            let difference = theirs[channel].abs_diff(ours[channel]);
            total += u64::from(difference);
            worst_level = worst_level.max(difference);
        }
    }
    let share = |count: u64| count as f64 / judged.max(1) as f64;
    Ok(Distance {
        worst_level,
        mean_level: share(total) / 3.0,
        outliers: 100.0 * share(outliers),
        moved_edges: 100.0 * share(moved_edges),
        tolerance: *tolerance,
    })
}

pub(super) fn judge(
    reference: &Picture,
    x: u32,
    y: u32,
    ours: [u8; 3],
    tolerance: &Tolerance,
) -> Verdict {
    if tolerance.masks(y, reference.height()) {
        return Verdict::Masked;
    }
    let theirs = reference[(x, y)];
    let is_within =
        |channel: usize| theirs[channel].abs_diff(ours[channel]) <= tolerance.levels[channel];
    if (0..3).all(is_within) {
        return Verdict::Within;
    }
    if tolerance.moved_edges == 0.0 {
        return Verdict::Outlier;
    }
    let one_band_off = |band: u8| {
        let rest = |channel: usize| theirs[channel].abs_diff(ours[channel]).abs_diff(band);
        (0..3).all(|channel| is_within(channel) || rest(channel) <= tolerance.levels[channel])
    };
    if tolerance.band.is_some_and(one_band_off) {
        return Verdict::MovedEdge;
    }
    // Across an edge, any colour between the two sides may be right.
    let spans = [0, 1, 2].map(|channel| span_around(reference, x, y, channel));
    let is_between = |channel: usize| {
        let ((least, most), slack) = (spans[channel], tolerance.levels[channel]);
        (least.saturating_sub(slack)..=most.saturating_add(slack)).contains(&ours[channel])
    };
    let on_edge = spans.iter().any(|(least, most)| most - least > EDGE_CONTRAST);
    if on_edge && (0..3).all(is_between) { Verdict::MovedEdge } else { Verdict::Outlier }
}

/// The reference, dimmed, with outliers in red, moved edges in yellow and the masked strip in blue.
pub fn error_mask(reference: &Picture, picture: &Picture, tolerance: &Tolerance) -> Picture {
    Picture::from_fn(reference.width(), reference.height(), |x, y| {
        // Few shades, so that the mask takes little room in a report.
        let grey = (reference[(x, y)].0.into_iter().max().unwrap_or(0) / 64) * 20;
        match judge(reference, x, y, picture[(x, y)].0, tolerance) {
            Verdict::Within => [grey; 3],
            Verdict::MovedEdge => [255, 220, 0],
            Verdict::Outlier => [255, 40, 40],
            Verdict::Masked => [20, 40, 110],
        }
        .into()
    })
}

/// The least and the most of a channel within one pixel of (`x`, `y`).
fn span_around(picture: &Picture, x: u32, y: u32, channel: usize) -> (u8, u8) {
    let near = |at: u32, side: u32| at.saturating_sub(1)..side.min(at + 2);
    let levels = near(y, picture.height())
        .flat_map(|y| near(x, picture.width()).map(move |x| picture[(x, y)][channel]));
    levels.fold((255, 0), |(least, most), level| (least.min(level), most.max(level)))
}
