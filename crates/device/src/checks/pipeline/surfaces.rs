//! EGL's configurations and contexts, the framebuffer that a surface brings, and multisampling.
//!
//! A pbuffer stands for the window. Like one, it is framebuffer 0, which many drivers keep upside down.

use super::textures::{BASE, random_texture, show, upload_part};
use super::*;
use crate::checks::script::Step;
use crate::gl::{self, Config};

const RGBA8: [i32; 4] = [8; 4];
const PLAIN: Config = Config { colour: RGBA8, depth: 0, stencil: 0, samples: 0 };
const DEEP: Config = Config { depth: 16, stencil: 8, ..PLAIN };
/// Not square, so that a driver which turns it over must know its height.
const SURFACE: Size = Size::new(40, 36);

/// Makes a context current, with its surface cleared.
fn context(s: &mut Script, name: Name, config: Config, shares: Name) {
    s.needs_native();
    if name == 1 {
        s.steps.clear();
    }
    s.call(Egl(gl::Egl::CreateContext { name, config, size: SURFACE, shares }));
    s.calls([Egl(gl::Egl::MakeCurrent(name)), Disable(DITHER)]);
    s.start(SURFACE);
    s.program(Shader::plain());
    s.viewport(WHOLE);
}

/// Draws that show which way up the surface is, and each buffer that it has.
fn exercise(s: &mut Script, Config { depth, stencil, .. }: Config) {
    s.calls([ClearDepthf(0.75), ClearStencil(1), Clear(&[DEPTH_BUFFER_BIT, STENCIL_BUFFER_BIT])]);
    s.rect([2, 3, 20, 11], 0.0);
    s.calls([Enable(SCISSOR_TEST), Scissor([9, 17, 28, 14]), ClearColor([0.9, 0.7, 0.1, 0.5])]);
    s.calls([
        ClearStencil(2),
        Clear(&[COLOR_BUFFER_BIT, STENCIL_BUFFER_BIT]),
        Scissor([0, 1, 29, 29]),
    ]);
    s.calls((depth > 0).then_some(Enable(DEPTH_TEST)));
    s.rect([4, 8, 8, 24], -0.5);
    s.calls([Enable(CULL_FACE), Enable(BLEND), BlendFunc(SRC_ALPHA, ONE_MINUS_SRC_ALPHA)]);
    s.calls(
        (stencil > 0)
            .then_some([Enable(STENCIL_TEST), StencilFunc(EQUAL, 1, 0xff)])
            .into_iter()
            .flatten(),
    );
    s.rect([0, 12, 32, 10], 0.25);
    s.back_rect([16, 0, 16, 8], 0.0);
    s.call(ReadPixels([1, 2, 38, 33]));
}

/// Says that each sample in `rect` is now of this grey. How a driver combines unlike samples is not
/// specified, and llvmpipe takes just one.
fn expect(s: &mut Script, rect: Rect, level: f32, why: &str) {
    s.note(why);
    s.steps.push(Step::Expect(rect, Range::from(Vec4::splat(level)).loosened(Vec4::splat(2.0))));
}

fn multisampled(s: &mut Script) {
    context(s, 1, Config { samples: 4, ..PLAIN }, 0);
    s.calls([ClearColor([0.0; 4]), Clear(&[COLOR_BUFFER_BIT]), Enable(BLEND), BlendFunc(ONE, ONE)]);
}

