//! Blending.

use super::*;
use crate::gl::Call;

/// Rows of colours over columns of them, once under each of `calls`, which set the same state.
fn blend(s: &mut Script, calls: &[Call]) {
    s.draw_chequer(16, 1);
    s.call(Enable(BLEND));
    let height = SIDE / calls.len() as i32;
    for (bottom, call) in (0..).step_by(height as usize).zip(calls) {
        s.note(call.to_string());
        s.call(call.clone());
        (bottom..bottom + height).step_by(2).for_each(|row| s.rect([0, row, SIDE, 2], 0.0));
    }
}

const CONSTANT: Call = BlendColor([0.2, 0.55, 0.8, 0.35]);

pub fn add(list: &mut List) {
    list.add("blend.enable", |s| {
        blend(s, &[BlendFunc(ONE, ONE)]);
        s.call(Disable(BLEND));
        s.note("with blending off again");
        s.rect([0, 0, 32, 4], 0.0);
    });
    list.add("blend.separate", |s| {
        blend(
            s,
            &[BlendFuncSeparate([ONE, ONE, ZERO, ONE]), BlendFuncSeparate([ZERO, ONE, ONE, ZERO])],
        )
    });
    for factor in [
        ZERO,
        SRC_COLOR,
        ONE_MINUS_SRC_COLOR,
        DST_COLOR,
        ONE_MINUS_DST_COLOR,
        SRC_ALPHA,
        ONE_MINUS_SRC_ALPHA,
        DST_ALPHA,
        ONE_MINUS_DST_ALPHA,
        CONSTANT_COLOR,
        ONE_MINUS_CONSTANT_COLOR,
        CONSTANT_ALPHA,
        ONE_MINUS_CONSTANT_ALPHA,
        SRC_ALPHA_SATURATE,
    ] {
        // As the source's factor and the destination's at once. Only a source may saturate.
        let behind = if factor == SRC_ALPHA_SATURATE { ZERO } else { factor };
        list.add(format!("blend.{factor:?}"), move |s| {
            s.calls(factor.name.contains("CONSTANT").then_some(CONSTANT));
            blend(
                s,
                &[BlendFunc(factor, behind), BlendFuncSeparate([factor, behind, factor, behind])],
            );
        });
    }
    list.add("blend.source-and-destination", |s| {
        blend(s, &[BlendFunc(SRC_ALPHA, ONE_MINUS_SRC_ALPHA)])
    });
    list.add("blend.four-factors", |s| {
        blend(
            s,
            &[BlendFuncSeparate([DST_COLOR, SRC_ALPHA, ONE_MINUS_DST_ALPHA, ONE_MINUS_SRC_COLOR])],
        );
    });
    list.add("blend.colour-changes-and-is-clamped", |s| {
        blend(s, &[BlendFunc(CONSTANT_COLOR, ZERO)]);
        for (row, colour) in
            cells(1, 4).zip([[1.5, 0.4, 2.0, 0.1], [0.3, 1.75, -0.5, 3.0], [0.6; 4]])
        {
            s.call(BlendColor(colour));
            s.fill(row, |_| (0.0, Vec4::splat(0.4)));
        }
    });
    for mode in [FUNC_ADD, FUNC_SUBTRACT, FUNC_REVERSE_SUBTRACT, MIN_EXT, MAX_EXT] {
        list.add(format!("blend.{mode:?}"), move |s| {
            if matches!(mode, MIN_EXT | MAX_EXT) {
                s.needs_extension("EXT_blend_minmax");
            }
            s.call(BlendFunc(SRC_ALPHA, ONE_MINUS_SRC_ALPHA));
            blend(s, &[BlendEquation(mode), BlendEquationSeparate(mode, mode)]);
        });
    }
    list.add("blend.separate-equations", |s| {
        s.call(BlendFunc(ONE, ONE));
        let modes = [(FUNC_SUBTRACT, FUNC_ADD), (FUNC_ADD, FUNC_REVERSE_SUBTRACT)];
        blend(s, &modes.map(|(colour, alpha)| BlendEquationSeparate(colour, alpha)));
    });
    list.add("blend.source-is-clamped-first", |s| {
        blend(s, &[BlendFunc(SRC_ALPHA, ONE_MINUS_SRC_ALPHA)]);
        s.fill(WHOLE, |_| (0.0, Vec4::new(1.8, -0.9, 0.5, 0.4)));
    });
    list.add("blend.in-the-order-of-a-draw", |s| {
        s.calls([Enable(BLEND), BlendFunc(SRC_ALPHA, ONE_MINUS_SRC_ALPHA)]);
        let layers = [s.chequer(4, 1), s.chequer(1, 4), s.chequer(2, 2)].concat();
        s.draw(TRIANGLES, &layers);
    });
    // The edges run through pixels' centres, each of which must be drawn exactly once.
    list.add("raster.shared-edges", |s| {
        s.calls([Enable(BLEND), BlendFunc(ONE, ONE)]);
        let rim = [(1, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];
        let place = |at: usize| [2.0, 16.5, 31.0][at];
        s.draw(TRIANGLE_FAN, &rim.map(|(x, y)| [s.at(place(x), place(y), 0.0), Vec4::splat(0.2)]));
    });
}
