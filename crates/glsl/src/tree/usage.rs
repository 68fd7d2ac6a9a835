//! Which functions call which, and what `main` can reach.

use super::{ByFunction, ByVariable, FunctionId, Module, Op, Statement, visit_expressions};
use crate::source::Span;

/// Which functions and variables a shader uses.
pub struct Usage {
    /// Functions, each after all those that it calls.
    pub order: Vec<FunctionId>,
    /// Whether `main` or a global's initialiser can call each function.
    pub is_reached: ByFunction<bool>,
    /// Whether code that can run names each variable.
    pub is_live: ByVariable<bool>,
    /// Whether any code names each variable.
    pub is_named: ByVariable<bool>,
    /// A function that calls itself, and where.
    pub recursion: Option<(FunctionId, Span)>,
}

fn calls_in(block: &[Statement]) -> Vec<(FunctionId, Span)> {
    let mut calls = Vec::new();
    visit_expressions(block, &mut |expr| {
        if let Op::Call(id) = expr.op {
            calls.push((id, expr.span));
        }
    });
    calls
}

impl Usage {
    /// Follows every call.
    pub fn of(module: &Module) -> Self {
        let (mut order, mut recursion) = (Vec::new(), None);
        let (mut is_seen, mut is_open) =
            (module.functions.each(false), module.functions.each(false));
        // Depth first, on a stack of our own: a chain of calls can be as long as the file.
        let mut search = |root: FunctionId, is_seen: &mut ByFunction<bool>| {
            let mut path = Vec::new();
            let mut next = Some((root, Span::default()));
            loop {
                match next {
                    Some((id, _)) if is_open[id] => recursion = recursion.or(next),
                    Some((id, _)) if is_seen[id] => {}
                    Some((id, _)) => {
                        (is_seen[id], is_open[id]) = (true, true);
                        path.push((id, calls_in(module.body(id))));
                    }
                    None => order
                        .extend(path.pop().map(|(id, _)| id).inspect(|&id| is_open[id] = false)),
                }
                let Some((_, calls)) = path.last_mut() else { break };
                next = calls.pop();
            }
        };
        search(module.main, &mut is_seen);
        calls_in(&module.globals).into_iter().for_each(|(id, _)| search(id, &mut is_seen));
        let is_reached = is_seen.clone();
        module.functions.ids().for_each(|id| search(id, &mut is_seen));

        let mut is_live = module.variables.each(false);
        let mut is_named = is_live.clone();
        for (block, &runs) in module.blocks().zip([true].iter().chain(is_reached.iter())) {
            visit_expressions(block, &mut |expr| {
                if let Op::Variable(id) = expr.op {
                    is_named[id] = true;
                    is_live[id] |= runs;
                }
            });
        }
        Self { order, is_reached, is_live, is_named, recursion }
    }

    /// The functions that can run, each after those that it calls.
    pub fn reached(&self) -> impl Iterator<Item = FunctionId> {
        self.order.iter().copied().filter(|&id| self.is_reached[id])
    }
}
