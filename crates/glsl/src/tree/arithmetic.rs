//! What each operation means, spelled out in steps on single numbers by the specification's formulas.
//!
//! This is the compiler's one evaluator. What a number *is* depends on who asks: a constant's
//! value, one of the repair's terms, a batch of pixels, or an instruction that is being counted.

use super::{Builtin, Expr, Op, Operator, Scalar};

/// One step on single numbers. Booleans are 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    /// An operator.
    Binary(Operator),
    /// A built-in function.
    Function(Builtin),
    /// `a ? b : c`.
    Select,
    /// To an integer from any other type, or from an integer to a float.
    Convert,
}

/// A kind of number.
pub trait Arithmetic: Sized {
    /// What stands for one number.
    type Number: Clone;

    /// A number that is known.
    fn constant(&mut self, value: f64, scalar: Scalar) -> Self::Number;

    /// `result` is the type of what it gives, except that a selection gives what it is given.
    fn primitive(
        &mut self,
        primitive: Primitive,
        result: Scalar,
        operands: &[Self::Number],
    ) -> Self::Number;

    /// The same, as a float.
    fn float(&mut self, value: f64) -> Self::Number {
        self.constant(f64::from(value as f32), Scalar::Float)
    }

    /// On floats or booleans, or a comparison of any two numbers.
    fn binary(&mut self, a: Self::Number, operator: Operator, b: Self::Number) -> Self::Number {
        let result = if operator.is_arithmetic() { Scalar::Float } else { Scalar::Bool };
        self.primitive(Primitive::Binary(operator), result, &[a, b])
    }

    /// `a + b`.
    fn plus(&mut self, a: Self::Number, b: Self::Number) -> Self::Number {
        self.binary(a, Operator::Add, b)
    }

    /// `a - b`.
    fn minus(&mut self, a: Self::Number, b: Self::Number) -> Self::Number {
        self.binary(a, Operator::Subtract, b)
    }

    /// `a * b`.
    fn times(&mut self, a: Self::Number, b: Self::Number) -> Self::Number {
        self.binary(a, Operator::Multiply, b)
    }

    /// `a / b`.
    fn over(&mut self, a: Self::Number, b: Self::Number) -> Self::Number {
        self.binary(a, Operator::Divide, b)
    }

    /// `a * factor`.
    fn scaled(&mut self, a: Self::Number, factor: f64) -> Self::Number {
        let factor = self.float(factor);
        self.times(a, factor)
    }

    /// `1 - a`, which is also `!a`.
    fn opposite(&mut self, a: Self::Number) -> Self::Number {
        let one = self.float(1.0);
        self.minus(one, a)
    }

    /// A built-in function that is a primitive.
    fn call(&mut self, builtin: Builtin, operands: &[Self::Number]) -> Self::Number {
        self.primitive(Primitive::Function(builtin), Scalar::Float, operands)
    }

    /// `test ? yes : no`.
    fn select(&mut self, test: Self::Number, yes: Self::Number, no: Self::Number) -> Self::Number {
        self.primitive(Primitive::Select, Scalar::Float, &[test, yes, no])
    }

    /// `mod(a, b)`.
    fn modulo(&mut self, a: Self::Number, b: Self::Number) -> Self::Number {
        let quotient = self.over(a.clone(), b.clone());
        let whole = self.call(Builtin::Floor, &[quotient]);
        let multiple = self.times(b, whole);
        self.minus(a, multiple)
    }

    /// The components of `expr`, from those of its operands. `None` for anything that is more than
    /// arithmetic, such as a lookup or an assignment.
    fn apply(&mut self, expr: &Expr, operands: &[Vec<Self::Number>]) -> Option<Vec<Self::Number>> {
        if let Op::Literal(value) = expr.op {
            return Some(vec![self.constant(value, expr.ty.scalar()?)]);
        }
        if operands.is_empty() || operands.iter().any(Vec::is_empty) {
            return None;
        }
        across_components(self, expr, operands).or_else(|| {
            let component = |at: usize| {
                // A scalar operand goes with every component.
                let of = |operand: usize| {
                    let all = &operands[operand.min(operands.len() - 1)];
                    all[at % all.len()].clone()
                };
                one_component(self, expr, [of(0), of(1), of(2)])
            };
            (0..expr.ty.components()).map(component).collect()
        })
    }
}

