//! How a check is written: GL calls, with helpers for the ones that every check makes.

use glam::{Vec2, Vec4};
use retro_gles::Size;

use super::model::Range;
use super::shader::{Shader, Shading};
use crate::Facts;
use crate::gl::Call::{self, *};
use crate::gl::enums::*;
use crate::gl::{Bytes, Form, Layout, Name, Pointer, Rect, Shape};

/// The side of a check's picture.
pub const SIDE: i32 = 32;
pub const SIZE: Size = Size::new(SIDE as u32, SIDE as u32);
pub const WHOLE: Rect = [0, 0, SIDE, SIDE];
/// The name of the framebuffer that a script starts with, of its texture, and of the helpers' buffer.
pub const MAIN: Name = 100;
const BACKGROUND: [f32; 4] = [0.2, 0.12, 0.32, 0.4];

/// A position in clip space, and the value for the varying.
pub type Vertex = [Vec4; 2];

pub enum Step {
    Call(Call),
    /// What the program of this name computes.
    Shading(Name, Shading),
    /// Describes the draws that follow, for a failure's message.
    Note(Note),
    /// How many more levels the colours that follow may be off.
    Allow(Vec4),
    /// How much more the depths that follow may be off.
    AllowDepth(f32),
    /// The only parts of the bound target that are judged, so that a large one stays cheap.
    Watch(Vec<Rect>),
    /// What a part of the bound target now holds, where the model cannot work that out.
    Expect(Rect, Range),
}

pub struct Note {
    pub text: String,
    pub encoding: Option<Encoding>,
}

/// How a cell of 2×2 pixels shows a result of the language: as `level`, plus its distance from the
/// right one times a gain. A row has a gain, and a column a stage: the vertex shader's is the first.
pub struct Encoding {
    pub right: Vec4,
    pub level: Vec4,
    pub gains: [Vec4; 2],
}

pub struct Script<'a> {
    pub facts: &'a Facts,
    pub steps: Vec<Step>,
    /// What this device lacks for the check, and may lack.
    pub lack: Option<String>,
    /// Features that it uses, and that no one call or word of GLSL stands for.
    pub features: Vec<&'static str>,
    /// Seeded, so that a check is the same on every run.
    pub random: fastrand::Rng,
    /// The parts that a reduced random check still has, and how many have been asked for.
    pub kept: Option<Vec<u32>>,
    pub parts: u32,
    pub helpers_buffer: Name,
    viewport: Vec2,
    programs: Name,
}

impl<'a> Script<'a> {
    /// Starts with a cleared RGBA texture to draw to.
    pub fn new(facts: &'a Facts, seed: u64) -> Self {
        let mut script = Self {
            facts,
            steps: Vec::new(),
            lack: None,
            features: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
            kept: None,
            parts: 0,
            helpers_buffer: MAIN,
            viewport: Vec2::ONE,
            programs: 0,
        };
        script.target(MAIN, SIZE, RGBA, UNSIGNED_BYTE);
        script
    }

    /// Reads the whole picture, unless the check has read a part of its own.
    pub fn finished(mut self) -> Self {
        if !matches!(self.steps.last(), Some(Step::Call(ReadPixels(_)))) {
            self.call(ReadPixels(WHOLE));
        }
        self
    }

