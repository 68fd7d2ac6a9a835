//! A scene's programs, its shapes, and the ways in which their vertices reach the driver.

use glam::{Vec2, Vec4Swizzles};
use retro_gles::Size;

use super::Scene;
use super::textures::{self, UNITS};
use crate::checks::model::{Fragment, Lod, Range};
use crate::checks::pipeline::buffers::index_bytes;
use crate::checks::script::{Script, Vertex, packed};
use crate::checks::shader::Shader;
use crate::gl::Call::*;
use crate::gl::enums::*;
use crate::gl::{Bytes, Form, Layout, Name, Pointer};

pub const PROGRAMS: usize = 5;
/// The kinds of program from this one on read textures.
const TEXTURED: usize = 3;
/// How many vertices the lasting buffer has room for.
const ROOM: usize = 24;
/// The first number of each point's value, by which its size is multiplied.
const POINT_SHARE: f32 = 0.625;

/// What is known of the buffers, so that a draw sets only what it must.
#[derive(Default)]
pub struct Vertices {
    /// For vertices, and for indices.
    buffers: [Option<Name>; 2],
    /// Whether both attributes point at the first, which has `ROOM`.
    is_lasting: bool,
    /// By kind of program: the unit that its first sampler is set to.
    units: [Option<usize>; PROGRAMS],
}

/// A lookup near a texel's edge may go either way.
fn lookup(it: &Fragment, sampler: &str) -> Range {
    let near = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|way| {
        it.texture_2d(sampler, |value| value.zy() + 0.002 * Vec2::from(way), Lod::Explicit(0.0))
    });
    near.into_iter().fold(near[0], Range::or)
}

fn shader(kind: usize) -> Shader {
    type Model = fn(&Fragment) -> Option<Range>;
    const SAMPLERS: &str = "uniform mediump sampler2D image, other;";
    let (globals, vertex, fragment, model): ([&str; 2], _, _, Model) = match kind {
        0 => (["uniform vec4 tint;", ""], "shade *= tint;", "gl_FragColor = shade;", |it| {
            Some((it.value * it.uniform("tint")).into())
        }),
        1 => (
            ["", "uniform vec4 tint;"],
            "",
            "gl_FragColor = gl_FrontFacing ? shade * tint : shade.wzyx;",
            |it| {
                Some(
                    if it.front_facing { it.value * it.uniform("tint") } else { it.value.wzyx() }
                        .into(),
                )
            },
        ),
        2 => (
            ["", ""],
            "",
            "if (mod(gl_FragCoord.x + gl_FragCoord.y + 0.5, 4.0) < 1.0) discard;\ngl_FragColor = shade;",
            |it| ((it.frag_coord.x + it.frag_coord.y) % 4.0 != 0.0).then(|| it.value.into()),
        ),
        3 => (["", SAMPLERS], "", "gl_FragColor = texture2D(image, shade.zy);", |it| {
            Some(lookup(it, "image"))
        }),
        _ => (
            ["", SAMPLERS],
            "",
            "gl_FragColor = 0.75 * texture2D(image, shade.zy) + 0.25 * texture2D(other, shade.zy);",
            |it| {
                Some(
                    lookup(it, "image")
                        .map(|end| 0.75 * end)
                        .plus(lookup(it, "other").map(|end| 0.25 * end)),
                )
            },
        ),
    };
    let first = format!("uniform float size;\n{}", globals[0]);
    let vertex = format!("gl_PointSize = size * value.x;\n{vertex}");
    Shader::new([&first, globals[1]], [&vertex, fragment], model).shared()
}

pub fn program(scene: &mut Scene) {
    scene.program = scene.s.pick(&[0, 0, 1, 1, 2, 3, 3, 4]);
    match scene.programs[scene.program] {
        Some(name) => scene.s.call(UseProgram(name)),
        None => link(scene),
    }
}

/// Links the chosen program, if that is still to do.
fn link(scene: &mut Scene) {
    if scene.programs[scene.program].is_none() {
        scene.programs[scene.program] = Some(scene.s.program(shader(scene.program)));
        uniforms(scene);
    }
}

pub fn uniforms(scene: &mut Scene) {
    link(scene);
    if scene.program < 2 {
        let tint = 0.5 + 0.5 * scene.s.colour();
        scene.s.uniform("tint", tint);
    }
}

/// Sees to it that the program in use has all that it reads.
fn prepare(scene: &mut Scene) {
    link(scene);
    if scene.program >= TEXTURED {
        let (unit, other) = (scene.unit, (scene.unit + 1) % UNITS);
        textures::on_unit(scene, unit);
        if scene.program > TEXTURED {
            textures::on_unit(scene, other);
        }
        if scene.vertices.units[scene.program].replace(unit) != Some(unit) {
            scene.s.integer("image", unit as i32);
            scene.s.integer("other", other as i32);
        }
    }
}

