//! A user's own shader, run as the host that it was written for would run it.

mod feed;
mod file;
mod parameters;

pub use file::{ShaderFile, ShaderRequest};

use self::feed::Feeds;
use self::parameters::{Corners, START};
use super::{Demo, Frame, Setup, check_state_size};
use crate::gl::{
    Blit, Draw, Gpu, LoadOp, Mesh, PingPong, Program, ProgramDescriptor, Target, Texture,
};
use crate::glsl::{self, Attribute, AttributeRole, Floats, UserProgram};
use crate::parameter::Parameter;
use crate::{Error, Grid, Pointer, Result, Size, Texels};

/// A texture fetch takes about as long as this many scalar operations.
const OPERATIONS_PER_FETCH: f64 = 16.0;
const BACKGROUND: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

struct Shader {
    pass: Pass,
    /// A single texel, unless the shader reads its previous frame.
    frames: PingPong,
    /// Whether `frames` holds a frame, and not just what comes before the first.
    has_frame: bool,
    show: Blit,
}

struct Pass {
    program: Program,
    rectangle: Mesh,
    how: Draw,
    feeds: Feeds,
}

impl Shader {
    fn new(gpu: &Gpu, setup: &Setup, file: &ShaderFile) -> Result<Self> {
        let (source, options) = (file.source(), gpu.shader_options());
        let prepared = match &file.lowering_only {
            Some(declaration) => glsl::user_lowering_only(&source, &options, declaration),
            None => glsl::user(&source, &options),
        }?;
        let pass = Pass::new(gpu, setup, source.name, &prepared)?;
        let one = Size::new(1, 1);
        let size = if pass.feeds.reads_previous() { setup.pixels() } else { one };
        let start = feed::texels(setup, &START).unwrap_or_else(|| Grid::filled(one, [0; 4]));
        let frames = PingPong::new(gpu, &start.stretched(size))?;

        // Many drivers compile at the first draw, so only this shows that the shader is good.
        let trial = Target::new(gpu, one)?;
        let first = Frame { index: 0, time: setup.time, pointer: Pointer::default() };
        pass.draw(&first, frames.current().texture(), &trial);
        trial.read()?;
        let show = Blit::new(&gpu.emulating(None)?.with_floats(Floats::High))?;
        Ok(Self { pass, frames, has_frame: false, show })
    }
}

impl Demo for Shader {
    fn step(&mut self, frame: &Frame) {
        if self.pass.feeds.reads_previous() {
            self.frames.advance(|previous, next| self.pass.draw(frame, previous, next));
            self.has_frame = true;
        }
    }

    fn draw(&self, frame: &Frame, target: &Target) {
        let latest = self.frames.current().texture();
        match self.has_frame {
            true => self.show.copy(latest, target),
            false => self.pass.draw(frame, latest, target),
        }
    }

    fn tune(&mut self, setup: &Setup) {
        self.pass.feeds.tune(setup);
    }

    fn remembers(&self, _: &Parameter) -> bool {
        self.pass.feeds.reads_previous()
    }

    fn state(&self) -> Result<Option<Texels>> {
        self.has_frame.then(|| self.frames.current().read()).transpose()
    }

    fn restore(&mut self, state: &Texels) -> Result<()> {
        // An edit may have taken the feedback away.
        if self.pass.feeds.reads_previous() {
            check_state_size(state, self.frames.current().size())?;
            self.frames.current().texture().write((0, 0), state);
            self.has_frame = true;
        }
        Ok(())
    }
}

impl Pass {
    fn new(gpu: &Gpu, setup: &Setup, file: &str, prepared: &UserProgram) -> Result<Self> {
        let UserProgram { vertex, fragment, .. } = prepared;
        let mut attributes = prepared.attributes.clone();
        attributes.retain(parameters::is_fed);
        if let Some(missing) = prepared.extensions.iter().find(|name| !gpu.offers(**name)) {
            return Err(Error::Unsupported(format!(
                "{file} needs {missing}, which this GPU lacks"
            )));
        }
        let feeds = Feeds::new(gpu, setup, prepared)?;
        let (uniforms, names) =
            (feeds.names(), Vec::from_iter(attributes.iter().map(|it| &*it.output_name)));
        let mut descriptor = ProgramDescriptor::new(file, file)
            .attributes(&names)
            .uniforms(&uniforms)
            .cost((prepared.cost / OPERATIONS_PER_FETCH).ceil() as u32);
        let mut how = Draw::default();
        if prepared.dialect.conventions().blends {
            (descriptor, how.load) = (descriptor.blending(), LoadOp::Clear(BACKGROUND));
        } else if prepared.may_leave_pixels {
            how.load = LoadOp::Clear([0.0; 4]);
        }
        let program =
            Program::link(gpu, &descriptor, vertex, fragment).map_err(|error| match error {
                // The shader is the user's input, whoever refuses it.
                Error::Unsupported(why) => Error::Input(why),
                other => other,
            })?;
        Ok(Self { program, rectangle: rectangle(gpu, setup, &attributes)?, how, feeds })
    }

    fn draw(&self, frame: &Frame, previous: &Texture, target: &Target) {
        self.feeds.with_inputs(frame, previous, |inputs| {
            self.program.draw_with(self.how, &self.rectangle, target, inputs)
        });
    }
}

fn rectangle(gpu: &Gpu, setup: &Setup, attributes: &[Attribute]) -> Result<Mesh> {
    let [width, height] = setup.size.floats();
    let value = |attribute: &Attribute, [x, y]: [f32; 2]| {
        let corners = match attribute.role {
            Some(AttributeRole::Colour) => return [1.0; 4],
            Some(AttributeRole::Normal) => return [0.0, 0.0, 1.0, 1.0],
            Some(AttributeRole::Corner) => Some(Corners::Corner),
            Some(AttributeRole::Position) => Some(Corners::Points),
            None => setup.values.choice(&parameters::for_attribute(attribute)),
        };
        let [x, y] = match corners {
            Some(Corners::Corner) => [x, y],
            Some(Corners::Clip) => [2.0 * x - 1.0, 2.0 * y - 1.0],
            Some(Corners::Points) => [x * width, y * height],
            Some(Corners::Zero) | None => [0.0; 2],
        };
        [x, y, 0.0, 1.0]
    };
    let vertices: Vec<_> = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        .into_iter()
        .flat_map(|corner| attributes.iter().flat_map(move |attribute| value(attribute, corner)))
        .collect();
    Mesh::new(gpu, &vec![4; attributes.len()], &vertices, &[0, 1, 2, 2, 1, 3])
}
