//! Functions' prototypes and definitions.

use super::{Analyser, Symbol, syntax};
use crate::limits;
use crate::source::Fallible;
use crate::tree::{
    Action, Element, Function, FunctionId, Origin, Statement, Storage, Variable, VariableId, names,
};

impl Analyser<'_> {
    /// Declares a function, or finds its earlier declaration.
    pub(super) fn prototype(&mut self, written: &syntax::Function) -> Fallible<FunctionId> {
        let (span, name) = (written.name.span, &written.name.text);
        let (specifier, is_definition) = (self.specifier(&written.result)?, written.body.is_some());
        if specifier.ty.element.is_sampler() {
            return span.refuse("a function cannot return a sampler");
        }
        let result = self.add_variable(specifier, Storage::Local, name, span)?;
        if self.origin == Origin::Helper {
            self.module.variables[result].output_name = names::helper(name);
        }
        let mut parameters = Vec::new();
        for (specifier, declarator) in &written.parameters {
            parameters.extend(self.parameter(specifier, declarator.as_ref())?);
        }
        let types: Vec<_> = parameters.iter().map(|&id| self.module.variables[id].ty).collect();
        let function = Function { result, parameters, body: None };
        // A shader may replace a function that its host supplies.
        let earlier = self
            .function(name, &types)
            .filter(|&id| self.module.signature(id).origin == self.origin);
        let Some(id) = earlier else {
            if self.overloads(name).count() >= limits::MEMBERS {
                return span
                    .refuse(format!("`{name}` has more than {} overloads", limits::MEMBERS));
            }
            let id = self.module.functions.push(function);
            return self.bind(name, Symbol::Function(id), span).map(|()| id);
        };
        let directions = |function: &Function| {
            function
                .parameters
                .iter()
                .map(|&id| self.module.variables[id].storage)
                .collect::<Vec<_>>()
        };
        let earlier = &self.module.functions[id];
        if self.module.signature(id).ty != specifier.ty
            || directions(earlier) != directions(&function)
        {
            return span.refuse(format!("`{name}` does not match its earlier declaration"));
        }
        if is_definition && earlier.body.is_some() {
            return span.refuse(format!("`{name}` is already defined"));
        }
        if is_definition {
            self.module.functions[id] = function;
        }
        Ok(id)
    }

    /// `None` for the `void` of `f(void)`.
    fn parameter(
        &mut self,
        written: &syntax::Specifier,
        declarator: Option<&syntax::Declarator>,
    ) -> Fallible<Option<VariableId>> {
        let mut specifier = self.specifier(written)?;
        if let Some(declarator) = declarator {
            specifier.ty = self.with_length(specifier.ty, &declarator.brackets)?;
        }
        if specifier.ty.element == Element::Void {
            return Ok(None);
        }
        let storage = specifier
            .storage
            .filter(|storage| storage.is_written_by_callee())
            .unwrap_or(Storage::In);
        let (name, span) = match declarator {
            Some(declarator) => (declarator.name.text.clone(), declarator.name.span),
            None => (names::numbered("unnamed", self.module.variables.next_id()), written.span),
        };
        self.add_variable(specifier, storage, &name, span).map(Some)
    }

    pub(super) fn definition(
        &mut self,
        function: &syntax::Function,
        body: &[syntax::Statement],
    ) -> Fallible<Statement> {
        let id = self.prototype(function)?;
        let Variable { ty, span, .. } = *self.module.signature(id);
        self.returns = Some(ty);
        self.scopes.enter();
        for parameter in self.module.functions[id].parameters.clone() {
            let Variable { name, span, .. } = self.module.variables[parameter].clone();
            self.bind(&name, Symbol::Variable(parameter), span)?;
        }
        self.module.functions[id].body = Some(self.block(body)?);
        self.scopes.leave();
        self.returns = None;
        Ok(Statement { action: Action::Definition(id), span })
    }
}
