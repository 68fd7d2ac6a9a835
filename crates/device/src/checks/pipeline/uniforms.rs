//! Every call that sets a uniform, on every type that it may set, read in both stages.

use super::*;

/// Arrays of two, `u1` to `u4`, of each size of one kind of vector. `pick` and `element` choose.
fn vectors(kind: &'static str) -> Shader {
    let (scalar, scale) = match kind {
        "vec" => ("float", 1.0),
        "ivec" => ("int", 1.0 / 1024.0),
        _ => ("bool", 1.0),
    };
    let globals = format!(
        "uniform {scalar} u1[2];\nuniform {kind}2 u2[2];\nuniform {kind}3 u3[2];\n\
         uniform {kind}4 u4[2];\nuniform vec4 pick, element;"
    );
    let sum = |at| {
        format!(
            "pick.x * vec4(u1[{at}], 0.0, 0.0, 0.0) + pick.y * vec4(u2[{at}], 0.0, 0.0) \
             + pick.z * vec4(u3[{at}], 0.0) + pick.w * vec4(u4[{at}])"
        )
    };
    let colour =
        format!("(element.x * ({}) + element.y * ({})) * {:?} + 0.5", sum(0), sum(1), 0.4 * scale);
    let model = move |it: &Fragment| {
        let (size, element) = (it.uniform("pick").max_position() + 1, it.uniform("element").y);
        let value = it.uniform(&format!("u{size}[{element}]"));
        0.4 * scale
            * value.map(|number| if kind == "bvec" { f32::from(number != 0.0) } else { number })
            + 0.5
    };
    Shader::both(&globals, &colour, model).shared()
}

/// Sets both elements one at a time and, where the call can, together.
fn set_and_show(
    s: &mut Script,
    shape: Shape,
    array: &str,
    number: impl Fn(&mut Script) -> f32,
    show: impl Fn(&mut Script, Rect, &str),
) {
    let takes_arrays = !matches!(shape, Shape::Vector(_, Form::F | Form::I));
    let count = if takes_arrays { 2 } else { 1 };
    let settings =
        [("[1]", 1), ("", 1), ("[0]", count), ("[1]", 1), ("", count), ("[0]", 1), ("[1]", 1)];
    // The first call is not shown, since until the second one an element may be another check's.
    for (at, (row, (suffix, count))) in cells(1, 8).zip(settings).enumerate() {
        let values = Vec::from_iter((0..count * shape.len()).map(|_| number(s)));
        s.call(Uniform(shape, format!("{array}{suffix}").into(), values));
        for (element, left) in [(0, 0), (1, 16)].into_iter().filter(|_| at > 0) {
            s.uniform("element", Vec4::AXES[element]);
            show(
                s,
                [left, row[1], 16, 4],
                &format!("{array}[{element}], after {count} set at {array}{suffix}"),
            );
        }
    }
}

fn any_float(s: &mut Script) -> f32 {
    s.random.i32(-64..=64) as f32 / 64.0
}

/// One colour in both stages, which is the sum of these uniforms, each of its weight.
fn weighted_sum(s: &mut Script, globals: &str, names: Vec<String>) {
    let weight = 1.0 / names.len() as f32;
    let (colour, summed) = (format!("({}) * {weight:?}", names.join(" + ")), names.clone());
    s.program(Shader::both(globals, &colour, move |it| {
        weight * summed.iter().map(|name| it.uniform(name)).sum::<Vec4>()
    }));
    s.allow(1.0);
    for (cell, name) in cells(1, 8).zip(names.iter().cycle()) {
        let colour = s.colour();
        s.uniform(name, colour);
        s.in_both_stages(cell, &format!("after {name} is set"));
    }
}

fn one_vector() -> Shader {
    Shader::both("uniform vec4 u;", "u + 0.25", |it| it.uniform("u") + 0.25)
}

