//! Statements and calls: which pixels run what.

use super::variables::{self, Variables};
use super::{MOST_DEPTH, Machine, Step, Stop, Walker};
use crate::tree::{
    Action, Expr, FunctionId, Jump, Loop, LoopForm, Module, Operator, Statement, Storage, Type,
    Usage, Variable,
};

/// The pixels that have left the code ahead of them.
#[derive(Clone)]
pub struct Jumps<N> {
    /// Those that are out of the innermost loop, by its test or by a `break`.
    left_loop: N,
    continued: N,
    /// How many `break`s and `continue`s of that loop have been taken, and how many `return`s.
    of_loop: usize,
    returns: usize,
}

impl<'a, M: Machine> Walker<'a, M> {
    /// Stands before the shader. `input` gives the numbers of each part of a uniform, varying or
    /// attribute that the shader reads.
    pub fn new(
        module: &'a Module,
        mut machine: M,
        mut input: impl FnMut(&mut M, &Variable, &str, Type) -> Vec<M::Number>,
    ) -> Self {
        let (none, all) = (machine.float(0.0), machine.float(1.0));
        let mut this = Self {
            module,
            machine,
            variables: Variables::new(module),
            running: all,
            discarded: none.clone(),
            jumps: Jumps { left_loop: none.clone(), continued: none, of_loop: 0, returns: 0 },
            function: module.main,
            depth: 0,
        };
        let is_live = Usage::of(module).is_live;
        for (id, variable) in module.variables.entries().filter(|(id, _)| is_live[*id]) {
            if variable.storage.is_interface() {
                let mut numbers = Vec::new();
                for (name, ty) in variables::parts(module, &variable.name, variable.ty) {
                    let mut part = input(&mut this.machine, variable, &name, ty);
                    part.resize(module.components(ty), this.machine.float(0.0));
                    numbers.append(&mut part);
                }
                this.declare(id, Some(numbers));
            } else if let Some(values) = &variable.value {
                // The `gl_` constants have no statement that declares them.
                let scalar = Type::from(variable.ty.element).scalar();
                let constant = |scalar| values.iter().map(move |&value| (value, scalar));
                let numbers = scalar.into_iter().flat_map(constant);
                let numbers = numbers.map(|(value, scalar)| this.machine.constant(value, scalar));
                let numbers = numbers.collect();
                this.declare(id, Some(numbers));
            }
        }
        this
    }

