//! Values that need every bit of their precision, wherever a compiler may keep them.

use super::*;

/// Each way takes `one` from `x`: its name, its declarations, and statements that return that.
/// `P` is the precision on test, which is declared where the default is another.
const WAYS: [(&str, &str, &str); 6] = [
    ("variables", "", "P vec4 p = x, q = one; return p - q;"),
    (
        "a struct",
        "struct S { lowp float low; P vec4 p, q; };",
        "S s = S(0.5, x, one), t = s; return t.p - t.q;",
    ),
    (
        "an array in a loop",
        "",
        "P vec4 both[2]; for (int i = 0; i < 2; i++) both[i] = i == 0 ? x : one; return both[0] - both[1];",
    ),
    (
        "parameters and results",
        "P vec4 same(P vec4 v) { return v; }\nvoid less(P vec4 p, P vec4 q, out P vec4 r) { r = p - q; }",
        "P vec4 r; less(same(x), same(one), r); return r;",
    ),
    ("matrices", "", "P mat2 m = mat2(x), n = mat2(one); m -= n; return vec4(m[0], m[1]);"),
    ("a branch", "", "P vec4 p = one, q = one; if (one.x > 0.5) p = max(x, one); return p - q;"),
];

/// 1 plus a few of the least steps that `bits` hold goes each way, and 1 is taken away again.
fn all_bits(s: &mut Script, precision: &str, bits: u8) {
    let mut globals = "precision lowp float;\nstruct U { P vec4 p, q; };\nuniform U given;\n\
        uniform P vec4 one, steps[2], gain, picks[2];\n"
        .to_owned();
    let mut sum = "picks[1].z * (given.p - given.q)".to_owned();
    for (at, (_, declarations, statements)) in WAYS.iter().enumerate() {
        globals += &format!("{declarations}\nP vec4 way{at}(P vec4 x) {{ {statements} }}\n");
        sum += &format!(" + picks[{}][{}] * way{at}(one + steps[1])", at / 4, at % 4);
    }
    let colour = format!("({sum}) * gain * gain");
    s.program(Shader::both(&globals.replace("P ", &format!("{precision} ")), &colour, |it| {
        it.uniform("steps[1]") * it.uniform("gain") * it.uniform("gain")
    }));
    let step = 0.5_f32.powi(bits.into());
    let steps = Vec4::new(1.0, 3.0, 5.0, 7.0) * step;
    s.allow(4.0);
    for (name, value) in
        [("one", Vec4::ONE), ("steps[1]", steps), ("given.p", 1.0 + steps), ("given.q", Vec4::ONE)]
    {
        s.uniform(name, value);
    }
    s.uniform("gain", Vec4::splat((0.125 / step).sqrt()));
    let names = WAYS.iter().map(|way| way.0).chain(["a uniform struct"]);
    for ((at, name), cell) in names.enumerate().zip(cells(1, 8)) {
        let picks = Vec::from_iter((0..8).map(|pick| f32::from(pick == at)));
        s.call(Uniform(Shape::Vector(4, Form::Fv), "picks".into(), picks));
        s.in_both_stages(
            cell,
            &format!("steps of 2^-{bits} above 1 in {precision}, through {name}"),
        );
    }
}

pub fn add(list: &mut List) {
    list.add("precision.all-bits-of-highp", |s| {
        s.needs(s.facts.has_wide_floats(), "highp");
        // One bit less than it has, for a GPU that rounds down.
        let crate::Bits { claimed_bits, measured_bits } = s.facts.precision.highp;
        all_bits(
            s,
            "highp",
            measured_bits.unwrap_or(claimed_bits).min(claimed_bits).clamp(16, 23) - 1,
        );
    });
    list.add("precision.all-bits-of-mediump", |s| all_bits(s, "mediump", 9));
    list.add("precision.highp-varyings-and-integers", |s| {
        s.needs(s.facts.has_wide_floats(), "highp");
        let globals = "precision mediump float;\nprecision mediump int;\nvarying highp vec2 fine;\n\
            uniform highp ivec2 large, less;";
        let colour = "gl_FragColor = vec4((fine - 1.0) * 2048.0, vec2(large + 1 - less) * 0.125);";
        s.program(Shader::new([globals; 2], ["fine = value.xy;", colour], |it| {
            let whole = (it.uniform("large") + 1.0 - it.uniform("less")) * 0.125;
            Some(((it.value - 1.0) * 2048.0).with_z(whole.x).with_w(whole.y).into())
        }));
        s.allow(16.0);
        for (name, numbers) in [("large", [65_002.0, -40_001.0]), ("less", [65_000.0, -40_005.0])] {
            s.call(Uniform(Shape::Vector(2, Form::I), name.into(), numbers.into()));
        }
        s.fill(WHOLE, |_| (0.0, 1.0 + Vec4::new(1.0, 3.0, 0.0, 0.0) / 8192.0));
    });
}
