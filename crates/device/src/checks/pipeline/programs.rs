//! The lives of program objects, and calls that must be refused.

use super::textures::{BASE, random_texture, show};
use super::*;

fn times(factor: f32) -> Shader {
    let colour = format!("shade * {factor:?} + u");
    Shader::fragment("uniform vec4 u;", &colour, move |it| it.value * factor + it.uniform("u"))
}

pub fn add(list: &mut List) {
    // Linking puts the new code to use at once, and the uniforms back to zero.
    list.add("program.linked-again", |s| {
        let program = s.program(times(0.5));
        s.uniform("u", Vec4::splat(0.4));
        s.rect([0, 0, 16, 32], 0.0);
        s.link(program, times(0.75));
        s.rect([16, 0, 16, 32], 0.0);
    });
    list.add("program.outlives-its-shaders", |s| {
        let program = s.program(times(0.5));
        s.call(DetachShader(program));
        s.draw_chequer(2, 2);
    });
    list.add("program.deleted-while-in-use", |s| {
        let program = s.program(times(0.5));
        s.call(DeleteProgram(program));
        s.draw_chequer(2, 2);
    });
    list.add("program.source-in-pieces", |s| {
        s.needs_native();
        s.program(times(0.5).in_pieces());
        s.draw_chequer(2, 2);
    });

    let refused = |call, error| Refused(Box::new(call), error);
    list.add("error.invalid-enum", move |s| {
        s.draw_chequer(4, 1);
        s.calls([Enable(BLEND), BlendFunc(ONE, ONE)]);
        s.calls(
            [BlendFunc(ZERO, KEEP), BlendEquation(KEEP), DrawArrays(KEEP, 0, 6)]
                .map(|it| refused(it, INVALID_ENUM)),
        );
        s.draw_chequer(1, 4);
    });
    list.add("error.invalid-value", move |s| {
        random_texture(s, 1, 4, 4);
        let bytes = s.bytes(256);
        s.call(refused(
            TexSubImage2D(BASE, [2, 2, 4, 4], RGBA, UNSIGNED_BYTE, bytes.clone()),
            INVALID_VALUE,
        ));
        s.call(refused(Viewport([4, 4, -1, 8]), INVALID_VALUE));
        show(s, [0, 0, 32, 16]);
        s.arrays(&s.quad([0, 16, 32, 16], |at| (0.0, at.extend(0.0).extend(1.0))));
        s.calls([
            refused(BufferSubData(ARRAY_BUFFER, 32, bytes), INVALID_VALUE),
            DrawArrays(TRIANGLES, 0, 6),
        ]);
    });
    list.add("error.invalid-operation", move |s| {
        s.program(times(0.5));
        s.uniform("u", Vec4::splat(0.4));
        let shapes = [Shape::Vector(3, Form::F), Shape::Vector(4, Form::I), Shape::Matrix(2)];
        s.calls(
            shapes
                .map(|shape| refused(Uniform(shape, "u".into(), vec![0.0; 4]), INVALID_OPERATION)),
        );
        s.draw_chequer(2, 2);
    });
    list.add("error.incomplete-framebuffer", move |s| {
        s.rect([4, 4, 8, 8], 0.0);
        s.call(BindFramebuffer(1));
        let calls = [Clear(&[COLOR_BUFFER_BIT]), DrawArrays(TRIANGLES, 0, 6)];
        s.calls(calls.map(|call| refused(call, INVALID_FRAMEBUFFER_OPERATION)));
        s.back_to_main();
    });
}
