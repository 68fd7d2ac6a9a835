//! ES 2.0 on the CPU, for small pictures. Where the specification leaves a driver a choice, the
//! answer is a range that holds every allowed one.

mod contexts;
mod fragments;
mod image;
mod raster;
mod sampling;
mod texels;
mod vertices;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use glam::Vec4;

use self::fragments::StencilFace;
pub use self::image::{Allowed, Range};
use self::image::{Image, Place};
pub use self::raster::Fragment;
pub use self::sampling::Lod;
use retro_gles::Grid;

use self::texels::Upload;
use self::vertices::Attribute;
use super::Flaw;
use super::script::Step;
use super::shader::Shading;
use crate::gl::enums::*;
use crate::gl::{Call, Name, ProgramText, Rect};

/// Each picture that `steps` read, on a driver with these faults.
pub fn expected(steps: &[Step], flaws: &[Flaw]) -> Vec<Grid<Allowed>> {
    let (mut model, mut contexts) = (Model::new(flaws), contexts::Contexts::default());
    let mut pictures = Vec::new();
    for (index, step) in (0..).zip(steps) {
        match step {
            &Step::Call(Call::ReadPixels(rect)) => pictures.push(model.read(rect, Allowed::from)),
            Step::Call(Call::Egl(call)) => contexts.call(&mut model, call),
            Step::Call(call) => model.call(call),
            Step::Shading(name, shading) => drop(model.shadings.insert(*name, shading.clone())),
            Step::Note(_) => model.note = Some(index),
            &Step::Allow(levels) => model.allowance = levels,
            &Step::AllowDepth(doubt) => model.depth_allowance = doubt,
            Step::Watch(rects) => {
                let target = model.target_mut();
                let mut pixels = Vec::from_iter(rects.iter().flat_map(|&it| target.pixels_in(it)));
                pixels.sort_unstable();
                pixels.dedup();
                target.watched = Some(pixels.into());
            }
            Step::Expect(..) if model.has(Flaw::NoAlphaToCoverage) => {}
            &Step::Expect(rect, colour) => {
                let (note, target) = (model.note, model.target_mut());
                for at in target.pixels_in(rect) {
                    (target.at(at).colour, target.at(at).note) = (colour, note);
                }
            }
        }
    }
    pictures
}

struct Program {
    text: Rc<ProgramText>,
    /// By name and element.
    uniforms: HashMap<String, HashMap<usize, Vec<f32>>>,
}

/// The context's state, under the specification's names where it has them.
struct Model {
    enabled: HashSet<Enum>,
    viewport: Rect,
    scissor: Rect,
    depth_range: [f32; 2],
    line_width: f32,
    cull_face: Enum,
    front_face: Enum,
    polygon_offset: [f32; 2],
    /// Front, then back.
    stencil: [StencilFace; 2],
    depth_func: Enum,
    depth_mask: bool,
    blend_factors: [Enum; 4],
    blend_equations: [Enum; 2],
    blend_colour: Range,
    colour_mask: [bool; 4],
    clear_colour: Vec4,
    clear_depth: f32,
    clear_stencil: u8,
    unpack_alignment: usize,
    active_texture: u32,
    /// By target, and by texture unit where the target has those.
    bindings: HashMap<(Enum, u32), Name>,
    framebuffer: Name,
    renderbuffer: Name,
    buffers: HashMap<Name, Vec<u8>>,
    attributes: HashMap<u32, Attribute>,
    images: HashMap<Place, Image>,
    texture_parameters: HashMap<(Name, Enum), Enum>,
    /// By framebuffer and attachment point.
    attachments: HashMap<(Name, Enum), Place>,
    programs: HashMap<Name, Program>,
    shadings: HashMap<Name, Shading>,
    in_use: Name,
    /// The step that describes what is being drawn.
    note: Option<u32>,
    /// How many more levels a shader's colour may be off.
    allowance: Vec4,
    depth_allowance: f32,
    flaws: Vec<Flaw>,
    /// Whether depth or stencil has been cleared since the last draw.
    has_pending_clear: bool,
    /// Whether there has been a flush since the last draw.
    is_flushed: bool,
}

