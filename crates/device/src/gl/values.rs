//! Sets uniforms and constant attributes, through each form of call that ES 2.0 has.

use glow::HasContext;

use super::{Form, Shape};

pub fn set_uniform(
    gl: &glow::Context,
    at: Option<&glow::UniformLocation>,
    shape: Shape,
    f: &[f32],
) {
    use {Form::*, Shape::*};
    let i = Vec::from_iter(f.iter().map(|&value| value as i32));
    unsafe {
        match shape {
            Vector(1, F) => gl.uniform_1_f32(at, f[0]),
            Vector(2, F) => gl.uniform_2_f32(at, f[0], f[1]),
            Vector(3, F) => gl.uniform_3_f32(at, f[0], f[1], f[2]),
            Vector(_, F) => gl.uniform_4_f32(at, f[0], f[1], f[2], f[3]),
            Vector(1, I) => gl.uniform_1_i32(at, i[0]),
            Vector(2, I) => gl.uniform_2_i32(at, i[0], i[1]),
            Vector(3, I) => gl.uniform_3_i32(at, i[0], i[1], i[2]),
            Vector(_, I) => gl.uniform_4_i32(at, i[0], i[1], i[2], i[3]),
            Vector(1, Fv) => gl.uniform_1_f32_slice(at, f),
            Vector(2, Fv) => gl.uniform_2_f32_slice(at, f),
            Vector(3, Fv) => gl.uniform_3_f32_slice(at, f),
            Vector(_, Fv) => gl.uniform_4_f32_slice(at, f),
            Vector(1, Iv) => gl.uniform_1_i32_slice(at, &i),
            Vector(2, Iv) => gl.uniform_2_i32_slice(at, &i),
            Vector(3, Iv) => gl.uniform_3_i32_slice(at, &i),
            Vector(_, Iv) => gl.uniform_4_i32_slice(at, &i),
            Matrix(2) => gl.uniform_matrix_2_f32_slice(at, false, f),
            Matrix(3) => gl.uniform_matrix_3_f32_slice(at, false, f),
            Matrix(_) => gl.uniform_matrix_4_f32_slice(at, false, f),
        }
    }
}

pub fn set_attribute(gl: &glow::Context, form: Form, index: u32, values: &[f32]) {
    unsafe {
        match (form, values) {
            (Form::F, &[x]) => gl.vertex_attrib_1_f32(index, x),
            (Form::F, &[x, y]) => gl.vertex_attrib_2_f32(index, x, y),
            (Form::F, &[x, y, z]) => gl.vertex_attrib_3_f32(index, x, y, z),
            (Form::F, &[x, y, z, w]) => gl.vertex_attrib_4_f32(index, x, y, z, w),
            (_, [_]) => gl.vertex_attrib_1_f32_slice(index, values),
            (_, [_, _]) => gl.vertex_attrib_2_f32_slice(index, values),
            (_, [_, _, _]) => gl.vertex_attrib_3_f32_slice(index, values),
            _ => gl.vertex_attrib_4_f32_slice(index, &values[..4]),
        }
    }
}
