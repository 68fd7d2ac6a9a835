//! Runs a shader for a batch of real pixels, or vertices.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Machine, Number, Step, Stop, Textures, Walker, batch, lookups};
use crate::emulate::{self, Format};
use crate::source::Span;
use crate::tree::arithmetic::{Arithmetic, Primitive};
use crate::tree::{
    Builtin, ByFunction, Expr, FunctionId, Loop, Module, Op, Operator, Origin, Scalar, Storage,
    Type, Variable, loops,
};

/// A loop that is not known to end is stopped here. A half float cannot count even half as far.
pub const MOST_TRIPS: usize = 4096;
/// How often, in statements, a run asks whether it may go on.
const STATEMENTS_BETWEEN_ASKING: usize = 64;

/// All that a run needs. In a fragment shader that takes derivatives, each four pixels are a square:
/// lower left, lower right, upper left, upper right.
pub struct Batch<'a> {
    /// How many pixels or vertices there are.
    pub size: usize,
    /// Gives a uniform, varying or attribute, or a part of one by the name that GL has for it.
    /// What it leaves out is zero.
    pub inputs: &'a dyn Fn(&Variable, &str, Type) -> Vec<Number>,
    /// What the samplers show.
    pub textures: &'a dyn Textures,
    /// Is told how many statements have been run.
    pub goes_on: &'a dyn Fn(usize) -> bool,
}

/// Looks on as a shader runs, and may change what an operation gives.
pub trait Observer {
    /// Is shown an operation before it is worked out. Only the pixels that are `running` count.
    fn operands(&mut self, _expr: &Expr, _operands: &mut [Vec<Number>], _running: &Running) {}

    /// Is shown an operation's result.
    fn result(&mut self, _expr: &Expr, _result: &mut [Number], _running: &Running) {}

    /// Is shown a call.
    fn call(&mut self, _function: FunctionId, _arguments: &[Vec<Number>], _running: &Running) {}

    /// Is told how many pixels came to a loop, and how many trips they made in all.
    fn looped(&mut self, _span: Span, _pixels: usize, _trips: usize) {}
}

impl Observer for () {}

/// The pixels that run some code.
pub struct Running<'a> {
    mask: &'a Number,
    /// How many the batch has.
    pub size: usize,
}

impl Running<'_> {
    /// Their numbers in the batch.
    pub fn pixels(&self) -> impl Iterator<Item = usize> {
        (0..self.size).filter(|&pixel| self.mask.at(pixel) != 0.0)
    }

    /// What they hold in a number: just one value, if it is the same for all.
    pub fn values(&self, number: &Number) -> impl Iterator<Item = f64> {
        self.pixels().take(number.pixels().unwrap_or(1)).map(|pixel| number.at(pixel))
    }
}

/// What a shader has written.
pub struct Outputs {
    /// The varyings and the `gl_` variables, by name.
    pub values: HashMap<String, Vec<Number>>,
    /// Whether each pixel was discarded.
    pub discarded: Number,
}

impl Batch<'_> {
    /// Runs a module that has been lowered, and perhaps repaired and emulated.
    pub fn run(&self, module: &Module, observer: &mut dyn Observer) -> Result<Outputs, Stop> {
        let roundings = module.functions.ids().map(|id| emulate::rounds_to(module, id));
        let machine =
            Pixels { batch: self, observer, roundings: roundings.collect(), statements: 0 };
        let mut walker =
            Walker::new(module, machine, |_, it, name, ty| (self.inputs)(it, name, ty));
        walker.run()?;
        let is_output =
            |it: &Variable| it.storage == Storage::Varying || it.origin == Origin::Language;
        let outputs = module.variables.entries().filter(|(_, it)| is_output(it));
        let values =
            outputs.map(|(id, it)| (it.output_name.to_string(), walker.read(id))).collect();
        Ok(Outputs { values, discarded: walker.discarded })
    }
}

struct Pixels<'a> {
    batch: &'a Batch<'a>,
    observer: &'a mut dyn Observer,
    /// By function: the format that it rounds to, which is quicker done here than by its GLSL.
    roundings: ByFunction<Option<Format>>,
    statements: usize,
}

impl Arithmetic for Pixels<'_> {
    type Number = Number;

    fn constant(&mut self, value: f64, scalar: Scalar) -> Number {
        Number::same(value, scalar)
    }

    fn primitive(&mut self, primitive: Primitive, result: Scalar, operands: &[Number]) -> Number {
        batch::primitive(primitive, result, operands)
    }
}

