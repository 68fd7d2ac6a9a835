//! Control flow, functions, structs, arrays, scopes, constants and the preprocessor.

use super::*;

/// `a + b` times the number of `turns` for which `counts` holds.
fn summed(a: Vec4, b: Vec4, turns: std::ops::Range<u8>, counts: impl Fn(f32) -> bool) -> Vec4 {
    a + b * turns.filter(|&turn| counts(turn.into())).count() as f32
}

fn control_flow() -> Vec<Row> {
    let by_counts = |name, subjects| row(name, subjects, [ANY, SMALL, COUNTS]);
    vec![
        by_counts("control.if", "if")
            .code("if (c.x > 1.5) r = b;", |a, b, c| if c.x > 1.5 { b } else { a })
            .code("if (c.x > 0.5) { r.x = b.x; if (c.y > 1.5) { r.y = b.y; } }", |a, b, c| match c.x > 0.5 {
                true => a.with_x(b.x).with_y(if c.y > 1.5 { b.y } else { a.y }),
                false => a,
            }),
        by_counts("control.else", "else")
            .code("if (c.x < 0.5) r = b; else if (c.x < 1.5) r = c; else { r = -a; }", |a, b, c| {
                [b, c, -a, -a][c.x as usize]
            })
            .code("if (c.x > 0.5) if (c.y > 1.5) r = b; else r = c;", |a, b, c| {
                [a, if c.y > 1.5 { b } else { c }][usize::from(c.x > 0.5)]
            }),
        by_counts("control.for", "for")
            .code("for (int i = 0; i < 5; i++) r += b * float(i);", |a, b, _| a + 10.0 * b)
            .code("for (int i = 6; i >= 0; i -= 2) r += b;", |a, b, _| a + 4.0 * b)
            .code("for (float x = 0.5; x <= 2.0; x += 0.5) r += b * x;", |a, b, _| a + 5.0 * b)
            .code("for (int i = 3; i != 0; --i) r = b - r;", |a, b, _| b - a)
            .code("for (int i = 2; i < 2; i++) r = b;", |a, _, _| a),
        by_counts("control.nested-loops", "").code(
            "for (int i = 0; i < 3; i++) { for (int j = 0; j < 4; j++) { if (j > i) r += b; } r -= c; }",
            |a, b, c| a + 6.0 * b - 3.0 * c,
        ),
        by_counts("control.break", "break")
            .code("for (int i = 0; i < 6; i++) { if (float(i) == c.x) break; r += b; }", |a, b, c| a + b * c.x)
            .code(
                "for (int i = 0; i < 2; i++) { for (int j = 0; j < 4; j++) { if (float(j) == c.y) break; r += b; } r += c; }",
                |a, b, c| a + 2.0 * (b * c.y + c),
            ),
        by_counts("control.continue", "continue").code(
            "for (int i = 0; i < 5; i++) { if (float(i) == c.x || float(i) == c.y) continue; r += b; }",
            |a, b, c| summed(a, b, 0..5, |turn| turn != c.x && turn != c.y),
        ),
        row("control.long-loop", "", [&[3.0, 70.0, 130.0, 260.0, 299.0], ANY, ANY]).code(
            "r = vec4(0.0); for (int i = 0; i < 300; i++) { if (float(i) >= a.x) break; r.x += 1.0; r.y = 1.0 - r.y; }",
            |a, _, _| Vec4::new(a.x, a.x % 2.0, 0.0, 0.0),
        ),
        by_counts("control.return", "return")
            .code("if (c.x > 1.5) return b; r += c;", |a, b, c| if c.x > 1.5 { b } else { a + c })
            .code("for (int i = 0; i < 3; i++) { if (float(i) == c.x) return r; r += b; } r = c;", |a, b, c| {
                if c.x < 3.0 { a + b * c.x } else { c }
            }),
        by_counts("control.jumps-in-nested-loops", "")
            .code(
                "for (int i = 0; i < 2; i++) { for (int j = 0; j < 3; j++) { if (float(j) == c.x) continue; r += b; } if (float(i) == c.y) continue; r -= c; }",
                |a, b, c| summed(summed(a, 2.0 * b, 0..3, |j| j != c.x), -c, 0..2, |i| i != c.y),
            )
            .code(
                "for (int i = 0; i < 2; i++) { for (int j = 0; j < 2; j++) { if (float(2 * i + j) == c.z + 1.0) return r; r += b; } } r -= c;",
                |a, b, c| a + b * (c.z + 1.0) - c * truth(c.z > 2.5),
            )
            .code(
                "for (int i = 0; i < 2; i++) { for (int j = 0; j < 2; j++) { for (int k = 0; k < 2; k++) { if (float(k) >= c.w) break; r += b; } if (float(j) >= c.x) break; } }",
                |a, b, c| a + b * 2.0 * c.w.min(2.0) * (1.0 + c.x.min(1.0)),
            ),
        by_counts("control.while", "while").optional().code(
            "float n = c.x; while (n > 0.5) { r += b; n -= 1.0; }",
            |a, b, c| a + b * c.x,
        ),
        by_counts("control.do-while", "do").optional().code(
            "float n = c.x; do { r += b; n -= 1.0; } while (n > 0.5);",
            |a, b, c| a + b * c.x.max(1.0),
        ),
        by_counts("control.bound-from-a-uniform", "")
            .optional()
            .code("for (int i = int(c.y); i < int(c.x) + 2; i++) r += b;", |a, b, c| {
                summed(a, b, 0..6, |turn| turn >= c.y && turn < c.x + 2.0)
            }),
    ]
}

