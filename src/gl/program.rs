//! The one way from shader files to a linked program.

use std::cell::Cell;

use glam::{Mat3, Mat4};
use glow::HasContext;
use glsl::{Element, Scalar, Shader};

use super::trial::Trial;
use super::{Blend, Compiler, CubeMap, Gpu, ShaderSource, Texture};
use crate::{Error, Result, Size};

/// A uniform's value.
#[derive(Clone, Copy)]
pub enum Uniform<'a> {
    /// A `bool`.
    Bool(bool),
    /// A `float`.
    Float(f32),
    /// A `vec2`.
    Vec2([f32; 2]),
    /// A `vec3`.
    Vec3([f32; 3]),
    /// A `vec4`.
    Vec4([f32; 4]),
    /// A `mat3`.
    Mat3(Mat3),
    /// A `mat4`.
    Mat4(Mat4),
    /// One or more scalars, vectors or matrices, of floats or booleans.
    Numbers(Element, &'a [f32]),
    /// One or more vectors of this many ints.
    Integers(u8, &'a [i32]),
    /// A `sampler2D`.
    Texture(&'a Texture),
    /// A `samplerCube`.
    Cube(&'a CubeMap),
}

macro_rules! uniforms_from {
    ($($kind:ident($type:ty)),*) => {$(
        impl<'a> From<$type> for Uniform<'a> {
            fn from(value: $type) -> Self {
                Self::$kind(value)
            }
        }
    )*};
}
uniforms_from!(Float(f32), Vec2([f32; 2]), Vec3([f32; 3]), Vec4([f32; 4]), Texture(&'a Texture));
uniforms_from!(Bool(bool), Mat3(Mat3), Mat4(Mat4));

impl From<Size> for Uniform<'_> {
    fn from(size: Size) -> Self {
        Self::Vec2(size.floats())
    }
}

impl Uniform<'_> {
    fn element(&self) -> Element {
        let floats = |size| Element::Vector(Scalar::Float, size);
        match *self {
            Self::Bool(_) => Element::Vector(Scalar::Bool, 1),
            Self::Float(_) => floats(1),
            Self::Vec2(_) => floats(2),
            Self::Vec3(_) => floats(3),
            Self::Vec4(_) => floats(4),
            Self::Mat3(_) => Element::Matrix(3, 3),
            Self::Mat4(_) => Element::Matrix(4, 4),
            Self::Numbers(element, _) => element,
            Self::Integers(size, _) => Element::Vector(Scalar::Int, size),
            Self::Texture(_) => Element::Sampler2D,
            Self::Cube(_) => Element::SamplerCube,
        }
    }
}

fn check_types<'a>(
    file: &str,
    declared: &[(String, Element)],
    values: impl IntoIterator<Item = &'a Uniform<'a>>,
) -> Result<()> {
    let given = values.into_iter().map(Uniform::element);
    match declared
        .iter()
        .zip(given)
        .find(|((_, declared), given)| ![*given, Element::Void].contains(declared))
    {
        Some(((name, declared), given)) => Err(Error::about(
            file,
            format!("the uniform `{name}` is a {declared}, but is given a {given}"),
        )),
        None => Ok(()),
    }
}

/// All that goes into a program.
#[derive(Clone)]
pub struct ProgramDescriptor<'a> {
    vertex: ShaderSource<'a>,
    fragment: ShaderSource<'a>,
    defines: Vec<(&'a str, String)>,
    attributes: &'a [&'a str],
    constants: Vec<(&'a str, Uniform<'a>)>,
    uniforms: &'a [&'a str],
    cost: u32,
    pub(super) blend: Option<Blend>,
}

impl<'a> ProgramDescriptor<'a> {
    /// From two files. Its one attribute is `corner`, unless others are named.
    pub fn new(vertex: impl Into<ShaderSource<'a>>, fragment: impl Into<ShaderSource<'a>>) -> Self {
        Self {
            vertex: vertex.into(),
            fragment: fragment.into(),
            defines: Vec::new(),
            attributes: &["corner"],
            constants: Vec::new(),
            uniforms: &[],
            cost: 1,
            blend: None,
        }
    }

    /// A fragment shader for every pixel of a target, with the varying `place`.
    pub fn cover(fragment: impl Into<ShaderSource<'a>>) -> Self {
        Self::new("common/cover.vert", fragment)
    }

    /// Defines a macro in both shaders.
    pub fn define(mut self, name: &'a str, value: impl ToString) -> Self {
        self.defines.push((name, value.to_string()));
        self
    }

    /// Defines `name` as a float literal.
    pub fn number(self, name: &'a str, value: impl Into<f64>) -> Self {
        self.define(name, format_args!("({:?})", value.into() as f32))
    }

    /// Defines `name` as 0 or 1, for `#if`.
    pub fn flag(self, name: &'a str, on: bool) -> Self {
        self.define(name, u8::from(on))
    }

