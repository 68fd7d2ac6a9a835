//! Getting texels out of a texture: units, wraps, filters, mipmaps and cube maps.

use glam::Vec3;

use super::textures::*;
use super::*;

pub const SAMPLER_2D: &str = "uniform mediump sampler2D image;";
pub const SAMPLER_CUBE: &str = "uniform mediump samplerCube image;";

/// Random texels in each level of one face.
fn upload_levels(s: &mut Script, face: Enum, size: Size) {
    s.features.push("mipmaps");
    for level in 0..=size.longest().ilog2() {
        upload(
            s,
            (face, level as i32),
            size.map(|side| (side >> level).max(1)),
            RGBA,
            UNSIGNED_BYTE,
        );
    }
}

pub fn mipmapped(s: &mut Script, filter: Enum, size: Size) {
    s.new_texture(1, TEXTURE_2D);
    s.wraps(TEXTURE_2D, REPEAT, REPEAT);
    s.filters(TEXTURE_2D, filter, if filter.name.starts_with("LINEAR") { LINEAR } else { NEAREST });
    upload_levels(s, TEXTURE_2D, size);
}

/// Strips of a texture of `size` at each level of detail: s along x below, and t along y above.
pub fn at_each_lod(s: &mut Script, size: Size, extra: Vec2) {
    let texels = Vec2::from(size.floats());
    for (at, lod) in (0..).zip([-1.0_f32, 0.2, 0.8, 1.5, 2.2, 2.8, 3.5, 5.2]) {
        s.note(format!("at a level of detail of {lod}"));
        let value =
            |moved: Vec2| ((moved * lod.exp2() + 8.5) / texels).extend(extra.x).extend(extra.y);
        s.fill([0, 2 * at, 32, 2], |along| (0.0, value(Vec2::X * 32.0 * (along.x - 0.5))));
        s.fill([4 * at, 16, 4, 16], |along| (0.0, value(Vec2::Y * 16.0 * (along.y - 0.5))));
    }
}

/// Cells that each have one value throughout, as a lookup in the vertex shader needs.
pub fn flat_cells(s: &mut Script, value: impl Fn(&mut Script, i32) -> Vec4) {
    let quad = |(at, cell)| {
        let value = value(s, at);
        s.quad(cell, |_| (0.0, value))
    };
    let vertices = Vec::from_iter((0..).zip(cells(8, 8)).flat_map(quad));
    s.draw(TRIANGLES, &vertices);
}

/// The direction to a point of a face, whose coordinates run from -1 to 1.
pub fn towards(face: usize, across: Vec2) -> Vec3 {
    let (axis, sign) = (face / 2, if face.is_multiple_of(2) { 1.0 } else { -1.0 });
    Vec3::AXES[axis] * sign
        + Vec3::AXES[(axis + 1) % 3] * across.x
        + Vec3::AXES[(axis + 2) % 3] * across.y
}

pub fn cube(s: &mut Script, side: u32, has_levels: bool) {
    let size = Size::new(side, side);
    s.new_texture(1, TEXTURE_CUBE_MAP);
    for face in CUBE_FACES {
        match has_levels {
            true => upload_levels(s, face, size),
            false => upload(s, (face, 0), size, RGBA, UNSIGNED_BYTE),
        }
    }
    s.filters(TEXTURE_CUBE_MAP, if has_levels { NEAREST_MIPMAP_NEAREST } else { NEAREST }, NEAREST);
}

pub fn cube_sampling(s: &mut Script) {
    let model = |it: &Fragment| it.texture_cube("image", Lod::Bias(0.0));
    s.program(Shader::fragment(SAMPLER_CUBE, "textureCube(image, shade.xyz)", model).shared());
}

/// The middle of each face, out to `reach`.
pub fn show_faces(s: &mut Script, reach: Vec2, w: f32) {
    // A direction's length must not matter. But drivers estimate a level of detail from it, so the
    // strips that test those lie on the unit cube.
    let length = if reach.y == 0.0 { 1.0 } else { 1.5 };
    for (face, cell) in cells(4, 2).take(6).enumerate() {
        s.note(format!("on {:?}", CUBE_FACES[face]));
        s.fill(cell, |at| {
            (0.0, (length * towards(face, reach * (2.0 * at - 1.0) + 0.02)).extend(w))
        });
    }
}

