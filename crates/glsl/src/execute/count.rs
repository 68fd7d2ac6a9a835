//! Compiles a shader as Mesa roughly does, to count its instructions.
//!
//! Calls are inlined, constants folded, equal values shared, and loops unrolled by Mesa's rules.
//! What is left is a list of `Instruction`s on single numbers, which [`Counts`] sums up.

use std::collections::HashMap;

pub use super::instructions::{Class, Counts};
use super::instructions::{Instruction, Kind, Region, Value};
use super::{Machine, Step, Stop, Walker};
use crate::repair::Effects;
use crate::source::Span;
use crate::tree::arithmetic::{Arithmetic, Primitive};
use crate::tree::{
    Action, Builtin, Expr, Jump, Loop, Module, Op, Operator, Origin, Scalar, Statement, Storage,
    constant, cost,
};

/// Mesa unrolls a loop of up to this many trips, if that makes no more than this many instructions.
const MOST_TRIPS: usize = 32;
const MOST_UNROLLED: usize = 32 * 26;
/// Statements and instructions, after which a shader is given up as far too large.
const MOST_WORK: usize = 1_500_000;

/// `width` is how many numbers one instruction works on. `trips` may know how often the loop at a
/// place runs. `None` if the shader is too large to count.
pub fn count(module: &Module, width: usize, trips: &dyn Fn(Span) -> Option<f64>) -> Option<Counts> {
    let counter = Counter {
        effects: Effects::of(module),
        width,
        trips,
        list: Vec::new(),
        shared: HashMap::new(),
        loops: Vec::new(),
        site: Site::default(),
        indexed: 0,
        work: 0,
    };
    let mut walker = Walker::new(module, counter, |counter, variable, _, ty| {
        let kind = if variable.storage == Storage::Uniform { Kind::Uniform } else { Kind::Varying };
        counter.site.operation += 1;
        (0..module.components(ty)).map(|_| counter.add(kind, Vec::new())).collect()
    });
    walker.run().ok()?;
    let mut results = vec![walker.discarded];
    for (id, variable) in module.variables.entries() {
        if variable.origin == Origin::Language || variable.storage == Storage::Varying {
            results.extend(walker.read(id));
        }
    }
    Some(Counts::of(&walker.machine.list, &walker.machine.loops, &results, width))
}

struct Counter<'a> {
    effects: Effects,
    width: usize,
    trips: &'a dyn Fn(Span) -> Option<f64>,
    list: Vec<Instruction>,
    /// The last instruction of each kind on each set of operands. It may have been taken back since.
    shared: HashMap<(Kind, Vec<Value>), Value>,
    /// Those that stay loops.
    loops: Vec<Region>,
    site: Site,
    /// How often an index has not been a constant.
    indexed: usize,
    work: usize,
}

/// Where new instructions come from.
#[derive(Clone, Copy, Default)]
struct Site {
    /// Counts the shader's operations, each of which makes instructions for all its components.
    operation: usize,
    /// Whether that operation sums products, as `dot` does.
    sums: bool,
    mask: Option<Value>,
}

