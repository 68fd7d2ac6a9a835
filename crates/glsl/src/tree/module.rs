//! One stage's shader, as every pass sees it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    Action, Builtin, ByFunction, ByVariable, Element, Expr, Function, FunctionId, Handle, Op,
    Origin, Precision, Stage, Statement, Storage, Struct, Type, Variable, VariableId, names,
    visit_expressions,
};
use crate::problem::{Note, Problem};
use crate::source::{Sources, Span};

/// One stage's shader, with its names resolved and its types checked.
#[derive(Clone)]
pub struct Module {
    /// Which kind of shader it is.
    pub stage: Stage,
    /// The files that its spans point into.
    pub sources: Sources,
    /// Every variable, parameter, field and function's result.
    pub variables: ByVariable<Variable>,
    /// By the number in [`Element::Struct`].
    pub structs: Vec<Struct>,
    /// Every function but the built-in ones.
    pub functions: ByFunction<Function>,
    /// The file's top level, in order. Structs and helper functions are not listed: they go before it.
    pub globals: Vec<Statement>,
    /// The entry point.
    pub main: FunctionId,
    /// The `main` of the source. Passes wrap it in another, to run code before and after it.
    pub written_main: FunctionId,
    /// For arithmetic that takes a precision from nothing around it.
    pub default_float: Precision,
    /// Helper functions already read, by file and macros.
    pub(crate) helpers: HashMap<String, Vec<FunctionId>>,
    /// The names in its `${name}`s.
    pub placeholders: BTreeSet<String>,
    /// The numbers of each uniform's initialiser. The text that is written has none, so the host must
    /// set them.
    pub initial_values: BTreeMap<VariableId, Vec<f64>>,
    /// What its author should be told.
    pub notes: Vec<Note>,
}

impl Module {
    /// An empty one, for the front end to fill.
    pub fn new(stage: Stage) -> Self {
        Self {
            stage,
            sources: Sources::default(),
            variables: ByVariable::default(),
            structs: Vec::new(),
            functions: ByFunction::default(),
            globals: Vec::new(),
            main: FunctionId::at(0),
            written_main: FunctionId::at(0),
            default_float: Precision::High,
            helpers: HashMap::new(),
            placeholders: BTreeSet::new(),
            initial_values: BTreeMap::new(),
            notes: Vec::new(),
        }
    }

    /// Adds to [`Self::notes`].
    pub fn note(&mut self, problem: Problem, span: Span, message: impl Into<String>) {
        self.notes.push(Note { problem, span, message: message.into() });
    }

    /// Adds a variable of a pass's own, under a name that no other has.
    pub(crate) fn add_helper_variable(
        &mut self,
        purpose: &str,
        ty: Type,
        storage: Storage,
        span: Span,
    ) -> VariableId {
        let id = self.variables.next_id();
        let name = names::numbered(purpose, id);
        self.variables.push(Variable {
            output_name: name.clone(),
            name,
            ty,
            precision: ty.element.precision_class().map(|_| Precision::High),
            storage,
            origin: Origin::Helper,
            span,
            is_invariant: false,
            value: None,
        });
        id
    }

    /// A new global of a pass's own. GLSL has no recursion, so a global can hold any temporary
    /// value, and needs no statement near its use to declare it.
    pub(crate) fn add_helper_global(
        &mut self,
        purpose: &str,
        ty: Type,
        storage: Storage,
        span: Span,
    ) -> Expr {
        let id = self.add_helper_variable(purpose, ty, storage, span);
        self.globals.push(Action::Declare(id, None).at(span));
        self.read(id, span)
    }

    /// A new uniform of a pass's own, which a host knows by its name.
    pub fn add_helper_uniform(&mut self, name: &str, ty: Type, span: Span) -> Expr {
        let uniform = self.add_helper_global(name, ty, Storage::Uniform, span);
        if let Some(variable) = self.variables.iter_mut().last() {
            (variable.name, variable.output_name) = (name.into(), name.into());
        }
        uniform
    }

    /// Adds a function of a pass's own. `body` is given its parameters.
    pub(crate) fn add_helper_function(
        &mut self,
        name: &str,
        result: Type,
        parameters: &[(Storage, Type)],
        body: impl FnOnce(&mut Self, &[Expr]) -> Vec<Statement>,
    ) -> FunctionId {
        let span = self.signature(self.written_main).span;
        let result = self.add_helper_variable(name, result, Storage::Local, span);
        let declare = |&(storage, ty)| self.add_helper_variable("operand", ty, storage, span);
        let parameters: Vec<_> = parameters.iter().map(declare).collect();
        let operands: Vec<_> = parameters.iter().map(|&id| self.read(id, span)).collect();
        let body = Some(body(self, &operands));
        self.functions.push(Function { result, parameters, body })
    }

    /// The helper function with this key, which `make` adds when it is first asked for.
    pub(crate) fn shared_helper(
        &mut self,
        key: String,
        make: impl FnOnce(&mut Self) -> FunctionId,
    ) -> FunctionId {
        if let Some(known) = self.helpers.get(&key) {
            return known[0];
        }
        let id = make(self);
        self.helpers.insert(key, vec![id]);
        id
    }

