//! Random expressions and conditions.

use std::rc::Rc;

use glam::{Vec2Swizzles, Vec4, Vec4Swizzles};

use super::{Access, Generator, LENGTH, Machine, Run, Variable, type_name};
use crate::checks::Flaw;

/// Its value is whole, and no number of it is further than `bound` from zero.
#[derive(Clone)]
pub struct Expression {
    pub text: String,
    pub bound: f32,
    pub value: Run<Vec4>,
}

pub struct Condition {
    pub text: String,
    pub holds: Run<bool>,
}

type Unary = fn(f32) -> f32;
type Order = fn(f32, f32) -> bool;

/// The functions that are not exact, each of a whole number `A` from -8 to 7. `T` is the type.
const ROUGH: [(&str, Unary); 14] = [
    ("sin(A * 0.75)", |x| (x * 0.75).sin()),
    ("cos(A * 0.5)", |x| (x * 0.5).cos()),
    ("tan(A * 0.125)", |x| (x * 0.125).tan()),
    ("asin(A * 0.09375)", |x| (x * 0.09375).asin()),
    ("acos(A * 0.09375)", |x| (x * 0.09375).acos()),
    ("atan(A * 0.5)", |x| (x * 0.5).atan()),
    ("atan(A, T(3.0))", |x| x.atan2(3.0)),
    ("exp(A * 0.125)", |x| (x * 0.125).exp()),
    ("exp2(A * 0.125)", |x| (x * 0.125).exp2()),
    ("log(A * 0.25 + 2.5)", |x| (x * 0.25 + 2.5).ln()),
    ("log2(A * 0.125 + 1.5)", |x| (x * 0.125 + 1.5).log2()),
    ("sqrt(A * 0.25 + 2.25)", |x| (x * 0.25 + 2.25).sqrt()),
    ("inversesqrt(A * 0.125 + 1.25)", |x| (x * 0.125 + 1.25).sqrt().recip()),
    ("smoothstep(-8.0, 8.0, A)", |x| (x + 8.0).powi(2) * (16.0 - x) / 2048.0),
];

const ORDERS: [(&str, &str, Order); 6] = [
    ("<", "lessThan", |a, b| a < b),
    (">", "greaterThan", |a, b| a > b),
    ("<=", "lessThanEqual", |a, b| a <= b),
    (">=", "greaterThanEqual", |a, b| a >= b),
    ("==", "equal", |a, b| a == b),
    ("!=", "notEqual", |a, b| a != b),
];

fn each(a: Vec4, b: Vec4, function: impl Fn(f32, f32) -> f32) -> Vec4 {
    Vec4::from([0, 1, 2, 3].map(|at| function(a[at], b[at])))
}

fn dot(a: Vec4, b: Vec4, width: usize) -> f32 {
    (0..width).map(|at| a[at] * b[at]).sum()
}

/// `form`, with `A`, `B` and `C` standing for the operands.
pub fn combined<const N: usize>(
    form: &str,
    bound: f32,
    operands: [Expression; N],
    function: impl Fn([Vec4; N]) -> Vec4 + 'static,
) -> Expression {
    let letter = |letter: char| match letter {
        'A'..='C' => operands[letter as usize - 'A' as usize].text.clone(),
        _ => letter.into(),
    };
    // A capital within a function's name stays.
    let letters = form.char_indices().map(|(at, it)| {
        if form[..at].ends_with(char::is_alphabetic) { it.into() } else { letter(it) }
    });
    let text = letters.collect();
    Expression {
        text,
        bound,
        value: Rc::new(move |m| function(operands.each_ref().map(|it| (it.value)(m)))),
    }
}

/// Folded to lie from minus half of `modulus` to below plus half.
pub fn wrapped(operand: Expression, modulus: f32) -> Expression {
    let half = modulus / 2.0;
    let form = format!("(mod(A, {modulus:?}) - {half:?})");
    combined(&form, half, [operand], move |[a]| a.map(|it| it.rem_euclid(modulus) - half))
}

/// The components `lanes` of a value, as a value of that width.
pub fn swizzled(value: Vec4, lanes: &[usize]) -> Vec4 {
    Vec4::from([0, 1, 2, 3].map(|at| value[lanes[at.min(lanes.len() - 1)]]))
}

pub fn swizzle(lanes: &[usize], letters: &str) -> String {
    lanes.iter().map(|&lane| &letters[lane..=lane]).collect()
}

