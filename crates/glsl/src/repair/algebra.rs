//! GLSL's operations on vectors and matrices, spelled out in terms by the specification's formulas.

use super::terms::{Kind, Term, Terms};
use crate::tree::{Builtin, Expr, Op, Operator, Scalar, Type};

/// One component, if it is a term.
pub type Known = Option<Term>;

/// Past this, a float cannot stand for an integer.
const LARGEST_INTEGER: f64 = (1 << 24) as f64;

impl Terms {
    fn of(&mut self, kind: Kind, operands: &[Known]) -> Known {
        self.make(kind, &operands.iter().copied().collect::<Option<Vec<_>>>()?)
    }

    pub fn number(&mut self, value: f64) -> Known {
        Some(self.constant(value))
    }

    pub fn binary(&mut self, a: Known, operator: Operator, b: Known) -> Known {
        self.of(Kind::Binary(operator), &[a, b])
    }

    pub fn plus(&mut self, a: Known, b: Known) -> Known {
        self.binary(a, Operator::Add, b)
    }

    pub fn minus(&mut self, a: Known, b: Known) -> Known {
        self.binary(a, Operator::Subtract, b)
    }

    pub fn times(&mut self, a: Known, b: Known) -> Known {
        self.binary(a, Operator::Multiply, b)
    }

    pub fn over(&mut self, a: Known, b: Known) -> Known {
        self.binary(a, Operator::Divide, b)
    }

    pub fn call(&mut self, builtin: Builtin, operands: &[Known]) -> Known {
        self.of(Kind::Function(builtin), operands)
    }

    pub fn select(&mut self, test: Known, yes: Known, no: Known) -> Known {
        self.of(Kind::Select, &[test, yes, no])
    }

    pub fn modulo(&mut self, a: Known, b: Known) -> Known {
        let quotient = self.over(a, b);
        let whole = self.call(Builtin::Floor, &[quotient]);
        let multiple = self.times(b, whole);
        self.minus(a, multiple)
    }

    fn scaled(&mut self, a: Known, factor: f64) -> Known {
        let factor = self.number(super::terms::single(factor));
        self.times(a, factor)
    }

    fn truncated(&mut self, a: Known) -> Known {
        let [sign, size] = [Builtin::Sign, Builtin::Abs].map(|it| self.call(it, &[a]));
        let whole = self.call(Builtin::Floor, &[size]);
        self.times(sign, whole)
    }

    fn folded(&mut self, parts: &[Known], operator: Operator) -> Known {
        parts.iter().copied().reduce(|sum, part| self.binary(sum, operator, part))?
    }

