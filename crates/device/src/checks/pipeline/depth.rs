//! The depth test, the depth range and polygon offset.

use super::*;

pub const TESTS: [Enum; 8] = [NEVER, LESS, EQUAL, LEQUAL, GREATER, NOTEQUAL, GEQUAL, ALWAYS];

pub fn with_depth(s: &mut Script, format: Enum) {
    s.renderbuffer(1, DEPTH_ATTACHMENT, format);
    s.calls([CheckFramebufferStatus, Clear(&[DEPTH_BUFFER_BIT]), Enable(DEPTH_TEST)]);
}

/// A plane from the near side at the bottom to the far side at the top. Where it ends shows the depth.
fn show_depths(s: &mut Script, rect: Rect) {
    let colour = s.colour();
    s.note("a plane that shows the stored depth by where it is hidden");
    s.fill(rect, |at| (1.98 * at.y - 0.99, colour));
}

fn columns_at(s: &mut Script, depths: [f32; 4]) {
    cells(4, 1).zip(depths).for_each(|(cell, z)| s.rect(cell, z));
}

/// Planes that are four steps of the buffer apart, nearer and farther by turns.
fn close_planes(s: &mut Script, z: f32) {
    s.rect(WHOLE, z);
    let step = 2.0 * 4.0 / 65535.0;
    columns_at(s, [z - step, z + step, z - 2.0 * step, z + 2.0 * step]);
}

fn add_check(
    list: &mut List,
    name: impl Into<String>,
    write: impl Fn(&mut Script) + Send + Sync + 'static,
) {
    list.add(name, move |s| {
        with_depth(s, DEPTH_COMPONENT16);
        write(s);
    });
}

