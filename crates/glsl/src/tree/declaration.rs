//! Variables, structs and functions.

use smol_str::SmolStr;

use super::{Precision, Statement, Type, VariableId};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Vertex,
    Fragment,
}

/// Who wrote a declaration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The `gl_` names.
    Language,
    /// What a dialect's host declares for its shaders.
    Host,
    /// What a pass adds.
    Helper,
    /// One of our own shaders, whose inputs are looked up by the names written.
    Project,
    User,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Global,
    Local,
    Const,
    Uniform,
    Varying,
    Attribute,
    /// A fragment shader's `out` variable, with its location.
    Output(u8),
    In,
    Out,
    InOut,
}

impl Storage {
    pub fn is_interface(self) -> bool {
        matches!(self, Self::Uniform | Self::Varying | Self::Attribute)
    }

    pub fn is_written_by_callee(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

/// Anything declared with a type: a variable, a parameter, a field or a function's result.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: SmolStr,
    pub output_name: SmolStr,
    pub ty: Type,
    pub precision: Option<Precision>,
    pub storage: Storage,
    pub origin: Origin,
    pub span: Span,
    pub is_invariant: bool,
    /// A constant's numbers in order, through arrays and structs, where they can be worked out.
    pub value: Option<Vec<f64>>,
}

#[derive(Clone)]
pub struct Struct {
    pub name: SmolStr,
    pub output_name: SmolStr,
    pub fields: Vec<VariableId>,
    pub components: usize,
    pub depth: usize,
    /// Whether an array lies anywhere inside it.
    pub holds_array: bool,
    pub origin: Origin,
    pub span: Span,
}

#[derive(Clone)]
pub struct Function {
    /// Holds the function's name as well as its type.
    pub result: VariableId,
    pub parameters: Vec<VariableId>,
    pub body: Option<Vec<Statement>>,
}
