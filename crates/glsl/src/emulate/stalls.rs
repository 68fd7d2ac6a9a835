//! Guards that end a loop which would run for ever, and paint its pixel to say so.

use crate::lower::{self, walk};
use crate::source::{Fallible, Location};
use crate::tree::{
    Action, Expr, Jump, Module, Op, Operator, Origin, Statement, Storage, Type, loops,
};

/// A half float cannot even count half as far.
pub const MOST_TRIPS: u32 = 4096;
/// The green and blue of a pixel whose loop was ended. Red is the loop's number.
pub const MARK: [u8; 2] = [0x5a, 0xc3];

/// Guards each of the user's loops that is not known to end. Returns where they are, by number.
pub fn guard(module: &mut Module) -> Fallible<Vec<Location>> {
    let (span, mut guarded) = (module.entry_span(), Vec::new());
    let stalled = module.add_helper_global("stalled", Type::INT, Storage::Global, span);
    let is_stalled = || stalled.clone().binary(Operator::AtLeast, Expr::int(0, span));
    let when = |test, then: Statement| Action::If(test, vec![then], Vec::new()).at(span);
    walk::blocks(module, |module, function, block| {
        if function.is_none_or(|id| module.signature(id).origin != Origin::User) {
            return Ok(());
        }
        walk::statements_in(block, &mut |statement| {
            let Action::Loop(repeat) = &mut statement.action else { return Ok(()) };
            if loops::counted(module, repeat).is_ok_and(|it| it.header.is_some_and(|it| it.ends()))
            {
                return Ok(());
            }
            let place = module.sources.locate(statement.span);
            let number = guarded.iter().position(|it| *it == place).unwrap_or(guarded.len());
            guarded.extend((number == guarded.len()).then_some(place));
            let trips = module.add_helper_global("trips", Type::INT, Storage::Global, span);
            let step = Op::Step { by: Operator::Add, is_postfix: false };
            let counted = Expr::new(step, vec![trips.clone()], Type::INT, span);
            let is_over = counted.binary(Operator::Greater, Expr::int(MOST_TRIPS, span));
            let mark = stalled.clone().assign(Expr::int(number.min(255) as u32, span));
            let guards = [
                when(is_over, mark.into()),
                when(is_stalled(), Action::Jump(Jump::Break).at(span)),
            ];
            repeat.body.splice(..0, guards);
            let looped = std::mem::replace(&mut statement.action, Action::Block(Vec::new()));
            statement.action =
                Action::Block(vec![trips.assign(Expr::int(0, span)).into(), looped.at(span)]);
            Ok(())
        })
    })?;
    lower::run_first(module, vec![stalled.clone().assign(Expr::int(-1, span)).into()]);
    if let Some(colour) = module.language_variable("gl_FragColor") {
        let levels = [MARK[0], MARK[1], 255].map(|level| Expr::int(level, span));
        let parts = [stalled.clone()].into_iter().chain(levels).collect();
        let full = Expr::literal(255.0, Type::FLOAT, span);
        let mark =
            Expr::new(Op::Construct, parts, Type::floats(4), span).binary(Operator::Divide, full);
        lower::run_last(
            module,
            vec![when(is_stalled(), module.read(colour, span).assign(mark).into())],
        );
    }
    Ok(guarded)
}
