//! Mipmaps: their filters, their levels, and generating them.

use super::textures::*;
use super::*;

/// Random texels in each level of one face.
pub fn upload_levels(s: &mut Script, face: Enum, size: Size) {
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

pub fn add(list: &mut List) {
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
