//! ES 2.0's calls as data, so that one list of them can be given to a driver and to a model of one.
// Each call is sound because a `Gpu` makes its context current, and because a script runs on the model
// first, which proves that its draws stay within their arrays.
#![allow(unsafe_code)]

mod egl;
pub mod enums;
mod programs;
mod run;
mod values;

use std::rc::Rc;

pub use self::egl::{Config, Egl};
use self::enums::*;
pub use self::run::{Ran, Tested};
use retro_gles::Size;

/// A script's own number for an object, which is made when it is first named. 0 is no object.
pub type Name = u16;

/// Left, bottom, width and height.
pub type Rect = [i32; 4];

/// `TEXTURE_2D` or a cube map's face, and a mipmap level.
pub type Level = (Enum, i32);

/// Data that a call hands over.
#[derive(Clone)]
pub struct Bytes(pub Rc<[u8]>);

impl Bytes {
    pub fn of<T: bytemuck::Pod>(values: &[T]) -> Self {
        Self(bytemuck::cast_slice(values).into())
    }
}

impl std::fmt::Debug for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

/// Where vertices or indices are.
#[derive(Clone, Debug)]
pub enum Pointer {
    /// In the bound buffer.
    Offset(usize),
    /// In the program's own memory, which WebGL does not allow.
    Client(Bytes),
}

/// The arguments of `glVertexAttribPointer`, after the index.
#[derive(Clone, Debug)]
pub struct Layout {
    pub size: usize,
    pub ty: Enum,
    pub normalized: bool,
    pub stride: usize,
    pub pointer: Pointer,
}

/// The ending of a call that comes in several forms.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    F,
    I,
    Fv,
    Iv,
}

/// What a uniform is set as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Vector(usize, Form),
    Matrix(usize),
}

impl Shape {
    /// How many numbers one element has.
    pub fn len(self) -> usize {
        match self {
            Self::Vector(size, _) => size,
            Self::Matrix(size) => size * size,
        }
    }
}

/// Two shaders, as the driver is to get them.
#[derive(Clone)]
pub struct ProgramText {
    pub vertex: String,
    pub fragment: String,
    /// Each attribute's location.
    pub attributes: Vec<(u32, String)>,
    /// Compiled once for all scripts, so its uniforms may hold another script's values.
    pub is_shared: bool,
    /// Uses what the specification lets a compiler refuse.
    pub is_optional: bool,
    /// Within the language, but it may be more than a GPU of only ES 2.0 has room for.
    pub is_large: bool,
    /// Handed over as several strings, with their lengths.
    pub is_in_pieces: bool,
}

impl std::fmt::Debug for ProgramText {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("two shaders")
    }
}

/// One call, named as in the specification but without `gl`.
#[derive(Clone, Debug, strum::IntoStaticStr)]
pub enum Call {
    ActiveTexture(u32),
    BindBuffer(Enum, Name),
    BindFramebuffer(Name),
    BindRenderbuffer(Name),
    BindTexture(Enum, Name),
    BlendColor([f32; 4]),
    BlendEquation(Enum),
    BlendEquationSeparate(Enum, Enum),
    BlendFunc(Enum, Enum),
    BlendFuncSeparate([Enum; 4]),
    /// Target, size, contents and usage.
    BufferData(Enum, usize, Option<Bytes>, Enum),
    BufferSubData(Enum, usize, Bytes),
    /// The framebuffer must be complete, or else one that this driver need not support.
    CheckFramebufferStatus,
    Clear(&'static [Enum]),
    ClearColor([f32; 4]),
    ClearDepthf(f32),
    ClearStencil(i32),
    ColorMask([bool; 4]),
    CompressedTexImage2D(Enum, Size, Bytes),
    CompressedTexSubImage2D(Enum, Rect, Bytes),
    CopyTexImage2D(Level, Enum, Rect),
    CopyTexSubImage2D(Level, [i32; 2], Rect),
    CullFace(Enum),
    DeleteBuffers(Name),
    DeleteFramebuffers(Name),
    DeleteProgram(Name),
    DeleteRenderbuffers(Name),
    DeleteTextures(Name),
    DepthFunc(Enum),
    DepthMask(bool),
    DepthRangef(f32, f32),
    /// Detaches and deletes both of a program's shaders.
    DetachShader(Name),
    Disable(Enum),
    DisableVertexAttribArray(u32),
    DrawArrays(Enum, usize, usize),
    DrawElements(Enum, usize, Enum, Pointer),
    Egl(Egl),
    Enable(Enum),
    EnableVertexAttribArray(u32),
    Finish,
    Flush,
    FramebufferRenderbuffer(Enum, Name),
    FramebufferTexture2D(Enum, Enum, Name),
    FrontFace(Enum),
    GenerateMipmap(Enum),
    Hint(Enum, Enum),
    LineWidth(f32),
    /// Compiles and attaches the shaders in place of any old ones, binds the attributes, and links.
    LinkProgram(Name, Rc<ProgramText>),
    PixelStorei(Enum, usize),
    PolygonOffset(f32, f32),
    /// As RGBA bytes. Each is judged.
    ReadPixels(Rect),
    RenderbufferStorage(Enum, Size),
    SampleCoverage(f32, bool),
    Scissor(Rect),
    StencilFunc(Enum, i32, u32),
    StencilFuncSeparate(Enum, Enum, i32, u32),
    StencilMask(u32),
    StencilMaskSeparate(Enum, u32),
    StencilOp([Enum; 3]),
    StencilOpSeparate(Enum, [Enum; 3]),
    /// Level, size, format, type and texels.
    TexImage2D(Level, Size, Enum, Enum, Option<Bytes>),
    /// Form, target, parameter and value.
    TexParameter(Form, Enum, Enum, Enum),
    TexSubImage2D(Level, Rect, Enum, Enum, Bytes),
    /// Of the program in use, by name.
    Uniform(Shape, Rc<str>, Vec<f32>),
    UseProgram(Name),
    VertexAttrib(Form, u32, Vec<f32>),
    VertexAttribPointer(u32, Layout),
    Viewport(Rect),
    /// A wrong call, which must raise this error and change nothing.
    Refused(Box<Call>, Enum),
}

impl Call {
    /// GL's name for it, such as `glUniform3fv`.
    pub fn function(&self) -> String {
        match self {
            Self::Refused(call, _) => call.function(),
            Self::Egl(call) => format!("egl{}", <&str>::from(call)),
            Self::TexParameter(form, ..) => format!("glTexParameter{form}"),
            Self::Uniform(Shape::Vector(size, form), ..) => format!("glUniform{size}{form}"),
            Self::Uniform(Shape::Matrix(size), ..) => format!("glUniformMatrix{size}fv"),
            Self::VertexAttrib(form, _, values) => format!("glVertexAttrib{}{form}", values.len()),
            _ => format!("gl{}", <&str>::from(self)),
        }
    }

