//! Texture units.

use super::textures::*;
use super::*;

pub fn add(list: &mut List) {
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
