//! Takes arrays, and structs that hold them, out of expressions.
//!
//! ES 1.00 can index such a value and pass it to a function, but cannot construct, assign, compare,
//! choose or return one. So each is built in a variable by a list of effects, and the first
//! expression around it with a plain result runs those first, by the comma operator. That keeps
//! them inside any `&&`, `?:` or loop test that they came from.

use super::places::{pin, spill};
use super::walk;
use crate::source::Fallible;
use crate::tree::{
    Action, Element, Expr, FunctionId, Module, Op, Operator, Statement, Storage, Type, VariableId,
    names,
};

pub fn run(module: &mut Module) -> Fallible<()> {
    // A function that returned an array now fills a last parameter.
    let mut results = module.functions.each(None);
    for (id, parameter) in results.ids().zip(results.iter_mut()) {
        let result = module.functions[id].result;
        let (ty, span) = (module.variables[result].ty, module.variables[result].span);
        if module.holds_array(ty) {
            let added = module.add_helper_variable("result", ty, Storage::Out, span);
            module.variables[added].precision = module.variables[result].precision.take();
            module.variables[result].ty = Type::VOID;
            module.functions[id].parameters.push(added);
            *parameter = Some(added);
        }
    }
    walk::blocks(module, |module, function, block| {
        let result = function.and_then(|id| *results.get(id)?);
        Pass { module, result }.block(block);
        Ok(())
    })
}

struct Pass<'a> {
    module: &'a mut Module,
    /// The parameter that the current function fills in place of returning.
    result: Option<VariableId>,
}

impl Pass<'_> {
    fn is_bulky(&self, expr: &Expr) -> bool {
        self.module.holds_array(expr.ty)
    }

    fn block(&mut self, block: &mut Vec<Statement>) {
        for mut statement in std::mem::take(block) {
            statement.parts_mut().1.for_each(|inner| self.block(inner));
            self.statement(statement, block);
        }
    }

    #[inline(never)]
    fn statement(&mut self, mut statement: Statement, out: &mut Vec<Statement>) {
        let (span, mut effects) = (statement.span, Vec::new());
        match (&mut statement.action, self.result) {
            (Action::Declare(id, Some(value)), _) if self.is_bulky(value) => {
                let (id, value) = (*id, value.take());
                self.unhide(id, &value);
                self.store(self.module.read(id, span), value, &mut effects);
                out.push(Action::Declare(id, None).at(span));
                out.extend(effects.into_iter().map(Statement::from));
            }
            (Action::Return(Some(value)), Some(result)) => {
                self.store(self.module.read(result, span), value.take(), &mut effects);
                out.extend(
                    effects.into_iter().map(Statement::from).chain([Action::Return(None).at(span)]),
                );
            }
            (Action::Evaluate(expr), _) => {
                self.discard(expr.take(), &mut effects);
                out.extend(effects.into_iter().map(|effect| Action::Evaluate(effect).at(span)));
            }
            _ => {
                statement.parts_mut().0.for_each(|expr| self.plain(expr));
                out.push(statement);
            }
        }
    }

    /// A variable is in scope in the assignments that replace its initialiser, where it could hide
    /// something of the same name.
    fn unhide(&mut self, id: VariableId, value: &Expr) {
        let (module, name) = (&*self.module, &self.module.variables[id].output_name);
        let is_hidden = value.any(&|part| match part.op {
            Op::Variable(other) => module.variables[other].output_name == *name,
            Op::Call(function) => module.signature(function).output_name == *name,
            _ => false,
        });
        if is_hidden {
            self.module.variables[id].output_name = names::numbered("array", id);
        }
    }

    /// For an expression whose own result holds no array.
    fn plain(&mut self, expr: &mut Expr) {
        if expr.operands.iter().any(|operand| self.is_bulky(operand)) {
            return self.enclose(expr);
        }
        for operand in &mut expr.operands {
            self.plain(operand);
        }
    }

    #[inline(never)]
    fn enclose(&mut self, expr: &mut Expr) {
        let mut effects = Vec::new();
        self.lift(expr, &mut effects);
        *expr = expr.take().after(effects);
    }

    /// For an expression whose result is not used.
    fn discard(&mut self, mut expr: Expr, effects: &mut Vec<Expr>) {
        if self.is_bulky(&expr) {
            self.lift(&mut expr, effects);
            pin(self.module, &mut expr, effects);
        } else {
            self.plain(&mut expr);
            effects.push(expr);
        }
    }

    /// Moves all work on arrays to `effects`. A result that holds an array is left as a place.
    fn lift(&mut self, expr: &mut Expr, effects: &mut Vec<Expr>) {
        if !self.is_bulky(expr) && !expr.operands.iter().any(|operand| self.is_bulky(operand)) {
            return self.plain(expr);
        }
        match expr.op {
            Op::Variable(_) => {}
            Op::Binary(Operator::Comma) => {
                self.discard(expr.operands[0].take(), effects);
                *expr = expr.operands[1].take();
                self.lift(expr, effects);
            }
            Op::Index | Op::Field(_) => {
                self.lift(&mut expr.operands[0], effects);
                expr.operands[1..].iter_mut().for_each(|index| self.plain(index));
            }
            Op::Assign(_) => self.assign(expr, effects),
            Op::Binary(operator) => {
                self.arguments(expr, effects);
                expr.op = Op::Call(comparer(self.module, expr.operands[0].ty));
                if operator == Operator::NotEqual {
                    *expr = expr.take().negated();
                }
            }
            _ if self.is_bulky(expr) => self.store_in_temporary(expr, effects),
            _ => self.arguments(expr, effects),
        }
    }

    #[inline(never)]
    fn store_in_temporary(&mut self, expr: &mut Expr, effects: &mut Vec<Expr>) {
        let temporary = self.module.add_helper_global("array", expr.ty, Storage::Global, expr.span);
        self.store(temporary.clone(), std::mem::replace(expr, temporary), effects);
    }

    #[inline(never)]
    fn assign(&mut self, expr: &mut Expr, effects: &mut Vec<Expr>) {
        let (mut target, mut value) = (expr.operands[0].take(), expr.operands[1].take());
        self.lift(&mut target, effects);
        pin(self.module, &mut target, effects);
        // `a = T[](a[1], a[0])` must read all of `a` before it writes any.
        let root = target.root().map(Op::Variable);
        if value.may_have_effect() || value.any(&|part| Some(part.op) == root) {
            self.lift(&mut value, effects);
        }
        self.store(target.clone(), value, effects);
        *expr = target;
    }

    /// Builds `value` in `target`, which it does not read.
    fn store(&mut self, target: Expr, mut value: Expr, effects: &mut Vec<Expr>) {
        match value.op {
            _ if !self.is_bulky(&value) => {
                self.plain(&mut value);
                effects.push(target.assign(value));
            }
            Op::Construct => {
                for (member, part) in self.module.members(&target).into_iter().zip(value.operands) {
                    self.store(member, part, effects);
                }
            }
            Op::Call(_) => {
                self.arguments(&mut value, effects);
                value.operands.push(target);
                effects.push(Expr { ty: Type::VOID, ..value });
            }
            Op::Select => self.choose(&target, value, effects),
            _ => {
                self.lift(&mut value, effects);
                effects.push(copy(self.module, target, value));
            }
        }
    }

    #[inline(never)]
    fn choose(&mut self, target: &Expr, mut choice: Expr, effects: &mut Vec<Expr>) {
        let [yes, no] = [1, 2].map(|at| {
            let mut own = Vec::new();
            self.store(target.clone(), choice.operands[at].take(), &mut own);
            Expr::boolean(true, choice.span).after(own)
        });
        self.plain(&mut choice.operands[0]);
        effects.push(choice.operands[0].take().select(yes, no));
    }

    /// Lifts a call's arguments. Those before one that has effects are stored, to keep their order.
    #[inline(never)]
    fn arguments(&mut self, call: &mut Expr, effects: &mut Vec<Expr>) {
        let is_lifted = |it: &Expr| self.is_bulky(it) && it.root().is_none();
        let has_effect = call.operands.iter().any(Expr::may_have_effect);
        let last = call.operands.iter().rposition(is_lifted).filter(|_| has_effect).unwrap_or(0);
        for at in 0..call.operands.len() {
            let is_stored = at < last && !self.module.writes(call, at);
            let argument = &mut call.operands[at];
            match self.is_bulky(argument) {
                true if is_stored && argument.ty.is_value() => {
                    self.store_in_temporary(argument, effects)
                }
                true => self.lift(argument, effects),
                false => {
                    self.plain(argument);
                    if is_stored && argument.ty.is_value() {
                        effects.push(spill(self.module, argument));
                    }
                }
            }
        }
    }
}

