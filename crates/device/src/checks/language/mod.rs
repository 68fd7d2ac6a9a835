//! The checks of GLSL ES 1.00, in both stages. Each is a row of a table: expressions of the
//! uniforms `a`, `b` and `c`, which no compiler can fold, each beside the same in Rust.

mod functions;
mod matrices;
mod operators;
mod statements;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use glam::{Vec4, Vec4Swizzles};

use super::script::{Encoding, Note, Script, Step};
use super::shader::Shader;
use super::{Flaw, List};
use crate::gl::Call::DrawArrays;
use crate::gl::enums::TRIANGLES;

/// Each expression is drawn for this many values of the uniforms.
const SAMPLES: i32 = 12;
/// In the fine picture, the tolerance comes to this many levels.
const FINE_LEVELS: f32 = 4.0;

// Values for the uniforms. All are exact in a half float.
type Values = &'static [f32];
const ANY: Values =
    &[-3.75, -2.5, -2.0, -1.5, -1.0, -0.5, -0.125, 0.0, 0.25, 0.5, 0.875, 1.0, 1.5, 2.0, 2.5, 3.25];
/// So few that two are often equal.
const FEW: Values = &[-1.5, -0.5, 0.0, 0.5, 1.5];
const SMALL: Values = &[-1.5, -1.0, -0.5, 0.5, 1.0, 1.5, 2.0];
const NOT_ZERO: Values = &[-3.0, -1.25, -0.5, 0.25, 0.75, 1.5, 2.0, 3.5];
const POSITIVE: Values = &[0.125, 0.375, 0.75, 1.0, 1.5, 2.0, 3.25, 7.0];
const WHOLE: Values = &[-9.0, -4.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0, 7.0, 12.0];
const COUNTS: Values = &[0.0, 1.0, 2.0, 3.0];
const TRUTHS: Values = &[0.0, 1.0];

/// How far a result may be off, as a share of its size or of 1: in 32-bit floats, and in half ones.
/// The specification sets no bound on the built-in functions, so these hold for the roughest GPUs.
#[derive(Clone, Copy)]
struct Accuracy([f32; 2]);
const EXACT: Accuracy = Accuracy([0.0005, 0.004]);
const ROUNDED: Accuracy = Accuracy([0.002, 0.012]);
const APPROXIMATE: Accuracy = Accuracy([0.004, 0.016]);
/// A Raspberry Pi's sine is off by 0.007.
const ANGULAR: Accuracy = Accuracy([0.009, 0.02]);

/// From a component of each uniform to that of the result.
type PerComponent = fn(f32, f32, f32) -> f32;
type Model = Arc<dyn Fn(Vec4, Vec4, Vec4) -> Vec4 + Send + Sync>;

#[derive(Clone)]
struct Row {
    name: String,
    /// The words and operators of GLSL that it is the check of, with spaces between.
    subjects: &'static str,
    values: [Values; 3],
    accuracy: Accuracy,
    globals: String,
    /// Each expression as the shader has it, as a message shows it, and in Rust.
    forms: Vec<(String, String, Model)>,
    is_optional: bool,
    needs_highp: bool,
}

fn row(name: impl Into<String>, subjects: &'static str, values: [Values; 3]) -> Row {
    Row {
        name: name.into(),
        subjects,
        values,
        accuracy: EXACT,
        globals: String::new(),
        forms: Vec::new(),
        is_optional: false,
        needs_highp: false,
    }
}

impl Row {
    fn within(self, accuracy: Accuracy) -> Self {
        Self { accuracy, ..self }
    }

    /// Beyond Appendix A of the language, so a compiler may refuse it.
    fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    fn only_in_highp(self) -> Self {
        Self { needs_highp: true, ..self }
    }

    fn given(mut self, globals: &str) -> Self {
        self.globals += &format!("{globals}\n");
        self
    }

    /// An expression that is a vec4.
    fn vec4(
        self,
        text: &str,
        model: impl Fn(Vec4, Vec4, Vec4) -> Vec4 + Send + Sync + 'static,
    ) -> Self {
        self.with_form(text, text, Arc::new(model))
    }

    /// Statements that leave their result in the vec4 `r`, which starts as `a`.
    fn code(
        self,
        body: &str,
        model: impl Fn(Vec4, Vec4, Vec4) -> Vec4 + Send + Sync + 'static,
    ) -> Self {
        self.with_function(body, Arc::new(model))
    }

    fn with_function(self, body: &str, model: Model) -> Self {
        let call = format!("form{}()", self.forms.len());
        self.given(&format!("vec4 {call} {{\nvec4 r = a;\n{body}\nreturn r;\n}}")).with_form(
            &call,
            &format!("r = a; {body}"),
            model,
        )
    }

