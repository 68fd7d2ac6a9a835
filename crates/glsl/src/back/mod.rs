//! The back end: writes a lowered module as standalone GLSL ES 1.00. The order of its arithmetic
//! is never changed.

mod shader;

use std::collections::HashSet;
use std::fmt::{Display, Write};

pub use shader::Shader;

use super::source::Span;
use super::tree::{
    Action, Binding, Element, Expr, FunctionId, Loop, LoopForm, Module, Op, Operator, Origin,
    Precision, Scalar, Stage, Statement, Storage, Struct, Type, Usage, VariableId, named_variables,
    visit_expressions,
};
use super::valid;

/// `is_portable` adds a fallback to mediump, for text that will meet devices we have not asked.
pub fn emit(module: Module, is_portable: bool) -> Shader {
    let mut emitter = Emitter { module: &module, text: String::new(), marks: Vec::new(), depth: 0 };
    emitter.header(is_portable);
    for structure in module.structs.iter().filter(|it| it.origin != Origin::Language) {
        emitter.structure(structure);
    }
    // What passes have added comes first, since anything may use it. So do the inputs that it reads.
    let helpers = called_helpers(&module);
    let read: HashSet<_> =
        helpers.iter().flat_map(|&id| named_variables(module.body(id))).collect();
    let is_early =
        |id: VariableId| module.variables[id].origin == Origin::Helper || read.contains(&id);
    let (added, own): (Vec<_>, Vec<_>) = module.globals.iter().partition(
        |statement| matches!(statement.action, Action::Declare(id, None) if is_early(id)),
    );
    added.into_iter().for_each(|statement| emitter.line(statement));
    helpers.into_iter().for_each(|id| emitter.definition(id));
    own.into_iter().for_each(|statement| emitter.line(statement));
    let Emitter { text, marks, .. } = emitter;
    Shader::new(text, marks, module.sources)
}

/// The helper functions that the rest of the text needs, each after those that it calls.
fn called_helpers(module: &Module) -> Vec<FunctionId> {
    let is_helper = |id| module.signature(id).origin == Origin::Helper && id != module.main;
    let (mut order, mut is_called) = (Usage::of(module).order, module.functions.each(false));
    for &id in order.iter().rev() {
        if is_called[id] || !is_helper(id) {
            visit_expressions(module.body(id), &mut |expr| {
                if let Op::Call(callee) = expr.op {
                    is_called[callee] = true;
                }
            });
        }
    }
    order.retain(|&id| is_called[id] && is_helper(id));
    order
}

struct Emitter<'a> {
    module: &'a Module,
    text: String,
    marks: Vec<(usize, Span)>,
    depth: usize,
}

