//! Which pixels points, lines and triangles cover, and what is interpolated over them.

use super::*;

/// Points of `size` times the first component of their value.
pub fn points(s: &mut Script, size: f32, colour: &str, model: fn(&Fragment) -> Vec4) {
    let statements = ["gl_PointSize = size * value.x;", &format!("gl_FragColor = {colour};")];
    s.program(
        Shader::new(["uniform float size;", ""], statements, move |it| Some(model(it).into()))
            .shared(),
    );
    s.float("size", size);
}

/// Two vertices that are not drawn, then `places`: as arrays on the left, by indices on the right.
fn both_ways(s: &mut Script, mode: Enum, places: &[[f32; 2]]) {
    s.any_program();
    s.viewport([0, 0, 16, 32]);
    let mut vertices = s.coloured(&[&[[1.5, 30.5], [14.5, 30.5]], places].concat());
    s.note("by glDrawArrays");
    s.arrays(&vertices);
    s.call(DrawArrays(mode, 2, places.len()));

    s.note("by glDrawElements");
    vertices.reverse();
    s.arrays(&vertices);
    s.viewport([16, 0, 16, 32]);
    let indices = Vec::from_iter((0..places.len() as u16).rev());
    s.buffer(ELEMENT_ARRAY_BUFFER, 1, Bytes::of(&indices));
    s.call(DrawElements(mode, places.len(), UNSIGNED_SHORT, Pointer::Offset(0)));
}

/// A triangle with a colour at each of these positions in clip space.
fn clipped(s: &mut Script, corners: [[f32; 4]; 3]) {
    let vertices = corners.map(|corner| [Vec4::from(corner), s.colour()]);
    s.draw(TRIANGLES, &vertices);
}