    fn with_form(mut self, text: &str, shown: &str, model: Model) -> Self {
        self.forms.push((text.into(), shown.into(), model));
        self
    }

    /// Adds its first expression once more, in a function that is called from a loop in another.
    fn also_in_a_function(self) -> Self {
        let (text, shown, model) = self.forms[0].clone();
        self.given(&format!("vec4 inner(vec4 a, vec4 b, vec4 c) {{ return {text}; }}"))
            .given("vec4 outer() { vec4 r = a; for (int i = 0; i < 2; i++) { if (i == 1) r = inner(r, b, c); } return r; }")
            .with_form("outer()", &format!("{shown} /* in a function */"), model)
    }

    /// An expression that works on each component, in every size. `A`, `B` and `C` stand for parts
    /// of the uniforms. A uniform that comes as `b.x` instead is that one number for all components.
    fn each(self, text: &str, model: PerComponent) -> Self {
        self.in_parts(text, &[&["x", "yzw"], &["xy", "zw"], &["xyzw"]], model)
    }

    /// The same for what takes only vectors.
    fn each_vector(self, text: &str, model: PerComponent) -> Self {
        self.in_parts(text, &[&["xyz", "ww"], &["xy", "zw"], &["xyzw"]], model)
    }

    /// The same for what takes only scalars.
    fn each_scalar(self, text: &str, model: PerComponent) -> Self {
        self.in_parts(text, &[&["x", "y", "z", "w"]], model)
    }

    /// `INT` and `BOOL` stand for the conversions of a part's size.
    fn in_parts(mut self, text: &str, cuts: &[&[&str]], model: PerComponent) -> Self {
        let is_scalar = ["a.x", "b.x", "c.x"].map(|name| text.contains(name));
        let of_part = |part: &&str| {
            let [int, boolean] = match part.len() {
                1 => ["int".into(), "bool".into()],
                size => [format!("ivec{size}"), format!("bvec{size}")],
            };
            let text = text.replace("INT", &int).replace("BOOL", &boolean);
            let names = [("A", "a"), ("B", "b"), ("C", "c")];
            names
                .iter()
                .fold(text, |text, (mark, name)| text.replace(mark, &format!("{name}.{part}")))
        };
        for cut in cuts {
            let whole = format!("vec4({})", Vec::from_iter(cut.iter().map(of_part)).join(", "));
            self = self.vec4(&whole, move |a, b, c| {
                let component = |at: usize| {
                    let [a, b, c] =
                        [0, 1, 2].map(|it| [a, b, c][it][if is_scalar[it] { 0 } else { at }]);
                    model(a, b, c)
                };
                Vec4::from([0, 1, 2, 3].map(component))
            });
        }
        self
    }

    /// One shader holds every form, and the uniforms `pick0` and so on weigh them. It draws each
    /// result's distance from the right one, enlarged, around a level that changes from cell to cell.
    fn shader(&self) -> Shader {
        let picks =
            String::from_iter((0..self.forms.len().div_ceil(4)).map(|at| format!(", pick{at}")));
        let term = |(at, (text, ..)): (usize, &(String, String, Model))| {
            format!("\n+ pick{}.{} * ({text})", at / 4, ["x", "y", "z", "w"][at % 4])
        };
        let sum = String::from_iter(self.forms.iter().enumerate().map(term));
        let globals = format!(
            "uniform vec4 a, b, c, minusRight, coarse, fine, level{picks};\nvarying vec4 miss;\n{}",
            self.globals
        );
        let vertex = format!("miss = minusRight{sum};");
        let fragment = format!(
            "vec4 own = minusRight{sum};\ngl_FragColor = (shade.x * miss + shade.y * own) * (shade.z * coarse + shade.w * fine) + level;"
        );
        let shader =
            Shader::new([&globals; 2], [&vertex, &fragment], |it| Some(it.uniform("level").into()));
        if self.is_optional { shader.optional() } else { shader }
    }