    /// Runs the whole shader.
    pub fn run(&mut self) -> Step {
        for statement in &self.module.globals {
            if let Action::Declare(_, Some(_)) = statement.action {
                self.statement(statement)?;
            }
        }
        self.body(self.module.main).map(drop)
    }

    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        if self.depth == MOST_DEPTH {
            return Err(Stop::TooLong);
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    pub fn is_empty(&self, mask: &M::Number) -> bool {
        self.machine.known(mask) == Some(0.0)
    }

    fn block(&mut self, block: &[Statement]) -> Step {
        for statement in block {
            if self.is_empty(&self.running) {
                break;
            }
            self.nested(|this| this.statement(statement))?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Step {
        if !self.machine.goes_on() {
            return Err(Stop::TooLong);
        }
        match &statement.action {
            Action::Declare(id, value) => {
                let numbers = value.as_ref().map(|value| self.evaluate(value)).transpose()?;
                self.declare(*id, numbers);
            }
            Action::Evaluate(expr) => _ = self.evaluate(expr)?,
            Action::If(test, yes, no) => {
                let test = self.evaluate(test)?.remove(0);
                self.branch(&test, |this, is_yes| this.block(if is_yes { yes } else { no }))?;
            }
            Action::Loop(repeat) => {
                self.block(&repeat.setup)?;
                M::repeat(self, repeat, statement.span)?;
            }
            Action::Block(body) => self.block(body)?,
            Action::Return(value) => {
                if let Some(value) = value {
                    let numbers = self.evaluate(value)?;
                    let slots = self.slots_of(self.module.functions[self.function].result);
                    slots.zip(numbers).for_each(|(slot, number)| self.variables.set(slot, number));
                }
                self.jump(None);
            }
            Action::Jump(jump) => self.jump(Some(*jump)),
            // A `switch` has been lowered, and the others do nothing when they are reached.
            Action::Switch(..) | Action::Case(_) | Action::Prototype(_) | Action::Definition(_) => {
            }
        }
        Ok(())
    }

    /// `None` is a `return`. A pixel that is discarded returns too: nothing that it does matters.
    fn jump(&mut self, jump: Option<Jump>) {
        let jumping = std::mem::replace(&mut self.running, self.machine.float(0.0));
        let Jumps { left_loop, continued, of_loop, returns } = &mut self.jumps;
        let (count, joined) = match jump {
            Some(Jump::Break) => (of_loop, Some(left_loop)),
            Some(Jump::Continue) => (of_loop, Some(continued)),
            Some(Jump::Discard) => (returns, Some(&mut self.discarded)),
            None => (returns, None),
        };
        *count += 1;
        if let Some(joined) = joined {
            *joined = self.machine.mask(joined, Operator::Or, &jumping);
        }
    }

    /// Goes on with fewer pixels, under a guard that the enclosing statement closes.
    fn narrow(&mut self, mask: M::Number) {
        if !M::are_same(&mask, &self.running) && !self.is_empty(&mask) {
            self.variables.open_guard(mask.clone());
        }
        self.running = mask;
    }

    /// Runs `way` for the pixels that pass the test and for the others. Gives the results of those
    /// of the two that any pixel took.
    pub fn branch<T>(
        &mut self,
        test: &M::Number,
        mut way: impl FnMut(&mut Self, bool) -> Step<T>,
    ) -> Step<[Option<T>; 2]> {
        let entry = self.running.clone();
        let masks =
            [Operator::And, Operator::Greater].map(|it| self.machine.mask(&entry, it, test));
        if self.is_empty(&masks[1]) {
            return Ok([Some(way(self, true)?), None]);
        } else if self.is_empty(&masks[0]) {
            return Ok([None, Some(way(self, false)?)]);
        }
        let (depth, jumps) = (self.variables.depth(), self.jumps.of_loop + self.jumps.returns);
        let (mut results, mut at_end) = ([None, None], self.machine.float(0.0));
        for (at, mask) in masks.into_iter().enumerate() {
            self.variables.open_guard(mask.clone());
            self.running = mask;
            results[at] = Some(way(self, at == 0)?);
            self.close_to(depth);
            at_end = self.machine.mask(&at_end, Operator::Or, &self.running);
        }
        self.running = entry;
        if self.jumps.of_loop + self.jumps.returns > jumps {
            self.narrow(at_end);
        }
        Ok(results)
    }

    /// Makes trips until no pixel is left in the loop, or `makes_trip` says no. That is asked once
    /// the loop's test has been passed, and is told how many trips have been made.
    pub fn trips(
        &mut self,
        repeat: &Loop,
        mut makes_trip: impl FnMut(&mut Self, usize) -> Step<bool>,
    ) -> Step {
        let (entry, depth, none) =
            (self.running.clone(), self.variables.depth(), self.machine.float(0.0));
        let own = Jumps { left_loop: none.clone(), continued: none, of_loop: 0, returns: 0 };
        let outer = std::mem::replace(&mut self.jumps, own);
        for made in 0.. {
            if let Some(test) = &repeat.condition
                && (made > 0 || repeat.form != LoopForm::DoWhile)
                && !self.is_empty(&self.running)
            {
                let test = self.evaluate(test)?.remove(0);
                self.branch(&test, |this, stays| {
                    if !stays {
                        this.jump(Some(Jump::Break));
                    }
                    Ok(())
                })?;
            }
            if self.is_empty(&self.running) || !makes_trip(self, made)? {
                break;
            }
            self.trip(repeat)?;
        }
        self.close_to(depth);
        let own = std::mem::replace(&mut self.jumps, outer);
        let after = self.machine.mask(&own.left_loop, Operator::Or, &self.running);
        (self.running, self.jumps.returns) = (entry, self.jumps.returns + own.returns);
        if own.returns > 0 {
            self.narrow(after);
        }
        Ok(())
    }

    fn trip(&mut self, repeat: &Loop) -> Step {
        let (entry, depth) = (self.running.clone(), self.variables.depth());
        if !self.machine.goes_on() {
            return Err(Stop::TooLong);
        }
        self.block(&repeat.body)?;
        let continued = std::mem::replace(&mut self.jumps.continued, self.machine.float(0.0));
        if !self.is_empty(&continued) {
            self.close_to(depth);
            let staying = self.machine.mask(&self.running, Operator::Or, &continued);
            self.running = entry;
            self.narrow(staying);
        }
        match repeat.step.as_ref().filter(|_| !self.is_empty(&self.running)) {
            Some(step) => self.evaluate(step).map(drop),
            None => Ok(()),
        }
    }

    #[inline(never)]
    pub fn call(&mut self, call: &Expr, function: FunctionId) -> Step<Vec<M::Number>> {
        let parameters = &self.module.functions[function].parameters;
        let (mut arguments, mut outputs) = (Vec::new(), Vec::new());
        for (argument, &id) in call.operands.iter().zip(parameters) {
            arguments.push(match self.module.variables[id].storage {
                Storage::Out | Storage::InOut => {
                    let place = self.place(argument)?;
                    let numbers = self.load(&place);
                    outputs.push((id, place));
                    numbers
                }
                _ => self.evaluate(argument)?,
            });
        }
        if let Some(result) = self.machine.intercept(function, &arguments, &self.running) {
            return Ok(result);
        }
        parameters.iter().zip(arguments).for_each(|(&id, it)| self.declare(id, Some(it)));
        let result = self.body(function)?;
        for (id, place) in outputs {
            let numbers = self.read(id);
            self.store(&place, &numbers);
        }
        Ok(result)
    }

    fn body(&mut self, function: FunctionId) -> Step<Vec<M::Number>> {
        let (result, depth) = (self.module.functions[function].result, self.variables.depth());
        let outer = (self.running.clone(), self.function, self.jumps.returns);
        self.declare(result, None);
        self.function = function;
        self.block(self.module.body(function))?;
        self.close_to(depth);
        (self.running, self.function, self.jumps.returns) = outer;
        Ok(self.read(result))
    }
}
