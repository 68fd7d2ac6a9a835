//! The stencil test.

use super::depth::TESTS;
use super::*;

/// What the eight columns start with.
const STORED: [u8; 8] = [0, 1, 0x34, 0x35, 0x7f, 0x80, 0xfe, 0xff];
const OPERATIONS: [Enum; 8] = [KEEP, ZERO, REPLACE, INCR, DECR, INVERT, INCR_WRAP, DECR_WRAP];

fn with_stencil(s: &mut Script) {
    s.depth_and_stencil(1, SIZE);
    s.calls([
        CheckFramebufferStatus,
        ClearDepthf(0.5),
        Clear(&[DEPTH_BUFFER_BIT, STENCIL_BUFFER_BIT]),
    ]);
    fill_columns(s);
}

fn fill_columns(s: &mut Script) {
    s.call(Enable(SCISSOR_TEST));
    for (column, value) in cells(8, 1).zip(STORED) {
        s.calls([Scissor(column), ClearStencil(value.into()), Clear(&[STENCIL_BUFFER_BIT])]);
    }
    s.calls([Disable(SCISSOR_TEST), Enable(STENCIL_TEST)]);
}

/// Gives each stencil value that a check should leave a colour of its own.
fn show_values(s: &mut Script) {
    s.calls([Enable(STENCIL_TEST), StencilOp([KEEP; 3]), Disable(DEPTH_TEST)]);
    let near = |it: u8| {
        [it, !it, it.wrapping_add(1), it.wrapping_sub(1), it & 0xc3 | 0x18, it & 0xf0 | 0x0a]
    };
    let mut values = Vec::from_iter(STORED.into_iter().chain([0x5a]).flat_map(near));
    values.sort_unstable();
    values.dedup();
    for value in values {
        s.note(format!("where the stencil value should be {value:#04x}"));
        s.call(StencilFunc(EQUAL, value.into(), 0xff));
        s.rect(WHOLE, 0.0);
    }
}

/// Rows, from `bottom`, that fail the stencil test, that fail the depth test, and that pass both.
fn three_outcomes(s: &mut Script, bottom: i32, draw: fn(&mut Script, Rect, f32)) {
    s.call(Enable(DEPTH_TEST));
    for (row, (test, z)) in
        (bottom..).step_by(5).zip([(NEVER, -0.5), (ALWAYS, 0.5), (ALWAYS, -0.5)])
    {
        s.call(StencilFunc(test, 0x5a, 0xff));
        draw(s, [0, row, SIDE, 5], z);
    }
}

fn both_faces(s: &mut Script) {
    s.note("a front face");
    s.rect([0, 0, 32, 16], 0.0);
    s.note("a back face");
    s.back_rect([0, 16, 32, 16], 0.0);
}

fn add_check(list: &mut List, name: &str, write: impl Fn(&mut Script) + Send + Sync + 'static) {
    list.add(format!("stencil.{name}"), move |s| {
        with_stencil(s);
        write(s);
    });
}

