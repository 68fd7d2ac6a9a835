//! The score's five kinds of work. Every frame leaves a trace that no later frame hides.

use glam::{Mat4, Vec2, Vec3};
use retro_gles::gl::{
    Blit, Compiler, Draw, Gpu, LoadOp, Mesh, PingPong, Program, ProgramDescriptor, Sampling,
    Target, Texture, Uniform, Wrap,
};
use retro_gles::{Grid, Result, Size, Texels};

/// In one batch.
pub const MOST_FRAMES: u32 = 256;
const SIDE: u32 = 1024;
const PIXELS: f64 = (SIDE * SIDE) as f64;
const NOISE_SIDE: u32 = 256;
const FETCHES: i64 = 8;
const TURNS: u32 = 16;
/// A turn is two products and a sum, of four components.
const OPERATIONS_A_TURN: f64 = 12.0;
const ANGLES: [f32; 2] = [0.3, -0.7];
/// The sheet has this many squares along a side of this many pixels.
const SQUARES: u32 = 160;
const SHEET_SIDE: u32 = 256;

pub struct Kind {
    pub name: &'static str,
    pub unit: &'static str,
    pub units_a_frame: f64,
    /// The millions of units a second that make 100 points.
    pub reference_rate: f64,
    pub build: fn(&Gpu) -> Result<Box<dyn Work>>,
}

pub const KINDS: [Kind; 5] = [
    Kind {
        name: "fill",
        unit: "pixels",
        units_a_frame: PIXELS,
        reference_rate: 1000.0,
        build: fill,
    },
    Kind {
        name: "fetches",
        unit: "texels",
        units_a_frame: PIXELS * FETCHES as f64,
        reference_rate: 1000.0,
        build: fetches,
    },
    Kind {
        name: "arithmetic",
        unit: "operations",
        units_a_frame: PIXELS * TURNS as f64 * OPERATIONS_A_TURN,
        reference_rate: 10_000.0,
        build: arithmetic,
    },
    Kind {
        name: "ping-pong",
        unit: "pixels",
        units_a_frame: PIXELS,
        reference_rate: 500.0,
        build: ping_pong,
    },
    Kind {
        name: "vertices",
        unit: "triangles",
        units_a_frame: (2 * SQUARES * SQUARES) as f64,
        reference_rate: 10.0,
        build: vertices,
    },
];

pub trait Work {
    /// Frames count from 0 in each batch.
    fn draw(&mut self, frame: u32);
    fn wait(&self) -> Result<()>;
    /// Ends a batch, and tells whether each of its frames was drawn, and drawn right.
    fn is_right(&mut self, frames: u32) -> Result<bool>;
}

/// Each frame draws a square one row higher than the last, so a row of every frame stays in view.
struct Layers {
    program: Program,
    mesh: Mesh,
    target: Target,
    noise: Option<Texture>,
    /// Whether the mesh is moved to the square, and not cut to it.
    is_placed: bool,
    /// Red, green and blue, within `levels`.
    expected: Texels,
    levels: u8,
    batch: u32,
}

impl Layers {
    /// `colour` is given each pixel, and its place from 0 to 1.
    fn new(
        gpu: &Gpu,
        descriptor: &ProgramDescriptor,
        side: u32,
        levels: u8,
        colour: impl Fn((u32, u32), Vec2) -> Vec3,
    ) -> Result<Self> {
        let size = Size::new(side, side + MOST_FRAMES);
        let expected = Grid::from_fn(size, |x, y| {
            let place = (Vec2::new(x as f32, y as f32) + 0.5) / Vec2::from(size.floats());
            (255.0 * colour((x, y), place) + 0.5).extend(0.0).to_array().map(|level| level as u8)
        });
        let (program, mesh, target) = (
            Program::new(gpu, &Compiler::HIGH, descriptor)?,
            Mesh::rectangle(gpu)?,
            Target::new(gpu, size)?,
        );
        Ok(Self {
            program,
            mesh,
            target,
            noise: None,
            is_placed: false,
            expected,
            levels,
            batch: 0,
        })
    }

    /// Far from that of the frame before, and of the same frame in the batch before.
    fn mark(&self, frame: u32) -> u8 {
        (37 * frame + 101 * self.batch) as u8
    }
}

impl Work for Layers {
    fn draw(&mut self, frame: u32) {
        let Size { width: side, height } = self.target.size();
        let mut uniforms = vec![Uniform::from(f32::from(self.mark(frame)) / 255.0)];
        uniforms.extend(self.noise.as_ref().map(Uniform::from));
        if self.is_placed {
            let [bottom, tall] = [frame, side].map(|rows| 2.0 * rows as f32 / height as f32);
            let moving = Mat4::from_translation(Vec3::new(-1.0, bottom - 1.0, 0.0));
            uniforms.push((moving * Mat4::from_scale(Vec3::new(2.0, tall, 1.0))).into());
        }
        let square = Some(((0, frame), Size::new(side, side)));
        let how = Draw { load: LoadOp::Load, only_part: square, ..Draw::default() };
        self.program.draw_with(how, &self.mesh, &self.target, &uniforms);
    }

    fn wait(&self) -> Result<()> {
        self.target.wait()
    }