/// A texel's centre in a texture of 32, so that it is clear of the edges in each smaller level too.
pub fn any_centre(s: &mut Script) -> Vec2 {
    Vec2::from([(); 2].map(|()| (s.random.u8(..32) as f32 + 0.5) / 32.0))
}

fn add_units(list: &mut List) {
    list.add("unit.each", |s| {
        let count = s.facts.limit("MAX_COMBINED_TEXTURE_IMAGE_UNITS").min(32);
        sampling(s);
        for unit in 0..count {
            s.call(ActiveTexture(unit as u32));
            random_texture(s, 1 + unit as Name, 2, 2);
        }
        for (unit, cell) in (0..count).zip(cells(8, 4)) {
            s.note(format!("on unit {unit}"));
            s.integer("image", unit);
            show_span(s, cell, 0.0, 1.0);
        }
    });
    list.add("unit.eight-at-once", |s| {
        let sum = Vec::from_iter(
            (0..8).map(|at| format!("texture2D(images[{at}], shade.xy) * {}.0", at + 4)),
        );
        let colour = format!("({}) * (1.0 / 60.0)", sum.join(" + "));
        s.program(Shader::fragment("uniform mediump sampler2D images[8];", &colour, |it| {
            let one = |at: u8| {
                it.texture_2d(&format!("images[{at}]"), |value| value.xy(), Lod::Bias(0.0))
            };
            let share = |at| one(at).map(|end| end * f32::from(at + 4) / 60.0);
            (1..8).map(share).fold(share(0), Range::plus).loosened(Vec4::splat(1.5))
        }));
        for unit in 0..8 {
            s.call(ActiveTexture(unit.into()));
            random_texture(s, 1 + unit, 4, 4);
        }
        s.call(Uniform(
            Shape::Vector(1, Form::Iv),
            "images".into(),
            vec![3., 7., 0., 5., 1., 6., 2., 4.],
        ));
        show_span(s, WHOLE, 0.0, 1.0);
    });
    list.add("unit.rebinding", |s| {
        (1..=2).for_each(|name| random_texture(s, name, 4, 4));
        for (cell, name) in cells(2, 2).zip([1, 2, 2, 1]) {
            s.call(BindTexture(TEXTURE_2D, name));
            show(s, cell);
        }
    });
    list.add("unit.black-when-unbound-or-deleted", |s| {
        (1..=2).for_each(|name| random_texture(s, name, 4, 4));
        let calls = [
            DeleteTextures(1),
            BindTexture(TEXTURE_2D, 0),
            BindTexture(TEXTURE_2D, 2),
            DeleteTextures(2),
        ];
        for (cell, call) in cells(2, 2).zip(calls) {
            s.call(call);
            show(s, cell);
        }
    });
}

