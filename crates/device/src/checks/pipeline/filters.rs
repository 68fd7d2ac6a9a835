//! Filters and wraps, and the calls that set them.

use super::textures::*;
use super::*;

pub fn add(list: &mut List) {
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
