//! How the grid lies on the picture.

use super::torus::{self, Torus};
use crate::demos::{Frame, Setup};
use crate::gl::{Blit, Filter, Gpu, Sampling, Surface, Target};
use crate::parameter::{Change, Kind, Parameter, Value};
use crate::{Result, Size};

pub const ZOOM: Parameter = Parameter::new(
    "zoom",
    "pixels to a cell's side, around the middle of the grid",
    Kind::Whole { min: 1, max: 8 },
    Value::Whole(1),
    Change::Recompiles,
);
pub const SMOOTH: Parameter = Parameter::new(
    "smooth",
    "filter the display only; it shows where a cell is not a pixel",
    Kind::Switch,
    Value::Switch(false),
    Change::Recompiles,
);

pub type Builder = fn(&Gpu, &Setup) -> Result<View>;

/// A canvas holds the coloured cells, a texel each.
pub enum View {
    /// A pixel a cell: there is nothing to filter.
    Whole,
    Magnified {
        canvas: Target,
        blit: Blit,
        part: [f32; 4],
    },
    Torus {
        canvas: Target,
        torus: Torus,
    },
}

impl View {
    pub fn flat(gpu: &Gpu, setup: &Setup) -> Result<Self> {
        let zoom = setup.values.number(&ZOOM) as f32;
        if zoom == 1.0 {
            return Ok(Self::Whole);
        }
        // From a cell's corner, so that no pixel's centre lies on the edge between two.
        let first = |side: f32| (0.5 * (side - side / zoom)).floor() / side;
        let [left, bottom] = setup.pixels().floats().map(first);
        let part = [left, bottom, 1.0 / zoom, 1.0 / zoom];
        Ok(Self::Magnified {
            canvas: canvas(gpu, setup)?,
            blit: Blit::new(gpu, &setup.compiler)?,
            part,
        })
    }

    pub fn torus(gpu: &Gpu, setup: &Setup) -> Result<Self> {
        let torus = Torus::new(gpu, &setup.compiler, setup.pixels())?;
        Ok(Self::Torus { canvas: canvas(gpu, setup)?, torus })
    }

    /// `show` draws the cells, a pixel each.
    pub fn draw(&self, frame: &Frame, target: &Surface, show: impl FnOnce(&Surface)) {
        match self {
            Self::Whole => show(target),
            Self::Magnified { canvas, blit, part } => {
                show(canvas);
                blit.crop(canvas.texture(), *part, target);
            }
            Self::Torus { canvas, torus } => {
                show(canvas);
                torus.draw(frame, canvas.texture(), target);
            }
        }
    }

    /// The cell that a pixel shows. The picture and the grid are both of `size`.
    pub fn cell_under(&self, frame: &Frame, size: Size, pixel: [f32; 2]) -> Option<[i64; 2]> {
        let sides = size.floats();
        let place = [0, 1].map(|axis| pixel[axis] / sides[axis]);
        if !place.iter().all(|along| (0.0..1.0).contains(along)) {
            return None;
        }
        let on_grid = match self {
            Self::Whole => place,
            Self::Magnified { part, .. } => [0, 1].map(|at| part[at] + place[at] * part[at + 2]),
            Self::Torus { .. } => torus::grid_under(frame, size, place)?,
        };
        Some([0, 1].map(|axis| (on_grid[axis] * sides[axis]) as i64))
    }
}

fn canvas(gpu: &Gpu, setup: &Setup) -> Result<Target> {
    let canvas = Target::new(gpu, setup.pixels())?;
    if setup.values.is_on(&SMOOTH) {
        canvas.texture().set_sampling(Sampling { filter: Filter::Linear, ..Sampling::default() });
    }
    Ok(canvas)
}