/// Places for the vertices of `mode` in a box, in pixels from its corner.
fn outline(s: &mut Script, mode: Enum, Vec2 { x, y }: Vec2, is_wide: bool) -> Vec<Vec2> {
    let is_aligned = s.once_in(2);
    let (half, third) = ((x / 2.0).floor(), (y / 3.0).floor());
    let places = match mode {
        TRIANGLES if is_aligned => vec![(0., 0.), (x, 0.), (0., y), (0., y), (x, 0.), (x, y)],
        // One of each winding.
        TRIANGLES => vec![(0., 0.), (x, 0.), (0., y), (x, third), (2., y), (x, y)],
        TRIANGLE_STRIP => vec![(0., y), (0., 0.), (half, y), (half, 0.), (x, y), (x, 0.)],
        TRIANGLE_FAN => vec![(half, 0.), (x, 0.), (x, y), (0., y), (0., 0.)],
        POINTS => vec![(0., 0.), (x, third), (half, y), (0., y), (half, third)],
        _ if is_aligned || is_wide => vec![(0., 0.), (x, 0.), (x, y), (0., y)],
        _ => vec![(0., 0.), (x.min(y), x.min(y)), (x.min(y), 0.)],
    };
    let places = places.into_iter().map(Vec2::from);
    let mut places = match mode {
        // On quarters of a pixel, which every rasteriser holds exactly.
        TRIANGLES | TRIANGLE_STRIP | TRIANGLE_FAN if !is_aligned => Vec::from_iter(
            places
                .map(|at| at + Vec2::from([(); 2].map(|()| f32::from(s.random.i8(-3..=3)) / 4.0))),
        ),
        TRIANGLES | TRIANGLE_STRIP | TRIANGLE_FAN => places.collect(),
        _ => places.map(|at| at + 0.5).collect(),
    };
    if s.once_in(2) {
        // Mirrored, which turns the winding over.
        let width = x + f32::from(!mode.name.starts_with("TRIANGLE"));
        places.iter_mut().for_each(|at| at.x = width - at.x);
    }
    places
}

pub fn draw(scene: &mut Scene) {
    // The shape is the same whatever there is to prepare.
    let seed = scene.s.random.u64(..);
    prepare(scene);
    scene.s.random.seed(seed);
    let is_textured = scene.program >= TEXTURED;
    let modes = [TRIANGLES, TRIANGLES, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN];
    let has_area = !scene.s.once_in(3);
    let mode = scene.s.pick(if has_area {
        &modes
    } else {
        &[POINTS, POINTS, LINES, LINE_STRIP, LINE_LOOP]
    });
    // Drivers differ on wide points and lines at the viewport's edge, so those keep clear of it.
    let margin = if has_area { -2 } else { 4 };
    let room =
        Size::new((scene.viewport[2] - 2 * margin) as u32, (scene.viewport[3] - 2 * margin) as u32);
    let [left, bottom, width, height] = scene.rect_in(room, 10);
    let s = &mut *scene.s;
    let corner = Vec2::new((left + margin) as f32, (bottom + margin) as f32);
    let sides = Vec2::new(width as f32, height as f32) - f32::from(!has_area);
    let mut signed = |most: f32| most * (2.0 * s.random.f32() - 1.0);
    let (z, slope) = (signed(0.8), Vec2::new(signed(0.03), signed(0.03)));
    let (is_sloped, is_flat) =
        (has_area && s.once_in(3), s.once_in(2) || mode == POINTS && s.once_in(2));
    // Where along a line a fragment lies is known to only a pixel, which could be any texel.
    let is_flat = is_flat || is_textured && !has_area && mode != POINTS;
    let (has_perspective, colour) = (has_area && s.once_in(4), s.colour());
    let places = outline(s, mode, sides, scene.line_width > 1);
    // Vertices at one place are alike, so that the picture is smooth across a shared edge.
    let mut vertices: Vec<Vertex> = Vec::new();
    for (index, &at) in places.iter().enumerate() {
        let z = z + if is_sloped { slope.dot(at - 0.5 * sides) } else { 0.0 };
        let w = if has_perspective { s.pick(&[1.0, 1.5, 2.0]) } else { 1.0 };
        let value = if is_flat { colour } else { s.colour() };
        let value = if mode == POINTS { value.with_x(POINT_SHARE) } else { value };
        let own = [w * s.at(corner.x + at.x, corner.y + at.y, z), value];
        vertices
            .push(places[..index].iter().position(|it| *it == at).map_or(own, |it| vertices[it]));
    }
    if mode == POINTS {
        let largest = (s.facts.limit("ALIASED_POINT_SIZE_RANGE") - 1) | 1;
        let size = s.pick(&[1, 3, 5, 7]).min(largest);
        s.float("size", size as f32 / POINT_SHARE);
    }
    s.note(format!("under a draw of {mode:?}"));
    send(scene, mode, &vertices, is_flat);
}

