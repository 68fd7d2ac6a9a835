//! Calls of constructors, the shader's own functions and built-in ones.

use super::Analyser;
use super::types::UNSIZED;
use crate::problem::Problem;
use crate::source::{Fallible, Span};
use crate::tree::{Builtin, Element, Expr, Extension, FunctionId, Op, Origin, Stage, Type};

fn types_of(arguments: &[Expr]) -> Vec<Type> {
    arguments.iter().map(|argument| argument.ty).collect()
}

impl Analyser<'_> {
    pub(super) fn call(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Fallible<Expr> {
        match self.type_named(name) {
            Some(element) => self.construct(element.into(), arguments, span),
            None => self.call_named(name, arguments, span),
        }
    }

    pub(super) fn array_length(&mut self, operands: &[Expr], span: Span) -> Fallible<Expr> {
        let [Expr { ty: Type { length: Some(length), .. }, .. }] = *operands else {
            return span.refuse("only an array has `.length()`");
        };
        self.module.note(Problem::NewerSyntax, span, "GLSL ES 1.00 has no `.length()`");
        Ok(Expr::literal(length as f64, Type::INT, span))
    }

    pub(super) fn construct(
        &mut self,
        mut ty: Type,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Fallible<Expr> {
        if ty.length == UNSIZED {
            ty.length = Some(arguments.len().max(1));
        }
        let is_valid = if let Some(length) = ty.length {
            for argument in &mut arguments {
                *argument = self.coerce(argument.take(), ty.element.into())?;
            }
            arguments.len() == length && ty.is_value() && ty.element != Element::Void
        } else if let Element::Struct(id) = ty.element {
            let fields = self.module.structs[id].fields.clone();
            for (argument, &field) in arguments.iter_mut().zip(&fields) {
                *argument = self.coerce(argument.take(), self.module.variables[field].ty)?;
            }
            arguments.len() == fields.len()
        } else {
            fills(ty, &types_of(&arguments))
        };
        if !is_valid {
            return self.mismatch(&self.module.describe(ty), &arguments, span);
        }
        Ok(Expr::new(Op::Construct, arguments, ty, span))
    }

    fn call_named(&mut self, name: &str, mut arguments: Vec<Expr>, span: Span) -> Fallible<Expr> {
        let written = types_of(&arguments);
        if let Some(call) = self.call_exactly(name, &mut arguments, span)? {
            let samplers = call.operands.iter().filter(|it| it.ty.element == Element::Sampler2D);
            self.flat_samplers
                .extend(samplers.filter(|_| name != "textureSize").filter_map(Expr::root));
            return Ok(call);
        }
        if let Some(call) = self.call_with_cube(name, &arguments, span)? {
            return Ok(call);
        }
        let takes = |parameter: Type, argument: &Type| {
            parameter == *argument
                || argument.is_integer() && parameter == Type::floats(argument.size())
        };
        let nearly = self.overloads(name).find(|&id| {
            self.parameter_types(id).count() == written.len()
                && self
                    .parameter_types(id)
                    .zip(&written)
                    .all(|(parameter, argument)| takes(parameter, argument))
        });
        if let Some(id) = nearly {
            return self.call_own(id, arguments, span);
        }
        let is_known = self.overloads(name).next().is_some() || name.parse::<Builtin>().is_ok();
        let mismatch = self.mismatch(name, &arguments, span);
        arguments.iter_mut().for_each(|argument| self.promote(argument));
        match self.call_exactly(name, &mut arguments, span)? {
            Some(call) => Ok(call),
            None if is_known => mismatch,
            None => span
                .refuse(format!("`{name}` is not a function of GLSL ES, nor one declared above")),
        }
    }

    /// A host's channel is a cube map if that is how the shader first uses it.
    fn call_with_cube(
        &mut self,
        name: &str,
        arguments: &[Expr],
        span: Span,
    ) -> Fallible<Option<Expr>> {
        for (at, argument) in arguments.iter().enumerate() {
            if let Op::Variable(id) = argument.op
                && argument.ty == Element::Sampler2D.into()
                && self.module.variables[id].origin == Origin::Host
                && !self.flat_samplers.contains(&id)
            {
                let mut retyped = arguments.to_vec();
                retyped[at].ty = Element::SamplerCube.into();
                if let Some(call) = self.call_exactly(name, &mut retyped, span)? {
                    self.module.variables[id].ty = Element::SamplerCube.into();
                    return Ok(Some(call));
                }
            }
        }
        Ok(None)
    }

    /// The shader's own functions come first, so an older one may define `round` or `inverse`.
    fn call_exactly(
        &mut self,
        name: &str,
        arguments: &mut Vec<Expr>,
        span: Span,
    ) -> Fallible<Option<Expr>> {
        if let Some(id) = self.function(name, &types_of(arguments)) {
            return self.call_own(id, std::mem::take(arguments), span).map(Some);
        }
        name.parse().map_or(Ok(None), |builtin| self.call_builtin(builtin, arguments, span))
    }

    fn call_own(
        &mut self,
        function: FunctionId,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Fallible<Expr> {
        for (argument, ty) in
            arguments.iter_mut().zip(self.parameter_types(function).collect::<Vec<_>>())
        {
            *argument = self.coerce(argument.take(), ty)?;
        }
        let call = self.module.call(function, arguments, span);
        self.module.targets(&call).try_for_each(|target| self.require_writable(target))?;
        Ok(call)
    }

    fn call_builtin(
        &mut self,
        builtin: Builtin,
        arguments: &mut Vec<Expr>,
        span: Span,
    ) -> Fallible<Option<Expr>> {
        let Some(ty) = builtin.result_type(&types_of(arguments)) else { return Ok(None) };
        if self.module.stage == Stage::Vertex && builtin.extension() == Some(Extension::Derivatives)
        {
            return span.refuse(format!("only a fragment shader has `{builtin}`"));
        }
        let call = Expr::new(Op::Builtin(builtin), std::mem::take(arguments), ty, span);
        self.module.targets(&call).try_for_each(|target| self.require_writable(target))?;
        Ok(Some(call))
    }
}

/// Whether the arguments fill a scalar, vector or matrix, with none wholly left over.
fn fills(ty: Type, arguments: &[Type]) -> bool {
    let Some((last, others)) = arguments.split_last() else { return false };
    let before: usize = others.iter().map(|argument| argument.components()).sum();
    let spreads =
        others.is_empty() && (last.components() == 1 || last.is_matrix() && ty.is_matrix());
    arguments.iter().chain([&ty]).all(|ty| ty.scalar().is_some())
        && (spreads || before < ty.components() && before + last.components() >= ty.components())
}
