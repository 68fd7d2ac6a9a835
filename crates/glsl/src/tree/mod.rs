//! The typed tree: one stage's shader, with names resolved. It is wide enough for GLSL ES 3.00.
//!
//! The submodules that are public answer questions about a tree, and change no meaning.

pub mod arithmetic;
mod build;
mod builtins;
pub mod constant;
pub mod cost;
mod declaration;
mod expression;
mod handle;
pub mod hash;
pub mod loops;
mod module;
pub mod names;
pub mod precision;
mod statement;
mod types;
mod usage;

pub use builtins::{Builtin, Extension, Level, Lookup};
pub use declaration::{Function, Origin, Stage, Storage, Struct, Variable};
pub(crate) use expression::Binding;
pub use expression::{Expr, Op, Operator};
pub use handle::{ByFunction, ByVariable, FunctionId, Handle, Table, VariableId};
pub use module::Module;
pub use statement::{
    Action, Jump, Loop, LoopForm, Statement, always_returns, has_discard, visit_expressions,
};
pub(crate) use statement::{
    has_own_jump, named_variables, replace_own_jumps, replace_returns, visit_statements,
    visit_statements_mut,
};
pub use types::{Element, Precision, Scalar, Type};
pub use usage::Usage;