    /// The attributes, in the order of a mesh's layout.
    pub fn attributes(self, attributes: &'a [&'a str]) -> Self {
        Self { attributes, ..self }
    }

    /// A uniform, other than a sampler, that never changes.
    pub fn constant(mut self, name: &'a str, value: impl Into<Uniform<'a>>) -> Self {
        self.constants.push((name, value.into()));
        self
    }

    /// The uniforms for which each draw gives values, in this order.
    pub fn uniforms(self, uniforms: &'a [&'a str]) -> Self {
        Self { uniforms, ..self }
    }

    /// Roughly how many texture fetches' worth of work a pixel takes. Long draws are split by it.
    pub fn cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }

    /// Lays its colours over the target's, in place of replacing them.
    pub fn blending(self, blend: Blend) -> Self {
        Self { blend: Some(blend), ..self }
    }
}

/// A linked vertex and fragment shader.
pub struct Program {
    pub(super) gpu: Gpu,
    name: glow::Program,
    uniforms: Vec<Option<glow::UniformLocation>>,
    /// The name and type of each, in one of our own programs.
    declared: Vec<(String, Element)>,
    pub(super) label: String,
    pub(super) cost: u32,
    pub(super) blend: Option<Blend>,
    /// Until its first draw.
    pub(super) trial: Cell<Option<Box<Trial>>>,
}

impl Program {
    /// Hands the descriptor's files to the compiler, then the driver. Fails if the descriptor's defines
    /// and uniforms are not the ones that the shaders have.
    pub fn new(gpu: &Gpu, compiler: &Compiler, descriptor: &ProgramDescriptor) -> Result<Self> {
        let ProgramDescriptor { vertex, fragment, defines, constants, uniforms, .. } = descriptor;
        let names = Vec::from_iter(uniforms.iter().copied().chain(constants.iter().map(|it| it.0)));
        let is_edited = !compiler.edits.is_empty();
        let pair = glsl::embedded_pair(
            [vertex.name, fragment.name],
            &|name| compiler.text_of(name, &[*vertex, *fragment]),
            is_edited,
            defines,
            &names,
            &compiler.options(gpu),
        )?;
        let mut declared =
            Vec::from_iter(names.iter().map(|&name| name.to_owned()).zip(pair.uniform_types));
        let declared_constants = declared.split_off(uniforms.len());
        check_types(fragment.name, &declared_constants, constants.iter().map(|it| &it.1))?;
        let mut program =
            Self::link_as(gpu, descriptor, [&pair.vertex, &pair.fragment], is_edited)?;
        program.declared = declared;
        Ok(program)
    }

    /// Hands prepared shaders to the driver. The descriptor's files only name them in messages.
    pub fn link(
        gpu: &Gpu,
        descriptor: &ProgramDescriptor,
        vertex: &Shader,
        fragment: &Shader,
    ) -> Result<Self> {
        Self::link_as(gpu, descriptor, [vertex, fragment], false)
    }

    /// With `is_edited`, a place that the driver refuses is the reader's mistake, and not the GPU's.
    fn link_as(
        gpu: &Gpu,
        descriptor: &ProgramDescriptor,
        [vertex, fragment]: [&Shader; 2],
        is_edited: bool,
    ) -> Result<Self> {
        gpu.record(descriptor.fragment.name, vertex, fragment);
        let program = Self::link_untried(gpu, descriptor, [vertex, fragment], is_edited)?;
        program.trial.set(Some(Box::new(Trial::new(gpu, descriptor, vertex, fragment)?)));
        Ok(program)
    }

    pub(super) fn link_untried(
        gpu: &Gpu,
        descriptor: &ProgramDescriptor,
        [vertex, fragment]: [&Shader; 2],
        is_edited: bool,
    ) -> Result<Self> {
        let (gl, refusal) = (gpu.driver.gl(), |cause| gpu.driver.refusal(cause));
        gpu.remark(format_args!("program {}", descriptor.fragment.name));
        let _waiting = gpu.activity().wait();
        let name = unsafe { gl.create_program() }.map_err(refusal)?;
        let mut program = Self {
            gpu: gpu.clone(),
            name,
            uniforms: Vec::new(),
            declared: Vec::new(),
            label: descriptor.fragment.name.to_owned(),
            cost: descriptor.cost,
            blend: descriptor.blend,
            trial: Cell::new(None),
        };
        program.attach(glow::VERTEX_SHADER, descriptor.vertex.name, vertex, is_edited)?;
        program.attach(glow::FRAGMENT_SHADER, descriptor.fragment.name, fragment, is_edited)?;
        unsafe {
            for (index, attribute) in (0..).zip(descriptor.attributes) {
                gl.bind_attrib_location(name, index, attribute);
            }
            gl.link_program(name);
            if !gl.get_program_link_status(name) {
                // Only NVIDIA's has line numbers, under a heading for each stage.
                let log = gl.get_program_info_log(name);
                let (first, second) = log.split_at(log.find("Fragment info").unwrap_or(log.len()));
                let log = vertex.explain(first) + &fragment.explain(second);
                return Err(program.rejected("link", descriptor.fragment.name, &log));
            }
            gl.use_program(Some(name));
        }
        let locate = |uniform: &&str| unsafe { gl.get_uniform_location(name, uniform) };
        program.uniforms = descriptor.uniforms.iter().map(locate).collect();
        for (uniform, value) in &descriptor.constants {
            program.set(locate(uniform).as_ref(), value, &mut 0);
        }
        gpu.check().map(|()| program)
    }

