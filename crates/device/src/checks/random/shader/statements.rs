//! Random statements.

use std::rc::Rc;

use glam::Vec4;

use super::expressions::{Condition, Expression, combined, swizzle, swizzled, wrapped};
use super::{Access, Generator, Machine, PAIR, Run, Style, Variable, with_needed};
use crate::checks::Flaw;

/// How a statement ends.
pub enum Flow {
    Next,
    Break,
    Continue,
    Return(Vec4),
}

pub struct Statement {
    pub text: String,
    pub run: Run<Flow>,
}

/// A statement that is left out of the text unless its name is used.
pub type Declaration = (String, Statement);

pub fn simple(text: String, action: impl Fn(&mut Machine) + 'static) -> Statement {
    let run = move |m: &mut Machine| {
        action(m);
        Flow::Next
    };
    Statement { text, run: Rc::new(run) }
}

pub fn sequence(declarations: Vec<Declaration>, statements: Vec<Statement>) -> Statement {
    let named =
        Vec::from_iter(declarations.iter().map(|(name, it)| (name.clone(), it.text.clone())));
    let text =
        with_needed(&named, Vec::from_iter(statements.iter().map(|it| &*it.text)).join("\n"));
    let all =
        Vec::from_iter(declarations.into_iter().map(|it| it.1).chain(statements).map(|it| it.run));
    let run = move |m: &mut Machine| {
        all.iter().map(|run| run(m)).find(|flow| !matches!(flow, Flow::Next)).unwrap_or(Flow::Next)
    };
    Statement { text, run: Rc::new(run) }
}

pub fn braced(text: &str) -> String {
    format!("{{\n{}}}", String::from_iter(text.lines().map(|line| format!("    {line}\n"))))
}

/// Puts `value` in the components `lanes` of a variable.
pub fn store(m: &mut Machine, variable: &Variable, lanes: &[usize], value: Vec4) {
    let slot = (variable.slot)(m);
    let index = variable.text.split_once('[').map_or("", |(_, index)| index);
    m.flaws.extend(index.contains('i').then_some(Flaw::StoreByIndex));
    for (at, &lane) in lanes.iter().enumerate() {
        m.slots[slot][lane] = value[at];
    }
    if variable.width == 1 {
        m.slots[slot] = Vec4::splat(value.x);
    }
}

impl Generator<'_, '_> {
    /// `width` different components of a variable, to be written: their text and their lanes.
    pub fn components(&mut self, variable: &Variable, width: usize) -> (Expression, Vec<usize>) {
        let is_whole = width == variable.width && (width == 1 || !self.s.once_in(4));
        let start = if is_whole { 0 } else { self.s.random.u8(..variable.width as u8) as usize };
        let lanes = Vec::from_iter((0..width).map(|at| (start + at) % variable.width));
        let (Variable { text, slot, .. }, read) = (variable.clone(), lanes.clone());
        let text = if is_whole { text } else { format!("{text}.{}", swizzle(&lanes, "xyzw")) };
        let value = move |m: &mut Machine| {
            let slot = slot(m);
            swizzled(m.slots[slot], &read)
        };
        (Expression { text, bound: self.modulus() / 2.0, value: Rc::new(value) }, lanes)
    }

    fn has_side_effects(&self) -> bool {
        self.scope.is_main || self.scope.returns == 0
    }

    /// It adds to what was there, so that no earlier mistake is lost.
    fn assignment(&mut self) -> Statement {
        let may_be_global = self.has_side_effects();
        let variable =
            self.place(|it| it == Access::Local || it == Access::Global && may_be_global);
        let width = if self.s.once_in(2) {
            variable.width
        } else {
            self.s.random.u8(1..=variable.width as u8).into()
        };
        let ((old, lanes), depth) = (self.components(&variable, width), self.s.pick(&[1, 1, 2]));
        let (target, step) = (old.text.clone(), self.within(width, depth, self.limit() / 2.0));
        let (operator, sign) = self.s.pick(&[("+", 1.0), ("-", -1.0)]);
        let (again, step_text) = (wrapped(old.clone(), self.modulus()).text, step.text.clone());
        let sum =
            combined(&format!("A {operator} B"), 0.0, [old, step], move |[a, b]| a + sign * b);
        let new = wrapped(sum, self.modulus());
        let text = match self.s.once_in(3) {
            true => format!("{target} {operator}= {step_text}; {target} = {again};"),
            false => format!("{target} = {};", new.text),
        };
        simple(text, move |m| {
            let value = (new.value)(m);
            store(m, &variable, &lanes, value)
        })
    }

    fn jump(&mut self) -> Statement {
        let is_in_a_loop = self.scope.loops > 0;
        match self.s.random.u8(..10) {
            0..4 if is_in_a_loop => {
                Statement { text: "break;".into(), run: Rc::new(|_| Flow::Break) }
            }
            4..8 if is_in_a_loop => {
                Statement { text: "continue;".into(), run: Rc::new(|_| Flow::Continue) }
            }
            8 if self.is_fragment && self.has_side_effects() => {
                simple("discard;".into(), |m| m.is_discarded = true)
            }
            _ => {
                let result = self.storable(self.scope.returns.max(1), 0);
                self.giving(result)
            }
        }
    }

