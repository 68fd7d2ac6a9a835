//! The repair, with no GPU: its algebra, and what repaired shaders give when the CPU runs them.

use super::range::Range;
use super::terms::{Input, Sources, TIMES, Terms};
use super::{Quantity, Repairs, Surroundings, TERMS, repair};
use crate::emulate::{self, Profile};
use crate::execute::Number;
use crate::execute::pixels::Batch;
use crate::execute::tests::{OPERATIONS, Speckles, assert_near, lowered};
use crate::tree::arithmetic::{Arithmetic, Primitive};
use crate::tree::{
    Builtin, Handle, Module, Operator, Scalar, Stage, Storage, Type, Variable, VariableId, cost,
};

/// The picture is one row of this many pixels.
const WIDTH: usize = 64;
const HEAD: &str = "uniform float time, zero, one; uniform int frame; uniform vec2 resolution;";
const VERTEX: &str = "attribute vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }";

struct Pair {
    vertex: Module,
    fragment: Module,
    repairs: Repairs,
}

impl Pair {
    /// `body` makes `vec4 y` from `float x`, which is the pixel's position.
    fn new(functions: &str, body: &str) -> Self {
        let text = format!(
            "{HEAD} {functions} void main() {{ float x = gl_FragCoord.x; vec4 y; {body}; gl_FragColor = y; }}"
        );
        let (vertex, fragment) = (lowered(Stage::Vertex, VERTEX), lowered(Stage::Fragment, &text));
        Self { vertex, fragment, repairs: Repairs::default() }
    }

    /// `uniform_rows` is 0 for a host that works out no terms.
    fn try_repair(mut self, uniform_rows: usize) -> Result<Self, String> {
        let quantity = &|it: &Variable| match &*it.name {
            "time" | "frame" => Quantity::Clock,
            "resolution" => Quantity::Resolution,
            _ => Quantity::Other,
        };
        let viewport = self.fragment.globals_in(Storage::Uniform).last().map(|it| it.0);
        let pixels = [WIDTH as f64, 1.0];
        let surroundings = Surroundings {
            quantity,
            pixels,
            viewport,
            repeating: &[],
            uniform_rows,
            unrolls: true,
        };
        let repairs = repair(&mut self.vertex, &mut self.fragment, &surroundings);
        self.repairs = repairs.map_err(|fault| self.fragment.sources.error(fault).message)?;
        Ok(self)
    }

    fn repaired(self, uniform_rows: usize) -> Self {
        self.try_repair(uniform_rows).unwrap()
    }

    fn in_halves(mut self) -> Self {
        emulate::apply(&mut self.fragment, Profile::Mali400, None).unwrap();
        self
    }

    /// Each pixel's `y`, one after the other.
    fn draw(&self, time: f64, frame: f64) -> Vec<f64> {
        let uniform = |name: &str, lane: usize| match name {
            "time" => time,
            "frame" => frame,
            "resolution" => [WIDTH as f64, 1.0][lane],
            _ => f64::from(name == "one"),
        };
        let uniforms = |name: &str, ty: Type| {
            let values = match name {
                TERMS => self.repairs.on_host.values(uniform),
                _ => (0..ty.components()).map(|lane| uniform(name, lane)).collect(),
            };
            Vec::from_iter(
                values.into_iter().map(|it| Number::same(it, ty.scalar().unwrap_or(Scalar::Float))),
            )
        };
        let run = |module, size, inputs: &dyn Fn(&Variable, &str, Type) -> Vec<Number>| {
            let batch = Batch { size, inputs, textures: &Speckles, goes_on: &|_| true };
            batch.run(module, &mut ()).unwrap().values
        };
        let ends = run(&self.vertex, 2, &|it, name, ty| match it.storage {
            Storage::Attribute => vec![Number::from_iter([-1.0, 1.0])],
            _ => uniforms(name, ty),
        });
        let across = |[left, right]: [f64; 2]| {
            let at = |pixel| left + (right - left) * (pixel as f64 + 0.5) / WIDTH as f64;
            Number::from_iter((0..WIDTH).map(|pixel| at(pixel) as f32))
        };
        let outputs = run(&self.fragment, WIDTH, &|it, name, ty| match it.storage {
            Storage::Uniform => uniforms(name, ty),
            _ if name == "gl_FragCoord" => vec![across([0.0, WIDTH as f64]), Number::Float(0.5)],
            _ => ends[&*it.output_name].iter().map(|it| across([it.at(0), it.at(1)])).collect(),
        });
        let colour = &outputs["gl_FragColor"];
        (0..WIDTH).flat_map(|pixel| colour.iter().map(move |it| it.at(pixel))).collect()
    }
}

