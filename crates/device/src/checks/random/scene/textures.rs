//! A scene's textures, which change while draws that read them are pending.

use retro_gles::Size;

use super::{Scene, targets};
use crate::checks::pipeline::textures::{self, BASE, FORMATS};
use crate::gl::Call::*;
use crate::gl::Name;
use crate::gl::enums::*;

pub const UNITS: usize = 2;

#[derive(Clone, Copy)]
pub struct Texture {
    name: Name,
    size: Size,
    format: Enum,
    ty: Enum,
    is_a_target: bool,
}

/// The texture on `unit`, which is made if there is none.
pub fn on_unit(scene: &mut Scene, unit: usize) -> Texture {
    if let Some(texture) = scene.textures[unit] {
        return texture;
    }
    let name = scene.new_name();
    let (format, ty) = if scene.s.once_in(2) { scene.s.pick(&FORMATS) } else { FORMATS[0] };
    let texture = Texture { name, size: Size::new(4, 4), format, ty, is_a_target: false };
    scene.s.call(ActiveTexture(unit as u32));
    scene.s.new_texture(name, TEXTURE_2D);
    textures::upload(scene.s, BASE, texture.size, format, ty);
    *scene.textures[unit].insert(texture)
}

/// The texture that lookups read, made active.
fn active(scene: &mut Scene) -> Texture {
    let texture = on_unit(scene, scene.unit);
    scene.s.call(ActiveTexture(scene.unit as u32));
    texture
}

pub fn upload_part(scene: &mut Scene) {
    let Texture { size, format, ty, .. } = active(scene);
    let (rect, alignment) = (scene.rect_in(size, 2), scene.s.pick(&[1, 4, 8]));
    scene.s.call(PixelStorei(UNPACK_ALIGNMENT, alignment));
    textures::upload_part(scene.s, BASE, rect, format, ty);
}

pub fn upload_whole(scene: &mut Scene) {
    let texture = active(scene);
    if !texture.is_a_target {
        let size = Size::new(scene.s.pick(&[2, 4, 8]), 4);
        textures::upload(scene.s, BASE, size, texture.format, texture.ty);
        scene.textures[scene.unit] = Some(Texture { size, ..texture });
    }
}

pub fn copy(scene: &mut Scene) {
    let Texture { size, format, ty, is_a_target, .. } = active(scene);
    let has_channels = scene.targets[scene.current].has_alpha || matches!(format, RGB | LUMINANCE);
    if has_channels && ty == UNSIGNED_BYTE && !is_a_target {
        let [left, bottom, width, height] = scene.rect_in(size, 2);
        let [x, y] = [(); 2].map(|()| scene.s.random.i32(0..12));
        scene.s.call(CopyTexSubImage2D(BASE, [left, bottom], [x, y, width, height]));
    }
}

pub fn parameters(scene: &mut Scene) {
    let (texture, s) = (active(scene), &mut *scene.s);
    let filter = s.pick(&[NEAREST, LINEAR]);
    s.filters(TEXTURE_2D, filter, filter);
    // A target's sides need not be powers of two.
    if !texture.is_a_target {
        let [across, up] = [(); 2].map(|()| s.pick(&[REPEAT, MIRRORED_REPEAT, CLAMP_TO_EDGE]));
        s.wraps(TEXTURE_2D, across, up);
    }
}

pub fn other_unit(scene: &mut Scene) {
    scene.unit = (scene.unit + 1) % UNITS;
}

pub fn delete(scene: &mut Scene) {
    if let Some(texture) = scene.textures[scene.unit].take_if(|it| !it.is_a_target) {
        scene.s.call(DeleteTextures(texture.name));
    }
}

/// Lets lookups read what was drawn to another target.
pub fn from_a_target(scene: &mut Scene) {
    let index = targets::any(scene);
    let target = &scene.targets[index];
    if let Some((name, format)) = target.texture.filter(|_| index != scene.current) {
        let texture =
            Texture { name, size: target.size, format, ty: UNSIGNED_BYTE, is_a_target: true };
        scene.s.calls([ActiveTexture(scene.unit as u32), BindTexture(TEXTURE_2D, name)]);
        scene.textures[scene.unit] = Some(texture);
    }
}

pub fn unbind_target(scene: &mut Scene, index: usize) {
    let name = scene.targets[index].texture.map(|(name, _)| name);
    for (unit, texture) in (0..).zip(&mut scene.textures) {
        if texture.take_if(|it| Some(it.name) == name).is_some() {
            scene.s.calls([ActiveTexture(unit), BindTexture(TEXTURE_2D, 0)]);
        }
    }
}
