//! Finds variables that can be read before they are written.
//!
//! It errs toward silence: a loop's body and every case are taken to run, one element stands for a whole array or
//! struct, and a global counts as set if anything at all assigns it.

use std::collections::HashMap;

use glsl::tree::{
    Action, ByVariable, Element, Expr, LoopForm, Module, Op, Origin, Statement, Storage, Type,
    Usage, VariableId, always_returns, visit_expressions,
};
use glsl::{Note, Problem, Span};

/// One bit for each component of a vector.
type Lanes = u8;

pub fn run(module: &Module, usage: &Usage, notes: &mut Vec<Note>) {
    let mut flow = Flow {
        module,
        notes,
        unset: module.variables.each(0),
        changes: Vec::new(),
        is_reported: module.variables.each(false),
    };
    for statement in &module.globals {
        if let Action::Declare(id, None) = statement.action
            && module.variables[id].storage == Storage::Global
        {
            flow.forget(id);
        }
    }
    let colour = module.language_variable("gl_FragColor");
    colour.into_iter().for_each(|id| flow.forget(id));
    for block in module.blocks() {
        visit_expressions(block, &mut |expr| {
            if matches!(expr.op, Op::Assign(None) | Op::Call(_) | Op::Builtin(_)) {
                module.targets(expr).filter_map(Expr::root).for_each(|id| flow.unset[id] = 0);
            }
        });
    }
    flow.block(&module.globals);
    for id in usage.reached().filter(|&id| module.signature(id).origin == Origin::User) {
        for &parameter in &module.functions[id].parameters {
            if module.variables[parameter].storage == Storage::Out {
                flow.forget(parameter);
            }
        }
        flow.block(module.body(id));
        let result = module.signature(id);
        if result.ty != Type::VOID && !always_returns(module.body(id)) {
            flow.report(
                module.functions[id].result,
                result.span,
                "can end without returning a value",
            );
        }
        for &parameter in &module.functions[id].parameters {
            if flow.unset[parameter] == all_lanes(module.variables[parameter].ty)
                && !flow.was_written(parameter, module.body(id))
            {
                flow.report(
                    parameter,
                    module.variables[parameter].span,
                    "is an `out` parameter that is never set",
                );
            }
        }
    }
}

fn all_lanes(ty: Type) -> Lanes {
    match (ty.element, ty.length) {
        (Element::Vector(_, size), None) => (1 << size) - 1,
        _ => 1,
    }
}

/// The components of its root variable that a place covers.
fn lanes(place: &Expr) -> Lanes {
    match place.op {
        Op::Swizzle(picked) if matches!(place.operands[0].op, Op::Variable(_)) => {
            picked[..place.ty.components()].iter().fold(0, |lanes, lane| lanes | 1 << lane)
        }
        _ => Lanes::MAX,
    }
}

struct Flow<'a> {
    module: &'a Module,
    notes: &'a mut Vec<Note>,
    unset: ByVariable<Lanes>,
    /// What each write replaced, so that a branch can be undone.
    changes: Vec<(VariableId, Lanes)>,
    is_reported: ByVariable<bool>,
}

impl Flow<'_> {
    fn forget(&mut self, id: VariableId) {
        self.unset[id] = all_lanes(self.module.variables[id].ty);
    }

    fn was_written(&self, id: VariableId, body: &[Statement]) -> bool {
        let mut found = false;
        visit_expressions(body, &mut |expr| {
            found |= self.module.targets(expr).any(|target| target.root() == Some(id))
        });
        found
    }

    fn report(&mut self, id: VariableId, span: Span, what: &str) {
        if !std::mem::replace(&mut self.is_reported[id], true) {
            let message = format!("`{}` {what}", self.module.variables[id].name);
            self.notes.push(Note { problem: Problem::Uninitialised, span, message });
        }
    }

    fn keep_unset(&mut self, id: VariableId, lanes: Lanes) {
        if self.unset[id] & !lanes != 0 {
            self.changes.push((id, self.unset[id]));
            self.unset[id] &= lanes;
        }
    }

    /// Returns whether the block's end can be reached.
    fn block(&mut self, block: &[Statement]) -> bool {
        block.iter().all(|statement| match &statement.action {
            Action::Declare(id, None) if self.module.variables[*id].storage == Storage::Local => {
                self.forget(*id);
                true
            }
            Action::If(test, yes, no) => {
                self.read(test);
                self.either(yes, no)
            }
            Action::Loop(repeat) => {
                self.block(&repeat.setup);
                let is_tested_first = repeat.form != LoopForm::DoWhile;
                repeat
                    .condition
                    .iter()
                    .filter(|_| is_tested_first)
                    .for_each(|test| self.read(test));
                self.block(&repeat.body);
                statement.parts().0.for_each(|expr| self.read(expr));
                true
            }
            Action::Switch(selector, body) => {
                self.read(selector);
                body.split(|it| matches!(it.action, Action::Case(_)))
                    .for_each(|case| _ = self.block(case));
                true
            }
            Action::Block(inner) => self.block(inner),
            action => {
                statement.parts().0.for_each(|expr| self.read(expr));
                !matches!(action, Action::Return(_) | Action::Jump(_))
            }
        })
    }

    fn either(&mut self, yes: &[Statement], no: &[Statement]) -> bool {
        let outcome = match (self.branch(yes), self.branch(no)) {
            (Some(yes), Some(no)) => {
                yes.into_iter().filter_map(|(id, lanes)| Some((id, lanes | no.get(&id)?))).collect()
            }
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => return false,
        };
        outcome.into_iter().for_each(|(id, lanes)| self.keep_unset(id, lanes));
        true
    }

    /// Runs a branch and undoes it. Returns what it leaves unset of the variables that it writes.
    fn branch(&mut self, block: &[Statement]) -> Option<HashMap<VariableId, Lanes>> {
        let start = self.changes.len();
        let continues = self.block(block);
        let outcome = self.changes[start..].iter().map(|&(id, _)| (id, self.unset[id])).collect();
        for (id, before) in self.changes.drain(start..).rev() {
            self.unset[id] = before;
        }
        continues.then_some(outcome)
    }

    fn read(&mut self, expr: &Expr) {
        if let Some(id) = expr.root() {
            self.read_indices(expr);
            if self.unset[id] & lanes(expr) != 0 {
                self.report(id, expr.span, "can be read before it is set");
            }
            return;
        }
        let module = self.module;
        let is_only_written = |at: usize| {
            module.writes(expr, at) && !matches!(expr.op, Op::Assign(Some(_)) | Op::Step { .. })
        };
        for (at, operand) in expr.operands.iter().enumerate() {
            if is_only_written(at) { self.read_indices(operand) } else { self.read(operand) }
        }
        for target in module.targets(expr) {
            target.root().into_iter().for_each(|id| self.keep_unset(id, !lanes(target)));
        }
    }

    fn read_indices(&mut self, mut place: &Expr) {
        while place.is_access() {
            place.operands[1..].iter().for_each(|index| self.read(index));
            place = &place.operands[0];
        }
    }
}
