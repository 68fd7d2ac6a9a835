//! Loops, indices, constants and hashes that small GPUs cannot cope with.

use crate::glsl::emulate::Format;
use crate::glsl::problem::{Note, Problem};
use crate::glsl::tree::{
    Action, Expr, Module, Op, Origin, Precision, Stage, Statement, Usage, VariableId, hash, loops,
};

pub fn run(module: &Module, usage: &Usage, notes: &mut Vec<Note>) {
    let mut linter = Linter { module, notes, indices: Vec::new(), runs: true };
    linter.block(&module.globals);
    for id in (0..module.functions.len()).filter(|&id| module.signature(id).origin == Origin::User)
    {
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

    fn expr(&mut self, expr: &Expr) {
        let shades = self.runs && self.module.stage == Stage::Fragment;
        let found = match expr.op {
            Op::Index if !loops::is_guaranteed_index(self.module, expr, &self.indices) => {
                Some((Problem::Indexing, "an index may use only constants and loop indices".into()))
            }
            Op::Literal(value) if shades && expr.ty.is_float() => {
                out_of_range(value as f32, expr.precision)
                    .map(|message| (Problem::ConstantRange, message))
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

fn out_of_range(value: f32, precision: Option<Precision>) -> Option<String> {
    let stored = Format::Half.round(value);
    if stored.is_infinite() {
        Some(format!("{value:?} is infinite in fp16"))
    } else if value != 0.0 && value.abs() < Format::LeastFloat.smallest() {
        Some(format!("{value:?} is below fp16's normal range, and may become zero"))
    } else {
        (precision == Some(Precision::Low) && value.abs() > 2.0)
            .then(|| format!("{value:?} is used at lowp, which may end at 2"))
    }
}
