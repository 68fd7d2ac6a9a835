//! Long draws, many draws, many objects, and data far into a buffer.

use super::*;
use crate::checks::pipeline::buffers::index_bytes;

/// The numbers of vertices at which a driver may cut a long draw.
const SEAMS: [usize; 10] = [256, 1024, 4096, 8192, 16_384, 32_768, 49_152, 65_532, 65_544, 99_996];
const SIZE: Size = Size::new(64, 64);

/// `count` vertices, of which only the twelve around each seam make primitives with any extent.
fn around_seams(s: &mut Script, mode: Enum, count: usize) -> Vec<Vertex> {
    let seams =
        Vec::from_iter(SEAMS.into_iter().filter(|&seam| seam + 6 < count).chain([count - 6]));
    let group = match mode {
        TRIANGLES => 3,
        LINES => 2,
        _ => 1,
    };
    let mut vertices: Vec<Vertex> = Vec::new();
    if mode == TRIANGLE_FAN {
        vertices.push([s.at(0.0, 0.0, 0.0), s.colour()]);
    }
    for (row, seam) in seams.into_iter().enumerate() {
        let (start, y) = ((seam - 6) / group * group, 2.0 + 5.0 * row as f32);
        let place = |at: usize| {
            let (along, back) =
                (at as f32, if row % 2 == 0 { at as f32 } else { 11.0 - at as f32 });
            match mode {
                TRIANGLES => [
                    2.0 + 15.0 * (at / 3) as f32 + 13.0 * f32::from(at % 3 == 1),
                    y + 4.0 * f32::from(at % 3 == 2),
                ],
                TRIANGLE_STRIP => {
                    [2.0 + 12.0 * (at / 2) as f32, y + 4.0 * f32::from(at.is_multiple_of(2))]
                }
                // Up the right side, and then along the top.
                TRIANGLE_FAN => match 12.0 * row as f32 + along {
                    step if step < 64.0 => [64.0, step],
                    step => [128.0 - step, 64.0],
                },
                // To and fro, so that the way from one row to the next is straight up.
                _ => [3.5 + 5.0 * back, y + 0.5],
            }
        };
        let real = s.coloured(&Vec::from_iter((0..12).map(place)));
        // A strip repeats the vertices on both sides of a gap, and the others wait at the last one.
        let last = *vertices.last().unwrap_or(&real[0]);
        vertices.resize(
            start.max(vertices.len()),
            if mode == POINTS { [s.at(-9.0, -9.0, 0.0), Vec4::ONE] } else { last },
        );
        if mode == TRIANGLE_STRIP
            && let [.., before, gap] = &mut vertices[..]
            && before == gap
        {
            *gap = real[0];
        }
        vertices.extend(real);
    }
    vertices.truncate(count);
    if mode == LINE_LOOP {
        // The loop closes down the left side.
        let y = vertices[count - 1][0].y;
        vertices[count - 1][0] = vertices[0][0].with_y(y);
    }
    vertices
}

fn long_draw(s: &mut Script, mode: Enum, count: usize) {
    s.features.push("long draws");
    s.target(1, SIZE, RGBA, UNSIGNED_BYTE);
    let statements = ["gl_PointSize = 1.0;", "gl_FragColor = shade;"];
    s.program(Shader::new(["", ""], statements, |it| Some(it.value.into())).shared());
    // A strip that is cut at an odd place turns over.
    s.calls((mode == TRIANGLE_STRIP).then_some(Enable(CULL_FACE)));
    let vertices = around_seams(s, mode, count);
    s.note(format!("in {count} vertices"));
    s.arrays(&vertices);
    s.calls([DrawArrays(mode, 0, count), ReadPixels(whole(SIZE)), Clear(&[COLOR_BUFFER_BIT])]);
    s.note(format!("in {count} indices"));
    let mut distinct: Vec<Vertex> = Vec::new();
    let indices = Vec::from_iter(vertices.iter().map(|vertex| {
        distinct.extend((distinct.last() != Some(vertex)).then_some(vertex));
        distinct.len() as u32 - 1
    }));
    s.arrays(&distinct);
    s.buffer(ELEMENT_ARRAY_BUFFER, 1, index_bytes(UNSIGNED_SHORT, indices.into_iter()));
    s.calls([
        DrawElements(mode, count, UNSIGNED_SHORT, Pointer::Offset(0)),
        ReadPixels(whole(SIZE)),
    ]);
}

/// Puts `bytes` at each of `offsets` in turn, in a buffer that is otherwise unset, and draws.
fn far_in(s: &mut Script, target: Enum, mut draw: impl FnMut(&mut Script, usize, usize)) {
    const OFFSETS: [usize; 4] = [40_000, 70_000, 1_100_000, 17_000_000];
    s.features.push("large buffers");
    s.calls([BindBuffer(target, 1), BufferData(target, OFFSETS[3] + 4096, None, DYNAMIC_DRAW)]);
    for (row, offset) in OFFSETS.into_iter().enumerate() {
        s.note(format!("from byte {offset} of a buffer"));
        draw(s, 24 * row, offset);
    }
}