fn add_wraps_and_filters(list: &mut List) {
    list.add("filter.linear", |s| {
        random_texture(s, 1, 4, 4);
        s.filters(TEXTURE_2D, LINEAR, LINEAR);
        sampling(s);
        show_span(s, WHOLE, 0.125, 0.875);
    });
    for (name, minifying, magnifying) in
        [("magnifying", NEAREST, LINEAR), ("minifying", LINEAR, NEAREST)]
    {
        list.add(format!("filter.{name}"), move |s| {
            random_texture(s, 1, 32, 32);
            s.filters(TEXTURE_2D, minifying, magnifying);
            sampling(s);
            s.note("magnified");
            show_span(s, [0, 0, 16, 16], 0.25, 0.375);
            s.note("minified");
            show_span(s, [16, 0, 8, 8], 0.257, 0.757);
            show_span(s, [16, 16, 8, 8], 0.007, 1.007);
        });
    }
    add_filtered_floats(list);
    for mode in [CLAMP_TO_EDGE, REPEAT, MIRRORED_REPEAT] {
        list.add(format!("wrap.{mode:?}"), move |s| {
            random_texture(s, 1, 4, 2);
            sampling(s);
            for (cell, (along_s, along_t)) in
                cells(2, 2).zip([(mode, CLAMP_TO_EDGE), (CLAMP_TO_EDGE, mode)])
            {
                s.note(format!("{along_s:?} along s, {along_t:?} along t"));
                s.wraps(TEXTURE_2D, along_s, along_t);
                show_span(s, cell, -1.5, 2.5);
            }
        });
        list.add(format!("wrap.linear-{mode:?}"), move |s| {
            random_texture(s, 1, 2, 2);
            s.filters(TEXTURE_2D, LINEAR, LINEAR);
            s.wraps(TEXTURE_2D, mode, mode);
            sampling(s);
            show_span(s, WHOLE, -1.5, 2.5);
        });
    }
    list.add("wrap.no-power-of-two", |s| {
        s.needs_extension("OES_texture_npot");
        random_texture(s, 1, 5, 3);
        s.wraps(TEXTURE_2D, REPEAT, MIRRORED_REPEAT);
        sampling(s);
        show_span(s, WHOLE, -1.0, 2.0);
    });
    for form in [Form::F, Form::Fv, Form::Iv] {
        list.add(format!("parameter.set-by-{form}"), move |s| {
            if form != Form::F {
                s.needs_native();
            }
            random_texture(s, 1, 2, 2);
            let parameters =
                [TEXTURE_MIN_FILTER, TEXTURE_MAG_FILTER, TEXTURE_WRAP_S, TEXTURE_WRAP_T];
            for (parameter, value) in parameters.into_iter().zip([LINEAR, LINEAR, REPEAT, REPEAT]) {
                s.call(TexParameter(form, TEXTURE_2D, parameter, value));
            }
            sampling(s);
            show_span(s, WHOLE, -0.5, 1.5);
        });
    }
    list.add("parameter.belong-to-their-texture", |s| {
        (1..=2).for_each(|name| random_texture(s, name, 2, 2));
        s.filters(TEXTURE_2D, LINEAR, LINEAR);
        s.wraps(TEXTURE_2D, REPEAT, REPEAT);
        sampling(s);
        for (cell, name) in cells(2, 2).zip([1, 2, 1, 2]) {
            s.call(BindTexture(TEXTURE_2D, name));
            show_span(s, cell, -0.5, 1.5);
        }
    });
}

fn add_mipmaps(list: &mut List) {
    for filter in
        [NEAREST_MIPMAP_NEAREST, LINEAR_MIPMAP_NEAREST, NEAREST_MIPMAP_LINEAR, LINEAR_MIPMAP_LINEAR]
    {
        list.add(format!("mipmap.{filter:?}"), move |s| {
            mipmapped(s, filter, SIZE);
            sampling(s);
            at_each_lod(s, SIZE, Vec2::Y);
        });
    }
    list.add("mipmap.not-square", |s| {
        mipmapped(s, NEAREST_MIPMAP_NEAREST, Size::new(32, 4));
        sampling(s);
        at_each_lod(s, Size::new(32, 4), Vec2::Y);
    });
    list.add("mipmap.ignored-by-plain-filters", |s| {
        mipmapped(s, NEAREST, SIZE);
        sampling(s);
        show_span(s, [0, 0, 8, 8], 0.01, 1.01);
    });
    list.add("mipmap.parts-of-levels", |s| {
        mipmapped(s, NEAREST_MIPMAP_NEAREST, SIZE);
        s.draw_chequer(16, 16);
        upload_part(s, (TEXTURE_2D, 1), [2, 3, 11, 4], RGBA, UNSIGNED_BYTE);
        s.call(CopyTexSubImage2D((TEXTURE_2D, 2), [1, 0], [4, 6, 6, 7]));
        s.call(CopyTexImage2D((TEXTURE_2D, 3), RGBA, [9, 3, 4, 4]));
        sampling(s);
        at_each_lod(s, SIZE, Vec2::Y);
    });
    list.add("mipmap.black-when-incomplete", |s| {
        mipmapped(s, NEAREST_MIPMAP_NEAREST, Size::new(8, 8));
        s.note("with a level of the wrong size");
        upload(s, (TEXTURE_2D, 2), Size::new(4, 4), RGBA, UNSIGNED_BYTE);
        show(s, [0, 0, 16, 32]);
        s.note("with only one level");
        random_texture(s, 2, 8, 8);
        s.filters(TEXTURE_2D, NEAREST_MIPMAP_NEAREST, NEAREST);
        show(s, [16, 0, 16, 32]);
    });
    list.add("parameter.initial-values", |s| {
        s.call(BindTexture(TEXTURE_2D, 1));
        upload_levels(s, TEXTURE_2D, Size::new(4, 4));
        sampling(s);
        s.note("magnified, which is linear, and repeated");
        show_span(s, [0, 0, 32, 24], -0.5, 1.5);
        s.note("minified, which is nearest within levels and linear between them");
        s.fill([0, 24, 8, 8], |at| (0.0, Vec4::new(at.x * 5.66, 0.375, 0.0, 1.0)));
    });
    for (name, hint) in
        [("generate", None), ("generate-fastest", Some(FASTEST)), ("generate-nicest", Some(NICEST))]
    {
        list.add(format!("mipmap.{name}"), move |s| {
            // Squares of 8 texels, which any filter keeps for three levels. The old levels must go.
            mipmapped(s, NEAREST_MIPMAP_NEAREST, SIZE);
            let squares = s.bytes(64).0;
            let texel =
                |(x, y): (u32, u32)| squares[4 * (y / 8 * 4 + x / 8) as usize..][..4].to_vec();
            let bytes = Bytes(SIZE.positions().flat_map(texel).collect());
            s.call(TexImage2D(BASE, SIZE, RGBA, UNSIGNED_BYTE, Some(bytes)));
            s.calls(hint.map(|hint| Hint(GENERATE_MIPMAP_HINT, hint)));
            s.call(GenerateMipmap(TEXTURE_2D));
            sampling(s);
            at_each_lod(s, SIZE, Vec2::Y);
        });
    }
}

