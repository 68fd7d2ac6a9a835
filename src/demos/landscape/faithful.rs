//! The original's way: a shader for each cell of the notebook, run once for every pixel.

use super::{Octaves, Subject, lattice};
use crate::demos::{Demo, Frame, NoiseSource, require_wide_floats};
use crate::gl::{Compiler, Gpu, Mesh, Program, ProgramDescriptor, Surface, Texture};
use crate::{Result, Size};

pub fn files(subject: Subject) -> &'static [&'static str; 1] {
    match subject {
        Subject::Noise => &["landscape/noise.frag"],
        Subject::Ball { shaded: false } => &["landscape/sphere.frag"],
        Subject::Ball { shaded: true } => &["landscape/diffuse.frag"],
        Subject::Ground(Octaves::One) => &["landscape/terrain.frag"],
        Subject::Ground(Octaves::Stuck) => &["landscape/fbm.frag"],
        Subject::Ground(Octaves::Nine) => &["landscape/fbm-octaves.frag"],
    }
}

pub struct Faithful {
    program: Program,
    rectangle: Mesh,
    lattice: Option<Texture>,
}

impl Faithful {
    pub fn build(
        gpu: &Gpu,
        compiler: &Compiler,
        pixels: Size,
        subject: Subject,
        noise: NoiseSource,
    ) -> Result<Box<dyn Demo>> {
        if subject != Subject::Noise {
            let why = "its distances overflow; use --path fast";
            require_wide_floats(gpu, compiler, "the faithful landscape", why)?;
        }
        let lattice = || lattice::texture(gpu, |hash, _| [hash, 0]);
        let lattice = subject.needs_lattice(noise).then(lattice).transpose()?;
        let mut descriptor = ProgramDescriptor::cover(files(subject)[0]);
        if !matches!(subject, Subject::Ball { .. }) {
            descriptor = descriptor.flag("SHADER_NOISE", noise == NoiseSource::Shader);
        }
        let mut descriptor = descriptor
            .constant("resolution", pixels)
            .uniforms(if lattice.is_some() { &["lattice"] } else { &[] })
            .cost(subject.cost());
        if subject == Subject::Ground(Octaves::Nine) {
            descriptor = descriptor.constant("octaveCount", 9.0);
        }
        let program = Program::new(gpu, compiler, &descriptor)?;
        Ok(Box::new(Self { program, rectangle: Mesh::rectangle(gpu)?, lattice }))
    }
}

impl Demo for Faithful {
    fn draw(&self, _: &Frame, target: &Surface) {
        self.program.draw(
            &self.rectangle,
            target,
            self.lattice.as_ref().map(Into::into).as_slice(),
        );
    }
}
