//! Sizes, and rectangles of values laid out as GL does: bottom row first.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A width and a height, written `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Size {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Width times height.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The longer side.
    pub fn longest(self) -> u32 {
        self.width.max(self.height)
    }

    /// With each side changed.
    pub fn map(self, side: impl Fn(u32) -> u32) -> Self {
        Self::new(side(self.width), side(self.height))
    }

    /// Each side times `factor`, rounded, and at least 1.
    pub fn scaled(self, factor: f64) -> Self {
        self.map(|side| ((f64::from(side) * factor).round() as u32).max(1))
    }

    /// The width and the height, as a shader takes them.
    pub fn floats(self) -> [f32; 2] {
        [self.width as f32, self.height as f32]
    }

    /// The width over the height.
    pub fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }

    /// Every position, a row at a time.
    pub fn positions(self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y)))
    }

    /// (`x`, `y`) and the positions that touch it.
    pub(crate) fn around(self, x: u32, y: u32) -> impl Iterator<Item = (u32, u32)> {
        let near = |at: u32, side: u32| at.saturating_sub(1)..side.min(at + 2);
        near(y, self.height).flat_map(move |y| near(x, self.width).map(move |x| (x, y)))
    }

    /// Where (`x`, `y`) falls on a torus of this size.
    pub(crate) fn wrap(self, x: i64, y: i64) -> (u32, u32) {
        (x.rem_euclid(self.width.into()) as u32, y.rem_euclid(self.height.into()) as u32)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}x{}", self.width, self.height))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)))
            .ok_or(format!("'{text}' is no size: write WxH, each side at least 1, as in 1024x768"))
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A value for each position of a [`Size`], indexed by `(x, y)` from the bottom left.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

/// RGBA bytes, as a texture holds them.
pub type Texels = Grid<[u8; 4]>;

impl<T> Grid<T> {
    /// Asks `value` for each position, a row at a time.
    pub fn from_fn(size: Size, mut value: impl FnMut(u32, u32) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area() as usize);
        for y in 0..size.height {
            values.extend((0..size.width).map(|x| value(x, y)));
        }
        Self { size, values }
    }

    /// The same value everywhere.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.area() as usize] }
    }

    /// How many columns and rows there are.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All values, bottom row first.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The value at (`x`, `y`), taking the grid as a torus.
    pub fn wrapped(&self, x: i64, y: i64) -> &T {
        &self[self.size.wrap(x, y)]
    }

    /// A grid of the same size, with each value changed.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(change).collect() }
    }

    /// With as much of `other` laid over it as fits, from the bottom left.
    pub(crate) fn under(mut self, other: &Self) -> Self
    where
        T: Copy,
    {
        let shared = Size::new(
            self.size.width.min(other.size.width),
            self.size.height.min(other.size.height),
        );
        shared.positions().for_each(|at| self[at] = other[at]);
        self
    }

    /// Stretched to `size`: each new position takes the value under its centre.
    pub fn stretched(&self, size: Size) -> Self
    where
        T: Copy,
    {
        let sources = |from: u32, to: u32| -> Vec<u32> {
            let (from, to) = (u64::from(from), u64::from(to));
            (0..to).map(|index| ((2 * index + 1) * from / (2 * to)) as u32).collect()
        };
        let columns = sources(self.size.width, size.width);
        let rows = sources(self.size.height, size.height);
        Self::from_fn(size, |x, y| self[(columns[x as usize], rows[y as usize])])
    }
}

impl<T> Index<(u32, u32)> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): (u32, u32)) -> &T {
        &self.values[y as usize * self.size.width as usize + x as usize]
    }
}

impl<T> IndexMut<(u32, u32)> for Grid<T> {
    fn index_mut(&mut self, (x, y): (u32, u32)) -> &mut T {
        &mut self.values[y as usize * self.size.width as usize + x as usize]
    }
}
