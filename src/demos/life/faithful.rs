//! The original's way: a texel a cell, and two images that take turns as source and target.

use glsl::Precision;

use super::{Cells, Look, VFRACT, brush, rule};
use crate::demos::Setup;
use crate::gl::{Blit, Gpu, Mesh, PingPong, Program, ProgramDescriptor, Surface, Texture};
use crate::{Result, Texels};

pub const STEP: &str = "life/step.frag";
pub const SHOW: &str = "life/show.frag";
pub const REVEAL: &str = "life/reveal.frag";

const BACKGROUND: [u8; 4] = [36, 45, 69, 255];
const SETTLED: [u8; 4] = [30, 164, 23, 255];

pub struct Faithful {
    cells: PingPong,
    step: Program,
    display: Display,
    rectangle: Mesh,
}

enum Display {
    Raw(Blit),
    Coloured(Program),
}

impl Faithful {
    pub fn new(gpu: &Gpu, setup: &Setup, start: &Texels, look: Look) -> Result<Self> {
        let vfract = setup.values.choice(&VFRACT).unwrap_or(Precision::High);
        let step = ProgramDescriptor::cover(STEP)
            .flag("LESSON", vfract != Precision::High)
            .define("VFRACT", vfract)
            // Half floats need no help to round as they do.
            .flag("AS_HALF", vfract == Precision::Medium && setup.compiler.has_wide_floats(gpu))
            .flag("AS_FIXED", vfract == Precision::Low)
            .constant("gridSize", start.size())
            .uniforms(&["cells"])
            .cost(9);
        let coloured = |fragment, textures| {
            let colour = |bytes: [u8; 4]| bytes.map(|byte| f32::from(byte) / 255.0);
            let show = ProgramDescriptor::cover(fragment)
                .constant("background", colour(BACKGROUND))
                .constant("settled", colour(SETTLED))
                .uniforms(textures);
            Program::new(gpu, &setup.compiler, &show).map(Display::Coloured)
        };
        Ok(Self {
            cells: PingPong::new(gpu, start)?,
            step: Program::new(gpu, &setup.compiler, &step)?,
            display: match look {
                Look::Raw => Display::Raw(Blit::new(gpu, &setup.compiler)?),
                Look::Fire => coloured(SHOW, &["cells"])?,
                Look::Reveal => coloured(REVEAL, &["cells", "picture"])?,
            },
            rectangle: Mesh::rectangle(gpu)?,
        })
    }
}

impl Cells for Faithful {
    fn step(&mut self) {
        self.cells.advance(|cells, next| self.step.draw(&self.rectangle, next, &[cells.into()]));
    }

    fn show(&self, picture: Option<&Texture>, target: &Surface) {
        let cells = self.cells.current().texture();
        match &self.display {
            Display::Raw(blit) => blit.copy(cells, target),
            Display::Coloured(show) => {
                let textures = Vec::from_iter([cells].into_iter().chain(picture).map(Into::into));
                show.draw(&self.rectangle, target, &textures);
            }
        }
    }

    fn state(&self) -> Result<Texels> {
        self.cells.current().read()
    }

    fn restore(&mut self, state: &Texels) {
        self.cells.current().texture().write((0, 0), state);
    }

    fn sow(&self, brush: &brush::Brush, cells: &[(u32, u32)]) -> Result<()> {
        let bytes = |&cell| [0, 1, 2].map(|channel| (cell, channel, rule::NEWBORN[channel]));
        brush.poke(self.cells.current(), cells.iter().flat_map(bytes))
    }
}
