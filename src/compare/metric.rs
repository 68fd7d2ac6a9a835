//! How far one picture is from another.

use serde::{Deserialize, Serialize};

use super::{Tolerance, guards};
use crate::picture::size_of;
use crate::{Error, Grid, Picture, Result};

/// A pixel is on an edge if a channel spans more levels than this within one pixel of it.
pub(super) const EDGE_CONTRAST: u8 = 24;
/// The percentage of what a picture shows that may be wrong, however little of it that fills.
const MOST_OF_SUBJECT: f64 = 20.0;
/// By how many levels the mean of each part of a masked strip may differ.
const MOST_STRIP_LEVEL: f64 = 12.0;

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
    /// The pixels in the largest patch of outliers that are far off.
    #[serde(default)]
    pub patch: u32,
    /// Outliers and moved edges, as a percentage of the pixels that are not background.
    #[serde(default)]
    pub of_subject: f64,
    /// The most that the mean of any part of the masked strip differs, in levels.
    #[serde(default)]
    pub strip_level: f64,
    /// What it was measured by.
    pub tolerance: Tolerance,
}

impl Distance {
    /// Whether it is within its tolerance. Moved edges past their own budget count as outliers.
    pub fn passes(&self) -> bool {
        let excess = (self.moved_edges - self.tolerance.moved_edges).max(0.0);
        self.outliers + excess <= self.tolerance.outliers
            && self.tolerance.mean_level.is_none_or(|most| self.mean_level <= most)
            && !self.has_patch()
            && !self.loses_subject()
            && self.strip_level <= MOST_STRIP_LEVEL
    }

    fn has_patch(&self) -> bool {
        self.tolerance.patch.is_some_and(|most| self.patch > most)
    }

    fn loses_subject(&self) -> bool {
        self.tolerance.patch.is_some() && self.of_subject > MOST_OF_SUBJECT
    }
}

impl std::fmt::Display for Distance {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.worst_level {
            0 => write!(f, "identical")?,
            worst => write!(f, "worst {worst}, mean {:.3} levels", self.mean_level)?,
        }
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
        if self.has_patch() {
            write!(f, "; a patch of {} outliers is far off", self.patch)?;
        }
        if self.loses_subject() {
            write!(f, "; {:.0}% of what it shows is wrong", self.of_subject)?;
        }
        if let Some([top, bottom]) = self.tolerance.masked.map(|ends| ends.map(|end| 100.0 * end)) {
            write!(
                f,
                "; masked from {top:.0}% to {bottom:.0}% of the height, where only grey and the mean count: {:.1} levels off ({MOST_STRIP_LEVEL} allowed)",
                self.strip_level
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
    let verdicts =
        Grid::from_fn(wanted, |x, y| judge(reference, x, y, picture[(x, y)].0, tolerance));
    for ((theirs, ours), &verdict) in
        reference.pixels().zip(picture.pixels()).zip(verdicts.values())
    {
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
    let wrong = outliers + moved_edges;
    let subject = if wrong > 0 { guards::subject(reference, picture, tolerance) } else { 0 };
    Ok(Distance {
        worst_level,
        mean_level: share(total) / 3.0,
        outliers: 100.0 * share(outliers),
        moved_edges: 100.0 * share(moved_edges),
        patch: if wrong > 0 {
            guards::largest_patch(reference, picture, &verdicts, tolerance)
        } else {
            0
        },
        of_subject: 100.0 * wrong as f64 / subject.max(wrong).max(1) as f64,
        strip_level: guards::strip_level(reference, picture, tolerance),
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
    let theirs = reference[(x, y)];
    if tolerance.masks(y, reference.height()) {
        let is_grey = |[red, green, blue]: [u8; 3]| {
            red.abs_diff(green).max(blue.abs_diff(green)) <= tolerance.levels[1]
        };
        return if is_grey(theirs.0) && is_grey(ours) { Verdict::Masked } else { Verdict::Outlier };
    }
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
    let levels = size_of(picture).around(x, y).map(|at| picture[at][channel]);
    levels.fold((255, 0), |(least, most), level| (least.min(level), most.max(level)))
}