pub fn add(list: &mut List) {
    add_check(list, "test", show_values);
    for test in TESTS {
        add_check(list, test.name, move |s| {
            for (row, reference) in cells(1, 8).step_by(2).zip([0x35, 0x80, 0, 0xff]) {
                let [left, bottom, width, height] = row;
                s.note(format!("with the reference {reference:#04x}"));
                s.call(StencilFunc(test, reference, 0xff));
                s.rect(row, 0.0);
                s.call(StencilFuncSeparate(FRONT_AND_BACK, test, reference, 0xff));
                s.back_rect([left, bottom + height, width, height], 0.0);
            }
        });
    }
    add_check(list, "test-mask", |s| {
        for (row, (reference, mask)) in cells(1, 2).zip([(0xf5, 0x0f), (0x03, 0xc0)]) {
            s.call(StencilFunc(EQUAL, reference, mask));
            s.rect(row, 0.0);
        }
    });
    add_check(list, "reference-is-clamped", |s| {
        for (row, reference) in cells(1, 2).zip([0x135, -2]) {
            s.call(StencilFunc(EQUAL, reference, 0xff));
            s.rect(row, 0.0);
        }
    });
    for operation in OPERATIONS {
        add_check(list, operation.name, move |s| {
            s.call(StencilOp([operation; 3]));
            three_outcomes(s, 0, |s, rect, z| s.rect(rect, z));
            s.calls([StencilOp([KEEP; 3]), StencilOpSeparate(FRONT_AND_BACK, [operation; 3])]);
            three_outcomes(s, 16, |s, rect, z| s.back_rect(rect, z));
            show_values(s);
        });
    }
    add_check(list, "three-outcomes", |s| {
        s.call(StencilOp([INVERT, INCR_WRAP, REPLACE]));
        three_outcomes(s, 0, |s, rect, z| s.rect(rect, z));
        s.call(StencilOpSeparate(FRONT_AND_BACK, [INVERT, INCR_WRAP, REPLACE]));
        three_outcomes(s, 16, |s, rect, z| s.rect(rect, z));
        show_values(s);
    });
    add_check(list, "write-mask", |s| {
        s.calls([StencilMask(0x3c), StencilFunc(ALWAYS, 0x5a, 0xff), StencilOp([REPLACE; 3])]);
        both_faces(s);
        s.call(StencilMask(0xff));
        show_values(s);
    });
    add_check(list, "clear-is-masked", |s| {
        s.calls([
            StencilMask(0x0f),
            ClearStencil(0x15a),
            Clear(&[STENCIL_BUFFER_BIT]),
            StencilMask(0xff),
        ]);
        show_values(s);
    });
    add_check(list, "clears-spare-the-other-buffer", |s| {
        s.calls([ClearDepthf(0.25), Clear(&[DEPTH_BUFFER_BIT, COLOR_BUFFER_BIT])]);
        show_values(s);
        s.calls([ClearDepthf(1.0), ClearStencil(0), Clear(&[STENCIL_BUFFER_BIT])]);
        s.calls([Disable(STENCIL_TEST), Enable(DEPTH_TEST)]);
        s.rect([0, 0, 32, 8], 0.0);
        s.rect([0, 8, 32, 8], -0.8);
    });
    add_check(list, "separate-tests", |s| {
        s.calls([
            StencilFuncSeparate(FRONT, LESS, 0x35, 0xff),
            StencilFuncSeparate(BACK, GREATER, 0x35, 0xff),
        ]);
        both_faces(s);
    });
    add_check(list, "separate-references", |s| {
        s.needs_native();
        s.calls([
            StencilFuncSeparate(BACK, EQUAL, 0x04, 0x0f),
            StencilFuncSeparate(FRONT, EQUAL, 0x80, 0xff),
        ]);
        both_faces(s);
    });
    add_check(list, "separate-operations", |s| {
        s.calls([
            StencilOpSeparate(FRONT, [INCR_WRAP; 3]),
            StencilOpSeparate(BACK, [DECR_WRAP; 3]),
        ]);
        both_faces(s);
        s.call(FrontFace(CW));
        s.rect([0, 4, 32, 4], 0.0);
        show_values(s);
    });
    add_check(list, "separate-write-masks", |s| {
        s.needs_native();
        s.calls([StencilFunc(ALWAYS, 0x5a, 0xff), StencilOp([REPLACE; 3])]);
        s.calls([StencilMaskSeparate(FRONT, 0x3c), StencilMaskSeparate(BACK, 0x0f)]);
        both_faces(s);
        s.call(StencilMaskSeparate(FRONT_AND_BACK, 0xff));
        show_values(s);
    });
    add_check(list, "off-neither-tests-nor-writes", |s| {
        s.calls([StencilFunc(NEVER, 0, 0xff), StencilOp([ZERO; 3]), Disable(STENCIL_TEST)]);
        s.rect([0, 0, 32, 16], 0.0);
        s.calls([Enable(SCISSOR_TEST), Scissor([0, 8, 32, 24])]);
        show_values(s);
    });
    add_check(list, "spared-by-discard", |s| {
        let statements = ["", "if (shade.x < 0.5) discard;\ngl_FragColor = shade;"];
        s.program(Shader::new(["", ""], statements, |it| {
            (it.value.x >= 0.5).then(|| it.value.into())
        }));
        s.call(StencilOp([INVERT; 3]));
        s.fill(WHOLE, |at| (0.0, Vec4::splat(at.y)));
        s.program(Shader::plain());
        show_values(s);
    });
    list.add("stencil.index8-buffer", |s| {
        s.renderbuffer(1, STENCIL_ATTACHMENT, STENCIL_INDEX8);
        s.call(CheckFramebufferStatus);
        fill_columns(s);
        show_values(s);
    });
    list.add("stencil.passes-without-a-buffer", |s| {
        s.calls([Enable(STENCIL_TEST), StencilFunc(NEVER, 0, 0xff)]);
        s.rect([4, 4, 24, 24], 0.0);
    });
}