pub fn add(list: &mut List) {
    list.add("raster.interpolation", |s| {
        let vertices = s.coloured(&[[1.0, 2.0], [31.0, 7.0], [9.0, 30.0]]);
        s.draw(TRIANGLES, &vertices);
    });
    // A vertex that is left over draws nothing.
    const ZIGZAG: [[f32; 2]; 7] =
        [[1., 1.], [15., 2.], [2., 9.], [14., 12.], [1., 19.], [15., 22.], [3., 29.]];
    const FAN: [[f32; 2]; 6] = [[2., 14.], [3., 1.], [14., 4.], [15., 15.], [12., 27.], [1., 29.]];
    const PATH: [[f32; 2]; 7] = [
        [2.5, 2.5],
        [13.5, 2.5],
        [13.5, 12.5],
        [6.5, 19.5],
        [13.5, 26.5],
        [2.5, 26.5],
        [2.5, 14.5],
    ];
    for (mode, places) in [
        (TRIANGLES, &ZIGZAG[..]),
        (TRIANGLE_STRIP, &ZIGZAG),
        (TRIANGLE_FAN, &FAN),
        (LINES, &PATH),
        (LINE_STRIP, &PATH),
        (LINE_LOOP, &PATH),
    ] {
        list.add(format!("primitive.{mode:?}"), move |s| both_ways(s, mode, places));
    }
    list.add("primitive.points", |s| {
        points(s, 1.0, "shade", |it| it.value);
        let vertices = s.coloured(&PATH);
        s.draw(
            POINTS,
            &Vec::from_iter(vertices.iter().map(|&[at, value]| [at, value.with_x(1.0)])),
        );
        let indices = Bytes::of(&[5_u16, 0, 3]);
        s.viewport([16, 0, 32, 32]);
        s.buffer(ELEMENT_ARRAY_BUFFER, 1, indices);
        s.call(DrawElements(POINTS, 3, UNSIGNED_SHORT, Pointer::Offset(0)));
    });
    list.add("primitive.point-size", |s| {
        let largest = s.facts.limit("ALIASED_POINT_SIZE_RANGE").min(16) as f32;
        s.needs(largest >= 2.0, "points of more than a pixel");
        points(s, 16.0, "shade", |it| it.value);
        let sizes = [(2.0, 3.0, 3.0), (3.0, 9.5, 3.5), (7.0, 20.5, 6.5), (16.0, 12.0, 22.0)];
        let vertices = sizes
            .map(|(size, x, y)| [s.at(x, y, 0.0), s.colour().with_x(largest.min(size) / 16.0)]);
        s.draw(POINTS, &vertices);
    });
    list.add("primitive.line-width", |s| {
        let widest = s.facts.limit("ALIASED_LINE_WIDTH_RANGE");
        s.needs(widest >= 3, "wide lines");
        for (width, places) in [
            (3, [[2.5, 4.5], [29.5, 4.5]]),
            (2, [[4.0, 9.5], [4.0, 29.5]]),
            (5, [[14.5, 29.5], [14.5, 11.5]]),
            (1, [[26.5, 9.5], [26.5, 29.5]]),
        ] {
            let vertices = s.coloured(&places);
            s.call(LineWidth(width.min(widest) as f32));
            s.draw(LINES, &vertices);
        }
    });
    list.add("primitive.degenerate", |s| {
        let mut vertices = s.coloured(&ZIGZAG);
        vertices.splice(3..3, [vertices[2], vertices[3]]);
        s.draw(TRIANGLE_STRIP, &vertices);
        s.calls([
            DrawArrays(TRIANGLES, 0, 0),
            DrawArrays(TRIANGLES, 0, 2),
            DrawArrays(LINES, 0, 1),
        ]);
    });
    list.add("raster.subpixels", |s| {
        for (cell, inset) in cells(2, 2).zip([0.3, 0.7, 1.3, 1.7]) {
            let (colour, [x, y]) = (s.colour(), [0, 1].map(|axis| cell[axis] as f32 + inset));
            let corners = [[x, y], [x + 12.0, y], [x, y + 12.0], [x + 12.0, y + 12.0]];
            s.draw(TRIANGLE_STRIP, &corners.map(|[x, y]| [s.at(x, y, 0.0), colour]));
        }
    });
    list.add("raster.perspective", |s| {
        clipped(s, [[-0.9, -0.9, 0.0, 1.0], [3.6, -3.2, 0.0, 4.0], [0.1, 0.45, 0.0, 0.5]]);
    });
    list.add("clip.sides", |s| {
        s.viewport([4, 6, 22, 20]);
        clipped(s, [[-1.6, -0.4, 0.0, 1.0], [0.7, -1.9, 0.0, 1.0], [1.4, 1.7, 0.0, 1.0]]);
    });
    list.add("clip.huge-triangle", |s| {
        clipped(
            s,
            [[-300.0, -300.0, 0.0, 1.0], [900.0, -300.0, 0.0, 1.0], [-300.0, 900.0, 0.0, 1.0]],
        );
    });
    for (plane, z) in [("near", -2.5), ("far", 2.5)] {
        list.add(format!("clip.{plane}"), move |s| {
            clipped(s, [[-0.9, -0.9, 0.0, 1.0], [0.9, -0.8, -0.3 * z, 1.0], [0.1, 0.9, z, 1.0]]);
            s.rect([0, 24, 8, 8], 0.44 * z);
            s.rect([24, 24, 8, 8], 0.38 * z);
        });
    }
    list.add("clip.behind-the-eye", |s| {
        clipped(s, [[-1.6, -0.6, 1.0, 2.0], [1.4, -0.2, 1.0, 2.0], [0.1, -1.0, -2.0, -0.5]]);
        clipped(s, [[0.9, -0.2, 0.0, -1.0], [-0.9, -0.2, 0.0, -1.0], [0.0, -0.9, 0.0, -1.0]]);
    });
    list.add("clip.points", |s| {
        points(s, 1.0, "shade", |it| it.value);
        let along = [-1.5, -0.9, 0.9, 1.5].map(|z| [s.at(16.5 + 10.0 * z, 9.5, z), Vec4::ONE]);
        s.draw(POINTS, &along);
    });
}