    /// Leaves out the trial of its first draw.
    pub fn skip_trial(&self) {
        self.trial.take();
    }

    fn attach(&self, stage: u32, file: &str, source: &Shader, is_edited: bool) -> Result<()> {
        let gl = self.gpu.driver.gl();
        unsafe {
            let shader = gl.create_shader(stage).map_err(|cause| self.gpu.driver.refusal(cause))?;
            gl.shader_source(shader, &source.text);
            gl.compile_shader(shader);
            gl.attach_shader(self.name, shader);
            let log =
                (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
            // It lives on for as long as the program does.
            gl.delete_shader(shader);
            let Some(log) = log else { return Ok(()) };
            let error = self.rejected("compile", file, &source.explain(&log));
            Err(match (error, source.first_place(&log).filter(|_| is_edited)) {
                (Error::Unsupported(message), Some(location)) => {
                    glsl::Error { location, message }.into()
                }
                (error, _) => error,
            })
        }
    }

    fn rejected(&self, verb: &str, file: &str, log: &str) -> Error {
        let message = format!("the driver would not {verb} {file}:\n{}", log.trim_end());
        self.gpu.check().err().unwrap_or(Error::Unsupported(message))
    }

    pub(super) fn bind(&self, uniforms: &[Uniform]) {
        assert_eq!(uniforms.len(), self.uniforms.len(), "uniforms of {}", self.label);
        if let Err(error) = check_types(&self.label, &self.declared, uniforms) {
            self.gpu.driver.fail(error);
        }
        unsafe { self.gpu.driver.gl().use_program(Some(self.name)) };
        let mut next_unit = 0;
        for (location, value) in self.uniforms.iter().zip(uniforms) {
            self.set(location.as_ref(), value, &mut next_unit);
        }
    }

    fn set(&self, location: Option<&glow::UniformLocation>, value: &Uniform, next_unit: &mut u32) {
        // The compiler dropped a uniform that this variant of the shader does not read.
        if location.is_none() {
            return;
        }
        let gl = self.gpu.driver.gl();
        let mut sample = |kind, texture| unsafe {
            gl.active_texture(glow::TEXTURE0 + *next_unit);
            gl.bind_texture(kind, Some(texture));
            gl.uniform_1_i32(location, *next_unit as i32);
            *next_unit += 1;
        };
        unsafe {
            match value {
                Uniform::Bool(value) => gl.uniform_1_i32(location, (*value).into()),
                Uniform::Float(value) => gl.uniform_1_f32(location, *value),
                Uniform::Vec2(value) => gl.uniform_2_f32_slice(location, value),
                Uniform::Vec3(value) => gl.uniform_3_f32_slice(location, value),
                Uniform::Vec4(value) => gl.uniform_4_f32_slice(location, value),
                Uniform::Mat3(value) => {
                    gl.uniform_matrix_3_f32_slice(location, false, &value.to_cols_array())
                }
                Uniform::Mat4(value) => {
                    gl.uniform_matrix_4_f32_slice(location, false, &value.to_cols_array())
                }
                Uniform::Numbers(ty, numbers) => set_numbers(gl, location, *ty, numbers),
                Uniform::Integers(1, all) => gl.uniform_1_i32_slice(location, all),
                Uniform::Integers(2, all) => gl.uniform_2_i32_slice(location, all),
                Uniform::Integers(3, all) => gl.uniform_3_i32_slice(location, all),
                Uniform::Integers(_, all) => gl.uniform_4_i32_slice(location, all),
                Uniform::Texture(texture) => sample(glow::TEXTURE_2D, texture.name),
                Uniform::Cube(cube) => sample(glow::TEXTURE_CUBE_MAP, cube.name),
            }
        }
    }
}

/// GL takes floats for booleans too.
fn set_numbers(
    gl: &glow::Context,
    location: Option<&glow::UniformLocation>,
    ty: Element,
    numbers: &[f32],
) {
    unsafe {
        match ty {
            Element::Vector(_, 1) => gl.uniform_1_f32_slice(location, numbers),
            Element::Vector(_, 2) => gl.uniform_2_f32_slice(location, numbers),
            Element::Vector(_, 3) => gl.uniform_3_f32_slice(location, numbers),
            Element::Vector(..) => gl.uniform_4_f32_slice(location, numbers),
            Element::Matrix(2, _) => gl.uniform_matrix_2_f32_slice(location, false, numbers),
            Element::Matrix(3, _) => gl.uniform_matrix_3_f32_slice(location, false, numbers),
            Element::Matrix(..) => gl.uniform_matrix_4_f32_slice(location, false, numbers),
            Element::Void | Element::Sampler2D | Element::SamplerCube | Element::Struct(_) => {}
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        unsafe { self.gpu.driver.gl().delete_program(self.name) }
    }
}

#[cfg(test)]
mod tests;