pub fn add(list: &mut List) {
    for (kind, prefix, forms) in [
        ("vec", "", &[Form::F, Form::Fv][..]),
        ("ivec", "", &[Form::I, Form::Iv]),
        ("bvec", "bool-by-", &[Form::I, Form::Iv, Form::F, Form::Fv]),
    ] {
        for (&form, size) in forms.iter().flat_map(|form| (1..=4).map(move |size| (form, size))) {
            list.add(format!("uniform.{prefix}{size}{form}"), move |s| {
                s.program(vectors(kind));
                s.allow(1.0);
                s.uniform("pick", Vec4::AXES[size - 1]);
                let number = |s: &mut Script| match (kind, form) {
                    ("vec", _) => any_float(s),
                    ("ivec", _) => s.random.i32(-1000..=1000) as f32,
                    (_, Form::F | Form::Fv) => {
                        [0.0, 0.0, 0.0, 1.0, 0.25, -3.0][s.random.usize(..6)]
                    }
                    _ => [0.0, 0.0, 0.0, 1.0, 256.0, -2.0][s.random.usize(..6)],
                };
                let shape = Shape::Vector(size, form);
                set_and_show(s, shape, &format!("u{size}"), number, |s, cell, what| {
                    s.in_both_stages(cell, what)
                });
            });
        }
    }
    for size in 2..=4 {
        list.add(format!("uniform.matrix-{size}"), move |s| {
            let sum = |at| {
                let column = |(column, axis)| format!("pick.{axis} * m[{at}][{column}]");
                Vec::from_iter((0..size).zip(['x', 'y', 'z', 'w']).map(column)).join(" + ")
            };
            let zeros = ", 0.0".repeat(4 - size);
            let colour = format!(
                "vec4(element.x * ({}) + element.y * ({}){zeros}) * 0.4 + 0.5",
                sum(0),
                sum(1)
            );
            let globals = format!("uniform mat{size} m[2];\nuniform vec4 pick, element;");
            s.program(Shader::both(&globals, &colour, move |it| {
                let (column, element) =
                    (it.uniform("pick").max_position(), it.uniform("element").y);
                let rows = Vec4::from([0, 1, 2, 3].map(|row| f32::from(row < size)));
                it.uniform_from(&format!("m[{element}]"), column * size) * rows * 0.4 + 0.5
            }));
            s.allow(1.0);
            set_and_show(s, Shape::Matrix(size), "m", any_float, |s, [left, bottom, ..], what| {
                for column in 0..size {
                    s.uniform("pick", Vec4::AXES[column]);
                    s.in_both_stages(
                        [left + 4 * column as i32, bottom, 4, 4],
                        &format!("column {column} of {what}"),
                    );
                }
            });
        });
    }
    list.add("uniform.packed-beside-each-other", |s| {
        let globals = "uniform float one;\nuniform vec3 three;\nuniform vec2 two;\nuniform int whole;\nuniform bool flag;";
        let colour = "0.5 * vec4(one, three) + 0.5 * vec4(two, float(whole) * 0.125, flag)";
        s.program(Shader::both(globals, colour, |it| {
            let [one, three, two, whole, flag] = ["one", "three", "two", "whole", "flag"].map(|name| it.uniform(name));
            0.5 * three.wxyz().with_x(one.x) + 0.5 * two.with_z(0.125 * whole.x).with_w(flag.x)
        }));
        s.allow(1.0);
        for (cell, whole) in cells(1, 4).zip([7, 2, 5, 0]) {
            for (name, size) in [("three", 3), ("one", 1), ("two", 2)] {
                let colour = s.colour().to_array();
                s.call(Uniform(Shape::Vector(size, Form::F), name.into(), colour[..size].into()));
            }
            s.integer("whole", whole);
            s.integer("flag", whole % 2);
            s.in_both_stages(cell, "uniforms that are no arrays");
        }
    });
    list.add("uniform.structs", |s| {
        let globals = "struct Inner { vec4 first, second[2]; };\nstruct Outer { vec4 own; Inner inner; };\nuniform Outer one, many[2];";
        let names = ["one.own", "one.inner.second[1]", "many[0].inner.first", "many[1].own", "many[1].inner.second[0]"];
        weighted_sum(s, globals, names.map(String::from).into());
    });
    list.add("uniform.long-array", |s| {
        // Less a few, which a compiler may take for its constants.
        let limits = ["MAX_VERTEX_UNIFORM_VECTORS", "MAX_FRAGMENT_UNIFORM_VECTORS"]
            .map(|it| s.facts.limit(it));
        let count = limits[0].min(limits[1]).min(136) - 8;
        let names = [count - 1, 0, count / 2, count - 2].map(|at| format!("u[{at}]"));
        weighted_sum(s, &format!("uniform vec4 u[{count}];"), names.into());
    });
    list.add("uniform.indexed-by-an-attribute", |s| {
        let model = |it: &Fragment| it.uniform(&format!("u[{}]", it.value.x as usize));
        s.program(Shader::vertex("uniform vec4 u[100];", "u[int(value.x)]", model));
        let colours = Vec::from_iter((0..100).flat_map(|_| s.colour().to_array()));
        s.call(Uniform(Shape::Vector(4, Form::Fv), "u".into(), colours));
        let quads = (0_u8..100)
            .zip(cells(10, 10))
            .flat_map(|(at, cell)| s.quad(cell, |_| (0.0, Vec4::splat(f32::from(at) + 0.5))));
        s.draw(TRIANGLES, &Vec::from_iter(quads));
    });
    list.add("uniform.start-at-zero", |s| {
        s.program(one_vector());
        s.in_both_stages(WHOLE, "before it is set");
    });
    list.add("uniform.belong-to-their-program", |s| {
        let programs = [(); 2].map(|()| {
            let (program, colour) = (s.program(one_vector()), s.colour());
            s.uniform("u", 0.75 * colour);
            program
        });
        for (cell, &program) in cells(1, 4).zip(programs.iter().cycle()) {
            s.call(UseProgram(program));
            s.in_both_stages(cell, "after a change of program");
        }
    });
}
