//! Random functions, their variables and their calls. `main` is one of them.

use std::rc::Rc;

use glam::Vec4;

use super::expressions::{Expression, combined, swizzle, swizzled, wrapped};
use super::statements::{Declaration, Flow, Statement, braced, sequence, simple, store};
use super::{Access, Array, Generator, LENGTH, Machine, PAIR, Run, Style, Variable, type_name};

#[derive(Clone)]
pub struct Function {
    name: String,
    /// The width and the slot of each parameter.
    parameters: Vec<(usize, usize)>,
    /// The first slot of a last parameter that is a `Pair`.
    pair: Option<usize>,
    /// 0 for one that gives nothing. Its first parameter is then `inout` or `out`.
    returns: usize,
    cost: i32,
    run: Run<Flow>,
}

impl Generator<'_, '_> {
    /// Whatever its precision, a variable holds the numbers of any style but the wide one.
    fn precision(&mut self) -> &'static str {
        if self.style != Style::Wide && self.s.once_in(4) { "mediump " } else { "" }
    }

    fn local(&mut self, width: usize) -> Declaration {
        let (name, precision) = (self.new_name('v'), self.precision());
        let input = self.place(|access| access == Access::Local);
        let (own, other) = (self.read(&input, width), self.expression(width, 0));
        let start = wrapped(combined("A + B", 0.0, [own, other], |[a, b]| a + b), self.modulus());
        let slot = self.variable(name.clone(), width, Access::Local);
        let text = format!("{precision}{} {name} = {};", type_name(width), start.text);
        (name, simple(text, move |m| m.slots[slot] = (start.value)(m)))
    }

    /// Brings the members of a `Pair` into scope, and gives its first slot.
    fn pair(&mut self, text: &str) -> usize {
        let first = self.machine.slots.len();
        for (member, width) in PAIR {
            self.variable(format!("{text}{member}"), *width, Access::Local);
        }
        self.scope.pairs.push((text.into(), first));
        first
    }

    /// A struct, a struct within another, and an array.
    fn aggregates(&mut self) -> Vec<Declaration> {
        let starts = [3, 1, 2, 3, 1, 2, 2, 2, 2].map(|width| self.expression(width, 0));
        let [a, b, c, d, e, list @ ..] = starts.each_ref().map(|start| &start.text);
        let list = String::from_iter(
            list.iter().enumerate().map(|(at, it)| format!(" list[{at}] = {it};")),
        );
        let texts = [
            ("one", format!("Pair one = Pair({a}, {b});"), 0..2),
            ("outer", format!("Outer outer = Outer({c}, Pair({d}, {e}));"), 2..5),
            ("list", format!("vec2 list[{LENGTH}];{list}"), 5..9),
        ];
        let first = self.pair("one");
        self.variable("outer.c".into(), 2, Access::Local);
        self.pair("outer.pair");
        let first_slot = self.machine.slots.len();
        self.machine.slots.resize(first_slot + LENGTH, Vec4::ZERO);
        self.scope.arrays.push(Array {
            name: "list".into(),
            members: &[("", 2)],
            first_slot,
            access: Access::Local,
        });
        let declaration = |(name, text, range): (&str, String, std::ops::Range<usize>)| {
            let starts = starts.clone();
            let fill = move |m: &mut Machine| {
                range.clone().for_each(|at| m.slots[first + at] = (starts[at].value)(m))
            };
            (name.into(), simple(text, fill))
        };
        texts.map(declaration).into()
    }

    /// The body of `main`, which ends by showing the sum of its variables.
    pub fn main(&mut self) -> Statement {
        (self.scope.is_main, self.scope.returns) = (true, 4);
        let is_crowded = self.style == Style::Crowded;
        let widths = if is_crowded { vec![4; 24] } else { vec![self.s.pick(&[1, 2, 3, 4]), 4, 3] };
        let mut declarations = Vec::from_iter(widths.into_iter().map(|width| self.local(width)));
        if !is_crowded && self.s.once_in(2) {
            declarations.extend(self.aggregates());
        }
        self.budget = if is_crowded { 12 } else { 44 };
        let mut statements = self.statements(5, 0);
        let mut shown = self.scope.variables.clone();
        for Array { name, first_slot, .. } in
            self.scope.arrays.iter().filter(|it| it.access == Access::Local)
        {
            let element = |at: usize| {
                let slot = first_slot + at;
                Variable {
                    text: format!("{name}[{at}]"),
                    width: 2,
                    slot: Rc::new(move |_| slot),
                    access: Access::Local,
                }
            };
            shown.extend((0..LENGTH).map(element));
        }
        let mut sum = combined("vec4(0.0)", 0.0, [], |[]| Vec4::ZERO);
        for (turn, Variable { text, width, slot, .. }) in shown.into_iter().enumerate() {
            let lanes = [0, 1, 2, 3].map(|at| (at + turn) % width);
            let text =
                if width == 1 { text } else { format!("{text}.{}", swizzle(&lanes, "xyzw")) };
            let value = move |m: &mut Machine| {
                let slot = slot(m);
                swizzled(m.slots[slot], &lanes)
            };
            let term = Expression { text, bound: 0.0, value: Rc::new(value) };
            if self.s.keeps_next_part() {
                sum = combined("A + B", 0.0, [sum, term], |[a, b]| a + b);
            }
        }
        statements.push(self.giving(sum));
        sequence(declarations, statements)
    }

    /// Ends the function with this result. `main` shows its lowest five bits.
    pub fn giving(&self, result: Expression) -> Statement {
        let output = if self.is_fragment { "gl_FragColor" } else { "shade" };
        let Expression { text, value, .. } = match self.scope.returns {
            0 => Expression { text: "return;".into(), ..result },
            _ if self.scope.is_main => {
                let form = format!("{output} = (mod(A, 32.0) + 0.5) / 32.0; return;");
                combined(&form, 1.0, [result], |[a]| a.map(|it| (it.rem_euclid(32.0) + 0.5) / 32.0))
            }
            _ => Expression { text: format!("return {};", result.text), ..result },
        };
        Statement { text, run: Rc::new(move |m| Flow::Return(value(m))) }
    }

    /// Adds a function, and gives its name and text. Only one that gives nothing has side effects.
    pub fn function(&mut self) -> (String, String) {
        let (outer, name, returns) =
            (self.scope.clone(), self.new_name('f'), self.s.pick(&[0, 0, 1, 2, 3, 4]));
        let (mut parameters, mut texts) = (Vec::new(), Vec::new());
        let is_out = returns == 0 && self.s.once_in(3);
        for at in 0..2 {
            let (name, width) = (self.new_name('p'), self.s.pick(&[1, 2, 3, 4]));
            let direction = match (at, returns) {
                (0, 0) => {
                    if is_out {
                        "out "
                    } else {
                        "inout "
                    }
                }
                _ => self.s.pick(&["", "", "in "]),
            };
            texts.push(format!("{direction}{}{} {name}", self.precision(), type_name(width)));
            parameters.push((width, self.variable(name, width, Access::Local)));
        }
        let own = self.scope.variables[outer.variables.len()..].to_vec();
        let mut statements = Vec::new();
        if is_out {
            let (start, slot) = (self.read(&own[1], own[0].width), parameters[0].1);
            let text = format!("{} = {};", own[0].text, start.text);
            statements.push(simple(text, move |m| m.slots[slot] = (start.value)(m)));
        }
        let pair = self.s.once_in(3).then(|| self.pair("given"));
        texts.extend(pair.map(|_| "Pair given".into()));
        (self.scope.returns, self.budget) = (returns, 8);
        statements.extend(self.statements(2, 1));
        if returns > 0 {
            let [a, b] = [0, 1].map(|at| self.read(&own[at], returns));
            statements.push(
                self.giving(wrapped(
                    combined("A - B", 0.0, [a, b], |[a, b]| a - b),
                    self.modulus(),
                )),
            );
        }
        let Statement { text, run } = sequence(Vec::new(), statements);
        self.functions.push(Function {
            name: name.clone(),
            parameters,
            pair,
            returns,
            cost: 9 - self.budget,
            run,
        });
        self.scope = outer;
        let ty = if returns == 0 { "void" } else { type_name(returns) };
        (name.clone(), format!("{ty} {name}({}) {}", texts.join(", "), braced(&text)))
    }

    /// A function that there is room to call here.
    fn callee(&mut self, is_wanted: impl Fn(usize) -> bool) -> Option<Function> {
        let repeats = self.scope.repeats as i32;
        let fits = |it: &&Function| is_wanted(it.returns) && it.cost * repeats <= self.budget + 8;
        let functions = Vec::from_iter(self.functions.iter().filter(fits));
        let function = (!functions.is_empty()).then(|| self.s.pick(&functions).clone())?;
        self.budget -= function.cost * repeats;
        Some(function)
    }

    /// A call with this first argument.
    fn call(&mut self, function: Function, first: Expression, depth: u32) -> Expression {
        let Function { name, parameters, pair, run, .. } = function;
        let second = self.storable(parameters[1].0, depth);
        let given = pair.map(|_| {
            let uniform = ("pairs[2]".to_owned(), self.scope.arrays[1].first_slot + 2 * PAIR.len());
            self.s.pick(&[&self.scope.pairs[..], &[uniform]].concat())
        });
        let last = given.as_ref().map_or_default(|(text, _)| format!(", {text}"));
        let text = format!("{name}({}, {}{last})", first.text, second.text);
        let value = move |m: &mut Machine| {
            let arguments = [(first.value)(m), (second.value)(m)];
            parameters.iter().zip(arguments).for_each(|(&(_, slot), value)| m.slots[slot] = value);
            if let Some((to, (_, from))) = pair.zip(given.as_ref()) {
                m.slots.copy_within(*from..from + PAIR.len(), to);
            }
            if let Flow::Return(result) = run(m) { result } else { Vec4::ZERO }
        };
        Expression { text, bound: self.modulus() / 2.0, value: Rc::new(value) }
    }

    pub fn call_in_an_expression(&mut self, width: usize, depth: u32) -> Option<Expression> {
        let function = self.callee(|returns| returns > 0)?;
        let (first, returns) = (self.storable(function.parameters[0].0, depth), function.returns);
        let call = self.call(function, first, depth);
        let lanes = Vec::from_iter((0..width).map(|at| at % returns));
        let form = match returns {
            _ if returns == width => "A".into(),
            1 => format!("{}(A)", type_name(width)),
            _ => format!("A.{}", swizzle(&lanes, "xyzw")),
        };
        Some(combined(&form, call.bound, [call], move |[a]| swizzled(a, &lanes)))
    }

    /// Of a function that gives nothing, and writes its first argument.
    pub fn call_alone(&mut self) -> Option<Statement> {
        let variable = self.place(|access| access == Access::Local);
        let fitting =
            self.functions.iter().any(|it| it.returns == 0 && it.parameters[0].0 <= variable.width);
        let function = self.callee(|returns| returns == 0 && fitting)?;
        let (width, slot) = Some(function.parameters[0]).filter(|it| it.0 <= variable.width)?;
        let (first, lanes) = self.components(&variable, width);
        let call = self.call(function, first, 0);
        Some(simple(format!("{};", call.text), move |m| {
            (call.value)(m);
            store(m, &variable, &lanes, m.slots[slot]);
        }))
    }
}
