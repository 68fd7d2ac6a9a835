//! Variables, and their qualifiers.

use glsl_lang::ast;
use lang_util::SmolStr;

use super::types::UNSIZED;
use super::{Analyser, Symbol, span_of};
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

fn precision(qualifier: &ast::PrecisionQualifier) -> Precision {
    match **qualifier {
        ast::PrecisionQualifierData::High => Precision::High,
        ast::PrecisionQualifierData::Medium => Precision::Medium,
        ast::PrecisionQualifierData::Low => Precision::Low,
    }
}

impl Analyser<'_> {
    pub(super) fn declaration(
        &mut self,
        declaration: &ast::Declaration,
        out: &mut Vec<Statement>,
    ) -> Fallible<()> {
        let span = span_of(declaration);
        match &**declaration {
            ast::DeclarationData::InitDeclaratorList(list) => {
                let head = &list.head;
                let specifier = self.specifier(head.ty.qualifier.as_ref(), &head.ty.ty)?;
                if let Some(name) = &head.name {
                    self.declare(
                        specifier,
                        name,
                        head.array_specifier.as_ref(),
                        head.initializer.as_ref(),
                        out,
                    )?;
                }
                for next in &list.tail {
                    self.declare(
                        specifier,
                        &next.ident.ident,
                        next.ident.array_spec.as_ref(),
                        next.initializer.as_ref(),
                        out,
                    )?;
                }
            }
            ast::DeclarationData::FunctionPrototype(_) if self.returns.is_some() => {
                return span.refuse("a function cannot be declared inside another");
            }
            ast::DeclarationData::FunctionPrototype(prototype) => {
                let id = self.prototype(prototype, false)?;
                out.push(Statement { action: Action::Prototype(id), span });
            }
            ast::DeclarationData::Precision(qualifier, ty) => {
                let Some(class) = self.type_specifier(ty)?.element.precision_class() else {
                    return span.refuse("only float, int and samplers have a default precision");
                };
                self.scopes.set_default(class, precision(qualifier));
            }
            ast::DeclarationData::Invariant(name) => {
                let id = self.variable(name)?;
                self.module.variables[id].is_invariant = true;
            }
            ast::DeclarationData::Block(_) => {
                return span.refuse("GLSL ES 1.00 has no interface blocks");
            }
            ast::DeclarationData::TypeOnly(_) => return span.refuse("this declares nothing"),
        }
        Ok(())
    }

    pub(super) fn specifier(
        &mut self,
        qualifier: Option<&ast::TypeQualifier>,
        ty: &ast::TypeSpecifier,
    ) -> Fallible<Specifier> {
        use ast::{StorageQualifierData as Word, TypeQualifierSpecData as Spec};
        let ty = self.type_specifier(ty)?;
        let mut specifier =
            Specifier { ty, storage: None, precision: None, is_invariant: false, location: 0 };
        for word in qualifier.iter().flat_map(|qualifier| &qualifier.qualifiers) {
            match &**word {
                Spec::Precision(qualifier) => specifier.precision = Some(precision(qualifier)),
                Spec::Storage(storage) => {
                    specifier.storage = Some(match **storage {
                        Word::Const => Storage::Const,
                        Word::Uniform => Storage::Uniform,
                        Word::Varying => Storage::Varying,
                        Word::Attribute => Storage::Attribute,
                        Word::Out => Storage::Out,
                        Word::InOut => Storage::InOut,
                        _ => Storage::In,
                    });
                }
                Spec::Layout(layout) => specifier.location = self.location(layout)?,
                Spec::Interpolation(how) if **how == ast::InterpolationQualifierData::Flat => {
                    return span_of(word)
                        .refuse("OpenGL ES 2.0 interpolates every varying: it has no `flat`");
                }
                Spec::Interpolation(_) => {}
                _ => specifier.is_invariant = true,
            }
        }
        Ok(specifier)
    }

    /// The `location` in a `layout`. Only an output's matters: attributes are bound by name.
    fn location(&mut self, layout: &ast::LayoutQualifier) -> Fallible<u8> {
        if self.origin != Origin::Host {
            self.module.note(Problem::NewerSyntax, span_of(layout), "GLSL ES 1.00 has no `layout`");
        }
        for id in &layout.ids {
            if let ast::LayoutQualifierSpecData::Identifier(name, Some(value)) = &**id
                && name.0 == "location"
            {
                let value = self.expression_of(value, Type::INT)?;
                let location = constant::scalar(self.module, &value);
                let location = location.and_then(|number| u8::try_from(number as i64).ok());
                return location
                    .ok_or_else(|| value.span.fault("a location must be from 0 to 255"));
            }
        }
        Ok(0)
    }

    fn check_name(&self, name: &str, span: Span) -> Fallible<()> {
        if name.starts_with("gl_") && self.origin != Origin::Language {
            return span.refuse("names that begin with `gl_` are reserved");
        }
        Ok(())
    }

    pub(super) fn bind(&mut self, name: &SmolStr, symbol: Symbol, span: Span) -> Fallible<()> {
        self.check_name(name, span)?;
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
        self.check_name(name, span)?;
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
        self.module.variables.push(Variable {
            name,
            output_name,
            ty,
            precision,
            storage,
            origin,
            span,
            is_invariant,
            value: None,
        });
        Ok(self.module.variables.len() - 1)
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
        name: &ast::Identifier,
        array: Option<&ast::ArraySpecifier>,
        initialiser: Option<&ast::Initializer>,
        out: &mut Vec<Statement>,
    ) -> Fallible<()> {
        let (span, name) = (span_of(name), &name.0);
        let ty = self.with_length(specifier.ty, array)?;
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
        let value = initialiser.map(|value| self.initialiser(value, ty, storage)).transpose()?;
        let ty = value.as_ref().map_or(ty, |value| value.ty);
        let is_global = self.returns.is_none();
        match &value {
            None if storage == Storage::Const => {
                return span.refuse(format!("constant `{name}` needs a value"));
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
        // Drivers disagree on whether a body may declare a parameter or loop index again.
        if !is_global && matches!(self.scopes.nearest(name), Some((1, _))) {
            self.module.variables[id].output_name =
                names::helper(&format!("inner{id}_{}", name.replace('_', "")));
        }
        out.push(Statement { action: Action::Declare(id, value), span });
        self.bind(name, Symbol::Variable(id), span)
    }

    fn initialiser(
        &mut self,
        initialiser: &ast::Initializer,
        ty: Type,
        storage: Storage,
    ) -> Fallible<Expr> {
        let span = span_of(initialiser);
        match &**initialiser {
            _ if storage.is_interface() => {
                span.refuse("a uniform, varying or attribute cannot have an initialiser")
            }
            ast::InitializerData::Simple(value) => {
                let value = self.expression(value)?;
                let is_sized_now = ty.length == UNSIZED && value.ty.length.is_some();
                let length = if is_sized_now { value.ty.length } else { ty.length };
                self.coerce(value, Type { length, ..ty })
            }
            _ => span.refuse("GLSL ES has no `{ }` initialisers: write `float[](1.0, 2.0)`"),
        }
    }
}
