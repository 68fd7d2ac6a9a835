//! State that must last through other calls, and draws that are still pending when those come.

use super::textures::{BASE, SAMPLER_2D, random_texture, upload, upload_part};
use super::*;

const OTHER: Name = 20;
const BUFFERS: &[Enum] = &[COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT, STENCIL_BUFFER_BIT];

fn shader() -> Shader {
    let globals = format!("{SAMPLER_2D}\nuniform vec4 tint;");
    Shader::fragment(&globals, "texture2D(image, shade.xy) * tint", |it| {
        it.texture_2d("image", |value| value.xy(), Lod::Bias(0.0))
            .map(|end| end * it.uniform("tint"))
    })
    .shared()
}

/// Sets every state to something that shows, and draws before `event` and after it.
fn across(s: &mut Script, event: fn(&mut Script)) {
    s.target(OTHER, Size::new(48, 16), RGBA, UNSIGNED_BYTE);
    s.back_to_main();
    s.depth_and_stencil(1, SIZE);
    s.calls([CheckFramebufferStatus, ClearDepthf(0.4), ClearStencil(3), Clear(BUFFERS)]);
    s.calls([
        Enable(SCISSOR_TEST),
        Scissor([12, 0, 4, 32]),
        ClearStencil(9),
        Clear(&[STENCIL_BUFFER_BIT]),
    ]);
    let spare = s.program(Shader::plain());
    assert_eq!((spare, s.program(shader())), (1, 2), "the events name them so");
    s.call(ActiveTexture(1));
    random_texture(s, 2, 4, 4);
    s.integer("image", 1);
    s.uniform("tint", Vec4::new(1.0, 0.75, 0.5, 0.875));
    s.viewport([2, 1, 28, 30]);
    s.calls([
        Scissor([5, 3, 23, 26]),
        ColorMask([true, true, false, true]),
        DepthRangef(0.25, 0.75),
    ]);
    s.calls([
        Enable(BLEND),
        BlendColor([0.9, 0.6, 0.3, 0.7]),
        BlendEquationSeparate(FUNC_ADD, FUNC_SUBTRACT),
    ]);
    s.calls([
        BlendFuncSeparate([CONSTANT_COLOR, SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA]),
        Enable(CULL_FACE),
    ]);
    s.calls([
        CullFace(FRONT),
        FrontFace(CW),
        Enable(DEPTH_TEST),
        DepthFunc(GREATER),
        DepthMask(false),
    ]);
    s.calls([Enable(STENCIL_TEST), StencilFunc(GREATER, 5, 0xff), StencilOp([KEEP, KEEP, INCR])]);
    s.calls([Enable(POLYGON_OFFSET_FILL), PolygonOffset(3.0, 0.0)]);
    // Each draw has a culled part. They overlap until the stencil has counted up, and slope through the depth.
    let mut vertices = Vec::new();
    for bottom in [0, 6, 12] {
        vertices.extend(
            s.quad([0, bottom, 28, 18], |at| (0.5 - 1.2 * at.x, at.extend(0.0).extend(1.0))),
        );
        vertices.extend(s.quad([0, bottom, 8, 18], |_| (0.9, Vec4::splat(0.4))).iter().rev());
    }
    s.arrays(&vertices);
    s.buffer(ELEMENT_ARRAY_BUFFER, 3, Bytes::of(&Vec::from_iter(0..36_u16)));
    s.note("the draw before");
    s.call(DrawArrays(TRIANGLES, 0, 12));
    event(s);
    s.note("the first draw after");
    s.call(DrawElements(TRIANGLES, 12, UNSIGNED_SHORT, Pointer::Offset(24)));
    event(s);
    s.note("the second draw after");
    s.call(DrawArrays(TRIANGLES, 24, 12));
}

/// Runs `work` with another texture bound, on a unit that the draws do not read.
fn on_another_unit(s: &mut Script, work: impl FnOnce(&mut Script)) {
    s.call(ActiveTexture(0));
    random_texture(s, 7, 8, 8);
    work(s);
    s.call(ActiveTexture(1));
}