impl Counter<'_> {
    fn add(&mut self, kind: Kind, operands: Vec<Value>) -> Value {
        let Site { operation, mask, .. } = self.site;
        self.work += 1;
        self.list.push(Instruction { kind, operands, operation, mask });
        self.list.len() - 1
    }

    /// An equal instruction, if every way here has passed one, or else a new one.
    fn shared(&mut self, kind: Kind, operands: &[Value]) -> Value {
        let key = (kind, operands.to_vec());
        let mut masks = std::iter::successors(self.site.mask, |&mask| {
            let Instruction { kind, operands, .. } = &self.list[mask];
            matches!(kind, Kind::Mask(_)).then(|| operands[0])
        });
        if let Some(&value) = self.shared.get(&key)
            && let Some(earlier) = self.list.get(value)
            && (earlier.kind, &earlier.operands[..]) == (kind, operands)
            && (operands.is_empty()
                || earlier.mask.is_none_or(|it| self.known(&it).is_some())
                || masks.any(|mask| Some(mask) == earlier.mask))
        {
            return value;
        }
        let value = self.add(kind, key.1.clone());
        self.shared.insert(key, value);
        value
    }

    fn step(&mut self, class: Class, step: Primitive, operands: &[Value]) -> Value {
        self.shared(Kind::Step(class, step), operands)
    }

    /// The operand of an instruction that is this function.
    fn argument_of(&self, value: Value, builtin: Builtin) -> Option<Value> {
        let Instruction { kind, operands, .. } = &self.list[value];
        matches!(kind, Kind::Step(_, Primitive::Function(it)) if *it == builtin)
            .then(|| operands[0])
    }

    fn operator(&mut self, operator: Operator, result: Scalar, a: Value, b: Value) -> Value {
        use Operator::{Add, And, Divide, Multiply, Or, Subtract};
        let is_commutative = matches!(operator, Add | Multiply | And | Or);
        // A constant goes last.
        let swaps = is_commutative && (self.known(&a).is_some(), a) > (self.known(&b).is_some(), b);
        let (a, b) = if swaps { (b, a) } else { (a, b) };
        let (step, earlier) = (Primitive::Binary(operator), self.list[a].clone());
        let class = match (operator, self.known(&b)) {
            (Add | Subtract | Or, Some(0.0)) | (Multiply | Divide | And, Some(1.0)) => return a,
            (Multiply | And, Some(0.0)) | (Or, Some(1.0)) => return b,
            (Multiply, Some(-1.0)) => Class::Modifier,
            (Add | Multiply, Some(_))
                if matches!(earlier.kind, Kind::Step(_, it) if it == step)
                    && self.known(&earlier.operands[1]).is_some() =>
            {
                let both = self.primitive(step, result, &[earlier.operands[1], b]);
                return self.operator(operator, result, earlier.operands[0], both);
            }
            (Divide, _) if result == Scalar::Int => Class::Quotient,
            (Divide, by) => {
                let reciprocal = match (by, self.argument_of(b, Builtin::Sqrt)) {
                    (Some(by), _) => self.float(by.recip()),
                    (_, Some(square)) => self.call(Builtin::Inversesqrt, &[square]),
                    _ => self.step(Class::Reciprocal, step, &[b]),
                };
                return self.times(a, reciprocal);
            }
            (Multiply, _) if result == Scalar::Int => Class::IntegerProduct,
            (Multiply, _) => Class::Product,
            (Add, _) if self.site.sums => Class::DotSum,
            (Add | Subtract, _) => Class::Sum,
            _ => Class::Comparison,
        };
        self.step(class, step, &[a, b])
    }

    fn function(&mut self, builtin: Builtin, operands: &[Value]) -> Value {
        use Builtin::*;
        let (a, known) = (operands[0], [1, 2].map(|at| self.known(operands.get(at)?)));
        let class = match (builtin, known) {
            (Pow, [Some(1.0), _]) => return a,
            (Pow, [Some(2.0), _]) => return self.times(a, a),
            (Pow, [Some(0.5), _]) => return self.call(Sqrt, &[a]),
            (Pow, _) => {
                let logarithm = self.call(Log2, &[a]);
                let exponent = self.times(logarithm, operands[1]);
                return self.call(Exp2, &[exponent]);
            }
            (Exp, _) => {
                let exponent = self.scaled(a, std::f64::consts::LOG2_E);
                return self.call(Exp2, &[exponent]);
            }
            (Log, _) => {
                let logarithm = self.call(Log2, &[a]);
                return self.scaled(logarithm, std::f64::consts::LN_2);
            }
            (Tan, _) => {
                let [sine, cosine] = [Sin, Cos].map(|it| self.call(it, &[a]));
                return self.over(sine, cosine);
            }
            (Clamp, [Some(0.0), Some(1.0)]) => Class::Saturation,
            (Clamp, _) => {
                let raised = self.call(Max, &operands[..2]);
                return self.call(Min, &[raised, operands[2]]);
            }
            (Abs, _) => Class::Modifier,
            (Min | Max, _) => Class::Extreme,
            (Step, _) => Class::Comparison,
            (Sign, _) => Class::Sign,
            (Sqrt, _) => Class::Root,
            (Inversesqrt, _) => Class::InverseRoot,
            (Exp2 | Log2, _) => Class::Exponential,
            (Sin | Cos, _) => Class::Sine,
            (Asin | Acos, _) => Class::ArcSine,
            (Atan, _) => Class::ArcTangent,
            _ => Class::Rounding,
        };
        self.step(class, Primitive::Function(builtin), operands)
    }
}

