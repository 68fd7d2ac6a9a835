//! The built-in functions, by the sections of the language's chapter 8.

use super::*;

const ANGLES: Values = &[
    -6.0, -4.5, -3.25, -2.0, -1.25, -0.5, 0.0, 0.125, 0.75, 1.0, 1.875, 2.75, 3.5, 4.25, 5.5, 6.25,
];
/// Clear of where the tangent is steep.
const GENTLE_ANGLES: Values = &[-3.5, -2.5, -0.875, -0.25, 0.0, 0.5, 0.75, 2.375, 3.0, 3.875];
const SINES: Values = &[-1.0, -0.875, -0.5, -0.25, 0.0, 0.125, 0.375, 0.625, 0.75, 1.0];
/// None is a multiple of a value of `NOT_ZERO`, where `mod` jumps.
const ODD: Values = &[-3.5625, -2.1875, -0.9375, -0.3125, 0.0625, 0.6875, 1.4375, 2.8125, 5.3125];
const BELOW: Values = &[-2.0, -1.0, -0.25, 0.0];
const ABOVE: Values = &[0.5, 1.0, 2.0, 2.75];
const SHARES: Values = &[-0.5, 0.0, 0.125, 0.25, 0.5, 0.75, 1.0, 1.5];

fn function(name: &'static str, values: [Values; 3], accuracy: Accuracy) -> Row {
    row(format!("function.{name}"), name, values).within(accuracy)
}

fn unary(name: &'static str, values: Values, accuracy: Accuracy, model: PerComponent) -> Row {
    function(name, [values, ANY, ANY], accuracy).each(&format!("{name}(A)"), model)
}

/// A function of whole vectors, in every size. The model gets zeros past the size.
fn geometric(
    mut row: Row,
    text: &str,
    is_scalar: bool,
    model: fn(Vec4, Vec4, Vec4) -> Vec4,
) -> Row {
    for size in 1..=4 {
        let call = text.replace('N', &"xyzw"[..size]);
        let zeros = ", 0.0".repeat(if is_scalar { 0 } else { 4 - size });
        let kept = Vec4::from([0, 1, 2, 3].map(|at| truth(at < size)));
        row = row.vec4(&format!("vec4({call}{zeros})"), move |a, b, c| {
            model(a * kept, b * kept, c * kept)
        });
    }
    row
}

fn refracted(incident: Vec4, normal: Vec4, ratio: f32) -> Vec4 {
    let cosine = normal.dot(incident);
    let k = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    if k < 0.0 { Vec4::ZERO } else { ratio * incident - (ratio * cosine + k.sqrt()) * normal }
}

