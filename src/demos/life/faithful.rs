//! The original's way: a texel a cell, nine fetches a step.

use super::{Cells, Look, brush, rule, show_descriptor};
use crate::demos::Path;
use crate::gl::{Gpu, Mesh, PingPong, Program, ProgramDescriptor, Target, Texture};
use crate::glsl::Precision;
use crate::parameter::{Change, Kind, Parameter, Value};
use crate::{Result, Texels};

pub const VFRACT: Parameter = Parameter::new(
    "vfract",
    "the precision of the neighbours' coordinates: below highp, a retina grid goes wrong",
    Kind::Choice { options: &["highp", "mediump", "lowp"], file: None },
    Value::Word("highp"),
    Change::Recompiles,
);

pub struct PerCell {
    cells: PingPong,
    step: Program,
    show: Program,
    rectangle: Mesh,
}

impl PerCell {
    pub fn new(gpu: &Gpu, start: &Texels, look: Look, vfract: Precision) -> Result<Self> {
        let step = ProgramDescriptor::cover("life/step.frag")
            .number("EMBER_COOLING", rule::EMBER_COOLING)
            .define("VFRACT", vfract)
            // Half floats need no help to round as they do.
            .flag("AS_HALF", vfract == Precision::Medium && gpu.has_wide_floats())
            .flag("AS_FIXED", vfract == Precision::Low)
            .constant("gridSize", start.size())
            .uniforms(&["cells"])
            .cost(9);
        let show = show_descriptor(Path::Faithful, look).uniforms(&["cells", "picture"]);
        Ok(Self {
            cells: PingPong::new(gpu, start)?,
            step: Program::new(gpu, &step)?,
            show: Program::new(gpu, &show)?,
            rectangle: Mesh::rectangle(gpu)?,
        })
    }
}

impl Cells for PerCell {
    fn step(&mut self) {
        self.cells.advance(|cells, next| self.step.draw(&self.rectangle, next, &[cells.into()]));
    }

    fn show(&self, picture: Option<&Texture>, target: &Target) {
        let cells = self.cells.current().texture();
        self.show.draw(&self.rectangle, target, &[cells.into(), picture.unwrap_or(cells).into()]);
    }

    fn state(&self) -> Result<Texels> {
        self.cells.current().read()
    }

    fn restore(&mut self, state: &Texels) {
        self.cells.current().texture().write((0, 0), state);
    }

    fn sow(&self, cells: &[(u32, u32)]) -> Result<()> {
        let bytes = |&cell| [0, 1, 2].map(|channel| (cell, channel, rule::NEWBORN[channel]));
        brush::poke(self.cells.current(), cells.iter().flat_map(bytes))
    }
}
