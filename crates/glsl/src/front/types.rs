//! Type names, array sizes and structs.

use std::collections::HashSet;

use super::declarations::Specifier;
use super::preprocess::Token;
use super::{Analyser, Symbol, syntax};
use crate::limits;
use crate::source::{Fallible, Span};
use crate::tree::{Element, Expr, Storage, Struct, Type, constant, names};

/// The length of `[]`, until an initialiser gives the real one.
pub const UNSIZED: Option<usize> = Some(0);
pub const NO_ARRAYS_OF_ARRAYS: &str = "GLSL ES 1.00 and 3.00 have no arrays of arrays";

impl Analyser<'_> {
    pub(super) fn type_specifier(&mut self, written: &syntax::Specifier) -> Fallible<Type> {
        let element = match &written.element {
            syntax::Element::Named(name) => self.element(name)?,
            syntax::Element::Struct(name, lines) => self.structure(*name, lines, written.span)?,
        };
        self.with_length(element.into(), &written.brackets)
    }

    pub(super) fn element(&self, name: &Token) -> Fallible<Element> {
        let Token { text, span, .. } = name;
        self.type_named(text).ok_or_else(|| {
            span.fault(match text.contains("sampler") {
                true => format!("OpenGL ES 2.0 has no textures for a `{text}`"),
                false => format!("`{text}` is not a type of GLSL ES, nor a struct declared above"),
            })
        })
    }

    /// An older shader may have given the name of a newer type to something of its own.
    pub(super) fn type_named(&self, name: &str) -> Option<Element> {
        let language =
            name.parse().ok().filter(|it: &Element| !it.is_newer() || !self.declares(name));
        language.or_else(|| {
            self.scopes.all(name).find_map(|symbol| match symbol {
                Symbol::Struct(id) => Some(Element::Struct(id)),
                _ => None,
            })
        })
    }

    pub(super) fn with_length(
        &mut self,
        ty: Type,
        brackets: &Option<syntax::Brackets>,
    ) -> Fallible<Type> {
        let Some(syntax::Brackets { size, span }) = brackets else { return Ok(ty) };
        if ty.length.is_some() {
            return span.refuse(NO_ARRAYS_OF_ARRAYS);
        }
        let size = size.as_ref().map(|size| self.expression(size)).transpose()?;
        self.array_of(ty.element, size, *span)
    }

    pub(super) fn array_of(
        &self,
        element: Element,
        size: Option<Expr>,
        span: Span,
    ) -> Fallible<Type> {
        let Some(size) = size else { return Ok(Type { element, length: UNSIZED }) };
        match constant::scalar(self.module, &size) {
            Some(length) if size.ty.is_integer() && length >= 1.0 => {
                Ok(Type { element, length: Some(length as usize) })
            }
            _ => span.refuse("an array's size must be a constant integer above 0"),
        }
    }

    fn structure(
        &mut self,
        name: Option<&Token>,
        lines: &[syntax::Variables],
        span: Span,
    ) -> Fallible<Element> {
        let (mut fields, mut seen, mut components, mut depth) = (Vec::new(), HashSet::new(), 0, 1);
        for line in lines {
            let specifier = self.specifier(&line.specifier)?;
            if let Element::Struct(inner) = specifier.ty.element {
                depth = depth.max(self.module.structs[inner].depth + 1);
            }
            for field in &line.declarators {
                let ty = self.with_length(specifier.ty, &field.brackets)?;
                if ty.element == Element::Void || !seen.insert(&field.name.text) {
                    return field.name.span.refuse("a field needs a type and a name of its own");
                }
                fields.push(self.add_variable(
                    Specifier { ty, ..specifier },
                    Storage::Local,
                    &field.name.text,
                    field.name.span,
                )?);
                components += self.module.components(ty);
                if fields.len() > limits::MEMBERS {
                    return span
                        .refuse(format!("the struct has more than {} fields", limits::MEMBERS));
                }
            }
        }
        if depth > limits::NESTED_DEFINITIONS || fields.is_empty() {
            return span.refuse(format!(
                "a struct needs a field, and may nest {} deep at most",
                limits::NESTED_DEFINITIONS
            ));
        }
        let id = self.module.structs.len();
        let (name, output_name) = match name {
            Some(name) => {
                self.bind(&name.text, Symbol::Struct(id), span)?;
                // Every struct is written at the top of the output, where a local name could clash.
                let is_local = self.returns.is_some();
                let output_name =
                    if is_local { names::numbered("struct", id) } else { names::user(&name.text) };
                (name.text.clone(), output_name)
            }
            None => ("struct".into(), names::numbered("struct", id)),
        };
        let holds_array =
            fields.iter().any(|&id| self.module.holds_array(self.module.variables[id].ty));
        let origin = self.origin;
        self.module.structs.push(Struct {
            name,
            output_name,
            fields,
            components,
            depth,
            holds_array,
            origin,
            span,
        });
        Ok(Element::Struct(id))
    }
}
