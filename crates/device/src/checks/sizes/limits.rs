//! As much of each thing as the driver claims to have, all in use at once.

use glam::Vec4Swizzles;

use super::*;
use crate::checks::model::{Fragment, Range};

/// A compiler may keep a few vectors for its own constants.
const SPARE_VECTORS: i32 = 8;

/// Shows elements from all over an array of as many vectors as a stage claims.
fn uniforms(s: &mut Script, is_vertex: bool) {
    let limit =
        if is_vertex { "MAX_VERTEX_UNIFORM_VECTORS" } else { "MAX_FRAGMENT_UNIFORM_VECTORS" };
    let count = s.facts.limit(limit).min(4096) - SPARE_VECTORS;
    let weights = if is_vertex { "value" } else { "shade" };
    let shown =
        [count - 1, count / 2 + 1, count * 3 / 4, count / 4 + 3].map(|at| format!("u[{at}]"));
    let terms =
        shown.iter().enumerate().map(|(at, element)| format!("{weights}[{at}] * {element}"));
    let (globals, colour) =
        (format!("uniform vec4 u[{count}];"), Vec::from_iter(terms).join(" + "));
    let names = shown.clone();
    let model =
        move |it: &Fragment| (0..4).map(|at| it.value[at] * it.uniform(&names[at])).sum::<Vec4>();
    s.program(if is_vertex {
        Shader::vertex(&globals, &colour, model)
    } else {
        Shader::fragment(&globals, &colour, model)
    });
    let numbers = Vec::from_iter((0..count).flat_map(|_| s.colour().to_array()));
    s.call(Uniform(Shape::Vector(4, Form::Fv), "u".into(), numbers));
    for (at, cell) in cells(4, 2).enumerate() {
        if at >= 4 {
            let colour = s.colour();
            s.uniform(&shown[at % 4], colour);
        }
        s.note(&shown[at % 4]);
        s.fill(cell, |_| (0.0, Vec4::AXES[at % 4]));
    }
}

/// A sum in which the column of the picture picks one term, so that each shows at full strength.
fn by_column(terms: impl Iterator<Item = String>) -> String {
    let term = |(at, term)| format!("float(floor(gl_FragCoord.x) == {at}.0) * {term}");
    Vec::from_iter(terms.enumerate().map(term)).join("\n + ")
}

pub fn add(list: &mut List) {
    list.add("limit.vertex-uniforms", |s| uniforms(s, true));
    list.add("limit.fragment-uniforms", |s| uniforms(s, false));
    list.add("limit.samplers", |s| {
        let count = s.facts.limit("MAX_TEXTURE_IMAGE_UNITS").min(32) as usize;
        let last = s.facts.limit("MAX_COMBINED_TEXTURE_IMAGE_UNITS") as usize - 1;
        let colour = by_column((0..count).map(|at| format!("texture2D(images[{at}], shade.xy)")));
        s.program(Shader::fragment(
            &format!("uniform mediump sampler2D images[{count}];"),
            &colour,
            |it| {
                let sampler = format!("images[{}]", it.frag_coord.x as usize);
                it.texture_2d(&sampler, |value| value.xy(), Lod::Explicit(0.0))
            },
        ));
        // On the highest units.
        for at in 0..count {
            s.call(ActiveTexture((last - at) as u32));
            random_texture(s, 1 + at as Name, 1, 4);
            s.integer(&format!("images[{at}]"), (last - at) as i32);
        }
        show_span(s, [0, 0, count as i32, 32], 0.0, 1.0);
    });
    list.add("limit.varyings", |s| {
        // `shade` is one of them, and some GPUs take another for gl_FragCoord.
        let count = s.facts.limit("MAX_VARYING_VECTORS").min(32) - 2;
        let globals = String::from_iter((0..count).map(|at| format!("varying vec4 part{at};\n")));
        let share = |at: i32| (at * 7 % 32) as f32 / 64.0;
        let write = (0..count).map(|at| {
            format!("part{at} = value * {:?} + {:?};\n", 1.0 - share(at), 0.5 * share(at))
        });
        let read =
            format!("gl_FragColor = {};", by_column((0..count).map(|at| format!("part{at}"))));
        s.program(
            Shader::new([&globals; 2], [&String::from_iter(write), &read], move |it| {
                let share = share(it.frag_coord.x as i32);
                Some(Range::from(it.value * (1.0 - share) + 0.5 * share))
            })
            .large(),
        );
        s.allow(1.0);
        s.fill([0, 0, count, 32], |at| (0.0, Vec4::new(at.y, 1.0 - at.y, 0.0, 1.0)));
    });
    list.add("limit.attributes", |s| {
        let count = s.facts.limit("MAX_VERTEX_ATTRIBS").min(32) as u32;
        let names = Vec::from_iter((2..count).map(|at| format!("in{at}")));
        let terms =
            names.iter().zip(2..).map(|(name, at)| format!("float(value.x == {at}.0) * {name}"));
        let globals = format!("attribute vec4 {};", names.join(", "));
        let shader = Shader::vertex(&globals, &Vec::from_iter(terms).join("\n + "), |it| {
            it.attribute(&format!("in{}", it.value.x), 0)
        });
        s.program(
            names.iter().zip(2..).fold(shader, |shader, (name, at)| shader.binding(at, name)),
        );
        // The longest stride that WebGL allows.
        for at in 2..count {
            let row = s.bytes(255);
            s.buffer(ARRAY_BUFFER, at as Name, Bytes(row.0.repeat(6 * count as usize).into()));
            let pointer = Pointer::Offset(4 * at as usize);
            s.array(
                at,
                Layout { size: 4, ty: UNSIGNED_BYTE, normalized: true, stride: 255, pointer },
            );
        }
        let quads = (2..count)
            .zip(cells(8, 4))
            .flat_map(|(at, cell)| s.quad(cell, |_| (0.0, Vec4::splat(at as f32))));
        s.draw(TRIANGLES, &Vec::from_iter(quads));
    });
    list.add("limit.point-size", |s| {
        let size = s.facts.limit("ALIASED_POINT_SIZE_RANGE").min(1024) / 2 * 2;
        s.needs(size > 16, "points of more than 16 pixels");
        let target = Size::new(size as u32 + 40, size as u32 + 24);
        super::targets::large_target(s, target, RGBA);
        let statements = ["gl_PointSize = size * value.x;", "gl_FragColor = shade;"];
        s.program(
            Shader::new(["uniform float size;", ""], statements, |it| Some(it.value.into()))
                .shared(),
        );
        s.float("size", size as f32);
        let middle = Vec2::from(target.floats()) / 2.0;
        s.draw(POINTS, &[[s.at(middle.x, middle.y, 0.0), Vec4::ONE]]);
        s.call(ReadPixels(whole(target)));
    });
    list.add("limit.line-width", |s| {
        let width = (s.facts.limit("ALIASED_LINE_WIDTH_RANGE").min(63) - 1) | 1;
        s.needs(width > 5, "lines of more than 5 pixels");
        s.target(1, Size::new(32, 72), RGBA, UNSIGNED_BYTE);
        let line = s.coloured(&[[2.5, 36.5], [29.5, 36.5]]);
        s.call(LineWidth(width as f32));
        s.draw(LINES, &line);
        s.call(ReadPixels([0, 0, 32, 72]));
    });
    list.add("limit.viewport", |s| {
        let side = s.facts.limit("MAX_VIEWPORT_DIMS").min(16384);
        s.viewport([16 - side / 2, 16 - side / 2, side, side]);
        s.rect([side / 2 - 9, side / 2 - 12, 20, 17], 0.0);
    });
}