fn smoothstep(x: f32, low: f32, high: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn rows() -> Vec<Row> {
    let mut rows = vec![
        unary("radians", &[-270.0, -45.0, 0.0, 30.0, 90.0, 360.0], ROUNDED, |a, _, _| {
            a.to_radians()
        }),
        unary("degrees", ANGLES, ROUNDED, |a, _, _| a.to_degrees()),
        unary("sin", ANGLES, ANGULAR, |a, _, _| a.sin()),
        unary("cos", ANGLES, ANGULAR, |a, _, _| a.cos()),
        row(
            "function.large-angles",
            "",
            [&[-200.0, -47.5, -9.0, 12.25, 31.0, 100.5, 317.0], ANY, ANY],
        )
        .within(ANGULAR)
        .only_in_highp()
        .vec4("vec4(sin(a.xy), cos(a.zw))", |a, _, _| {
            Vec4::new(a.x.sin(), a.y.sin(), a.z.cos(), a.w.cos())
        }),
        unary("tan", GENTLE_ANGLES, Accuracy([0.02, 0.04]), |a, _, _| a.tan()),
        unary("asin", SINES, ANGULAR, |a, _, _| a.asin()),
        unary("acos", SINES, ANGULAR, |a, _, _| a.acos()),
        unary(
            "atan",
            &[-40.0, -3.0, -1.0, -0.5, 0.0, 0.25, 0.875, 1.25, 2.0, 9.0],
            ANGULAR,
            |a, _, _| a.atan(),
        ),
        row("function.atan-of-two", "", [NOT_ZERO, ANY, ANY])
            .within(ANGULAR)
            .each("atan(A, B)", |a, b, _| a.atan2(b)),
        function(
            "pow",
            [POSITIVE, &[-2.0, -0.5, 0.0, 0.375, 1.0, 2.0, 2.5], ANY],
            Accuracy([0.004, 0.025]),
        )
        .each("pow(A, B)", |a, b, _| a.powf(b)),
        unary("exp", ANY, APPROXIMATE, |a, _, _| a.exp()),
        unary("log", POSITIVE, APPROXIMATE, |a, _, _| a.ln()),
        unary("exp2", ANGLES, APPROXIMATE, |a, _, _| a.exp2()),
        unary("log2", POSITIVE, APPROXIMATE, |a, _, _| a.log2()),
        unary("sqrt", &[0.0, 0.0625, 0.5, 1.0, 2.0, 3.25, 9.0, 150.0], ROUNDED, |a, _, _| a.sqrt()),
        unary("inversesqrt", POSITIVE, ROUNDED, |a, _, _| a.sqrt().recip()),
        unary("abs", ANY, EXACT, |a, _, _| a.abs()),
        unary("sign", ANY, EXACT, |a, _, _| truth(a > 0.0) - truth(a < 0.0)),
        unary("floor", ANY, EXACT, |a, _, _| a.floor()),
        unary("ceil", ANY, EXACT, |a, _, _| a.ceil()),
        unary("fract", ANY, EXACT, |a, _, _| a - a.floor()),
        function("mod", [ODD, NOT_ZERO, ANY], ROUNDED)
            .each("mod(A, B)", |a, b, _| a - b * (a / b).floor())
            .each("mod(A, b.x)", |a, b, _| a - b * (a / b).floor()),
        function("min", [ANY; 3], EXACT)
            .each("min(A, B)", |a, b, _| a.min(b))
            .each("min(A, b.x)", |a, b, _| a.min(b)),
        function("max", [ANY; 3], EXACT)
            .each("max(A, B)", |a, b, _| a.max(b))
            .each("max(A, b.x)", |a, b, _| a.max(b)),
        function("clamp", [ANY, BELOW, ABOVE], EXACT)
            .each("clamp(A, B, C)", f32::clamp)
            .each("clamp(A, b.x, c.x)", f32::clamp)
            .each("clamp(A, 0.0, 1.0)", |a, _, _| a.clamp(0.0, 1.0)),
        function("mix", [ANY, ANY, SHARES], ROUNDED)
            .each("mix(A, B, C)", |a, b, c| a + (b - a) * c)
            .each("mix(A, B, c.x)", |a, b, c| a + (b - a) * c),
        function("step", [FEW; 3], EXACT)
            .each("step(A, B)", |a, b, _| truth(b >= a))
            .each("step(a.x, B)", |a, b, _| truth(b >= a)),
        function("smoothstep", [ANY, BELOW, ABOVE], ROUNDED)
            .each("smoothstep(B, C, A)", smoothstep)
            .each("smoothstep(b.x, c.x, A)", smoothstep),
        geometric(function("length", [ANY; 3], ROUNDED), "length(a.N)", true, |a, _, _| {
            Vec4::splat(a.length())
        }),
        geometric(
            function("distance", [ANY; 3], ROUNDED),
            "distance(a.N, b.N)",
            true,
            |a, b, _| Vec4::splat(a.distance(b)),
        ),
        geometric(function("dot", [SMALL; 3], EXACT), "dot(a.N, c.N)", true, |a, _, c| {
            Vec4::splat(a.dot(c))
        }),
        function("cross", [SMALL; 3], EXACT)
            .vec4("vec4(cross(a.xyz, c.xyz), 0.0)", |a, _, c| a.xyz().cross(c.xyz()).extend(0.0)),
        geometric(
            function("normalize", [NOT_ZERO; 3], ROUNDED),
            "normalize(a.N)",
            false,
            |a, _, _| a.normalize(),
        ),
        geometric(
            function("faceforward", [NOT_ZERO, FEW, FEW], EXACT),
            "faceforward(a.N, b.N, c.N)",
            false,
            |a, b, c| {
                if c.dot(b) < 0.0 { a } else { -a }
            },
        ),
        geometric(
            function("reflect", [SMALL, ANY, SMALL], ROUNDED),
            "reflect(a.N, c.N)",
            false,
            |a, _, c| a - 2.0 * c.dot(a) * c,
        ),
        // With a ratio of 1.5 some rays are reflected whole. None comes close to the angle where that starts.
        geometric(
            function(
                "refract",
                [&[-0.5, 0.5], &[-0.5, 0.5, -0.5], &[0.5, 0.75, 1.5]],
                Accuracy([0.004, 0.03]),
            ),
            "refract(a.N, b.N, c.x)",
            false,
            |a, b, c| refracted(a, b, c.x),
        ),
    ];
    let comparisons: [(_, PerComponent); 6] = [
        ("lessThan", |a, b, _| truth(a < b)),
        ("lessThanEqual", |a, b, _| truth(a <= b)),
        ("greaterThan", |a, b, _| truth(a > b)),
        ("greaterThanEqual", |a, b, _| truth(a >= b)),
        ("equal", |a, b, _| truth(a == b)),
        ("notEqual", |a, b, _| truth(a != b)),
    ];
    rows.extend(comparisons.map(|(name, model)| {
        function(name, [FEW; 3], EXACT)
            .each_vector(&format!("{name}(A, B)"), model)
            .each_vector(&format!("{name}(INT(2.0 * A), INT(2.0 * B))"), model)
    }));
    let counts = |a: Vec4| {
        Vec4::new(
            a.xy().element_sum(),
            a.xyz().element_sum(),
            a.element_sum(),
            a.zw().element_sum(),
        )
    };
    rows.extend([
        row("function.equal-bools", "", [TRUTHS; 3])
            .each_vector("equal(BOOL(A), BOOL(C))", |a, _, c| truth(a == c))
            .each_vector("notEqual(BOOL(A), BOOL(C))", |a, _, c| truth(a != c)),
        function("any", [&[0.0, 0.0, 0.0, 1.0], ANY, ANY], EXACT).vec4(
            "vec4(any(bvec2(a)), any(bvec3(a)), any(bvec4(a)), any(bvec2(a.zw)))",
            move |a, _, _| counts(a).min(Vec4::ONE),
        ),
        function("all", [&[0.0, 1.0, 1.0, 1.0], ANY, ANY], EXACT).vec4(
            "vec4(all(bvec2(a)), all(bvec3(a)), all(bvec4(a)), all(bvec2(a.zw)))",
            move |a, _, _| 1.0 - counts(1.0 - a).min(Vec4::ONE),
        ),
        function("not", [TRUTHS; 3], EXACT).each_vector("not(BOOL(A))", |a, _, _| 1.0 - a),
        // The compiler has its own copy of each function, for constants.
        row("constant.functions", "", [SMALL; 3])
            .within(ANGULAR)
            .given("const vec4 first = vec4(mod(-3.5, 2.0), floor(-1.5), fract(-0.25), sign(-2.0) + step(1.0, 1.0));")
            .given("const vec4 second = vec4(pow(2.0, 3.0), sqrt(6.25), cos(3.0), atan(1.0, -1.0));")
            .given("const vec4 third = vec4(mix(1.0, 3.0, 0.25), clamp(4.0, 1.0, 2.0), length(vec2(3.0, 4.0)), smoothstep(0.0, 4.0, 1.0));")
            .vec4("a + first", |a, _, _| a + Vec4::new(0.5, -2.0, 0.75, 0.0))
            .vec4("a + second", |a, _, _| a + Vec4::new(8.0, 2.5, 3.0_f32.cos(), 0.75 * std::f32::consts::PI))
            .vec4("a + third", |a, _, _| a + Vec4::new(1.5, 2.0, 5.0, 0.15625)),
        // Many drivers have other code for 16 bits.
        row("precision.mediump-functions", "", [SINES, POSITIVE, ANY])
            .within(Accuracy([0.02; 2]))
            .code("mediump vec4 x = a, y = b; r = vec4(sin(x.x), exp(x.y), log2(y.z), inversesqrt(y.w));", |a, b, _| {
                Vec4::new(a.x.sin(), a.y.exp(), b.z.log2(), b.w.sqrt().recip())
            })
            .code("mediump vec4 x = c; r = vec4(floor(x.x), fract(x.y), abs(x.z), length(x));", |_, _, c| {
                Vec4::new(c.x.floor(), c.y - c.y.floor(), c.z.abs(), c.length())
            }),
    ]);
    let is_built_in = |row: &Row| row.name.starts_with("function.");
    rows.into_iter()
        .map(|row| if is_built_in(&row) { row.also_in_a_function() } else { row })
        .collect()
}