pub fn add(list: &mut List) {
    add_check(list, "depth.test", |s| {
        s.rect([0, 4, 32, 24], 0.0);
        columns_at(s, [-0.5, 0.5, -0.9, 0.9]);
    });
    for test in TESTS {
        add_check(list, format!("depth.{test:?}"), move |s| {
            s.rect(WHOLE, 0.25);
            s.call(DepthFunc(test));
            for (cell, (z, place)) in
                cells(4, 1).zip([(-0.5, "nearer"), (0.25, "as near"), (0.75, "farther")])
            {
                s.note(format!("a plane that is {place}"));
                s.rect(cell, z);
            }
            s.call(DepthFunc(LESS));
            show_depths(s, [0, 16, 32, 16]);
        });
    }
    add_check(list, "depth.interpolation", |s| {
        show_depths(s, WHOLE);
        let colour = s.colour();
        s.fill(WHOLE, |at| (0.8 - 1.6 * at.x, colour));
        // Depth is linear on the screen, whatever w is.
        let corners = [[-0.9, -0.9, -0.9, 1.0], [2.7, -2.7, 2.4, 3.0], [-0.45, 0.45, 0.1, 0.5]];
        s.draw(TRIANGLES, &corners.map(|corner| [Vec4::from(corner), Vec4::ONE]));
    });
    add_check(list, "depth.mask", |s| {
        s.call(DepthMask(false));
        s.rect([0, 0, 16, 32], -0.5);
        s.call(DepthMask(true));
        s.rect([16, 0, 16, 32], -0.5);
        show_depths(s, WHOLE);
    });
    add_check(list, "depth.off-neither-tests-nor-writes", |s| {
        s.rect([0, 0, 16, 32], -0.5);
        s.call(Disable(DEPTH_TEST));
        s.rect([8, 0, 16, 32], 0.5);
        s.call(Enable(DEPTH_TEST));
        show_depths(s, WHOLE);
    });
    add_check(list, "depth.clear-value", |s| {
        s.rect(WHOLE, -0.9);
        s.calls([ClearDepthf(0.4), Clear(&[DEPTH_BUFFER_BIT])]);
        show_depths(s, [0, 0, 16, 32]);
        s.calls([ClearDepthf(1.5), Clear(&[DEPTH_BUFFER_BIT])]);
        show_depths(s, [16, 0, 16, 32]);
    });
    add_check(list, "depth.clear-with-colour", |s| {
        s.rect(WHOLE, -0.5);
        s.call(Clear(&[COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT]));
        s.rect([0, 0, 16, 32], 0.0);
        s.call(Clear(&[COLOR_BUFFER_BIT]));
        show_depths(s, WHOLE);
    });
    add_check(list, "depth.clear-is-masked", |s| {
        columns_at(s, [-0.5, 0.0, 0.5, -0.2]);
        s.calls([DepthMask(false), Clear(&[DEPTH_BUFFER_BIT]), DepthMask(true)]);
        show_depths(s, WHOLE);
    });
    add_check(list, "depth.clear-is-scissored", |s| {
        s.calls([Enable(SCISSOR_TEST), Scissor([5, 3, 14, 22]), ClearDepthf(0.3)]);
        s.calls([Clear(&[DEPTH_BUFFER_BIT]), Disable(SCISSOR_TEST)]);
        show_depths(s, WHOLE);
    });
    add_check(list, "depth.written-under-a-colour-mask", |s| {
        s.call(ColorMask([false; 4]));
        columns_at(s, [-0.5, 0.0, 0.5, -0.2]);
        s.call(ColorMask([true; 4]));
        show_depths(s, WHOLE);
    });
    add_check(list, "depth.sixteen-bits", |s| close_planes(s, 0.6));
    list.add("depth.twenty-four-bit-buffer", |s| {
        s.needs_extension("OES_depth24");
        with_depth(s, DEPTH_COMPONENT24_OES);
        close_planes(s, -0.3);
    });
    list.add("depth.passes-without-a-buffer", |s| {
        s.calls([Enable(DEPTH_TEST), DepthFunc(NEVER)]);
        s.rect([4, 4, 24, 24], 0.0);
    });
    for (name, ranges) in [
        ("range", [[0.25, 0.5], [0.5, 1.0]]),
        ("range-is-clamped", [[-1.0, 0.5], [0.5, 3.0]]),
        ("range-reversed", [[1.0, 0.0], [0.75, 0.5]]),
    ] {
        add_check(list, format!("depth.{name}"), move |s| {
            if ranges[0][0] > ranges[0][1] {
                s.needs_native();
            }
            for (cell, [near, far]) in cells(2, 1).zip(ranges) {
                let colour = s.colour();
                s.call(DepthRangef(near, far));
                s.fill(cell, |at| (1.8 * at.x - 0.9, colour));
            }
            s.call(DepthRangef(0.0, 1.0));
            show_depths(s, WHOLE);
        });
    }
    add_check(list, "offset.units", |s| {
        s.rect(WHOLE, 0.25);
        s.call(Enable(POLYGON_OFFSET_FILL));
        for (cell, units) in cells(4, 1).zip([-4.0, 4.0, -64.0, 64.0]) {
            s.call(PolygonOffset(0.0, units));
            s.rect(cell, 0.25);
        }
    });
    // The line where a slope meets a level plane moves by as many pixels as the factor.
    add_check(list, "offset.factor", |s| {
        s.rect(WHOLE, 0.0);
        s.call(Enable(POLYGON_OFFSET_FILL));
        for (cell, factor) in cells(4, 1).zip([-6.0, -2.0, 1.0, 5.0]) {
            let colour = s.colour();
            s.call(PolygonOffset(factor, 0.0));
            s.fill(cell, |at| (at.y - 0.5, colour));
        }
    });
    add_check(list, "offset.only-when-enabled", |s| {
        s.rect(WHOLE, 0.0);
        s.calls([
            Enable(POLYGON_OFFSET_FILL),
            PolygonOffset(6.0, 0.0),
            Disable(POLYGON_OFFSET_FILL),
        ]);
        show_depths(s, WHOLE);
    });
}
