//! Statements and the scopes that they open.

use std::collections::HashSet;

use glsl_lang::ast;

use super::{Analyser, span_of};
use crate::source::{Fallible, Span};
use crate::tree::{Action, Expr, Jump, Loop, LoopForm, Stage, Statement, Type, constant};

impl Analyser<'_> {
    pub(super) fn block(&mut self, statements: &[ast::Statement]) -> Fallible<Vec<Statement>> {
        let mut out = Vec::with_capacity(statements.len());
        self.scopes.enter();
        for statement in statements {
            self.statement(statement, &mut out)?;
        }
        self.scopes.leave();
        Ok(out)
    }

    fn branch(&mut self, statement: &ast::Statement) -> Fallible<Vec<Statement>> {
        match &**statement {
            ast::StatementData::Compound(inner) => self.block(&inner.statement_list),
            _ => self.block(std::slice::from_ref(statement)),
        }
    }

    fn statement(&mut self, statement: &ast::Statement, out: &mut Vec<Statement>) -> Fallible<()> {
        let span = span_of(statement);
        let action = match &**statement {
            ast::StatementData::Declaration(declaration) => {
                return self.declaration(declaration, out);
            }
            ast::StatementData::Expression(statement) => match &statement.0 {
                Some(expr) => self.expression(expr).map(Action::Evaluate),
                None => return Ok(()),
            },
            ast::StatementData::Compound(inner) => {
                self.block(&inner.statement_list).map(Action::Block)
            }
            ast::StatementData::Selection(selection) => self.selection(selection),
            ast::StatementData::Iteration(iteration) => self.iteration(iteration),
            ast::StatementData::Jump(jump) => self.jump(jump, span),
            ast::StatementData::Switch(switch) => self.switch(switch),
            ast::StatementData::CaseLabel(_) => {
                span.refuse("a label must be directly inside a `switch`")
            }
        };
        out.push(Statement { action: action?, span });
        Ok(())
    }

    fn selection(&mut self, selection: &ast::SelectionStatement) -> Fallible<Action> {
        let test = self.expression_of(&selection.cond, Type::BOOL)?;
        Ok(match &*selection.rest {
            ast::SelectionRestStatementData::Statement(yes) => {
                Action::If(test, self.branch(yes)?, Vec::new())
            }
            ast::SelectionRestStatementData::Else(yes, no) => {
                Action::If(test, self.branch(yes)?, self.branch(no)?)
            }
        })
    }

    #[inline(never)]
    fn switch(&mut self, switch: &ast::SwitchStatement) -> Fallible<Action> {
        let selector = self.expression(&switch.head)?;
        if !selector.ty.is_integer() || selector.ty.size() > 1 {
            return self.mismatch("switch", &[selector], span_of(&switch.head));
        }
        let (mut body, mut seen) = (Vec::new(), HashSet::new());
        self.scopes.enter();
        self.switch_depth += 1;
        for statement in &switch.body {
            let span = span_of(statement);
            if let ast::StatementData::CaseLabel(label) = &**statement {
                let value = self.label(label, selector.ty)?;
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

    /// `None` for `default`.
    fn label(&mut self, label: &ast::CaseLabel, ty: Type) -> Fallible<Option<f64>> {
        let ast::CaseLabelData::Case(value) = &**label else { return Ok(None) };
        let value = self.expression_of(value, ty)?;
        match constant::scalar(self.module, &value) {
            None => value.span.refuse("a label must be a constant"),
            known => Ok(known),
        }
    }

    fn iteration(&mut self, iteration: &ast::IterationStatement) -> Fallible<Action> {
        self.scopes.enter();
        let (mut repeat, body) = self.loop_header(iteration)?;
        self.loop_depth += 1;
        repeat.body = self.branch(body)?;
        self.loop_depth -= 1;
        self.scopes.leave();
        Ok(Action::Loop(repeat))
    }

    fn loop_header<'t>(
        &mut self,
        iteration: &'t ast::IterationStatement,
    ) -> Fallible<(Box<Loop>, &'t ast::Statement)> {
        let (mut setup, mut step) = (Vec::new(), None);
        let (form, condition, body) = match &**iteration {
            ast::IterationStatementData::While(test, body) => {
                (LoopForm::While, Some(self.condition(test, &mut setup)?), body)
            }
            ast::IterationStatementData::DoWhile(body, test) => {
                (LoopForm::DoWhile, Some(self.expression_of(test, Type::BOOL)?), body)
            }
            ast::IterationStatementData::For(start, rest, body) => {
                match &**start {
                    ast::ForInitStatementData::Declaration(declaration) => {
                        self.declaration(declaration, &mut setup)?
                    }
                    ast::ForInitStatementData::Expression(Some(expr)) => {
                        setup.push(self.expression(expr)?.into())
                    }
                    ast::ForInitStatementData::Expression(None) => {}
                }
                let test = rest
                    .condition
                    .as_ref()
                    .map(|test| self.condition(test, &mut setup))
                    .transpose()?;
                step = rest.post_expr.as_ref().map(|expr| self.expression(expr)).transpose()?;
                (LoopForm::For, test, body)
            }
        };
        Ok((Box::new(Loop { form, setup, condition, step, body: Vec::new() }), body))
    }

    /// `while (bool b = x)` declares `b` in `setup` and tests `b = x`.
    fn condition(
        &mut self,
        condition: &ast::Condition,
        setup: &mut Vec<Statement>,
    ) -> Fallible<Expr> {
        match &**condition {
            ast::ConditionData::Expr(test) => self.expression_of(test, Type::BOOL),
            ast::ConditionData::Assignment(ty, name, value) => {
                let specifier = self.specifier(None, &ty.ty)?;
                self.declare(specifier, name, None, Some(value), setup)?;
                if let Some(Statement { action: Action::Declare(id, value), span }) =
                    setup.last_mut()
                    && let Some(value) = value.take_if(|value| value.ty == Type::BOOL)
                {
                    return Ok(self.module.read(*id, *span).assign(value));
                }
                span_of(name).refuse("a loop's condition must be a bool")
            }
        }
    }

    fn jump(&mut self, jump: &ast::JumpStatement, span: Span) -> Fallible<Action> {
        use ast::JumpStatementData::{Break, Continue, Discard, Return};
        let result = self.returns.unwrap_or(Type::VOID);
        Ok(match &**jump {
            Break if self.switch_depth > 0 => Action::Jump(Jump::Break),
            Break | Continue if self.loop_depth == 0 => {
                return span.refuse("this is not inside a loop");
            }
            Discard if self.module.stage == Stage::Vertex => {
                return span.refuse("a vertex shader cannot discard");
            }
            Return(value) if value.is_some() == (result == Type::VOID) => {
                return span
                    .refuse(format!("this function returns {}", self.module.describe(result)));
            }
            Break => Action::Jump(Jump::Break),
            Continue => Action::Jump(Jump::Continue),
            Discard => Action::Jump(Jump::Discard),
            Return(value) => Action::Return(
                value.as_ref().map(|value| self.expression_of(value, result)).transpose()?,
            ),
        })
    }
}