/// The largest difference. Two infinities of one sign are equal, and NaN is equal to nothing.
fn error(one: &[f64], other: &[f64]) -> f64 {
    let apart = |(a, b): (&f64, &f64)| if a == b { 0.0 } else { (a - b).abs() };
    one.iter()
        .zip(other)
        .map(apart)
        .fold(0.0, |most, it| if it >= 0.0 { it.max(most) } else { f64::MAX })
}

#[test]
fn the_worked_example_is_right_only_once_repaired() {
    let pair = || {
        Pair::new(
            "",
            "vec2 uv = gl_FragCoord.xy / resolution; y += sin(length(uv) * 12.0 - time * 3.0)",
        )
    };
    let exact = pair().draw(1800.3, 0.0);
    assert!(error(&exact, &pair().in_halves().draw(1800.3, 0.0)) > 0.5);
    assert!(error(&exact, &pair().repaired(0).in_halves().draw(1800.3, 0.0)) < 0.02);
}

#[test]
fn terms_get_what_the_specification_says() {
    for (&(operation, expected), rows) in OPERATIONS.iter().flat_map(|it| [(it, 0), (it, 8)]) {
        let body = format!("y.{} = {}", &"xyz"[..expected.len()], operation.replace('K', "one"));
        assert_near(&Pair::new("", &body).repaired(rows).draw(0.0, 0.0), expected, operation);
    }
}

#[test]
fn a_term_never_leaves_its_range() {
    use Builtin::*;
    let mut random = fastrand::Rng::with_seed(1);
    let (mut terms, mut made) = (Terms::new(), Vec::new());
    for (lane, (scalar, low)) in
        [(Scalar::Float, -9.0), (Scalar::Float, 1.0), (Scalar::Int, -9.0)].into_iter().enumerate()
    {
        let sources = Sources { uniforms: true, ..Sources::default() };
        let range = Range::new(low, 9.0);
        made.push(terms.input(
            Input { variable: VariableId::at(0), lane },
            scalar,
            sources,
            range,
            TIMES,
        ));
    }
    while made.len() < 3000 {
        let scalar = terms[random.choice(&made).copied().unwrap()].formula.scalar;
        let alike =
            Vec::from_iter(made.iter().copied().filter(|&it| terms[it].formula.scalar == scalar));
        // Early terms are the likeliest, or most would soon have no bounds to test.
        let [a, b, c] =
            [(); 3].map(|()| Some(alike[(random.f64().powi(4) * alike.len() as f64) as usize]));
        let operator = random.choice([
            Operator::Add,
            Operator::Subtract,
            Operator::Multiply,
            Operator::Divide,
        ]);
        let other = if scalar == Scalar::Int { Scalar::Float } else { Scalar::Int };
        made.extend(match random.u8(..7) {
            0 => terms.primitive(Primitive::Convert, other, &[a]),
            1 if scalar == Scalar::Float => terms.modulo(a, b),
            2 if scalar == Scalar::Float => terms.call(Clamp, &[a, b, c]),
            3 if scalar == Scalar::Float => {
                terms.call(random.choice([Min, Max, Pow, Step]).unwrap(), &[a, b])
            }
            4 if scalar == Scalar::Float => {
                terms.call(random.choice([Sin, Abs, Floor, Fract, Sqrt, Exp, Log]).unwrap(), &[a])
            }
            _ => terms.primitive(Primitive::Binary(operator.unwrap()), scalar, &[a, b]),
        });
    }
    made.retain(|&it| terms[it].formula.scalar == Scalar::Float && terms[it].range.is_finite());
    assert!(made.len() > 500, "{}", made.len());
    for inputs in [[-9.0, 1.0, 9.0], [0.0, 9.0, 0.0], [0.3, 2.5, -9.0], [9.0, 1.0, 1.0]] {
        for (value, &term) in
            terms.steps(&made).run(|it| inputs[it.lane], |it| it).iter().zip(&made)
        {
            let Range { low, high } = terms[term].range;
            let slack = 1e-4 * terms[term].range.size();
            assert!((low - slack..=high + slack).contains(value), "{value} in {:?}", terms[term]);
        }
    }
}

