//! Gives a script's calls to the driver.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::{CStr, c_void};

use glow::{FRAMEBUFFER, HasContext, PixelPackData, PixelUnpackData, RENDERBUFFER};
use retro_gles::gl::Gpu;
use retro_gles::{Error, Grid, Result, Size, Texels};

use super::egl::Contexts;
use super::enums::*;
use super::programs::Linked;
use super::values::{set_attribute, set_uniform};
use super::{Bytes, Call, Form, Layout, Name, Pointer, Rect};

/// Zeros after all memory that a driver is given, so that a faulty one stays within ours.
const SPARE_BYTES: usize = 1 << 16;

/// How a script went.
pub enum Ran {
    /// Each picture that it read.
    Drew(Vec<Texels>),
    /// A call did what the specification forbids. This names it.
    Wrong(String),
}

pub enum Stop {
    Wrong(String),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// A GPU under test.
pub struct Tested {
    pub(crate) gpu: Gpu,
    /// The programs that checks share, by their text. They last as long as the context does.
    pub(super) shared_programs: RefCell<HashMap<[String; 2], glow::Program>>,
}

impl Tested {
    /// Keep one for all the tasks on a GPU, so that they share what is compiled.
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, shared_programs: RefCell::default() }
    }

    /// The GPU itself.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Fails on desktop GL, where ES 2.0's calls and limits mean other things.
    pub(crate) fn check_is_es(&self) -> Result<()> {
        if !self.gpu.raw().gl().version().is_embedded {
            return Err(Error::Unsupported("this context is desktop GL, not ES".into()));
        }
        Ok(())
    }

    /// Runs `calls`, which end in a `ReadPixels`, and then puts the state back. A draw must stay
    /// within its arrays, which running the calls on the model first proves.
    pub(crate) fn run_script(&self, calls: &[&Call]) -> Result<Ran> {
        self.gpu.check()?;
        let _waiting = self.gpu.activity().wait();
        // Asking after each call is slow, so that is done only to find the one that raised an error.
        let ran = match Runner::run(self, calls, false) {
            Err(Stop::Wrong(first)) => Runner::run(self, calls, true).and(Err(Stop::Wrong(first))),
            ran => ran,
        };
        match ran {
            Ok(texels) => Ok(Ran::Drew(texels)),
            Err(Stop::Wrong(what)) => Ok(Ran::Wrong(what)),
            Err(Stop::Error(error)) => Err(error),
        }
    }
}

struct Runner<'a> {
    tested: &'a Tested,
    gpu: &'a Gpu,
    buffers: HashMap<Name, glow::Buffer>,
    framebuffers: HashMap<Name, glow::Framebuffer>,
    renderbuffers: HashMap<Name, glow::Renderbuffer>,
    textures: HashMap<Name, glow::Texture>,
    programs: HashMap<Name, Linked>,
    /// By context.
    in_use: HashMap<Name, Name>,
    /// None until the script calls EGL.
    contexts: Option<Contexts<'a>>,
    pack_alignment: usize,
    /// Arrays that the driver may read until the script ends.
    client_arrays: Vec<Vec<u8>>,
    pictures: Vec<Texels>,
}