impl Model {
    fn new(flaws: &[Flaw]) -> Self {
        Self {
            enabled: HashSet::new(),
            viewport: [0; 4],
            scissor: [0; 4],
            depth_range: [0.0, 1.0],
            line_width: 1.0,
            cull_face: BACK,
            front_face: CCW,
            polygon_offset: [0.0; 2],
            stencil: [StencilFace::INITIAL; 2],
            depth_func: LESS,
            depth_mask: true,
            blend_factors: [ONE, ZERO, ONE, ZERO],
            blend_equations: [FUNC_ADD; 2],
            blend_colour: Vec4::ZERO.into(),
            colour_mask: [true; 4],
            clear_colour: Vec4::ZERO,
            clear_depth: 1.0,
            clear_stencil: 0,
            unpack_alignment: 4,
            active_texture: 0,
            bindings: HashMap::new(),
            framebuffer: 0,
            renderbuffer: 0,
            buffers: HashMap::new(),
            attributes: HashMap::new(),
            images: HashMap::new(),
            texture_parameters: HashMap::new(),
            attachments: HashMap::new(),
            programs: HashMap::new(),
            shadings: HashMap::new(),
            in_use: 0,
            note: None,
            allowance: Vec4::ZERO,
            depth_allowance: 0.0,
            flaws: flaws.into(),
            has_pending_clear: false,
            is_flushed: false,
        }
    }

