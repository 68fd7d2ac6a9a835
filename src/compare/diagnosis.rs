//! What kind of failure it is. Each known fault is applied to the reference, to see whether that
//! accounts for the difference.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::metric::{Verdict, judge};
use super::{Rectangle, Tolerance};
use crate::picture::{is_flat, size_of};
use crate::{Picture, Size};

/// How far a shift is looked for, in pixels.
const MOST_SHIFT: i32 = 16;
/// Faults are first tried on about this many of the pixels that differ.
const WITNESSES: usize = 500;

/// How a picture differs from its reference.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    /// It is all one colour.
    Blank,
    /// Top and bottom have changed places.
    UpsideDown,
    /// Left and right have.
    Mirrored,
    /// Its red, green and blue hold these channels of the reference.
    ChannelsSwapped([usize; 3]),
    /// It was not encoded to sRGB.
    SrgbMissing,
    /// It was encoded twice.
    SrgbDoubled,
    /// Its levels are the reference's times this.
    Brightness(f64),
    /// It has moved this many pixels right and down.
    Shifted(i32, i32),
    /// Nearly all that differs lies here.
    Block(Rectangle),
}

/// The fault that best explains why `picture` is not within `tolerance` of `reference`, if one does.
pub fn diagnose(reference: &Picture, picture: &Picture, tolerance: &Tolerance) -> Option<Fault> {
    if is_flat(picture) != is_flat(reference) {
        return Some(Fault::Blank);
    }
    let differs = |&(x, y): &(u32, u32), verdicts: &[Verdict]| {
        verdicts.contains(&judge(reference, x, y, picture[(x, y)].0, tolerance))
    };
    let size = size_of(picture);
    let wrong: Vec<_> = size
        .positions()
        .filter(|at| differs(at, &[Verdict::Outlier, Verdict::MovedEdge]))
        .collect();
    let witnesses: Vec<_> = wrong.iter().copied().step_by(wrong.len() / WITNESSES + 1).collect();

    // By how much a pixel misses what a fault predicts, beyond rounding.
    let miss = |fault: Option<Fault>, (x, y): (u32, u32)| -> u64 {
        let predicted = fault.map_or(reference[(x, y)].0, |fault| fault.applied(reference, x, y));
        let channels = predicted.into_iter().zip(picture[(x, y)].0);
        channels
            .map(|(predicted, found)| u64::from(predicted.abs_diff(found).saturating_sub(1)))
            .sum()
    };
    let judged = || size.positions().filter(|&(_, y)| !tolerance.masks(y, reference.height()));
    let total = |fault| judged().map(|at| miss(fault, at)).sum::<u64>();

    let mut suspects = suspects(reference, picture, &witnesses);
    suspects.sort_by_cached_key(|&fault| {
        witnesses.iter().map(|&at| miss(Some(fault), at)).sum::<u64>()
    });
    let best = suspects
        .into_iter()
        .take(4)
        .map(|fault| (total(Some(fault)), fault))
        .min_by_key(|&(left, _)| left);
    let unexplained = total(None);
    best.filter(|&(left, _)| 3 * left < unexplained).map(|(_, fault)| fault).or_else(|| {
        let outliers: Vec<_> =
            wrong.into_iter().filter(|at| differs(at, &[Verdict::Outlier])).collect();
        block(&outliers, size).map(Fault::Block)
    })
}

