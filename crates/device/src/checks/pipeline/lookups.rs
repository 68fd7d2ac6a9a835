//! Each of the language's functions that read a texture, in both stages.

use super::cubes::{SAMPLER_CUBE, cube, show_faces, towards};
use super::mipmaps::{at_each_lod, mipmapped};
use super::textures::*;
use super::*;

/// A form of a 2D lookup: its name, its call, and what it makes of the value.
type Lookup = (&'static str, &'static str, fn(Vec4) -> Vec2, fn(Vec4) -> Lod);

/// Cells that each have one value throughout, as a lookup in the vertex shader needs.
fn flat_cells(s: &mut Script, value: impl Fn(&mut Script, i32) -> Vec4) {
    let quad = |(at, cell)| {
        let value = value(s, at);
        s.quad(cell, |_| (0.0, value))
    };
    let vertices = Vec::from_iter((0..).zip(cells(8, 8)).flat_map(quad));
    s.draw(TRIANGLES, &vertices);
}

/// A texel's centre in a texture of 32, so that it is clear of the edges in each smaller level too.
fn any_centre(s: &mut Script) -> Vec2 {
    Vec2::from([(); 2].map(|()| (s.random.u8(..32) as f32 + 0.5) / 32.0))
}

pub fn add(list: &mut List) {
    let (plain, by_z, by_w) = (|v: Vec4| v.xy(), |v: Vec4| v.xy() / v.z, |v: Vec4| v.xy() / v.w);
    let in_fragments: [Lookup; 6] = [
        ("proj-vec3", "texture2DProj(image, shade.xyz)", by_z, |_| Lod::Bias(0.0)),
        ("proj-vec4", "texture2DProj(image, shade)", by_w, |_| Lod::Bias(0.0)),
        ("bias", "texture2D(image, shade.xy, shade.z)", plain, |v| Lod::Bias(v.z)),
        ("proj-vec3-bias", "texture2DProj(image, shade.xyz, shade.w)", by_z, |v| Lod::Bias(v.w)),
        ("proj-vec4-bias", "texture2DProj(image, shade, -shade.z)", by_w, |v| Lod::Bias(-v.z)),
        ("lod-extension", "texture2DLodEXT(image, shade.xy, shade.z)", plain, |v| {
            Lod::Explicit(v.z)
        }),
    ];
    for (name, call, place, lod) in in_fragments {
        list.add(format!("lookup.{name}"), move |s| {
            let mut shader = Shader::fragment(SAMPLER_2D, call, move |it| {
                if name == "proj-vec4-bias" && it.has(Flaw::ProjectedBias) {
                    return Range::ANY;
                }
                it.texture_2d("image", place, lod(it.value))
            });
            if call.contains("EXT") {
                s.needs_extension("EXT_shader_texture_lod");
                shader = shader.enabling("EXT_shader_texture_lod");
            }
            s.program(shader);
            if name.ends_with("vec3") || name.ends_with("vec4") {
                random_texture(s, 1, 8, 8);
                return s.fill(WHOLE, |at| (0.0, at.extend(1.0 + at.x).extend(2.0 - at.y)));
            }
            mipmapped(s, NEAREST_MIPMAP_NEAREST, SIZE);
            at_each_lod(s, SIZE, Vec2::new(2.0, -1.0));
        });
    }
    list.add("lookup.cube-bias", |s| {
        let model = |it: &Fragment| it.texture_cube("image", Lod::Bias(it.value.w));
        s.program(Shader::fragment(SAMPLER_CUBE, "textureCube(image, shade.xyz, shade.w)", model));
        cube(s, 32, true);
        show_faces(s, Vec2::new(0.5, 0.0), 2.0);
    });
    list.add("lookup.dependent-in-a-function", |s| {
        let globals = format!("{SAMPLER_2D}\nvec4 at(mediump sampler2D from, vec2 place) {{ return texture2D(from, place); }}");
        s.program(Shader::fragment(&globals, "at(image, at(image, shade.xy).zw)", |it| {
            let first = it.texture_2d("image", |value| value.xy(), Lod::Bias(0.0));
            let second = |place: Vec4| it.texture_2d("image", |_| place.zw(), Lod::Bias(0.0));
            let near = first.loosened(Vec4::ONE);
            if first.low == first.high { second(near.low).or(second(near.high)) } else { Range::ANY }
        }));
        random_texture(s, 1, 4, 4);
        show_span(s, WHOLE, 0.0, 1.0);
    });
    // Neighbouring pixels take other ways, so the texture has no levels to choose from.
    list.add("lookup.in-a-loop-and-a-branch", |s| {
        let statements = "vec4 sum = vec4(0.0);\n\
            for (int i = 0; i < 4; i++) {\n\
                if (float(i) > shade.z) break;\n\
                if (shade.w > 0.5) sum += texture2D(image, shade.xy + 0.03125 * float(i)); else sum += texture2D(image, shade.yx).wzyx;\n\
            }\ngl_FragColor = 0.25 * sum;";
        s.program(Shader::new(["", SAMPLER_2D], ["", statements], |it| {
            let term = |turn: u8| match it.value.w > 0.5 {
                true => it.texture_2d("image", |v| v.xy() + f32::from(turn) / 32.0, Lod::Bias(0.0)),
                false => it.texture_2d("image", |v| v.yx(), Lod::Bias(0.0)).map(Vec4::wzyx),
            };
            Some((1..=it.value.z as u8).map(term).fold(term(0), Range::plus).map(|end| 0.25 * end))
        }));
        random_texture(s, 1, 32, 32);
        s.allow(1.0);
        flat_cells(s, |s, at| any_centre(s).extend((at % 4) as f32 + 0.5).extend((at % 3 % 2) as f32));
    });
    // The value's z is the level and one divisor; its w is the other.
    let in_vertices: [Lookup; 6] = [
        ("vertex", "texture2D(image, value.xy)", plain, |_| Lod::Explicit(0.0)),
        ("vertex-proj-vec3", "texture2DProj(image, value.xyz)", by_z, |_| Lod::Explicit(0.0)),
        ("vertex-proj-vec4", "texture2DProj(image, value)", by_w, |_| Lod::Explicit(0.0)),
        ("vertex-lod", "texture2DLod(image, value.xy, value.z)", plain, |v| Lod::Explicit(v.z)),
        ("vertex-proj-vec3-lod", "texture2DProjLod(image, value.xyz, value.w)", by_z, |v| {
            Lod::Explicit(v.w)
        }),
        ("vertex-proj-vec4-lod", "texture2DProjLod(image, value, value.z)", by_w, |v| {
            Lod::Explicit(v.z)
        }),
    ];
    let needs_units = |s: &mut Script| {
        s.needs(s.facts.limit("MAX_VERTEX_TEXTURE_IMAGE_UNITS") > 0, "vertex textures")
    };
    for (name, call, place, lod) in in_vertices {
        list.add(format!("lookup.{name}"), move |s| {
            needs_units(s);
            s.program(Shader::vertex(SAMPLER_2D, call, move |it| {
                it.texture_2d("image", place, lod(it.value))
            }));
            match name.ends_with("lod") {
                true => mipmapped(s, NEAREST_MIPMAP_NEAREST, SIZE),
                false => random_texture(s, 1, 32, 32),
            }
            flat_cells(s, |s, at| {
                let rest = Vec4::new(1.0, 1.0, (1 + at % 4) as f32, (1 + at / 4 % 3) as f32);
                (any_centre(s) / place(rest)).extend(rest.z).extend(rest.w)
            });
        });
    }
    for (name, call, has_levels) in [
        ("vertex-cube", "textureCube(image, value.xyz)", false),
        ("vertex-cube-lod", "textureCubeLod(image, value.xyz, value.w)", true),
    ] {
        list.add(format!("lookup.{name}"), move |s| {
            needs_units(s);
            s.program(Shader::vertex(SAMPLER_CUBE, call, |it| {
                it.texture_cube("image", Lod::Explicit(it.value.w))
            }));
            cube(s, 32, has_levels);
            flat_cells(s, |s, at| {
                towards(at as usize % 6, 2.0 * any_centre(s) - 1.0).extend((at / 16) as f32)
            });
        });
    }
}