    /// Each form and sample gets 2×2 pixels: the two stages side by side, coarse below and fine above.
    fn write(&self, s: &mut Script) {
        let is_wide = s.facts.has_wide_floats();
        s.needs(is_wide || !self.needs_highp, "highp");
        s.program(self.shader());
        s.viewport([0, 0, 2, 2]);
        let weights = |at: i32| Vec4::AXES[at as usize % 2] + Vec4::AXES[2 + at as usize / 2];
        s.arrays(&Vec::from_iter(
            (0..4).flat_map(|at| s.quad([at % 2, at / 2, 1, 1], |_| (0.0, weights(at)))),
        ));
        s.allow(FINE_LEVELS);
        // Every value comes in turn, in an order of each uniform's own.
        let mut turns = self.values.map(|values| {
            let mut turns =
                Vec::from_iter(values.iter().copied().cycle().take(4 * SAMPLES as usize));
            s.random.shuffle(&mut turns);
            turns
        });
        for sample in 0..SAMPLES {
            let [a, mut b, c] =
                turns.each_mut().map(|turns| Vec4::from_slice(&turns.split_off(turns.len() - 4)));
            // Some vectors are equal, and some differ in only one component.
            if self.values[0] == self.values[1] && sample < 5 {
                b = Vec4::from(
                    [0, 1, 2, 3].map(|at| if at == sample as usize { b[at] } else { a[at] }),
                );
            }
            [("a", a), ("b", b), ("c", c)]
                .into_iter()
                .for_each(|(name, value)| s.uniform(name, value));
            for (form, (_, shown, model)) in self.forms.iter().enumerate() {
                let right = model(a, b, c);
                let size = right.abs().max(Vec4::ONE);
                let tolerance = self.accuracy.0[usize::from(!is_wide)] * size;
                let (coarse, level) = (0.04 / size, 0.375 + 0.25 * s.colour());
                let fine = FINE_LEVELS / 255.0 / tolerance;
                for pick in 0..self.forms.len().div_ceil(4) {
                    s.uniform(
                        &format!("pick{pick}"),
                        if pick == form / 4 { Vec4::AXES[form % 4] } else { Vec4::ZERO },
                    );
                }
                for (name, value) in
                    [("minusRight", -right), ("coarse", coarse), ("fine", fine), ("level", level)]
                {
                    s.uniform(name, value);
                }
                s.viewport([2 * form as i32, 2 * sample, 2, 2]);
                let text = format!("`{shown}` is {right} for a = {a}, b = {b} and c = {c}");
                let encoding = Some(Encoding { right, level, gains: [coarse, fine] });
                s.steps.push(Step::Note(Note { text, encoding }));
                s.call(DrawArrays(TRIANGLES, 0, 24));
            }
        }
    }
}

fn rows() -> &'static [Row] {
    static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
        [operators::rows(), statements::rows(), matrices::rows(), functions::rows()].concat()
    });
    &ROWS
}

/// Whether some check is the check of this word or operator.
pub fn is_subject(word: &str) -> bool {
    static SUBJECTS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| rows().iter().flat_map(|row| row.subjects.split_whitespace()).collect());
    SUBJECTS.contains(word)
}

pub fn add(list: &mut List) {
    rows().iter().for_each(|row| list.add(&row.name, |s| row.write(s)));
    list.add("matrix.indexed-as-it-is-made", |s| {
        let colour = "vec4(mat3(a, b, c.x)[1][2], mat3(a, b, c.x)[2][0], mat3(a, b, c.x)[1][0], mat2(a.xyz, b)[1][1])";
        s.program(Shader::both("uniform vec4 a, b, c;", colour, |it| {
            let (a, b) = (it.uniform("a"), it.uniform("b"));
            match it.has(Flaw::MatrixFromParts) {
 true => Vec4::new(b.z, it.uniform("c").x, b.x, b.x),
 false => Vec4::new(b.y, b.z, a.w, b.x), }
        }));
        for name in ["a", "b", "c"] {
            let colour = s.colour();
            s.uniform(name, colour);
        }
        s.in_both_stages(super::script::WHOLE, "elements of a matrix that is made of vectors");
    });
    // The specification asks 16 bits of highp, in either stage, of a driver that offers it.
    list.add("precision.highp", |s| {
        s.needs(s.facts.precision.highp.claimed_bits > 0, "highp");
        let colour = "((a + b) - c) * 8192.0";
        s.program(Shader::both("uniform vec4 a, b, c;", colour, |it| {
            let is_lost = it.has(Flaw::HalfHighp) && it.value.y > 0.5;
            if is_lost { Vec4::ZERO } else { it.uniform("b") * 8192.0 }
        }));
        s.allow(32.0);
        ["a", "c"].into_iter().for_each(|name| s.uniform(name, Vec4::ONE));
        s.uniform("b", Vec4::new(1.0, 2.0, 3.0, 2.0) / 32768.0);
        s.in_both_stages(super::script::WHOLE, "steps of 2^-15 above 1, which 16 bits hold");
    });
}

/// 1 for true, and 0 for false.
fn truth(is_true: bool) -> f32 {
    f32::from(is_true)
}