impl Runner<'_> {
    fn run(tested: &Tested, calls: &[&Call], asks_after_each: bool) -> Result<Vec<Texels>, Stop> {
        let mut runner = Runner {
            tested,
            gpu: &tested.gpu,
            buffers: HashMap::new(),
            framebuffers: HashMap::new(),
            renderbuffers: HashMap::new(),
            textures: HashMap::new(),
            programs: HashMap::new(),
            in_use: HashMap::new(),
            contexts: None,
            pack_alignment: 4,
            client_arrays: Vec::new(),
            pictures: Vec::new(),
        };
        runner.undo_our_own_draws()?;
        let outcome = calls.iter().try_for_each(|call| {
            runner.call(call)?;
            if asks_after_each { runner.expect_no_error(call) } else { Ok(()) }
        });
        let outcome = outcome.and_then(|()| runner.expect_no_error(&"a call"));
        let pictures = std::mem::take(&mut runner.pictures);
        runner.clean_up(calls)?;
        outcome.map(|()| pictures)
    }

    /// Only what `Program::issue` sets. The rest is left, so that its initial values are on test.
    fn undo_our_own_draws(&mut self) -> Result<(), Stop> {
        let attributes = self.gpu.raw().take_enabled_attributes();
        let calls = [BLEND, DEPTH_TEST, DITHER, SCISSOR_TEST].map(Call::Disable).into_iter();
        calls
            .chain([Call::ColorMask([true; 4]), Call::BlendFunc(ONE, ZERO), Call::ActiveTexture(0)])
            .chain(attributes.map(Call::DisableVertexAttribArray))
            .try_for_each(|call| self.call(&call))
    }

    fn clean_up(mut self, calls: &[&Call]) -> Result<(), Stop> {
        // A script's own contexts take their objects and their state with them.
        if self.contexts.is_some() {
            return Ok(());
        }
        calls.iter().filter_map(|call| call.undoing()).try_for_each(|call| self.call(&call))?;
        let gl = self.gpu.raw().gl();
        unsafe {
            gl.use_program(None);
            self.programs.drain().for_each(|(_, program)| program.delete(self.gpu));
            self.framebuffers.values().for_each(|&name| gl.delete_framebuffer(name));
            self.renderbuffers.values().for_each(|&name| gl.delete_renderbuffer(name));
            self.textures.values().for_each(|&name| gl.delete_texture(name));
            self.buffers.values().for_each(|&name| gl.delete_buffer(name));
        }
        Ok(self.error().map(drop)?)
    }

    /// The name of the first error since the last look.
    fn error(&self) -> Result<Option<String>> {
        let known = [
            INVALID_ENUM,
            INVALID_VALUE,
            INVALID_OPERATION,
            INVALID_FRAMEBUFFER_OPERATION,
            OUT_OF_MEMORY,
        ];
        Ok(self.gpu.raw().error_code()?.map(|code| {
            let known = known.iter().find(|error| error.value == code);
            known.map_or(format!("error {code:#06x}"), |error| format!("GL_{}", error.name))
        }))
    }

    fn expect_no_error(&self, call: &dyn std::fmt::Display) -> Result<(), Stop> {
        self.error()?.map_or(Ok(()), |error| Err(Stop::Wrong(format!("{call} raised {error}"))))
    }

    fn call(&mut self, call: &Call) -> Result<(), Stop> {
        use Call::*;
        let (gpu, gl) = (self.gpu, self.gpu.raw().gl());
        let sides = |size: Size| (size.width as i32, size.height as i32);
        unsafe {
            match *call {
                ActiveTexture(unit) => gl.active_texture(glow::TEXTURE0 + unit),
                BindBuffer(target, name) => {
                    let buffer = named(&mut self.buffers, name, || gl.create_buffer())?;
                    gl.bind_buffer(target.value, buffer)
                }
                BindFramebuffer(name) => {
                    let found = named(&mut self.framebuffers, name, || gl.create_framebuffer())?;
                    gl.bind_framebuffer(FRAMEBUFFER, found)
                }
                BindRenderbuffer(name) => {
                    let found = named(&mut self.renderbuffers, name, || gl.create_renderbuffer())?;
                    gl.bind_renderbuffer(RENDERBUFFER, found)
                }
                BindTexture(target, name) => {
                    let texture = named(&mut self.textures, name, || gl.create_texture())?;
                    gl.bind_texture(target.value, texture)
                }
                BlendColor([red, green, blue, alpha]) => gl.blend_color(red, green, blue, alpha),
                BlendEquation(mode) => gl.blend_equation(mode.value),
                BlendEquationSeparate(a, b) => gl.blend_equation_separate(a.value, b.value),
                BlendFunc(source, destination) => gl.blend_func(source.value, destination.value),
                BlendFuncSeparate([a, b, c, d]) => {
                    gl.blend_func_separate(a.value, b.value, c.value, d.value)
                }
                BufferData(target, size, None, usage) => {
                    gl.buffer_data_size(target.value, size as i32, usage.value)
                }
                BufferData(target, _, Some(ref bytes), usage) => {
                    gl.buffer_data_u8_slice(target.value, &bytes.0, usage.value)
                }
                BufferSubData(target, offset, ref bytes) => {
                    gl.buffer_sub_data_u8_slice(target.value, offset as i32, &bytes.0)
                }
                CheckFramebufferStatus => {
                    return complete(gl.check_framebuffer_status(FRAMEBUFFER));
                }
                Clear(buffers) => gl.clear(buffers.iter().map(|bit| bit.value).sum()),
                ClearColor([red, green, blue, alpha]) => gl.clear_color(red, green, blue, alpha),
                ClearDepthf(depth) => gl.clear_depth_f32(depth),
                ClearStencil(value) => gl.clear_stencil(value),
                ColorMask([red, green, blue, alpha]) => gl.color_mask(red, green, blue, alpha),
                CompressedTexImage2D(format, size, Bytes(ref bytes)) => {
                    let ((width, height), length) = (sides(size), bytes.len() as i32);
                    let (target, format) = (glow::TEXTURE_2D, format.value as i32);
                    gl.compressed_tex_image_2d(target, 0, format, width, height, 0, length, bytes)
                }
                CompressedTexSubImage2D(format, [x, y, w, h], Bytes(ref bytes)) => {
                    let bytes = glow::CompressedPixelUnpackData::Slice(bytes);
                    let target = glow::TEXTURE_2D;
                    gl.compressed_tex_sub_image_2d(target, 0, x, y, w, h, format.value, bytes)
                }
                CopyTexImage2D((target, level), format, [x, y, w, h]) => {
                    gl.copy_tex_image_2d(target.value, level, format.value, x, y, w, h, 0)
                }
                CopyTexSubImage2D((target, level), [left, bottom], [x, y, w, h]) => {
                    gl.copy_tex_sub_image_2d(target.value, level, left, bottom, x, y, w, h)
                }
                CullFace(face) => gl.cull_face(face.value),
                DeleteBuffers(name) => gl.delete_buffer(taken(&mut self.buffers, name)),
                DeleteFramebuffers(name) => {
                    gl.delete_framebuffer(taken(&mut self.framebuffers, name))
                }
                DeleteProgram(name) => taken(&mut self.programs, name).delete(gpu),
                DeleteRenderbuffers(name) => {
                    gl.delete_renderbuffer(taken(&mut self.renderbuffers, name))
                }
                DeleteTextures(name) => gl.delete_texture(taken(&mut self.textures, name)),
                DepthFunc(function) => gl.depth_func(function.value),
                DepthMask(writes) => gl.depth_mask(writes),
                DepthRangef(near, far) => gl.depth_range_f32(near, far),
                DetachShader(name) => self.program(name).detach(gpu),
                Disable(state) => gl.disable(state.value),
                DisableVertexAttribArray(index) => gl.disable_vertex_attrib_array(index),
                DrawArrays(mode, first, count) => {
                    gl.draw_arrays(mode.value, first as i32, count as i32)
                }
                DrawElements(mode, count, ty, Pointer::Offset(offset)) => {
                    gl.draw_elements(mode.value, count as i32, ty.value, offset as i32)
                }
                // glow takes only offsets, so the two calls with addresses are made directly.
                DrawElements(mode, count, ty, Pointer::Client(ref bytes)) => {
                    let draw: unsafe extern "system" fn(u32, i32, u32, *const u8) =
                        std::mem::transmute(function(gpu, c"glDrawElements")?);
                    draw(mode.value, count as i32, ty.value, self.kept(bytes))
                }
                Egl(ref call) => {
                    let contexts = self.contexts.take().map_or_else(|| Contexts::new(gpu), Ok)?;
                    return self.contexts.insert(contexts).call(call);
                }
                Enable(state) => gl.enable(state.value),
                EnableVertexAttribArray(index) => gl.enable_vertex_attrib_array(index),
                Finish => gl.finish(),
                Flush => gl.flush(),
                FramebufferRenderbuffer(point, name) => {
                    let attached = self.renderbuffers.get(&name).copied();
                    gl.framebuffer_renderbuffer(FRAMEBUFFER, point.value, RENDERBUFFER, attached)
                }
                FramebufferTexture2D(point, target, name) => {
                    let attached = self.textures.get(&name).copied();
                    gl.framebuffer_texture_2d(FRAMEBUFFER, point.value, target.value, attached, 0)
                }
                FrontFace(winding) => gl.front_face(winding.value),
                GenerateMipmap(target) => gl.generate_mipmap(target.value),
                Hint(target, mode) => gl.hint(target.value, mode.value),
                LineWidth(width) => gl.line_width(width),
                LinkProgram(name, ref text) => {
                    let (old, is_shared) =
                        (self.programs.remove(&name), text.is_shared && self.contexts.is_none());
                    let linked = Linked::new(self.tested, text, is_shared, old)?;
                    self.programs.insert(name, linked);
                }
                PixelStorei(parameter, alignment) => {
                    if parameter == PACK_ALIGNMENT {
                        self.pack_alignment = alignment;
                    }
                    gl.pixel_store_i32(parameter.value, alignment as i32)
                }
                PolygonOffset(factor, units) => gl.polygon_offset(factor, units),
                ReadPixels(rect) => self.pictures.push(self.read(rect)),
                RenderbufferStorage(format, size) => {
                    let (width, height) = sides(size);
                    gl.renderbuffer_storage(RENDERBUFFER, format.value, width, height)
                }
                SampleCoverage(value, inverts) => gl.sample_coverage(value, inverts),
                Scissor([x, y, width, height]) => gl.scissor(x, y, width, height),
                StencilFunc(test, reference, mask) => gl.stencil_func(test.value, reference, mask),
                StencilFuncSeparate(face, test, reference, mask) => {
                    gl.stencil_func_separate(face.value, test.value, reference, mask)
                }
                StencilMask(mask) => gl.stencil_mask(mask),
                StencilMaskSeparate(face, mask) => gl.stencil_mask_separate(face.value, mask),
                StencilOp([a, b, c]) => gl.stencil_op(a.value, b.value, c.value),
                StencilOpSeparate(face, [a, b, c]) => {
                    gl.stencil_op_separate(face.value, a.value, b.value, c.value)
                }
                TexImage2D((target, level), size, format, ty, ref texels) => {
                    let ((w, h), texels) = (sides(size), texels.as_ref().map(padded));
                    let texels = PixelUnpackData::Slice(texels.as_deref());
                    let [target, format, ty] = [target, format, ty].map(|it| it.value);
                    gl.tex_image_2d(target, level, format as i32, w, h, 0, format, ty, texels)
                }
                TexParameter(form, target, parameter, value) => {
                    let [target, parameter, value] = [target, parameter, value].map(|it| it.value);
                    match form {
                        Form::F => gl.tex_parameter_f32(target, parameter, value as f32),
                        Form::I => gl.tex_parameter_i32(target, parameter, value as i32),
                        Form::Fv => gl.tex_parameter_f32_slice(target, parameter, &[value as f32]),
                        Form::Iv => gl.tex_parameter_i32_slice(target, parameter, &[value as i32]),
                    }
                }
                TexSubImage2D((target, level), [x, y, w, h], format, ty, ref texels) => {
                    let texels = padded(texels);
                    let texels = PixelUnpackData::Slice(Some(&texels));
                    let [target, format, ty] = [target, format, ty].map(|it| it.value);
                    gl.tex_sub_image_2d(target, level, x, y, w, h, format, ty, texels)
                }
                Uniform(shape, ref name, ref values) => {
                    let in_use = self.in_use[&self.context()];
                    set_uniform(gl, self.program(in_use).location(gpu, name), shape, values)
                }
                UseProgram(name) => {
                    self.in_use.insert(self.context(), name);
                    gl.use_program(Some(self.program(name).name))
                }
                VertexAttrib(form, index, ref values) => set_attribute(gl, form, index, values),
                VertexAttribPointer(
                    index,
                    Layout { size, ty, normalized, stride, ref pointer },
                ) => {
                    let (size, ty, stride) = (size as i32, ty.value, stride as i32);
                    match pointer {
                        &Pointer::Offset(at) => {
                            let at = at as i32;
                            gl.vertex_attrib_pointer_f32(index, size, ty, normalized, stride, at)
                        }
                        Pointer::Client(bytes) => {
                            let point: unsafe extern "system" fn(
                                u32,
                                i32,
                                u32,
                                u8,
                                i32,
                                *const u8,
                            ) = std::mem::transmute(function(gpu, c"glVertexAttribPointer")?);
                            point(index, size, ty, normalized.into(), stride, self.kept(bytes))
                        }
                    }
                }
                Viewport([x, y, width, height]) => gl.viewport(x, y, width, height),
                Refused(ref call, expected) => {
                    self.expect_no_error(&"a call")?;
                    self.call(call)?;
                    let (raised, expected) = (self.error()?, format!("GL_{}", expected.name));
                    if raised.as_ref() != Some(&expected) {
                        let raised = raised.unwrap_or("no error".into());
                        let what =
                            format!("a wrong {call} must raise {expected}, but raised {raised}");
                        return Err(Stop::Wrong(what));
                    }
                }
            }
        }
        Ok(())
    }

    fn context(&self) -> Name {
        self.contexts.as_ref().map_or(0, |contexts| contexts.current)
    }

    fn program(&mut self, name: Name) -> &mut Linked {
        self.programs.get_mut(&name).expect("a script links a program before it uses it")
    }

    /// The address of a copy that lasts as long as the script.
    fn kept(&mut self, bytes: &Bytes) -> *const u8 {
        self.client_arrays.push(padded(bytes));
        self.client_arrays[self.client_arrays.len() - 1].as_ptr()
    }

    fn read(&self, [x, y, width, height]: Rect) -> Texels {
        let row = (4 * width as usize).next_multiple_of(self.pack_alignment);
        let mut bytes = vec![0; row * height as usize + SPARE_BYTES];
        let (gl, into) = (self.gpu.raw().gl(), PixelPackData::Slice(Some(&mut bytes)));
        unsafe { gl.read_pixels(x, y, width, height, glow::RGBA, glow::UNSIGNED_BYTE, into) };
        Grid::from_fn(Size::new(width as u32, height as u32), |x, y| {
            std::array::from_fn(|channel| bytes[row * y as usize + 4 * x as usize + channel])
        })
    }
}