fn add_cubes(list: &mut List) {
    list.add("cube.faces", |s| {
        cube(s, 4, false);
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.9), 0.0);
    });
    // Clear of the edges, across which a driver of ES 3.0 filters.
    list.add("cube.linear", |s| {
        cube(s, 4, false);
        s.filters(TEXTURE_CUBE_MAP, LINEAR, LINEAR);
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.7), 0.0);
    });
    list.add("cube.uploaded-parts", |s| {
        cube(s, 4, false);
        for face in CUBE_FACES {
            upload_part(s, (face, 0), [1, 0, 3, 2], RGBA, UNSIGNED_BYTE);
        }
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.9), 0.0);
    });
    list.add("cube.copied-parts", |s| {
        cube(s, 4, false);
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.9), 0.0);
        s.calls(CUBE_FACES.map(|face| CopyTexSubImage2D((face, 0), [0, 2], [7, 5, 2, 2])));
        show_faces(s, Vec2::splat(0.9), 0.0);
    });
    list.add("cube.copied-faces", |s| {
        s.draw_chequer(32, 16);
        s.new_texture(1, TEXTURE_CUBE_MAP);
        s.calls(
            (0..)
                .zip(CUBE_FACES)
                .map(|(at, face)| CopyTexImage2D((face, 0), RGBA, [5 * at, 3, 4, 4])),
        );
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.9), 0.0);
    });
    list.add("cube.black-when-incomplete", |s| {
        s.new_texture(1, TEXTURE_CUBE_MAP);
        CUBE_FACES[..5]
            .iter()
            .for_each(|&face| upload(s, (face, 0), Size::new(2, 2), RGBA, UNSIGNED_BYTE));
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.9), 0.0);
    });
    list.add("cube.shares-a-unit-with-2d", |s| {
        cube(s, 4, false);
        random_texture(s, 2, 4, 4);
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.9), 0.0);
        show(s, [16, 16, 16, 16]);
    });
    list.add("cube.mipmaps", |s| {
        cube(s, 32, true);
        cube_sampling(s);
        show_faces(s, Vec2::new(0.5, 0.0), 0.0);
    });
    list.add("cube.generate-mipmaps", |s| {
        cube(s, 32, true);
        for face in CUBE_FACES {
            let bytes = Bytes(s.bytes(4).0.repeat(SIZE.area() as usize).into());
            s.call(TexImage2D((face, 0), SIZE, RGBA, UNSIGNED_BYTE, Some(bytes)));
        }
        s.call(GenerateMipmap(TEXTURE_CUBE_MAP));
        cube_sampling(s);
        show_faces(s, Vec2::new(0.5, 0.0), 0.0);
    });
}

pub fn add(list: &mut List) {
    add_units(list);
    add_wraps_and_filters(list);
    add_mipmaps(list);
    add_cubes(list);
}