/// The operations in which a component of the result depends on several of an operand's.
fn across_components<A: Arithmetic>(
    on: &mut A,
    expr: &Expr,
    operands: &[Vec<A::Number>],
) -> Option<Vec<A::Number>> {
    use Builtin::*;
    let [a, b, c] = [0, 1, 2].map(|at| operands.get(at).map_or(&[][..], Vec::as_slice));
    let has_matrix = || expr.operands.iter().any(|it| it.ty.is_matrix());
    Some(match expr.op {
        Op::Construct if expr.ty.scalar().is_none() => operands.concat(),
        Op::Construct => construct(on, expr, operands),
        Op::Binary(Operator::Comma) => b.to_vec(),
        Op::Select => pairwise(b, c, |yes, no| on.select(a[0].clone(), yes, no)),
        Op::Binary(Operator::Multiply) if a.len() > 1 && b.len() > 1 && has_matrix() => {
            let inner = usize::from(expr.operands[1].ty.rows());
            let rows = a.len() / inner;
            let row = |at: usize| Vec::from_iter(a.iter().skip(at).step_by(rows).cloned());
            let cells = b.chunks(inner).flat_map(|column| (0..rows).map(move |at| (at, column)));
            cells.map(|(at, column)| dot(on, &row(at), column)).collect()
        }
        Op::Binary(test @ (Operator::Equal | Operator::NotEqual)) => {
            let each = pairwise(a, b, |a, b| on.binary(a, test, b));
            let join = if test == Operator::Equal { Operator::And } else { Operator::Or };
            vec![joined(on, each, join)]
        }
        Op::Builtin(Any) => vec![joined(on, a.to_vec(), Operator::Or)],
        Op::Builtin(All) => vec![joined(on, a.to_vec(), Operator::And)],
        Op::Builtin(Dot) => vec![dot(on, a, b)],
        Op::Builtin(Length) => vec![length(on, a)],
        Op::Builtin(Distance) => {
            let apart = pairwise(a, b, |a, b| on.minus(a, b));
            vec![length(on, &apart)]
        }
        Op::Builtin(Normalize) => {
            let length = length(on, a);
            a.iter().map(|it| on.over(it.clone(), length.clone())).collect()
        }
        Op::Builtin(Cross) => Vec::from([(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
            let one = on.times(a[i].clone(), b[j].clone());
            let other = on.times(a[j].clone(), b[i].clone());
            on.minus(one, other)
        })),
        Op::Builtin(Reflect) => {
            let along = dot(on, b, a);
            let twice = on.scaled(along, 2.0);
            pairwise(a, b, |ray, normal| {
                let away = on.times(twice.clone(), normal);
                on.minus(ray, away)
            })
        }
        Op::Builtin(Refract) => refract(on, a, b, &c[0]),
        Op::Builtin(Faceforward) => {
            let (along, zero) = (dot(on, c, b), on.float(0.0));
            let faces = on.binary(along, Operator::Less, zero);
            let turned = Vec::from_iter(a.iter().map(|it| on.scaled(it.clone(), -1.0)));
            pairwise(a, &turned, |normal, turned| on.select(faces.clone(), normal, turned))
        }
        _ => return None,
    })
}

fn pairwise<N: Clone>(a: &[N], b: &[N], mut rule: impl FnMut(N, N) -> N) -> Vec<N> {
    a.iter().zip(b).map(|(a, b)| rule(a.clone(), b.clone())).collect()
}

fn joined<A: Arithmetic>(on: &mut A, parts: Vec<A::Number>, operator: Operator) -> A::Number {
    let all = parts.into_iter().reduce(|all, part| on.binary(all, operator, part));
    all.expect("an operand has a component")
}

fn dot<A: Arithmetic>(on: &mut A, a: &[A::Number], b: &[A::Number]) -> A::Number {
    let products = pairwise(a, b, |a, b| on.times(a, b));
    joined(on, products, Operator::Add)
}

fn length<A: Arithmetic>(on: &mut A, a: &[A::Number]) -> A::Number {
    if a.len() == 1 {
        return on.call(Builtin::Abs, a);
    }
    let square = dot(on, a, a);
    on.call(Builtin::Sqrt, &[square])
}

fn refract<A: Arithmetic>(
    on: &mut A,
    ray: &[A::Number],
    normal: &[A::Number],
    ratio: &A::Number,
) -> Vec<A::Number> {
    let (along, zero) = (dot(on, normal, ray), on.float(0.0));
    // The squares of the sine and cosine of the ray's angle, as it comes in and as it goes on.
    let cosine_in = on.times(along.clone(), along.clone());
    let (sine_in, squared) = (on.opposite(cosine_in), on.times(ratio.clone(), ratio.clone()));
    let sine_out = on.times(squared, sine_in);
    let cosine_out = on.opposite(sine_out);
    let is_reflected = on.binary(cosine_out.clone(), Operator::Less, zero.clone());
    let (kept, root) = (on.times(ratio.clone(), along), on.call(Builtin::Sqrt, &[cosine_out]));
    let bend = on.plus(kept, root);
    pairwise(ray, normal, |ray, normal| {
        let (straight, aside) = (on.times(ratio.clone(), ray), on.times(bend.clone(), normal));
        let bent = on.minus(straight, aside);
        on.select(is_reflected.clone(), zero.clone(), bent)
    })
}