    pub fn gl_calls(&self) -> impl Iterator<Item = &Call> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Call(call) = step { Some(call) } else { None })
    }

    pub fn call(&mut self, call: Call) {
        self.steps.push(Step::Call(call));
    }

    pub fn calls(&mut self, calls: impl IntoIterator<Item = Call>) {
        self.steps.extend(calls.into_iter().map(Step::Call));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.steps.push(Step::Note(Note { text: text.into(), encoding: None }));
    }

    pub fn allow(&mut self, levels: f32) {
        self.steps.push(Step::Allow(Vec4::splat(levels)));
    }

    pub fn needs(&mut self, is_there: bool, what: &str) {
        if !is_there {
            self.lack.get_or_insert(format!("it needs {what}"));
        }
    }

    pub fn needs_extension(&mut self, name: &str) {
        self.needs(self.facts.has_extension(name), name);
    }

    pub fn needs_native(&mut self) {
        self.needs(cfg!(not(target_arch = "wasm32")), "a part of ES 2.0 that WebGL leaves out");
    }

    /// Numbers the next part of a random check, and tells whether it is to be there.
    pub fn keeps_next_part(&mut self) -> bool {
        self.parts += 1;
        self.kept.as_ref().is_none_or(|kept| kept.contains(&self.parts))
    }

    /// A colour whose channels are whole levels.
    pub fn colour(&mut self) -> Vec4 {
        Vec4::from([(); 4].map(|()| f32::from(self.random.u8(..)) / 255.0))
    }

    /// Random ones. Very many repeat, at a prime distance that no size of a driver's divides.
    pub fn bytes(&mut self, count: usize) -> Bytes {
        const PERIOD: usize = 4099;
        let once = Vec::from_iter((0..count.min(PERIOD)).map(|_| self.random.u8(..)));
        Bytes(once.repeat(count.div_ceil(PERIOD))[..count].into())
    }

    /// One of `choices`, and the same one on any processor.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.u32(..choices.len() as u32) as usize].clone()
    }

    /// True once in `times`.
    pub fn once_in(&mut self, times: u32) -> bool {
        self.random.u32(..times) == 0
    }

    /// Links `shader` and uses it.
    pub fn program(&mut self, shader: Shader) -> Name {
        self.programs += 1;
        self.link(self.programs, shader);
        self.call(UseProgram(self.programs));
        self.programs
    }

    pub fn link(&mut self, name: Name, shader: Shader) {
        let text = shader.text(self.facts.precision.highp.claimed_bits > 0);
        self.steps.push(Step::Shading(name, shader.shading));
        self.call(LinkProgram(name, text.into()));
    }

    pub fn uniform(&mut self, name: &str, value: Vec4) {
        self.call(Uniform(Shape::Vector(4, Form::F), name.into(), value.to_array().into()));
    }

    pub fn float(&mut self, name: &str, value: f32) {
        self.call(Uniform(Shape::Vector(1, Form::F), name.into(), vec![value]));
    }

    pub fn integer(&mut self, name: &str, value: i32) {
        self.call(Uniform(Shape::Vector(1, Form::I), name.into(), vec![value as f32]));
    }

    /// Makes a texture and a framebuffer of this name, and clears it.
    pub fn target(&mut self, name: Name, size: Size, format: Enum, ty: Enum) {
        self.uncleared_target(name, size, format, ty);
        self.start(size);
    }

    pub fn uncleared_target(&mut self, name: Name, size: Size, format: Enum, ty: Enum) {
        self.new_texture(name, TEXTURE_2D);
        self.calls([
            TexImage2D((TEXTURE_2D, 0), size, format, ty, None),
            BindTexture(TEXTURE_2D, 0),
        ]);
        self.calls([
            BindFramebuffer(name),
            FramebufferTexture2D(COLOR_ATTACHMENT0, TEXTURE_2D, name),
        ]);
    }

    /// Checks the bound framebuffer, and clears it.
    pub fn start(&mut self, size: Size) {
        self.call(CheckFramebufferStatus);
        self.viewport([0, 0, size.width as i32, size.height as i32]);
        self.calls([ClearColor(BACKGROUND), Clear(&[COLOR_BUFFER_BIT])]);
    }

    /// Draws to the first target again.
    pub fn back_to_main(&mut self) {
        self.call(BindFramebuffer(MAIN));
        self.viewport(WHOLE);
    }

    pub fn renderbuffer(&mut self, name: Name, point: Enum, format: Enum) {
        self.sized_renderbuffer(name, point, format, SIZE);
    }

    pub fn sized_renderbuffer(&mut self, name: Name, point: Enum, format: Enum, size: Size) {
        self.calls([BindRenderbuffer(name), RenderbufferStorage(format, size)]);
        self.call(FramebufferRenderbuffer(point, name));
    }

    /// Attaches depth and stencil in whichever way this driver offers. It may use `name + 1` too.
    pub fn depth_and_stencil(&mut self, name: Name, size: Size) {
        if cfg!(target_arch = "wasm32") {
            self.sized_renderbuffer(name, DEPTH_STENCIL_ATTACHMENT, DEPTH_STENCIL, size);
        } else if self.facts.has_extension("OES_packed_depth_stencil") {
            self.sized_renderbuffer(name, DEPTH_ATTACHMENT, DEPTH24_STENCIL8_OES, size);
            self.call(FramebufferRenderbuffer(STENCIL_ATTACHMENT, name));
        } else {
            self.sized_renderbuffer(name, DEPTH_ATTACHMENT, DEPTH_COMPONENT16, size);
            self.sized_renderbuffer(name + 1, STENCIL_ATTACHMENT, STENCIL_INDEX8, size);
        }
    }

    /// Binds a texture that is nearest and clamped.
    pub fn new_texture(&mut self, name: Name, target: Enum) {
        self.call(BindTexture(target, name));
        self.filters(target, NEAREST, NEAREST);
        self.wraps(target, CLAMP_TO_EDGE, CLAMP_TO_EDGE);
    }

    pub fn filters(&mut self, target: Enum, minifying: Enum, magnifying: Enum) {
        self.call(TexParameter(Form::I, target, TEXTURE_MIN_FILTER, minifying));
        self.call(TexParameter(Form::I, target, TEXTURE_MAG_FILTER, magnifying));
    }

    pub fn wraps(&mut self, target: Enum, s: Enum, t: Enum) {
        self.call(TexParameter(Form::I, target, TEXTURE_WRAP_S, s));
        self.call(TexParameter(Form::I, target, TEXTURE_WRAP_T, t));
    }

    /// The helpers below take positions in pixels from the viewport's corner.
    pub fn viewport(&mut self, rect @ [_, _, width, height]: Rect) {
        self.viewport = Vec2::new(width as f32, height as f32);
        self.call(Viewport(rect));
    }

    pub fn at(&self, x: f32, y: f32, z: f32) -> Vec4 {
        (2.0 * Vec2::new(x, y) / self.viewport - 1.0).extend(z).extend(1.0)
    }

    /// Vertices at these pixels, each of a colour of its own.
    pub fn coloured(&mut self, places: &[[f32; 2]]) -> Vec<Vertex> {
        places.iter().map(|&[x, y]| [self.at(x, y, 0.0), self.colour()]).collect()
    }

    /// Two anticlockwise triangles. `corner` gives z and the value from (0, 0) to (1, 1).
    pub fn quad(&self, rect: Rect, corner: impl Fn(Vec2) -> (f32, Vec4)) -> [Vertex; 6] {
        let [left, bottom, width, height] = rect.map(|number| number as f32);
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::Y, Vec2::X, Vec2::ONE].map(|along| {
            let (z, value) = corner(along);
            [self.at(left + along.x * width, bottom + along.y * height, z), value]
        })
    }

    /// Puts `vertices` in the helpers' buffer, and points both attributes at it.
    pub fn arrays(&mut self, vertices: &[Vertex]) {
        self.buffer(ARRAY_BUFFER, self.helpers_buffer, packed(vertices));
        self.floats(0, 4, 32, 0);
        self.floats(1, 4, 32, 16);
    }

    pub fn buffer(&mut self, target: Enum, name: Name, bytes: Bytes) {
        self.call(BindBuffer(target, name));
        self.call(BufferData(target, bytes.0.len(), Some(bytes), STATIC_DRAW));
    }

    pub fn floats(&mut self, index: u32, size: usize, stride: usize, offset: usize) {
        let pointer = Pointer::Offset(offset);
        self.array(index, Layout { size, ty: FLOAT, normalized: false, stride, pointer });
    }

    pub fn array(&mut self, index: u32, layout: Layout) {
        self.calls([EnableVertexAttribArray(index), VertexAttribPointer(index, layout)]);
    }

    /// Uses the plain shader, unless the check has chosen one.
    pub fn any_program(&mut self) {
        if self.programs == 0 {
            self.program(Shader::plain());
        }
    }

    pub fn draw(&mut self, mode: Enum, vertices: &[Vertex]) {
        self.any_program();
        self.arrays(vertices);
        self.call(DrawArrays(mode, 0, vertices.len()));
    }

    pub fn fill(&mut self, rect: Rect, corner: impl Fn(Vec2) -> (f32, Vec4)) {
        self.draw(TRIANGLES, &self.quad(rect, corner));
    }

    /// A rectangle of a new colour.
    pub fn rect(&mut self, rect: Rect, z: f32) {
        let colour = self.colour();
        self.fill(rect, |_| (z, colour));
    }

    /// The same, wound clockwise.
    pub fn back_rect(&mut self, rect: Rect, z: f32) {
        let colour = self.colour();
        let mut vertices = self.quad(rect, |_| (z, colour));
        vertices.reverse();
        self.draw(TRIANGLES, &vertices);
    }

    /// Cells of new colours over the whole picture.
    pub fn chequer(&mut self, columns: i32, rows: i32) -> Vec<Vertex> {
        let quad = |cell| {
            let colour = self.colour();
            self.quad(cell, |_| (0.0, colour))
        };
        cells(columns, rows).flat_map(quad).collect()
    }

    pub fn draw_chequer(&mut self, columns: i32, rows: i32) {
        let vertices = self.chequer(columns, rows);
        self.draw(TRIANGLES, &vertices);
    }

    /// For [`Shader::both`]: the vertex shader's result on the left, the fragment shader's on the right.
    pub fn in_both_stages(&mut self, [left, bottom, width, height]: Rect, what: &str) {
        for (half, stage, weights) in [(0, "vertex", Vec4::X), (1, "fragment", Vec4::Y)] {
            self.note(format!("{what}, in the {stage} shader"));
            self.fill([left + half * width / 2, bottom, width / 2, height], |_| (0.0, weights));
        }
    }
}

pub fn packed(vertices: &[Vertex]) -> Bytes {
    Bytes::of(&Vec::from_iter(vertices.as_flattened().iter().map(Vec4::to_array)))
}

/// The picture cut into equal cells, a row at a time.
pub fn cells(columns: i32, rows: i32) -> impl Iterator<Item = Rect> {
    let (width, height) = (SIDE / columns, SIDE / rows);
    (0..columns * rows).map(move |at| [at % columns * width, at / columns * height, width, height])
}
