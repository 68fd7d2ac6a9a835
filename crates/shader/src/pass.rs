//! One pass, compiled for this GPU and ready to draw.

use std::sync::Arc;

use glsl::{Element, Floats, Options, Precision, Repair, Scalar};
use retro_gles::demos::{Frame, Path, Setup};
use retro_gles::gl::{
    self, Blend, Compiler, Draw, Format, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Surface,
};
use retro_gles::{Error, Result, Size};

use super::channels::{self, Binding};
use super::feed::Feeds;
use super::graph::{Input, PassKind};
use super::parameters::{self, Corners};
use super::textures::{self, Live, Plan, Slot};
use super::{ShaderFile, advice, boards};
use crate::dialects::{Attribute, AttributeRole, Conditions, Dialect, Stages, UserProgram};

/// A texture fetch takes about as long as this many scalar operations.
const OPERATIONS_PER_FETCH: f64 = 16.0;
/// The rectangle's corners, three by three.
pub const TRIANGLES: [u16; 6] = [0, 1, 2, 2, 1, 3];
const BACKGROUND: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// A pass of the graph, as a program on the GPU.
pub struct Linked {
    program: Program,
    rectangle: Mesh,
    how: Draw,
    pub feeds: Feeds,
    slots: Vec<Slot>,
}

/// A pass whose samplers are known, and whose program is still to be made.
pub struct Draft {
    index: usize,
    stages: Arc<Stages>,
    options: Options,
    pub bindings: Vec<Binding>,
}

impl Draft {
    pub fn new(gpu: &Gpu, setup: &Setup, file: &ShaderFile, index: usize) -> Result<Self> {
        let options = setup.compiler.options(gpu);
        let stages = file.read(index, &options)?;
        let bindings = channels::bindings(&file.graph, index, &stages, &setup.values);
        match bindings.iter().find_map(|it| Some((&it.uniform.location, it.refusal()?))) {
            Some((place, why)) => {
                let message = format!("{why}; --set can give it a picture");
                Err(glsl::Error { location: place.clone(), message }.into())
            }
            None => Ok(Self { index, stages, options, bindings }),
        }
    }

    pub fn dialect(&self) -> Dialect {
        self.stages.dialect
    }

    /// `shapes` has the size and the format of what each pass draws to.
    pub fn finish(
        self,
        gpu: &Gpu,
        setup: &Setup,
        file: &ShaderFile,
        shapes: &[(Size, Format)],
    ) -> Result<Linked> {
        let Self { index, stages, options, bindings } = self;
        let planned =
            Vec::from_iter(bindings.iter().map(|it| (it.clone(), Plan::new(gpu, it, shapes))));
        let samplers = Vec::from_iter(
            planned.iter().map(|(it, plan)| (it.uniform.name.clone(), plan.sampler)),
        );
        let (pixels, format) = shapes[index];
        let repeating = channels::repeating(&bindings);
        let decoding = planned.iter().filter(|(_, plan)| plan.decodes_srgb);
        let srgb = Vec::from_iter(decoding.map(|(it, _)| it.uniform.name.clone()));
        let conditions = Conditions {
            samplers: &samplers,
            srgb: &srgb,
            repeating: &repeating,
            draws_floats: format != Format::Bytes,
            emulating_only: None,
        };
        let repair = repair(gpu, &setup.compiler, pixels).filter(|_| setup.path == Path::Fast);
        let (options, name) = (Options { repair, ..options }, &*file.graph.passes[index].text.name);
        let prepared = stages.write(&conditions, &options)?;
        if let Some(missing) = prepared.extensions.iter().find(|name| !gpu.offers(**name)) {
            return Err(Error::Unsupported(format!(
                "{name} needs {missing}, which this GPU lacks"
            )));
        }

        if let Some(board) = gpu.emulated().filter(|it| it.limits().is_some()) {
            let on_the_board = Options { emulate: None, floats: Floats::High, ..options };
            if let Some(why) = boards::refusal(board, &stages.write(&conditions, &on_the_board)?) {
                return Err(Error::Unsupported(format!("{board} would refuse {name}: {why}")));
            }
        }

        let shown = planned
            .iter()
            .filter(|(it, _)| !matches!(it.input, Input::Nothing | Input::Unsupported(_)));
        let sizes =
            shown.map(|(binding, plan)| (binding.uniform.name.clone(), plan.size)).collect();
        let (feeds, slots) = (
            Feeds::new(setup, &prepared, pixels, sizes),
            textures::slots(gpu, &prepared, &planned)?,
        );
        let attributes =
            Vec::from_iter(prepared.attributes.iter().filter(|it| parameters::is_fed(it)).cloned());
        let attribute_names = Vec::from_iter(attributes.iter().map(|it| &*it.output_name));
        let numeric = feeds.uniforms.iter().map(|(uniform, _)| &*uniform.output_name);
        let uniform_names = Vec::from_iter(numeric.chain(slots.iter().map(|slot| &*slot.name)));
        let descriptor = ProgramDescriptor::new(name, name)
            .attributes(&attribute_names)
            .uniforms(&uniform_names)
            .cost((prepared.cost / OPERATIONS_PER_FETCH).ceil() as u32);
        let (descriptor, load) = match file.graph.passes[index].kind {
            PassKind::Picture if prepared.dialect.conventions().blends => {
                (descriptor.blending(Blend::Straight), LoadOp::Clear(BACKGROUND))
            }
            _ if !prepared.may_leave_pixels => (descriptor, LoadOp::DontCare),
            PassKind::ShadertoyBuffer => (descriptor, LoadOp::Load),
            _ => (descriptor, LoadOp::Clear([0.0; 4])),
        };
        advice::repair_remarks(name, &prepared).into_iter().for_each(|remark| gpu.tell(remark));
        let stricter =
            || stages.write(&conditions, &Options { only_appendix_a: true, ..options }).ok();
        let program = link(gpu, &descriptor, &prepared, stricter)?;
        // A software renderer would compile it all again for the trial's bytes, and refuses nothing.
        if conditions.draws_floats && gpu.capabilities().identity.software {
            program.skip_trial();
        }
        let (rectangle, how) =
            (rectangle(gpu, setup, &attributes)?, Draw { load, ..Draw::default() });
        Ok(Linked { program, rectangle, how, feeds, slots })
    }
}

