//! What can be drawn to, and changes between framebuffers.

use super::cubes::{cube_sampling, show_faces};
use super::depth::with_depth;
use super::textures::{BASE, show};
use super::*;

/// Makes the second framebuffer, with a renderbuffer of `format` for its colour.
fn colour_renderbuffer(s: &mut Script, format: Enum) {
    s.call(BindFramebuffer(2));
    s.renderbuffer(2, COLOR_ATTACHMENT0, format);
    s.start(SIZE);
}

/// With alphas that one bit can hold.
fn pattern(s: &mut Script) {
    let mut vertices = s.chequer(8, 8);
    vertices.truncate(6 * 56);
    vertices.iter_mut().for_each(|[_, colour]| colour.w = if colour.w < 0.5 { -1.0 } else { 2.0 });
    s.draw(TRIANGLES, &vertices);
}

pub fn add(list: &mut List) {
    list.add("framebuffer.drawn-then-sampled", |s| {
        s.target(1, Size::new(16, 8), RGBA, UNSIGNED_BYTE);
        for cell in cells(2, 2) {
            s.calls([BindTexture(TEXTURE_2D, 0), BindFramebuffer(1)]);
            s.viewport([0, 0, 16, 8]);
            s.program(Shader::plain());
            s.rect([cell[0] / 3 + 1, cell[1] / 5, 7, 4], 0.0);
            s.back_to_main();
            s.call(BindTexture(TEXTURE_2D, 1));
            show(s, cell);
        }
    });
    list.add("framebuffer.contents-survive-a-switch", |s| {
        s.target(1, SIZE, RGBA, UNSIGNED_BYTE);
        for cell in cells(2, 2) {
            s.call(BindFramebuffer(1));
            s.rect(WHOLE, 0.0);
            s.back_to_main();
            s.rect(cell, 0.0);
        }
        s.call(DeleteFramebuffers(1));
    });
    list.add("framebuffer.attached-anew", |s| {
        s.target(1, SIZE, RGBA, UNSIGNED_BYTE);
        s.rect([0, 0, 20, 20], 0.0);
        s.call(FramebufferTexture2D(COLOR_ATTACHMENT0, TEXTURE_2D, MAIN));
        s.rect([12, 12, 20, 20], 0.0);
        s.back_to_main();
        s.call(BindTexture(TEXTURE_2D, 1));
        show(s, [0, 24, 8, 8]);
    });
    list.add("framebuffer.texture-resized", |s| {
        s.rect(WHOLE, 0.0);
        let size = Size::new(45, 37);
        s.calls([BindTexture(TEXTURE_2D, MAIN), TexImage2D(BASE, size, RGBA, UNSIGNED_BYTE, None)]);
        s.start(size);
        s.rect([9, 7, 35, 29], 0.0);
        s.call(ReadPixels([0, 0, 45, 37]));
    });
    for (name, [width, height]) in [("wide", [1, 0]), ("tall", [0, 1])] {
        list.add(format!("framebuffer.as-{name}-as-claimed"), move |s| {
            let side = s.facts.largest_target().min(4096);
            let [width, height] =
                [width, height].map(|is_long| if is_long == 1 { side } else { 8 });
            s.target(1, Size::new(width as u32, height as u32), RGBA, UNSIGNED_BYTE);
            s.rect([width - 6, height - 7, 5, 4], 0.0);
            s.call(ReadPixels([width - 8, height - 8, 8, 8]));
        });
    }
    for (format, ty) in [
        (RGB, UNSIGNED_BYTE),
        (RGB, UNSIGNED_SHORT_5_6_5),
        (RGBA, UNSIGNED_SHORT_4_4_4_4),
        (RGBA, UNSIGNED_SHORT_5_5_5_1),
    ] {
        let name = if ty == UNSIGNED_BYTE { format } else { ty };
        list.add(format!("framebuffer.texture-{name:?}"), move |s| {
            s.target(1, SIZE, format, ty);
            pattern(s);
        });
    }
    for format in [RGBA4, RGB5_A1, RGB565, RGB8_OES, RGBA8_OES] {
        list.add(format!("framebuffer.renderbuffer-{format:?}"), move |s| {
            if format.name.ends_with("OES") {
                s.needs_extension("OES_rgb8_rgba8");
            }
            colour_renderbuffer(s, format);
            pattern(s);
        });
    }
    list.add("framebuffer.missing-alpha-blends-as-one", |s| {
        colour_renderbuffer(s, RGB565);
        s.fill(WHOLE, |_| (0.0, Vec4::new(0.9, 0.5, 0.1, 0.0)));
        s.calls([Enable(BLEND), BlendFunc(DST_ALPHA, ONE_MINUS_DST_ALPHA)]);
        s.draw_chequer(4, 4);
    });
    list.add("framebuffer.cube-faces", |s| {
        let size = Size::new(8, 8);
        s.new_texture(1, TEXTURE_CUBE_MAP);
        s.calls(CUBE_FACES.map(|face| TexImage2D((face, 0), size, RGBA, UNSIGNED_BYTE, None)));
        s.call(BindFramebuffer(1));
        for face in CUBE_FACES {
            s.call(FramebufferTexture2D(COLOR_ATTACHMENT0, face, 1));
            s.start(size);
            s.rect([0, 2, 6, 6], 0.0);
        }
        s.back_to_main();
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.9), 0.0);
    });
    list.add("framebuffer.shared-depth", |s| {
        with_depth(s, DEPTH_COMPONENT16);
        s.target(1, SIZE, RGBA, UNSIGNED_BYTE);
        s.call(FramebufferRenderbuffer(DEPTH_ATTACHMENT, 1));
        s.rect([4, 8, 16, 16], -0.5);
        s.back_to_main();
        s.rect(WHOLE, 0.0);
    });
    for (name, is_deleted) in [("detached", false), ("deleted", true)] {
        list.add(format!("framebuffer.depth-{name}"), move |s| {
            with_depth(s, DEPTH_COMPONENT16);
            s.rect(WHOLE, -0.5);
            s.call(if is_deleted {
                DeleteRenderbuffers(1)
            } else {
                FramebufferRenderbuffer(DEPTH_ATTACHMENT, 0)
            });
            s.rect([4, 8, 16, 16], 0.5);
        });
    }
    list.add("framebuffer.depth-texture", |s| {
        s.needs_extension("OES_depth_texture");
        s.target(1, SIZE, RGBA, UNSIGNED_BYTE);
        s.new_texture(2, TEXTURE_2D);
        s.calls([
            TexImage2D(BASE, SIZE, DEPTH_COMPONENT, UNSIGNED_SHORT, None),
            BindTexture(TEXTURE_2D, 0),
        ]);
        s.calls([FramebufferTexture2D(DEPTH_ATTACHMENT, TEXTURE_2D, 2), CheckFramebufferStatus]);
        s.calls([Clear(&[DEPTH_BUFFER_BIT]), Enable(DEPTH_TEST)]);
        cells(4, 1).zip([-0.6, 0.2, 0.7]).for_each(|(cell, z)| s.rect(cell, z));
        s.back_to_main();
        s.call(BindTexture(TEXTURE_2D, 2));
        show(s, WHOLE);
    });
}
