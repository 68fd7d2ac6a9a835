//! The loops and indices that every ES 2.0 device must accept: Appendix A of the specification.

use super::{
    Action, Expr, Loop, LoopForm, Module, Op, Operator, Stage, Statement, Storage, Type,
    VariableId, constant, visit_expressions,
};

/// A loop of the form that Appendix A of the specification allows.
pub struct Counted {
    /// The variable that counts.
    pub index: VariableId,
    /// Where its numbers can be worked out.
    pub header: Option<Header>,
}

/// `for (index = start; index test end; index += stride)`.
#[derive(Clone, Copy)]
pub struct Header {
    start: f64,
    test: Operator,
    end: f64,
    stride: f64,
}

impl Header {
    fn goes_on(self, index: f64) -> bool {
        constant::binary(self.test, index, self.end) == Some(1.0)
    }

    /// Whether the test ever fails, in exact arithmetic.
    pub fn ends(self) -> bool {
        let steps = (self.end - self.start) / self.stride;
        let meets_end = steps >= 0.0 && steps.is_finite() && steps.fract() == 0.0;
        let passes_end = self.stride != 0.0 && !self.goes_on(f64::INFINITY.copysign(self.stride));
        !self.goes_on(self.start)
            || if self.test == Operator::NotEqual { meets_end } else { passes_end }
    }

    /// Roughly how often the body runs.
    pub fn trips(self) -> Option<f64> {
        self.ends().then(|| ((self.end - self.start) / self.stride).ceil().clamp(1.0, 1e9))
    }

    /// Where the index stops moving short of the end, if it is rounded like this at every step.
    pub fn stalls_at(self, round: impl Fn(f64) -> f64) -> Option<f64> {
        let (rounded, mut index) = (Self { end: round(self.end), ..self }, round(self.start));
        while rounded.goes_on(index) {
            let next = round(index + round(self.stride));
            if next == index || next.is_nan() {
                return Some(index);
            }
            index = next;
        }
        None
    }
}

/// The loop's index, or the reason why the loop is outside Appendix A.
pub fn counted(module: &Module, repeat: &Loop) -> Result<Counted, &'static str> {
    if repeat.form != LoopForm::For {
        return Err("only `for` loops are guaranteed");
    }
    let [Statement { action: Action::Declare(index, start), .. }] = &repeat.setup[..] else {
        return Err("the loop must declare exactly one index");
    };
    let is_index = |expr: &Expr| expr.op == Op::Variable(*index);
    if ![Type::INT, Type::UINT, Type::FLOAT].contains(&module.variables[*index].ty) {
        return Err("the loop's index must be an int or a float");
    }
    let start = start
        .as_ref()
        .filter(|start| start.is_constant)
        .ok_or("the loop's index must start at a constant")?;
    let (test, end) = match &repeat.condition {
        Some(Expr { op: Op::Binary(operator), operands, .. })
            if operator.is_comparison() && is_index(&operands[0]) && operands[1].is_constant =>
        {
            (*operator, &operands[1])
        }
        _ => return Err("the loop must compare its index with a constant"),
    };
    let (by, amount) = match repeat.step.as_ref().map(|step| (step.op, &step.operands[..])) {
        Some((Op::Step { by, .. }, [target])) if is_index(target) => (by, Some(1.0)),
        Some((Op::Assign(Some(by @ (Operator::Add | Operator::Subtract))), [target, amount]))
            if is_index(target) && amount.is_constant =>
        {
            (by, constant::scalar(module, amount))
        }
        _ => return Err("the loop's index must step by a constant"),
    };
    let mut is_written = false;
    visit_expressions(&repeat.body, &mut |expr| is_written |= module.targets(expr).any(is_index));
    if is_written {
        return Err("the loop's body must not change its index");
    }
    let header = || {
        let (start, end) = (constant::scalar(module, start)?, constant::scalar(module, end)?);
        Some(Header {
            start,
            test,
            end,
            stride: if by == Operator::Add { amount? } else { -amount? },
        })
    };
    Ok(Counted { index: *index, header: header() })
}

/// Whether the expression is made only of constants and these loop indices.
pub(crate) fn is_constant_index(expr: &Expr, indices: &[VariableId]) -> bool {
    !expr.any(&|part| match part.op {
        Op::Variable(id) => !part.is_constant && !indices.contains(&id),
        Op::Call(_) | Op::Assign(_) | Op::Step { .. } => true,
        _ => false,
    })
}

/// Whether every device takes the index of `access`, inside the counted loops with these indices.
pub fn is_guaranteed_index(module: &Module, access: &Expr, indices: &[VariableId]) -> bool {
    let is_uniform =
        access.root().is_some_and(|id| module.variables[id].storage == Storage::Uniform);
    let is_free = module.stage == Stage::Vertex && is_uniform && !access.ty.element.is_sampler();
    is_free || is_constant_index(&access.operands[1], indices)
}
