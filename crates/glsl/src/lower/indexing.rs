//! Replaces each index outside Appendix A by a function that visits every item in a counted loop.
//!
//! An index past either end picks the nearest item, as in WebGL 2.

use super::places::spill;
use super::walk;
use crate::source::Fallible;
use crate::tree::{
    Action, Expr, FunctionId, Module, Op, Operator, Statement, Storage, Type, VariableId, loops,
};

pub fn run(module: &mut Module) -> Fallible<()> {
    walk::blocks(module, |module, _, block| {
        Pass { module, indices: Vec::new() }.block(block);
        Ok(())
    })
}

struct Pass<'a> {
    module: &'a mut Module,
    /// Of the counted loops that enclose the current statement.
    indices: Vec<VariableId>,
}

impl Pass<'_> {
    fn block(&mut self, block: &mut [Statement]) {
        for statement in block {
            let enclosing = self.indices.len();
            if let Action::Loop(repeat) = &statement.action {
                self.indices
                    .extend(loops::counted(self.module, repeat).map(|counted| counted.index));
            }
            let (expressions, blocks) = statement.parts_mut();
            expressions.for_each(|expr| self.expr(expr));
            blocks.for_each(|inner| self.block(inner));
            self.indices.truncate(enclosing);
        }
    }

    /// No function can return a sampler, and ES 3.00 too wants a constant index for one.
    fn is_dynamic(&self, expr: &Expr) -> bool {
        expr.op == Op::Index
            && expr.ty.is_value()
            && !loops::is_guaranteed_index(self.module, expr, &self.indices)
    }

    fn expr(&mut self, expr: &mut Expr) {
        self.write_through_copies(expr);
        if self.is_dynamic(expr) {
            expr.op = Op::Call(getter(self.module, expr.operands[0].ty));
        }
        for operand in &mut expr.operands {
            self.expr(operand);
        }
    }

    /// `a[i] += x` becomes `(copy = get(a, i), result = copy += x, set(a, i, copy), result)`.
    #[inline(never)]
    fn write_through_copies(&mut self, expr: &mut Expr) {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for at in 0..expr.operands.len() {
            if self.module.writes(expr, at) {
                self.copy_out(&mut expr.operands[at], &mut before, &mut after);
            }
        }
        let Some(last) = after.pop() else { return };
        let mut result = expr.take();
        if result.ty == Type::VOID {
            before.push(result);
            before.append(&mut after);
            *expr = last.after(before);
        } else {
            before.push(spill(self.module, &mut result));
            before.extend(after.into_iter().chain([last]));
            *expr = result.after(before);
        }
    }

    fn copy_out(&mut self, place: &mut Expr, before: &mut Vec<Expr>, after: &mut Vec<Expr>) {
        if place.is_access() {
            self.copy_out(&mut place.operands[0], before, after);
        }
        if self.is_dynamic(place) {
            before.push(spill(self.module, &mut place.operands[1]));
            let mut arguments = place.operands.clone();
            before.push(spill(self.module, place));
            arguments.push(place.clone());
            let setter = setter(self.module, arguments[0].ty);
            let whole = arguments[0].clone();
            // A struct's array may not be an inout argument, so a copy is set.
            let copy = whole.is_array_field().then(|| spill(self.module, &mut arguments[0]));
            let copy_back = copy.is_some().then(|| whole.assign(arguments[0].clone()));
            let set = self.module.call(setter, arguments, place.span);
            after.splice(..0, [copy, Some(set), copy_back].into_iter().flatten());
        }
    }
}

/// `for (int at = 0; at < count; at++) if (test(at)) assignment(whole[at]);`
fn search(
    module: &mut Module,
    whole: &Expr,
    test: impl Fn(Expr) -> Expr,
    assignment: impl Fn(Expr) -> Expr,
) -> Statement {
    let (span, count) = (whole.span, whole.ty.items().map_or(0, |(_, count)| count));
    let at = module.add_helper_variable("at", Type::INT, Storage::Local, span);
    let found = assignment(whole.clone().item(module.read(at, span)));
    let body = Action::If(test(module.read(at, span)), vec![found.into()], Vec::new());
    module.count_to(at, count, vec![body.at(span)])
}

fn getter(module: &mut Module, ty: Type) -> FunctionId {
    let item = ty.items().map_or(ty, |(item, _)| item);
    module.shared_helper(format!("get {ty:?}"), |module| {
        module.add_helper_function(
            "get",
            item,
            &[(Storage::In, ty), (Storage::In, Type::INT)],
            |module, operands| {
                let (whole, index, span) = (&operands[0], &operands[1], operands[0].span);
                let id = module.add_helper_variable("found", item, Storage::Local, span);
                let found = module.read(id, span);
                vec![
                    Action::Declare(id, Some(whole.clone().item(Expr::int(0, span)))).at(span),
                    search(
                        module,
                        whole,
                        |at| at.binary(Operator::AtMost, index.clone()),
                        |item| found.clone().assign(item),
                    ),
                    Action::Return(Some(found)).at(span),
                ]
            },
        )
    })
}

fn setter(module: &mut Module, ty: Type) -> FunctionId {
    let (item, count) = ty.items().unwrap_or((ty, 1));
    let parameters = [(Storage::InOut, ty), (Storage::In, Type::INT), (Storage::In, item)];
    module.shared_helper(format!("set {ty:?}"), |module| {
        module.add_helper_function("set", Type::VOID, &parameters, |module, operands| {
            let (whole, index, value) = (&operands[0], &operands[1], &operands[2]);
            let limit = |beyond, end: usize| {
                let end = Expr::int(end as u32, index.span);
                let nearest = index.clone().binary(beyond, end.clone()).select(end, index.clone());
                index.clone().assign(nearest).into()
            };
            vec![
                limit(Operator::Less, 0),
                limit(Operator::Greater, count - 1),
                search(
                    module,
                    whole,
                    |at| at.binary(Operator::Equal, index.clone()),
                    |item| item.assign(value.clone()),
                ),
            ]
        })
    })
}