    fn is_right(&mut self, frames: u32) -> Result<bool> {
        let side = self.target.size().width;
        let drawn = self.target.read_part((0, 0), Size::new(side, side + frames - 1))?;
        let [drawn, expected] =
            [&drawn, &self.expected].map(|texels| texels.values().chunks(side as usize));
        let is_right = (0..).zip(drawn.zip(expected)).all(|(row, (drawn, expected))| {
            let mark = self.mark(row.min(frames - 1));
            let worst = drawn.iter().zip(expected).map(|(drawn, expected)| {
                let off = |channel: usize| drawn[channel].abs_diff(expected[channel]);
                off(0).max(off(1)).max(off(2)).max(drawn[3].abs_diff(mark))
            });
            worst.fold(0, u8::max) <= self.levels
        });
        self.batch += 1;
        Ok(is_right)
    }
}

fn noise(side: u32) -> Texels {
    let mut random = fastrand::Rng::with_seed(1);
    Grid::from_fn(Size::new(side, side), |_, _| (random.u32(..) | 255).to_be_bytes())
}

fn repeat(texture: &Texture) {
    texture.set_sampling(Sampling { wrap: Wrap::Repeat, ..Sampling::default() });
}

fn fill(gpu: &Gpu) -> Result<Box<dyn Work>> {
    let descriptor = ProgramDescriptor::cover(shader!("score/fill.frag")).uniforms(&["mark"]);
    Ok(Box::new(Layers::new(gpu, &descriptor, SIDE, 1, |_, _| Vec3::new(0.2, 0.4, 0.8))?))
}

fn fetches(gpu: &Gpu) -> Result<Box<dyn Work>> {
    let descriptor =
        ProgramDescriptor::new(shader!("score/fetches.vert"), shader!("score/fetches.frag"))
            .constant("repeats", [SIDE, SIDE + MOST_FRAMES].map(|side| (side / NOISE_SIDE) as f32))
            .uniforms(&["mark", "noise"]);
    let noise = noise(NOISE_SIDE);
    let means = Grid::from_fn(noise.size(), |x, y| {
        let tap =
            |index: i64| noise.wrapped(i64::from(x) + 37 * index, i64::from(y) + 5 * index * index);
        let sum: Vec3 =
            (0..FETCHES).map(|index| Vec3::from_slice(&tap(index).map(f32::from))).sum();
        sum / FETCHES as f32 / 255.0
    });
    let layers = Layers::new(gpu, &descriptor, SIDE, 2, |(x, y), _| {
        means[(x % NOISE_SIDE, y % NOISE_SIDE)]
    })?;
    let texture = Texture::new(gpu, &noise)?;
    repeat(&texture);
    Ok(Box::new(Layers { noise: Some(texture), ..layers }))
}

fn arithmetic(gpu: &Gpu) -> Result<Box<dyn Work>> {
    let [first, second] = ANGLES.map(Vec2::from_angle);
    let descriptor = ProgramDescriptor::cover(shader!("score/arithmetic.frag"))
        .define("TURNS", TURNS)
        .constant("cosine", [first.x, first.x, second.x, second.x])
        .constant("sine", [-first.y, first.y, -second.y, second.y])
        .uniforms(&["mark"]);
    let [first, second] = ANGLES.map(|angle| Vec2::from_angle(angle * TURNS as f32));
    // Half floats are off by up to three levels after all the turns.
    Ok(Box::new(Layers::new(gpu, &descriptor, SIDE, 4, |_, place| {
        let other = second.rotate(Vec2::new(place.y, place.x) * 0.5 - 0.25);
        first.rotate(place - 0.5).extend(other.element_sum()) * 0.625 + 0.5
    })?))
}

fn vertices(gpu: &Gpu) -> Result<Box<dyn Work>> {
    let descriptor =
        ProgramDescriptor::new(shader!("score/vertices.vert"), shader!("score/vertices.frag"))
            .uniforms(&["mark", "placing"]);
    let corners = Size::new(SQUARES + 1, SQUARES + 1).positions();
    let corners =
        Vec::from_iter(corners.flat_map(|(x, y)| [x, y].map(|at| at as f32 / SQUARES as f32)));
    let layers = Layers::new(gpu, &descriptor, SHEET_SIDE, 2, |_, place| place.extend(0.0))?;
    Ok(Box::new(Layers {
        mesh: Mesh::sheet(gpu, &[2], &corners, Size::new(SQUARES, SQUARES))?,
        is_placed: true,
        ..layers
    }))
}

/// Each frame copies the last one, moved by a texel, so the picture counts the frames.
struct Shifting {
    blit: Blit,
    pair: PingPong,
    start: Texels,
    shift: usize,
}

fn ping_pong(gpu: &Gpu) -> Result<Box<dyn Work>> {
    let start = noise(SIDE);
    let mut pair = PingPong::new(gpu, &start)?;
    (0..2).for_each(|_| pair.advance(|texture, _| repeat(texture)));
    Ok(Box::new(Shifting { blit: Blit::new(gpu, &Compiler::HIGH)?, pair, start, shift: 0 }))
}

impl Work for Shifting {
    fn draw(&mut self, _: u32) {
        self.pair
            .advance(|last, next| self.blit.crop(last, [1.0 / SIDE as f32, 0.0, 1.0, 1.0], next));
    }

    fn wait(&self) -> Result<()> {
        self.pair.current().wait()
    }

    fn is_right(&mut self, frames: u32) -> Result<bool> {
        self.shift = (self.shift + frames as usize) % SIDE as usize;
        let drawn = self.pair.current().read()?;
        let [drawn, start] =
            [&drawn, &self.start].map(|texels| texels.values().chunks(SIDE as usize));
        Ok(drawn.zip(start).all(|(drawn, start)| {
            let ((left, right), (moved, wrapped)) =
                (start.split_at(self.shift), drawn.split_at(start.len() - self.shift));
            moved == right && wrapped == left
        }))
    }
}
