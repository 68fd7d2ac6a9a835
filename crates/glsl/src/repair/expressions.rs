//! Expressions: reads, writes, choices and plain operations.

use super::Goal;
use super::algebra::Known;
use super::effects::{lane_count, lanes_named};
use super::specialiser::Specialiser;
use super::terms::Term;
use super::values::{Lane, Value, are_known, sequence};
use crate::source::Fallible;
use crate::tree::{Builtin, Expr, Op, Operator, Type, VariableId, constant, cost};

/// What an assignment writes to.
pub struct Place {
    pub code: Expr,
    /// The variable and which of its lanes, if it is followed.
    pub lanes: Option<(VariableId, Vec<usize>)>,
}

impl Specialiser<'_> {
    pub fn evaluate(&mut self, expr: &Expr) -> Fallible<Value> {
        self.nested(expr.span, |this| match expr.op {
            Op::Literal(value) => {
                let lane = Lane::known(this.terms.constant(value));
                Ok(this.value(expr.clone(), vec![lane]))
            }
            Op::Variable(id) => {
                let lanes = this.state.get(&id).or(this.fixed.get(&id)).cloned();
                Ok(this.value(expr.clone(), lanes.unwrap_or_else(|| this.plain_lanes(expr.ty))))
            }
            Op::Index | Op::Swizzle(_) | Op::Field(_) => this.access(expr),
            Op::Assign(_) | Op::Step { .. } => this.assignment(expr),
            Op::Select | Op::Binary(Operator::And | Operator::Or) => this.choice(expr),
            Op::Binary(Operator::Comma) => {
                let first = this.evaluate(&expr.operands[0])?;
                let second = this.evaluate(&expr.operands[1])?;
                Ok(this.after(first, second))
            }
            Op::Call(id) => this.call(expr, id),
            _ => this.operation_or_hash(expr),
        })
    }

    /// `(first, second)`.
    pub fn after(&mut self, first: Value, second: Value) -> Value {
        match first.code.and_then(|code| self.effects_of(code)) {
            None => second,
            effects if are_known(&second.lanes) => {
                Value { code: sequence(effects, second.code), ..second }
            }
            Some(effects) => {
                let (lanes, rests) = (second.lanes.clone(), self.rests_of(second));
                self.value(rests.after(vec![effects]), lanes)
            }
        }
    }

    #[inline(never)]
    fn access(&mut self, expr: &Expr) -> Fallible<Value> {
        let whole = self.evaluate(&expr.operands[0])?;
        let index = expr.operands.get(1).map(|index| self.evaluate(index)).transpose()?;
        let number = index.as_ref().and_then(|index| self.pure_constant(index));
        let Some(picked) = lanes_named(self.module, expr, number) else {
            let whole = self.whole(whole);
            let code = self.accessed(expr, whole, index);
            return Ok(self.value(code, self.plain_lanes(expr.ty)));
        };
        let lanes = picked.into_iter().map(|at| whole.lanes[at]).collect();
        Ok(match whole.code {
            Some(code) if !are_known(&whole.lanes) => {
                let code = self.accessed(expr, code, index);
                self.value(code, lanes)
            }
            code => Value { lanes, code, ty: expr.ty, span: expr.span },
        })
    }

    pub fn pure_constant(&self, value: &Value) -> Option<f64> {
        let lane = value.lanes.first().filter(|it| it.offset == Term::ZERO && value.code.is_none());
        self.terms.as_constant(lane?.rest?)
    }

    /// `access`, with new operands.
    fn accessed(&mut self, access: &Expr, whole: Expr, index: Option<Value>) -> Expr {
        let last = whole.ty.items().map_or(0, |(_, count)| count - 1) as f64;
        let index = index.map(|index| match self.pure_constant(&index) {
            // A driver refuses a constant index that is out of range, even where it never runs.
            Some(number) => Expr::int(number.clamp(0.0, last), index.span),
            None => self.whole(index),
        });
        Expr::new(access.op, [whole].into_iter().chain(index).collect(), access.ty, access.span)
    }

    pub fn place(&mut self, target: &Expr) -> Fallible<Place> {
        if let Op::Variable(id) = target.op {
            let lanes = self.state.get(&id).map(|lanes| (id, (0..lanes.len()).collect()));
            return Ok(Place { code: target.clone(), lanes });
        }
        let whole = self.place(&target.operands[0])?;
        let index = target.operands.get(1);
        let number = index.and_then(|index| constant::scalar(self.module, index));
        let lanes = whole.lanes.zip(lanes_named(self.module, target, number));
        let lanes =
            lanes.map(|((id, all), picked)| (id, picked.iter().map(|&at| all[at]).collect()));
        let index = index.map(|index| self.evaluate(index)).transpose()?;
        Ok(Place { code: self.accessed(target, whole.code, index), lanes })
    }

    pub fn lanes_in(&self, place: &Place) -> Vec<Lane> {
        match &place.lanes {
            Some((id, picked)) => picked.iter().map(|&at| self.state[id][at]).collect(),
            None => self.plain_lanes(place.code.ty),
        }
    }

    pub fn set_lanes(&mut self, place: &Place, lanes: &[Lane]) {
        if let Some((id, picked)) = &place.lanes
            && let Some(held) = self.state.get_mut(id)
        {
            picked.iter().zip(lanes).for_each(|(&at, &lane)| held[at] = lane);
        }
    }

    #[inline(never)]
    fn assignment(&mut self, expr: &Expr) -> Fallible<Value> {
        let place = self.place(&expr.operands[0])?;
        let is_step = matches!(expr.op, Op::Step { .. });
        if place.lanes.is_none()
            || is_step && self.lanes_in(&place).iter().all(|it| it.rest.is_none())
        {
            let lanes = self.lanes_in(&place);
            let mut operands = vec![place.code];
            for amount in &expr.operands[1..] {
                let amount = self.evaluate(amount)?;
                operands.push(self.whole(amount));
            }
            self.count(expr);
            return Ok(self.value(Expr::new(expr.op, operands, expr.ty, expr.span), lanes));
        }
        let target = || expr.operands[0].clone();
        let one = || Expr::from_components(&[1.0], expr.ty.component(), expr.span);
        let value = match expr.op {
            Op::Step { by, .. } => self.evaluate(&target().binary(by, one()))?,
            Op::Assign(Some(by)) => {
                self.evaluate(&target().binary(by, expr.operands[1].clone()))?
            }
            _ => self.evaluate(&expr.operands[1])?,
        };
        let old = self.lanes_in(&place);
        self.set_lanes(&place, &value.lanes);
        let stored = match are_known(&value.lanes) {
            true => value,
            false => {
                let (lanes, rests) = (value.lanes.clone(), self.rests_of(value));
                self.value(place.code.assign(rests), lanes)
            }
        };
        Ok(match expr.op {
            Op::Step { is_postfix: true, .. } if are_known(&old) => Value { lanes: old, ..stored },
            Op::Step { is_postfix: true, by } => {
                let back = if by == Operator::Add { Operator::Subtract } else { Operator::Add };
                let amount = self.evaluate(&one())?;
                self.operate(&target().binary(back, one()), vec![stored, amount])?
            }
            _ => stored,
        })
    }

    /// `?:`, and `&&` and `||`, which are choices too.
    #[inline(never)]
    fn choice(&mut self, expr: &Expr) -> Fallible<Value> {
        let [yes, no] = [true, false].map(|it| Expr::boolean(it, expr.span));
        let ways = match (expr.op, &expr.operands[..]) {
            (Op::Binary(Operator::And), [_, second]) => [second, &no],
            (Op::Binary(_), [_, second]) => [&yes, second],
            (_, operands) => [&operands[1], &operands[2]],
        };
        let test = self.evaluate(&expr.operands[0])?;
        let known = test.lanes[0].rest;
        if let Some(answer) = known.and_then(|term| self.terms.as_constant(term)) {
            let taken = self.evaluate(ways[usize::from(answer == 0.0)])?;
            return Ok(self.after(test, taken));
        }
        let before = self.snapshot();
        let first = self.evaluate(ways[0])?;
        let first_state = std::mem::replace(&mut self.state, before);
        let second = self.evaluate(ways[1])?;
        let second_state = std::mem::take(&mut self.state);
        let joined = self.meet_states(known, &first_state, &second_state);
        let [first_steps, second_steps] =
            [first_state, second_state].map(|it| self.conversions(&it, &joined, expr.span));
        self.state = joined;

        let lanes = self.meet(known, &first.lanes, &second.lanes);
        let is_quiet = |value: &Value, steps: &[Expr]| {
            steps.is_empty() && value.code.as_ref().is_none_or(|code| !self.has_effect(code))
        };
        if are_known(&lanes) && is_quiet(&first, &first_steps) && is_quiet(&second, &second_steps) {
            return Ok(self.after(test, Value { lanes, code: None, ty: expr.ty, span: expr.span }));
        }
        let lanes = self.meet(None, &first.lanes, &second.lanes);
        let offsets = Vec::from_iter(lanes.iter().map(|lane| lane.offset));
        let [yes, no] = [(first, first_steps), (second, second_steps)].map(|(value, steps)| {
            let value = self.shifted(value, &offsets);
            let rests = self.rests_of(value);
            let code = self.followed_by(rests, steps);
            // Two calls that give nothing may have become code of two types.
            if expr.ty == Type::VOID { no.clone().after(vec![code]) } else { code }
        });
        let test = self.whole(test);
        self.count(expr);
        let code = match (expr.op, yes.op, no.op) {
            (Op::Binary(Operator::And), _, Op::Literal(_)) => test.binary(Operator::And, yes),
            (Op::Binary(Operator::Or), Op::Literal(_), _) => test.binary(Operator::Or, no),
            _ => test.select(yes, no),
        };
        Ok(self.value(code, lanes))
    }

    pub fn operation(&mut self, expr: &Expr) -> Fallible<Value> {
        let operands = expr.operands.iter().map(|operand| self.evaluate(operand));
        let operands = operands.collect::<Fallible<_>>()?;
        self.operate(expr, operands)
    }

    /// Applies the operation of `expr` to these values, which have the types of its operands.
    #[inline(never)]
    pub fn operate(&mut self, expr: &Expr, operands: Vec<Value>) -> Fallible<Value> {
        // A GPU's own arcs can be 0.0005 off, which some pictures show. A 32-bit one keeps them.
        let is_arc =
            matches!(expr.op, Op::Builtin(Builtin::Asin | Builtin::Acos)) && !expr.is_constant;
        if is_arc && self.goal == Goal::Speed {
            let operands = operands.into_iter().map(|it| self.without_offsets(it)).collect();
            return Ok(self.written(expr, operands, self.plain_lanes(expr.ty)));
        }
        let is_struct = expr.op == Op::Construct && expr.ty.scalar().is_none();
        if is_struct && lane_count(self.module, expr.ty) > 0 {
            let lanes = operands.iter().flat_map(|operand| operand.lanes.clone()).collect();
            return Ok(self.written(expr, operands, lanes));
        }
        if let Some(lanes) = self.uniform_result(expr, &operands) {
            return Ok(self.written(expr, operands, lanes));
        }
        let (operands, offsets) = self.carry_offsets(expr, operands);
        let rests = self.terms.apply(expr, &Vec::from_iter(operands.iter().map(Value::rests)));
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
        let results = self.terms.apply(expr, &totals).into_iter();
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

    fn count(&mut self, expr: &Expr) {
        let cost = cost::of_operation(expr);
        self.tally.work += cost;
        self.tally.size += cost;
    }
}
