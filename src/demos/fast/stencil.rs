//! A pass in which each texel of a torus reads its neighbours through unmodified varyings.

use std::collections::BTreeSet;

use crate::gl::{
    Compiler, Draw, Gpu, LoadOp, Mesh, Part, Program, ProgramDescriptor, Surface, Uniform,
};
use crate::{Result, Size};

/// ES 2.0 promises eight varying vectors, and each holds two coordinate pairs.
pub const MAX_TAPS: usize = 16;

/// A neighbour: the name of its varying, and its offset in texels.
pub type Tap = (String, [i32; 2]);

pub struct Stencil {
    program: Program,
    mesh: Mesh,
    load: LoadOp,
}

/// The descriptor of a fragment shader that includes `common/fast/stencil.glsl`.
pub fn descriptor(fragment: &str) -> ProgramDescriptor<'_> {
    ProgramDescriptor::new("common/fast/stencil.vert", fragment)
}

impl Stencil {
    /// Covers the whole torus.
    pub fn new(
        gpu: &Gpu,
        compiler: &Compiler,
        descriptor: ProgramDescriptor,
        torus: Size,
        taps: &[Tap],
    ) -> Result<Self> {
        let whole = Self::over(gpu, compiler, descriptor, torus, taps, |_, _| true)?;
        Ok(Self { load: LoadOp::DontCare, ..whole })
    }

    /// Covers those rectangles between the cuts whose first texel is `wanted`, and keeps the rest.
    pub fn over(
        gpu: &Gpu,
        compiler: &Compiler,
        descriptor: ProgramDescriptor,
        torus: Size,
        taps: &[Tap],
        wanted: impl Fn(u32, u32) -> bool,
    ) -> Result<Self> {
        assert!(taps.len() <= MAX_TAPS);
        let cuts = |axis: usize, side: u32| {
            let crossings =
                taps.iter().map(|(_, offset)| (-offset[axis]).rem_euclid(side as i32) as u32);
            Vec::from_iter(crossings.chain([0, side]).collect::<BTreeSet<_>>())
        };
        let (columns, rows) = (cuts(0, torus.width), cuts(1, torus.height));
        let mut rectangles = Vec::new();
        for row in rows.windows(2) {
            for column in columns.windows(2).filter(|column| wanted(column[0], row[0])) {
                let [first, last] = [0, 1].map(|end| [column[end] as f32, row[end] as f32]);
                rectangles.push((first, last, first.map(|edge| edge + 0.5)));
            }
        }
        let list = taps.iter().map(|(name, [dx, dy])| format!("TAP({name}, {dx}, {dy}) "));
        let descriptor =
            descriptor.define("TAPS", list.collect::<String>()).constant("torus", torus);
        Ok(Self {
            program: Program::new(gpu, compiler, &descriptor.cost(taps.len() as u32))?,
            mesh: Mesh::rectangles(gpu, &rectangles)?,
            load: LoadOp::Load,
        })
    }

    /// With `only_part`, the rest of the target is kept.
    pub fn draw(&self, target: &Surface, only_part: Option<Part>, uniforms: &[Uniform]) {
        let load = if only_part.is_some() { LoadOp::Load } else { self.load };
        let how = Draw { load, only_part, ..Draw::default() };
        self.program.draw_with(how, &self.mesh, target, uniforms);
    }
}
