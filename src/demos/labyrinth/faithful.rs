//! The original's way: one pass over every point, feeding back through RGBA8.

use super::Stepper;
use super::plan::Growth;
use super::world::{Action, World};
use crate::demos::require_wide_floats;
use crate::gl::{Blit, Gpu, Mesh, PingPong, Program, ProgramDescriptor, Target, Texture};
use crate::{Grid, Result, Texels};

pub struct PerPixel {
    canvas: PingPong,
    field: Texture,
    step: Program,
    rectangle: Mesh,
    blit: Blit,
    cells: Target,
}

impl PerPixel {
    pub fn new(gpu: &Gpu, world: &World) -> Result<Self> {
        require_wide_floats(
            gpu,
            "the faithful labyrinth",
            "its greens round wrongly; use --path fast",
        )?;
        let size = world.size();
        let mut field = world.noise.map(|noise| (noise << 8).to_be_bytes());
        world.start.iter().for_each(|&cell| field[cell][3] = 255);

        let [reach_x, reach_y] = world.reach;
        let searched = (2 * reach_x + 1) * (2 * reach_y + 1);
        let searching = world.plan.growth == Growth::Greenest;
        let step = world
            .describe(ProgramDescriptor::cover("labyrinth/step.frag"))
            .flag("SHADER_NOISE", world.shader_noise)
            .number("REACH_X", reach_x)
            .number("REACH_Y", reach_y)
            .constant("cellCount", size)
            .uniforms(&["cells", "field", "restarting", "resting"])
            .cost(if searching { world.box_area() + 5 * searched as u32 } else { 6 });
        // Fewer texels a cell, where the canvas would not fit, give the same cells.
        let cell = world.plan.cell.min(gpu.capabilities().max_texture_size / size.longest());
        Ok(Self {
            canvas: PingPong::new(gpu, &Grid::filled(size.map(|side| side * cell), [0; 4]))?,
            field: Texture::new(gpu, &field)?,
            step: Program::new(gpu, &step)?,
            rectangle: Mesh::rectangle(gpu)?,
            blit: Blit::new(gpu)?,
            cells: Target::holding(gpu, &world.start_state())?,
        })
    }
}

impl Stepper for PerPixel {
    fn step(&mut self, action: Action) {
        let is = |this| f32::from(action == this).into();
        self.canvas.advance(|canvas, next| {
            let uniforms =
                [canvas.into(), (&self.field).into(), is(Action::Restart), is(Action::Rest)];
            self.step.draw(&self.rectangle, next, &uniforms);
        });
        self.blit.copy(self.canvas.current().texture(), &self.cells);
    }

    fn cells(&self) -> &Target {
        &self.cells
    }

    fn restore(&mut self, state: &Texels) {
        self.cells.texture().write((0, 0), state);
        self.blit.copy(self.cells.texture(), self.canvas.current());
    }
}
