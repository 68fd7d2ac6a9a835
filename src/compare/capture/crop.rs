//! Finding the canvas in a screenshot of a whole page.

use std::fmt;
use std::str::FromStr;

use image::imageops::crop_imm;
use serde::{Deserialize, Serialize};

use super::{LEAST_SIDE, find};
use crate::picture::{difference, size_of};
use crate::{Error, Gpu, Picture, Player, Result, Settings, Size, render};

/// Channels this close count as one colour, so that a JPEG's page still has one.
const SAME: u8 = 6;
/// A JPEG can smear an edge over this many pixels.
const RINGING: u32 = 16;
/// Frames this far apart are still alike enough to find the canvas by.
const FRAME_STRIDE: u32 = 4;
/// How many of our pixels are looked for in the page.
const LANDMARKS: usize = 400;

/// A part of a picture, measured from its top left. Written `WxH+X+Y`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Rectangle {
    pub x: u32,
    pub y: u32,
    pub size: Size,
}

/// Which part of a capture is the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crop {
    /// Wherever it is found.
    Auto,
    /// This one.
    To(Rectangle),
}

impl Crop {
    /// Looks for the scene as `settings` draw it or, with `find_within`, in any of that many frames.
    pub(super) fn locate(
        self,
        page: &Picture,
        is_jpeg: bool,
        gpu: &Gpu,
        settings: &Settings,
        find_within: Option<u32>,
    ) -> Result<Rectangle> {
        let whole = size_of(page);
        match self {
            Self::To(part @ Rectangle { x, y, size }) => {
                if x.saturating_add(size.width) > whole.width
                    || y.saturating_add(size.height) > whole.height
                {
                    return Err(Error::Input(format!(
                        "the crop {part} reaches outside the {whole} capture"
                    )));
                }
                Ok(part)
            }
            Self::Auto => {
                let (solid, pixels) = (solid_part(page, is_jpeg), settings.pixels());
                let is_larger = solid.size.width > pixels.width + RINGING
                    || solid.size.height > pixels.height + RINGING;
                if solid.size == pixels || is_larger && solid.size.area() >= pixels.area() {
                    return Ok(solid);
                }
                // The canvas has the page's own colour in places, was shrunk, or has a blurred border.
                let mut player = Player::new(gpu, settings)?;
                player.advance(if find_within.is_some() { 1 } else { settings.frames })?;
                let mut best = None;
                for _ in 0..find_within.unwrap_or(1).div_ceil(FRAME_STRIDE) {
                    let to_beat = best.map_or(u32::MAX, |(miss, _)| miss);
                    best = search(page, &player.picture()?, to_beat).or(best);
                    player.advance(FRAME_STRIDE)?;
                }
                let Some((_, rough)) = best else {
                    if solid.size.width.min(solid.size.height) < LEAST_SIDE {
                        let why =
                            "the page has no solid block, and no place that looks like the scene";
                        return Err(Error::Input(format!(
                            "no canvas found: {why}; give --size, or --crop WxH+X+Y"
                        )));
                    }
                    return Ok(solid);
                };
                let Some(frames) = find_within else { return Ok(rough) };
                let mut found = settings.clone();
                find::moment(gpu, &mut found, &rough.cut(page), frames)?;
                Ok(search(page, &render(gpu, &found)?, u32::MAX).map_or(rough, |(_, exact)| exact))
            }
        }
    }
}

impl Rectangle {
    pub(super) fn cut(self, picture: &Picture) -> Picture {
        crop_imm(picture, self.x, self.y, self.size.width, self.size.height).to_image()
    }
}