    /// The variable, as an expression.
    pub fn read(&self, id: VariableId, span: Span) -> Expr {
        let Variable { ty, storage, precision, .. } = self.variables[id];
        let is_constant = storage == Storage::Const;
        Expr { is_constant, precision, ..Expr::new(Op::Variable(id), Vec::new(), ty, span) }
    }

    pub(crate) fn call(&self, function: FunctionId, arguments: Vec<Expr>, span: Span) -> Expr {
        let Variable { ty, precision, .. } = *self.signature(function);
        Expr { precision, ..Expr::new(Op::Call(function), arguments, ty, span) }
    }

    /// A function's name and result.
    pub fn signature(&self, function: FunctionId) -> &Variable {
        &self.variables[self.functions[function].result]
    }

    /// Where the user's code starts running: `main`, or the last function if a host wraps it.
    pub fn entry_span(&self) -> Span {
        let mut own = self.functions.ids().chain([self.written_main]).map(|id| self.signature(id));
        own.rfind(|function| function.origin == Origin::User)
            .unwrap_or(self.signature(self.written_main))
            .span
    }

    /// Where the user's own code first names a variable, or else that code's entry point.
    pub fn first_use(&self, id: VariableId) -> Span {
        let is_users = |function: &FunctionId| self.signature(*function).origin == Origin::User;
        let bodies = self.functions.ids().filter(is_users).map(|function| self.body(function));
        let mut first = None;
        for block in [&self.globals[..]].into_iter().chain(bodies) {
            visit_expressions(block, &mut |expr| {
                if expr.op == Op::Variable(id) {
                    first.get_or_insert(expr.span);
                }
            });
        }
        first.unwrap_or_else(|| self.entry_span())
    }

    /// Empty if it has none.
    pub fn body(&self, function: FunctionId) -> &[Statement] {
        self.functions[function].body.as_deref().unwrap_or_default()
    }

    /// The top level, then every function's body.
    pub fn blocks(&self) -> impl Iterator<Item = &[Statement]> {
        std::iter::once(&self.globals[..]).chain(self.functions.ids().map(|id| self.body(id)))
    }

    /// In the order of their declarations.
    pub fn global_variables(&self) -> impl Iterator<Item = (VariableId, &Variable)> {
        self.globals.iter().filter_map(|statement| match statement.action {
            Action::Declare(id, _) => Some((id, &self.variables[id])),
            _ => None,
        })
    }

    /// The same, of one storage.
    pub fn globals_in(&self, storage: Storage) -> impl Iterator<Item = (VariableId, &Variable)> {
        self.global_variables().filter(move |(_, variable)| variable.storage == storage)
    }

    /// One of the `gl_` variables, if this stage has it.
    pub fn language_variable(&self, name: &str) -> Option<VariableId> {
        let mut all = self.variables.entries();
        all.find(|(_, it)| it.origin == Origin::Language && it.name == name).map(|(id, _)| id)
    }

    /// Whether an expression itself writes to its operand number `at`.
    pub fn writes(&self, expr: &Expr, at: usize) -> bool {
        match expr.op {
            Op::Assign(_) | Op::Step { .. } => at == 0,
            Op::Builtin(Builtin::Modf) => at == 1,
            Op::Call(id) => {
                self.variables[self.functions[id].parameters[at]].storage.is_written_by_callee()
            }
            _ => false,
        }
    }

    /// The operands that an expression itself writes to.
    pub fn targets<'a>(&'a self, expr: &'a Expr) -> impl Iterator<Item = &'a Expr> {
        (0..expr.operands.len()).filter(|&at| self.writes(expr, at)).map(|at| &expr.operands[at])
    }

    /// Whether it is an array, or a struct with one inside. ES 1.00 has no such values.
    pub(crate) fn holds_array(&self, ty: Type) -> bool {
        ty.length.is_some()
            || matches!(ty.element, Element::Struct(id) if self.structs[id].holds_array)
    }

    /// The numbers in a value of this type.
    pub fn components(&self, ty: Type) -> usize {
        let each = match ty.element {
            Element::Struct(id) => self.structs[id].components,
            _ => ty.components(),
        };
        each.saturating_mul(ty.length.unwrap_or(1))
    }

    /// How many of a struct's numbers come before `field`.
    pub(crate) fn field_offset(&self, structure: usize, field: VariableId) -> usize {
        let before = self.structs[structure].fields.iter().take_while(|&&other| other != field);
        before.map(|&other| self.components(self.variables[other].ty)).sum()
    }

    /// A type as its author would write it.
    pub fn describe(&self, ty: Type) -> String {
        let element = match ty.element {
            Element::Struct(id) => self.structs[id].name.to_string(),
            other => other.to_string(),
        };
        ty.length.map_or(element.clone(), |length| format!("{element}[{length}]"))
    }
}