/// Statements that apply `rule` to each pair of members of two values of one type.
fn pairwise(
    module: &mut Module,
    [left, right]: [&Expr; 2],
    rule: &dyn Fn(&mut Module, Expr, Expr) -> Statement,
) -> Vec<Statement> {
    if let (Element::Struct(_), None) = (left.ty.element, left.ty.length) {
        let pairs = module.members(left).into_iter().zip(module.members(right));
        return pairs.map(|(left, right)| rule(module, left, right)).collect();
    }
    let index = module.add_helper_variable("at", Type::INT, Storage::Local, left.span);
    let [first, second] = [left, right].map(|it| it.clone().item(module.read(index, it.span)));
    let body = vec![rule(module, first, second)];
    vec![module.count_to(index, left.ty.length.unwrap_or(0), body)]
}

fn copy(module: &mut Module, target: Expr, value: Expr) -> Expr {
    let (ty, span) = (target.ty, target.span);
    if !module.holds_array(ty) {
        return target.assign(value);
    }
    // A struct's array may not be an out argument, so the struct is passed.
    let is_field = target.is_array_field();
    let (passed, storage, field) = match is_field {
        true => (target.operands[0].clone(), Storage::InOut, Some(&target.op)),
        false => (target.clone(), Storage::Out, None),
    };
    let function = module.shared_helper(format!("copy {:?} {field:?}", passed.ty), |module| {
        let parameters = [(storage, passed.ty), (Storage::In, ty)];
        module.add_helper_function("copy", Type::VOID, &parameters, |module, both| {
            let mut to = both[0].clone();
            if is_field {
                to = Expr { operands: vec![to], ..target.clone() };
            }
            pairwise(module, [&to, &both[1]], &|module, to, from| copy(module, to, from).into())
        })
    });
    module.call(function, vec![passed, value], span)
}

/// Members that hold arrays themselves are lowered when the pass reaches the new function.
fn comparer(module: &mut Module, ty: Type) -> FunctionId {
    module.shared_helper(format!("equal {ty:?}"), |module| {
        module.add_helper_function("equal", Type::BOOL, &[(Storage::In, ty); 2], |module, both| {
            let span = both[0].span;
            let answer = |value| Action::Return(Some(Expr::boolean(value, span))).at(span);
            let mut body = pairwise(module, [&both[0], &both[1]], &|_, left, right| {
                Action::If(left.binary(Operator::NotEqual, right), vec![answer(false)], Vec::new())
                    .at(span)
            });
            body.push(answer(true));
            body
        })
    })
}