    /// The constants among its arguments.
    pub fn enums(&self) -> Vec<Enum> {
        use Call::*;
        match *self {
            BindBuffer(a, _) | BindTexture(a, _) | BlendEquation(a) | BufferSubData(a, ..) => {
                vec![a]
            }
            CompressedTexImage2D(a, ..) | CompressedTexSubImage2D(a, ..) | CullFace(a) => vec![a],
            DepthFunc(a) | Disable(a) | DrawArrays(a, ..) | Enable(a) | FrontFace(a) => vec![a],
            FramebufferRenderbuffer(a, _) | GenerateMipmap(a) | PixelStorei(a, _) => vec![a],
            RenderbufferStorage(a, _) | StencilFunc(a, ..) | StencilMaskSeparate(a, _) => vec![a],
            CopyTexSubImage2D((a, _), ..) | VertexAttribPointer(_, Layout { ty: a, .. }) => vec![a],
            Refused(_, error) => vec![error],
            BlendEquationSeparate(a, b) | BlendFunc(a, b) | BufferData(a, _, _, b) => vec![a, b],
            CopyTexImage2D((a, _), b, _) | DrawElements(a, _, b, _) | Hint(a, b) => vec![a, b],
            FramebufferTexture2D(a, b, _) | StencilFuncSeparate(a, b, ..) => vec![a, b],
            TexImage2D((a, _), _, b, c, _) | TexSubImage2D((a, _), _, b, c, _) => vec![a, b, c],
            TexParameter(_, a, b, c) => vec![a, b, c],
            BlendFuncSeparate(all) => all.into(),
            Clear(all) => all.into(),
            StencilOp(all) => all.into(),
            StencilOpSeparate(face, [a, b, c]) => vec![face, a, b, c],
            _ => Vec::new(),
        }
    }

    /// The call that puts back the initial value of the state that this one changes.
    fn undoing(&self) -> Option<Self> {
        use Call::*;
        Some(match *self {
            BlendColor(_) => BlendColor([0.0; 4]),
            BlendEquation(_) | BlendEquationSeparate(..) => BlendEquation(FUNC_ADD),
            ClearDepthf(_) => ClearDepthf(1.0),
            ClearStencil(_) => ClearStencil(0),
            CullFace(_) => CullFace(BACK),
            DepthFunc(_) => DepthFunc(LESS),
            DepthMask(_) => DepthMask(true),
            DepthRangef(..) => DepthRangef(0.0, 1.0),
            Enable(state) => Disable(state),
            EnableVertexAttribArray(index) => DisableVertexAttribArray(index),
            FrontFace(_) => FrontFace(CCW),
            Hint(target, _) => Hint(target, DONT_CARE),
            LineWidth(_) => LineWidth(1.0),
            PixelStorei(parameter, _) => PixelStorei(parameter, 4),
            PolygonOffset(..) => PolygonOffset(0.0, 0.0),
            SampleCoverage(..) => SampleCoverage(1.0, false),
            StencilFunc(..) | StencilFuncSeparate(..) => StencilFunc(ALWAYS, 0, u32::MAX),
            StencilMask(_) | StencilMaskSeparate(..) => StencilMask(u32::MAX),
            StencilOp(_) | StencilOpSeparate(..) => StencilOp([KEEP; 3]),
            _ => return None,
        })
    }
}

impl std::fmt::Display for Call {
    /// As in C, but with only the constants among its arguments.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let names = Vec::from_iter(self.enums().iter().map(|value| format!("GL_{}", value.name)));
        write!(f, "{}({})", self.function(), names.join(", "))
    }
}