/// A scale and an offset for which `floor` of a rough function is the same on every GPU.
fn steps_of(function: Unary) -> (f32, f32) {
    let is_clear = |&(scale, offset): &(f32, f32)| {
        (-8..8).map(|x| function(x as f32)).all(|result| {
            let stepped = scale * result + offset;
            (stepped - stepped.round()).abs() > scale * 0.025 * result.abs().max(1.0)
        })
    };
    let offsets = |scale| (0..64).map(move |offset| (scale, offset as f32 / 64.0));
    [3.0, 2.0, 1.5, 1.0, 0.5]
        .into_iter()
        .flat_map(offsets)
        .find(is_clear)
        .expect("a coarse step is clear")
}

impl Generator<'_, '_> {
    /// A variable in scope, or an element of an array, to which `is_allowed` agrees.
    pub fn place(&mut self, is_allowed: impl Fn(Access) -> bool) -> Variable {
        let arrays = Vec::from_iter(self.scope.arrays.iter().filter(|it| is_allowed(it.access)));
        let counters = &self.scope.counters;
        if arrays.is_empty() || !self.s.once_in(if counters.is_empty() { 5 } else { 3 }) {
            let variables = self.scope.variables.iter().filter(|it| is_allowed(it.access));
            return self.s.pick(&Vec::from_iter(variables)).clone();
        }
        let (array, fixed) = (self.s.pick(&arrays), self.s.random.u8(..LENGTH as u8) as usize);
        let (index, element): (String, Run<usize>) = match (!counters.is_empty())
            .then(|| self.s.pick(counters))
        {
            Some((name, slot)) if fixed > 0 => (name, Rc::new(move |m| m.slots[slot].x as usize)),
            Some((name, slot)) => {
                (format!("3 - {name}"), Rc::new(move |m| 3 - m.slots[slot].x as usize))
            }
            None => (fixed.to_string(), Rc::new(move |_| fixed)),
        };
        let (first, stride) = (array.first_slot, array.members.len());
        let member = self.s.random.u8(..stride as u8) as usize;
        Variable {
            text: format!("{}[{index}]{}", array.name, array.members[member].0),
            width: array.members[member].1,
            slot: Rc::new(move |m| first + stride * element(m) + member),
            access: array.access,
        }
    }

    /// Components of `variable`, to make up `width`.
    pub fn read(&mut self, variable: &Variable, width: usize) -> Expression {
        let Variable { text, slot, width: own, .. } = variable.clone();
        let is_whole = own == width && (own == 1 || self.s.once_in(2));
        let lanes = Vec::from_iter(
            (0..width).map(|at| if is_whole { at } else { self.s.random.u8(..own as u8) as usize }),
        );
        let text = match own {
            _ if is_whole => text,
            1 => format!("{}({text})", type_name(width)),
            _ => format!(
                "{text}.{}",
                swizzle(&lanes, self.s.pick(&["xyzw", "xyzw", "rgba", "stpq"]))
            ),
        };
        let value = Rc::new(move |m: &mut Machine| {
            let slot = slot(m);
            swizzled(m.slots[slot], &lanes)
        });
        Expression { text, bound: self.modulus() / 2.0, value }
    }

    fn leaf(&mut self, width: usize) -> Expression {
        let ty = type_name(width);
        if !self.scope.counters.is_empty() && self.s.once_in(6) {
            let (name, slot) = self.s.pick(&self.scope.counters);
            return Expression {
                text: format!("{ty}({name})"),
                bound: 4.0,
                value: Rc::new(move |m| m.slots[slot]),
            };
        }
        let variable = self.place(|_| true);
        self.read(&variable, width)
    }

    /// One whose bound is at most `most`, which is at least 8.
    pub fn within(&mut self, width: usize, depth: u32, most: f32) -> Expression {
        let operand = self.expression(width, depth);
        match operand.bound > most {
            true => {
                wrapped(operand, if most < self.modulus() / 2.0 { 16.0 } else { self.modulus() })
            }
            false => operand,
        }
    }

    /// One that can be stored.
    pub fn storable(&mut self, width: usize, depth: u32) -> Expression {
        self.within(width, depth, self.modulus() / 2.0)
    }