fn calls() -> Vec<Row> {
    vec![
        row("call.in", "in", [ANY; 3])
            .given("vec4 spoil(vec4 x, in vec4 y, const in float z) { x -= y; y = x; return y * z; }")
            .code("vec4 s = b; vec4 t = spoil(r, s, 2.0); r += s + t;", |a, b, _| 3.0 * a - b),
        row("call.out", "out", [ANY; 3])
            .given("void split(vec4 x, out vec2 low, out float high) { low = x.xy; high = x.w; }")
            .code("split(b, r.wy, r.x);", |a, b, _| Vec4::new(b.w, b.y, a.z, b.x)),
        row("call.inout", "inout", [ANY; 3])
            .given("void swap(inout vec2 x, inout vec2 y) { vec2 t = x; x = y; y = t + t; }")
            .code("swap(r.xy, r.zw);", |a, _, _| a.zwxy() * Vec4::new(1.0, 1.0, 2.0, 2.0)),
        row("call.arguments-are-copied", "", [ANY; 3])
            .given("vec4 global;\nvec4 late(inout vec4 x, vec4 y) { x = b; return y + global; }")
            .given("vec4 less(vec4 x, vec4 y) { return x - y; }")
            .code("global = a; r = late(global, global); r += global;", |a, b, _| 2.0 * a + b)
            .code("r = less(r += b, r += c);", |_, _, c| -c),
        row("call.overloads", "", [ANY; 3])
            .given("float pick(float x) { return x; }\nfloat pick(int x) { return 5.0; }")
            .given("float pick(vec2 x) { return x.y; }\nfloat pick(float x, float y) { return x - y; }")
            .vec4("vec4(pick(a.x), pick(int(a.y)), pick(a.zw), pick(b.x, b.y))", |a, b, _| {
                Vec4::new(a.x, 5.0, a.w, b.x - b.y)
            }),
        row("call.nested", "", [ANY; 3])
            .given("vec4 inner(vec4 x);\nvec4 outer(vec4 x) { return inner(x) - inner(c); }")
            .given("vec4 inner(vec4 x) { return x.yzwx + b; }\nvoid nothing(void) { return; }")
            .code("nothing(); r = outer(outer(r));", |a, _, c| ((a - c).yzwx() - c).yzwx()),
    ]
}

