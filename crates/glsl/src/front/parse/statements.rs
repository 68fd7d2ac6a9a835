//! Statements.

use super::Parser;
use crate::front::preprocess::Kind;
use crate::front::syntax::{Action, Condition, Expr, Loop, Statement};
use crate::source::Fallible;
use crate::tree::{Jump, LoopForm};

/// Lowering wraps these in further blocks, so they count as more than one level of the tree.
const LOOP_LEVELS: usize = 2;
const SWITCH_LEVELS: usize = 3;

impl<'a> Parser<'a> {
    /// From `{` to `}`.
    pub(super) fn block(&mut self) -> Fallible<Vec<Statement<'a>>> {
        let mut statements = Vec::new();
        self.expect("{")?;
        while !self.skip("}") {
            if self.at == self.tokens.len() {
                return Err(self.expected_one_of(&["}"]));
            }
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    /// The body of an `if` or a loop, with or without braces.
    fn body(&mut self) -> Fallible<Vec<Statement<'a>>> {
        if self.peek() == "{" { self.block() } else { Ok(vec![self.statement()?]) }
    }

    fn statement(&mut self) -> Fallible<Statement<'a>> {
        let (span, outer) = (self.span(), self.depth);
        self.descend(1)?;
        let action = match self.peek() {
            "{" => self.block().map(Action::Block),
            "if" => self.selection(),
            "for" | "while" | "do" => self.iteration(),
            "switch" if self.is_switch() => self.switch(),
            _ => self.simple(),
        };
        self.depth = outer;
        Ok(Statement { action: action?, span })
    }

    /// A statement with no other inside it.
    #[inline(never)]
    fn simple(&mut self) -> Fallible<Action<'a>> {
        let next = self.tokens.get(self.at + 1);
        let is_label = match self.peek() {
            "case" => self.in_switch || next.is_some_and(|next| next.kind != Kind::Symbol),
            "default" => next.is_some_and(|next| next.is(":")),
            _ => false,
        };
        let action = if is_label {
            let value = if self.skip("case") { Some(self.expression()?) } else { None };
            self.at += usize::from(value.is_none());
            return self.expect(":").map(|()| Action::Case(value));
        } else if self.skip("return") {
            Action::Return(self.expression_before(";")?)
        } else if self.skip("break") {
            Action::Jump(Jump::Break)
        } else if self.skip("continue") {
            Action::Jump(Jump::Continue)
        } else if self.skip("discard") {
            Action::Jump(Jump::Discard)
        } else {
            return self.declaration_or_expression();
        };
        self.expect(";").map(|()| action)
    }

    fn declaration_or_expression(&mut self) -> Fallible<Action<'a>> {
        if self.is_declaration() {
            return self.declaration().map(Action::Declare);
        }
        let action = self.expression_before(";")?.map_or(Action::Nothing, Action::Evaluate);
        self.expect(";").map(|()| action)
    }

    /// `None` if `end` comes at once.
    fn expression_before(&mut self, end: &str) -> Fallible<Option<Expr<'a>>> {
        (self.peek() != end).then(|| self.expression()).transpose()
    }

    /// A keyword, and the expression in brackets after it.
    #[inline(never)]
    fn header(&mut self, keyword: &str) -> Fallible<Box<Expr<'a>>> {
        self.expect(keyword)?;
        self.expect("(")?;
        let inside = self.expression()?;
        self.expect(")").map(|()| inside.into())
    }

    #[inline(never)]
    fn selection(&mut self) -> Fallible<Action<'a>> {
        let (test, yes) = (self.header("if")?, self.body()?);
        Ok(Action::If(test, yes, if self.skip("else") { self.body()? } else { Vec::new() }))
    }

    /// An older shader may call a function of that name.
    fn is_switch(&self) -> bool {
        self.text_at(self.at + 1) == "(" && self.text_at(self.after_brackets(self.at + 1)) != ";"
    }

    #[inline(never)]
    fn switch(&mut self) -> Fallible<Action<'a>> {
        self.descend(SWITCH_LEVELS - 1)?;
        let selector = self.header("switch")?;
        let outer = std::mem::replace(&mut self.in_switch, true);
        let body = self.block()?;
        self.in_switch = outer;
        Ok(Action::Switch(selector, body))
    }

    #[inline(never)]
    fn iteration(&mut self) -> Fallible<Action<'a>> {
        self.descend(LOOP_LEVELS - 1)?;
        let mut repeat = self.loop_header()?;
        repeat.body = self.body()?;
        if repeat.form == LoopForm::DoWhile {
            repeat.condition = Some(Condition::Test(*self.header("while")?));
            self.expect(";")?;
        }
        Ok(Action::Loop(repeat))
    }

    /// All that comes before a loop's body.
    #[inline(never)]
    fn loop_header(&mut self) -> Fallible<Box<Loop<'a>>> {
        let (mut setup, mut condition, mut step) = (None, None, None);
        let form = match self.peek() {
            "for" => LoopForm::For,
            "while" => LoopForm::While,
            _ => LoopForm::DoWhile,
        };
        self.at += 1;
        if form != LoopForm::DoWhile {
            self.expect("(")?;
            if form == LoopForm::For {
                let span = self.span();
                setup = Some(Statement { action: self.declaration_or_expression()?, span });
                condition = (self.peek() != ";").then(|| self.condition()).transpose()?;
                self.expect(";")?;
                step = self.expression_before(")")?;
            } else {
                condition = Some(self.condition()?);
            }
            self.expect(")")?;
        }
        Ok(Box::new(Loop { form, setup, condition, step, body: Vec::new() }))
    }

    fn condition(&mut self) -> Fallible<Condition<'a>> {
        if !self.is_declaration() {
            return self.expression().map(Condition::Test);
        }
        let (specifier, mut declarator) = (self.specifier()?, self.declarator()?);
        self.expect("=")?;
        declarator.value = Some(self.item()?);
        Ok(Condition::Declare(Box::new((specifier, declarator))))
    }
}