/// The simpler ones first, since they win ties.
fn suspects(reference: &Picture, picture: &Picture, witnesses: &[(u32, u32)]) -> Vec<Fault> {
    let orders = [[2, 1, 0], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1]];
    let mut shifts = Vec::from_iter(
        (-MOST_SHIFT..=MOST_SHIFT).flat_map(|y| (-MOST_SHIFT..=MOST_SHIFT).map(move |x| (x, y))),
    );
    shifts.sort_by_key(|(x, y)| x * x + y * y);

    let channels = witnesses.iter().flat_map(|&at| reference[at].0.into_iter().zip(picture[at].0));
    let unclipped =
        channels.filter(|&(theirs, ours)| theirs > 0 && (ours < 255 || theirs < 255) && ours > 0);
    let (theirs, ours) = unclipped.fold((0.0, 0.0), |sums, (theirs, ours)| {
        (sums.0 + f64::from(theirs), sums.1 + f64::from(ours))
    });

    [Fault::UpsideDown, Fault::Mirrored, Fault::SrgbMissing, Fault::SrgbDoubled]
        .into_iter()
        .chain(orders.map(Fault::ChannelsSwapped))
        .chain((theirs > 0.0).then(|| Fault::Brightness(ours / theirs)))
        .chain(shifts.into_iter().skip(1).map(|(x, y)| Fault::Shifted(x, y)))
        .collect()
}

/// The rectangle around `outliers`, less any strays, if it is small and mostly wrong.
fn block(outliers: &[(u32, u32)], size: Size) -> Option<Rectangle> {
    let span = |coordinate: fn(&(u32, u32)) -> u32| {
        let mut all: Vec<_> = outliers.iter().map(coordinate).collect();
        all.sort_unstable();
        let (low, high) = (*all.get(all.len() / 5)?, all[all.len() * 4 / 5]);
        let reach = high - low + 1;
        all.retain(|&at| at + reach >= low && at <= high + reach);
        Some((all[0], all[all.len() - 1] - all[0] + 1))
    };
    let ((x, width), (y, height)) = (span(|at| at.0)?, span(|at| at.1)?);
    let found = Size::new(width, height);
    let is_block = found.area() <= size.area() / 4 && found.area() <= 4 * outliers.len() as u64;
    is_block.then_some(Rectangle { x, y, size: found })
}

impl Fault {
    /// The pixel at (`x`, `y`) of `reference` with this fault.
    fn applied(self, reference: &Picture, x: u32, y: u32) -> [u8; 3] {
        let size = size_of(reference);
        let here = reference[(x, y)].0;
        let each = |change: &dyn Fn(f64) -> f64| {
            here.map(|level| (change(f64::from(level) / 255.0) * 255.0).round() as u8)
        };
        match self {
            Self::UpsideDown => reference[(x, size.height - 1 - y)].0,
            Self::Mirrored => reference[(size.width - 1 - x, y)].0,
            Self::Shifted(right, down) => {
                reference
                    [size.wrap(i64::from(x) - i64::from(right), i64::from(y) - i64::from(down))]
                .0
            }
            Self::ChannelsSwapped(order) => order.map(|channel| here[channel]),
            Self::SrgbMissing => each(&|coded| {
                if coded <= 0.04045 { coded / 12.92 } else { ((coded + 0.055) / 1.055).powf(2.4) }
            }),
            Self::SrgbDoubled => each(&|linear| {
                if linear <= 0.0031308 {
                    linear * 12.92
                } else {
                    1.055 * linear.powf(1.0 / 2.4) - 0.055
                }
            }),
            Self::Brightness(gain) => each(&|level| level * gain),
            Self::Blank | Self::Block(_) => here,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Blank => write!(f, "blank: one picture is all one colour"),
            Self::UpsideDown => write!(f, "upside down"),
            Self::Mirrored => write!(f, "mirrored"),
            Self::ChannelsSwapped(order) => {
                write!(
                    f,
                    "channels swapped: RGB holds {}",
                    String::from_iter(order.map(|at| ['R', 'G', 'B'][at % 3]))
                )
            }
            Self::SrgbMissing => write!(f, "sRGB missing"),
            Self::SrgbDoubled => write!(f, "sRGB doubled"),
            Self::Brightness(gain) => {
                write!(f, "brightness changed by {:+.0}%", 100.0 * (gain - 1.0))
            }
            Self::Shifted(x, y) => write!(f, "shifted by ({x}, {y})"),
            Self::Block(Rectangle { x, y, size }) => {
                write!(f, "a {size} block at ({x}, {y}) is missing or wrong")
            }
        }
    }
}