fn padded(bytes: &Bytes) -> Vec<u8> {
    let mut padded = vec![0; bytes.0.len() + SPARE_BYTES];
    padded[..bytes.0.len()].copy_from_slice(&bytes.0);
    padded
}

pub fn made<T>(object: Result<T, String>) -> Result<T, Stop> {
    object.map_err(|cause| Error::Driver(cause).into())
}

fn named<T: Copy>(
    objects: &mut HashMap<Name, T>,
    name: Name,
    make: impl FnOnce() -> Result<T, String>,
) -> Result<Option<T>, Stop> {
    Ok(match objects.entry(name) {
        _ if name == 0 => None,
        Entry::Occupied(entry) => Some(*entry.get()),
        Entry::Vacant(entry) => Some(*entry.insert(made(make())?)),
    })
}

fn taken<T>(objects: &mut HashMap<Name, T>, name: Name) -> T {
    objects.remove(&name).expect("a script deletes only what it has made")
}

/// A function's address, which is never null.
pub fn function(gpu: &Gpu, name: &CStr) -> Result<*const c_void, Stop> {
    let missing = || Error::Unsupported(format!("{name:?} cannot be called directly here")).into();
    Some(gpu.raw().function(name)).filter(|address| !address.is_null()).ok_or_else(missing)
}

fn complete(status: u32) -> Result<(), Stop> {
    match status {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        glow::FRAMEBUFFER_UNSUPPORTED => {
            Err(Error::Unsupported("it cannot draw to this framebuffer, and need not".into())
                .into())
        }
        _ => Err(Stop::Wrong(format!(
            "glCheckFramebufferStatus calls a complete framebuffer incomplete ({status:#06x})"
        ))),
    }
}
