//! What fills each uniform of a user's shader.

use super::parameters::{self, Contents};
use crate::demos::{Frame, Setup};
use crate::gl::{self, CubeMap, Gpu, Sampling, Texture, Wrap};
use crate::glsl::{self, Conventions, Element, MouseUnits, Role, Uniform};
use crate::parameter::{Parameter, Value};
use crate::{Button, Grid, Pointer, Result, Size, Texels, picture};

/// A scene knows no calendar, and a film must repeat: every run starts at this midnight.
const YEAR_MONTH_DAY: [f32; 3] = [2000.0, 0.0, 1.0];
const PATTERN_SIZE: Size = Size::new(256, 256);

/// The uniforms of one program, and their values.
pub struct Feeds {
    feeds: Vec<Feed>,
    conventions: Conventions,
    setup: Setup,
}

struct Feed {
    uniform: Uniform,
    parameter: Parameter,
    source: Source,
}

enum Source {
    /// Those of its parameter, or of its role.
    Numbers,
    Previous,
    Flat(Texture),
    Cube(CubeMap),
}

impl Feeds {
    pub fn new(gpu: &Gpu, setup: &Setup, program: &glsl::UserProgram) -> Result<Self> {
        let conventions = program.dialect.conventions();
        let feed = |uniform: Uniform| {
            let is_shown = |it: &&Uniform| uniform.role == Some(Role::TexelsOf(it.name.clone()));
            let shown = program.uniforms.iter().find(is_shown).unwrap_or(&uniform);
            let parameter = parameters::for_uniform(shown, &conventions);
            let source = match uniform.ty.is_sampler().then(|| texels(setup, &parameter)) {
                None => Source::Numbers,
                Some(None) => Source::Previous,
                Some(Some(texels)) if uniform.ty == Element::SamplerCube => {
                    Source::Cube(CubeMap::new(gpu, &texels)?)
                }
                Some(Some(texels)) => {
                    let texture = Texture::new(gpu, &texels)?;
                    texture.set_sampling(Sampling {
                        filter: conventions.filter,
                        wrap: conventions.wrap,
                    });
                    Source::Flat(texture)
                }
            };
            Ok(Feed { uniform, parameter, source })
        };
        let feeds = parameters::uniforms(program).into_iter().map(feed).collect::<Result<_>>()?;
        Ok(Self { feeds, conventions, setup: setup.clone() })
    }

    /// What the driver calls the uniforms, in the order of [`Self::with_inputs`].
    pub fn names(&self) -> Vec<&str> {
        self.feeds.iter().map(|feed| &*feed.uniform.output_name).collect()
    }

    pub fn reads_previous(&self) -> bool {
        self.feeds.iter().any(|feed| matches!(feed.source, Source::Previous))
    }

    pub fn tune(&mut self, setup: &Setup) {
        self.setup = setup.clone();
    }

    /// Hands `draw` a value for each uniform.
    pub fn with_inputs(
        &self,
        frame: &Frame,
        previous: &Texture,
        draw: impl FnOnce(&[gl::Uniform]),
    ) {
        let numbers: Vec<_> = self.feeds.iter().map(|feed| self.numbers(feed, frame)).collect();
        let inputs = self.feeds.iter().zip(&numbers).map(|(feed, numbers)| match &feed.source {
            Source::Numbers => gl::Uniform::Numbers(feed.uniform.ty, numbers),
            Source::Previous => gl::Uniform::Texture(previous),
            Source::Flat(texture) => gl::Uniform::Texture(texture),
            Source::Cube(cube) => gl::Uniform::Cube(cube),
        });
        previous.set_sampling(Sampling { filter: self.conventions.filter, wrap: Wrap::Clamp });
        draw(&inputs.collect::<Vec<_>>());
        previous.set_sampling(Sampling::default());
    }

    fn numbers(&self, Feed { uniform, parameter, .. }: &Feed, frame: &Frame) -> Vec<f32> {
        let mut numbers = match (self.setup.values.get(parameter), &uniform.role) {
            (Value::Numbers(numbers), _) => numbers.iter().map(|&number| number as f32).collect(),
            (&Value::Switch(on), _) => vec![on.into()],
            (_, Some(role)) => self.given(role, frame),
            (_, None) => Vec::new(),
        };
        numbers.resize(uniform.ty.components() * uniform.array_length.unwrap_or(1), 0.0);
        numbers
    }

