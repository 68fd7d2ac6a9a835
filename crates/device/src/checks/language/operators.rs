//! Constructors, swizzles and operators.

use super::*;

/// Division of negative integers may round either way, and no quotient here is just whole.
const DIVIDENDS: Values = &[1.0, 7.0, 11.0, 13.0, 17.0, 29.0, 101.0];
const DIVISORS: Values = &[2.0, 3.0, 4.0, 5.0, 9.0];

pub fn rows() -> Vec<Row> {
    let mut rows = vec![
        row("language.basics", "", [ANY; 3])
            .vec4("a", |a, _, _| a)
            .vec4("b * c + a", |a, b, c| b * c + a),
        row("vector.swizzles", "", [ANY; 3])
            .vec4("a.wzyx", |a, _, _| a.wzyx())
            .vec4("a.yyxw", |a, _, _| a.yyxw())
            .vec4("a.barg", |a, _, _| a.zwxy())
            .vec4("a.tqsp", |a, _, _| a.ywxz())
            .vec4("a.wzy.zx.yxxy", |a, _, _| a.wyyw()),
        row("vector.constructors", "vec2 vec3", [ANY; 3])
            .vec4("vec4(a.y)", |a, _, _| a.yyyy())
            .vec4("vec4(a.w, b.zy, c.x)", |a, b, c| Vec4::new(a.w, b.z, b.y, c.x))
            .vec4("vec4(vec3(a), vec2(b.z))", |a, b, _| a.with_w(b.z))
            .vec4("vec4(vec2(b), vec3(c.w, a.xy))", |a, b, c| b.with_z(c.w).with_w(a.x))
            .vec4("vec4(float(a), a[3], a[1], b[2])", |a, b, _| a.xwyy().with_w(b.z)),
        row("vector.writes-to-parts", "", [ANY; 3])
            .code("r.zx = b.xy;", |a, b, _| a.with_z(b.x).with_x(b.y))
            .code("r.wzyx = r;", |a, _, _| a.wzyx())
            .code("r[2] = b.x; r.yw = r.zx;", |a, b, _| Vec4::new(a.x, b.x, b.x, a.x)),
        row("conversion.int", "int ivec2 ivec3 ivec4", [ANY; 3])
            .each("INT(A)", |a, _, _| a.trunc()),
        row("conversion.bool", "bool bvec2 bvec3 bvec4", [FEW; 3])
            .each("BOOL(A)", |a, _, _| truth(a != 0.0))
            .each("INT(BOOL(INT(A)))", |a, _, _| truth(a.trunc() != 0.0)),
        row("operator.add", "", [ANY; 3])
            .each("A + B", |a, b, _| a + b)
            .each("A + b.x", |a, b, _| a + b)
            .each("+A", |a, _, _| a),
        row("operator.subtract", "-", [ANY; 3])
            .each("A - B", |a, b, _| a - b)
            .each("A - b.x", |a, b, _| a - b)
            .each("a.x - B", |a, b, _| a - b)
            .each("-A", |a, _, _| -a),
        row("operator.multiply", "", [ANY; 3])
            .each("A * B", |a, b, _| a * b)
            .each("a.x * B", |a, b, _| a * b),
        row("operator.divide", "/", [ANY, NOT_ZERO, ANY])
            .within(ROUNDED)
            .each("A / B", |a, b, _| a / b)
            .each("A / b.x", |a, b, _| a / b)
            .each("a.x / B", |a, b, _| a / b),
        row("operator.integers", "", [WHOLE; 3])
            .each("INT(A) + INT(B)", |a, b, _| a + b)
            .each("INT(A) - int(b.x)", |a, b, _| a - b)
            .each("INT(A) * INT(B)", |a, b, _| a * b)
            .each("-INT(A)", |a, _, _| -a),
        row("operator.integer-divide", "", [DIVIDENDS, DIVISORS, ANY])
            .each("INT(A) / INT(B)", |a, b, _| (a / b).floor())
            .each_scalar("int(A) / 2", |a, _, _| (a / 2.0).floor()),
        row("operator.precedence", "", [SMALL; 3])
            .within(ROUNDED)
            .vec4("a - b - c", |a, b, c| a - b - c)
            .vec4("a - (b - c)", |a, b, c| a - (b - c))
            .vec4("a / b * c", |a, b, c| a / b * c)
            .vec4("a + b * -c", |a, b, c| a + b * -c),
        row("operator.assign", "", [ANY; 3])
            .code("vec4 s; r = s = b; r = r + s;", |_, b, _| 2.0 * b)
            .code("vec4 s = r; r = b; b.x; r = r + s;", |a, b, _| a + b),
    ];
    type Operation = fn(Vec4, Vec4) -> Vec4;
    let assignments: [(_, _, Operation); 4] = [
        ("add", "+=", |a, b| a + b),
        ("subtract", "-=", |a, b| a - b),
        ("multiply", "*=", |a, b| a * b),
        ("divide", "/=", |a, b| a / b),
    ];
    rows.extend(assignments.map(|(name, operator, model)| {
        row(format!("operator.{name}-assign"), operator, [ANY, NOT_ZERO, ANY])
            .within(ROUNDED)
            .code(&format!("r {operator} b;"), move |a, b, _| model(a, b))
            .code(&format!("r.wy {operator} b.x;"), move |a, b, _| {
                let changed = model(a, b.xxxx());
                a.with_w(changed.w).with_y(changed.y)
            })
    }));
    rows.extend([("increment", "++", 1.0), ("decrement", "--", -1.0)].map(|(name, operator, step)| {
        row(format!("operator.{name}"), operator, [WHOLE; 3])
            .code(&format!("vec4 s = r{operator}; r = r + 2.0 * s;"), move |a, _, _| 3.0 * a + step)
            .code(&format!("vec4 s = {operator}r; r = r + 2.0 * s;"), move |a, _, _| 3.0 * (a + step))
            .code(
                &format!("int i = int(a.x); int j = i{operator}; int k = {operator}i; r = vec4(i, j, k, 0);"),
                move |a, _, _| Vec4::new(a.x + 2.0 * step, a.x, a.x + 2.0 * step, 0.0),
            )
    }));
    let comparisons: [(_, _, PerComponent); 6] = [
        ("less", "<", |a, b, _| truth(a < b)),
        ("less-or-equal", "<=", |a, b, _| truth(a <= b)),
        ("greater", ">", |a, b, _| truth(a > b)),
        ("greater-or-equal", ">=", |a, b, _| truth(a >= b)),
        ("equal", "==", |a, b, _| truth(a == b)),
        ("not-equal", "!=", |a, b, _| truth(a != b)),
    ];
    rows.extend(comparisons.map(|(name, operator, model)| {
        row(format!("operator.{name}"), operator, [FEW; 3])
            .each_scalar(&format!("A {operator} B"), model)
            .each_scalar(&format!("int(2.0 * A) {operator} int(2.0 * B)"), model)
    }));
    let equalities = |a: Vec4, b: Vec4| {
        Vec4::from([a == b, a != b, a.xyz() == b.xyz(), a.zw() != b.zw()].map(truth))
    };
    rows.extend([
        row("operator.equal-vectors", "", [TRUTHS; 3])
            .vec4("vec4(a == b, a != b, a.xyz == b.xyz, a.zw != b.zw)", move |a, b, _| equalities(a, b))
            .vec4(
                "vec4(ivec4(a) == ivec4(b), bvec4(a) != bvec4(b), bvec3(a) == bvec3(b), ivec2(a.zw) != ivec2(b.zw))",
                move |a, b, _| equalities(a, b),
            ),
        row("operator.not", "!", [TRUTHS; 3]).each_scalar("!bool(A)", |a, _, _| 1.0 - a),
        row("operator.and", "&&", [TRUTHS; 3])
            .each_scalar("bool(A) && bool(C)", |a, _, c| a * c)
            .code("r.w = float(bool(c.x) && bool(r.y = 2.0));", |a, _, c| {
                a.with_w(c.x).with_y(if c.x == 1.0 { 2.0 } else { a.y })
            }),
        row("operator.or", "||", [TRUTHS; 3])
            .each_scalar("bool(A) || bool(C)", |a, _, c| a.max(c))
            .code("r.w = float(bool(c.x) || bool(r.y = 2.0));", |a, _, c| {
                a.with_w(1.0).with_y(if c.x == 1.0 { a.y } else { 2.0 })
            }),
        row("operator.xor", "^^", [TRUTHS; 3])
            .each_scalar("bool(A) ^^ bool(C)", |a, _, c| truth(a != c))
            .each_scalar("bool(A) || bool(B) ^^ bool(C) && bool(B)", |a, b, c| truth(a == 1.0 || b > c)),
        row("operator.select", "?", [ANY, ANY, TRUTHS])
            .each("bool(c.x) ? A : B", |a, b, c| if c == 1.0 { a } else { b })
            .vec4("bool(c.x) ? a : bool(c.y) ? b : c", |a, b, c| [[c, b][c.y as usize], a][c.x as usize])
            .code("r.x = bool(c.x) ? (r.y = 5.0) : (r.z = 6.0);", |a, _, c| {
                if c.x == 1.0 { a.with_x(5.0).with_y(5.0) } else { a.with_x(6.0).with_z(6.0) }
            }),
        row("operator.sequence", "", [ANY; 3]).code("vec4 s; r = (s = b, s = s + c, r - s);", |a, b, c| a - b - c),
    ]);
    rows
}
