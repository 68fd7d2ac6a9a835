//! The language's built-in variables, varyings, `discard` and derivatives.

use super::depth::with_depth;
use super::primitives::points;
use super::*;

fn gradient(s: &mut Script) {
    s.fill(WHOLE, |at| (0.0, Vec4::new(at.x, at.y, 1.0 - at.x, 0.5 * (at.x + at.y))));
}

fn slanted_triangle(s: &mut Script) {
    let corners = [[-0.9, -0.9, -0.8, 1.0], [2.7, -2.7, 2.4, 3.0], [-1.0, 1.3, 0.2, 1.5]];
    s.draw(TRIANGLES, &corners.map(|corner| [Vec4::from(corner), Vec4::ONE]));
}

/// Passes the value through varyings, which `write` sets and `read` turns back into a colour.
fn through(s: &mut Script, globals: &str, write: &str, read: &str, model: fn(Vec4) -> Vec4) {
    let statements = [write, &format!("gl_FragColor = {read};")];
    s.program(Shader::new([globals; 2], statements, move |it| Some(model(it.value).into())));
    s.allow(1.0);
    gradient(s);
}

pub fn add(list: &mut List) {
    list.add("variable.frag-coord-xy", |s| {
        let colour = "vec4(gl_FragCoord.xy * 0.03125, fract(gl_FragCoord.xy))";
        s.program(Shader::fragment("", colour, |it| {
            (it.frag_coord / 32.0).with_z(0.5).with_w(0.5)
        }));
        s.viewport([3, 5, 24, 26]);
        s.rect(WHOLE, 0.0);
    });
    list.add("variable.frag-coord-z", |s| {
        s.program(Shader::fragment("", "gl_FragCoord.zzzz", |it| it.frag_coord.zzzz()));
        slanted_triangle(s);
        s.call(DepthRangef(0.25, 0.75));
        s.rect([20, 20, 12, 12], 0.5);
    });
    list.add("variable.frag-coord-w", |s| {
        s.program(Shader::fragment("", "gl_FragCoord.wwww", |it| {
            if it.has(Flaw::FragCoordW) { Range::ANY } else { it.frag_coord.wwww().into() }
        }));
        slanted_triangle(s);
    });
    list.add("variable.front-facing", |s| {
        let model = |it: &Fragment| if it.front_facing { it.value } else { 1.0 - it.value };
        s.program(Shader::fragment("", "gl_FrontFacing ? shade : 1.0 - shade", model));
        for (row, winding) in [(0, CCW), (16, CW)] {
            s.call(FrontFace(winding));
            s.rect([0, row, 16, 16], 0.0);
            s.back_rect([16, row, 16, 16], 0.0);
        }
    });
    for (name, colour) in [("", "vec4(gl_PointCoord, 0.0, 1.0)"), ("-in-a-function", "inner()")] {
        list.add(format!("variable.point-coord{name}"), move |s| {
            let size = s.facts.limit("ALIASED_POINT_SIZE_RANGE").min(24) / 2 * 2;
            s.needs(size >= 4, "points of several pixels");
            let function = "vec4 inner() { return vec4(gl_PointCoord, 0.0, 1.0); }";
            let globals = ["uniform float size;", if name.is_empty() { "" } else { function }];
            let statements =
                ["gl_PointSize = size * value.x;", &format!("gl_FragColor = {colour};")];
            s.program(Shader::new(globals, statements, |it| {
                let (Vec2 { x, y }, colour) = (it.point_coord, |x, y| Vec4::new(x, y, 0.0, 1.0));
                Some(match it.has(Flaw::PointCoord) {
                    true => Range { low: colour(0.0, 0.0), high: colour(1.0, 1.0) },
                    false => {
                        colour(x, if it.has(Flaw::PointCoordUpsideDown) { 1.0 - y } else { y })
                            .into()
                    }
                })
            }));
            s.float("size", size as f32);
            s.draw(POINTS, &[[s.at(15.0, 17.0, 0.0), Vec4::ONE]]);
        });
    }
    list.add("variable.points-and-lines-face-front", |s| {
        let model = |it: &Fragment| if it.front_facing { it.value } else { 1.0 - it.value };
        points(s, 1.0, "gl_FrontFacing ? shade : 1.0 - shade", model);
        for (row, winding) in [(4.5, CCW), (20.5, CW)] {
            s.call(FrontFace(winding));
            let line = s.coloured(&[[2.5, row], [29.5, row]]);
            s.draw(LINES, &line);
            s.draw(POINTS, &[[s.at(9.5, row + 6.0, 0.0), Vec4::ONE]]);
        }
    });
    list.add("array.stored-where-neighbours-differ", |s| {
        let statements = "vec2 list[4]; list[0] = list[1] = value.zy; list[2] = list[3] = value.wz;\n\
            for (int i = 0; i < 2; i++) for (int j = 1; j <= 3; j += 2) {\n\
                if (value.x > 0.5) list[3 - i].x += 1.0; else if (list[i].y > value.z) continue;\n\
            }\nshade = 0.25 * vec4(list[0].x, list[1].x, list[2].x, list[3].x);";
        s.program(Shader::new(["", ""], [statements, "gl_FragColor = shade;"], |it| {
            let stored = Vec4::new(0.0, 0.0, 2.0, 2.0) * it.value.x;
            let is_open = it.has(Flaw::StoreByIndex) && it.value.x > 0.5;
            Some(if is_open { Range::ANY } else { (0.25 * (it.value.zzww() + stored)).into() })
        }));
        let mut vertices = Vec::new();
        for cell in cells(10, 10) {
            let value = Vec4::from([(); 4].map(|()| f32::from(!s.once_in(3))));
            vertices.extend(s.quad(cell, |_| (0.0, value)));
        }
        s.draw(TRIANGLES, &vertices);
    });
    list.add("variable.read-in-functions", |s| {
        let globals = "bool isFront() { return gl_FrontFacing; }\n\
            vec3 place() { return gl_FragCoord.xyz * vec3(0.03125, 0.03125, 1.0); }\n\
            void paint() { gl_FragColor = vec4(place(), 0.25); if (isFront()) gl_FragColor.a = shade.a; }";
        let vertex = ["void move() { gl_Position = position; }", "gl_Position = vec4(0.0);\nmove();"];
        s.program(Shader::new([vertex[0], globals], [vertex[1], "paint();"], |it| {
            let alpha = if it.front_facing { it.value.w } else { 0.25 };
            Some((it.frag_coord / 32.0).with_z(it.frag_coord.z).with_w(alpha).into())
        }));
        for (row, winding) in [(0, CCW), (16, CW)] {
            s.call(FrontFace(winding));
            s.rect([0, row, 16, 16], -0.5);
            s.back_rect([16, row, 16, 16], 0.25);
        }
    });
    list.add("variable.depth-range", |s| {
        let colour = "vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, 1.0)";
        s.program(Shader::both("", colour, |it| {
            let [near, far] = it.depth_range();
            Vec4::new(near, far, far - near, 1.0)
        }));
        for (row, [near, far]) in cells(1, 2).zip([[0.125, 0.75], [0.5, 0.875]]) {
            s.call(DepthRangef(near, far));
            s.in_both_stages(row, "near, far and their difference");
        }
    });
    list.add("variable.frag-data", |s| {
        s.program(Shader::new(["", ""], ["", "gl_FragData[0] = shade;"], |it| {
            Some(it.value.into())
        }));
        gradient(s);
    });
    list.add("variable.outputs-can-be-read", |s| {
        let vertex =
            "gl_Position = position.yxwz;\ngl_Position = gl_Position.yxwz;\nshade = shade.wzyx;";
        let fragment =
            "gl_FragColor = shade;\ngl_FragColor.g = 0.25;\ngl_FragColor = gl_FragColor.bgra;";
        s.program(Shader::new(["", ""], [vertex, fragment], |it| {
            Some(it.value.yzwx().with_y(0.25).into())
        }));
        s.draw_chequer(2, 4);
    });
    // The language's constants need be no more than the least that ES 2.0 promises.
    list.add("variable.limits", |s| {
        let first = "ivec4(gl_MaxVertexAttribs, gl_MaxVertexUniformVectors, gl_MaxVaryingVectors, gl_MaxDrawBuffers)";
        let second = "ivec4(gl_MaxTextureImageUnits, gl_MaxCombinedTextureImageUnits, gl_MaxFragmentUniformVectors, gl_MaxVertexTextureImageUnits)";
        let colour = format!(
            "0.25 * vec4(greaterThanEqual({first}, ivec4(8, 128, 8, 1))) + 0.5 * vec4(greaterThanEqual({second}, ivec4(8, 8, 16, 0)))"
        );
        s.program(Shader::both("", &colour, |_| Vec4::splat(0.75)));
        s.in_both_stages(WHOLE, "whether each gl_Max constant is at least its minimum");
    });

    list.add("varying.float-vec2-vec3", |s| {
        let globals =
            "varying float one;\nvarying vec2 two;\nvarying vec3 three;\nvarying float other;";
        let write = "one = value.x; two = value.zy; three = value.wxy; other = value.w;";
        let read = "0.5 * vec4(one, three) + 0.5 * vec4(two, other, other)";
        through(s, globals, write, read, |v| 0.5 * v.xwxy() + 0.5 * v.zyww());
    });
    list.add("varying.matrices", |s| {
        let write = "two = mat2(value); three = mat3(value.xyz, value.yzw, value.zwx);";
        let read = "0.5 * vec4(two[1], two[0]) + 0.5 * vec4(three[2], three[1].x)";
        through(s, "varying mat2 two;\nvarying mat3 three;", write, read, |v| v.zwxy());
    });
    list.add("varying.mat4", |s| {
        let write = "four = mat4(value, value.yzwx, value.zwxy, value.wzyx);";
        let read = "vec4(four[3].xy, four[1].x, four[2].w)";
        through(s, "varying mat4 four;", write, read, |v| v.wzyy());
    });
    list.add("varying.arrays", |s| {
        let write = "parts[0] = value.xy; parts[1] = value.zw; parts[2] = value.wx;";
        let read = "vec4(parts[2], parts[0].y, parts[1].x)";
        through(s, "varying vec2 parts[3];", write, read, |v| v.wxyz());
    });
    list.add("varying.invariant", |s| {
        through(s, "invariant varying vec4 same;", "same = value.yxwz;", "same", |v| v.yxwz());
    });
    list.add("varying.as-many-as-claimed", |s| {
        // `shade` is one of them. Each of the rest carries its own share of the value.
        let count = s.facts.limit("MAX_VARYING_VECTORS").min(16) - 1;
        let each = |text: &dyn Fn(i32) -> String| String::from_iter((1..=count).map(text));
        let share = |at: i32| (at + count) as f32 / (count * (3 * count + 1) / 2) as f32;
        let globals = each(&|at| format!("varying vec4 part{at};\n"));
        let write = each(&|at| format!("part{at} = value * {:?};\n", share(at)));
        let read = format!("vec4(0.0){}", each(&|at| format!(" + part{at}")));
        through(s, &globals, &write, &read, |v| v);
    });

    let discarding = |globals, statements| {
        let model = |it: &Fragment| (it.value.x <= it.value.y + 0.1).then(|| it.value.into());
        Shader::new(["", globals], ["", statements], model)
    };
    const DISCARD: &str = "if (shade.x > shade.y + 0.1) discard;\ngl_FragColor = shade;";
    list.add("discard.colour", move |s| {
        s.program(discarding("", DISCARD).shared());
        gradient(s);
    });
    list.add("discard.in-a-function-and-a-loop", move |s| {
        let function = "void drop() { for (int i = 0; i < 4; i++) { if (shade.x > shade.y + 0.1 * float(4 - i)) discard; } }";
        s.program(discarding(function, "gl_FragColor = shade;\ndrop();"));
        gradient(s);
    });
    list.add("discard.depth", move |s| {
        with_depth(s, DEPTH_COMPONENT16);
        s.program(discarding("", DISCARD).shared());
        gradient(s);
        s.program(Shader::plain());
        s.rect(WHOLE, 0.5);
    });
    list.add("variable.front-facing-in-conditions", |s| {
        let statements = "gl_FragColor = shade;\n\
            if (!gl_FrontFacing) { if (shade.x > 2.0) discard; gl_FragColor = 1.0 - shade; }";
        s.program(Shader::new(["", ""], ["", statements], |it| {
            let own = Range::from(if it.front_facing { it.value } else { 1.0 - it.value });
            Some(if it.has(Flaw::FrontFacingIsNoBool) { (1.0 - it.value).into() } else { own })
        }));
        s.rect([0, 0, 16, 32], 0.0);
        s.back_rect([16, 0, 16, 32], 0.0);
    });
    list.add("control.neighbours-take-other-ways", |s| {
        let statements = "float count = 0.0, limit = floor(shade.x * 8.0);\n\
            for (int i = 0; i < 8; i++) { if (float(i) >= limit) break; count += 0.125; }\n\
            if (shade.y > 0.53) { gl_FragColor = vec4(count, 0.0, 1.0, 1.0); return; }\n\
            gl_FragColor = vec4(0.0, count, 0.5, 0.5);";
        s.program(Shader::new(["", ""], ["", statements], |it| {
            let count = (it.value.x * 8.0).floor().clamp(0.0, 8.0) / 8.0;
            let colours = [Vec4::new(0.0, count, 0.5, 0.5), Vec4::new(count, 0.0, 1.0, 1.0)];
            Some(colours[usize::from(it.value.y > 0.53)].into())
        }));
        s.fill([1, 0, 24, 32], |at| (0.0, at.extend(0.0).extend(0.0)));
    });
    for function in ["dFdx", "dFdy", "fwidth"] {
        list.add(format!("derivative.{function}"), move |s| {
            s.needs_extension("OES_standard_derivatives");
            let shader =
                Shader::fragment("", &format!("{function}(shade) * 4.0 + 0.5"), move |it| {
                    let change = match function {
                        "dFdx" => it.along_x,
                        "dFdy" => it.along_y,
                        _ => it.along_x.abs() + it.along_y.abs(),
                    };
                    4.0 * change + 0.5
                });
            s.program(shader.enabling("OES_standard_derivatives"));
            s.allow(3.0);
            let (across, up) = (Vec4::new(1.0, -0.5, 0.0, 0.75), Vec4::new(0.25, 1.0, -1.0, -0.75));
            s.fill(WHOLE, |at| (0.0, (at.x - 0.5) * across + (at.y - 0.5) * up));
        });
    }
}