    /// `if`, with perhaps a jump at the end of its first arm.
    fn branch(&mut self, depth: u32, jumps: bool) -> Statement {
        let depth_of_condition = self.s.pick(&[0, 0, 1]);
        let mut condition = self.condition(depth_of_condition);
        let count = if jumps { self.s.pick(&[0, 1]) } else { 1 };
        let mut first = self.statements(count, depth + 1);
        if jumps {
            let jump = self.jump();
            // Or too few runs would go on past it.
            if self.scope.is_main && !matches!(&*jump.text, "break;" | "continue;") {
                let (other, rare) = (condition, self.condition(0));
                let text = format!("{} && {}", other.text, rare.text);
                condition = Condition {
                    text,
                    holds: Rc::new(move |m| (other.holds)(m) && (rare.holds)(m)),
                };
            }
            first.extend(self.s.keeps_next_part().then_some(jump));
        }
        let first = sequence(Vec::new(), first);
        let keeps_else = self.s.keeps_next_part();
        let second = match self.s.random.u8(..6) {
            0 if self.budget > 0 => {
                let jumps = self.s.once_in(2) && jumps;
                Some(self.branch(depth, jumps))
            }
            1 | 2 => {
                let Statement { text, run } = sequence(Vec::new(), self.statements(1, depth + 1));
                Some(Statement { text: braced(&text), run })
            }
            _ => None,
        };
        let (second, otherwise) = match second.filter(|_| keeps_else) {
            Some(Statement { text, run }) => (run, format!(" else {text}")),
            None => (sequence(Vec::new(), Vec::new()).run, String::new()),
        };
        let text = format!("if ({}) {}{otherwise}", condition.text, braced(&first.text));
        Statement {
            text,
            run: Rc::new(move |m| if (condition.holds)(m) { (first.run)(m) } else { second(m) }),
        }
    }

    fn repetition(&mut self, depth: u32) -> Statement {
        let (outer, i) = (self.scope.clone(), self.new_name('i'));
        let (slot, turns) = (
            self.new_slot(Vec4::ZERO),
            if outer.loops > 0 { self.s.pick(&[2, 2, 3]) } else { self.s.pick(&[2, 3, 4]) },
        );
        let (mut values, last, mut tail) = (Vec::from_iter(0..turns), turns - 1, String::new());
        let kind = self.s.random.u8(..if self.style == Style::Unbounded { 12 } else { 6 });
        let head = match kind {
            0 => format!("for (float {i} = 0.5; {i} < {turns}.0; {i} += 1.0)"),
            1 => {
                values.reverse();
                format!("for (int {i} = {last}; {i} >= 0; {i}--)")
            }
            2 => {
                values = vec![1, 3];
                format!("for (int {i} = 1; {i} <= 3; {i} += 2)")
            }
            3..6 => format!(
                "for (int {i} = 0; {i} < {turns}; {})",
                self.s.pick(&[format!("{i}++"), format!("++{i}")])
            ),
            6..9 => format!("int {i} = 0;\nwhile ({i}++ < {turns})"),
            _ => {
                tail = format!(" while (++{i} < {turns});");
                format!("int {i} = 0;\ndo")
            }
        };
        self.scope.counters.extend((1..6).contains(&kind).then_some((i, slot)));
        (self.scope.loops, self.scope.repeats) =
            (outer.loops + 1, outer.repeats * values.len() as u32);
        let count = self.s.pick(&[1, 2, 2]);
        let mut body = self.statements(count, depth + 1);
        // A jump's mistake shows only if something comes after it.
        let is_kept = self.s.keeps_next_part();
        let last_statement = self.assignment();
        body.extend(is_kept.then_some(last_statement));
        self.budget -= self.scope.repeats as i32;
        self.scope = outer;
        let Statement { text, run } = sequence(Vec::new(), body);
        let run = move |m: &mut Machine| {
            for &value in &values {
                m.slots[slot] = Vec4::splat(value as f32);
                match run(m) {
                    Flow::Break => break,
                    Flow::Return(result) => return Flow::Return(result),
                    Flow::Next | Flow::Continue => {}
                }
            }
            Flow::Next
        };
        Statement { text: format!("{head} {}{tail}", braced(&text)), run: Rc::new(run) }
    }

    /// Up to `count` of them. Each is a part that a reduction may leave out.
    pub fn statements(&mut self, count: u32, depth: u32) -> Vec<Statement> {
        let mut statements = Vec::new();
        for _ in 0..count {
            let (is_kept, loops) = (self.s.keeps_next_part(), self.scope.loops);
            let may_nest = depth < 4 && self.budget > self.scope.repeats as i32;
            self.budget -= self.scope.repeats as i32;
            let statement = match self.s.random.u8(..12) {
                0..4 if may_nest && loops < 3 => self.repetition(depth),
                4..6 if may_nest => self.branch(depth, false),
                0..9 if depth < 5 && (loops > 0 || self.s.once_in(4)) => self.branch(depth, true),
                6..11
                    if self.has_side_effects()
                        && let Some(call) = self.call_alone() =>
                {
                    call
                }
                11 if self.scope.pairs.len() > 1 => {
                    let mut pairs = [0, 1].map(|at| self.scope.pairs[at].clone());
                    pairs.rotate_left(self.s.pick(&[0, 1]));
                    let [(to_text, to), (from_text, from)] = pairs;
                    simple(format!("{to_text} = {from_text};"), move |m| {
                        m.slots.copy_within(from..from + PAIR.len(), to)
                    })
                }
                _ => self.assignment(),
            };
            statements.extend(is_kept.then_some(statement));
        }
        statements
    }
}
