//! Statements, and the places where ways through them meet.

use super::specialiser::Specialiser;
use super::terms::Known;
use super::values::{Lane, State, Value, are_known};
use crate::source::{Fallible, Span};
use crate::tree::arithmetic::Arithmetic;
use crate::tree::{Action, Expr, Jump, Statement, Storage, VariableId};

/// A jump, or the end of a body. Its code is finished once the state at its goal is known.
#[derive(Clone)]
pub struct Exit {
    /// Whether it is taken, if that is the same for every pixel that gets as far.
    pub path: Known,
    pub state: State,
    /// What a `return` gives.
    pub value: Option<Value>,
}

pub fn as_statements(steps: Vec<Expr>) -> impl Iterator<Item = Statement> {
    steps.into_iter().map(Statement::from)
}

impl Specialiser<'_> {
    /// A block, whose variables go out of scope at its end.
    pub fn block(&mut self, block: &[Statement]) -> Fallible<Vec<Statement>> {
        let mut out = Vec::new();
        self.statements(block, &mut out)?;
        self.close(block);
        Ok(out)
    }

    pub fn statements(&mut self, block: &[Statement], out: &mut Vec<Statement>) -> Fallible<()> {
        for statement in block {
            if self.flow.is_reachable {
                self.nested(statement.span, |this| this.statement(statement, out))?;
            }
        }
        Ok(())
    }

    pub fn close(&mut self, block: &[Statement]) {
        for statement in block {
            if let Action::Declare(id, _) = statement.action {
                self.flow.state.remove(&id);
            }
        }
    }

    fn statement(&mut self, statement: &Statement, out: &mut Vec<Statement>) -> Fallible<()> {
        let span = statement.span;
        match &statement.action {
            Action::Declare(id, value) => self.declaration(*id, value.as_ref(), span, out)?,
            Action::Evaluate(expr) => {
                let value = self.evaluate(expr)?;
                self.discard(value, out);
            }
            Action::If(test, yes, no) => self.branch(test, [yes, no], span, out)?,
            Action::Loop(repeat) => out.extend(self.repeat(statement, repeat)?),
            Action::Block(body) => out.extend(enclosed(self.block(body)?, span)),
            Action::Return(value) => {
                let value = value.as_ref().map(|value| self.evaluate(value)).transpose()?;
                // An earlier `break` may pass this by, which the path does not tell.
                let exit = Exit {
                    path: self.flow.path.filter(|_| self.flow.loop_exits.is_empty()),
                    ..self.exit(value)
                };
                self.flow.returns.push(exit);
                out.push(Action::Return(None).at(span));
            }
            Action::Jump(Jump::Break | Jump::Continue) => {
                let exit = self.exit(None);
                self.flow.loop_exits.push(exit);
                out.push(statement.clone());
            }
            _ => out.push(statement.clone()),
        }
        Ok(())
    }

    pub fn exit(&mut self, value: Option<Value>) -> Exit {
        self.flow.is_reachable = false;
        Exit { path: self.flow.path, state: self.snapshot(), value }
    }

    /// Keeps the value's effects.
    pub fn discard(&mut self, value: Value, out: &mut Vec<Statement>) {
        out.extend(value.code.and_then(|code| self.emitter.effects_of(code)).map(Statement::from));
    }

    #[inline(never)]
    fn declaration(
        &mut self,
        id: VariableId,
        written: Option<&Expr>,
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Fallible<()> {
        let mut value = written.map(|value| self.evaluate(value)).transpose()?;
        let is_constant = self.emitter.module.variables[id].storage == Storage::Const;
        if is_constant && value.as_ref().is_some_and(|value| !are_known(&value.lanes)) {
            value = value.map(|value| self.emitter.without_offsets(value));
        }
        let is_followed = self.effects.follows(self.emitter.module, id);
        if is_followed {
            let unset = self.emitter.plain_lanes(self.emitter.module.variables[id].ty);
            self.flow.state.insert(id, value.as_ref().map_or(unset, |value| value.lanes.clone()));
        }
        let initialiser = match value {
            // The header of a loop may name it.
            _ if is_constant => written.cloned(),
            Some(value) if is_followed && are_known(&value.lanes) => {
                self.discard(value, out);
                None
            }
            Some(value) if is_followed => Some(self.emitter.rests_of(value)),
            value => value.map(|value| self.emitter.whole(value)),
        };
        out.push(Action::Declare(id, initialiser).at(span));
        Ok(())
    }

    #[inline(never)]
    fn branch(
        &mut self,
        test: &Expr,
        ways: [&[Statement]; 2],
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Fallible<()> {
        let test = self.evaluate(test)?;
        let known = test.lanes[0].rest;
        if let Some(answer) = known.and_then(|term| self.emitter.terms.as_constant(term)) {
            self.discard(test, out);
            out.extend(enclosed(self.block(ways[usize::from(answer == 0.0)])?, span));
            return Ok(());
        }
        let (before, path) = (self.snapshot(), self.flow.path);
        let otherwise = self.emitter.terms.opposite(known);
        let mut go = |body, condition| {
            (self.flow.state, self.flow.is_reachable) = (before.clone(), true);
            self.flow.path = self.emitter.terms.times(path, condition);
            let body = self.block(body)?;
            Ok((body, self.flow.is_reachable.then(|| std::mem::take(&mut self.flow.state))))
        };
        let ((mut yes, first), (mut no, second)) = (go(ways[0], known)?, go(ways[1], otherwise)?);
        (self.flow.path, self.flow.is_reachable) = (path, first.is_some() || second.is_some());
        self.flow.state = match (first, second) {
            (Some(first), Some(second)) => {
                let joined = self.emitter.meet_states(known, &first, &second);
                yes.extend(as_statements(self.emitter.conversions(&first, &joined, span)));
                no.extend(as_statements(self.emitter.conversions(&second, &joined, span)));
                joined
            }
            (first, second) => first.or(second).unwrap_or(before),
        };
        if does_nothing(&yes) && does_nothing(&no) {
            self.discard(test, out);
        } else {
            out.push(Action::If(self.emitter.whole(test), yes, no).at(span));
        }
        Ok(())
    }

    /// What is known after whichever of these exits comes first: the variables of `scope`, and the
    /// value. There must be an exit.
    pub fn meet_exits(&mut self, exits: &[Exit], scope: &State) -> (State, Vec<Lane>) {
        let lanes =
            |exit: &Exit| exit.value.as_ref().map_or(Vec::new(), |value| value.lanes.clone());
        let (last, earlier) = exits.split_last().expect("there is an exit");
        let mut state = State::from_iter(scope.keys().map(|id| (*id, last.state[id].clone())));
        let mut value = lanes(last);
        for exit in earlier.iter().rev() {
            state = self.emitter.meet_states(exit.path, &exit.state, &state);
            value = self.emitter.meet(exit.path, &lanes(exit), &value);
        }
        (state, value)
    }
}

pub fn does_nothing(block: &[Statement]) -> bool {
    block.iter().all(|statement| match &statement.action {
        Action::Declare(_, value) => value.as_ref().is_none_or(|value| value.is_constant),
        _ => false,
    })
}

/// The statements, in braces if they declare anything.
pub fn enclosed(block: Vec<Statement>, span: Span) -> Vec<Statement> {
    if does_nothing(&block) {
        Vec::new()
    } else if block.iter().any(|statement| matches!(statement.action, Action::Declare(..))) {
        vec![Action::Block(block).at(span)]
    } else {
        block
    }
}
