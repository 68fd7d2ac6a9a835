//! The front end: text is preprocessed, parsed, and checked into the typed tree.
//!
//! It takes GLSL ES 1.00 and 3.00 alike and lowers nothing. As desktop compilers do, it turns an
//! int into a float where one is due, and notes that it did.

mod calls;
mod declarations;
mod expressions;
mod functions;
mod helpers;
mod parse;
pub mod placeholders;
pub mod preprocess;
mod scopes;
mod statements;
mod syntax;
mod types;

use std::collections::HashSet;

use super::embedded::Files;
use super::options::Options;
use super::source::{Fallible, Span};
use super::tree::{
    Element, FunctionId, Module, Origin, Precision, Stage, Type, VariableId, precision,
};
use super::valid;
pub use crate::embedded::read as read_embedded;
pub(crate) use helpers::{import, import_calling, import_named, type_macros};
use parse::parse;
use preprocess::{Preprocessor, Token};
use scopes::{Scopes, Symbol};

/// Resolves scopes and types, and gives each declaration its precision.
pub struct Analyser<'a> {
    module: &'a mut Module,
    scopes: Scopes,
    origin: Origin,
    /// The result of the function being read.
    returns: Option<Type>,
    loop_depth: usize,
    switch_depth: usize,
    components: usize,
    /// The samplers that have been used as flat textures, and so cannot be cube maps.
    flat_samplers: HashSet<VariableId>,
}

impl<'a> Analyser<'a> {
    fn bare(module: &'a mut Module, origin: Origin) -> Self {
        let mut scopes = Scopes::default();
        scopes.set_default(Element::Sampler2D, Precision::Low);
        scopes.set_default(Element::SamplerCube, Precision::Low);
        if module.stage == Stage::Vertex || origin == Origin::Helper {
            scopes.set_default(Type::FLOAT.element, Precision::High);
            scopes.set_default(Type::INT.element, Precision::High);
        } else {
            scopes.set_default(Type::INT.element, Precision::Medium);
        }
        Self {
            module,
            scopes,
            origin,
            returns: None,
            loop_depth: 0,
            switch_depth: 0,
            components: 0,
            flat_samplers: HashSet::new(),
        }
    }

    /// Starts a shader, with the `gl_` names in scope.
    pub fn new(module: &'a mut Module) -> Fallible<Self> {
        let path = format!("builtins/{}.glsl", module.stage);
        let mut this = Self::bare(module, Origin::Language);
        this.read_embedded(&path, &|_| None, &[], Origin::Language)?;
        this.module.globals.clear();
        Ok(this)
    }

    /// Reads one of `files`, or of the compiler's own, with these macros defined.
    pub fn read_embedded(
        &mut self,
        path: &str,
        files: Files,
        defines: &[(&str, String)],
        origin: Origin,
    ) -> Fallible<()> {
        let tokens = Preprocessor::new(&mut self.module.sources, &Options::default())
            .embedded(path, files, defines)?
            .tokens;
        self.read(&tokens, origin)
    }

    /// Reads a file's top level. Its names may hide those of the files read before it.
    pub fn read(&mut self, tokens: &[Token], origin: Origin) -> Fallible<()> {
        self.origin = origin;
        self.scopes.enter();
        for (declaration, span) in parse(tokens)? {
            let mut statements = Vec::new();
            self.declaration(&declaration, span, &mut statements)?;
            if origin != Origin::Helper {
                self.module.globals.append(&mut statements);
            }
        }
        Ok(())
    }

    /// Makes `name` another name for one of the `gl_` variables.
    pub fn alias(&mut self, name: &str, of: &str) {
        if let Some(id) = self.module.language_variable(of) {
            self.scopes.add(&name.into(), Symbol::Variable(id));
        }
    }

    /// Whether the name is in scope.
    pub fn declares(&self, name: &str) -> bool {
        self.scopes.nearest(name).is_some()
    }

    /// The function that takes exactly these types.
    pub fn function(&self, name: &str, parameters: &[Type]) -> Option<FunctionId> {
        self.overloads(name).find(|&id| self.parameter_types(id).eq(parameters.iter().copied()))
    }

    fn overloads(&self, name: &str) -> impl Iterator<Item = FunctionId> {
        self.scopes.all(name).filter_map(|symbol| match symbol {
            Symbol::Function(id) => Some(id),
            _ => None,
        })
    }

    fn parameter_types(&self, function: FunctionId) -> impl Iterator<Item = Type> {
        self.module.functions[function].parameters.iter().map(|&id| self.module.variables[id].ty)
    }

    /// Checks the shader as a whole. `start` is where to report what it lacks.
    pub fn finish(self, start: Span) -> Fallible<()> {
        let main = self.function("main", &[]).filter(|&id| {
            self.module.functions[id].body.is_some() && self.module.signature(id).ty == Type::VOID
        });
        self.module.main = main.ok_or_else(|| start.fault("the shader has no `void main()`"))?;
        self.module.default_float =
            self.scopes.default_for(Type::FLOAT.element).unwrap_or(Precision::High);
        self.module.written_main = self.module.main;
        valid::calls(self.module)?;
        precision::infer(self.module, None);
        Ok(())
    }
}