    /// Two whose products, summed `terms` times, stay exact.
    fn factors(&mut self, widths: [usize; 2], depth: u32, terms: usize) -> ([Expression; 2], f32) {
        let first = self.within(widths[0], depth, 8.0);
        let second = self.within(widths[1], depth, self.limit() / 8.0 / terms as f32);
        let bound = first.bound * second.bound * terms as f32;
        ([first, second], bound)
    }

    pub fn expression(&mut self, width: usize, depth: u32) -> Expression {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(width) };
        let (ty, most) = (type_name(width), self.limit() / 4.0);
        // Most operations also take a scalar for their second operand.
        let other = if self.s.once_in(3) { 1 } else { width };
        let operands = |this: &mut Self, other| {
            let [a, b] = [width, other].map(|width| this.within(width, depth, most));
            (a.bound + b.bound, a.bound.max(b.bound), [a, b])
        };
        match self.s.random.u8(..24) {
            0 => {
                let (sum, _, operands) = operands(self, other);
                combined("(A - B)", sum, operands, |[a, b]| a - b)
            }
            1 | 2 => {
                let (operands, bound) = self.factors([width, other], depth, 1);
                combined("(A * B)", bound, operands, |[a, b]| a * b)
            }
            3 | 4 => {
                let (_, larger, operands) = operands(self, other);
                let (form, function) = self
                    .s
                    .pick(&[("min(A, B)", f32::min as fn(_, _) -> _), ("max(A, B)", f32::max)]);
                combined(form, larger, operands, move |[a, b]| each(a, b, function))
            }
            5 => {
                let (_, _, operands) = operands(self, other);
                combined("step(B, A)", 1.0, operands, |[a, b]| {
                    each(a, b, |x, edge| f32::from(x >= edge))
                })
            }
            6 => {
                let (sum, _, operands) = operands(self, width);
                let form = format!("(4.0 * mix(A, B, {}(0.25)))", type_name(other));
                let [a, b] = operands.map(|it| if sum > most { wrapped(it, 16.0) } else { it });
                combined(&form, 3.0 * a.bound + b.bound, [a, b], |[a, b]| 3.0 * a + b)
            }
            7..=10 => {
                let operand = self.within(width, depth, most);
                let (form, function) = self.s.pick(&[
                    ("abs(A)", f32::abs as Unary),
                    ("(-A)", |x| -x),
                    ("sign(A)", |x| f32::from(x > 0.0) - f32::from(x < 0.0)),
                    ("floor(A * 0.25)", |x| (x * 0.25).floor()),
                    ("ceil(A / 4.0)", |x| (x / 4.0).ceil()),
                    ("(4.0 * fract(A * 0.25))", |x| x.rem_euclid(4.0)),
                    ("clamp(A, -3.0, 4.0)", |x| x.clamp(-3.0, 4.0)),
                    ("clamp(A, T(-4.0), T(2.0))", |x| x.clamp(-4.0, 2.0)),
                    ("mod(A, T(4.0))", |x| x.rem_euclid(4.0)),
                    ("T(I(A * 0.25))", |x| (x * 0.25).trunc()),
                    ("T(I(A) * 2 - 1)", |x| x * 2.0 - 1.0),
                ]);
                let form = form
                    .replace('T', ty)
                    .replace('I', ["int", "ivec2", "ivec3", "ivec4"][width - 1]);
                let bound = if form.contains("- 1") {
                    2.0 * operand.bound + 1.0
                } else {
                    operand.bound.max(4.0)
                };
                combined(&form, bound, [operand], move |[a]| a.map(function))
            }
            11 | 12 => {
                let (operand, (form, function)) =
                    (self.expression(width, depth), self.s.pick(&ROUGH));
                let (scale, offset) = steps_of(function);
                let form = format!("floor({scale:?} * {} + {offset:?})", form.replace('T', ty));
                combined(&form, 8.0, [wrapped(operand, 16.0)], move |[a]| {
                    a.map(|x| (scale * function(x) + offset).floor())
                })
            }
            13 | 14 => {
                let (Condition { text, holds }, (_, bound, [a, b])) =
                    (self.condition(depth), operands(self, width));
                let text = format!("({text} ? {} : {})", a.text, b.text);
                Expression {
                    text,
                    bound,
                    value: Rc::new(move |m| if holds(m) { (a.value)(m) } else { (b.value)(m) }),
                }
            }
            15..=18 if let Some(call) = self.call_in_an_expression(width, depth) => call,
            15..=20 => self.of_vectors(width, depth),
            21 if width > 1 => {
                let split = self.s.random.u8(1..width as u8) as usize;
                let [a, b] = [split, width - split].map(|width| self.expression(width, depth));
                combined(&format!("{ty}(A, B)"), a.bound.max(b.bound), [a, b], move |[a, b]| {
                    Vec4::from(
                        [0, 1, 2, 3].map(|at| if at < split { a[at] } else { b[at - split] }),
                    )
                })
            }
            _ => {
                let (sum, _, operands) = operands(self, other);
                combined("(A + B)", sum, operands, |[a, b]| a + b)
            }
        }
    }

    /// What mixes the components of vectors.
    fn of_vectors(&mut self, width: usize, depth: u32) -> Expression {
        match width {
            1 => {
                let width = self.s.pick(&[1, 2, 3, 4]);
                let (operands, bound) = self.factors([width; 2], depth, width);
                combined("dot(A, B)", bound, operands, move |[a, b]| Vec4::splat(dot(a, b, width)))
            }
            2 => {
                let (operands, bound) = self.factors([4, 2], depth, 2);
                match self.s.once_in(2) {
                    true => combined("(mat2(A) * B)", bound, operands, |[a, b]| {
                        (a.xy() * b.x + a.zw() * b.y).xyxy()
                    }),
                    false => combined("(B * mat2(A))", bound, operands, |[a, b]| {
                        (a.xz() * b.x + a.yw() * b.y).xyxy()
                    }),
                }
            }
            3 if self.s.once_in(2) => {
                let (operands, bound) = self.factors([3; 2], depth, 2);
                combined("cross(A, B)", bound, operands, |[a, b]| {
                    a.xyz().cross(b.xyz()).extend(0.0)
                })
            }
            _ => {
                let (([b, c], _), a) =
                    (self.factors([width; 2], depth, width), self.expression(width, depth));
                combined("faceforward(A, B, C)", a.bound, [a, b, c], move |[a, b, c]| {
                    if dot(b, c, width) < 0.0 { a } else { -a }
                })
            }
        }
    }

    pub fn condition(&mut self, depth: u32) -> Condition {
        // Equality seldom holds, so it comes less often.
        let orders = &ORDERS[..if self.s.once_in(4) { 6 } else { 4 }];
        let (operator, function, order) = self.s.pick(orders);
        match self.s.random.u8(..10) {
            0..3 if depth > 0 => {
                let [a, b] = [(); 2].map(|()| self.condition(depth - 1));
                let operator = self.s.pick(&["&&", "||", "^^", "&& !"]);
                let text = format!("({} {operator} ({}))", a.text, b.text);
                let holds = move |m: &mut Machine| match operator {
                    "&&" => (a.holds)(m) && (b.holds)(m),
                    "||" => (a.holds)(m) || (b.holds)(m),
                    "^^" => (a.holds)(m) != (b.holds)(m),
                    _ => (a.holds)(m) && !(b.holds)(m),
                };
                Condition { text, holds: Rc::new(holds) }
            }
            3 => {
                let (width, is_all) = (self.s.pick(&[2, 3, 4]), self.s.once_in(2));
                let [a, b] = [(); 2].map(|()| self.expression(width, 0));
                let text = format!(
                    "{}({function}({}, {}))",
                    if is_all { "all" } else { "any" },
                    a.text,
                    b.text
                );
                let holds = move |m: &mut Machine| {
                    let (a, b) = ((a.value)(m), (b.value)(m));
                    let count = (0..width).filter(|&at| order(a[at], b[at])).count();
                    count >= if is_all { width } else { 1 }
                };
                Condition { text, holds: Rc::new(holds) }
            }
            4 if self.is_fragment && self.s.once_in(2) => {
                let holds = |m: &mut Machine| {
                    m.flaws.extend(m.is_front.then_some(Flaw::FrontFacingIsNoBool));
                    m.is_front
                };
                Condition { text: "gl_FrontFacing".into(), holds: Rc::new(holds) }
            }
            _ => {
                // One side is no uniform, so that it goes both ways within a picture.
                let variable = self.place(|access| access == Access::Local);
                let (a, b) = (self.read(&variable, 1), self.expression(1, depth));
                let text = format!("{} {operator} {}", a.text, b.text);
                Condition { text, holds: Rc::new(move |m| order((a.value)(m).x, (b.value)(m).x)) }
            }
        }
    }
}