fn aggregates() -> Vec<Row> {
    const STRUCTS: &str = "struct Inner { float f; vec2 v; };\nstruct Outer { int i; Inner inner; bool t; vec3 w; };\n\
        Outer made(vec4 x) { return Outer(int(x.x), Inner(x.y, x.zw), x.x > 0.0, c.xyz); }";
    const FILLED: &str = "vec4 all4[4]; all4[0] = a; all4[1] = b; all4[2] = -a; all4[3] = a + b;";
    let filled = |a: Vec4, b: Vec4| [a, b, -a, a + b];
    vec![
        row("struct.members", "struct", [WHOLE; 3])
            .given(STRUCTS)
            .code("Outer s = made(b); r = vec4(s.inner.v.y, s.i, s.t, s.w.z + s.inner.f);", |_, b, c| {
                Vec4::new(b.w, b.x, truth(b.x > 0.0), c.z + b.y)
            })
            .code("Outer s = made(a), t = s; t.inner = Inner(b.x, b.yz); s.w.y = 4.0; r = vec4(s.inner.f, t.inner.v, t.w.y);", |a, b, c| {
                Vec4::new(a.y, b.y, b.z, c.y)
            }),
        row("struct.equal", "", [TRUTHS; 3]).given(STRUCTS).vec4(
            "vec4(made(a) == made(b), made(a) != made(b), made(a).inner == made(b).inner, 0.0)",
            |a, b, _| Vec4::from([a == b, a != b, a.yzw() == b.yzw(), false].map(truth)),
        ),
        row("struct.as-parameters", "", [WHOLE; 3])
            .given(STRUCTS)
            .given("void change(inout Inner x, Outer y) { y.inner.f += 1.0; x.v += y.inner.f; }")
            .code("Outer s = made(a); change(s.inner, made(b)); r = vec4(s.inner.v, s.inner.f, s.i);", |a, b, _| {
                Vec4::new(a.z + b.y + 1.0, a.w + b.y + 1.0, a.y, a.x)
            }),
        row("array.elements", "", [ANY; 3])
            .code(&format!("{FILLED} const int last = 3; r = all4[last] + all4[1 + 1].wzyx;"), |a, b, _| a + b - a.wzyx())
            .code("float f[3]; f[0] = b.z; f[1] = b.x; f[2] = c.y; r.xyz = vec3(f[2], f[0], f[1]);", |a, b, c| {
                Vec4::new(c.y, b.z, b.x, a.w)
            }),
        row("array.by-a-loop", "", [SMALL; 3])
            .code(&format!("{FILLED} for (int i = 0; i < 4; i++) r += all4[3 - i] * float(i);"), |a, b, _| 3.0 * a + 2.0 * b)
            .code("for (int i = 0; i < 4; i++) r[i] = b[3 - i] + mat4(a, b, c, a)[i][2];", |a, b, c| {
                b.wzyx() + Vec4::new(a.z, b.z, c.z, a.z)
            }),
        row("array.in-structs-and-calls", "", [ANY; 3])
            .given("struct Pair { vec2 parts[2]; };\nvoid turn(inout vec2 x[2]) { vec2 t = x[0]; x[0] = x[1]; x[1] = -t; }")
            .code(
                "Pair p[2]; p[0].parts[0] = a.xy; p[0].parts[1] = a.zw; p[1].parts[0] = b.xy; p[1].parts[1] = b.zw; \
                 turn(p[1].parts); r = vec4(p[1].parts[1], p[0].parts[1]);",
                |a, b, _| a.with_x(-b.x).with_y(-b.y),
            ),
        row("array.by-a-uniform", "", [ANY, ANY, COUNTS])
            .optional()
            .code(&format!("{FILLED} r = all4[int(c.x)];"), move |a, b, c| filled(a, b)[c.x as usize])
            .code("r.x = b[int(c.y)];", |a, b, c| a.with_x(b[c.y as usize])),
    ]
}