    /// What the shader's own host would give it.
    fn given(&self, role: &Role, frame: &Frame) -> Vec<f32> {
        let Setup { size, fps, time: start, .. } = self.setup;
        let pixels = self.setup.pixels();
        let with_depth = |size: Size| [size.width as f32, size.height as f32, 1.0];
        let by_frames = self.conventions.time_per_frame;
        let time = by_frames.map_or(frame.time, |step| start + step * f64::from(frame.index));
        match role {
            Role::Resolution => with_depth(pixels).into(),
            Role::Time => vec![time as f32],
            Role::TimeDelta => vec![fps.recip() as f32],
            Role::FrameRate => vec![fps as f32],
            Role::Frame => vec![frame.index as f32 + self.conventions.first_frame as f32],
            &Role::Mouse(units) => self.mouse(units, &frame.pointer),
            Role::Date => YEAR_MONTH_DAY.into_iter().chain([time as f32]).collect(),
            Role::SurfaceSize => vec![pixels.aspect(), 1.0],
            Role::ChannelResolutions => (0..4)
                .map(|channel| self.size_of(|it| it.role == Some(Role::Channel(channel))))
                .flat_map(with_depth)
                .collect(),
            Role::SizeOf(name) => self.size_of(|it| it.name == *name).floats().into(),
            Role::ModelViewProjection => {
                let [x, y] = size.floats().map(|side| 2.0 / side);
                let shift = [-1.0, -1.0, 0.0, 1.0];
                [[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], [0.0, 0.0, -x, 0.0], shift].concat()
            }
            Role::Previous | Role::Channel(_) | Role::TexelsOf(_) => Vec::new(),
        }
    }

    fn mouse(&self, units: MouseUnits, pointer: &Pointer) -> Vec<f32> {
        let (sides, start) = (self.setup.pixels().floats(), self.conventions.mouse_start);
        let has_moved = pointer.position != Pointer::default().position;
        let along = |axis: usize| {
            if has_moved { pointer.position[axis] } else { start[axis] * sides[axis] }
        };
        match units {
            MouseUnits::Fraction => vec![along(0) / sides[0], along(1) / sides[1]],
            MouseUnits::Pixels => vec![along(0), along(1)],
            MouseUnits::Drag => {
                let [[x, y], [from_x, from_y]] =
                    [pointer.dragged_to, pointer.pressed_at].map(|place| place.map(f32::floor));
                let sign = |is_so: bool| if is_so { 1.0 } else { -1.0 };
                let is_held = pointer.holds(Button::Left);
                vec![x, y, sign(is_held) * from_x, sign(pointer.just_pressed) * from_y]
            }
        }
    }

    /// Of what a sampler shows. One that the shader never reads has a single texel.
    fn size_of(&self, is_sampler: impl Fn(&Uniform) -> bool) -> Size {
        match self.feeds.iter().find(|feed| is_sampler(&feed.uniform)).map(|feed| &feed.source) {
            Some(Source::Previous) => self.setup.pixels(),
            Some(Source::Flat(texture)) => texture.size(),
            _ => Size::new(1, 1),
        }
    }
}

/// What a sampler's parameter names. None for the previous frame.
pub fn texels(setup: &Setup, parameter: &Parameter) -> Option<Texels> {
    if let Value::Picture(_, picture) = setup.values.get(parameter) {
        return Some(picture::to_texels(picture));
    }
    let flat = |colour| Some(Grid::filled(Size::new(1, 1), colour));
    match setup.values.choice(parameter)? {
        Contents::Previous => None,
        Contents::Noise => Some(noise()),
        Contents::Card => Some(card()),
        Contents::Black => flat([0, 0, 0, 255]),
        Contents::White => flat([255; 4]),
        Contents::Clear => flat([0; 4]),
    }
}

/// A chessboard of blue, over red that grows to the right and green that grows upwards.
fn card() -> Texels {
    Grid::from_fn(PATTERN_SIZE, |x, y| [x, y, (x / 32 + y / 32) % 2 * 255, 255].map(|it| it as u8))
}

/// Green and alpha are red and blue moved by (37, 17): Shadertoy's 3D noise functions count on it.
fn noise() -> Texels {
    let mut generator = fastrand::Rng::with_seed(0);
    let pairs = Grid::from_fn(PATTERN_SIZE, |_, _| [generator.u8(..), generator.u8(..)]);
    Grid::from_fn(PATTERN_SIZE, |x, y| {
        let ([red, blue], [green, alpha]) =
            (pairs[(x, y)], *pairs.wrapped(i64::from(x) - 37, i64::from(y) - 17));
        [red, green, blue, alpha]
    })
}
