//! Loops, indices, constants and hashes that small GPUs cannot cope with.

use glsl::emulate::Format;
use glsl::tree::{
    Action, Expr, Jump, Loop, Module, Op, Origin, Precision, Stage, Statement, Usage, VariableId,
    constant, hash, loops,
};
use glsl::{Note, Problem};

pub fn run(module: &Module, usage: &Usage, notes: &mut Vec<Note>) {
    let mut linter = Linter { module, notes, indices: Vec::new(), runs: true };
    linter.block(&module.globals);
    for id in module.functions.ids().filter(|&id| module.signature(id).origin == Origin::User) {
        linter.runs = usage.is_reached[id];
        linter.block(module.body(id));
    }
}

struct Linter<'a> {
    module: &'a Module,
    notes: &'a mut Vec<Note>,
    indices: Vec<VariableId>,
    /// Code that never runs can fail to compile, but cannot draw wrongly.
    runs: bool,
}

impl Linter<'_> {
    fn block(&mut self, block: &[Statement]) {
        for statement in block {
            let enclosing = self.indices.len();
            if let Action::Loop(repeat) = &statement.action {
                if let Some((problem, message)) = self.endless(repeat).filter(|_| self.runs) {
                    self.notes.push(Note { problem, span: statement.span, message });
                }
                match loops::counted(self.module, repeat) {
                    Ok(counted) => self.indices.push(counted.index),
                    Err(reason) => self.notes.push(Note {
                        problem: Problem::Loop,
                        span: statement.span,
                        message: reason.into(),
                    }),
                }
            }
            let (expressions, blocks) = statement.parts();
            expressions.for_each(|expr| expr.visit(&mut |part| self.expr(part)));
            blocks.for_each(|inner| self.block(inner));
            self.indices.truncate(enclosing);
        }
    }

    fn is_narrow_position(&self, assignment: &Expr) -> bool {
        let is_position = |id: VariableId| self.module.variables[id].name == "gl_Position";
        let is_narrow =
            |it: &Expr| it.ty.is_float() && !it.is_constant && it.precision < Some(Precision::High);
        assignment.operands[0].root().is_some_and(is_position) && is_narrow(&assignment.operands[1])
    }

    /// Why the loop's header may never end it.
    fn endless(&self, repeat: &Loop) -> Option<(Problem, String)> {
        let counted = loops::counted(self.module, repeat).ok();
        let is_always = |test: &Expr| constant::scalar(self.module, test) == Some(1.0);
        let why = match counted.and_then(|it| Some((&self.module.variables[it.index], it.header?)))
        {
            None if repeat.condition.as_ref().is_none_or(is_always)
                && !can_leave(&repeat.body, true) =>
            {
                "this loop has no end".into()
            }
            None => return None,
            Some((_, header)) if !header.ends() => "this loop's test never fails".into(),
            Some((index, header)) => {
                let is_half = index.ty.is_float() && self.module.stage == Stage::Fragment;
                let round = |value: f64| Format::Half.round(value as f32).into();
                let stuck = is_half.then(|| header.stalls_at(round))??;
                format!("in half floats `{}` stops at {stuck}, short of the loop's end", index.name)
            }
        };
        Some(match can_leave(&repeat.body, true) {
            true => (Problem::UnboundedLoop, format!("{why}, so only its body can end it")),
            false => (Problem::EndlessLoop, why),
        })
    }

    fn expr(&mut self, expr: &Expr) {
        let shades = self.runs && self.module.stage == Stage::Fragment;
        let found = match expr.op {
            Op::Index if !loops::is_guaranteed_index(self.module, expr, &self.indices) => {
                Some((Problem::Indexing, "an index may use only constants and loop indices".into()))
            }
            Op::Literal(value) if shades && expr.ty.is_float() => {
                out_of_range(value as f32, expr.precision)
            }
            Op::Assign(None) if self.runs && self.is_narrow_position(expr) => {
                let message = "the position is worked out below highp, and may be a pixel or more off on a large screen";
                Some((Problem::NarrowPosition, message.into()))
            }
            _ if shades && hash::angle_of(self.module, expr).is_some() => {
                Some((Problem::SineHash, "this hash depends on the last bits of a sine".into()))
            }
            _ => None,
        };
        self.notes.extend(found.map(|(problem, message)| Note {
            problem,
            span: expr.span,
            message,
        }));
    }
}

/// `is_own` says that a `break` here leaves the loop in question.
fn can_leave(body: &[Statement], is_own: bool) -> bool {
    body.iter().any(|statement| match statement.action {
        Action::Return(_) | Action::Jump(Jump::Discard) => true,
        Action::Jump(Jump::Break) => is_own,
        Action::Loop(_) | Action::Switch(..) => {
            statement.parts().1.any(|inner| can_leave(inner, false))
        }
        _ => statement.parts().1.any(|inner| can_leave(inner, is_own)),
    })
}

fn out_of_range(value: f32, precision: Option<Precision>) -> Option<(Problem, String)> {
    if Format::Half.round(value).is_infinite() {
        Some((Problem::ConstantRange, format!("{value:?} is infinite in fp16")))
    } else if value != 0.0 && value.abs() < Format::LeastFloat.smallest() {
        Some((
            Problem::TinyConstant,
            format!("{value:?} is below fp16's normal range, and may become zero"),
        ))
    } else {
        (precision == Some(Precision::Low) && value.abs() > 2.0).then(|| {
            (Problem::ConstantRange, format!("{value:?} is used at lowp, which may end at 2"))
        })
    }
}