fn construct<A: Arithmetic>(
    on: &mut A,
    expr: &Expr,
    operands: &[Vec<A::Number>],
) -> Vec<A::Number> {
    let (to, mut parts) = (expr.ty.scalar().unwrap_or(Scalar::Float), Vec::new());
    for (operand, components) in expr.operands.iter().zip(operands) {
        let from = operand.ty.scalar().unwrap_or(to);
        parts.extend(components.iter().cloned().map(|part| match (from, to) {
            _ if from == to => part,
            (Scalar::Bool, Scalar::Float) => part,
            (_, Scalar::Bool) => {
                let zero = on.constant(0.0, from);
                on.binary(part, Operator::NotEqual, zero)
            }
            _ => on.primitive(Primitive::Convert, to, &[part]),
        }));
    }
    let (rows, given) = (usize::from(expr.ty.rows()), expr.operands[0].ty);
    let (given_columns, given_rows) = (usize::from(given.size()), usize::from(given.rows()));
    let component = |at: usize| {
        let (column, row) = (at / rows, at % rows);
        match &parts[..] {
            [only] if !expr.ty.is_matrix() || column == row => only.clone(),
            [_] => on.float(0.0),
            _ if !expr.ty.is_matrix() || !given.is_matrix() => parts[at].clone(),
            _ if column < given_columns && row < given_rows => {
                parts[column * given_rows + row].clone()
            }
            _ => on.float((column == row).into()),
        }
    };
    (0..expr.ty.components()).map(component).collect()
}

/// `operands` repeats the last, if the operation has fewer than three.
fn one_component<A: Arithmetic>(
    on: &mut A,
    expr: &Expr,
    operands: [A::Number; 3],
) -> Option<A::Number> {
    use Builtin::*;
    let scalar = expr.ty.scalar()?;
    if let Op::Builtin(builtin) = expr.op
        && is_primitive(builtin)
    {
        let operands = &operands[..expr.operands.len()];
        return Some(on.primitive(Primitive::Function(builtin), scalar, operands));
    }
    let [a, b, c] = operands;
    let mut taken_from = |value: f64, a| {
        let value = on.constant(value, scalar);
        on.primitive(Primitive::Binary(Operator::Subtract), scalar, &[value, a])
    };
    Some(match expr.op {
        Op::Negate if expr.ty.is_integer() => taken_from(0.0, a),
        Op::Complement => taken_from(-1.0, a),
        Op::Negate => on.scaled(a, -1.0),
        Op::Not | Op::Builtin(Not) => on.opposite(a),
        Op::Binary(operator) => on.primitive(Primitive::Binary(operator), scalar, &[a, b]),
        Op::Builtin(LessThan) => on.binary(a, Operator::Less, b),
        Op::Builtin(LessThanEqual) => on.binary(a, Operator::AtMost, b),
        Op::Builtin(GreaterThan) => on.binary(a, Operator::Greater, b),
        Op::Builtin(GreaterThanEqual) => on.binary(a, Operator::AtLeast, b),
        Op::Builtin(Equal) => on.binary(a, Operator::Equal, b),
        Op::Builtin(NotEqual) => on.binary(a, Operator::NotEqual, b),
        Op::Builtin(MatrixCompMult) => on.times(a, b),
        Op::Builtin(Radians) => on.scaled(a, 1f64.to_radians()),
        Op::Builtin(Degrees) => on.scaled(a, 1f64.to_degrees()),
        Op::Builtin(Mod) => on.modulo(a, b),
        Op::Builtin(Mix) => {
            let left = on.opposite(c.clone());
            let (from, to) = (on.times(a, left), on.times(b, c));
            on.plus(from, to)
        }
        Op::Builtin(Smoothstep) => {
            let (done, all) = (on.minus(c, a.clone()), on.minus(b, a));
            let unclamped = [on.over(done, all), on.float(0.0), on.float(1.0)];
            let share = on.call(Clamp, &unclamped);
            let (three, twice) = (on.float(3.0), on.scaled(share.clone(), 2.0));
            let (square, left) = (on.times(share.clone(), share), on.minus(three, twice));
            on.times(square, left)
        }
        _ => return None,
    })
}

/// Whether [`super::constant::primitive`] knows the function.
fn is_primitive(builtin: Builtin) -> bool {
    use Builtin::*;
    (Sin..=Fract).contains(&builtin)
        || (FloatBitsToInt..=UintBitsToFloat).contains(&builtin)
        || matches!(
            builtin,
            Min | Max | Clamp | Step | Round | RoundEven | Trunc | Sinh | Cosh | Tanh
        )
}