fn declarations() -> Vec<Row> {
    vec![
        row("scope.shadowing", "", [ANY; 3])
            .given("vec4 x;\nvoid bump() { x += b; }")
            .code("x = a; { vec4 x = c; bump(); r = x; } bump(); r += x;", |a, b, c| a + 2.0 * b + c)
            .code("vec4 y = b; { vec4 y = y + c; r = y; } for (int y = 0; y < 2; y++) r += 1.0; r -= y;", |_, _, c| c + 2.0),
        row("constant.literals", "true false", [SMALL; 3])
            .vec4("a + vec4(0x1F, 017, 9, 0Xa)", |a, _, _| a + Vec4::new(31.0, 15.0, 9.0, 10.0))
            .vec4("a + vec4(25e-2, .5, 2., 1.5E+1)", |a, _, _| a + Vec4::new(0.25, 0.5, 2.0, 15.0))
            .vec4("a + vec4(true, false, -3, 0)", |a, _, _| a + Vec4::new(1.0, 0.0, -3.0, 0.0)),
        row("constant.expressions", "const", [SMALL; 3])
            .given("const int count = 7 / 2 + 2 * 3;\nconst vec2 pair = vec2(1.5, -2.0).yx * 2.0 - 1.0;")
            .given("const bool flag = count > 8 && !(pair.x >= 0.0);\nvec4 started = vec4(count, pair, flag);")
            .vec4("a + started", |a, _, _| a + Vec4::new(9.0, -5.0, 2.0, 1.0)),
        row("precision.mediump", "", [SMALL, SMALL, POSITIVE]).within(Accuracy([0.016; 2])).code(
            "mediump vec4 x = a, y = b, z = c; mediump int i = int(x.x * 200.0); r = x * y + y / z; r.w = float(i - 1) * 0.01;",
            |a, b, c| (a * b + b / c).with_w((a.x * 200.0 - 1.0) * 0.01),
        ),
        row("precision.lowp", "lowp", [&[-0.75, -0.25, 0.0, 0.5, 0.875]; 3]).within(Accuracy([0.012; 2])).code(
            "lowp vec4 x = a, y = b; lowp int i = int(a.x * 128.0); r = x * y - y; r.w = float(i + 1);",
            |a, b, _| (a * b - b).with_w(a.x * 128.0 + 1.0),
        ),
        row("precision.highp-range", "", [POSITIVE; 3]).only_in_highp().within(ROUNDED).code(
            "r = a * 1e15; r = r * b / (c * 1e15); r.w = float(int(a.w * 8000.0) + 1 - int(a.w * 8000.0));",
            |a, b, c| (a * b / c).with_w(1.0),
        ),
        row("preprocessor.macros", "define undef", [ANY; 3])
            .given("#define FIRST a\n#define LESS(x, y) ((x) - (y))\n#define BOTH LESS(FIRST, c)\n#undef FIRST\n#define FIRST b")
            .vec4("LESS(a, /* not b */ BOTH)", |a, b, c| a - (b - c)),
        row("preprocessor.conditions", "ifdef ifndef elif defined", [ANY; 3])
            .given("#if defined(GL_ES) && GL_ES == 1 && __VERSION__ == 100\nconst float x = 1.0;\n#else\nconst float x = 2.0;\n#endif")
            .given("#if 2 + 3 * 4 < 14 || 7 % 4 != 3\nconst float y = 1.0;\n#elif (1 << 3 | 1) == 9\nconst float y = 2.0;\n#else\nconst float y = 3.0;\n#endif")
            .given("#ifdef NOTHING\nconst float z = 1.0;\n#endif\n#ifndef NOTHING\nconst float z = 4.0;\n#endif\n#pragma unknown")
            .vec4("a + vec4(x, y, z, 0.0)", |a, _, _| a + Vec4::new(1.0, 2.0, 4.0, 0.0)),
    ]
}

pub fn rows() -> Vec<Row> {
    [control_flow(), calls(), aggregates(), declarations()].concat()
}