impl Emitter<'_> {
    fn put(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn show(&mut self, value: impl Display) {
        write!(self.text, "{value}").expect("a String takes any text");
    }

    fn mark(&mut self, span: Span) {
        self.marks.push((self.text.len(), span));
    }

    fn new_line(&mut self) {
        self.put("\n");
        (0..self.depth).for_each(|_| self.put("    "));
    }

    /// Any default would do, since a declaration that differs from it says so.
    fn default_int(&self) -> Precision {
        if self.module.stage == Stage::Vertex {
            Precision::High
        } else {
            self.module.default_float.max(Precision::Medium)
        }
    }

    fn header(&mut self, is_portable: bool) {
        self.put("#version 100\n");
        for extension in valid::extensions(self.module).keys() {
            self.show(format_args!("#extension {extension} : require\n"));
        }
        if is_portable && self.module.stage == Stage::Fragment {
            self.put("#ifndef GL_FRAGMENT_PRECISION_HIGH\n#define highp mediump\n#endif\n");
        }
        let (float, int) = (self.module.default_float, self.default_int());
        self.show(format_args!("precision {float} float;\nprecision {int} int;\n"));
        for variable in self.module.variables.iter() {
            if variable.origin == Origin::Language && variable.is_invariant {
                self.show(format_args!("invariant {};\n", variable.name));
            }
        }
    }

    fn element(&mut self, element: Element) {
        match element {
            Element::Struct(id) => self.put(&self.module.structs[id].output_name),
            other => self.show(other),
        }
    }

    fn declarator(&mut self, id: VariableId) {
        let variable = &self.module.variables[id];
        self.mark(variable.span);
        if variable.is_invariant && variable.storage == Storage::Varying {
            self.put("invariant ");
        }
        self.put(match variable.storage {
            Storage::Global | Storage::Local | Storage::In => "",
            Storage::Const => "const ",
            Storage::Uniform => "uniform ",
            Storage::Varying => "varying ",
            Storage::Attribute => "attribute ",
            Storage::Out | Storage::Output(_) => "out ",
            Storage::InOut => "inout ",
        });
        let default = Type::from(variable.ty.element).scalar().map(|scalar| match scalar {
            Scalar::Int => self.default_int(),
            _ => self.module.default_float,
        });
        if let Some(precision) = variable.precision.filter(|&precision| Some(precision) != default)
        {
            self.show(format_args!("{precision} "));
        }
        self.element(variable.ty.element);
        self.show(format_args!(" {}", variable.output_name));
        if let Some(length) = variable.ty.length {
            self.show(format_args!("[{length}]"));
        }
    }

    fn prototype(&mut self, id: FunctionId) {
        let function = &self.module.functions[id];
        self.declarator(function.result);
        self.put("(");
        for (at, &parameter) in function.parameters.iter().enumerate() {
            self.put(if at > 0 { ", " } else { "" });
            self.declarator(parameter);
        }
        self.put(")");
    }

    fn definition(&mut self, id: FunctionId) {
        self.put("\n");
        self.prototype(id);
        self.put(" ");
        self.block(self.module.body(id));
        self.put("\n");
    }

    fn line(&mut self, statement: &Statement) {
        self.statement(statement);
        if !matches!(statement.action, Action::Definition(_)) {
            self.put("\n");
        }
    }

    fn open(&mut self, statements: &[Statement]) {
        self.put("{");
        self.depth += 1;
        for statement in statements {
            self.new_line();
            self.statement(statement);
        }
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.new_line();
        self.put("}");
    }

    fn block(&mut self, statements: &[Statement]) {
        self.open(statements);
        self.close();
    }

    fn statement(&mut self, statement: &Statement) {
        self.mark(statement.span);
        match &statement.action {
            Action::Definition(id) => return self.definition(*id),
            Action::Block(body) => return self.block(body),
            Action::Loop(repeat) => return self.repeat(repeat),
            Action::If(test, yes, no) => {
                self.enclosed("if (", Some(test), ") ");
                self.block(yes);
                self.put(if no.is_empty() { "" } else { " else " });
                return match &no[..] {
                    [] => {}
                    [chained @ Statement { action: Action::If(..), .. }] => self.statement(chained),
                    _ => self.block(no),
                };
            }
            Action::Switch(..) | Action::Case(_) => {
                unreachable!("the validator refuses a `switch`")
            }
            Action::Prototype(id) => self.prototype(*id),
            Action::Declare(id, value) => {
                self.declarator(*id);
                if let Some(value) = value {
                    self.put(" = ");
                    self.expr(value, Binding::Assignment);
                }
            }
            Action::Evaluate(expr) => self.expr(expr, Binding::Comma),
            Action::Return(None) => self.put("return"),
            Action::Return(value) => self.enclosed("return ", value.as_ref(), ""),
            Action::Jump(jump) => self.show(jump),
        }
        self.put(";");
    }

    fn structure(&mut self, structure: &Struct) {
        self.mark(structure.span);
        self.show(format_args!("struct {} ", structure.output_name));
        self.open(&[]);
        for &field in &structure.fields {
            self.new_line();
            self.declarator(field);
            self.put(";");
        }
        self.close();
        self.put(";\n");
    }

    fn repeat(&mut self, repeat: &Loop) {
        let Loop { form, setup, condition, step, body } = repeat;
        let is_enclosed = setup.len() > usize::from(*form == LoopForm::For);
        if is_enclosed {
            self.open(setup);
            self.new_line();
        }
        match form {
            LoopForm::For => {
                self.put("for (");
                match &setup[..] {
                    [only] => self.statement(only),
                    _ => self.put(";"),
                }
                self.enclosed(" ", condition.as_ref(), ";");
                self.enclosed(" ", step.as_ref(), ") ");
            }
            LoopForm::While => self.enclosed("while (", condition.as_ref(), ") "),
            LoopForm::DoWhile => self.put("do "),
        }
        self.block(body);
        if *form == LoopForm::DoWhile {
            self.enclosed(" while (", condition.as_ref(), ");");
        }
        if is_enclosed {
            self.close();
        }
    }

    fn enclosed(&mut self, before: &str, expr: Option<&Expr>, after: &str) {
        self.put(before);
        if let Some(expr) = expr {
            self.expr(expr, Binding::Comma);
        }
        self.put(after);
    }

    /// Brackets the expression if it binds more loosely than its place demands.
    fn expr(&mut self, expr: &Expr, least: Binding) {
        let own = expr.op.binding();
        if own < least {
            return self.enclosed("(", Some(expr), ")");
        }
        self.mark(expr.span);
        self.before_operands(expr);
        for (at, operand) in expr.operands.iter().enumerate() {
            let least = self.before_operand(expr, own, at);
            self.expr(operand, least);
        }
        self.after_operands(expr);
    }

    #[inline(never)]
    fn before_operands(&mut self, expr: &Expr) {
        match expr.op {
            Op::Literal(value) if expr.ty == Type::BOOL => self.show(value != 0.0),
            // Its magnitude is no int, so it has no literal.
            Op::Literal(value) if expr.ty == Type::INT && value == f64::from(i32::MIN) => {
                self.put("(-2147483647 - 1)")
            }
            Op::Literal(value) if expr.ty == Type::INT => self.show(value as i32),
            Op::Literal(value) => self.show(format_args!("{:?}", value as f32)),
            Op::Variable(id) => self.put(&self.module.variables[id].output_name),
            Op::Negate => self.put("-"),
            Op::Not => self.put("!"),
            Op::Step { by, is_postfix: false } => self.put(&by.symbol().repeat(2)),
            Op::Builtin(builtin) => self.show(format_args!("{builtin}(")),
            Op::Call(id) => self.show(format_args!("{}(", self.module.signature(id).output_name)),
            Op::Construct => {
                self.element(expr.ty.element);
                self.put("(");
            }
            _ => {}
        }
    }

    /// Returns how tightly that operand must bind.
    #[inline(never)]
    fn before_operand(&mut self, expr: &Expr, own: Binding, at: usize) -> Binding {
        let (separator, least) = match (expr.op, at) {
            (Op::Construct | Op::Builtin(_) | Op::Call(_), 0) => ("", Binding::Assignment),
            (Op::Construct | Op::Builtin(_) | Op::Call(_) | Op::Binary(Operator::Comma), 1..) => {
                (", ", Binding::Assignment)
            }
            (Op::Binary(_), 0) => ("", own),
            (Op::Binary(operator), _) => {
                self.show(format_args!(" {}", operator.symbol()));
                (" ", if expr.operands[1].op.binding() > own { own } else { Binding::Postfix })
            }
            (Op::Assign(operator), 1) => {
                self.show(format_args!(" {}", operator.map_or("", Operator::symbol)));
                ("= ", Binding::Assignment)
            }
            (Op::Select, 0) => ("", Binding::Or),
            (Op::Select, 1) => (" ? ", Binding::Or),
            (Op::Select, _) => (" : ", Binding::Selection),
            (Op::Index, 1) => ("[", Binding::Comma),
            _ => ("", Binding::Postfix),
        };
        self.put(separator);
        least
    }

    #[inline(never)]
    fn after_operands(&mut self, expr: &Expr) {
        match expr.op {
            Op::Construct | Op::Builtin(_) | Op::Call(_) => self.put(")"),
            Op::Index => self.put("]"),
            Op::Step { by, is_postfix: true } => self.put(&by.symbol().repeat(2)),
            Op::Field(id) => self.show(format_args!(".{}", self.module.variables[id].output_name)),
            Op::Swizzle(lanes) => {
                self.put(".");
                self.text.extend(
                    lanes[..expr.ty.components()]
                        .iter()
                        .map(|&lane| ['x', 'y', 'z', 'w'][usize::from(lane)]),
                );
            }
            _ => {}
        }
    }
}
