//! The viewport, culling, the scissor, masks, clears and reading back.

use super::primitives::points;
use super::*;

/// Triangles of both windings, alone and in a strip and a fan.
fn both_windings(s: &mut Script) {
    s.note("an anticlockwise triangle");
    s.rect([1, 1, 14, 8], 0.0);
    s.note("a clockwise triangle");
    s.back_rect([17, 1, 14, 8], 0.0);
    s.note("an anticlockwise strip");
    let strip = s.coloured(&[[1., 19.], [1., 11.], [15., 19.], [15., 11.], [31., 19.], [31., 11.]]);
    s.draw(TRIANGLE_STRIP, &strip);
    s.note("a clockwise fan");
    let fan = s.coloured(&[[1., 21.], [1., 31.], [31., 31.], [31., 21.]]);
    s.draw(TRIANGLE_FAN, &fan);
}

pub fn add(list: &mut List) {
    list.add("viewport.past-the-edges", |s| {
        for rect in [[-9, -5, 24, 20], [14, 12, 40, 64]] {
            s.viewport(rect);
            let colours = [s.colour(), s.colour(), s.colour()].map(|colour| colour / 3.0);
            let [_, _, width, height] = rect;
            s.fill([0, 0, width, height], |at| {
                (0.0, colours[0] + at.x * colours[1] + at.y * colours[2])
            });
        }
    });
    list.add("viewport.spares-clears", |s| {
        s.viewport([4, 4, 8, 8]);
        s.calls([ClearColor([1.0, 0.6, 0.0, 0.8]), Clear(&[COLOR_BUFFER_BIT])]);
    });

    list.add("cull.enable", |s| {
        s.call(Enable(CULL_FACE));
        both_windings(s);
        s.call(Disable(CULL_FACE));
        s.note("with culling off again");
        s.back_rect([24, 0, 8, 4], 0.0);
    });
    for face in [FRONT, BACK, FRONT_AND_BACK] {
        list.add(format!("cull.{face:?}"), move |s| {
            s.calls([Enable(CULL_FACE), CullFace(face)]);
            both_windings(s);
            s.note("a line, which is never culled");
            let line = s.coloured(&[[1.5, 9.5], [30.5, 9.5]]);
            s.draw(LINES, &line);
        });
    }
    for winding in [CW, CCW] {
        list.add(format!("cull.front-face-{winding:?}"), move |s| {
            s.calls([Enable(CULL_FACE), FrontFace(CW), FrontFace(winding)]);
            both_windings(s);
        });
    }

    list.add("scissor.draws", |s| {
        s.call(Enable(SCISSOR_TEST));
        for rect in [[3, 5, 9, 20], [15, 2, 14, 7], [20, 20, 1, 1], [14, 12, 0, 9]] {
            s.call(Scissor(rect));
            s.rect(WHOLE, 0.0);
        }
        s.call(Disable(SCISSOR_TEST));
        s.rect([24, 24, 6, 6], 0.0);
    });
    list.add("scissor.clears", |s| {
        s.call(Enable(SCISSOR_TEST));
        for rect in [[3, 5, 9, 20], [15, 2, 14, 7]] {
            let colour = s.colour().into();
            s.calls([Scissor(rect), ClearColor(colour), Clear(&[COLOR_BUFFER_BIT])]);
        }
    });
    list.add("scissor.past-the-edges", |s| {
        s.call(Enable(SCISSOR_TEST));
        s.viewport([2, 2, 28, 28]);
        for rect in [[-6, -9, 16, 20], [21, 18, 100, 100]] {
            s.call(Scissor(rect));
            s.rect(WHOLE, 0.0);
        }
    });
    list.add("scissor.points-and-lines", |s| {
        s.calls([Enable(SCISSOR_TEST), Scissor([8, 8, 16, 16])]);
        let lines = s.coloured(&[[0.5, 12.5], [31.5, 12.5], [20.5, 0.5], [20.5, 31.5]]);
        s.draw(LINES, &lines);
        points(s, s.facts.limit("ALIASED_POINT_SIZE_RANGE").min(6) as f32, "shade", |it| it.value);
        s.draw(POINTS, &[[s.at(9.0, 23.0, 0.0), Vec4::ONE]]);
    });

    for (channel, name) in ["red", "green", "blue", "alpha"].into_iter().enumerate() {
        list.add(format!("mask.{name}"), move |s| {
            s.call(ColorMask([0, 1, 2, 3].map(|other| other != channel)));
            s.draw_chequer(4, 2);
            s.call(ColorMask([true; 4]));
            s.rect([0, 0, 32, 4], 0.0);
        });
    }
    list.add("mask.clears", |s| {
        s.draw_chequer(4, 1);
        s.calls([
            ColorMask([true, false, false, true]),
            ClearColor([1.0; 4]),
            Clear(&[COLOR_BUFFER_BIT]),
        ]);
        s.calls([
            ColorMask([false, true, false, false]),
            ClearColor([0.0; 4]),
            Clear(&[COLOR_BUFFER_BIT]),
        ]);
    });
    list.add("mask.all", |s| {
        s.call(ColorMask([false; 4]));
        s.rect(WHOLE, 0.0);
    });

    list.add("colour.clamping", |s| {
        s.calls([ClearColor([1.5, -0.5, 0.2, 2.0]), Clear(&[COLOR_BUFFER_BIT])]);
        s.fill([0, 0, 32, 16], |_| (0.0, Vec4::new(-0.25, 1.25, 1.75, -1.5)));
    });
    list.add("colour.every-level", |s| {
        let level = |at: u8| {
            Vec4::from([at, !at, at.wrapping_add(85), at.reverse_bits()].map(f32::from)) / 255.0
        };
        let quads =
            (0..=255).zip(cells(16, 16)).flat_map(|(at, cell)| s.quad(cell, |_| (0.0, level(at))));
        s.draw(TRIANGLES, &Vec::from_iter(quads));
    });
    list.add("colour.dither", |s| {
        s.call(Enable(DITHER));
        s.draw_chequer(4, 4);
    });
    list.add("colour.coverage-needs-multisampling", |s| {
        s.calls([
            Enable(SAMPLE_COVERAGE),
            SampleCoverage(0.0, false),
            Enable(SAMPLE_ALPHA_TO_COVERAGE),
        ]);
        s.draw_chequer(4, 4);
    });

    list.add("read.part", |s| {
        s.draw_chequer(8, 8);
        s.calls([Flush, Finish, ReadPixels([5, 9, 22, 13])]);
    });
    for alignment in [1, 2, 4, 8] {
        list.add(format!("read.pack-alignment-{alignment}"), move |s| {
            s.draw_chequer(8, 8);
            s.calls([PixelStorei(PACK_ALIGNMENT, alignment), ReadPixels([0, 0, 13, 32])]);
        });
    }
}
