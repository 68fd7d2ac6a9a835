//! Expressions: reads, writes and choices. The machine does the arithmetic.

use super::{Machine, Step, Walker};
use crate::tree::{Element, Expr, Op, Operator, Scalar};

/// Some numbers of a variable, or of a value that has no name.
pub struct Place<N> {
    /// The value, if it is no variable.
    unnamed: Option<Vec<N>>,
    /// Where the numbers may start, each with the pixels for which they do. There are several only
    /// after an index that differs between pixels.
    starts: Vec<(Option<N>, usize)>,
    count: usize,
    /// How far each number is from the start, if they are not in order.
    swizzle: Option<[u8; 4]>,
}

impl<N> Place<N> {
    fn offset(&self, at: usize) -> usize {
        self.swizzle.map_or(at, |lanes| lanes[at].into())
    }
}

impl<M: Machine> Walker<'_, M> {
    pub fn evaluate(&mut self, expr: &Expr) -> Step<Vec<M::Number>> {
        self.nested(|this| match expr.op {
            Op::Variable(id) => Ok(this.read(id)),
            Op::Index | Op::Swizzle(_) | Op::Field(_) => this.access(expr),
            Op::Assign(_) | Op::Step { .. } => this.assignment(expr),
            Op::Select | Op::Binary(Operator::And | Operator::Or) => this.choice(expr),
            Op::Binary(Operator::Comma) => {
                this.evaluate(&expr.operands[0])?;
                this.evaluate(&expr.operands[1])
            }
            Op::Call(id) => this.call(expr, id),
            _ => {
                let operands = expr.operands.iter().map(|it| this.evaluate(it));
                let operands = operands.collect::<Step<_>>()?;
                Ok(this.machine.operate(expr, operands, &this.running))
            }
        })
    }

    #[inline(never)]
    fn access(&mut self, expr: &Expr) -> Step<Vec<M::Number>> {
        let place = self.place(expr)?;
        Ok(self.load(&place))
    }

    pub fn place(&mut self, expr: &Expr) -> Step<Place<M::Number>> {
        let count = self.module.components(expr.ty);
        if !expr.is_access() {
            let (unnamed, start) = match expr.op {
                Op::Variable(id) => (None, self.slots_of(id).start),
                _ => (Some(self.evaluate(expr)?), 0),
            };
            return Ok(Place { unnamed, starts: vec![(None, start)], count, swizzle: None });
        }
        let whole = &expr.operands[0];
        let mut place = self.nested(|this| this.place(whole))?;
        place.count = count;
        match (expr.op, whole.ty.element) {
            (Op::Swizzle(lanes), _) => {
                place.swizzle = Some(lanes.map(|lane| place.offset(lane.into()) as u8));
            }
            (Op::Field(field), Element::Struct(id)) => {
                let offset = self.module.field_offset(id, field);
                place.starts.iter_mut().for_each(|(_, start)| *start += offset);
            }
            _ => {
                let index = self.evaluate(&expr.operands[1])?.remove(0);
                let items = whole.ty.items().map_or(1, |(_, items)| items);
                place.starts = self.indexed(&place, index, items);
                place.swizzle = None;
            }
        }
        Ok(place)
    }

    /// Where the item at `index` may start. An index past either end reads some other item.
    fn indexed(
        &mut self,
        whole: &Place<M::Number>,
        index: M::Number,
        items: usize,
    ) -> Vec<(Option<M::Number>, usize)> {
        let offset = |item: usize| whole.offset(item * whole.count);
        if let Some(item) = self.machine.known(&index) {
            let offset = offset((item as usize).min(items - 1));
            return whole
                .starts
                .iter()
                .map(|(test, start)| (test.clone(), start + offset))
                .collect();
        }
        let mut starts = Vec::new();
        for item in self.machine.indices(&index, items) {
            let number = self.machine.constant(item as f64, Scalar::Int);
            let is_item = self.machine.binary(index.clone(), Operator::Equal, number);
            for (earlier, start) in &whole.starts {
                let both = |earlier| self.machine.binary(earlier, Operator::And, is_item.clone());
                let test = earlier.clone().map_or(is_item.clone(), both);
                starts.push((Some(test), start + offset(item)));
            }
        }
        starts
    }

    pub fn load(&mut self, place: &Place<M::Number>) -> Vec<M::Number> {
        let number = |at: usize| {
            let get = |start: usize| match &place.unnamed {
                Some(numbers) => numbers[start + place.offset(at)].clone(),
                None => self.variables.get(start + place.offset(at)),
            };
            let mut number = get(place.starts[0].1);
            for (test, start) in &place.starts[1..] {
                if let Some(test) = test {
                    number = self.machine.select(test.clone(), get(*start), number);
                }
            }
            number
        };
        (0..place.count).map(number).collect()
    }

    pub fn store(&mut self, place: &Place<M::Number>, numbers: &[M::Number]) {
        for (test, start) in &place.starts {
            for (at, number) in numbers.iter().enumerate() {
                let (slot, mut number) = (start + place.offset(at), number.clone());
                if let Some(test) = test {
                    number = self.machine.select(test.clone(), number, self.variables.get(slot));
                }
                self.variables.set(slot, number);
            }
        }
    }

    #[inline(never)]
    fn assignment(&mut self, expr: &Expr) -> Step<Vec<M::Number>> {
        let place = self.place(&expr.operands[0])?;
        let one = Expr::literal(1.0, expr.ty.component(), expr.span);
        let amount = expr.operands.get(1).unwrap_or(&one);
        let numbers = self.evaluate(amount)?;
        let (Op::Assign(Some(operator)) | Op::Step { by: operator, .. }) = expr.op else {
            self.store(&place, &numbers);
            return Ok(numbers);
        };
        // The machine looks only at the types of an operation's operands.
        let stand_ins = [expr.ty, amount.ty].map(|ty| Expr::literal(0.0, ty, expr.span));
        let operation = Expr {
            precision: expr.precision,
            ..Expr::new(Op::Binary(operator), stand_ins.into(), expr.ty, expr.span)
        };
        let old = self.load(&place);
        let new = self.machine.operate(&operation, vec![old.clone(), numbers], &self.running);
        self.store(&place, &new);
        Ok(if let Op::Step { is_postfix: true, .. } = expr.op { old } else { new })
    }

    /// `?:`, and `&&` and `||`, which are choices too.
    #[inline(never)]
    fn choice(&mut self, expr: &Expr) -> Step<Vec<M::Number>> {
        let test = self.evaluate(&expr.operands[0])?.remove(0);
        let ways = self.branch(&test, |this, is_yes| match (expr.op, is_yes) {
            (Op::Select, false) => this.evaluate(&expr.operands[2]),
            (Op::Binary(Operator::And), false) | (Op::Binary(Operator::Or), true) => {
                Ok(vec![this.machine.float(is_yes.into())])
            }
            _ => this.evaluate(&expr.operands[1]),
        })?;
        Ok(match ways {
            [Some(yes), Some(no)] => {
                let pairs = yes.into_iter().zip(no);
                pairs.map(|(yes, no)| self.machine.select(test.clone(), yes, no)).collect()
            }
            [yes, no] => yes.or(no).unwrap_or_default(),
        })
    }
}