pub fn add(list: &mut List) {
    type Event = (&'static str, fn(&mut Script));
    let events: [Event; _] = [
        ("nothing", |_| {}),
        ("a-flush", |s| s.call(Flush)),
        ("a-finish", |s| s.call(Finish)),
        ("a-read", |s| s.call(ReadPixels(WHOLE))),
        ("a-clear", |s| s.call(Clear(&[COLOR_BUFFER_BIT]))),
        ("a-masked-clear-of-depth", |s| s.calls([ClearDepthf(1.0), Clear(&[DEPTH_BUFFER_BIT])])),
        ("another-framebuffer", |s| s.calls([BindFramebuffer(OTHER), BindFramebuffer(MAIN)])),
        ("a-draw-elsewhere", |s| {
            s.calls([BindFramebuffer(OTHER), Clear(BUFFERS), DrawArrays(TRIANGLES, 0, 12)]);
            s.calls([ReadPixels([0, 0, 48, 16]), BindFramebuffer(MAIN)]);
        }),
        ("a-deleted-framebuffer", |s| {
            s.calls([
                BindFramebuffer(8),
                FramebufferTexture2D(COLOR_ATTACHMENT0, TEXTURE_2D, OTHER),
            ]);
            s.calls([DrawArrays(TRIANGLES, 0, 12), DeleteFramebuffers(8), BindFramebuffer(OTHER)]);
            s.calls([ReadPixels([0, 0, 48, 16]), BindFramebuffer(MAIN)]);
        }),
        ("an-attachment", |s| {
            s.calls([0, MAIN].map(|name| FramebufferTexture2D(COLOR_ATTACHMENT0, TEXTURE_2D, name)))
        }),
        ("another-program", |s| s.calls([UseProgram(1), UseProgram(2)])),
        ("a-link", |s| s.link(9, Shader::fragment("", "shade.yxzw", |it| it.value.yxzw()))),
        ("an-upload", |s| upload_part(s, BASE, [0, 1, 4, 2], RGBA, UNSIGNED_BYTE)),
        ("a-new-image", |s| upload(s, BASE, Size::new(4, 4), RGBA, UNSIGNED_BYTE)),
        ("a-copy", |s| s.call(CopyTexSubImage2D(BASE, [0, 0], [8, 4, 4, 3]))),
        ("generated-mipmaps", |s| on_another_unit(s, |s| s.call(GenerateMipmap(TEXTURE_2D)))),
        ("a-deleted-texture", |s| {
            s.call(DeleteTextures(2));
            random_texture(s, 2, 4, 4);
        }),
        ("a-deleted-buffer", |s| {
            s.buffer(ARRAY_BUFFER, 6, Bytes::of(&[0.0_f32; 64]));
            s.call(DeleteBuffers(6));
        }),
        ("switches", |s| {
            let states =
                [BLEND, CULL_FACE, DEPTH_TEST, POLYGON_OFFSET_FILL, SCISSOR_TEST, STENCIL_TEST];
            s.calls(states.map(Disable).into_iter().chain(states.map(Enable)));
        }),
    ];
    for (name, event) in events {
        list.add(format!("order.across-{name}"), move |s| {
            s.features.push("all states at once");
            across(s, event)
        });
    }
    // Drivers put clears off, and merge them. Each cell has one pair of clears of some buffers.
    list.add("order.clears-in-a-row", |s| {
        const COLOUR: Enum = COLOR_BUFFER_BIT;
        const DEPTH: Enum = DEPTH_BUFFER_BIT;
        const STENCIL: Enum = STENCIL_BUFFER_BIT;
        let sets: [&[Enum]; 7] = [
            &[COLOUR],
            &[DEPTH],
            &[STENCIL],
            &[COLOUR, DEPTH],
            &[COLOUR, STENCIL],
            &[DEPTH, STENCIL],
            BUFFERS,
        ];
        s.depth_and_stencil(1, SIZE);
        s.calls([CheckFramebufferStatus, ClearDepthf(0.9), Clear(BUFFERS)]);
        // None of these has any say in a clear.
        s.calls([BLEND, CULL_FACE, DEPTH_TEST, STENCIL_TEST, SCISSOR_TEST].map(Enable));
        s.calls([BlendFunc(ONE, ONE), DepthFunc(NEVER), StencilFunc(NEVER, 0, 0xff)]);
        for (at, cell) in cells(7, 7).enumerate() {
            s.call(Scissor(cell));
            for (buffers, depth, value) in [(sets[at / 7], 0.6, 1), (sets[at % 7], 0.3, 2)] {
                let colour = 0.25 * s.colour();
                s.calls([
                    ClearColor(colour.into()),
                    ClearDepthf(depth),
                    ClearStencil(value),
                    Clear(buffers),
                ]);
            }
        }
        s.calls([Disable(SCISSOR_TEST), Disable(STENCIL_TEST), DepthFunc(LESS), DepthMask(false)]);
        s.note("where red rises with the depth, and green with the stencil value");
        for z in [-0.1, 0.5] {
            s.fill(WHOLE, |_| (z, 0.25 * Vec4::X));
        }
        s.calls([Disable(DEPTH_TEST), Enable(STENCIL_TEST)]);
        for reference in [1, 2] {
            s.call(StencilFunc(LEQUAL, reference, 0xff));
            s.fill(WHOLE, |_| (0.0, 0.25 * Vec4::Y));
        }
    });
    list.add("order.mipmaps-of-a-pending-draw", |s| {
        s.target(1, SIZE, RGBA, UNSIGNED_BYTE);
        for cell in [[0, 0, 8, 8], [16, 8, 4, 4], [8, 16, 8, 8]] {
            s.calls([BindTexture(TEXTURE_2D, 0), BindFramebuffer(1)]);
            s.viewport(WHOLE);
            s.program(Shader::plain());
            s.draw_chequer(2, 2);
            s.back_to_main();
            s.calls([BindTexture(TEXTURE_2D, 1), GenerateMipmap(TEXTURE_2D)]);
            s.filters(TEXTURE_2D, NEAREST_MIPMAP_NEAREST, NEAREST);
            super::textures::show(s, cell);
        }
    });
}
