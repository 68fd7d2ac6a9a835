//! Calls. A function gets a version for each way in which it is called. Drivers inline every call,
//! so the versions cost nothing.

use super::emitter::Tally;
use super::expressions::Place;
use super::specialiser::{Flow, Specialiser};
use super::statements::{Exit, as_statements};
use super::values::{Lane, State, Value, are_known};
use crate::lower::pin;
use crate::source::Fallible;
use crate::tree::{
    Action, Expr, Function, FunctionId, Op, Statement, Storage, Type, Variable, VariableId,
    has_discard, replace_returns, visit_expressions,
};

/// All that a version depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Context {
    function: FunctionId,
    /// Its parameters, and the globals that it names.
    entry: State,
    /// The parameters that are still passed. The others are known.
    passed: Vec<VariableId>,
}

#[derive(Clone)]
pub struct Version {
    function: FunctionId,
    result: Vec<Lane>,
    /// Its `out` parameters, and the globals that it names.
    exit: State,
    tally: Tally,
}

impl Specialiser<'_> {
    #[inline(never)]
    pub fn call(&mut self, expr: &Expr, function: FunctionId) -> Fallible<Value> {
        let (mut values, mut places) = (Vec::new(), Vec::new());
        for (at, argument) in expr.operands.iter().enumerate() {
            let place =
                self.emitter.module.writes(expr, at).then(|| self.place(argument)).transpose()?;
            values.push(match &place {
                Some(place) => self.emitter.value(place.code.clone(), self.lanes_in(place)),
                None => self.evaluate(argument)?,
            });
            places.push(place);
        }
        self.require_apart(expr, function, &values, &places)?;
        match self.noise_for_call(expr, function, &values)? {
            Some(noise) => Ok(noise),
            None => self.call_with(expr, function, values, places),
        }
    }

    /// Code is added around a call for its `out` arguments, and that code takes them to be
    /// independent of the rest of the call.
    fn require_apart(
        &self,
        call: &Expr,
        function: FunctionId,
        values: &[Value],
        places: &[Option<Place>],
    ) -> Fallible<()> {
        if places.iter().all(Option::is_none) {
            return Ok(());
        }
        let parameters = &self.emitter.module.functions[function].parameters;
        let written = self.effects.written_in(self.emitter.module, &[call.clone().into()]);
        for (at, place) in places.iter().enumerate() {
            let Some(Place { code, .. }) = place else { continue };
            let Some(root) = code.root() else { continue };
            let moves = code.any(
                &|it| matches!(it.op, Op::Variable(id) if id != root && written.contains(&id)),
            );
            let names_root = |argument: &&Expr| argument.any(&|it| it.op == Op::Variable(root));
            let is_shared = call.operands.iter().filter(names_root).count() > 1
                || self.effects.names[function].contains(&root);
            let is_converted = values[at].has_offset()
                && !self.effects.follows(self.emitter.module, parameters[at]);
            if moves || is_shared && is_converted {
                return call.span.refuse("this call changes an argument in two ways");
            }
        }
        Ok(())
    }

    /// `places` has those of the `out` and `inout` arguments.
    pub fn call_with(
        &mut self,
        expr: &Expr,
        function: FunctionId,
        values: Vec<Value>,
        places: Vec<Option<Place>>,
    ) -> Fallible<Value> {
        let (mut entry, mut passed) = (State::new(), Vec::new());
        let (mut arguments, mut outputs, mut before) = (Vec::new(), Vec::new(), Vec::new());
        let parameters = self.emitter.module.functions[function].parameters.clone();
        for ((id, value), place) in parameters.into_iter().zip(values).zip(places) {
            let (is_followed, plain) =
                (self.effects.follows(self.emitter.module, id), self.emitter.plain_lanes(value.ty));
            let is_read = self.emitter.module.variables[id].storage != Storage::Out;
            if is_followed {
                entry.insert(id, if is_read { value.lanes.clone() } else { plain.clone() });
            }
            arguments.push(match place {
                Some(mut place) => {
                    pin(self.emitter.module, &mut place.code, &mut before);
                    if is_read && !is_followed {
                        self.emitter.convert(&place.code, &value.lanes, &plain, &mut before);
                    }
                    let argument = place.code.clone();
                    outputs.push((id, place));
                    argument
                }
                None if !is_followed => self.emitter.whole(value),
                None if value.code.is_none() => continue,
                None => self.emitter.rests_of(value),
            });
            passed.push(id);
        }
        let globals = self.effects.names[function].iter();
        entry.extend(globals.filter_map(|id| Some((*id, self.flow.state.get(id)?.clone()))));
        let mut version = self.version(Context { function, entry, passed })?;
        self.emitter.tally.add(version.tally, 1.0);

        let outputs =
            Vec::from_iter(outputs.into_iter().map(|(id, it)| (version.exit.remove(&id), it)));
        self.flow.state.extend(version.exit);
        let mut after = Vec::new();
        for (lanes, place) in outputs {
            let plain = self.emitter.plain_lanes(place.code.ty);
            let lanes = lanes.unwrap_or(plain.clone());
            self.set_lanes(&place, &lanes);
            if place.lanes.is_none() {
                self.emitter.convert(&place.code, &lanes, &plain, &mut after);
            }
        }
        let call = self.emitter.module.call(version.function, arguments, expr.span);
        let code = self.emitter.followed_by(call, after).after(before);
        Ok(Value { ty: expr.ty, ..self.emitter.value(code, version.result) })
    }

    fn version(&mut self, context: Context) -> Fallible<Version> {
        self.spend(context.entry.values().map(Vec::len).sum::<usize>() / 4);
        if let Some(known) = self.versions.get(&context) {
            return Ok(known.clone());
        }
        let flow = std::mem::replace(&mut self.flow, Flow::new(context.entry.clone()));
        let tally = std::mem::take(&mut self.emitter.tally);
        let version = self.new_version(&context)?;
        (self.flow, self.emitter.tally) = (flow, tally);
        self.versions.insert(context, version.clone());
        Ok(version)
    }

    #[inline(never)]
    fn new_version(&mut self, context: &Context) -> Fallible<Version> {
        let Function { result, parameters, body } =
            self.emitter.module.functions[context.function].clone();
        let signature = self.emitter.module.variables[result].clone();
        let dropped = parameters.iter().filter(|id| !context.passed.contains(id));
        let mut code =
            Vec::from_iter(dropped.map(|&id| Action::Declare(id, None).at(signature.span)));
        self.statements(&body.unwrap_or_default(), &mut code)?;
        let mut exits = std::mem::take(&mut self.flow.returns);
        if self.flow.is_reachable && (signature.ty == Type::VOID || exits.is_empty()) {
            exits.push(self.exit(None));
            code.push(Action::Return(None).at(signature.span));
        }

        let is_outside = |id: &VariableId| {
            let storage = self.emitter.module.variables[*id].storage;
            storage == Storage::Global || storage.is_written_by_callee()
        };
        let mut scope = context.entry.clone();
        scope.retain(|id, _| is_outside(id));
        let (exit, lanes) = self.meet_exits(&exits, &scope);
        let mut exits = exits.into_iter();
        replace_returns(&mut code, &mut |statement| {
            let from = exits.next().expect("each return has its state");
            self.finished_return(from, (&exit, &lanes), statement)
        });
        code.pop_if(|last| matches!(last.action, Action::Return(None)));

        let function = self.emitter.module.functions.next_id();
        if self.reaches_outside(&code) {
            self.emitter.with_effects.insert(function);
        }
        let ty = if are_known(&lanes) { Type::VOID } else { signature.ty };
        let precision = signature.precision.filter(|_| ty != Type::VOID);
        let own = self.emitter.module.variables.push(Variable { ty, precision, ..signature });
        self.emitter.module.functions.push(Function {
            result: own,
            parameters: context.passed.clone(),
            body: Some(code),
        });
        Ok(Version { function, result: lanes, exit, tally: self.emitter.tally })
    }

    fn finished_return(
        &mut self,
        from: Exit,
        (state, lanes): (&State, &[Lane]),
        statement: Statement,
    ) -> Vec<Statement> {
        let (steps, span) =
            (self.emitter.conversions(&from.state, state, statement.span), statement.span);
        let mut out = Vec::new();
        match from.value {
            Some(value) if !are_known(lanes) => {
                // A lane that is known at the goal may have any offset here.
                let offsets = value.lanes.iter().zip(lanes);
                let offsets =
                    offsets.map(|(own, goal)| goal.rest.map_or(goal.offset, |_| own.offset));
                let offsets = Vec::from_iter(offsets);
                let value = self.emitter.shifted(value, &offsets);
                let rests = self.emitter.rests_of(value);
                return vec![Action::Return(Some(self.emitter.followed_by(rests, steps))).at(span)];
            }
            Some(value) => self.discard(value, &mut out),
            None => {}
        }
        out.extend(as_statements(steps).chain([statement]));
        out
    }

    fn reaches_outside(&self, body: &[Statement]) -> bool {
        let mut found = has_discard(body);
        visit_expressions(body, &mut |expr| {
            let is_outside = |id: VariableId| {
                !matches!(self.emitter.module.variables[id].storage, Storage::Local | Storage::In)
            };
            found |= self.emitter.module.targets(expr).filter_map(Expr::root).any(is_outside)
                || matches!(expr.op, Op::Call(id) if self.emitter.with_effects.contains(&id));
        });
        found
    }
}
