//! Statements and the scopes that they open.

use std::collections::HashSet;

use super::declarations::Specifier;
use super::{Analyser, syntax};
use crate::source::{Fallible, Span};
use crate::tree::{Action, Expr, Jump, Loop, Stage, Statement, Type, constant};

impl Analyser<'_> {
    pub(super) fn block(&mut self, statements: &[syntax::Statement]) -> Fallible<Vec<Statement>> {
        let mut out = Vec::with_capacity(statements.len());
        self.scopes.enter();
        for statement in statements {
            self.statement(statement, &mut out)?;
        }
        self.scopes.leave();
        Ok(out)
    }

    fn statement(
        &mut self,
        statement: &syntax::Statement,
        out: &mut Vec<Statement>,
    ) -> Fallible<()> {
        use syntax::Action as Written;
        let span = statement.span;
        let action = match &statement.action {
            Written::Declare(declaration) => return self.declaration(declaration, span, out),
            Written::Nothing => return Ok(()),
            Written::Evaluate(expr) => self.expression(expr).map(Action::Evaluate),
            Written::Block(inner) => self.block(inner).map(Action::Block),
            Written::If(test, yes, no) => self.selection(test, [yes, no]),
            Written::Loop(repeat) => self.iteration(repeat),
            Written::Jump(jump) => self.jump(*jump, span),
            Written::Return(value) => self.result(value.as_ref(), span),
            Written::Switch(selector, body) => self.switch(selector, body),
            Written::Case(_) => span.refuse("a label must be directly inside a `switch`"),
        };
        out.push(Statement { action: action?, span });
        Ok(())
    }

    fn selection(
        &mut self,
        test: &syntax::Expr,
        [yes, no]: [&[syntax::Statement]; 2],
    ) -> Fallible<Action> {
        Ok(Action::If(self.expression_of(test, Type::BOOL)?, self.block(yes)?, self.block(no)?))
    }

    #[inline(never)]
    fn switch(
        &mut self,
        head: &syntax::Expr,
        statements: &[syntax::Statement],
    ) -> Fallible<Action> {
        let selector = self.expression(head)?;
        if !selector.ty.is_integer() || selector.ty.size() > 1 {
            return self.mismatch("switch", &[selector], head.span);
        }
        let (mut body, mut seen) = (Vec::new(), HashSet::new());
        self.scopes.enter();
        self.switch_depth += 1;
        for statement in statements {
            let span = statement.span;
            if let syntax::Action::Case(label) = &statement.action {
                let value = label.as_ref().map(|it| self.label(it, selector.ty)).transpose()?;
                if !seen.insert(value.map(|value| value as i64)) {
                    return span.refuse("the `switch` already has this label");
                }
                body.push(Action::Case(value).at(span));
            } else if seen.is_empty() {
                return span.refuse("a `switch` must begin with a label");
            } else {
                self.statement(statement, &mut body)?;
            }
        }
        self.switch_depth -= 1;
        self.scopes.leave();
        Ok(Action::Switch(selector, body))
    }

    fn label(&mut self, value: &syntax::Expr, ty: Type) -> Fallible<f64> {
        let value = self.expression_of(value, ty)?;
        constant::scalar(self.module, &value)
            .ok_or_else(|| value.span.fault("a label must be a constant"))
    }

    fn iteration(&mut self, written: &syntax::Loop) -> Fallible<Action> {
        self.scopes.enter();
        let mut repeat = self.loop_header(written)?;
        self.loop_depth += 1;
        repeat.body = self.block(&written.body)?;
        self.loop_depth -= 1;
        self.scopes.leave();
        Ok(Action::Loop(repeat))
    }

    #[inline(never)]
    fn loop_header(&mut self, written: &syntax::Loop) -> Fallible<Box<Loop>> {
        let mut setup = Vec::new();
        if let Some(start) = &written.setup {
            self.statement(start, &mut setup)?;
        }
        let condition = written.condition.as_ref().map(|it| self.condition(it, &mut setup));
        let condition = condition.transpose()?;
        let step = written.step.as_ref().map(|expr| self.expression(expr)).transpose()?;
        Ok(Box::new(Loop { form: written.form, setup, condition, step, body: Vec::new() }))
    }

    /// `while (bool b = x)` declares `b` in `setup` and tests `b = x`.
    fn condition(
        &mut self,
        condition: &syntax::Condition,
        setup: &mut Vec<Statement>,
    ) -> Fallible<Expr> {
        let (specifier, declarator) = match condition {
            syntax::Condition::Test(test) => return self.expression_of(test, Type::BOOL),
            syntax::Condition::Declare(declared) => &**declared,
        };
        // It is assigned each time round, so it is no constant whatever its qualifiers say.
        let specifier = Specifier { storage: None, ..self.specifier(specifier)? };
        self.declare(specifier, declarator, setup)?;
        if let Some(Statement { action: Action::Declare(id, value), span }) = setup.last_mut()
            && let Some(value) = value.take_if(|value| value.ty == Type::BOOL)
        {
            return Ok(self.module.read(*id, *span).assign(value));
        }
        declarator.name.span.refuse("a loop's condition must be a bool")
    }

    fn jump(&self, jump: Jump, span: Span) -> Fallible<Action> {
        match jump {
            Jump::Break if self.switch_depth > 0 => Ok(Action::Jump(jump)),
            Jump::Break | Jump::Continue if self.loop_depth == 0 => {
                span.refuse("this is not inside a loop")
            }
            Jump::Discard if self.module.stage == Stage::Vertex => {
                span.refuse("a vertex shader cannot discard")
            }
            _ => Ok(Action::Jump(jump)),
        }
    }

    #[inline(never)]
    fn result(&mut self, value: Option<&syntax::Expr>, span: Span) -> Fallible<Action> {
        let ty = self.returns.unwrap_or(Type::VOID);
        if value.is_some() == (ty == Type::VOID) {
            return span.refuse(format!("this function returns {}", self.module.describe(ty)));
        }
        Ok(Action::Return(value.map(|value| self.expression_of(value, ty)).transpose()?))
    }
}
