//! Variables, structs and functions.

use smol_str::SmolStr;

use super::{Precision, Statement, Type, VariableId};
use crate::source::Span;

/// The kind of shader.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are GLSL's own words")]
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
    /// The shader's author.
    User,
}

/// Where a variable lives, or which way a parameter goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the variants are GLSL's own words")]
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
    pub(crate) fn is_interface(self) -> bool {
        matches!(self, Self::Uniform | Self::Varying | Self::Attribute)
    }

    pub(crate) fn is_written_by_callee(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

/// Anything declared with a type: a variable, a parameter, a field or a function's result.
#[derive(Clone, Debug)]
pub struct Variable {
    /// As it is written.
    pub name: SmolStr,
    /// What the back end calls it.
    pub output_name: SmolStr,
    /// Its type.
    pub ty: Type,
    /// `None` for a bool or a struct.
    pub precision: Option<Precision>,
    /// A field and a function's result are local.
    pub storage: Storage,
    /// Who declared it.
    pub origin: Origin,
    /// Where its name stands.
    pub span: Span,
    /// Whether it is declared `invariant`.
    pub is_invariant: bool,
    /// A constant's numbers in order, through arrays and structs, where they can be worked out.
    pub value: Option<Vec<f64>>,
}

/// A struct's definition.
#[derive(Clone)]
pub struct Struct {
    /// As it is written.
    pub name: SmolStr,
    pub(crate) output_name: SmolStr,
    /// In order.
    pub fields: Vec<VariableId>,
    pub(crate) components: usize,
    pub(crate) depth: usize,
    /// Whether an array lies anywhere inside it.
    pub(crate) holds_array: bool,
    pub(crate) origin: Origin,
    pub(crate) span: Span,
}

/// A function of the shader's, of its host's, or one that was added.
#[derive(Clone)]
pub struct Function {
    /// Holds the function's name as well as its type.
    pub result: VariableId,
    /// In order.
    pub parameters: Vec<VariableId>,
    /// `None` if it is only declared, or has been dropped as unused.
    pub body: Option<Vec<Statement>>,
}
