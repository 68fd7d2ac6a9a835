//! The numbers that fill a pass's uniforms.

use std::collections::HashMap;

use retro_gles::demos::{Date, Frame, Setup};
use retro_gles::settings::{Parameter, Value};
use retro_gles::{Button, Pointer, Size};

use super::parameters;
use crate::dialects::{Conventions, MouseUnits, Role, Uniform, UserProgram};

/// A film must repeat, so without a live clock every run starts at this midnight.
const FIXED_START: Date = Date { year: 2000, month: 1, day: 1, seconds: 0.0 };

pub struct Feeds {
    /// Every uniform but the samplers.
    pub uniforms: Vec<(Uniform, Parameter)>,
    conventions: Conventions,
    pub setup: Setup,
    /// Of what the pass draws to.
    pixels: Size,
    /// Of what each sampler shows, if anything.
    sizes: HashMap<String, Size>,
}

impl Feeds {
    pub fn new(
        setup: &Setup,
        program: &UserProgram,
        pixels: Size,
        sizes: HashMap<String, Size>,
    ) -> Self {
        let numeric = program.uniforms.iter().filter(|uniform| !uniform.ty.is_sampler());
        let uniforms =
            numeric.map(|uniform| (uniform.clone(), parameters::for_numbers(uniform))).collect();
        Self {
            uniforms,
            conventions: program.dialect.conventions(),
            setup: setup.clone(),
            pixels,
            sizes,
        }
    }

    /// For each of [`Self::uniforms`]. A float would not hold every integer.
    pub fn numbers(&self, frame: &Frame) -> Vec<Vec<f64>> {
        let fill = |(uniform, parameter): &(Uniform, Parameter)| {
            let mut numbers = match (self.setup.values.get(parameter), &uniform.role) {
                (Value::Numbers(numbers), _) => numbers.clone(),
                (&Value::Switch(on), _) => vec![on.into()],
                (_, Some(Role::Frame)) => {
                    vec![f64::from(frame.index) + f64::from(self.conventions.first_frame)]
                }
                (_, Some(role)) => self.given(role, frame).into_iter().map(f64::from).collect(),
                (_, None) => Vec::new(),
            };
            numbers.resize(uniform.ty.components() * uniform.array_length.unwrap_or(1), 0.0);
            numbers
        };
        let mut all = Vec::from_iter(self.uniforms.iter().map(fill));
        for (at, (uniform, _)) in self.uniforms.iter().enumerate() {
            if let Some(Role::Terms(terms)) = &uniform.role {
                let place = |name: &str| self.uniforms.iter().position(|it| it.0.name == name);
                all[at] = terms.values(|name, lane| place(name).map_or(0.0, |at| all[at][lane]));
            }
        }
        all
    }

    /// The name and the role of each uniform that the user has left to the host.
    fn left_to_host(&self) -> impl Iterator<Item = (&str, &Role)> {
        let is_auto = |parameter| matches!(self.setup.values.get(parameter), Value::Word(_));
        let auto = self.uniforms.iter().filter(move |(_, parameter)| is_auto(parameter));
        auto.filter_map(|(uniform, _)| Some((&*uniform.name, uniform.role.as_ref()?)))
    }

    pub fn follows_clock(&self) -> bool {
        self.conventions.time_per_frame.is_none()
            && self.left_to_host().any(|(_, role)| *role == Role::Time || comes_from_tick(role))
    }

    pub fn reads_pointer(&self) -> bool {
        self.left_to_host().any(|(_, role)| matches!(role, Role::Mouse(_)))
    }

    /// Each uniform that is filled from the frame's tick, with its value as `--set` takes it.
    pub fn parameters_for_tick(&self, frame: &Frame) -> impl Iterator<Item = (String, String)> {
        self.left_to_host().filter(|(_, role)| comes_from_tick(role)).map(|(name, role)| {
            let numbers = Vec::from_iter(self.given(role, frame).iter().map(f32::to_string));
            (name.to_owned(), numbers.join(","))
        })
    }

    /// What the shader's own host would give it.
    fn given(&self, role: &Role, frame: &Frame) -> Vec<f32> {
        let Setup { size, fps, time: start, .. } = self.setup;
        let pixels = self.pixels;
        let with_depth = |size: Size| [size.width as f32, size.height as f32, 1.0];
        let by_frames = self.conventions.time_per_frame;
        let time = by_frames.map_or(frame.time, |step| start + step * f64::from(frame.index));
        match role {
            Role::Resolution => with_depth(pixels).into(),
            Role::Time => vec![time as f32],
            Role::TimeDelta => vec![frame.tick.map_or(fps.recip(), |tick| tick.delta) as f32],
            Role::FrameRate => vec![frame.tick.map_or(fps, |tick| tick.rate) as f32],
            &Role::Mouse(units) => self.mouse(units, &frame.pointer),
            Role::Date => {
                let today = frame.tick.and_then(|tick| tick.date);
                let date = today.unwrap_or(Date { seconds: time, ..FIXED_START });
                vec![
                    date.year as f32,
                    date.month as f32 - 1.0,
                    date.day as f32,
                    date.seconds as f32,
                ]
            }
            Role::SurfaceSize => vec![pixels.aspect(), 1.0],
            Role::ChannelResolutions => (0..4)
                .map(|channel| self.sizes.get(&format!("iChannel{channel}")))
                .flat_map(|size| size.copied().map_or([0.0; 3], with_depth))
                .collect(),
            Role::ResolutionOf(name) => {
                self.sizes.get(name).map_or([0.0; 2], |it| it.floats()).into()
            }
            Role::SizeOf(name) => self.sizes.get(name).map_or([1.0; 2], |it| it.floats()).into(),
            Role::ModelViewProjection => {
                let [x, y] = size.floats().map(|side| 2.0 / side);
                let shift = [-1.0, -1.0, 0.0, 1.0];
                [[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], [0.0, 0.0, -x, 0.0], shift].concat()
            }
            Role::PixelDensity => vec![self.setup.scale as f32],
            Role::Constant(numbers) => numbers.to_vec(),
            Role::Viewport => pixels.floats().into(),
            Role::Frame
            | Role::Previous
            | Role::Channel(_)
            | Role::TexelsOf(_)
            | Role::Noise
            | Role::Terms(_) => Vec::new(),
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
}

fn comes_from_tick(role: &Role) -> bool {
    matches!(role, Role::TimeDelta | Role::FrameRate | Role::Date)
}