impl Arithmetic for Counter<'_> {
    type Number = Value;

    fn constant(&mut self, value: f64, _: Scalar) -> Value {
        self.shared(Kind::Constant((value + 0.0).to_bits()), &[])
    }

    fn primitive(&mut self, step: Primitive, result: Scalar, operands: &[Value]) -> Value {
        if let Some(known) = operands.iter().map(|it| self.known(it)).collect::<Option<Vec<_>>>() {
            return self.constant(constant::primitive(step, result, &known), result);
        }
        match (step, operands) {
            (Primitive::Binary(operator), &[a, b]) => self.operator(operator, result, a, b),
            (Primitive::Function(builtin), _) => self.function(builtin, operands),
            (Primitive::Select, &[test, yes, no]) => match self.known(&test) {
                Some(0.0) => no,
                None if yes != no => self.step(Class::Selection, step, operands),
                _ => yes,
            },
            _ if result == Scalar::Int => self.step(Class::Truncation, step, operands),
            _ => self.step(Class::Modifier, step, operands),
        }
    }
}

impl Machine for Counter<'_> {
    fn known(&self, value: &Value) -> Option<f64> {
        if let Kind::Constant(bits) = self.list[*value].kind {
            Some(f64::from_bits(bits))
        } else {
            None
        }
    }

    fn are_same(one: &Value, other: &Value) -> bool {
        one == other
    }

    fn mask(&mut self, &a: &Value, operator: Operator, &b: &Value) -> Value {
        match (self.known(&a), operator, self.known(&b)) {
            (_, Operator::And, Some(1.0)) | (_, Operator::Or | Operator::Greater, Some(0.0)) => a,
            (_, Operator::And, Some(0.0)) | (_, Operator::Greater, Some(1.0)) => self.float(0.0),
            (Some(0.0), Operator::Or, _) => b,
            _ => self.add(Kind::Mask(operator), vec![a, b]),
        }
    }

    fn merge(&mut self, mask: &Value, new: Value, old: Value) -> Value {
        if self.known(mask).is_some() { new } else { self.add(Kind::Merge, vec![*mask, new, old]) }
    }

    fn indices(&mut self, _: &Value, count: usize) -> Vec<usize> {
        (self.indexed, self.work) = (self.indexed + 1, self.work + count);
        (0..count).collect()
    }

    fn operate(&mut self, expr: &Expr, operands: Vec<Vec<Value>>, running: &Value) -> Vec<Value> {
        use Builtin::{Distance, Dot, Length, Normalize, Reflect};
        let sums = matches!(expr.op, Op::Builtin(Dot | Length | Distance | Normalize | Reflect));
        self.site = Site { operation: self.site.operation + 1, sums, mask: Some(*running) };
        let result = self.apply(expr, &operands).unwrap_or_else(|| {
            let is_lookup = matches!(expr.op, Op::Builtin(builtin) if builtin.is_lookup());
            let class = if is_lookup { Class::Lookup } else { Class::Derivative };
            let whole = self.add(Kind::Step(class, Primitive::Convert), operands.concat());
            (0..expr.ty.components()).map(|_| self.add(Kind::Part, vec![whole])).collect()
        });
        self.site = Site { operation: self.site.operation + 1, sums: false, ..self.site };
        result
    }

    fn repeat(walker: &mut Walker<Self>, repeat: &Loop, span: Span) -> Step {
        let (start, indexed) = (Checkpoint::of(walker), walker.machine.indexed);
        let goes_round = walker.rolled(repeat, span)?;
        let counter = &walker.machine;
        let each = Counts::rough_size(&counter.list[start.instructions..], counter.width).max(1);
        let most = if !goes_round {
            1
        } else if counter.loops.len() > start.loops + 1 || exits(&repeat.body) > 1 {
            return Ok(());
        } else if counter.indexed > indexed {
            // These GPUs cannot index their registers, so Mesa unrolls at any cost.
            MOST_TRIPS
        } else {
            MOST_TRIPS.min(MOST_UNROLLED / each)
        };
        let start = start.go_back(walker);
        let mut has_ended = true;
        walker.trips(repeat, |_, made| {
            has_ended = made < most;
            Ok(has_ended)
        })?;
        if !has_ended {
            start.go_back(walker);
            walker.rolled(repeat, span)?;
        }
        Ok(())
    }

    fn goes_on(&mut self) -> bool {
        self.work += 1;
        self.work < MOST_WORK
    }
}

