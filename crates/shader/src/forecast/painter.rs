//! Draws a shader on the CPU, at just the pixels that are asked for.
//!
//! A driver takes seconds to compile an emulated shader, and cannot be stopped or looked into. A few
//! hundred pixels take the CPU milliseconds.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

use glsl::execute::pixels::{Batch, Observer};
use glsl::execute::{Number, Stop};
use glsl::tree::{Storage, Type, Variable};
use glsl::{Declaration, Extension, Location, Module, Options, Scalar};
use retro_gles::demos::{Frame, Setup};
use retro_gles::gl::{Filter, Format, Sampling};
use retro_gles::{Grid, Settings, Size};

use super::images::{Colour, Image, Samplers};
use super::raster::{self, Raster};
use crate::dialects::{Role, UserProgram};
use crate::feed::Feeds;
use crate::graph::{Input, PassKind};
use crate::plan::{Plan, PlannedPass};
use crate::{parameters, pass, patterns, textures};

/// The pixels that are run together.
const BATCH: usize = 1024;

pub type Pixel = (u32, u32);
pub type Rgb = [u8; 3];

/// Why a frame was not finished.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// This loop did not end.
    Stalled(Location),
    OutOfTime,
}

/// Looks on as passes are drawn.
pub trait Onlooker: Observer {
    /// Is told which fragment shader comes next.
    fn meet(&mut self, _pass: usize, _module: &Module) {}
}

impl Onlooker for () {}

/// What all the ways of drawing one shader have in common.
pub struct Easel<'a> {
    pub plan: &'a Plan,
    pub settings: &'a Settings,
    /// Smaller than the settings say, if whole buffers must be drawn.
    pub setup: Setup,
    pub deadline: Instant,
    /// By pass and binding: what a sampler that never changes shows.
    stills: Vec<Vec<Vec<Rc<Image>>>>,
    noise: Rc<Image>,
}

impl<'a> Easel<'a> {
    pub fn new(plan: &'a Plan, settings: &'a Settings, setup: Setup, deadline: Instant) -> Self {
        let stills = plan.passes.iter().map(|pass| {
            let faces = |it| textures::faces(it).into_iter().map(Image::of_bytes).collect();
            pass.bindings.iter().map(faces).collect()
        });
        let noise = Image::of_bytes(patterns::white_noise());
        Self { plan, settings, setup, deadline, stills: stills.collect(), noise }
    }

    pub fn size_of(&self, pass: usize) -> Size {
        self.plan.file.graph.passes[pass].size_in(self.setup.pixels())
    }

    /// `only` restricts emulation to one declaration of one pass.
    pub fn painter(
        &self,
        options: &Options,
        only: Option<(usize, &Declaration)>,
    ) -> Result<Painter<'_>, glsl::Error> {
        let mut passes = Vec::new();
        for (planned, stills) in self.plan.passes.iter().zip(&self.stills) {
            let own = only.filter(|it| it.0 == planned.index).map(|it| it.1);
            let emulate = options.emulate.filter(|_| only.is_none() || own.is_some());
            let program = self.plan.compile(planned, &Options { emulate, ..*options }, own)?;
            let sizes = planned.bindings.iter().zip(stills).filter_map(|(binding, faces)| {
                let size = match binding.input {
                    Input::Nothing | Input::Unsupported(_) => return None,
                    Input::Buffer(pass) | Input::LastFrame(pass) => self.size_of(pass),
                    Input::Keyboard => crate::keyboard::SIZE,
                    _ => faces[0].size(),
                };
                Some((binding.uniform.name.clone(), size))
            });
            let feeds =
                Feeds::new(&self.setup, &program, self.size_of(planned.index), sizes.collect());
            passes.push(Pass { planned, stills, program, feeds });
        }
        Ok(Painter { easel: self, passes: passes.into(), buffers: HashMap::new(), drawn: None })
    }
}

struct Pass<'a> {
    planned: &'a PlannedPass,
    stills: &'a [Vec<Rc<Image>>],
    program: UserProgram,
    feeds: Feeds,
}

/// One way of drawing the shader.
pub struct Painter<'a> {
    easel: &'a Easel<'a>,
    passes: Rc<[Pass<'a>]>,
    /// By pass: what it drew last, and before that.
    buffers: HashMap<usize, [Rc<Image>; 2]>,
    /// The frame that the buffers hold.
    drawn: Option<u32>,
}

