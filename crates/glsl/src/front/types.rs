//! Type names, array sizes and structs.

use std::collections::HashSet;

use glsl_lang::ast;

use super::declarations::Specifier;
use super::{Analyser, Symbol, span_of};
use crate::limits;
use crate::source::Fallible;
use crate::tree::{Element, Scalar, Storage, Struct, Type, constant, names};

/// The length of `[]`, until an initialiser gives the real one.
pub const UNSIZED: Option<usize> = Some(0);

impl Analyser<'_> {
    pub(super) fn type_specifier(&mut self, ty: &ast::TypeSpecifier) -> Fallible<Type> {
        use ast::TypeSpecifierNonArrayData as Name;
        let element = match &*ty.ty {
            Name::Bool => Element::Vector(Scalar::Bool, 1),
            Name::BVec2 => Element::Vector(Scalar::Bool, 2),
            Name::BVec3 => Element::Vector(Scalar::Bool, 3),
            Name::BVec4 => Element::Vector(Scalar::Bool, 4),
            Name::Int => Element::Vector(Scalar::Int, 1),
            Name::IVec2 => Element::Vector(Scalar::Int, 2),
            Name::IVec3 => Element::Vector(Scalar::Int, 3),
            Name::IVec4 => Element::Vector(Scalar::Int, 4),
            Name::Float => Element::Vector(Scalar::Float, 1),
            Name::Vec2 => Element::Vector(Scalar::Float, 2),
            Name::Vec3 => Element::Vector(Scalar::Float, 3),
            Name::Vec4 => Element::Vector(Scalar::Float, 4),
            Name::UInt => Element::Vector(Scalar::Uint, 1),
            Name::UVec2 => Element::Vector(Scalar::Uint, 2),
            Name::UVec3 => Element::Vector(Scalar::Uint, 3),
            Name::UVec4 => Element::Vector(Scalar::Uint, 4),
            Name::Mat2 => Element::Matrix(2, 2),
            Name::Mat23 => Element::Matrix(2, 3),
            Name::Mat24 => Element::Matrix(2, 4),
            Name::Mat32 => Element::Matrix(3, 2),
            Name::Mat3 => Element::Matrix(3, 3),
            Name::Mat34 => Element::Matrix(3, 4),
            Name::Mat42 => Element::Matrix(4, 2),
            Name::Mat43 => Element::Matrix(4, 3),
            Name::Mat4 => Element::Matrix(4, 4),
            Name::Sampler2D => Element::Sampler2D,
            Name::SamplerCube => Element::SamplerCube,
            Name::Struct(definition) => self.structure(definition)?,
            Name::TypeName(name) => self.struct_named(&name.0).ok_or_else(|| {
                span_of(name).fault(match name.0.contains("sampler") {
                    true => format!("OpenGL ES 2.0 has no textures for a `{}`", name.0),
                    false => format!(
                        "`{}` is not a type of GLSL ES, nor a struct declared above",
                        name.0
                    ),
                })
            })?,
            _ => Element::Void,
        };
        self.with_length(element.into(), ty.array_specifier.as_ref())
    }

    pub(super) fn struct_named(&self, name: &str) -> Option<Element> {
        self.scopes.all(name).find_map(|symbol| match symbol {
            Symbol::Struct(id) => Some(Element::Struct(id)),
            _ => None,
        })
    }

    pub(super) fn with_length(
        &mut self,
        ty: Type,
        array: Option<&ast::ArraySpecifier>,
    ) -> Fallible<Type> {
        let Some(array) = array else { return Ok(ty) };
        let span = span_of(array);
        let ([dimension], None) = (&array.dimensions[..], ty.length) else {
            return span.refuse("GLSL ES 1.00 and 3.00 have no arrays of arrays");
        };
        let ast::ArraySpecifierDimensionData::ExplicitlySized(size) = &**dimension else {
            return Ok(Type { length: UNSIZED, ..ty });
        };
        let size = self.expression(size)?;
        match constant::scalar(self.module, &size) {
            Some(length) if size.ty.is_integer() && length >= 1.0 => {
                Ok(Type { length: Some(length as usize), ..ty })
            }
            _ => span.refuse("an array's size must be a constant integer above 0"),
        }
    }

    fn structure(&mut self, definition: &ast::StructSpecifier) -> Fallible<Element> {
        let span = span_of(definition);
        let (mut fields, mut seen, mut components, mut depth) = (Vec::new(), HashSet::new(), 0, 1);
        for line in &definition.fields {
            let specifier = self.specifier(line.qualifier.as_ref(), &line.ty)?;
            if let Element::Struct(inner) = specifier.ty.element {
                depth = depth.max(self.module.structs[inner].depth + 1);
            }
            for field in &line.identifiers {
                let ty = self.with_length(specifier.ty, field.array_spec.as_ref())?;
                if ty.element == Element::Void || !seen.insert(&field.ident.0) {
                    return span_of(field).refuse("a field needs a type and a name of its own");
                }
                fields.push(self.add_variable(
                    Specifier { ty, ..specifier },
                    Storage::Local,
                    &field.ident.0,
                    span_of(field),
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
        let (name, output_name) = match &definition.name {
            Some(name) => {
                self.bind(&name.0, Symbol::Struct(id), span)?;
                // Every struct is written at the top of the output, where a local name could clash.
                let is_local = self.returns.is_some();
                let output_name =
                    if is_local { names::numbered("struct", id) } else { names::user(&name.0) };
                (name.0.clone(), output_name)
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
