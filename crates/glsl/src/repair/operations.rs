//! Operators, constructors and built-in functions.

use super::effects::lane_count;
use super::emitter::Emitter;
use super::terms::{Known, Term};
use super::values::{Lane, Value, are_known, sequence};
use crate::source::Fallible;
use crate::tree::arithmetic::Arithmetic;
use crate::tree::{Builtin, Expr, Op, Operator, cost};

impl Emitter<'_> {
    /// Applies the operation of `expr` to these values, which have the types of its operands.
    #[inline(never)]
    pub fn operate(&mut self, expr: &Expr, operands: Vec<Value>) -> Fallible<Value> {
        let is_struct = expr.op == Op::Construct && expr.ty.scalar().is_none();
        if is_struct && lane_count(self.module, expr.ty) > 0 {
            let lanes = operands.iter().flat_map(|operand| operand.lanes.clone()).collect();
            return Ok(self.written(expr, operands, lanes));
        }
        if let Some(lanes) = self.uniform_result(expr, &operands) {
            return Ok(self.written(expr, operands, lanes));
        }
        let (operands, offsets) = self.carry_offsets(expr, operands);
        let rests = self.apply(expr, &Vec::from_iter(operands.iter().map(Value::rests)));
        let is_long = self.may_be_long(expr, &operands);
        let is_whole = self.gives_whole(expr, &operands);
        let lanes = rests.into_iter().zip(offsets);
        let lanes = Vec::from_iter(lanes.map(|(rest, offset)| match rest {
            Some(term) => Lane { offset, ..Lane::known(term) },
            None => Lane { rest, offset, is_long, is_whole },
        }));
        let needs_rescaling = !are_known(&lanes) && self.needs_rescaling(expr, &operands);
        let mut value = self.written(expr, operands, lanes);
        if needs_rescaling {
            value.code = value.code.map(|call| self.rescale(call)).transpose()?;
        }
        // Offsets can cancel, as in the difference of two points that both move.
        let kept = value.offsets().into_iter();
        let kept =
            Vec::from_iter(kept.map(|it| if self.terms.is_large(it) { it } else { Term::ZERO }));
        Ok(self.shifted(value, &kept))
    }

    /// Terms that are the same for every pixel are combined whole, in the shader's own order.
    fn uniform_result(&mut self, expr: &Expr, operands: &[Value]) -> Option<Vec<Lane>> {
        let totals = operands.iter().map(|operand| self.uniform(operand));
        let totals: Vec<Vec<Known>> = totals
            .map(|terms| Some(terms?.into_iter().map(Some).collect()))
            .collect::<Option<_>>()?;
        let results = self.apply(expr, &totals).into_iter();
        results
            .map(|term| Some(self.split(term?, expr.ty)))
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())
    }

    /// The operation as code, unless all of its result is known.
    fn written(&mut self, expr: &Expr, operands: Vec<Value>, lanes: Vec<Lane>) -> Value {
        if are_known(&lanes) {
            let effects = operands.into_iter().map(|it| self.effects_of(it.code?));
            return Value {
                code: effects.fold(None, sequence),
                lanes,
                ty: expr.ty,
                span: expr.span,
            };
        }
        let mut operands = operands;
        // Adding a term that grows changes only the offset.
        if let (Op::Binary(Operator::Add | Operator::Subtract), [first, second]) =
            (expr.op, &operands[..])
            && first.ty == expr.ty
            && second.code.is_none()
            && second.rests().iter().all(|&rest| rest == Some(Term::ZERO))
        {
            let rests = self.rests_of(operands.swap_remove(0));
            return self.value(rests, lanes);
        }
        self.count(expr);
        let operands = operands.into_iter().map(|operand| self.rests_of(operand)).collect();
        self.value(Expr::new(expr.op, operands, expr.ty, expr.span), lanes)
    }

    /// Whether the result's rests are surely whole. Noise at whole points is much cheaper.
    fn gives_whole(&self, expr: &Expr, operands: &[Value]) -> bool {
        use Operator::{Add, Multiply, Subtract};
        let is_whole =
            |it: &Value| !it.ty.is_float() || it.lanes.iter().all(|&lane| self.is_whole(lane));
        match expr.op {
            Op::Builtin(Builtin::Floor | Builtin::Ceil | Builtin::Step | Builtin::Sign) => true,
            Op::Negate
            | Op::Construct
            | Op::Binary(Add | Subtract | Multiply)
            | Op::Builtin(Builtin::Dot | Builtin::Mod | Builtin::Abs)
            | Op::Builtin(Builtin::Min | Builtin::Max | Builtin::Clamp) => {
                operands.iter().all(is_whole)
            }
            _ => false,
        }
    }

    /// The components of `expr`, from those of its operands.
    pub fn apply(&mut self, expr: &Expr, operands: &[Vec<Known>]) -> Vec<Known> {
        let unknown = || vec![None; lane_count(self.module, expr.ty)];
        let is_plain = expr.operands.iter().chain([expr]).all(|it| it.ty.scalar().is_some());
        is_plain.then(|| self.terms.apply(expr, operands)).flatten().unwrap_or_else(unknown)
    }

    pub fn count(&mut self, expr: &Expr) {
        let cost = cost::of_operation(expr);
        self.tally.work += cost;
        self.tally.size += cost;
    }
}
