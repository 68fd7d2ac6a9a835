//! Large framebuffers, of which the model works out a few rows, columns and corners.

use super::*;

/// Makes a cleared target that is judged along lines which cross every tile.
pub fn large_target(s: &mut Script, size: Size, format: Enum) {
    if format == RGBA {
        s.uncleared_target(1, size, RGBA, UNSIGNED_BYTE);
    } else {
        s.call(BindFramebuffer(1));
        s.sized_renderbuffer(1, COLOR_ATTACHMENT0, format, size);
    }
    let [.., width, height] = whole(size);
    let mut watched = Vec::new();
    for eighths in [1, 7] {
        let (column, row) = (width * eighths / 8, height * eighths / 8);
        // Of a very long one, its ends and each 64th part.
        let pieces = |side: i32| match side > 1200 {
            true => Vec::from_iter((0..=64).map(|at| (at * side / 64 - 4, 8))),
            false => vec![(0, side)],
        };
        watched.extend(pieces(width).into_iter().map(|(from, length)| [from, row, length, 1]));
        watched.extend(pieces(height).into_iter().map(|(from, length)| [column, from, 1, length]));
    }
    watched.extend([
        [0, 0, 4, 4],
        [width - 6, height - 6, 6, 6],
        [width / 2 - 4, height / 2 - 4, 8, 8],
    ]);
    s.steps.push(Step::Watch(watched));
    s.start(size);
}

/// Each state's rectangle, in 32nds of the target.
fn every_state(s: &mut Script, size: Size) {
    let [.., width, height] = whole(size);
    let part = |[left, bottom, right, top]: Rect| {
        let (x, y) = (left * width / 32, bottom * height / 32);
        [x, y, right * width / 32 - x, top * height / 32 - y]
    };
    s.depth_and_stencil(2, size);
    s.calls([
        CheckFramebufferStatus,
        ClearDepthf(0.75),
        Clear(&[DEPTH_BUFFER_BIT, STENCIL_BUFFER_BIT]),
    ]);
    s.note("a gradient over all of it");
    s.fill(whole(size), |at| (0.0, Vec4::new(at.x, at.y, 1.0 - at.x, 1.0)));
    s.call(ReadPixels(whole(size)));
    s.note("a scissored clear");
    s.calls([
        Enable(SCISSOR_TEST),
        Scissor(part([19, 2, 31, 30])),
        ClearColor([0.9, 0.1, 0.5, 0.3]),
    ]);
    s.calls([ClearStencil(5), Clear(&[COLOR_BUFFER_BIT, STENCIL_BUFFER_BIT])]);
    s.note("a scissored draw that writes depth");
    s.calls([Scissor(part([2, 17, 27, 32])), Enable(DEPTH_TEST)]);
    s.rect(whole(size), -0.5);
    s.note("blended, behind that");
    s.calls([
        Disable(SCISSOR_TEST),
        Flush,
        Enable(BLEND),
        BlendFunc(SRC_ALPHA, ONE_MINUS_SRC_ALPHA),
    ]);
    s.fill(part([1, 1, 30, 31]), |_| (0.0, Vec4::new(0.1, 0.9, 0.7, 0.5)));
    s.note("where the stencil value is 5, in a far viewport");
    s.calls([Enable(STENCIL_TEST), StencilFunc(EQUAL, 5, 0xff)]);
    let viewport @ [.., across, up] = part([23, 3, 32, 32]);
    s.viewport(viewport);
    s.fill([0, 0, across, up], |_| (-0.8, Vec4::new(1.0, 0.8, 0.0, 0.6)));
    s.call(ReadPixels(whole(size)));
}

pub fn add(list: &mut List) {
    for (width, height) in [(131, 67), (1031, 523), (2047, 33), (33, 2047)] {
        list.add(format!("size.target-{width}x{height}"), move |s| {
            s.features.push("large targets");
            let size = Size::new(width, height);
            s.needs(s.facts.largest_target() >= size.longest() as i32, "larger targets");
            large_target(s, size, RGBA);
            every_state(s, size);
        });
    }
    list.add("size.renderbuffer-515x259", |s| {
        s.features.push("large targets");
        large_target(s, Size::new(515, 259), RGB565);
        every_state(s, Size::new(515, 259));
    });
    for (name, is_wide) in [("wide", true), ("tall", false)] {
        list.add(format!("limit.target-as-{name}-as-claimed"), move |s| {
            s.features.push("large targets");
            // Past this, a float no longer places a vertex to a sixteenth of a pixel.
            let side = s.facts.largest_target().min(16384) as u32;
            let size = if is_wide { Size::new(side, 16) } else { Size::new(16, side) };
            large_target(s, size, RGBA);
            every_state(s, size);
        });
    }
    list.add("size.copies-and-lookups-of-a-large-target", |s| {
        s.features.push("large targets");
        let size = Size::new(515, 391);
        s.uncleared_target(1, size, RGBA, UNSIGNED_BYTE);
        let corners = [[0, 0], [507, 0], [252, 252], [507, 383]];
        s.steps.push(Step::Watch(corners.map(|[x, y]| [x, y, 8, 8]).into()));
        s.start(size);
        corners.iter().for_each(|&[x, y]| s.rect([x + 1, y + 2, 7, 4], 0.0));
        s.new_texture(2, TEXTURE_2D);
        s.call(CopyTexImage2D(BASE, RGBA, whole(size)));
        s.call(CopyTexSubImage2D(BASE, [507, 383], [252, 252, 8, 8]));
        s.back_to_main();
        sampling(s);
        for (at, cell) in cells(4, 2).enumerate() {
            let corner = Vec2::from(corners[at % 4].map(|number| number as f32));
            s.call(BindTexture(TEXTURE_2D, 1 + at as Name / 4));
            s.fill(cell, |along| {
                (0.0, ((corner + 8.0 * along) / Vec2::from(size.floats())).extend(0.0).extend(1.0))
            });
        }
    });
}