#[test]
fn integers_stay_exact() {
    for body in [
        "int c = sin(time) > 0. ? 0x12345679 : 0x7654321f; y = vec4(c % 256, c / 256 % 256, c / 65536 % 256, 0)",
        "y = vec4(frame % 2, frame / 2 % 2, frame * 7919 % 13, (frame + int(x)) % 3)",
        "int day = int(one * 2000.) * 10000 + int(one) * 101; y.x = float((day + int(x)) % 2)",
        "int n = time > 1. ? 3001 : 5003; y.x = float((n + int(x)) % 5)",
        "y = vec4(frame == 8388611, frame * 4 + 1 > 33554444, float(frame / 8192) / 1024., 0)",
    ] {
        let exact = Pair::new("", body).draw(3.0, 8_388_611.0);
        for rows in [0, 8] {
            let repaired = Pair::new("", body).repaired(rows).in_halves();
            assert_eq!(error(&exact, &repaired.draw(3.0, 8_388_611.0)), 0.0, "{body}");
        }
    }
}

#[test]
fn infinities_keep_their_signs() {
    for value in [
        "(x - time * 10.) / zero",
        "(x * x / 32. - time * 10.) / zero",
        "(x * x / 32. - time * 10.) * (one / zero)",
        "(x * x / 32. - time * 10.) * 1e4",
        "x / resolution.x + log(zero)",
        "x * x * (time / zero)",
        "floor(x * x + time / zero)",
    ] {
        let body = format!("y += clamp({value}, -1., 1.)");
        let exact = Pair::new("", &body).draw(3.0, 0.0);
        assert!(exact.iter().all(|it| it.abs() == 1.0), "{value}");
        for rows in [0, 8] {
            let repaired = Pair::new("", &body).repaired(rows).in_halves();
            assert_eq!(error(&exact, &repaired.draw(3.0, 0.0)), 0.0, "{value}");
        }
    }
    // The same care costs nothing where the divisor turns out to be no zero.
    let pair = || Pair::new("", "y += sin((x * x / 999. + time) / one)");
    assert!(
        error(&pair().draw(999.3, 0.0), &pair().repaired(8).in_halves().draw(999.3, 0.0)) < 0.02
    );
}

#[test]
fn a_hash_is_replaced_only_if_it_collapses_on_what_it_is_given() {
    let squares = "float hash(float n) { return fract(n * n * 0.618034); }";
    for (functions, body, is_replaced) in [
        (squares, "y += hash(floor(x) + 40.)", true),
        (squares, "y += hash(mod(floor(x), 4.))", false),
        (squares, "if (one > 2.) y += hash(floor(x))", false),
        ("", "y += fract(sin(x) * 43758.5)", true),
        // It collapses, but the picture hardly shows that. Other noise would be no nearer.
        ("", "y += x / 64. + 0.02 * fract(sin(x) * 43758.5)", false),
        // Few pixels are wrong, but they are all that there is to see.
        ("", "y += step(0.95, fract(sin(x) * 43758.5))", true),
        ("", "y += fract(sin(x / 65536.) * 2000.)", false),
        ("", "if (one > 2.) y += fract(sin(x) * 43758.5)", true),
    ] {
        let hashes = Pair::new(functions, body).repaired(8).repairs.hashes;
        assert_eq!(!hashes.is_empty(), is_replaced, "{body}");
    }
}

#[test]
fn nested_loops_do_not_multiply_the_code_or_the_work() {
    let nest = |depth: usize, header: &dyn Fn(usize) -> String| {
        let open = String::from_iter((0..depth).map(|at| header(at) + " { s += time; "));
        Pair::new("", &format!("float s = time; {open} s += x; {} y += s", "}".repeat(depth)))
    };
    let counted = nest(6, &|at| format!("for (int i{at} = 0; i{at} < 4; i{at}++)"));
    match counted.try_repair(0) {
        Ok(pair) => assert!(cost::in_text(&pair.fragment) < 2100.0),
        Err(why) => assert!(why.contains("twice its size"), "{why}"),
    }
    let why = nest(40, &|at| format!("while (s < x + {at}.)")).try_repair(8).err().unwrap();
    assert!(why.contains("too large"), "{why}");
}
