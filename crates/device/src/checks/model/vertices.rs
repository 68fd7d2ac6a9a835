//! From arrays to primitives.

use glam::Vec4;

use super::Model;
use super::raster::Rasteriser;
use crate::checks::Flaw;
use crate::gl::enums::*;
use crate::gl::{Layout, Name, Pointer};

#[derive(Default)]
pub struct Attribute {
    pub is_array: bool,
    /// With the buffer that was bound when it was set.
    pub array: Option<(Name, Layout)>,
    pub constant: Vec4,
}

/// Every check's vertex shader passes `position` on, and `value` to the varying.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub index: usize,
    pub position: Vec4,
    pub value: Vec4,
}

/// Missing components are (0, 0, 0, 1).
pub fn completed(components: impl Iterator<Item = f32>) -> Vec4 {
    let mut vector = Vec4::W;
    components.enumerate().for_each(|(at, component)| vector[at] = component);
    vector
}

/// The number of type `ty` that `bytes` start with.
pub fn number(ty: Enum, normalized: bool, bytes: &[u8]) -> f32 {
    fn first<const N: usize>(bytes: &[u8]) -> [u8; N] {
        std::array::from_fn(|at| bytes[at])
    }
    let unsigned = |value: f32, most: f32| if normalized { value / most } else { value };
    let signed =
        |value: f32, most: f32| if normalized { (2.0 * value + 1.0) / most } else { value };
    match ty {
        BYTE => signed(i8::from_ne_bytes(first(bytes)).into(), 255.0),
        UNSIGNED_BYTE => unsigned(bytes[0].into(), 255.0),
        SHORT => signed(i16::from_ne_bytes(first(bytes)).into(), 65535.0),
        UNSIGNED_SHORT => unsigned(u16::from_ne_bytes(first(bytes)).into(), 65535.0),
        UNSIGNED_INT => u32::from_ne_bytes(first(bytes)) as f32,
        FIXED => i32::from_ne_bytes(first(bytes)) as f32 / 65536.0,
        HALF_FLOAT_OES => half::f16::from_ne_bytes(first(bytes)).to_f32(),
        _ => f32::from_ne_bytes(first(bytes)),
    }
}

impl Model {
    fn bytes<'a>(&'a self, buffer: Name, pointer: &'a Pointer) -> &'a [u8] {
        match pointer {
            &Pointer::Offset(offset) => &self.buffers[&buffer][offset..],
            Pointer::Client(bytes) => &bytes.0,
        }
    }

    pub(super) fn indices(&self, count: usize, ty: Enum, pointer: &Pointer) -> Vec<usize> {
        let bytes = self.bytes(self.bound(ELEMENT_ARRAY_BUFFER, 0), pointer);
        let kept_bits = if self.has(Flaw::ShortIndices) { 0xffff } else { usize::MAX };
        let index = |at: usize| number(ty, false, &bytes[at * type_size(ty)..]) as usize;
        (0..count).map(|at| index(at) & kept_bits).collect()
    }

    /// A column of one of the program's attributes, at a vertex.
    pub(super) fn fetch(&self, name: &str, column: u32, vertex: usize) -> Vec4 {
        self.fetcher(name, column)(vertex)
    }

    fn fetcher(&self, name: &str, column: u32) -> impl Fn(usize) -> Vec4 {
        let locations = &self.programs[&self.in_use].text.attributes;
        let location = locations.iter().find(|(_, found)| found == name).expect("it is bound").0;
        let attribute = self.attributes.get(&(location + column));
        let array = attribute.filter(|it| it.is_array).and_then(|it| it.array.as_ref());
        let array = array.map(|(buffer, layout)| (self.bytes(*buffer, &layout.pointer), layout));
        move |vertex| {
            let Some((bytes, &Layout { size, ty, normalized, stride, .. })) = array else {
                return attribute.map_or(Vec4::W, |attribute| attribute.constant);
            };
            let step = type_size(ty);
            let bytes = &bytes[vertex * if stride == 0 { size * step } else { stride }..];
            let is_large = ty == FIXED && self.has(Flaw::FixedTooLarge);
            let scale = if is_large { 65536.0 / 65535.0 } else { 1.0 };
            completed((0..size).map(|at| scale * number(ty, normalized, &bytes[at * step..])))
        }
    }

    pub(super) fn draw(&mut self, mode: Enum, indices: &[usize]) {
        let (all, count) = {
            let [position, value] = ["position", "value"].map(|name| self.fetcher(name, 0));
            let vertex = |&index| Vertex { index, position: position(index), value: value(index) };
            (Vec::from_iter(indices.iter().map(vertex)), indices.len())
        };
        if count > 65535 && matches!(mode, TRIANGLE_FAN | LINE_LOOP) && self.has(Flaw::LongFans) {
            return self.target_mut().forget();
        }
        let mut raster = Rasteriser::new(self);
        let thirds = 2..count;
        let corners: Vec<[usize; 3]> = match mode {
            TRIANGLES => thirds.step_by(3).map(|at| [at - 2, at - 1, at]).collect(),
            // Every other triangle of a strip is turned over, so that all wind one way.
            TRIANGLE_STRIP => thirds.map(|at| [at - 2 + at % 2, at - 1 - at % 2, at]).collect(),
            TRIANGLE_FAN => thirds.map(|at| [0, at - 1, at]).collect(),
            _ => Vec::new(),
        };
        raster.triangles(corners.into_iter().map(|corners| corners.map(|at| all[at])));
        raster.may_face_back = self.has(Flaw::LinesFaceBack);
        let seconds = match mode {
            LINES => (1..count).step_by(2),
            LINE_STRIP => (1..count).step_by(1),
            LINE_LOOP => (1..count + 1).step_by(1),
            _ => (0..0).step_by(1),
        };
        seconds.for_each(|at| raster.line(all[at - 1], all[at % count]));
        all.iter().filter(|_| mode == POINTS).for_each(|&vertex| raster.point(vertex));
        let shaded = raster.shaded;
        let may_face_back = self.has(Flaw::LinesFaceBack) && !mode.name.starts_with("TRIANGLE");
        self.write_fragments(&shaded, may_face_back);
    }
}