pub fn add(list: &mut List) {
    for (name, config) in [
        ("rgba8888", PLAIN),
        ("rgba8888-depth-stencil", DEEP),
        ("rgb888-depth-stencil", Config { colour: [8, 8, 8, 0], ..DEEP }),
        ("rgb565-depth", Config { colour: [5, 6, 5, 0], depth: 16, ..PLAIN }),
    ] {
        list.add(format!("egl.config-{name}"), move |s| {
            context(s, 1, config, 0);
            exercise(s, config);
        });
    }
    list.add("window.variables", |s| {
        context(s, 1, PLAIN, 0);
        let colour = "vec4(gl_FragCoord.xy * 0.03125, float(gl_FrontFacing), shade.y)";
        s.program(Shader::fragment("", colour, |it| {
            (it.frag_coord / 32.0).with_z(f32::from(it.front_facing)).with_w(it.value.y)
        }));
        s.viewport([3, 5, 24, 26]);
        s.fill([0, 0, 12, 26], |at| (0.0, Vec4::splat(at.y)));
        s.back_rect([12, 4, 12, 20], 0.0);
    });
    list.add("window.missing-alpha-blends-as-one", |s| {
        context(s, 1, Config { colour: [8, 8, 8, 0], ..PLAIN }, 0);
        s.rect([0, 0, 16, 32], 0.0);
        s.calls([Enable(BLEND), BlendFunc(SRC_ALPHA, ONE_MINUS_DST_ALPHA)]);
        s.draw_chequer(1, 4);
    });
    list.add("window.copies-and-framebuffers", |s| {
        context(s, 1, PLAIN, 0);
        s.draw_chequer(4, 8);
        s.new_texture(1, TEXTURE_2D);
        s.calls([
            CopyTexImage2D(BASE, RGBA, [5, 9, 16, 16]),
            CopyTexSubImage2D(BASE, [2, 1], [20, 2, 8, 6]),
        ]);
        s.target(2, SIZE, RGBA, UNSIGNED_BYTE);
        s.calls([
            Enable(SCISSOR_TEST),
            Scissor([2, 4, 28, 21]),
            Enable(CULL_FACE),
            BindTexture(TEXTURE_2D, 1),
        ]);
        show(s, WHOLE);
        // Deleting the bound framebuffer binds the surface's.
        s.calls([DeleteFramebuffers(2), BindTexture(TEXTURE_2D, 2)]);
        show(s, WHOLE);
        s.call(Egl(gl::Egl::SwapBuffers));
    });
    for samples in [2, 4, 8] {
        let config = Config { samples, ..DEEP };
        list.add(format!("multisample.{samples}-samples"), move |s| {
            context(s, 1, config, 0);
            exercise(s, config);
        });
    }
    list.add("multisample.edges", |s| {
        multisampled(s);
        let places = [0.0, 6.25, 12.5, 19.75, 32.0];
        for [left, right] in places.array_windows().copied() {
            let corners = [[left, 0.0], [right, 0.0], [left, 32.0], [right, 32.0]];
            s.draw(TRIANGLE_STRIP, &corners.map(|[x, y]| [s.at(x, y, 0.0), Vec4::splat(0.4)]));
        }
        expect(
            s,
            WHOLE,
            0.4,
            "under rectangles that meet within pixels, and so draw each sample once",
        );
    });
    list.add("multisample.coverage", |s| {
        multisampled(s);
        s.call(Enable(SAMPLE_COVERAGE));
        let settings: [(&[(f32, bool)], _); _] = [
            (&[(0.0, false)], 0.0),
            (&[(1.0, false)], 0.4),
            (&[(0.0, true)], 0.4),
            (&[(1.0, true)], 0.0),
            (&[(0.5, false), (0.5, true)], 0.4),
            (&[(0.25, true), (0.25, false)], 0.4),
        ];
        for (cell, (draws, level)) in cells(4, 2).zip(settings) {
            for &(value, inverts) in draws {
                s.call(SampleCoverage(value, inverts));
                s.fill(cell, |_| (0.0, Vec4::splat(0.4)));
            }
            expect(s, cell, level, &format!("under glSampleCoverage of {draws:?}"));
        }
    });
    list.add("multisample.alpha-to-coverage", |s| {
        multisampled(s);
        s.call(Enable(SAMPLE_ALPHA_TO_COVERAGE));
        for (cell, alpha) in cells(2, 1).zip([0.0, 1.0]) {
            s.fill(cell, |_| (0.0, Vec4::ONE.with_w(alpha)));
            expect(s, cell, alpha, &format!("under white with an alpha of {alpha}"));
        }
    });
    list.add("egl.shared-objects", |s| {
        context(s, 1, PLAIN, 0);
        random_texture(s, 1, 4, 4);
        show(s, WHOLE);
        s.call(Finish);
        context(s, 2, PLAIN, 1);
        s.note("with the texture, the buffer and the program of the first context");
        s.calls([UseProgram(2), BindTexture(TEXTURE_2D, 1), BindBuffer(ARRAY_BUFFER, MAIN)]);
        s.floats(0, 4, 32, 0);
        s.floats(1, 4, 32, 16);
        s.calls([DrawArrays(TRIANGLES, 0, 6), ReadPixels(WHOLE)]);
        upload_part(s, BASE, [1, 0, 3, 2], RGBA, UNSIGNED_BYTE);
        // A change is sure to show in another context once it is finished, and the object is bound again.
        s.calls([Finish, Egl(gl::Egl::MakeCurrent(1)), Egl(gl::Egl::DestroyContext(2))]);
        s.note("after the second context has changed the texture, and gone");
        s.calls([BindTexture(TEXTURE_2D, 1), DrawArrays(TRIANGLES, 0, 6)]);
    });
    list.add("egl.each-context-has-its-own-state", |s| {
        context(s, 1, PLAIN, 0);
        s.calls([
            Enable(SCISSOR_TEST),
            Scissor([3, 6, 20, 22]),
            ColorMask([true, false, true, true]),
        ]);
        s.calls([Enable(BLEND), BlendFunc(ONE, ONE)]);
        s.draw_chequer(2, 1);
        context(s, 2, PLAIN, 0);
        let vertices = s.chequer(1, 4);
        s.buffer(ARRAY_BUFFER, 1, packed(&vertices));
        s.floats(0, 4, 32, 0);
        s.floats(1, 4, 32, 16);
        s.calls([
            DrawArrays(TRIANGLES, 0, 18),
            Egl(gl::Egl::MakeCurrent(1)),
            DrawArrays(TRIANGLES, 0, 6),
        ]);
        s.calls([ReadPixels(WHOLE), Egl(gl::Egl::MakeCurrent(2)), DrawArrays(TRIANGLES, 18, 6)]);
    });
    list.add("egl.context-made-again", |s| {
        for name in 1..=2 {
            context(s, name, PLAIN, 0);
            s.calls((name > 1).then_some(Egl(gl::Egl::DestroyContext(name - 1))));
            // The driver gives the objects the numbers that the last context's had.
            s.helpers_buffer = MAIN + name;
            random_texture(s, name, 4, 4);
            show(s, [name as i32, 2, 28, 24]);
            s.call(ReadPixels(WHOLE));
        }
    });
}