    fn dot(&mut self, a: &[Known], b: &[Known]) -> Known {
        let products = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| self.times(a, b)));
        self.folded(&products, Operator::Add)
    }

    /// The components of `expr`, from those of its operands.
    pub fn apply(&mut self, expr: &Expr, operands: &[Vec<Known>]) -> Vec<Known> {
        let is_plain = |ty: Type| ty.scalar().is_some();
        let count = if is_plain(expr.ty) { expr.ty.components() } else { 0 };
        if count == 0 || !expr.operands.iter().all(|it| is_plain(it.ty)) {
            return vec![None; count];
        }
        let mut lanes = self.across_lanes(expr, operands).unwrap_or_else(|| {
            let lane = |at: usize| {
                let parts = Vec::from_iter(operands.iter().map(|it| it[at % it.len()]));
                self.in_one_lane(expr, &parts)
            };
            (0..count).map(lane).collect()
        });
        if expr.ty.is_integer() {
            for lane in &mut lanes {
                *lane = lane.filter(|&term| self.size(term) < LARGEST_INTEGER);
            }
        }
        lanes
    }

    /// The operations in which a component of the result depends on several of an operand's.
    fn across_lanes(&mut self, expr: &Expr, operands: &[Vec<Known>]) -> Option<Vec<Known>> {
        use Builtin::*;
        let (a, b) = (&operands[0][..], operands.get(1).map_or(&[][..], |it| it));
        let has_matrix = expr.operands.iter().any(|it| it.ty.is_matrix());
        Some(match expr.op {
            Op::Construct => self.construct(expr, operands),
            Op::Binary(Operator::Multiply) if has_matrix && a.len() > 1 && b.len() > 1 => {
                let inner = usize::from(expr.operands[1].ty.rows());
                let rows = a.len() / inner;
                let row = |at: usize| Vec::from_iter(a.iter().copied().skip(at).step_by(rows));
                let cells =
                    b.chunks(inner).flat_map(|column| (0..rows).map(move |at| (at, column)));
                cells.map(|(at, column)| self.dot(&row(at), column)).collect()
            }
            Op::Binary(test @ (Operator::Equal | Operator::NotEqual)) => {
                let each = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| self.binary(a, test, b)));
                let join = if test == Operator::Equal { Operator::And } else { Operator::Or };
                vec![self.folded(&each, join)]
            }
            Op::Builtin(Any) => vec![self.folded(a, Operator::Or)],
            Op::Builtin(All) => vec![self.folded(a, Operator::And)],
            Op::Builtin(Dot) => vec![self.dot(a, b)],
            Op::Builtin(Length) => vec![self.length(a)],
            Op::Builtin(Distance) => {
                let apart = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| self.minus(a, b)));
                vec![self.length(&apart)]
            }
            Op::Builtin(Normalize) => {
                let length = self.length(a);
                a.iter().map(|&it| self.over(it, length)).collect()
            }
            Op::Builtin(Cross) => Vec::from_iter([(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
                let (one, other) = (self.times(a[i], b[j]), self.times(a[j], b[i]));
                self.minus(one, other)
            })),
            Op::Builtin(Reflect) => {
                let along = self.dot(b, a);
                let twice = self.scaled(along, 2.0);
                let away = Vec::from_iter(b.iter().map(|&normal| self.times(twice, normal)));
                a.iter().zip(away).map(|(&ray, away)| self.minus(ray, away)).collect()
            }
            _ => return None,
        })
    }

    fn length(&mut self, a: &[Known]) -> Known {
        if a.len() == 1 {
            return self.call(Builtin::Abs, a);
        }
        let square = self.dot(a, a);
        self.call(Builtin::Sqrt, &[square])
    }

    fn construct(&mut self, expr: &Expr, operands: &[Vec<Known>]) -> Vec<Known> {
        let mut parts = Vec::new();
        for (operand, lanes) in expr.operands.iter().zip(operands) {
            parts.extend(lanes.iter().map(|&lane| match (operand.ty.scalar(), expr.ty.scalar()) {
                (Some(Scalar::Float), Some(Scalar::Int)) => self.truncated(lane),
                (from, Some(Scalar::Bool)) if from != Some(Scalar::Bool) => {
                    self.binary(lane, Operator::NotEqual, Some(Term::ZERO))
                }
                _ => lane,
            }));
        }
        let (side, given) = (usize::from(expr.ty.size()), expr.operands[0].ty);
        let lane = |at: usize| {
            let (column, row, given_side) = (at / side, at % side, usize::from(given.size()));
            match parts[..] {
                [only] if !expr.ty.is_matrix() || column == row => only,
                [_] => Some(Term::ZERO),
                _ if !expr.ty.is_matrix() || !given.is_matrix() => parts[at],
                _ if column.max(row) < given_side => parts[column * given_side + row],
                _ => Some(if column == row { Term::ONE } else { Term::ZERO }),
            }
        };
        (0..expr.ty.components()).map(lane).collect()
    }

    fn in_one_lane(&mut self, expr: &Expr, parts: &[Known]) -> Known {
        use Builtin::*;
        let [a, b, c] = [0, 1, 2].map(|at| parts.get(at).copied().flatten());
        let one = Some(Term::ONE);
        match expr.op {
            Op::Negate => self.scaled(a, -1.0),
            Op::Not | Op::Builtin(Not) => self.minus(one, a),
            Op::Binary(Operator::Divide) if expr.ty.is_integer() => {
                let constant = |term: Known| self.as_constant(term?);
                if let (Some(a), Some(b)) = (constant(a), constant(b).filter(|&b| b != 0.0)) {
                    return self.number((a / b).trunc());
                }
                // Half a unit more keeps a GPU's inexact quotient from falling just short.
                let sign = self.call(Sign, &[a]);
                let nudge = self.scaled(sign, 0.5);
                let nudged = self.plus(a, nudge);
                let quotient = self.over(nudged, b);
                self.truncated(quotient)
            }
            Op::Binary(operator) => self.binary(a, operator, b),
            Op::Builtin(LessThan) => self.binary(a, Operator::Less, b),
            Op::Builtin(LessThanEqual) => self.binary(a, Operator::AtMost, b),
            Op::Builtin(GreaterThan) => self.binary(a, Operator::Greater, b),
            Op::Builtin(GreaterThanEqual) => self.binary(a, Operator::AtLeast, b),
            Op::Builtin(Equal) => self.binary(a, Operator::Equal, b),
            Op::Builtin(NotEqual) => self.binary(a, Operator::NotEqual, b),
            Op::Builtin(MatrixCompMult) => self.times(a, b),
            Op::Builtin(Radians) => self.scaled(a, 1f64.to_radians()),
            Op::Builtin(Degrees) => self.scaled(a, 1f64.to_degrees()),
            Op::Builtin(Mod) => self.modulo(a, b),
            Op::Builtin(Mix) => {
                let rest = self.minus(one, c);
                let (from, to) = (self.times(a, rest), self.times(b, c));
                self.plus(from, to)
            }
            Op::Builtin(Smoothstep) => {
                let (done, all) = (self.minus(c, a), self.minus(b, a));
                let share = self.over(done, all);
                let share = self.call(Clamp, &[share, Some(Term::ZERO), one]);
                let (three, twice) = (self.number(3.0), self.scaled(share, 2.0));
                let (square, rest) = (self.times(share, share), self.minus(three, twice));
                self.times(square, rest)
            }
            Op::Builtin(builtin) if builtin <= Step => self.call(builtin, parts),
            _ => None,
        }
    }
}
