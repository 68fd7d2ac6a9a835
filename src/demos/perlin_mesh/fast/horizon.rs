//! Which triangles of the sheet can be seen, and in what order. Hills hide half of them.
//!
//! This is a floating horizon. Followed away from the eye, the sheet covers one unbroken span of
//! each screen column. Its top shows only where it rises above that span, and its underside only
//! where it sinks below.

use super::rows::{ROW, Rows};
use super::sheet::Triangle;

/// Columns to each edge along a row. More would cost more than the triangles that they spare.
const COLUMNS_AN_EDGE: usize = 2;
/// From the first row to the last, they shift by at most their own length.
const COLUMNS: usize = 2 * ROW * COLUMNS_AN_EDGE;
/// How far a rasteriser may move a vertex, in pixels: ES 2.0 promises four subpixel bits.
const SNAP: f32 = 1.0 / 16.0;

/// A triangle that may show.
pub struct Facet {
    pub corners: Triangle,
    /// The pixels that its plane climbs in a screen column, from one row to the next. Negative
    /// where its underside faces the eye.
    pub rise: f32,
}

/// For each column, the heights on the screen that the sheet so far surely reaches.
struct Horizon {
    high: [f32; COLUMNS],
    low: [f32; COLUMNS],
}

/// From the front to the back.
pub fn visible_facets(rows: &Rows) -> Vec<Facet> {
    let mut horizon = Horizon { high: [f32::NEG_INFINITY; COLUMNS], low: [f32::INFINITY; COLUMNS] };
    let mut facets = Vec::with_capacity(2 * ROW * ROW);
    let column_of = |row| COLUMNS_AN_EDGE as f32 * rows.left_end(row);
    let steepness = rows.edge_width.recip();
    let mut near = rows.heights(0);
    for row in 0..ROW - 1 {
        let far = rows.heights(row + 1);
        horizon.widen(column_of(row), &near);
        let ends = [column_of(row), column_of(row + 1)].map(|column| column as usize);
        let (left, width) = (ends[0].min(ends[1]), ends[0].abs_diff(ends[1]) + COLUMNS_AN_EDGE + 1);
        for nth in rows.squares_from_front() {
            let (low, high) = horizon.narrowest(left + nth * COLUMNS_AN_EDGE, width);
            let mut consider = |corners, heights, rise: f32| {
                let (bottom, top) = range(heights);
                // So nearly edge on that snapping its corners could turn it over.
                let doubt = 2.0 * SNAP * (1.0 + (top - bottom) * steepness);
                if (rise > -doubt && top + SNAP > high) || (rise < doubt && bottom - SNAP < low) {
                    facets.push(Facet { corners, rise });
                }
            };
            // Near left, near right, far left and far right.
            let (a, b, c, d) = (near[nth], near[nth + 1], far[nth], far[nth + 1]);
            let [i, j, k, l] = rows.corners(row, nth);
            let (near_slant, far_slant) = (rows.shift * (b - a), rows.shift * (d - c));
            if rows.cut_from_near_left {
                consider([i, j, l], [a, b, d], d - b - near_slant);
                consider([i, l, k], [a, d, c], c - a - far_slant);
            } else {
                consider([i, j, k], [a, b, c], c - a - near_slant);
                consider([j, l, k], [b, d, c], d - b - far_slant);
            }
        }
        near = far;
    }
    facets
}

impl Horizon {
    /// Takes in a row of vertices, the first of which lies at column `start`.
    fn widen(&mut self, start: f32, heights: &[f32; ROW]) {
        let first = start as usize + 1;
        let along = |column: usize| (column as f32 + first as f32 - start) / COLUMNS_AN_EDGE as f32;
        for (nth, three) in heights.windows(3).enumerate() {
            let slopes = [three[1] - three[0], three[2] - three[1]];
            let at = |along: f32| three[1] + (along - 1.0) * slopes[usize::from(along >= 1.0)];
            for part in 0..COLUMNS_AN_EDGE {
                // The row's extremes in a column are at its sides, or at a vertex between them.
                let (left, right) = (along(part), along(part + 1));
                let (bottom, top) = range([left, least(right, 1.0), right].map(at));
                let column = first + nth * COLUMNS_AN_EDGE + part;
                self.high[column] = most(self.high[column], bottom);
                self.low[column] = least(self.low[column], top);
            }
        }
    }

    /// The span that all of `width` columns cover.
    fn narrowest(&self, left: usize, width: usize) -> (f32, f32) {
        let columns = left..left + width;
        (
            self.low[columns.clone()].iter().copied().fold(f32::NEG_INFINITY, most),
            self.high[columns].iter().copied().fold(f32::INFINITY, least),
        )
    }
}

fn range([a, b, c]: [f32; 3]) -> (f32, f32) {
    (least(least(a, b), c), most(most(a, b), c))
}

// One instruction each, where `f32::min` and `max` spend more on NaN.
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
