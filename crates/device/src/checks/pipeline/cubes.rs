//! Cube maps.

use glam::Vec3;

use super::mipmaps::upload_levels;
use super::textures::*;
use super::*;

pub const SAMPLER_CUBE: &str = "uniform mediump samplerCube image;";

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
    // The strips that test levels of detail lie on the unit cube, and one check tries them off it.
    show_faces_from(s, if reach.y == 0.0 { 1.0 } else { 1.5 }, reach, w);
}

/// By directions of this `length` along the face's axis, which must not matter.
fn show_faces_from(s: &mut Script, length: f32, reach: Vec2, w: f32) {
    for (face, cell) in cells(4, 2).take(6).enumerate() {
        s.note(format!("on {:?}", CUBE_FACES[face]));
        s.fill(cell, |at| {
            (0.0, (length * towards(face, reach * (2.0 * at - 1.0) + 0.02)).extend(w))
        });
    }
}

pub fn add(list: &mut List) {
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
    list.add("cube.mipmaps-by-a-long-direction", |s| {
        cube(s, 32, true);
        cube_sampling(s);
        show_faces_from(s, 4.0, Vec2::new(0.5, 0.0), 0.0);
    });
    list.add("cube.parts-before-the-first-use", |s| {
        s.draw_chequer(32, 16);
        cube(s, 4, false);
        for face in CUBE_FACES {
            upload_part(s, (face, 0), [1, 0, 3, 2], RGBA, UNSIGNED_BYTE);
            s.call(CopyTexSubImage2D((face, 0), [0, 2], [7, 5, 2, 2]));
        }
        cube_sampling(s);
        show_faces(s, Vec2::splat(0.9), 0.0);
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
