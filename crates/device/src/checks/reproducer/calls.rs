//! A script's calls, as C.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use retro_gles::Size;

use super::data::{Data, comment, list, string};
use crate::checks::script::Step;
use crate::gl::enums::*;
use crate::gl::{self, Bytes, Call, Form, Layout, Name, Pointer, ProgramText, Shape};

#[derive(Default)]
pub struct Listing {
    pub body: String,
    pub data: Data,
    /// The variables of the objects that exist, and of all that ever did.
    made: BTreeSet<String>,
    declared: BTreeSet<String>,
    /// The context, and the program that each has in use.
    context: Name,
    in_use: HashMap<Name, Name>,
    pack_alignment: Option<usize>,
    reads: usize,
}

fn gl(constant: Enum) -> String {
    format!("GL_{}", constant.name)
}

fn all(constants: &[Enum], between: &str) -> String {
    Vec::from_iter(constants.iter().copied().map(gl)).join(between)
}

fn sides(Size { width, height }: Size) -> String {
    format!("{width}, {height}")
}

impl Listing {
    pub fn of(steps: &[Step]) -> Self {
        let mut listing = Self::default();
        for step in steps {
            match step {
                Step::Call(call) => listing.call(call),
                Step::Note(note) => listing.line(comment(&note.text)),
                _ => {}
            }
        }
        listing
    }

    pub fn function(&self) -> String {
        let names = Vec::from_iter(self.declared.iter().map(String::as_str));
        let declarations =
            names.chunks(8).map(|names| format!("    GLuint {};\n", names.join(", ")));
        format!("static void draw(void) {{\n{}{}}}\n", String::from_iter(declarations), self.body)
    }

    fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.body, "    {text}").ok();
    }

    /// The variable of an object, which is made when it is first named.
    fn object(&mut self, kind: &str, name: Name) -> String {
        if name == 0 {
            return "0".into();
        }
        let variable = format!("{}{name}", kind.to_lowercase());
        if self.made.insert(variable.clone()) {
            self.declared.insert(variable.clone());
            self.line(match kind {
                "Program" => format!("{variable} = glCreateProgram();"),
                _ => format!("glGen{kind}s(1, &{variable});"),
            });
        }
        variable
    }

    fn deleted(&mut self, kind: &str, name: Name) -> String {
        let variable = self.object(kind, name);
        self.made.remove(&variable);
        format!("1, &{variable}")
    }

    fn bytes(&mut self, bytes: Option<&Bytes>, target: Enum) -> String {
        bytes.map_or("NULL".into(), |bytes| self.data.of(&bytes.0, target == ARRAY_BUFFER))
    }

    fn pointer(&mut self, pointer: &Pointer, target: Enum) -> String {
        match pointer {
            Pointer::Offset(offset) => format!("(void *){offset}"),
            Pointer::Client(bytes) => self.bytes(Some(bytes), target),
        }
    }

    fn link(&mut self, name: Name, text: &ProgramText) {
        let was_made = self.made.contains(&format!("program{name}"));
        let program = self.object("Program", name);
        if was_made {
            self.line(format!("detach_shaders({program});"));
        }
        for (stage, source) in [("VERTEX", &text.vertex), ("FRAGMENT", &text.fragment)] {
            let lines = source
                .split_inclusive('\n')
                .map(|line| format!("\n        {}", string(line.as_bytes())));
            let (lines, pieces) = (String::from_iter(lines), if text.is_in_pieces { 3 } else { 1 });
            self.line(format!("attach({program}, GL_{stage}_SHADER,{lines}, {pieces});"));
        }
        for (index, attribute) in &text.attributes {
            self.line(format!("glBindAttribLocation({program}, {index}, {attribute:?});"));
        }
        self.line(format!("link_program({program});"));
    }

    fn egl(&mut self, call: &gl::Egl) {
        let line = match *call {
            gl::Egl::CreateContext { name, config, size, shares } => {
                let shared = if shares == 0 {
                    "EGL_NO_CONTEXT".into()
                } else {
                    format!("context{shares}.context")
                };
                let (sizes, sides) = (list(config.sizes()), sides(size));
                format!(
                    "struct context context{name} = create_context((EGLint[]){{{sizes}}}, {sides}, {shared});"
                )
            }
            gl::Egl::MakeCurrent(name) => {
                self.context = name;
                format!("make_current(context{name});")
            }
            gl::Egl::DestroyContext(name) => format!("destroy_context(context{name});"),
            gl::Egl::SwapBuffers => "swap_buffers();".into(),
        };
        self.line(line);
    }

    fn uniform(&self, shape: Shape, name: &str, values: &[f32]) -> String {
        let (count, whole) =
            (values.len() / shape.len(), || list(values.iter().map(|&it| it as i32)));
        let values = match shape {
            Shape::Vector(size, Form::F) => list(&values[..size]),
            Shape::Vector(_, Form::I) => whole(),
            Shape::Vector(_, Form::Fv) => format!("{count}, (GLfloat[]){{{}}}", list(values)),
            Shape::Vector(_, Form::Iv) => format!("{count}, (GLint[]){{{}}}", whole()),
            Shape::Matrix(_) => format!("{count}, GL_FALSE, (GLfloat[]){{{}}}", list(values)),
        };
        format!("glGetUniformLocation(program{}, {name:?}), {values}", self.in_use[&self.context])
    }

    fn call(&mut self, call: &Call) {
        use Call::*;
        let level = |(target, level): gl::Level| format!("{}, {level}", gl(target));
        let arguments = match *call {
            ActiveTexture(unit) => format!("GL_TEXTURE0 + {unit}"),
            BindBuffer(target, name) => format!("{}, {}", gl(target), self.object("Buffer", name)),
            BindFramebuffer(name) => {
                format!("GL_FRAMEBUFFER, {}", self.object("Framebuffer", name))
            }
            BindRenderbuffer(name) => {
                format!("GL_RENDERBUFFER, {}", self.object("Renderbuffer", name))
            }
            BindTexture(target, name) => {
                format!("{}, {}", gl(target), self.object("Texture", name))
            }
            BlendColor(colour) | ClearColor(colour) => list(colour),
            BufferData(target, size, ref bytes, usage) => {
                format!(
                    "{}, {size}, {}, {}",
                    gl(target),
                    self.bytes(bytes.as_ref(), target),
                    gl(usage)
                )
            }
            BufferSubData(target, offset, ref bytes) => {
                format!(
                    "{}, {offset}, {}, {}",
                    gl(target),
                    bytes.0.len(),
                    self.bytes(Some(bytes), target)
                )
            }
            CheckFramebufferStatus => return self.line("expect_complete();"),
            Clear([]) => "0".into(),
            Clear(buffers) => all(buffers, " | "),
            ClearDepthf(number) | LineWidth(number) => list([number]),
            ClearStencil(value) => value.to_string(),
            ColorMask(mask) => list(mask.map(u8::from)),
            CompressedTexImage2D(format, size, ref bytes) => {
                let (length, data) = (bytes.0.len(), self.bytes(Some(bytes), format));
                format!("GL_TEXTURE_2D, 0, {}, {}, 0, {length}, {data}", gl(format), sides(size))
            }
            CompressedTexSubImage2D(format, rect, ref bytes) => {
                let (length, data) = (bytes.0.len(), self.bytes(Some(bytes), format));
                format!("GL_TEXTURE_2D, 0, {}, {}, {length}, {data}", list(rect), gl(format))
            }
            CopyTexImage2D(at, format, rect) => {
                format!("{}, {}, {}, 0", level(at), gl(format), list(rect))
            }
            CopyTexSubImage2D(at, corner, rect) => {
                format!("{}, {}, {}", level(at), list(corner), list(rect))
            }
            DeleteBuffers(name) => self.deleted("Buffer", name),
            DeleteFramebuffers(name) => self.deleted("Framebuffer", name),
            DeleteRenderbuffers(name) => self.deleted("Renderbuffer", name),
            DeleteTextures(name) => self.deleted("Texture", name),
            DeleteProgram(name) => format!("program{name}"),
            DepthMask(writes) => u8::from(writes).to_string(),
            DepthRangef(one, other) | PolygonOffset(one, other) => list([one, other]),
            DetachShader(name) => return self.line(format!("detach_shaders(program{name});")),
            DisableVertexAttribArray(number)
            | EnableVertexAttribArray(number)
            | StencilMask(number) => number.to_string(),
            DrawArrays(mode, first, count) => format!("{}, {first}, {count}", gl(mode)),
            DrawElements(mode, count, ty, ref at) => {
                format!(
                    "{}, {count}, {}, {}",
                    gl(mode),
                    gl(ty),
                    self.pointer(at, ELEMENT_ARRAY_BUFFER)
                )
            }
            Egl(ref call) => return self.egl(call),
            FramebufferRenderbuffer(point, name) => {
                format!(
                    "GL_FRAMEBUFFER, {}, GL_RENDERBUFFER, {}",
                    gl(point),
                    self.object("Renderbuffer", name)
                )
            }
            FramebufferTexture2D(point, target, name) => {
                format!(
                    "GL_FRAMEBUFFER, {}, {}, {}, 0",
                    gl(point),
                    gl(target),
                    self.object("Texture", name)
                )
            }
            LinkProgram(name, ref text) => return self.link(name, text),
            PixelStorei(parameter, alignment) => {
                if parameter == PACK_ALIGNMENT {
                    self.pack_alignment = Some(alignment);
                }
                format!("{}, {alignment}", gl(parameter))
            }
            ReadPixels(rect) => {
                self.reads += 1;
                let (alignment, number) = (self.pack_alignment.unwrap_or(4), self.reads);
                return self.line(format!(
                    "expect_pixels({}, {alignment}, expected{number});",
                    list(rect)
                ));
            }
            RenderbufferStorage(format, size) => {
                format!("GL_RENDERBUFFER, {}, {}", gl(format), sides(size))
            }
            SampleCoverage(value, inverts) => format!("{value:?}, {}", u8::from(inverts)),
            Scissor(rect) | Viewport(rect) => list(rect),
            StencilFunc(_, reference, mask) | StencilFuncSeparate(_, _, reference, mask) => {
                format!("{}, {reference}, {mask:#x}", all(&call.enums(), ", "))
            }
            StencilMaskSeparate(face, mask) => format!("{}, {mask:#x}", gl(face)),
            TexImage2D(at, size, format, ty, ref bytes) => {
                let (data, format) = (self.bytes(bytes.as_ref(), format), gl(format));
                format!("{}, {format}, {}, 0, {format}, {}, {data}", level(at), sides(size), gl(ty))
            }
            TexParameter(form @ (Form::Fv | Form::Iv), target, parameter, value) => {
                let ty = if form == Form::Fv { "GLfloat" } else { "GLint" };
                format!("{}, ({ty}[]){{{}}}", all(&[target, parameter], ", "), gl(value))
            }
            TexSubImage2D(at, rect, format, ty, ref bytes) => {
                let data = self.bytes(Some(bytes), format);
                format!("{}, {}, {}, {data}", level(at), list(rect), all(&[format, ty], ", "))
            }
            Uniform(shape, ref name, ref values) => self.uniform(shape, name, values),
            UseProgram(name) => {
                self.in_use.insert(self.context, name);
                format!("program{name}")
            }
            VertexAttrib(Form::F, index, ref values) => format!("{index}, {}", list(values)),
            VertexAttrib(_, index, ref values) => {
                format!("{index}, (GLfloat[]){{{}}}", list(values))
            }
            VertexAttribPointer(index, Layout { size, ty, normalized, stride, ref pointer }) => {
                let (normalized, pointer) =
                    (u8::from(normalized), self.pointer(pointer, ARRAY_BUFFER));
                format!("{index}, {size}, {}, {normalized}, {stride}, {pointer}", gl(ty))
            }
            Refused(ref call, error) => {
                self.line("expect_error(GL_NO_ERROR, __LINE__);");
                self.call(call);
                return self.line(format!("expect_error({}, __LINE__);", gl(error)));
            }
            // These take only constants.
            BlendEquation(_)
            | BlendEquationSeparate(..)
            | BlendFunc(..)
            | BlendFuncSeparate(_)
            | CullFace(_)
            | DepthFunc(_)
            | Disable(_)
            | Enable(_)
            | Finish
            | Flush
            | FrontFace(_)
            | GenerateMipmap(_)
            | Hint(..)
            | StencilOp(_)
            | StencilOpSeparate(..)
            | TexParameter(..) => all(&call.enums(), ", "),
        };
        self.line(format!("{}({arguments});", call.function()));
    }
}
