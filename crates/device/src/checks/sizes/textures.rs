//! Large textures and deep mipmaps.

use super::*;
use crate::checks::pipeline::cubes::{cube_sampling, towards};
use crate::checks::pipeline::textures::FORMATS;

/// Fills `cell` with squares of 2×2 pixels that each show one texel: the corners of `rect`, and random ones.
fn show_texels(s: &mut Script, cell: Rect, size: Size, rect: Rect) {
    let [left, bottom, width, height] = rect;
    let mut vertices = Vec::new();
    for at in 0..cell[2] * cell[3] / 4 {
        let (x, y) = match at {
            0..4 => (at % 2 * (width - 1), at / 2 * (height - 1)),
            _ => (s.random.i32(0..width), s.random.i32(0..height)),
        };
        let place =
            (Vec2::new((left + x) as f32, (bottom + y) as f32) + 0.5) / Vec2::from(size.floats());
        let square = [cell[0] + 2 * at % cell[2], cell[1] + 2 * at / cell[2] * 2, 2, 2];
        vertices.extend(s.quad(square, |_| (0.0, place.extend(0.0).extend(1.0))));
    }
    s.draw(TRIANGLES, &vertices);
}

/// Uploads it whole and then a large part far in, and shows some of each in `cell`.
fn large_texture(s: &mut Script, cell: Rect, size: Size, (format, ty): (Enum, Enum)) {
    s.features.push("large textures");
    // Half floats cannot tell the texels of a longer side apart.
    let most = if s.facts.has_wide_floats() { s.facts.limit("MAX_TEXTURE_SIZE") } else { 509 };
    let size = size.map(|side| side.min(most as u32));
    let [.., width, height] = whole(size);
    let part = [width / 3, height / 2, width - width / 3 - 1, height - height / 2];
    s.note(format!("in a texture of {size}"));
    s.new_texture(1, TEXTURE_2D);
    upload(s, BASE, size, format, ty);
    sampling(s);
    let [left, bottom, across, up] = cell;
    show_texels(s, [left, bottom, across / 2, up], size, whole(size));
    s.note(format!("in a texture of {size}, after an upload to {part:?}"));
    upload_part(s, BASE, part, format, ty);
    show_texels(s, [left + across / 2, bottom, across / 2, up], size, part);
}

/// Each level has one colour.
fn upload_plain_levels(s: &mut Script, face: Enum, size: Size) {
    s.features.push("deep mipmaps");
    for level in 0..=size.longest().ilog2() {
        let size = size.map(|side| (side >> level).max(1));
        let texels = Bytes(s.bytes(4).0.repeat(size.area() as usize).into());
        s.call(TexImage2D((face, level as i32), size, RGBA, UNSIGNED_BYTE, Some(texels)));
    }
}

/// A square of 4×4 pixels for each level, and two past the last, along the longer side.
fn show_levels(s: &mut Script, size: Size) {
    sampling(s);
    let axis = if size.width >= size.height { Vec2::X } else { Vec2::Y };
    for (level, cell) in (0..size.longest().ilog2() + 3).zip(cells(8, 4)) {
        let span = 4.0 * 2.0_f32.powi(level as i32) / size.longest() as f32;
        s.note(format!("at level {level} of {size}"));
        s.fill(cell, |at| (0.0, (0.5 + axis * span * (at.x - 0.5)).extend(0.0).extend(1.0)));
    }
}

pub fn add(list: &mut List) {
    for (format, ty) in FORMATS {
        let name = if ty == UNSIGNED_BYTE { format } else { ty };
        list.add(format!("size.texture-{name:?}"), move |s| {
            let shapes = [(4, 1031, 523), (1, 257, 129), (1, 4099, 5), (2, 3, 4099)];
            for (cell, (alignment, width, height)) in cells(1, 4).zip(shapes) {
                s.call(PixelStorei(UNPACK_ALIGNMENT, alignment));
                large_texture(s, cell, Size::new(width, height), (format, ty));
            }
        });
    }
    list.add("size.texture-2048x2048", |s| {
        large_texture(s, WHOLE, Size::new(2048, 2048), FORMATS[0])
    });
    for (name, width, height) in [("square", 1024, 1024), ("wide", 16384, 4), ("tall", 2, 16384)] {
        list.add(format!("size.mipmaps-{name}"), move |s| {
            let most =
                if s.facts.has_wide_floats() { s.facts.limit("MAX_TEXTURE_SIZE") } else { 256 };
            let size = Size::new(width, height).map(|side| side.min(1 << most.ilog2()));
            s.new_texture(1, TEXTURE_2D);
            s.filters(TEXTURE_2D, NEAREST_MIPMAP_NEAREST, NEAREST);
            upload_plain_levels(s, TEXTURE_2D, size);
            show_levels(s, size);
        });
    }
    for (width, height) in [(256, 256), (2048, 8)] {
        list.add(format!("size.generated-mipmaps-{width}x{height}"), move |s| {
            s.needs(width <= 256 || s.facts.has_wide_floats(), "highp");
            let size = Size::new(width, height);
            s.new_texture(1, TEXTURE_2D);
            s.filters(TEXTURE_2D, NEAREST_MIPMAP_NEAREST, NEAREST);
            upload_plain_levels(s, TEXTURE_2D, size);
            s.call(GenerateMipmap(TEXTURE_2D));
            show_levels(s, size);
        });
    }
    list.add("size.cube-map", |s| {
        s.features.push("large textures");
        let most = if s.facts.has_wide_floats() { 1024 } else { 64 };
        let side = s.facts.limit("MAX_CUBE_MAP_TEXTURE_SIZE").min(most) as u32;
        s.new_texture(1, TEXTURE_CUBE_MAP);
        CUBE_FACES.iter().for_each(|&face| {
            upload(s, (face, 0), Size::new(side, side), LUMINANCE, UNSIGNED_BYTE)
        });
        cube_sampling(s);
        let mut vertices = Vec::new();
        for (at, cell) in cells(16, 16).enumerate() {
            let centre =
                Vec2::from([(); 2].map(|()| (s.random.u32(..side) as f32 + 0.5) / side as f32));
            vertices
                .extend(s.quad(cell, |_| (0.0, towards(at % 6, 2.0 * centre - 1.0).extend(1.0))));
        }
        s.draw(TRIANGLES, &vertices);
    });
}