pub fn add(list: &mut List) {
    for mode in [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN, POINTS, LINES, LINE_STRIP, LINE_LOOP] {
        // Some drivers are known to fail on the longer fans and loops.
        if matches!(mode, TRIANGLE_FAN | LINE_LOOP) {
            list.add(format!("count.{mode:?}"), move |s| long_draw(s, mode, 65_520));
        }
        list.add(format!("count.{mode:?}-past-16-bits"), move |s| long_draw(s, mode, 100_020));
    }
    list.add("count.first-vertex", |s| {
        s.any_program();
        let chequer = s.chequer(4, 4);
        s.calls([
            BindBuffer(ARRAY_BUFFER, 1),
            BufferData(ARRAY_BUFFER, 32 * 200_100, None, STATIC_DRAW),
        ]);
        s.floats(0, 4, 32, 0);
        s.floats(1, 4, 32, 16);
        for (first, row) in [32_760, 65_526, 65_600, 200_000].into_iter().zip(chequer.chunks(24)) {
            s.note(format!("from vertex {first}"));
            s.calls([
                BufferSubData(ARRAY_BUFFER, 32 * first, packed(row)),
                DrawArrays(TRIANGLES, first, 24),
            ]);
        }
    });
    list.add("count.attributes-far-into-a-buffer", |s| {
        s.any_program();
        let chequer = s.chequer(4, 4);
        far_in(s, ARRAY_BUFFER, |s, first, offset| {
            s.call(BufferSubData(ARRAY_BUFFER, offset, packed(&chequer[first..][..24])));
            s.floats(0, 4, 32, offset);
            s.floats(1, 4, 32, offset + 16);
            s.call(DrawArrays(TRIANGLES, 0, 24));
        });
    });
    list.add("count.indices-far-into-a-buffer", |s| {
        s.any_program();
        let chequer = s.chequer(4, 4);
        s.arrays(&chequer);
        far_in(s, ELEMENT_ARRAY_BUFFER, |s, first, offset| {
            let ty = if first % 48 == 0 { UNSIGNED_BYTE } else { UNSIGNED_SHORT };
            s.call(BufferSubData(
                ELEMENT_ARRAY_BUFFER,
                offset,
                index_bytes(ty, first as u32..first as u32 + 24),
            ));
            s.call(DrawElements(TRIANGLES, 24, ty, Pointer::Offset(offset)));
        });
    });
    list.add("count.large-update-of-a-buffer", |s| {
        s.any_program();
        for column in [0, 1] {
            let mut vertices = vec![[Vec4::W; 2]; 40_000];
            for (cell, first) in
                s.chequer(2, 4).chunks(6).skip(column).step_by(2).zip([0, 2100, 33_000, 39_994])
            {
                vertices[first..][..6].copy_from_slice(cell);
            }
            match column {
                0 => s.arrays(&vertices),
                _ => s.call(BufferSubData(ARRAY_BUFFER, 0, packed(&vertices))),
            }
            s.calls([0, 2100, 33_000, 39_994].map(|first| DrawArrays(TRIANGLES, first, 6)));
        }
    });
    // A Raspberry Pi cuts a frame at 7,920 draws. Depth and blending must carry on past that.
    list.add("count.ten-thousand-draws", |s| {
        let size = Size::new(100, 100);
        s.target(1, size, RGBA, UNSIGNED_BYTE);
        s.sized_renderbuffer(1, DEPTH_ATTACHMENT, DEPTH_COMPONENT16, size);
        s.calls([
            Clear(&[DEPTH_BUFFER_BIT]),
            Enable(DEPTH_TEST),
            Enable(BLEND),
            BlendFunc(SRC_ALPHA, ONE_MINUS_SRC_ALPHA),
        ]);
        s.program(Shader::fragment("uniform vec4 u;", "u", |it| it.uniform("u")).shared());
        s.uniform("u", Vec4::ONE);
        s.rect([10, 0, 3, 100], -0.5);
        s.viewport([0, 0, 1, 1]);
        s.arrays(&s.quad([0, 0, 1, 1], |_| (0.0, Vec4::ONE)));
        for (x, y) in size.positions() {
            let colour = s.colour().with_w(0.75);
            s.uniform("u", colour);
            s.calls([Viewport([x as i32, y as i32, 1, 1]), DrawArrays(TRIANGLES, 0, 6)]);
        }
        s.call(ReadPixels(whole(size)));
    });
    list.add("count.updates-between-draws", |s| {
        random_texture(s, 1, 1, 1);
        show(s, WHOLE);
        s.call(Enable(SCISSOR_TEST));
        for cell in cells(32, 32) {
            s.call(Scissor(cell));
            if (cell[0] + cell[1]) % 4 == 0 {
                let colour = s.colour();
                s.calls([ClearColor(colour.into()), Clear(&[COLOR_BUFFER_BIT])]);
                continue;
            }
            upload_part(s, BASE, [0, 0, 1, 1], RGBA, UNSIGNED_BYTE);
            let quad = s.quad(cell, |_| (0.0, Vec4::splat(0.5)));
            s.calls([BufferSubData(ARRAY_BUFFER, 0, packed(&quad)), DrawArrays(TRIANGLES, 0, 6)]);
        }
    });
    list.add("count.textures-and-buffers", |s| {
        let named = || (MAIN + 1..).zip(cells(32, 32));
        for (name, cell) in named() {
            random_texture(s, name, 1, 1);
            s.buffer(ARRAY_BUFFER, name, packed(&s.quad(cell, |_| (0.0, Vec4::splat(0.5)))));
        }
        sampling(s);
        for (name, _) in named() {
            s.calls([BindTexture(TEXTURE_2D, name), BindBuffer(ARRAY_BUFFER, name)]);
            s.floats(0, 4, 32, 0);
            s.floats(1, 4, 32, 16);
            s.call(DrawArrays(TRIANGLES, 0, 6));
        }
    });
    list.add("count.framebuffers", |s| {
        let named = || (MAIN + 1..).zip(cells(16, 8));
        for (name, _) in named() {
            s.target(name, Size::new(2, 2), RGBA, UNSIGNED_BYTE);
            s.rect([0, 0, 1, 2], 0.0);
        }
        s.back_to_main();
        sampling(s);
        for (name, cell) in named() {
            s.call(BindTexture(TEXTURE_2D, name));
            show_span(s, cell, 0.0, 1.0);
        }
    });
}
