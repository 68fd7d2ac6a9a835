//! Counts the walls and finds the greenest cell in the box around each cell, a direction at a time.

use super::shades::{LEAST_GREEN, Shades};
use crate::Result;
use crate::demos::fast::stencil::{self, MAX_TAPS, Stencil, Tap};
use crate::demos::labyrinth::world::World;
use crate::gl::{Compiler, Gpu, Part, ProgramDescriptor, Surface, Target, Texture, Uniform};

/// The farthest that one pass reads.
const NEAR: i32 = (MAX_TAPS as i32 - 1) / 2;

pub struct Search {
    /// What the frontier's pass draws, and the search starts from.
    pub frontier: Target,
    rows: Target,
    along_rows: Sweep,
    along_columns: Sweep,
    /// The appeal and the table of [`Shades`], in a scene that counts walls.
    tables: Vec<Texture>,
}

/// One direction's passes.
struct Sweep {
    near: Stencil,
    /// For the cells that are beyond `near`, if there are any.
    far: Option<(Stencil, Target)>,
}

impl Search {
    pub fn new(gpu: &Gpu, compiler: &Compiler, world: &World) -> Result<Self> {
        let rows = stencil::descriptor("labyrinth/fast/sweep.frag");
        let mut columns = stencil::descriptor("labyrinth/fast/grow.frag")
            .flag("CROWDING", world.plan.crowding)
            .flag("BLUE", world.plan.blue);
        let (mut names, mut tables) = (vec!["cells"], Vec::new());
        if world.plan.crowding || world.plan.blue {
            let shades = Shades::new(world);
            let [across, up] = shades.table.size().floats().map(f32::recip);
            columns = columns
                .number("LEAST_GREEN", LEAST_GREEN)
                .define("SHADE_TEXEL", format_args!("vec2({across:?}, {up:?})"));
            names.extend(["appeal", "shades"]);
            tables.extend([Texture::new(gpu, &shades.appeal)?, Texture::new(gpu, &shades.table)?]);
        }
        Ok(Self {
            frontier: Target::new(gpu, world.size())?,
            rows: Target::new(gpu, world.size())?,
            along_rows: Sweep::new(gpu, compiler, world, 0, rows, &[])?,
            along_columns: Sweep::new(gpu, compiler, world, 1, columns, &names)?,
            tables,
        })
    }

    pub fn grow(&self, cells: &Texture, next: &Surface, part: Option<Part>) {
        self.along_rows.draw(self.frontier.texture(), [], &self.rows, part);
        self.along_columns.draw(
            self.rows.texture(),
            [cells].into_iter().chain(&self.tables),
            next,
            part,
        );
    }
}

impl Sweep {
    /// `others` names the textures that `near` reads besides the summaries.
    fn new(
        gpu: &Gpu,
        compiler: &Compiler,
        world: &World,
        axis: usize,
        near: ProgramDescriptor,
        others: &[&str],
    ) -> Result<Self> {
        let radius = world.reach[axis].max(world.counted_radius());
        let tap = |away: i32| {
            let name = if away == 0 { "here".into() } else { format!("at{}", away + radius) };
            (name, if axis == 0 { [away, 0] } else { [0, away] })
        };
        let (inner, outer): (Vec<Tap>, Vec<Tap>) =
            (-radius..=radius).map(tap).partition(|(_, offset)| offset[axis].abs() <= NEAR);
        let pass = |descriptor: ProgramDescriptor, taps: &[Tap], has_far: bool, others: &[&str]| {
            let mut names = vec!["summaries"];
            names.extend(has_far.then_some("farTotal"));
            names.extend(others);
            let descriptor = descriptor
                .number("CROWD_RADIUS", world.counted_radius())
                .number("REACH", world.reach[axis])
                .flag("ALONG_ROWS", axis == 0)
                .flag("HAS_FAR_TOTAL", has_far)
                .uniforms(&names);
            Stencil::new(gpu, compiler, descriptor, world.size(), taps)
        };
        let mut far = None;
        if !outer.is_empty() {
            let stencil = pass(stencil::descriptor("labyrinth/fast/far.frag"), &outer, false, &[])?;
            far = Some((stencil, Target::new(gpu, world.size())?));
        }
        Ok(Self { near: pass(near, &inner, far.is_some(), others)?, far })
    }

    fn draw<'a>(
        &'a self,
        summaries: &'a Texture,
        others: impl IntoIterator<Item = &'a Texture>,
        target: &Surface,
        part: Option<Part>,
    ) {
        let mut uniforms = vec![summaries.into()];
        if let Some((pass, far_total)) = &self.far {
            pass.draw(far_total, part, &uniforms);
            uniforms.push(far_total.texture().into());
        }
        uniforms.extend(others.into_iter().map(Uniform::from));
        self.near.draw(target, part, &uniforms);
    }
}