impl Machine for Pixels<'_> {
    fn known(&self, number: &Number) -> Option<f64> {
        number.pixels().is_none().then(|| number.at(0))
    }

    fn are_same(one: &Number, other: &Number) -> bool {
        match (one, other) {
            (Number::Float(one), Number::Float(other)) => one.to_bits() == other.to_bits(),
            (Number::Int(one), Number::Int(other)) => one == other,
            (Number::Floats(one), Number::Floats(other)) => Rc::ptr_eq(one, other),
            (Number::Ints(one), Number::Ints(other)) => Rc::ptr_eq(one, other),
            _ => false,
        }
    }

    fn mask(&mut self, a: &Number, operator: Operator, b: &Number) -> Number {
        match (self.known(a), operator, self.known(b)) {
            (_, Operator::And, Some(1.0)) | (_, Operator::Or | Operator::Greater, Some(0.0)) => {
                a.clone()
            }
            (_, Operator::And, Some(0.0)) | (_, Operator::Greater, Some(1.0)) => Number::Float(0.0),
            (Some(0.0), Operator::Or, _) => b.clone(),
            _ => match self.binary(a.clone(), operator, b.clone()) {
                Number::Floats(each) if each.iter().all(|&it| it == each[0]) => {
                    Number::Float(each[0])
                }
                mixed => mixed,
            },
        }
    }

    fn indices(&mut self, index: &Number, count: usize) -> Vec<usize> {
        let each = (0..self.batch.size).map(|pixel| (index.at(pixel) as usize).min(count - 1));
        let mut each = Vec::from_iter(each);
        each.sort_unstable();
        each.dedup();
        each
    }

    fn operate(
        &mut self,
        expr: &Expr,
        mut operands: Vec<Vec<Number>>,
        mask: &Number,
    ) -> Vec<Number> {
        let (size, running) = (self.batch.size, Running { mask, size: self.batch.size });
        self.observer.operands(expr, &mut operands, &running);
        let mut result = match expr.op {
            Op::Builtin(builtin) if let Some(lookup) = builtin.lookup() => {
                lookups::look_up(self.batch.textures, (expr, lookup), &operands, mask, size)
            }
            Op::Builtin(builtin @ (Builtin::DFdx | Builtin::DFdy | Builtin::Fwidth)) => {
                operands[0].iter().map(|it| lookups::derivative(builtin, it, size)).collect()
            }
            // GPUs take a power through the logarithm, but Mesa multiplies these out.
            Op::Builtin(Builtin::Pow) => {
                let power = |(base, exponent): (&Number, &Number)| {
                    let base = match self.known(exponent) {
                        Some(1.0 | 2.0 | 4.0) => base.clone(),
                        _ => base.map(|base| if base < 0.0 { f32::NAN } else { base }),
                    };
                    self.call(Builtin::Pow, &[base, exponent.clone()])
                };
                operands[0].iter().zip(&operands[1]).map(power).collect()
            }
            _ => self.apply(expr, &operands).expect("a lowered shader has no other operation"),
        };
        self.observer.result(expr, &mut result, &running);
        result
    }

    fn intercept(
        &mut self,
        function: FunctionId,
        arguments: &[Vec<Number>],
        mask: &Number,
    ) -> Option<Vec<Number>> {
        self.observer.call(function, arguments, &Running { mask, size: self.batch.size });
        let format = self.roundings[function]?;
        let rounded = |number: &Number| match format {
            // Apart from the others, so that its loop need not ask for the format at each pixel.
            Format::Half => number.map(|value| Format::Half.round(value)),
            _ => number.map(|value| format.round(value)),
        };
        Some(arguments[0].iter().map(rounded).collect())
    }

    fn repeat(walker: &mut Walker<Self>, repeat: &Loop, span: Span) -> Step {
        let (module, size) = (walker.module, walker.machine.batch.size);
        let count = |mask: &Number| match mask {
            Number::Floats(each) => each.iter().filter(|&&it| it != 0.0).count(),
            _ => size,
        };
        let ends =
            || loops::counted(module, repeat).is_ok_and(|it| it.header.is_some_and(|it| it.ends()));
        let (pixels, mut trips) = (count(&walker.running), 0);
        walker.trips(repeat, |walker, made| {
            trips += count(&walker.running);
            if made == MOST_TRIPS && !ends() { Err(Stop::Stalled(span)) } else { Ok(true) }
        })?;
        walker.machine.observer.looped(span, pixels, trips);
        Ok(())
    }

    fn goes_on(&mut self) -> bool {
        self.statements += 1;
        !self.statements.is_multiple_of(STATEMENTS_BETWEEN_ASKING)
            || (self.batch.goes_on)(self.statements)
    }
}
