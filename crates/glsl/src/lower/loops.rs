//! Makes every loop one that Appendix A guarantees: a `for` that counts to a constant, here one so
//! large that the loop's own test always ends it first.

use super::walk;
use crate::options::Options;
use crate::source::Fallible;
use crate::tree::{
    Action, Expr, Jump, Loop, LoopForm, Module, Operator, Statement, Storage, Type, loops,
};

pub fn run(module: &mut Module, options: &Options) -> Fallible<()> {
    // Without highp the index may have only 16 bits.
    let most_trips = if options.integer_bits >= 24 { 1 << 24 } else { i16::MAX as usize };
    walk::statements(module, |module, statement| {
        let span = statement.span;
        if let Action::Loop(repeat) = &mut statement.action
            && loops::counted(module, repeat).is_err()
        {
            let Loop { form, setup, condition, step, body } = &mut **repeat;
            let trip = module.add_helper_variable("trip", Type::INT, Storage::Local, span);
            let is_later = || module.read(trip, span).binary(Operator::Greater, Expr::int(0, span));
            let when = |test, then: Statement| Action::If(test, vec![then], Vec::new()).at(span);
            // The step and the test go first, where a `continue` does not skip them.
            let step = step.take().map(|step| when(is_later(), step.into()));
            let exit = condition.take().map(|test| match form {
                LoopForm::DoWhile => is_later().binary(Operator::And, test.negated()),
                LoopForm::For | LoopForm::While => test.negated(),
            });
            let exit = exit.map(|exit| when(exit, Action::Jump(Jump::Break).at(span)));
            let body = step.into_iter().chain(exit).chain(std::mem::take(body)).collect();
            let mut block = std::mem::take(setup);
            block.push(module.count_to(trip, most_trips, body));
            statement.action = Action::Block(block);
        }
        Ok(())
    })
}
