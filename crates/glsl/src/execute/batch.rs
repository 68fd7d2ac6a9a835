//! One number for each pixel of a batch, and the arithmetic on all of them at once.

use std::borrow::Cow;
use std::rc::Rc;

use crate::tree::arithmetic::Primitive;
use crate::tree::{Builtin, Operator, Scalar, constant};

/// One component of a value, for a batch of pixels. Booleans are the floats 0 and 1.
#[derive(Clone, Debug)]
pub enum Number {
    /// The same for every pixel.
    Float(f32),
    /// The same for every pixel.
    Int(i32),
    /// One for each pixel.
    Floats(Rc<[f32]>),
    /// One for each pixel.
    Ints(Rc<[i32]>),
}

impl FromIterator<f32> for Number {
    fn from_iter<I: IntoIterator<Item = f32>>(each: I) -> Self {
        Self::Floats(each.into_iter().collect())
    }
}

impl Number {
    /// The same for every pixel.
    pub fn same(value: f64, scalar: Scalar) -> Self {
        match scalar {
            Scalar::Int | Scalar::Uint => Self::Int(value as i64 as i32),
            Scalar::Bool => Self::Float((value != 0.0).into()),
            Scalar::Float => Self::Float(value as f32),
        }
    }

    /// Its value for one pixel.
    pub fn at(&self, pixel: usize) -> f64 {
        match self {
            Self::Float(value) => (*value).into(),
            Self::Int(value) => (*value).into(),
            Self::Floats(each) => each[pixel].into(),
            Self::Ints(each) => each[pixel].into(),
        }
    }

    /// `None` if it is the same for every pixel.
    pub(super) fn pixels(&self) -> Option<usize> {
        match self {
            Self::Float(_) | Self::Int(_) => None,
            Self::Floats(each) => Some(each.len()),
            Self::Ints(each) => Some(each.len()),
        }
    }

    fn is_int(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Ints(_))
    }

    pub(super) fn floats(&self, pixels: usize) -> Cow<'_, [f32]> {
        match self {
            Self::Floats(each) => Cow::Borrowed(each),
            Self::Ints(each) => each.iter().map(|&value| value as f32).collect(),
            same => vec![same.at(0) as f32; pixels].into(),
        }
    }

    fn ints(&self, pixels: usize) -> Cow<'_, [i32]> {
        match self {
            Self::Ints(each) => Cow::Borrowed(each),
            Self::Floats(each) => each.iter().map(|&value| value as i32).collect(),
            same => vec![same.at(0) as i32; pixels].into(),
        }
    }

    /// A float, with `rule` applied for each pixel.
    pub fn map(&self, rule: impl Fn(f32) -> f32) -> Self {
        match self.pixels() {
            Some(pixels) => self.floats(pixels).iter().map(|&value| rule(value)).collect(),
            None => Self::Float(rule(self.at(0) as f32)),
        }
    }

    /// An integer, with `rule` applied for each pixel.
    pub fn map_ints(&self, rule: impl Fn(i32) -> i32) -> Self {
        match self.pixels() {
            Some(pixels) => {
                Self::Ints(self.ints(pixels).iter().map(|&value| rule(value)).collect())
            }
            None => Self::Int(rule(self.at(0) as i32)),
        }
    }

    fn zip(&self, other: &Self, pixels: usize, rule: impl Fn(f32, f32) -> f32) -> Self {
        match (self, other) {
            (a, &Self::Float(b)) => a.map(|a| rule(a, b)),
            (&Self::Float(a), b) => b.map(|b| rule(a, b)),
            (a, b) => {
                let (a, b) = (a.floats(pixels), b.floats(pixels));
                a.iter().zip(b.iter()).map(|(&a, &b)| rule(a, b)).collect()
            }
        }
    }
}

