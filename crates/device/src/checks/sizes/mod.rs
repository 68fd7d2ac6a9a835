//! Features at a size or a count: at zero, past a tile, past 16 bits, and at each claimed limit.
//!
//! No check takes more than about 50 MiB, so that a board with 256 can run them all.

mod counts;
mod limits;
mod targets;
mod textures;

use glam::{Vec2, Vec4};
use retro_gles::Size;

use super::List;
use super::model::Lod;
use super::pipeline::textures::{
    BASE, random_texture, sampling, show, show_span, upload, upload_part,
};
use super::script::{MAIN, Script, Step, Vertex, WHOLE, cells, packed};
use super::shader::Shader;
use crate::gl::Call::*;
use crate::gl::enums::*;
use crate::gl::{Bytes, Form, Layout, Name, Pointer, Rect, Shape};

pub fn add(list: &mut List) {
    add_zeros(list);
    targets::add(list);
    textures::add(list);
    counts::add(list);
    limits::add(list);
}

fn whole(Size { width, height }: Size) -> Rect {
    [0, 0, width as i32, height as i32]
}

/// Nothing must mean nothing, and not everything.
fn add_zeros(list: &mut List) {
    list.add("zero.vertices", |s| {
        s.draw_chequer(4, 4);
        let other = s.chequer(4, 4);
        s.arrays(&other);
        s.buffer(ELEMENT_ARRAY_BUFFER, 1, Bytes::of(&Vec::from_iter(0..96_u16)));
        for (mode, too_few) in [
            (TRIANGLES, 2),
            (TRIANGLE_STRIP, 2),
            (TRIANGLE_FAN, 2),
            (LINES, 1),
            (LINE_STRIP, 1),
            (POINTS, 0),
        ] {
            for count in [0, too_few] {
                s.calls([
                    DrawArrays(mode, 6, count),
                    DrawElements(mode, count, UNSIGNED_SHORT, Pointer::Offset(0)),
                ]);
            }
        }
        s.call(DrawArrays(TRIANGLES, 30, 6));
    });
    list.add("zero.viewport-and-scissor", |s| {
        s.draw_chequer(4, 4);
        s.arrays(&s.quad(WHOLE, |_| (0.0, Vec4::ONE)));
        for rect in [[0, 0, 0, 0], [5, 7, 0, 9], [5, 7, 9, 0], [40, 3, 8, 8], [-20, -20, 12, 12]] {
            s.note(format!("with {rect:?} for the viewport, and then the scissor"));
            s.calls([
                Viewport(rect),
                DrawArrays(TRIANGLES, 0, 6),
                Viewport(WHOLE),
                Enable(SCISSOR_TEST),
            ]);
            s.calls([Scissor(rect), DrawArrays(TRIANGLES, 0, 6), Clear(&[COLOR_BUFFER_BIT])]);
            s.calls([Disable(SCISSOR_TEST), Clear(&[])]);
        }
        s.rect([8, 8, 8, 8], 0.0);
    });
    list.add("zero.bytes-and-texels", |s| {
        random_texture(s, 1, 8, 8);
        let bytes = s.bytes(256);
        for rect @ [x, y, width, height] in [[0, 0, 0, 0], [2, 2, 0, 4], [2, 2, 4, 0]] {
            s.call(TexSubImage2D(BASE, rect, RGBA, UNSIGNED_BYTE, bytes.clone()));
            s.call(CopyTexSubImage2D(BASE, [x, y], [0, 0, width, height]));
        }
        show(s, [0, 0, 32, 24]);
        s.arrays(&s.quad([0, 24, 16, 8], |at| (0.0, at.extend(0.0).extend(1.0))));
        s.calls([
            BufferSubData(ARRAY_BUFFER, 0, Bytes::of::<u8>(&[])),
            DrawArrays(TRIANGLES, 0, 6),
        ]);
        s.note("a texture that has become empty");
        s.calls([
            BufferData(ARRAY_BUFFER, 0, None, STATIC_DRAW),
            TexImage2D(BASE, Size::new(0, 0), RGBA, UNSIGNED_BYTE, None),
        ]);
        show(s, [16, 24, 16, 8]);
    });
}