/// The ways out of a loop that its body has.
fn exits(body: &[Statement]) -> usize {
    let of = |statement: &Statement| match statement.action {
        Action::Jump(Jump::Break) | Action::Return(_) => 1,
        Action::Loop(_) => 0,
        _ => statement.parts().1.map(|inner| exits(inner)).sum(),
    };
    body.iter().map(of).sum()
}

/// All that trying one way to compile a loop can change.
struct Checkpoint {
    instructions: usize,
    loops: usize,
    guards: usize,
    site: Site,
    masks: [Value; 2],
    jumps: super::statements::Jumps<Value>,
}

impl Checkpoint {
    fn of(walker: &mut Walker<Counter>) -> Self {
        let guards = walker.variables.depth();
        walker.variables.open_guard(walker.machine.float(1.0));
        Self {
            instructions: walker.machine.list.len(),
            loops: walker.machine.loops.len(),
            guards,
            site: walker.machine.site,
            masks: [walker.running, walker.discarded],
            jumps: walker.jumps.clone(),
        }
    }

    fn go_back(self, walker: &mut Walker<Counter>) -> Self {
        walker.variables.undo_to(self.guards);
        // Variables that the trial named first start with a constant that it may have added.
        let list = &mut walker.machine.list[self.instructions..];
        list.iter_mut().filter(|it| !it.operands.is_empty()).for_each(|it| it.kind = Kind::Undone);
        walker.machine.loops.truncate(self.loops);
        walker.machine.site.mask = self.site.mask;
        ([walker.running, walker.discarded], walker.jumps) = (self.masks, self.jumps);
        Self::of(walker)
    }
}

impl Walker<'_, Counter<'_>> {
    /// Compiles one trip, in which all that the loop writes is unknown. Returns whether there can
    /// be a second.
    fn rolled(&mut self, repeat: &Loop, span: Span) -> Result<bool, Stop> {
        let statement = Action::Loop(Box::new(repeat.clone())).at(span);
        let (start, mut carried) = (self.machine.list.len(), Vec::new());
        for id in self.machine.effects.written_in(self.module, &[statement]) {
            self.machine.site.operation += 1;
            for slot in self.slots_of(id) {
                let value = self.machine.add(Kind::Carried, vec![self.variables.get(slot)]);
                self.variables.set(slot, value);
                carried.push((slot, value));
            }
        }
        let mut goes_round = false;
        self.trips(repeat, |this, made| {
            goes_round = made > 0;
            for &(slot, value) in carried.iter().filter(|_| goes_round) {
                this.machine.list[value].operands.push(this.variables.get(slot));
            }
            Ok(!goes_round)
        })?;
        let trips = (self.machine.trips)(span).unwrap_or_else(|| cost::trips(self.module, repeat));
        self.machine.loops.push(Region { instructions: start..self.machine.list.len(), trips });
        Ok(goes_round)
    }
}