/// What [`constant::primitive`] gives for each pixel.
pub fn primitive(primitive: Primitive, result: Scalar, operands: &[Number]) -> Number {
    let pixels = operands.iter().find_map(Number::pixels);
    if let (Primitive::Select, [test, yes, no]) = (primitive, operands) {
        return match test.pixels() {
            None => if test.at(0) != 0.0 { yes } else { no }.clone(),
            Some(pixels) if yes.is_int() || no.is_int() => {
                Number::Ints(select(&test.floats(pixels), &yes.ints(pixels), &no.ints(pixels)))
            }
            Some(pixels) => Number::Floats(select(
                &test.floats(pixels),
                &yes.floats(pixels),
                &no.floats(pixels),
            )),
        };
    }
    let one = |pixel: usize| {
        let values = [0, 1, 2].map(|at| operands.get(at).map_or(0.0, |it| it.at(pixel)));
        constant::primitive(primitive, result, &values[..operands.len()])
    };
    match pixels {
        None => Number::same(one(0), result),
        Some(pixels) => {
            quickly(primitive, result, operands, pixels).unwrap_or_else(|| match result {
                Scalar::Int => Number::Ints((0..pixels).map(|pixel| one(pixel) as i32).collect()),
                _ => (0..pixels).map(|pixel| one(pixel) as f32).collect(),
            })
        }
    }
}

fn select<T: Copy>(test: &[f32], yes: &[T], no: &[T]) -> Rc<[T]> {
    let each = test.iter().zip(yes).zip(no);
    each.map(|((&test, &yes), &no)| if test != 0.0 { yes } else { no }).collect()
}

/// The common steps, as loops that the processor can run several pixels at a time.
fn quickly(step: Primitive, result: Scalar, operands: &[Number], pixels: usize) -> Option<Number> {
    use Primitive::{Binary, Function};
    let [a, b, c] = [0, 1, 2].map(|at| &operands[at.min(operands.len() - 1)]);
    if result == Scalar::Int {
        let (a, b) = (a.ints(pixels), b.ints(pixels));
        let pairs = a.iter().zip(b.iter());
        return Some(Number::Ints(match step {
            Binary(Operator::Add) => pairs.map(|(a, &b)| a.wrapping_add(b)).collect(),
            Binary(Operator::Subtract) => pairs.map(|(a, &b)| a.wrapping_sub(b)).collect(),
            Binary(Operator::Multiply) => pairs.map(|(a, &b)| a.wrapping_mul(b)).collect(),
            _ => return None,
        }));
    }
    Some(match step {
        _ if a.is_int() || b.is_int() => return None,
        Binary(Operator::Add) => a.zip(b, pixels, |a, b| a + b),
        Binary(Operator::Subtract) => a.zip(b, pixels, |a, b| a - b),
        Binary(Operator::Multiply | Operator::And) => a.zip(b, pixels, |a, b| a * b),
        Binary(Operator::Divide) => a.zip(b, pixels, |a, b| a / b),
        Binary(Operator::Less) => a.zip(b, pixels, |a, b| (a < b).into()),
        Binary(Operator::Greater) => a.zip(b, pixels, |a, b| (a > b).into()),
        Binary(Operator::AtMost) | Function(Builtin::Step) => {
            a.zip(b, pixels, |a, b| (a <= b).into())
        }
        Binary(Operator::AtLeast) => a.zip(b, pixels, |a, b| (a >= b).into()),
        Function(Builtin::Min) => a.zip(b, pixels, f32::min),
        Binary(Operator::Or) | Function(Builtin::Max) => a.zip(b, pixels, f32::max),
        Function(Builtin::Clamp) => a.zip(b, pixels, f32::max).zip(c, pixels, f32::min),
        Function(Builtin::Abs) => a.map(f32::abs),
        Function(Builtin::Sqrt) => a.map(f32::sqrt),
        Function(Builtin::Sin) => a.map(f32::sin),
        Function(Builtin::Cos) => a.map(f32::cos),
        Function(Builtin::Exp) => a.map(f32::exp),
        Function(Builtin::Pow) => a.zip(b, pixels, f32::powf),
        Function(Builtin::Floor) => a.map(f32::floor),
        Function(Builtin::Fract) => a.map(|a| a - a.floor()),
        _ => return None,
    })
}