    fn call(&mut self, call: &Call) {
        use Call::*;
        let unit = |value: f32| value.clamp(0.0, 1.0);
        match *call {
            Enable(state) => drop(self.enabled.insert(state)),
            Disable(state) => drop(self.enabled.remove(&state)),
            Viewport([x, y, 0, height]) if self.has(Flaw::EmptyViewportDraws) => {
                self.viewport = [x, y, 1, height]
            }
            Viewport(rect) => self.viewport = rect,
            Scissor(rect) => self.scissor = rect,
            DepthRangef(near, far) => self.depth_range = [near, far].map(unit),
            LineWidth(width) => self.line_width = width,
            CullFace(face) => self.cull_face = face,
            FrontFace(winding) => self.front_face = winding,
            PolygonOffset(factor, units) => self.polygon_offset = [factor, units],
            StencilFunc(test, value, mask) => {
                self.call(&StencilFuncSeparate(FRONT_AND_BACK, test, value, mask))
            }
            StencilMask(mask) => self.call(&StencilMaskSeparate(FRONT_AND_BACK, mask)),
            StencilOp(operations) => self.call(&StencilOpSeparate(FRONT_AND_BACK, operations)),
            StencilFuncSeparate(face, test, value, mask) => self.faces(face).for_each(|face| {
                (face.test, face.reference, face.mask) =
                    (test, value.clamp(0, 255) as u8, mask as u8)
            }),
            StencilMaskSeparate(face, mask) => {
                self.faces(face).for_each(|face| face.write_mask = mask as u8)
            }
            StencilOpSeparate(face, operations) => {
                self.faces(face).for_each(|face| face.operations = operations)
            }
            DepthFunc(test) => self.depth_func = test,
            DepthMask(writes) => self.depth_mask = writes,
            BlendFunc(source, behind) => self.blend_factors = [source, behind, source, behind],
            BlendFuncSeparate(factors) => self.blend_factors = factors,
            BlendEquation(mode) => self.blend_equations = [mode; 2],
            BlendEquationSeparate(colour, alpha) => self.blend_equations = [colour, alpha],
            BlendColor(colour) => {
                let (new, is_stale) =
                    (Range::from(Vec4::from(colour).saturate()), self.has(Flaw::StaleBlendColour));
                self.blend_colour = if is_stale { self.blend_colour.or(new) } else { new }
            }
            ColorMask(mask) => self.colour_mask = mask,
            ClearColor(colour) => self.clear_colour = colour.into(),
            ClearDepthf(depth) => self.clear_depth = unit(depth),
            ClearStencil(value) => self.clear_stencil = value as u8,
            Clear(buffers) => self.clear(buffers),

            BindBuffer(target, name) => drop(self.bindings.insert((target, 0), name)),
            BufferData(target, size, ref bytes, _) => {
                let bytes = bytes.as_ref().map_or(vec![0; size], |bytes| bytes.0.to_vec());
                self.buffers.insert(self.bound(target, 0), bytes);
            }
            BufferSubData(target, offset, ref bytes) => {
                let buffer = self.buffers.entry(self.bound(target, 0)).or_default();
                buffer[offset..][..bytes.0.len()].copy_from_slice(&bytes.0);
            }
            DeleteBuffers(name) => drop(self.buffers.remove(&name)),
            EnableVertexAttribArray(index) => self.attribute(index).is_array = true,
            DisableVertexAttribArray(index) => self.attribute(index).is_array = false,
            VertexAttrib(_, index, ref values) => {
                self.attribute(index).constant = vertices::completed(values.iter().copied())
            }
            VertexAttribPointer(index, ref layout) => {
                self.attribute(index).array = Some((self.bound(ARRAY_BUFFER, 0), layout.clone()))
            }
            DrawArrays(mode, first, count) => {
                self.draw(mode, &Vec::from_iter(first..first + count))
            }
            DrawElements(LINE_LOOP, 1024.., ..) if self.has(Flaw::IndexedLoopsCut) => {
                self.target_mut().forget()
            }
            DrawElements(mode, count, ty, ref at) => self.draw(mode, &self.indices(count, ty, at)),

            LinkProgram(name, ref text) => {
                self.programs
                    .insert(name, Program { text: text.clone(), uniforms: HashMap::new() });
            }
            UseProgram(name) => self.in_use = name,
            Uniform(shape, ref name, ref values) => {
                let (name, first) = element_of(name);
                let program = self.programs.get_mut(&self.in_use).expect("a program is in use");
                let elements = values.chunks(shape.len()).map(Vec::from);
                program.uniforms.entry(name.into()).or_default().extend((first..).zip(elements));
            }

            ActiveTexture(unit) => self.active_texture = unit,
            BindTexture(target, name) => {
                self.bindings.insert((target, self.active_texture), name);
            }
            TexParameter(_, target, parameter, value) => {
                let texture = self.bound(target, self.active_texture);
                self.texture_parameters.insert((texture, parameter), value);
            }
            PixelStorei(UNPACK_ALIGNMENT, alignment) => self.unpack_alignment = alignment,
            TexImage2D(level, size, format, ty, ref bytes) => {
                self.images.insert(self.place(level), Image::new(size, format, ty));
                let whole = [0, 0, size.width as i32, size.height as i32];
                if let Some(bytes) = bytes {
                    self.call(&TexSubImage2D(level, whole, format, ty, bytes.clone()));
                }
            }
            TexSubImage2D(level, rect, format, ty, ref bytes) => {
                let (alignment, bytes) = (self.unpack_alignment, bytes.clone());
                let (is_flawed, is_odd) =
                    (self.has(Flaw::UploadAfterDraw), self.has(Flaw::OddTextures));
                let image = self.image(self.place(level));
                image.upload(Upload { rect, format, ty, alignment, bytes });
                if is_flawed && image.was_drawn_to || is_odd && image.size.width % 2 == 1 {
                    image.forget();
                }
            }
            CompressedTexImage2D(format, size, ref bytes) => {
                self.call(&TexImage2D((TEXTURE_2D, 0), size, RGB, UNSIGNED_BYTE, None));
                let whole = [0, 0, size.width as i32, size.height as i32];
                self.call(&CompressedTexSubImage2D(format, whole, bytes.clone()));
            }
            CompressedTexSubImage2D(format, rect @ [x, y, ..], ref bytes) => {
                let texels = texels::decompress(format, image::size_of(rect), &bytes.0);
                self.image(self.place((TEXTURE_2D, 0))).write([x, y], &texels);
            }
            CopyTexImage2D(level, format, rect) => {
                self.call(&TexImage2D(level, image::size_of(rect), format, UNSIGNED_BYTE, None));
                self.call(&CopyTexSubImage2D(level, [0, 0], rect));
            }
            CopyTexSubImage2D(level, corner, rect) => {
                let copied = self.read(rect, |pixel| pixel.colour.loosened(Vec4::ONE));
                self.image(self.place(level)).write(corner, &copied);
            }
            GenerateMipmap(target) => self.generate_mipmap(target),
            DeleteTextures(name) => {
                self.images
                    .retain(|place, _| !matches!(*place, Place::Texture(of, _) if of == name));
                self.texture_parameters.retain(|&(of, _), _| of != name);
            }

            BindFramebuffer(name) => self.framebuffer = name,
            BindRenderbuffer(name) => self.renderbuffer = name,
            RenderbufferStorage(format, size) => {
                let image = Image::new(size, format, UNSIGNED_BYTE);
                self.images.insert(Place::Renderbuffer(self.renderbuffer), image);
            }
            FramebufferRenderbuffer(DEPTH_STENCIL_ATTACHMENT, name) => {
                self.call(&FramebufferRenderbuffer(DEPTH_ATTACHMENT, name));
                self.call(&FramebufferRenderbuffer(STENCIL_ATTACHMENT, name));
            }
            FramebufferRenderbuffer(point, name) => {
                self.attachments.insert((self.framebuffer, point), Place::Renderbuffer(name));
            }
            FramebufferTexture2D(point, target, name) => {
                self.attachments
                    .insert((self.framebuffer, point), Place::Texture(name, (target, 0)));
            }
            DeleteRenderbuffers(name) => drop(self.images.remove(&Place::Renderbuffer(name))),
            DeleteFramebuffers(name) => {
                self.attachments.retain(|&(of, _), _| of != name);
                if self.framebuffer == name {
                    self.framebuffer = 0;
                }
            }

            Finish | Flush => self.is_flushed = true,

            // These may change no pixel. A deleted program lasts while it is in use.
            CheckFramebufferStatus | DeleteProgram(_) | DetachShader(_) => {}
            Egl(_) | Hint(..) | PixelStorei(..) | ReadPixels(_) | Refused(..)
            | SampleCoverage(..) => {}
        }
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaws.contains(&flaw)
    }

