//! Expressions: reads, writes and choices.

use super::effects::lanes_named;
use super::specialiser::Specialiser;
use super::terms::Term;
use super::values::{Lane, Value, are_known, sequence};
use crate::source::Fallible;
use crate::tree::{Expr, Op, Operator, Type, VariableId, constant};

/// What an assignment writes to.
pub struct Place {
    pub code: Expr,
    /// The variable and which of its lanes, if it is followed.
    pub lanes: Option<(VariableId, Vec<usize>)>,
}

impl Specialiser<'_> {
    pub fn evaluate(&mut self, expr: &Expr) -> Fallible<Value> {
        self.nested(expr.span, |this| match expr.op {
            Op::Literal(_) => {
                let lane = Lane { rest: this.emitter.apply(expr, &[])[0], ..Lane::PLAIN };
                Ok(this.emitter.value(expr.clone(), vec![lane]))
            }
            Op::Variable(id) => {
                let lanes = this.flow.state.get(&id).or(this.fixed.get(&id)).cloned();
                Ok(this.emitter.value(
                    expr.clone(),
                    lanes.unwrap_or_else(|| this.emitter.plain_lanes(expr.ty)),
                ))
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
        match first.code.and_then(|code| self.emitter.effects_of(code)) {
            None => second,
            effects if are_known(&second.lanes) => {
                Value { code: sequence(effects, second.code), ..second }
            }
            Some(effects) => {
                let (lanes, rests) = (second.lanes.clone(), self.emitter.rests_of(second));
                self.emitter.value(rests.after(vec![effects]), lanes)
            }
        }
    }

    #[inline(never)]
    fn access(&mut self, expr: &Expr) -> Fallible<Value> {
        let whole = self.evaluate(&expr.operands[0])?;
        let index = expr.operands.get(1).map(|index| self.evaluate(index)).transpose()?;
        let number = index.as_ref().and_then(|index| self.pure_constant(index));
        let Some(picked) = lanes_named(self.emitter.module, expr, number) else {
            let whole = self.emitter.whole(whole);
            let code = self.accessed(expr, whole, index);
            return Ok(self.emitter.value(code, self.emitter.plain_lanes(expr.ty)));
        };
        let lanes = picked.into_iter().map(|at| whole.lanes[at]).collect();
        Ok(match whole.code {
            Some(code) if !are_known(&whole.lanes) => {
                let code = self.accessed(expr, code, index);
                self.emitter.value(code, lanes)
            }
            code => Value { lanes, code, ty: expr.ty, span: expr.span },
        })
    }

    pub fn pure_constant(&self, value: &Value) -> Option<f64> {
        let lane = value.lanes.first().filter(|it| it.offset == Term::ZERO && value.code.is_none());
        self.emitter.terms.as_constant(lane?.rest?)
    }

    /// `access`, with new operands.
    fn accessed(&mut self, access: &Expr, whole: Expr, index: Option<Value>) -> Expr {
        let last = whole.ty.items().map_or(0, |(_, count)| count - 1) as f64;
        let index = index.map(|index| match self.pure_constant(&index) {
            // A driver refuses a constant index that is out of range, even where it never runs.
            Some(number) => Expr::int(number.clamp(0.0, last), index.span),
            None => self.emitter.whole(index),
        });
        Expr::new(access.op, [whole].into_iter().chain(index).collect(), access.ty, access.span)
    }

    pub fn place(&mut self, target: &Expr) -> Fallible<Place> {
        if let Op::Variable(id) = target.op {
            let lanes = self.flow.state.get(&id).map(|lanes| (id, (0..lanes.len()).collect()));
            return Ok(Place { code: target.clone(), lanes });
        }
        let whole = self.place(&target.operands[0])?;
        let index = target.operands.get(1);
        let number = index.and_then(|index| constant::scalar(self.emitter.module, index));
        let lanes = whole.lanes.zip(lanes_named(self.emitter.module, target, number));
        let lanes =
            lanes.map(|((id, all), picked)| (id, picked.iter().map(|&at| all[at]).collect()));
        let index = index.map(|index| self.evaluate(index)).transpose()?;
        Ok(Place { code: self.accessed(target, whole.code, index), lanes })
    }

    pub fn lanes_in(&self, place: &Place) -> Vec<Lane> {
        match &place.lanes {
            Some((id, picked)) => picked.iter().map(|&at| self.flow.state[id][at]).collect(),
            None => self.emitter.plain_lanes(place.code.ty),
        }
    }

    pub fn set_lanes(&mut self, place: &Place, lanes: &[Lane]) {
        if let Some((id, picked)) = &place.lanes
            && let Some(held) = self.flow.state.get_mut(id)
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
                operands.push(self.emitter.whole(amount));
            }
            self.emitter.count(expr);
            return Ok(self.emitter.value(Expr::new(expr.op, operands, expr.ty, expr.span), lanes));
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
                let (lanes, rests) = (value.lanes.clone(), self.emitter.rests_of(value));
                self.emitter.value(place.code.assign(rests), lanes)
            }
        };
        Ok(match expr.op {
            Op::Step { is_postfix: true, .. } if are_known(&old) => Value { lanes: old, ..stored },
            Op::Step { is_postfix: true, by } => {
                let back = if by == Operator::Add { Operator::Subtract } else { Operator::Add };
                let amount = self.evaluate(&one())?;
                self.emitter.operate(&target().binary(back, one()), vec![stored, amount])?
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
        if let Some(answer) = known.and_then(|term| self.emitter.terms.as_constant(term)) {
            let taken = self.evaluate(ways[usize::from(answer == 0.0)])?;
            return Ok(self.after(test, taken));
        }
        let before = self.snapshot();
        let first = self.evaluate(ways[0])?;
        let first_state = std::mem::replace(&mut self.flow.state, before);
        let second = self.evaluate(ways[1])?;
        let second_state = std::mem::take(&mut self.flow.state);
        let joined = self.emitter.meet_states(known, &first_state, &second_state);
        let [first_steps, second_steps] =
            [first_state, second_state].map(|it| self.emitter.conversions(&it, &joined, expr.span));
        self.flow.state = joined;

        let lanes = self.emitter.meet(known, &first.lanes, &second.lanes);
        let is_quiet = |value: &Value, steps: &[Expr]| {
            steps.is_empty()
                && value.code.as_ref().is_none_or(|code| !self.emitter.has_effect(code))
        };
        if are_known(&lanes) && is_quiet(&first, &first_steps) && is_quiet(&second, &second_steps) {
            return Ok(self.after(test, Value { lanes, code: None, ty: expr.ty, span: expr.span }));
        }
        let lanes = self.emitter.meet(None, &first.lanes, &second.lanes);
        let offsets = Vec::from_iter(lanes.iter().map(|lane| lane.offset));
        let [yes, no] = [(first, first_steps), (second, second_steps)].map(|(value, steps)| {
            let value = self.emitter.shifted(value, &offsets);
            let rests = self.emitter.rests_of(value);
            let code = self.emitter.followed_by(rests, steps);
            // Two calls that give nothing may have become code of two types.
            if expr.ty == Type::VOID { no.clone().after(vec![code]) } else { code }
        });
        let test = self.emitter.whole(test);
        self.emitter.count(expr);
        let code = match (expr.op, yes.op, no.op) {
            (Op::Binary(Operator::And), _, Op::Literal(_)) => test.binary(Operator::And, yes),
            (Op::Binary(Operator::Or), Op::Literal(_), _) => test.binary(Operator::Or, no),
            _ => test.select(yes, no),
        };
        Ok(self.emitter.value(code, lanes))
    }

    pub fn operation(&mut self, expr: &Expr) -> Fallible<Value> {
        let operands = expr.operands.iter().map(|operand| self.evaluate(operand));
        let operands = operands.collect::<Fallible<_>>()?;
        self.emitter.operate(expr, operands)
    }
}
