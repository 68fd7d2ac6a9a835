//! The checks of everything but the language's arithmetic, a file for each part of the pipeline.

mod attributes;
mod blending;
pub mod buffers;
pub mod cubes;
mod depth;
mod filters;
mod framebuffers;
mod lookups;
mod mipmaps;
mod order;
mod precision;
mod primitives;
mod programs;
mod stencil;
mod surfaces;
pub mod textures;
mod uniforms;
mod units;
mod variables;
mod window;

use glam::{Vec2, Vec4, Vec4Swizzles};
use retro_gles::Size;

use super::model::{Fragment, Lod, Range};
use super::script::{MAIN, SIDE, SIZE, Script, Vertex, WHOLE, cells, packed};
use super::shader::Shader;
use super::{Flaw, List};
use crate::gl::Call::*;
use crate::gl::enums::*;
use crate::gl::{Bytes, Form, Layout, Name, Pointer, Rect, Shape};

/// What every other check takes for granted.
pub fn add_basics(list: &mut List) {
    list.add("basics.clear", |s| {
        s.calls([ClearColor([0.8, 0.4, 0.2, 0.6]), Clear(&[COLOR_BUFFER_BIT])])
    });
    list.add("basics.triangles", |s| {
        s.rect([3, 5, 20, 9], 0.0);
        s.rect([12, 10, 17, 19], 0.0);
    });
    list.add("basics.viewport", |s| {
        for rect in [[3, 5, 10, 20], [16, 2, 14, 6], [20, 20, 2, 2]] {
            s.viewport(rect);
            s.rect([0, 0, rect[2], rect[3]], 0.0);
        }
    });
    list.add("basics.uniform", |s| {
        s.program(Shader::both("uniform vec4 u;", "u", |it| it.uniform("u")));
        for cell in cells(1, 4) {
            let colour = s.colour();
            s.uniform("u", colour);
            s.in_both_stages(cell, "a vec4");
        }
    });
}

pub fn add_the_rest(list: &mut List) {
    primitives::add(list);
    window::add(list);
    attributes::add(list);
    buffers::add(list);
    uniforms::add(list);
    blending::add(list);
    depth::add(list);
    variables::add(list);
    stencil::add(list);
    textures::add(list);
    units::add(list);
    filters::add(list);
    mipmaps::add(list);
    cubes::add(list);
    lookups::add(list);
    framebuffers::add(list);
    programs::add(list);
    precision::add(list);
    order::add(list);
    surfaces::add(list);
}
