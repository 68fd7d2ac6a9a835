//! How a vertex shader's inputs are fetched.

use super::*;

/// The attributes `in1` to `in4` have that many components. The value weighs them.
const BY_SIZE: [&str; 4] = ["in1", "in2", "in3", "in4"];

fn four_sizes() -> Shader {
    let globals = "attribute highp vec4 in1, in2, in3, in4;\nuniform highp vec4 centre, gain;";
    let sum = "value.x * in1 + value.y * in2 + value.z * in3 + value.w * in4";
    let shader = Shader::vertex(globals, &format!("({sum} - centre) * gain + 0.5"), |it| {
        let sum: Vec4 = (0..4).map(|at| it.value[at] * it.attribute(BY_SIZE[at], 0)).sum();
        (sum - it.uniform("centre")) * it.uniform("gain") + 0.5
    });
    (2..).zip(BY_SIZE).fold(shader, |shader, (at, name)| shader.binding(at, name)).shared()
}

/// Four cells across `row`, one for each of the four attributes.
fn weighing_cells(s: &Script, [_, bottom, _, height]: Rect) -> Vec<Vertex> {
    (0..4)
        .flat_map(|at| s.quad([8 * at, bottom, 8, height], |_| (0.0, Vec4::AXES[at as usize])))
        .collect()
}

fn stored(ty: Enum, number: i32) -> Vec<u8> {
    match ty {
        BYTE | UNSIGNED_BYTE => vec![number as u8],
        SHORT | UNSIGNED_SHORT => (number as u16).to_ne_bytes().into(),
        FIXED => number.to_ne_bytes().into(),
        HALF_FLOAT_OES => half::f16::from_f32(number as f32).to_ne_bytes().into(),
        _ => (number as f32).to_ne_bytes().into(),
    }
}

/// Rows of numbers over the type's whole range, and close-ups of its two ends and of zero.
fn of_type(s: &mut Script, ty: Enum, normalized: bool, [least, most]: [i32; 2]) {
    s.program(four_sizes());
    let unit = match ty {
        FIXED => 1.0 / 65536.0,
        _ if normalized => 1.0 / most as f32,
        _ => 1.0,
    };
    let near = |middle: i32| [(middle - 6).max(least), (middle + 6).min(most)];
    let spans = [[least, most], [least, most], near(most), near(least), near(0), near(most / 2)];
    // Far from zero, a close-up of fixed point would ask for more than five digits, which have their own check.
    let spans = if ty == FIXED { &[[least, most], near(0), [65_000, 66_000]][..] } else { &spans };
    for (row, &[low, high]) in cells(1, 8).zip(spans) {
        let vertices = weighing_cells(s, row);
        let mut bytes = Vec::new();
        for _ in 0..4 {
            let numbers = [(); 4].map(|()| stored(ty, s.random.i32(low..=high))).concat();
            bytes.extend(numbers.repeat(6));
        }
        s.arrays(&vertices);
        s.buffer(ARRAY_BUFFER, 1, Bytes(bytes.into()));
        for size in 1..=4 {
            let (stride, pointer) = (4 * type_size(ty), Pointer::Offset(0));
            s.array(1 + size as u32, Layout { size, ty, normalized, stride, pointer });
        }
        let gain = 0.8 / (high - low) as f32;
        s.uniform("centre", Vec4::splat(unit * low.midpoint(high) as f32));
        s.uniform("gain", Vec4::splat(gain / unit));
        // ES 3.0 maps signed numbers so that 0 is exact, and a driver of both may do that here too.
        let apart =
            if normalized && least < 0 { (most - low) as f32 / (2 * most) as f32 } else { 0.0 };
        s.allow(1.0 + 255.0 * gain * apart);
        s.note(format!("numbers from {low} to {high}, with 1 to 4 components from left to right"));
        s.call(DrawArrays(TRIANGLES, 0, vertices.len()));
    }
}

