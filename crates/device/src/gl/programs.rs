//! A script's programs.

use std::collections::HashMap;
use std::rc::Rc;

use glow::HasContext;
use retro_gles::Error;
use retro_gles::gl::{Compiler, Gpu};

use super::ProgramText;
use super::run::{Stop, Tested, made};

pub struct Linked {
    pub name: glow::Program,
    is_shared: bool,
    shaders: Vec<glow::Shader>,
    locations: HashMap<Rc<str>, Option<glow::UniformLocation>>,
}

impl ProgramText {
    /// Whether the specification lets this GPU turn it down.
    pub fn may_be_refused(&self, gpu: &Gpu) -> bool {
        let is_small = || !gpu.capabilities().identity.version.contains("OpenGL ES 3");
        self.is_optional || self.is_large && is_small()
    }
}

impl Linked {
    /// Links `text`, into the object of `old` if there is one.
    pub fn new(
        tested: &Tested,
        text: &ProgramText,
        is_shared: bool,
        old: Option<Self>,
    ) -> Result<Self, Stop> {
        let Tested { gpu, shared_programs: shared } = tested;
        let gl = gpu.raw().gl();
        let sources = prepared(gpu, text)?;
        let around = |name, is_shared| Self {
            name,
            is_shared,
            shaders: Vec::new(),
            locations: HashMap::new(),
        };
        if let Some(&name) = shared.borrow().get(&sources).filter(|_| is_shared) {
            return Ok(around(name, true));
        }
        let mut linked = match old.filter(|old| !old.is_shared) {
            Some(mut old) => {
                old.detach(gpu);
                around(old.name, false)
            }
            None => around(made(unsafe { gl.create_program() })?, false),
        };
        if let Err(stop) = linked.link(gpu, text, &sources) {
            linked.delete(gpu);
            return Err(stop);
        }
        if is_shared {
            linked.is_shared = true;
            shared.borrow_mut().insert(sources, linked.name);
        }
        Ok(linked)
    }

    fn link(&mut self, gpu: &Gpu, text: &ProgramText, sources: &[String; 2]) -> Result<(), Stop> {
        let gl = gpu.raw().gl();
        let refusal = |call: &str, log: String| {
            let reason = format!("{call}: {}", log.trim());
            if text.may_be_refused(gpu) {
                Error::Unsupported(reason).into()
            } else {
                Stop::Wrong(reason)
            }
        };
        let stages = [(glow::VERTEX_SHADER, "vertex"), (glow::FRAGMENT_SHADER, "fragment")];
        unsafe {
            for ((stage, stage_name), source) in stages.into_iter().zip(sources) {
                let shader = made(gl.create_shader(stage))?;
                self.shaders.push(shader);
                match text.is_in_pieces {
                    true => source_in_pieces(gpu, shader, source)?,
                    false => gl.shader_source(shader, source),
                }
                gl.compile_shader(shader);
                gl.attach_shader(self.name, shader);
                if !gl.get_shader_compile_status(shader) {
                    let call = format!("glCompileShader refused the {stage_name} shader");
                    return Err(refusal(&call, gl.get_shader_info_log(shader)));
                }
            }
            for (index, attribute) in &text.attributes {
                gl.bind_attrib_location(self.name, *index, attribute);
            }
            gl.link_program(self.name);
            if !gl.get_program_link_status(self.name) {
                return Err(refusal("glLinkProgram failed", gl.get_program_info_log(self.name)));
            }
            for (index, attribute) in &text.attributes {
                let found = gl.get_attrib_location(self.name, attribute);
                if let Some(found) = found.filter(|found| found != index) {
                    return Err(Stop::Wrong(format!(
                        "glBindAttribLocation put {attribute} at {index}, but glGetAttribLocation says {found}"
                    )));
                }
            }
        }
        Ok(())
    }

    pub fn location(&mut self, gpu: &Gpu, uniform: &Rc<str>) -> Option<&glow::UniformLocation> {
        let locate = || unsafe { gpu.raw().gl().get_uniform_location(self.name, uniform) };
        self.locations.entry(uniform.clone()).or_insert_with(locate).as_ref()
    }

    pub fn detach(&mut self, gpu: &Gpu) {
        for shader in self.shaders.drain(..) {
            unsafe {
                gpu.raw().gl().detach_shader(self.name, shader);
                gpu.raw().gl().delete_shader(shader);
            }
        }
    }

    pub fn delete(mut self, gpu: &Gpu) {
        if !self.is_shared {
            self.detach(gpu);
            unsafe { gpu.raw().gl().delete_program(self.name) }
        }
    }
}

/// The driver's own compiler is on test, so it gets the text untouched, unless a GPU is emulated.
fn prepared(gpu: &Gpu, text: &ProgramText) -> Result<[String; 2], Stop> {
    if gpu.emulated().is_none() {
        return Ok([text.vertex.clone(), text.fragment.clone()]);
    }
    let prepare =
        |name, source| match glsl::generated(name, source, &Compiler::DECLARED.options(gpu)) {
            Ok(shader) => Ok(shader.text),
            Err(error) => {
                Err(Error::Unsupported(format!("it cannot be emulated: {}", error.message)))
            }
        };
    Ok([prepare("check.vert", &text.vertex)?, prepare("check.frag", &text.fragment)?])
}

/// Three strings that each run on past their length, so that the lengths matter.
#[cfg(not(target_arch = "wasm32"))]
fn source_in_pieces(gpu: &Gpu, shader: glow::Shader, source: &str) -> Result<(), Stop> {
    type ShaderSource = unsafe extern "system" fn(u32, i32, *const *const u8, *const i32);
    let (ended, third) = (format!("{source}\0"), source.len() / 3);
    let starts = [0, third, 2 * third].map(|at| ended.as_bytes()[at..].as_ptr());
    // A negative length means that the string ends in a zero.
    let lengths = [third as i32, third as i32, -1];
    unsafe {
        let call: ShaderSource = std::mem::transmute(super::run::function(gpu, c"glShaderSource")?);
        call(shader.0.get(), 3, starts.as_ptr(), lengths.as_ptr());
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
fn source_in_pieces(_: &Gpu, _: glow::Shader, _: &str) -> Result<(), Stop> {
    Err(Error::Unsupported("WebGL takes a shader as one string".into()).into())
}
