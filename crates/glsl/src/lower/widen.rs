//! Gives a fragment shader highp copies of its position and colour, which are mediump by the
//! specification and so, on Mesa, half floats.

use super::entry;
use crate::front::import;
use crate::source::Fallible;
use crate::tree::{Action, Expr, Module, Storage, Usage, VariableId, names};

/// What becomes of `gl_FragColor`.
#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    /// Left as it is.
    AsWritten,
    /// Built in a highp copy.
    Wide,
    /// Built in a highp copy and rounded to bytes. Going through a half float on the way to a byte
    /// would move some levels.
    Bytes,
}

pub fn widen(module: &mut Module, colour: Colour) -> Fallible<()> {
    let is_named = Usage::of(module).is_named;
    let find = |module: &Module, name| module.language_variable(name).filter(|&id| is_named[id]);
    for name in ["gl_FragCoord", "gl_PointCoord"] {
        if let Some(id) = find(module, name) {
            let (copy, real) = stand_in(module, id);
            entry::run_first(module, vec![copy.assign(real).into()]);
        }
    }
    if let Some(id) = find(module, "gl_FragColor").filter(|_| colour != Colour::AsWritten) {
        let (mut copy, real) = stand_in(module, id);
        if colour == Colour::Bytes {
            let helper = import(module, "builtins/to_bytes.glsl", "to_bytes", &[])?;
            copy = module.call(helper, vec![copy], real.span);
        }
        entry::run_last(module, vec![real.assign(copy).into()]);
    }
    Ok(())
}

/// Makes every use of a `gl_` variable mean a new highp global. Returns that and the real one.
fn stand_in(module: &mut Module, id: VariableId) -> (Expr, Expr) {
    let span = module.signature(module.main).span;
    let real = module.add_helper_variable("wide", module.variables[id].ty, Storage::Global, span);
    module.variables.swap(id, real);
    module.variables[id].output_name = names::helper(&module.variables[real].name["gl_".len()..]);
    module.globals.insert(0, Action::Declare(id, None).at(span));
    (module.read(id, span), module.read(real, span))
}