impl Painter<'_> {
    /// The same way of drawing, before its first frame.
    pub fn anew(&self) -> Self {
        Self {
            easel: self.easel,
            passes: self.passes.clone(),
            buffers: HashMap::new(),
            drawn: None,
        }
    }

    /// Each with the number of its pass.
    pub fn programs(&self) -> impl Iterator<Item = (usize, &UserProgram)> {
        self.passes.iter().map(|pass| (pass.planned.index, &pass.program))
    }

    /// These pixels of the frame with this index, which is no earlier than the last one asked for.
    pub fn paint(
        &mut self,
        index: u32,
        pixels: &[Pixel],
        onlooker: &mut dyn Onlooker,
    ) -> Result<Vec<Rgb>, Halt> {
        let passes = self.passes.clone();
        let first =
            if self.easel.plan.has_feedback() { self.drawn.map_or(0, |it| it + 1) } else { index };
        for frame in (first..=index).filter(|_| self.drawn != Some(index)).collect::<Vec<_>>() {
            for pass in passes.iter().filter(|pass| pass.planned.buffer.is_some()) {
                self.fill_buffer(pass, frame, onlooker)?;
            }
        }
        self.drawn = Some(index);
        let shown = &passes[passes.len() - 1];
        let colours = match self.buffers.get(&shown.planned.index) {
            Some([image, _]) => pixels.iter().map(|&pixel| image.texel(pixel)).collect(),
            None => self.shade(shown, index, pixels, onlooker)?,
        };
        Ok(colours.into_iter().map(|[r, g, b, _]| [r, g, b].map(byte)).collect())
    }

    fn fill_buffer(
        &mut self,
        pass: &Pass,
        frame: u32,
        onlooker: &mut dyn Onlooker,
    ) -> Result<(), Halt> {
        let (index, size) = (pass.planned.index, self.easel.size_of(pass.planned.index));
        let colours = self.shade(pass, frame, &Vec::from_iter(size.positions()), onlooker)?;
        let stored = |level: f32| match pass.planned.buffer {
            Some(Format::Bytes) => f32::from(byte(level)) / 255.0,
            Some(Format::Halves) => glsl::Format::Half.round(level),
            _ => level,
        };
        let colours =
            Grid::from_fn(size, |x, y| colours[(y * size.width + x) as usize].map(stored));
        self.buffers.insert(index, [Image::of_floats(colours), self.buffer(index, 0)]);
        Ok(())
    }

    /// What a pass drew last or, if `age` is 1, the time before.
    fn buffer(&self, pass: usize, age: usize) -> Rc<Image> {
        if let Some(images) = self.buffers.get(&pass) {
            return images[age].clone();
        }
        let (size, is_picture) =
            (self.easel.size_of(pass), pass == self.easel.plan.file.graph.image());
        let start = parameters::start(&self.easel.setup.values).filter(|_| is_picture);
        Image::of_bytes(start.map_or_else(|| Grid::filled(size, [0; 4]), |it| it.stretched(size)))
    }

    /// What each of the pass's samplers shows, and their names in the same order.
    fn samplers<'p>(&self, pass: &'p Pass) -> (Vec<&'p str>, Samplers) {
        let (mut names, mut samplers) = (Vec::new(), Vec::new());
        for (binding, stills) in pass.planned.bindings.iter().zip(pass.stills) {
            let faces = match binding.input {
                Input::LastFrame(read) if read < pass.planned.index => vec![self.buffer(read, 1)],
                Input::Buffer(read) | Input::LastFrame(read) => vec![self.buffer(read, 0)],
                _ => stills.clone(),
            };
            let name = &binding.uniform.name;
            for twin in pass
                .program
                .uniforms
                .iter()
                .filter(|it| matches!(&it.role, Some(Role::TexelsOf(of)) if of == name))
            {
                names.push(&*twin.name);
                samplers.push((faces.clone(), Sampling::default()));
            }
            names.push(name);
            let is_fetched = pass.program.only_fetched.contains(name);
            samplers.push((faces, if is_fetched { Sampling::default() } else { binding.sampling }));
        }
        names.push(glsl::repair::NOISE);
        samplers.push((vec![self.easel.noise.clone()], patterns::WHITE_NOISE_SAMPLING));
        (names, Samplers(samplers))
    }

    /// What the pass leaves in these pixels of its target.
    fn shade(
        &self,
        pass: &Pass,
        index: u32,
        pixels: &[Pixel],
        onlooker: &mut dyn Onlooker,
    ) -> Result<Vec<Colour>, Halt> {
        let (easel, [vertex, fragment]) = (self.easel, &*pass.program.modules);
        let numbers = pass.feeds.numbers(&Frame::fixed(index, easel.settings.time_of(index)));
        let (names, samplers) = self.samplers(pass);
        let uniform = |name: &str, ty: Type| match Type::from(ty.element).scalar() {
            None => vec![Number::Int(
                names.iter().position(|it| *it == name).unwrap_or(names.len()) as i32,
            )],
            Some(scalar) => {
                let at = pass.feeds.uniforms.iter().position(|it| it.0.name == name);
                at.iter().flat_map(|&at| &numbers[at]).map(|&it| Number::same(it, scalar)).collect()
            }
        };
        let goes_on = &|_| Instant::now() < easel.deadline;
        let run = |module: &Module,
                   size,
                   inputs: &dyn Fn(&Variable) -> Vec<Number>,
                   observer: &mut dyn Observer| {
            let inputs = &|variable: &Variable, name: &str, ty| match variable.storage {
                Storage::Uniform => uniform(name, ty),
                _ => inputs(variable),
            };
            let batch = Batch { size, inputs, textures: &samplers, goes_on };
            match batch.run(module, observer) {
                Ok(outputs) if goes_on(0) => Ok(outputs),
                Err(Stop::Stalled(span)) => Err(Halt::Stalled(module.sources.locate(span))),
                _ => Err(Halt::OutOfTime),
            }
        };
        let attribute = |variable: &Variable| {
            let found = pass.program.attributes.iter().find(|it| it.name == variable.name);
            let Some(corners) = found.map(|it| pass::at_corners(&easel.setup, it)) else {
                return Vec::new();
            };
            (0..4).map(|lane| corners.iter().map(|corner| corner[lane]).collect()).collect()
        };
        let corners = run(vertex, 4, &attribute, &mut ())?.values;
        let raster = Raster::new(&corners["gl_Position"], easel.size_of(pass.planned.index));

        onlooker.meet(pass.planned.index, fragment);
        let (group, mut colours) = (if pass.reads_neighbours() { 4 } else { 1 }, Vec::new());
        for wanted in pixels.chunks(BATCH / group) {
            let square =
                |&(x, y): &Pixel| [0, 1, 2, 3].map(|at| (x & !1 | at & 1, y & !1 | at >> 1));
            let all =
                if group == 1 { wanted.to_vec() } else { wanted.iter().flat_map(square).collect() };
            let weights = Vec::from_iter(all.iter().map(|&pixel| raster.weights(pixel)));
            let varying = |variable: &Variable| match &*variable.name {
                "gl_FragCoord" => {
                    let along = |axis: fn(&Pixel) -> u32| {
                        all.iter().map(|it| axis(it) as f32 + 0.5).collect()
                    };
                    vec![along(|it| it.0), along(|it| it.1), Number::Float(0.5), Number::Float(1.0)]
                }
                "gl_FrontFacing" => vec![Number::same(1.0, Scalar::Bool)],
                _ => {
                    let written = corners.get(&*variable.output_name).into_iter().flatten();
                    written.map(|it| raster::interpolated(it, &weights)).collect()
                }
            };
            let outputs = run(fragment, all.len(), &varying, onlooker)?;
            let written = &outputs.values["gl_FragColor"];
            for (number, &(x, y)) in wanted.iter().enumerate() {
                let at = number * group + (x & 1 | (y & 1) << 1) as usize % group;
                let is_drawn = weights[at].1 && outputs.discarded.at(at) == 0.0;
                let colour = is_drawn.then(|| [0, 1, 2, 3].map(|lane| written[lane].at(at) as f32));
                colours.push(self.laid(pass, (x, y), colour));
            }
        }
        Ok(colours)
    }

    /// What a pixel of the target holds once the shader has given it this colour, or none.
    fn laid(&self, pass: &Pass, pixel: Pixel, colour: Option<Colour>) -> Colour {
        let index = pass.planned.index;
        match (self.easel.plan.file.graph.passes[index].kind, colour) {
            (PassKind::Picture, _) if pass.program.dialect.conventions().blends => {
                let [r, g, b, alpha] = colour.unwrap_or_default().map(|it| it.clamp(0.0, 1.0));
                [r * alpha, g * alpha, b * alpha, 1.0]
            }
            (PassKind::ShadertoyBuffer, None) => {
                self.buffers.get(&index).map_or([0.0; 4], |images| images[1].texel(pixel))
            }
            _ => colour.unwrap_or_default(),
        }
    }
}

impl Pass<'_> {
    /// Whether a pixel needs the other three of its square, for derivatives or a mipmap's level.
    fn reads_neighbours(&self) -> bool {
        self.program.extensions.contains(&Extension::Derivatives)
            || self.planned.bindings.iter().any(|it| it.sampling.filter == Filter::Mipmap)
    }
}

/// What is not a number becomes 0.
fn byte(level: f32) -> u8 {
    (level * 255.0).round() as u8
}