/// Draws with the value from `layout`, out of a buffer that `bytes` makes of the vertices' colours.
fn laid_out(s: &mut Script, layout: Layout, bytes: impl Fn(Vec4) -> Vec<u8>) {
    let vertices = s.chequer(4, 2);
    let Pointer::Offset(offset) = layout.pointer else { unreachable!("it is a buffer's layout") };
    let mut all = vec![0x55; offset];
    for &[_, colour] in &vertices {
        let end = all.len() + layout.stride;
        all.extend(bytes(colour));
        all.resize(end.max(all.len()), 0x55);
    }
    s.any_program();
    s.arrays(&vertices);
    s.buffer(ARRAY_BUFFER, 1, Bytes(all.into()));
    s.array(1, layout);
    s.call(DrawArrays(TRIANGLES, 0, vertices.len()));
}

/// Gives the attribute at `location` a colour for each cell of a chequer of `count` cells.
fn own_colours(s: &mut Script, location: u32, count: usize) {
    let colours = Vec::from_iter((0..count).flat_map(|_| [s.colour().to_array(); 6]));
    s.buffer(ARRAY_BUFFER, location as Name, Bytes::of(&colours));
    s.floats(location, 4, 0, 0);
}

pub fn add(list: &mut List) {
    let floats = |colour: Vec4| Bytes::of(&colour.to_array()).0.to_vec();
    let layout = |size, ty, stride, offset| Layout {
        size,
        ty,
        normalized: ty != FLOAT,
        stride,
        pointer: Pointer::Offset(offset),
    };
    for (name, stride, offset) in
        [("tight", 0, 0), ("stride", 20, 0), ("offset", 16, 1028), ("long-stride", 252, 4)]
    {
        list.add(format!("attribute.{name}"), move |s| {
            laid_out(s, layout(4, FLOAT, stride, offset), floats)
        });
    }
    for size in 1..=3 {
        list.add(format!("attribute.size-{size}"), move |s| {
            laid_out(s, layout(size, FLOAT, 0, 0), |colour| floats(colour)[..4 * size].into());
        });
    }
    for (ty, range) in [
        (FLOAT, [-1000, 1000]),
        (BYTE, [-128, 127]),
        (UNSIGNED_BYTE, [0, 255]),
        (SHORT, [-32768, 32767]),
        (UNSIGNED_SHORT, [0, 65535]),
        (FIXED, [-300_000, 300_000]),
        (HALF_FLOAT_OES, [-1000, 1000]),
    ] {
        list.add(format!("attribute.{ty:?}"), move |s| {
            match ty {
                FIXED => s.needs_native(),
                HALF_FLOAT_OES => s.needs_extension("OES_vertex_half_float"),
                _ => {}
            }
            of_type(s, ty, false, range);
        });
        if type_size(ty) <= 2 && ty != HALF_FLOAT_OES {
            list.add(format!("attribute.normalized-{ty:?}"), move |s| {
                s.features.push("normalized attributes");
                of_type(s, ty, true, range);
            });
        }
    }
    // The specification asks for about one part in 100,000.
    list.add("attribute.fixed-to-five-digits", |s| {
        const NUMBER: f32 = 16384.0;
        s.needs_native();
        s.program(four_sizes());
        s.arrays(&weighing_cells(s, WHOLE));
        s.buffer(ARRAY_BUFFER, 1, Bytes::of(&[(NUMBER * 65536.0) as i32; 4 * 24]));
        for index in 2..6 {
            let pointer = Pointer::Offset(0);
            s.array(index, Layout { size: 4, ty: FIXED, normalized: false, stride: 0, pointer });
        }
        s.uniform("centre", Vec4::splat(NUMBER));
        s.uniform("gain", Vec4::splat(0.5));
        s.allow(0.5 * 255.0 * NUMBER * 1e-5);
        s.note("a half, plus half of the attribute's distance from 16,384");
        s.call(DrawArrays(TRIANGLES, 0, 24));
    });
    for (name, stride, offset) in [("tight-bytes", 0, 0), ("unaligned-bytes", 5, 1)] {
        list.add(format!("attribute.{name}"), move |s| {
            s.features.push("normalized attributes");
            let bytes =
                |colour: Vec4| (255.0 * colour.xyz()).to_array().map(|level| level as u8).into();
            laid_out(s, layout(3, UNSIGNED_BYTE, stride, offset), bytes);
        });
    }
    for (form, size) in
        [Form::F, Form::Fv].into_iter().flat_map(|form| (1..=4).map(move |it| (form, it)))
    {
        list.add(format!("attribute.constant-{size}{form}"), move |s| {
            // The array is still there, but switched off.
            s.draw_chequer(4, 1);
            s.call(DisableVertexAttribArray(1));
            for first in [0, 6, 12] {
                let colour = s.colour().to_array();
                s.calls([
                    VertexAttrib(form, 1, colour[..size].into()),
                    DrawArrays(TRIANGLES, first, 6),
                ]);
            }
        });
    }
    list.add("attribute.enabled-again", |s| {
        s.draw_chequer(4, 1);
        s.calls([DisableVertexAttribArray(1), VertexAttrib(Form::F, 1, vec![1.0; 4])]);
        s.calls([
            DrawArrays(TRIANGLES, 0, 24),
            EnableVertexAttribArray(1),
            DrawArrays(TRIANGLES, 6, 12),
        ]);
    });
    list.add("attribute.bound-location", |s| {
        s.program(
            Shader::fragment("", "shade", |it| it.value).binding(5, "position").binding(0, "value"),
        );
        let vertices = s.chequer(2, 2);
        s.buffer(ARRAY_BUFFER, 1, packed(&vertices));
        s.floats(5, 4, 32, 0);
        s.floats(0, 4, 32, 16);
        s.call(DrawArrays(TRIANGLES, 0, vertices.len()));
    });
    list.add("attribute.narrow-types", |s| {
        let globals = "attribute float one;\nattribute vec2 two;\nattribute vec3 three;";
        let shader =
            Shader::vertex(globals, "0.5 * vec4(one, three) + 0.5 * vec4(two, two)", |it| {
                let [one, two, three] = ["one", "two", "three"].map(|name| it.attribute(name, 0));
                0.5 * three.wxyz().with_x(one.x) + 0.5 * two.xyxy()
            });
        s.program(shader.binding(2, "one").binding(3, "two").binding(4, "three"));
        (2..5).for_each(|location| own_colours(s, location, 4));
        s.draw_chequer(2, 2);
    });
    for size in 2..=4_u32 {
        list.add(format!("attribute.mat{size}"), move |s| {
            let swizzle = ["xy", "xyz", "xyzw"][size as usize - 2];
            let colour = format!("vec4(m * value.{swizzle}{})", ", 0.0".repeat(4 - size as usize));
            let shader = Shader::vertex(&format!("attribute mat{size} m;"), &colour, move |it| {
                let sum: Vec4 =
                    (0..size).map(|at| it.value[at as usize] * it.attribute("m", at)).sum();
                sum * Vec4::from([0, 1, 2, 3].map(|row| f32::from(row < size)))
            });
            s.program(shader.binding(2, "m"));
            (2..2 + size).for_each(|location| own_colours(s, location, 4));
            s.draw(TRIANGLES, &weighing_cells(s, WHOLE));
        });
    }
    list.add("attribute.as-many-as-claimed", |s| {
        let locations = 2..s.facts.limit("MAX_VERTEX_ATTRIBS").min(16) as u32;
        let names = Vec::from_iter(locations.clone().map(|at| format!("in{at}")));
        let (globals, weight) =
            (format!("attribute vec4 {};", names.join(", ")), 1.0 / names.len() as f32);
        let (colour, summed) = (format!("({}) * {weight:?}", names.join(" + ")), names.clone());
        let shader = Shader::vertex(&globals, &colour, move |it| {
            weight * summed.iter().map(|name| it.attribute(name, 0)).sum::<Vec4>()
        });
        s.program(
            locations
                .clone()
                .zip(&names)
                .fold(shader, |shader, (at, name)| shader.binding(at, name)),
        );
        locations.for_each(|location| own_colours(s, location, 16));
        s.allow(2.0);
        s.draw_chequer(4, 4);
    });
}
