//! Andrew Stacey's Game of Life for Codea.

mod brush;
mod faithful;
mod fast;
pub(super) mod lessons;
mod noise;
mod reveal;
mod rule;
mod start;
mod torus;
mod view;

use glsl::Precision;

use self::faithful::{Faithful, REVEAL, SHOW, STEP};
use self::reveal::PICTURE;
use self::start::{DENSITY, START};
use self::view::{SMOOTH, View, ZOOM};
use super::scene::Original;
use super::{Demo, Frame, Path, Reaction, Scene, Setup, check_state_size};
use crate::gl::{Gpu, Surface, Target, Texture};
use crate::parameter::{Change, Kind, Parameter, Value};
use crate::pointer::Gesture;
use crate::tolerance::{Tolerance, Tolerances};
use crate::{Result, Size, Texels};

const ORIGINAL: Original = Original {
    demo: "life",
    credit: "Andrew Stacey's Game of Life for Codea",
    size: Size::new(1024, 768),
    random_draws: 3,
};
const VFRACT: Parameter = Parameter::new(
    "vfract",
    "the precision of the neighbours' coordinates: below highp, a retina grid goes wrong",
    Kind::Choice { options: &["highp", "mediump", "lowp"], file: None },
    Value::Word("highp"),
    Change::Recompiles,
);

/// What the display pass makes of the cells.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Fire,
    Raw,
    Reveal,
}

pub fn scenes() -> Vec<Scene> {
    let scene = |name, about, look, view: view::Builder| {
        let build = move |gpu: &Gpu, setup: &Setup| Life::build(gpu, setup, look, view);
        let files: &[&str] = match look {
            _ if name == "torus" => &[STEP, SHOW, torus::SHADERS[0], torus::SHADERS[1]],
            Look::Raw => &[STEP],
            Look::Fire => &[STEP, SHOW],
            Look::Reveal => &[STEP, REVEAL],
        };
        ORIGINAL.scene(name, about, build).ported_in(files).animated(100).within(match look {
            Look::Raw => |_| Tolerances::always(Tolerance::EXACT),
            // lowp colours round by a level.
            Look::Fire | Look::Reveal => |_| Tolerances::always(Tolerance::new(1, 0.0, 0.0)),
        })
    };
    let flat = [START, DENSITY, ZOOM, SMOOTH, VFRACT];
    vec![
        scene(
            "fire",
            "Conway's Life, with a flame at each birth and death",
            Look::Fire,
            View::flat,
        )
        .offering(&flat),
        scene(
            "state",
            "The raw cells: green is alive, red an ember, blue once born",
            Look::Raw,
            View::flat,
        )
        .offering(&flat),
        scene("reveal", "Life eats away a cover, and a picture shows", Look::Reveal, View::flat)
            .offering(&[START, DENSITY, ZOOM, SMOOTH, PICTURE, VFRACT]),
        scene("torus", "The grid, wrapped on the torus that it is", Look::Fire, View::torus)
            .offering(&[START, DENSITY, SMOOTH, VFRACT]),
    ]
}

/// What differs between the paths.
trait Cells {
    fn step(&mut self);
    /// A pixel a cell. `picture` is what lies under the cover, for the look that has one.
    fn show(&self, picture: Option<&Texture>, target: &Surface);
    fn state(&self) -> Result<Texels>;
    fn restore(&mut self, state: &Texels);
    /// Makes these cells newly born.
    fn sow(&self, brush: &brush::Brush, cells: &[(u32, u32)]) -> Result<()>;
}

struct Life {
    gpu: Gpu,
    /// Made at the first stroke.
    brush: Option<brush::Brush>,
    size: Size,
    cells: Box<dyn Cells>,
    picture: Option<Target>,
    view: View,
    is_soup: bool,
    /// The part of a notch that has been scrolled and not yet zoomed. A trackpad sends little else.
    scrolled: f64,
}

impl Life {
    fn build(gpu: &Gpu, setup: &Setup, look: Look, view: view::Builder) -> Result<Box<dyn Demo>> {
        let start = start::cells(setup)?.map(|&alive| [0, 255 * u8::from(alive), 0, 255]);
        let vfract = setup.values.choice(&VFRACT).unwrap_or(Precision::High);
        Ok(Box::new(Self {
            gpu: gpu.clone(),
            brush: None,
            size: start.size(),
            // The packed cells have no `vfract` to get wrong.
            cells: match (setup.path, vfract) {
                (Path::Fast, Precision::High) => {
                    Box::new(fast::Packed::new(gpu, &setup.compiler, &start, look)?)
                }
                _ => Box::new(Faithful::new(gpu, setup, &start, look)?),
            },
            picture: (look == Look::Reveal).then(|| reveal::picture(gpu, setup)).transpose()?,
            view: view(gpu, setup)?,
            is_soup: start::is_soup(setup),
            scrolled: 0.0,
        }))
    }
}

impl Demo for Life {
    fn step(&mut self, _: &Frame) {
        self.cells.step();
    }

    fn draw(&self, frame: &Frame, target: &Surface) {
        let picture = self.picture.as_ref().map(Target::texture);
        self.view.draw(frame, target, |canvas| self.cells.show(picture, canvas));
    }

    fn ignores(&self, parameter: &Parameter) -> bool {
        *parameter == DENSITY && !self.is_soup
    }

    fn remembers(&self, parameter: &Parameter) -> bool {
        *parameter == VFRACT
    }

    fn needs_depth(&self) -> bool {
        matches!(self.view, View::Torus { .. })
    }

    fn react(&mut self, gesture: Gesture, frame: &Frame, setup: &mut Setup) -> Result<Reaction> {
        let zoom = setup.values.number(&ZOOM);
        match gesture {
            Gesture::Zoom(notches) => {
                let scrolled = self.scrolled + f64::from(notches);
                self.scrolled = scrolled.fract();
                setup.values.set_number(&ZOOM, zoom + scrolled.trunc());
                Ok(if setup.values.number(&ZOOM) == zoom {
                    Reaction::None
                } else {
                    Reaction::Tuned
                })
            }
            Gesture::Drag { from } => {
                let cell_under = |pixel| self.view.cell_under(frame, self.size, pixel);
                let sown = brush::stroke(from, frame, setup, cell_under);
                let brush = self
                    .brush
                    .take()
                    .map_or_else(|| brush::Brush::new(&self.gpu, &setup.compiler), Ok)?;
                self.cells.sow(self.brush.insert(brush), &sown)?;
                Ok(if sown.is_empty() { Reaction::None } else { Reaction::Edited })
            }
        }
    }

    fn state(&self) -> Result<Option<Texels>> {
        self.cells.state().map(Some)
    }

    fn restore(&mut self, state: &Texels) -> Result<()> {
        check_state_size(state, self.size)?;
        self.cells.restore(state);
        Ok(())
    }

    fn rule(&self, _: &Frame, before: &Texels) -> Option<Texels> {
        Some(rule::next(before))
    }
}
