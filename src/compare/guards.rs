//! Measures of what a budget of outliers would let through: a small patch, a small subject, and
//! whatever lies under a mask. Rows count from the top here.

use super::Tolerance;
use super::metric::{EDGE_CONTRAST, Verdict};
use crate::picture::difference;
use crate::{Grid, Picture};

/// A masked strip's mean is taken in this many parts, side by side.
const STRIP_PARTS: u32 = 16;
/// An edge that moves by a pixel changes the mean of 4×4 pixels by no more than this.
const MOST_EDGE_IN_BLOCK: u8 = 64;

/// The most outliers that touch each other, of those that are far enough off to be seen at once.
pub fn largest_patch(
    reference: &Picture,
    picture: &Picture,
    verdicts: &Grid<Verdict>,
    tolerance: &Tolerance,
) -> u32 {
    let far = tolerance.levels[1].saturating_mul(2).max(EDGE_CONTRAST);
    let (size, is_averaged) = (verdicts.size(), tolerance.patch == Some(0));
    let mut unseen = Grid::from_fn(size, |x, y| {
        let levels = || difference(&reference[(x, y)], &picture[(x, y)]);
        match verdicts[(x, y)] {
            Verdict::Outlier => levels() > far,
            Verdict::MovedEdge => is_averaged && levels() > MOST_EDGE_IN_BLOCK,
            Verdict::Within | Verdict::Masked => false,
        }
    });
    let mut next = Vec::new();
    let patch_at = |first| {
        let mut count = 0;
        next.extend(std::mem::take(&mut unseen[first]).then_some(first));
        while let Some((x, y)) = next.pop() {
            count += 1;
            next.extend(size.around(x, y).filter(|&at| std::mem::take(&mut unseen[at])));
        }
        count
    };
    size.positions().map(patch_at).max().unwrap_or(0)
}

/// How many pixels are not the background in one picture or the other.
pub fn subject(reference: &Picture, picture: &Picture, tolerance: &Tolerance) -> u64 {
    // Boyer and Moore's vote finds the colour of most pixels. If none has that many, then whichever
    // it finds leaves most of the picture as the subject.
    let (mut background, mut lead) = (&picture[(0, 0)], 0_u64);
    for pixel in picture.pixels() {
        if lead == 0 {
            background = pixel;
        }
        lead = if pixel == background { lead + 1 } else { lead - 1 };
    }
    let shows = |pixel| difference(pixel, background) > tolerance.levels[1];
    reference
        .pixels()
        .zip(picture.pixels())
        .filter(|&(one, other)| shows(one) || shows(other))
        .count() as u64
}

/// The most that the two pictures' mean greys differ in any part of the masked strip.
pub fn strip_level(reference: &Picture, picture: &Picture, tolerance: &Tolerance) -> f64 {
    let (width, height) = reference.dimensions();
    let mut parts = [(0.0, 0.0); STRIP_PARTS as usize];
    for y in (0..height).filter(|&y| tolerance.masks(y, height)) {
        for x in 0..width {
            let (sum, count) =
                &mut parts[(u64::from(x) * u64::from(STRIP_PARTS) / u64::from(width)) as usize];
            *sum += f64::from(reference[(x, y)][1]) - f64::from(picture[(x, y)][1]);
            *count += 1.0;
        }
    }
    parts.into_iter().map(|(sum, count): (f64, f64)| sum.abs() / count.max(1.0)).fold(0.0, f64::max)
}