/// The largest block that is mostly not of the page's colour, which is taken from its last pixel.
fn solid_part(page: &Picture, is_jpeg: bool) -> Rectangle {
    let paper = page[(page.width() - 1, page.height() - 1)];
    let is_inked = |x: u32, y: u32| difference(&page[(x, y)], &paper) > SAME;
    // The start and length of the longest run of lines that have at least half as much ink as any.
    let longest_run = |ink: Vec<usize>| {
        let most = ink.iter().copied().max().unwrap_or(0);
        let lines: Vec<_> = (0..).zip(ink).map(|(line, ink)| (line, 2 * ink >= most)).collect();
        let runs = lines.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1);
        runs.max_by_key(|run| run.len()).map_or((0, 1), |run| (run[0].0, run.len() as u32))
    };
    let (columns, rows) = (0..page.width(), 0..page.height());
    let (y, height) =
        longest_run(rows.map(|y| columns.clone().filter(|&x| is_inked(x, y)).count()).collect());
    let (x, width) =
        longest_run(columns.map(|x| (y..y + height).filter(|&y| is_inked(x, y)).count()).collect());
    // A line at the border that is much fainter than one just inside it is only a JPEG's smear.
    let ink = |x, y| u64::from(difference(&page[(x, y)], &paper));
    let trimmed = |first: u32, length: u32, ink_of: &dyn Fn(u32) -> u64| {
        let faint = |lines: &mut dyn Iterator<Item = u32>| {
            let inks: Vec<_> = lines.take(RINGING.min(length / 2) as usize).map(ink_of).collect();
            inks.iter()
                .take_while(|&&ink| inks.iter().any(|&other| is_jpeg && 3 * ink < other))
                .count() as u32
        };
        let (before, after) =
            (faint(&mut (first..first + length)), faint(&mut (first..first + length).rev()));
        (first + before, length - before - after)
    };
    let (y, height) = trimmed(y, height, &|y| (x..x + width).map(|x| ink(x, y)).sum());
    let (x, width) = trimmed(x, width, &|x| (y..y + height).map(|y| ink(x, y)).sum());
    Rectangle { x, y, size: Size::new(width, height) }
}

/// The place where `page` looks most like `ours`, and by how much it misses, if any comes close.
fn search(page: &Picture, ours: &Picture, to_beat: u32) -> Option<(u32, Rectangle)> {
    let size = size_of(ours);
    let places = Size::new(
        page.width().checked_sub(size.width)? + 1,
        page.height().checked_sub(size.height)? + 1,
    );
    // Pixels on either side of an edge pin the place down, and the corners do so in a flat picture.
    let mut random = fastrand::Rng::with_seed(0);
    let mut candidates: Vec<_> = (0..50 * LANDMARKS)
        .map(|_| (random.u32(..size.width), random.u32(..size.height)))
        .collect();
    let beyond = |(x, y): (u32, u32)| ((x + 1).min(size.width - 1), (y + 1).min(size.height - 1));
    candidates.sort_by_key(|&at| std::cmp::Reverse(difference(&ours[at], &ours[beyond(at)])));
    let mut landmarks =
        vec![(0, 0), (size.width - 1, size.height - 1), (0, size.height - 1), (size.width - 1, 0)];
    landmarks.extend(candidates.iter().take(LANDMARKS / 2).flat_map(|&at| [at, beyond(at)]));

    // Empty paper would match a picture that is nearly all of the paper's colour.
    let paper = ours[(0, 0)];
    let miss_of_paper: u32 =
        landmarks.iter().map(|&at| u32::from(difference(&ours[at], &paper))).sum();
    // Most places are given up after a few landmarks.
    let (mut least, mut found) =
        (to_beat.min(landmarks.len() as u32 * 48).min(miss_of_paper / 2 + 1), None);
    for (x, y) in places.positions() {
        let miss = |&(dx, dy): &(u32, u32)| {
            u32::from(difference(&page[(x + dx, y + dy)], &ours[(dx, dy)]))
        };
        let add = |sum: u32, (seen, landmark): (u32, _)| {
            Some(sum + miss(landmark)).filter(|&sum| sum < least.min(1000 + 64 * seen))
        };
        if let Some(sum) = (0..).zip(&landmarks).try_fold(0, add) {
            (least, found) = (sum, Some((sum, Rectangle { x, y, size })));
        }
    }
    found
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}+{}+{}", self.size, self.x, self.y)
    }
}

impl FromStr for Crop {
    type Err = String;

    /// `auto`, `WxH+X+Y` or `X,Y,W,H`.
    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Option<Vec<u32>> =
            text.split(['x', '+', ',']).map(|part| part.trim().parse().ok()).collect();
        let [x, y, width, height] = match (numbers.as_deref(), text.contains(',')) {
            _ if text == "auto" => return Ok(Self::Auto),
            (Some(&[x, y, width @ (1..), height @ (1..)]), true)
            | (Some(&[width @ (1..), height @ (1..), x, y]), false) => [x, y, width, height],
            _ => return Err("write auto, WxH+X+Y or X,Y,W,H".into()),
        };
        Ok(Self::To(Rectangle { x, y, size: Size::new(width, height) }))
    }
}
