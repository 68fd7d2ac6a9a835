//! Which pixels are judged, and when there are enough of them.

use retro_gles::Size;

use super::painter::{Pixel, Rgb};

/// A picture is spoiled if this percentage of its pixels is more than these levels off.
pub const SPOILED_SHARE: f64 = 5.0;
pub const SPOILED_LEVELS: u8 = 8;
/// The first round of a sample. Each round after it doubles the sample.
const FIRST_ROUND: usize = 256;
/// A picture of no more pixels than this is judged whole.
const MOST_PIXELS: usize = 2048;
/// A share is clear once it is this many standard errors from the limit.
const CLEAR: f64 = 3.0;

/// The pixels to judge, in rounds that each spread over the whole picture.
pub fn rounds(size: Size) -> Vec<Vec<Pixel>> {
    if size.area() <= MOST_PIXELS as u64 {
        return vec![size.positions().collect()];
    }
    // The corners have the largest numbers. The rest step by the plastic number, which spreads evenly.
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    let spread = (0..)
        .map(|at| [0.754_877_666, 0.569_840_291].map(|step| (0.5 + f64::from(at) * step).fract()));
    let along = |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
    let mut pixels = corners
        .into_iter()
        .chain(spread)
        .map(|[x, y]| (along(x, size.width), along(y, size.height)));
    let doublings = (0..(MOST_PIXELS / FIRST_ROUND).ilog2()).map(|times| FIRST_ROUND << times);
    [FIRST_ROUND]
        .into_iter()
        .chain(doublings)
        .map(|count| pixels.by_ref().take(count).collect())
        .collect()
}

/// Whether more pixels would hardly move this percentage of `count` across the limit.
pub fn is_clear(share: f64, count: usize) -> bool {
    let error = (SPOILED_SHARE * (100.0 - SPOILED_SHARE) / count as f64).sqrt();
    (share - SPOILED_SHARE).abs() > CLEAR * error
}

pub fn is_spoiled(share: f64) -> bool {
    share >= SPOILED_SHARE
}

/// For each pixel, the largest difference in a channel.
pub fn differences<'a>(one: &'a [Rgb], other: &'a [Rgb]) -> impl Iterator<Item = u8> {
    one.iter().zip(other).map(|(a, b)| (0..3).map(|at| a[at].abs_diff(b[at])).fold(0, u8::max))
}

/// The percentage of pixels that are more than `levels` apart.
pub fn share_past(levels: u8, one: &[Rgb], other: &[Rgb]) -> f64 {
    100.0 * differences(one, other).filter(|&it| it > levels).count() as f64 / one.len() as f64
}

pub fn share_off(one: &[Rgb], other: &[Rgb]) -> f64 {
    share_past(SPOILED_LEVELS, one, other)
}

/// Whether a share that is too small to spoil a picture is much of all that stands out in it, as
/// when a sky loses its few stars.
pub fn loses_detail(exact: &[Rgb], share_off: f64) -> bool {
    let mut sorted = exact.to_vec();
    let background = *sorted.select_nth_unstable(exact.len() / 2).1;
    let standing_out = self::share_off(exact, &vec![background; exact.len()]);
    !is_spoiled(share_off) && share_off > 0.0 && share_off >= 0.75 * standing_out
}
