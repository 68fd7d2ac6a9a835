//! Variables, and their qualifiers.

use smol_str::SmolStr;

use super::types::UNSIZED;
use super::{Analyser, Symbol, syntax};
use crate::limits;
use crate::problem::Problem;
use crate::source::{Fallible, Span};
use crate::tree::{
    Action, Element, Expr, Origin, Precision, Stage, Statement, Storage, Type, Variable,
    VariableId, constant, names,
};

/// All that comes before the names in a declaration.
#[derive(Clone, Copy)]
pub struct Specifier {
    pub ty: Type,
    pub storage: Option<Storage>,
    pub precision: Option<Precision>,
    pub is_invariant: bool,
    pub location: u8,
}

impl Analyser<'_> {
    #[inline(never)]
    pub(super) fn declaration(
        &mut self,
        declaration: &syntax::Declaration,
        span: Span,
        out: &mut Vec<Statement>,
    ) -> Fallible<()> {
        match declaration {
            syntax::Declaration::Variables(variables) => {
                let specifier = self.specifier(&variables.specifier)?;
                for declarator in &variables.declarators {
                    self.declare(specifier, declarator, out)?;
                }
            }
            syntax::Declaration::Function(function) => out.push(match &function.body {
                Some(body) => self.definition(function, body)?,
                None => Action::Prototype(self.prototype(function)?).at(span),
            }),
            syntax::Declaration::Precision(precision, ty) => {
                let Some(class) = self.type_specifier(ty)?.element.precision_class() else {
                    return span.refuse("only float, int and samplers have a default precision");
                };
                self.scopes.set_default(class, *precision);
            }
            syntax::Declaration::Invariant(names) => {
                for name in names {
                    let id = self.variable(name)?;
                    self.module.variables[id].is_invariant = true;
                }
            }
        }
        Ok(())
    }

    pub(super) fn specifier(&mut self, written: &syntax::Specifier) -> Fallible<Specifier> {
        let syntax::Qualifiers { storage, precision, is_invariant, .. } = written.qualifiers;
        let (ty, location) = (self.type_specifier(written)?, self.location(&written.qualifiers)?);
        Ok(Specifier { ty, storage, precision, is_invariant, location })
    }

    /// The `location` in a `layout`. Only an output's matters: attributes are bound by name.
    fn location(&mut self, qualifiers: &syntax::Qualifiers) -> Fallible<u8> {
        if let Some(layout) = qualifiers.layout.filter(|_| self.origin != Origin::Host) {
            self.module.note(Problem::NewerSyntax, layout, "GLSL ES 1.00 has no `layout`");
        }
        let Some(value) = &qualifiers.location else { return Ok(0) };
        let value = self.expression_of(value, Type::INT)?;
        let location = constant::scalar(self.module, &value);
        let location = location.and_then(|number| u8::try_from(number as i64).ok());
        location.ok_or_else(|| value.span.fault("a location must be from 0 to 255"))
    }

    fn refuse_reserved(&self, name: &str, span: Span) -> Fallible<()> {
        if name.starts_with("gl_") && self.origin != Origin::Language {
            return span.refuse("names that begin with `gl_` are reserved");
        }
        Ok(())
    }

    pub(super) fn bind(&mut self, name: &SmolStr, symbol: Symbol, span: Span) -> Fallible<()> {
        self.refuse_reserved(name, span)?;
        match (self.scopes.nearest(name), symbol) {
            (Some((0, Symbol::Function(_))), Symbol::Function(_)) => {}
            (Some((0, _)), _) => return span.refuse(format!("`{name}` is already declared")),
            _ => {}
        }
        self.scopes.add(name, symbol);
        Ok(())
    }

    pub(super) fn add_variable(
        &mut self,
        specifier: Specifier,
        storage: Storage,
        name: &SmolStr,
        span: Span,
    ) -> Fallible<VariableId> {
        let Specifier { ty, is_invariant, .. } = specifier;
        if ty.length == UNSIZED {
            return span.refuse(format!("array `{name}` needs a size or an initialiser"));
        }
        let depth =
            if let Element::Struct(id) = ty.element { self.module.structs[id].depth } else { 1 };
        self.components =
            self.components.saturating_add(self.module.components(ty).saturating_mul(depth));
        if self.components > limits::COMPONENTS {
            return span
                .refuse(format!("the variables hold more than {} numbers", limits::COMPONENTS));
        }
        self.refuse_reserved(name, span)?;
        let precision = ty.element.precision_class().map(|class| {
            specifier.precision.or(self.scopes.default_for(class)).unwrap_or_else(|| {
                self.module.note(
                    Problem::MissingPrecision,
                    span,
                    format!("`{name}` has no precision, and there is no default"),
                );
                Precision::High
            })
        });
        let output_name = match self.origin {
            Origin::Project if storage.is_interface() => name.clone(),
            Origin::Project | Origin::User => names::user(name),
            Origin::Language | Origin::Host | Origin::Helper => name.clone(),
        };
        let (name, origin) = (name.clone(), self.origin);
        Ok(self.module.variables.push(Variable {
            name,
            output_name,
            ty,
            precision,
            storage,
            origin,
            span,
            is_invariant,
            value: None,
        }))
    }

    fn storage(&mut self, specifier: Specifier, span: Span) -> Fallible<Storage> {
        let written = specifier.storage;
        let is_vertex = self.module.stage == Stage::Vertex;
        if matches!(written, Some(Storage::In | Storage::Out)) && self.origin != Origin::Host {
            self.module.note(
                Problem::NewerSyntax,
                span,
                "GLSL ES 1.00 has no global `in` or `out`",
            );
        }
        Ok(match written {
            None if self.returns.is_some() => Storage::Local,
            None => Storage::Global,
            Some(Storage::Const) => Storage::Const,
            Some(_) if self.returns.is_some() => {
                return span.refuse("only `const` may qualify a local variable");
            }
            Some(Storage::InOut) => return span.refuse("only a parameter can be `inout`"),
            Some(Storage::Attribute) if !is_vertex => {
                return span.refuse(
                    "a fragment shader has no attributes; a vertex shader goes after --vertex",
                );
            }
            Some(Storage::In) if is_vertex => Storage::Attribute,
            Some(Storage::Out) if !is_vertex => Storage::Output(specifier.location),
            Some(Storage::In | Storage::Out) => Storage::Varying,
            Some(other) => other,
        })
    }

    pub(super) fn declare(
        &mut self,
        specifier: Specifier,
        declarator: &syntax::Declarator,
        out: &mut Vec<Statement>,
    ) -> Fallible<()> {
        let (span, name) = (declarator.name.span, &declarator.name.text);
        let ty = self.with_length(specifier.ty, &declarator.brackets)?;
        let mut storage = self.storage(specifier, span)?;
        let is_allowed = match storage {
            Storage::Output(_) => ty == Type::floats(4),
            _ if storage.is_interface() && ty.element.is_non_square() => false,
            Storage::Attribute => ty.is_float(),
            Storage::Varying => {
                Type::from(ty.element).is_float() || self.origin == Origin::Language
            }
            _ => {
                ty.element != Element::Void
                    && (storage == Storage::Uniform || !ty.element.is_sampler())
            }
        };
        if !is_allowed {
            return span.refuse(format!("`{name}` cannot be a {} here", self.module.describe(ty)));
        }
        let mut value = declarator
            .value
            .as_ref()
            .map(|value| self.initialiser(value, ty, storage))
            .transpose()?;
        let ty = value.as_ref().map_or(ty, |value| value.ty);
        let is_global = self.returns.is_none();
        match &value {
            None if storage == Storage::Const => {
                return span.refuse(format!("constant `{name}` needs a value"));
            }
            Some(_) if storage == Storage::Uniform => {
                let message = format!("GLSL ES has no initialiser for a uniform such as `{name}`");
                self.module.note(Problem::NewerSyntax, span, message);
            }
            Some(value) if !value.is_constant && (is_global || storage == Storage::Const) => {
                let problem =
                    if is_global { Problem::GlobalInitialiser } else { Problem::NewerSyntax };
                self.module.note(
                    problem,
                    span,
                    format!("the initialiser of `{name}` is not a constant expression"),
                );
                storage = if is_global { Storage::Global } else { Storage::Local };
            }
            _ => {}
        }
        let id = self.add_variable(Specifier { ty, ..specifier }, storage, name, span)?;
        if let (Storage::Const, Some(value)) = (storage, &value) {
            self.module.variables[id].value = constant::components(self.module, value);
        }
        if let Some(value) = value.take_if(|_| storage == Storage::Uniform) {
            let why = "a uniform's initialiser must be made of plain constants";
            let numbers = constant::components(self.module, &value);
            self.module.initial_values.insert(id, numbers.ok_or_else(|| value.span.fault(why))?);
        }
        // Drivers disagree on whether a body may declare a parameter or loop index again.
        if !is_global && matches!(self.scopes.nearest(name), Some((1, _))) {
            self.module.variables[id].output_name =
                names::helper(&format!("inner{id}_{}", name.replace('_', "")));
        }
        out.push(Statement { action: Action::Declare(id, value), span });
        self.bind(name, Symbol::Variable(id), span)
    }

    fn initialiser(&mut self, value: &syntax::Expr, ty: Type, storage: Storage) -> Fallible<Expr> {
        // Desktop GLSL allows one for a uniform, and a user's host can give it that value.
        if storage.is_interface() && (storage, self.origin) != (Storage::Uniform, Origin::User) {
            return value.span.refuse("an input of the shader cannot have an initialiser");
        }
        let value = self.expression(value)?;
        let is_sized_now = ty.length == UNSIZED && value.ty.length.is_some();
        let length = if is_sized_now { value.ty.length } else { ty.length };
        self.coerce(value, Type { length, ..ty })
    }
}
