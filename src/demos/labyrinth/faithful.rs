//! The original's way: each frame is one pass over every pixel, which reads the frame before.

use super::plan::Growth;
use super::world::World;
use super::{COEFF, Cells, RAD1, RAD2};
use crate::demos::{Frame, Setup, require_wide_floats};
use crate::gl::{
    Blit, Gpu, Mesh, PingPong, Program, ProgramDescriptor, Surface, Target, Texture, Uniform,
};
use crate::{Grid, Result, Texels};

/// Each step includes it.
pub const CANVAS: &str = "labyrinth/canvas.glsl";

pub struct Faithful {
    program: Program,
    rectangle: Mesh,
    /// The hash and the start, for when the shader does not work them out.
    given: Texture,
    canvas: PingPong,
    /// Whether the canvas is the shader's own work. A still scene then needs no copy of it.
    is_drawn: bool,
    blit: Blit,
    /// A texel a cell, to read the state from and to write it to.
    cells: Target,
}

impl Faithful {
    pub fn new(gpu: &Gpu, setup: &Setup, world: &World) -> Result<Self> {
        let why = "its greens round wrongly; use --path fast";
        require_wide_floats(gpu, &setup.compiler, "the faithful labyrinth", why)?;
        let mut descriptor = ProgramDescriptor::new("labyrinth/canvas.vert", world.plan.shader);
        for (name, slider) in [("RAD1", RAD1), ("RAD2", RAD2), ("COEFF", COEFF)] {
            if world.plan.parameters.contains(&slider) {
                descriptor = descriptor.number(name, setup.values.number(&slider));
            }
        }
        let descriptor = descriptor
            .flag("SHADER_NOISE", world.shader_noise)
            .constant("resolution", setup.size)
            .constant("world", world.canvas())
            .constant("startIsGiven", !world.start_is_the_originals)
            .uniforms(match world.plan.growth {
                Growth::None => &["part", "given"],
                Growth::Flood => &["part", "given", "previous", "frame"],
                Growth::Greenest => &["part", "given", "previous", "t"],
            })
            .cost(world.fetches_a_pixel());

        let mut given = world.noise.map(|noise| (noise << 8).to_be_bytes());
        world.start.iter().for_each(|&cell| given[cell][3] = 255);
        // Where the canvas would not fit, fewer texels a cell give the same cells.
        let room = gpu.capabilities().max_texture_size / world.size().longest();
        let canvas = world.size().map(|cells| cells * world.plan.cell.min(room));
        let mut faithful = Self {
            program: Program::new(gpu, &setup.compiler, &descriptor)?,
            rectangle: Mesh::rectangle(gpu)?,
            given: Texture::new(gpu, &given)?,
            canvas: PingPong::new(gpu, &Grid::filled(canvas, [0; 4]))?,
            is_drawn: false,
            blit: Blit::new(gpu, &setup.compiler)?,
            cells: Target::new(gpu, world.size())?,
        };
        faithful.restore(&world.start_state());
        Ok(faithful)
    }
}

impl Cells for Faithful {
    fn step(&mut self, world: &World, frame: &Frame) {
        // Both clocks are kept within one period, so that 32 bits count them exactly.
        let count = world.count(frame.index) % world.plan.period;
        let clock = match world.plan.growth {
            Growth::None if self.is_drawn => return,
            Growth::None => None,
            Growth::Flood => Some(count as f32),
            Growth::Greenest => Some(0.01 * count as f32),
        };
        let [width, height] = world.canvas().floats();
        self.canvas.advance(|previous, next| {
            let mut uniforms = vec![[0.0, 0.0, width, height].into(), (&self.given).into()];
            if let Some(clock) = clock {
                uniforms.extend([Uniform::from(previous), clock.into()]);
            }
            self.program.draw(&self.rectangle, next, &uniforms);
        });
        self.is_drawn = true;
    }

    fn show(&self, world: &World, target: &Surface) {
        let crop = world.crop(target.size());
        if world.plan.growth == Growth::None && self.is_drawn {
            let sides = world.canvas().floats();
            let part: [f32; 4] = std::array::from_fn(|at| crop[at] * sides[at % 2]);
            self.program.draw(&self.rectangle, target, &[part.into(), (&self.given).into()]);
        } else {
            self.blit.crop(self.canvas.current().texture(), crop, target);
        }
    }

    fn state(&self) -> Result<Texels> {
        self.blit.copy(self.canvas.current().texture(), &self.cells);
        self.cells.read()
    }

    fn restore(&mut self, state: &Texels) {
        self.cells.texture().write((0, 0), state);
        self.blit.copy(self.cells.texture(), self.canvas.current());
        self.is_drawn = false;
    }
}
