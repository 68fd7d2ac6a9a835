//! Matrices' constructors and operators.

use glam::{Mat2, Mat3, Mat4};

use super::*;

const MATRICES: &str = "mat2 two() { return mat2(a); }\nmat2 otherTwo() { return mat2(b); }\n\
    mat3 three() { return mat3(a.xyz, b.xyz, c.xyz); }\nmat3 otherThree() { return mat3(c.wzy, a.wzy, b.wzy); }\n\
    mat4 four() { return mat4(a, b, c, a.wzyx); }\nmat4 otherFour() { return mat4(c, b.yzwx, a, b); }";

fn two(vector: Vec4) -> Mat2 {
    Mat2::from_cols_array(&vector.to_array())
}

fn flat(matrix: Mat2) -> Vec4 {
    matrix.to_cols_array().into()
}

fn three(a: Vec4, b: Vec4, c: Vec4) -> Mat3 {
    Mat3::from_cols(a.xyz(), b.xyz(), c.xyz())
}

fn four(a: Vec4, b: Vec4, c: Vec4) -> Mat4 {
    Mat4::from_cols(a, b, c, a.wzyx())
}

pub fn rows() -> Vec<Row> {
    let matrices = |name, subjects| row(name, subjects, [SMALL; 3]).given(MATRICES);
    vec![
        row("matrix.constructors", "mat2 mat3 mat4", [ANY; 3])
            .vec4("vec4(mat2(a)[1], mat2(a.w, b.xy, c.x)[0])", |a, b, _| a.zwww().with_w(b.x))
            .vec4("vec4(mat3(a.xyz, b.xyz, c.xyz)[2], mat3(a.xyz, b.x, b.wy, c.xyz)[1][2])", |_, b, c| c.with_w(b.y))
            .vec4("mat4(a, b, c, a.wzyx)[3]", |a, _, _| a.wzyx())
            .vec4("vec4(mat2(b))", |_, b, _| b),
        row("matrix.diagonal", "", [ANY; 3])
            .vec4("vec4(mat2(a.x))", |a, _, _| a.xxxx() * Vec4::new(1.0, 0.0, 0.0, 1.0))
            .vec4("vec4(mat3(a.y)[1], mat3(a.y)[2].z)", |a, _, _| a.yyyy() * Vec4::new(0.0, 1.0, 0.0, 1.0))
            .vec4("mat4(a.z)[2] + mat4(a.w)[3]", |a, _, _| a.with_x(0.0).with_y(0.0)),
        matrices("matrix.resized", "")
            .vec4("vec4(mat2(four()))", |a, b, _| a.with_z(b.x).with_w(b.y))
            .vec4("mat4(three())[1] + mat4(two())[2] + mat4(three())[3]", |_, b, _| (b + Vec4::Z).with_w(1.0)),
        matrices("matrix.writes-to-parts", "").code(
            "mat3 m = three(); m[1] = c.wzy; m[2][0] = a.w; m[0].zy = b.xy; r = vec4(m[1].x, m[2].xy, m[0].y);",
            |a, b, c| Vec4::new(c.w, a.w, c.y, b.y),
        ),
        matrices("matrix.times-vector", "")
            .vec4("vec4(two() * c.xy, two() * c.zw)", |a, _, c| flat(two(a) * two(c)))
            .vec4("vec4(three() * c.wzy, 0.0)", |a, b, c| (three(a, b, c) * c.wzy()).extend(0.0))
            .vec4("four() * c", |a, b, c| four(a, b, c) * c),
        matrices("matrix.vector-times", "")
            .vec4("vec4(c.xy * two(), c.zw * two())", |a, _, c| flat(two(a).transpose() * two(c)))
            .vec4("vec4(c.wzy * three(), 0.0)", |a, b, c| (three(a, b, c).transpose() * c.wzy()).extend(0.0))
            .code("r = c; r *= four();", |a, b, c| four(a, b, c).transpose() * c),
        matrices("matrix.times-matrix", "")
            .vec4("vec4(two() * otherTwo())", |a, b, _| flat(two(a) * two(b)))
            .code("mat2 m = two(); m *= otherTwo(); r = vec4(m);", |a, b, _| flat(two(a) * two(b)))
            .vec4("vec4((three() * otherThree())[1], 0.0)", |a, b, c| (three(a, b, c) * a.wzy()).extend(0.0))
            .vec4("(four() * otherFour())[1]", |a, b, c| four(a, b, c) * b.yzwx()),
        matrices("matrix.by-components", "")
            .within(ROUNDED)
            .vec4("vec4(two() + otherTwo())", |a, b, _| a + b)
            .vec4("vec4(two() / otherTwo())", |a, b, _| a / b)
            .vec4("vec4((three() - otherThree())[2], 0.0)", |_, b, c| (c - b.wzyx()).with_w(0.0))
            .vec4("(four() * c.x + c.y)[1]", |_, b, c| b * c.x + c.y)
            .vec4("(c.z - four() / c.w)[2] + (-four())[0]", |a, _, c| c.z - c / c.w - a),
        row("matrix.equal", "", [TRUTHS; 3]).vec4(
            "vec4(mat2(a) == mat2(b), mat2(a) != mat2(b), mat3(c, c.x, a) == mat3(c, c.x, b), mat4(c, c, a, c) != mat4(c, c, b, c))",
            |a, b, _| Vec4::from([a == b, a != b, a == b, a != b].map(truth)),
        ),
        matrices("function.matrixCompMult", "matrixCompMult")
            .vec4("vec4(matrixCompMult(two(), otherTwo()))", |a, b, _| a * b)
            .vec4("vec4(matrixCompMult(three(), otherThree())[2], 0.0)", |_, b, c| (c * b.wzyx()).with_w(0.0))
            .vec4("matrixCompMult(four(), otherFour())[3]", |a, b, _| a.wzyx() * b),
    ]
}