/// Draws `vertices` in one of the ways that ES 2.0 has.
fn send(scene: &mut Scene, mode: Enum, vertices: &[Vertex], is_flat: bool) {
    let (way, mut first, count) = (scene.s.random.u8(..8), 0, vertices.len());
    let is_client = way == 4 && cfg!(not(target_arch = "wasm32"));
    let array = if is_client { 0 } else { buffer(scene, 0) };
    let elements = scene.s.once_in(2).then(|| buffer(scene, 1));
    let s = &mut *scene.s;
    let was_lasting = std::mem::replace(&mut scene.vertices.is_lasting, way < 4);
    let column = |at: usize| Vec::from_iter(vertices.iter().map(|vertex| vertex[at].to_array()));
    let (positions, values) = (Bytes::of(&column(0)), Bytes::of(&column(1)));
    match way {
        // Over what earlier draws used, with the same pointers.
        0..=3 => {
            if !was_lasting {
                let usage = s.pick(&[STATIC_DRAW, DYNAMIC_DRAW, STREAM_DRAW]);
                s.calls([
                    BindBuffer(ARRAY_BUFFER, array),
                    BufferData(ARRAY_BUFFER, 32 * ROOM, None, usage),
                ]);
                s.floats(0, 4, 32, 0);
                s.floats(1, 4, 32, 16);
            }
            first = s.pick(&[0, 0, 3, ROOM - count]);
            s.call(BufferSubData(ARRAY_BUFFER, 32 * first, packed(vertices)));
        }
        _ if is_client => {
            s.call(BindBuffer(ARRAY_BUFFER, 0));
            for (index, bytes) in [(0, positions), (1, values)] {
                let pointer = Pointer::Client(bytes);
                s.array(
                    index,
                    Layout { size: 4, ty: FLOAT, normalized: false, stride: 0, pointer },
                );
            }
        }
        5 | 6 if is_flat => {
            s.buffer(ARRAY_BUFFER, array, positions);
            s.floats(0, 4, 0, 0);
            s.calls([
                DisableVertexAttribArray(1),
                VertexAttrib(Form::Fv, 1, vertices[0][1].to_array().into()),
            ]);
        }
        5 | 6 if mode != POINTS => {
            let levels = column(1).into_iter().flatten().map(|it| (255.0 * it).round() as u8);
            s.buffer(
                ARRAY_BUFFER,
                array,
                Bytes(positions.0.iter().copied().chain(levels).collect()),
            );
            s.floats(0, 4, 0, 0);
            let pointer = Pointer::Offset(16 * count);
            s.array(1, Layout { size: 4, ty: UNSIGNED_BYTE, normalized: true, stride: 0, pointer });
        }
        _ => {
            s.buffer(ARRAY_BUFFER, array, packed(vertices));
            s.floats(0, 4, 32, 0);
            s.floats(1, 4, 32, 16);
        }
    }
    let call = if let Some(elements) = elements {
        let (ty, skipped) = (s.pick(&[UNSIGNED_BYTE, UNSIGNED_SHORT]), s.pick(&[0, 0, 3]));
        let indices = std::iter::repeat_n(0, skipped).chain(first as u32..(first + count) as u32);
        s.buffer(ELEMENT_ARRAY_BUFFER, elements, index_bytes(ty, indices));
        DrawElements(mode, count, ty, Pointer::Offset(skipped * type_size(ty)))
    } else {
        DrawArrays(mode, first, count)
    };
    // The model takes points and lines only at pixels' centres, which another viewport would move.
    scene.last_draw = mode.name.starts_with("TRIANGLE").then(|| call.clone());
    s.call(call);
}

/// The last draw once more, under whatever has changed since.
pub fn again(scene: &mut Scene) {
    if let Some(call) = scene.last_draw.clone() {
        prepare(scene);
        scene.s.call(call);
    }
}

pub fn delete_buffers(scene: &mut Scene) {
    scene.s.calls(
        scene
            .vertices
            .buffers
            .each_mut()
            .map(Option::take)
            .into_iter()
            .flatten()
            .map(DeleteBuffers),
    );
    (scene.vertices.is_lasting, scene.last_draw) = (false, None);
}

/// The buffer for vertices, or with 1 that for indices.
fn buffer(scene: &mut Scene, which: usize) -> Name {
    let name = scene.vertices.buffers[which].unwrap_or_else(|| scene.new_name());
    *scene.vertices.buffers[which].insert(name)
}