    fn is_on(&self, state: Enum) -> bool {
        self.enabled.contains(&state)
    }

    fn bound(&self, target: Enum, unit: u32) -> Name {
        self.bindings.get(&(target, unit)).copied().unwrap_or(0)
    }

    fn faces(&mut self, face: Enum) -> impl Iterator<Item = &mut StencilFace> {
        let wanted = [face != BACK, face != FRONT];
        self.stencil.iter_mut().zip(wanted).filter_map(|(face, wanted)| wanted.then_some(face))
    }

    fn attribute(&mut self, index: u32) -> &mut Attribute {
        self.attributes.entry(index).or_default()
    }

    /// A uniform's numbers. One that was never set has none, and reads as zeros.
    fn uniform(&self, name: &str) -> &[f32] {
        let (name, element) = element_of(name);
        let elements = self.programs[&self.in_use].uniforms.get(name);
        elements.and_then(|elements| elements.get(&element)).map_or(&[], |values| values)
    }
}

/// `lights[2]` is element 2 of `lights`, and any other name is its own element 0.
fn element_of(name: &str) -> (&str, usize) {
    let split = name.strip_suffix(']').and_then(|name| name.rsplit_once('['));
    split.and_then(|(name, index)| Some((name, index.parse().ok()?))).unwrap_or((name, 0))
}