/// How a user's shader is repaired for `gpu`. `None` if all of its floats have 32 bits.
fn repair(gpu: &Gpu, compiler: &Compiler, pixels: Size) -> Option<Repair> {
    let halves = match (compiler.has_wide_floats(gpu), compiler.has_wide_mediump(gpu)) {
        (false, _) => Precision::High,
        (true, false) => Precision::Medium,
        (true, true) => return None,
    };
    // The other half is left for the shader's own uniforms, and for its constants.
    let uniform_rows = (gpu.capabilities().fragment_uniform_vectors as usize / 2).min(128);
    Some(Repair { halves, pixels: [pixels.width, pixels.height], uniform_rows })
}

/// No query tells whether a driver takes loops and indices outside Appendix A, so one that refuses
/// the shader is asked again with those rewritten.
fn link(
    gpu: &Gpu,
    descriptor: &ProgramDescriptor,
    prepared: &UserProgram,
    stricter: impl Fn() -> Option<UserProgram>,
) -> Result<Program> {
    let link = |it: &UserProgram| Program::link(gpu, descriptor, &it.vertex, &it.fragment);
    link(prepared).or_else(|error| {
        let Error::Unsupported(why) = error else { return Err(error) };
        let differs = |it: &UserProgram| {
            it.fragment.text != prepared.fragment.text || it.vertex.text != prepared.vertex.text
        };
        // The shader is the user's input, whoever refuses it.
        stricter().filter(differs).and_then(|it| link(&it).ok()).ok_or(Error::Input(why))
    })
}

impl Linked {
    pub fn draw(&self, frame: &Frame, live: &Live, target: &Surface) {
        let numbers = self.feeds.numbers(frame);
        let types = self.feeds.uniforms.iter().map(|(it, _)| it.ty);
        let held = Vec::from_iter(numbers.iter().map(|all| {
            let floats = Vec::from_iter(all.iter().map(|&it| it as f32));
            (floats, Vec::from_iter(all.iter().map(|&it| it as i32)))
        }));
        let numeric = types.zip(&held).map(|(ty, (floats, integers))| match ty {
            Element::Vector(Scalar::Int, size) => gl::Uniform::Integers(size, integers),
            _ => gl::Uniform::Numbers(ty, floats),
        });
        let values = Vec::from_iter(numeric.chain(textures::bind(&self.slots, live)));
        self.program.draw_with(self.how, &self.rectangle, target, &values);
    }
}

/// What an attribute holds at each of the rectangle's corners.
pub fn at_corners(setup: &Setup, attribute: &Attribute) -> [[f32; 4]; 4] {
    let [width, height] = setup.size.floats();
    let value = |[x, y]: [f32; 2]| {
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
    [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(value)
}

fn rectangle(gpu: &Gpu, setup: &Setup, attributes: &[Attribute]) -> Result<Mesh> {
    let values = Vec::from_iter(attributes.iter().map(|attribute| at_corners(setup, attribute)));
    let vertices = (0..4).flat_map(|corner| values.iter().flat_map(move |each| each[corner]));
    Mesh::new(gpu, &vec![4; attributes.len()], &Vec::from_iter(vertices), &TRIANGLES)
}
