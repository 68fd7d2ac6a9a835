//! Terms, and how new ones are made from others.

use std::collections::{BTreeSet, HashMap};

use super::range::Range;
use crate::tree::arithmetic::{Arithmetic, Primitive};
use crate::tree::{Builtin, Operator, Scalar, VariableId, constant};

/// The seconds at which every term is tried out, to learn how large it gets.
pub const TIMES: [f64; 6] = [0.37, 3.1, 61.7, 600.3, 3601.9, 86400.7];
/// A half float of this size moves in steps of 1/128, which shows in a sine.
const LARGE: f64 = 8.0;
/// The same for a term that does not grow: the author has seen what that does.
const LARGE_AND_STEADY: f64 = 64.0;
/// A half float holds every integer up to this.
const EXACT_INTEGERS: f64 = 2048.0;
/// Stands in for infinity in a varying. It can be interpolated, and is infinite again as a half.
pub const HUGE: f64 = 1e18;

/// A term's value at each of the [`TIMES`], with likely values in the other uniforms. They guide
/// what is worth doing. What is safe to do follows only from its [`Range`].
pub type Samples = [f64; TIMES.len()];

/// A number, if it is a term.
pub type Known = Option<Term>;

/// A term comes after all those that it is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(usize);

impl Term {
    /// The floats, which are also `false` and `true`.
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
}

/// One component of a uniform, of a varying or of `gl_FragCoord`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub variable: VariableId,
    pub lane: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The bits of an `f64`.
    Constant(u64),
    Input(Input),
    Step(Primitive),
}

/// What a term depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sources {
    pub position: bool,
    pub uniforms: bool,
    pub clock: bool,
    pub integers: bool,
}

/// How a term is worked out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    pub kind: Kind,
    /// An int or a float. A boolean is the float 0 or 1.
    pub scalar: Scalar,
    pub operands: Vec<Term>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub formula: Formula,
    pub sources: Sources,
    pub range: Range,
    pub is_whole: bool,
    samples: Samples,
}

/// All the terms of one shader. Equal terms are one term.
#[derive(Clone, Debug)]
pub struct Terms {
    nodes: Vec<Node>,
    known: HashMap<Formula, Term>,
}

impl std::ops::Index<Term> for Terms {
    type Output = Node;

    fn index(&self, term: Term) -> &Node {
        &self.nodes[term.0]
    }
}

/// A result is no term if an operand is none, if it is not linear in the position, or if it is a
/// constant that is not finite.
impl Arithmetic for Terms {
    type Number = Known;

    fn constant(&mut self, value: f64, scalar: Scalar) -> Known {
        // Adding zero makes one term of both zeros.
        let (kind, scalar) = (Kind::Constant((value + 0.0).to_bits()), held_as(scalar));
        let node = Node {
            formula: Formula { kind, scalar, operands: Vec::new() },
            sources: Sources::default(),
            range: Range::new(value, value),
            is_whole: value.fract() == 0.0,
            samples: TIMES.map(|_| value),
        };
        value.is_finite().then(|| self.add(node))
    }

    fn primitive(&mut self, step: Primitive, result: Scalar, operands: &[Known]) -> Known {
        let mut operands: Vec<_> = operands.iter().copied().collect::<Option<_>>()?;
        if let Some(simpler) = self.simplified(step, &operands) {
            return Some(simpler);
        }
        if operands.iter().any(|&it| !self.is_uniform(it)) {
            self.is_linear(step, &operands).then_some(())?;
            self.keep_interpolable(step, &mut operands)?;
        }
        let scalar = if step == Primitive::Select {
            self[operands[1]].formula.scalar
        } else {
            held_as(result)
        };
        let any = |test: fn(Sources) -> bool| operands.iter().any(|&it| test(self[it].sources));
        let sources = Sources {
            position: any(|it| it.position),
            uniforms: any(|it| it.uniforms),
            clock: any(|it| it.clock),
            integers: scalar == Scalar::Int || any(|it| it.integers),
        };
        let samples: Samples = std::array::from_fn(|at| {
            let values = Vec::from_iter(operands.iter().map(|&it| self[it].samples[at]));
            constant::primitive(step, scalar, &values)
        });
        if !sources.position && !sources.uniforms {
            return self.constant(samples[0], scalar);
        }
        let is_whole = match step {
            _ if scalar == Scalar::Int => true,
            Primitive::Function(Builtin::Floor | Builtin::Ceil) => true,
            Primitive::Function(_) | Primitive::Binary(Operator::Divide) => false,
            _ => operands.iter().all(|&it| self[it].is_whole),
        };
        let formula = Formula { kind: Kind::Step(step), scalar, operands };
        let range = self.range_of(step, &formula);
        Some(self.add(Node { formula, sources, range, is_whole, samples }))
    }
}

fn held_as(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::Float } else { scalar }
}

impl Terms {
    pub fn new() -> Self {
        let mut terms = Self { nodes: Vec::new(), known: HashMap::new() };
        assert_eq!([terms.float(0.0), terms.float(1.0)], [Term::ZERO, Term::ONE].map(Some));
        terms
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    fn add(&mut self, node: Node) -> Term {
        *self.known.entry(node.formula.clone()).or_insert_with(|| {
            self.nodes.push(node);
            Term(self.nodes.len() - 1)
        })
    }

    pub fn input(
        &mut self,
        input: Input,
        scalar: Scalar,
        sources: Sources,
        range: Range,
        samples: Samples,
    ) -> Term {
        let formula =
            Formula { kind: Kind::Input(input), scalar: held_as(scalar), operands: Vec::new() };
        self.add(Node { formula, sources, range, is_whole: scalar != Scalar::Float, samples })
    }

    fn simplified(&self, step: Primitive, operands: &[Term]) -> Option<Term> {
        use Operator::{Add, And, Divide, Multiply, Or, Subtract};
        let [a, b, c] = [0, 1, 2].map(|at| operands[at.min(operands.len() - 1)]);
        let is_float = self[a].formula.scalar == Scalar::Float;
        Some(match (step, self.as_constant(a), self.as_constant(b)) {
            (Primitive::Binary(Add | Subtract | Or), _, Some(0.0))
            | (Primitive::Binary(Multiply | Divide | And), _, Some(1.0))
            | (Primitive::Binary(Multiply | And), Some(0.0), _) => a,
            (Primitive::Binary(Add | Or), Some(0.0), _)
            | (Primitive::Binary(Multiply | And), Some(1.0), _)
            | (Primitive::Binary(Multiply | And), _, Some(0.0))
            | (Primitive::Select, Some(1.0), _) => b,
            (Primitive::Binary(Divide), Some(0.0), by) if by != Some(0.0) => a,
            (Primitive::Binary(Subtract), ..) if a == b && is_float => Term::ZERO,
            (Primitive::Select, test, _) if test.is_some() || b == c => c,
            (Primitive::Function(Builtin::Floor), ..) if self[a].is_whole => a,
            (Primitive::Function(Builtin::Fract), ..) if self[a].is_whole => Term::ZERO,
            _ => return None,
        })
    }

    /// Whether the step's result can be interpolated across the picture, given that its operands can.
    fn is_linear(&self, step: Primitive, operands: &[Term]) -> bool {
        let is_uniform = |at: usize| self.is_uniform(operands[at]);
        match step {
            Primitive::Binary(Operator::Add | Operator::Subtract) => true,
            Primitive::Binary(Operator::Multiply) => is_uniform(0) || is_uniform(1),
            Primitive::Binary(Operator::Divide) => is_uniform(1),
            Primitive::Select => is_uniform(0),
            _ => false,
        }
    }

    /// Interpolating between infinities gives NaN. So where a step on the position could give one,
    /// as `x / softness` can, it is made to give a [`HUGE`] number.
    fn keep_interpolable(&mut self, step: Primitive, operands: &mut [Term]) -> Option<()> {
        if step == Primitive::Binary(Operator::Divide) {
            if self[operands[1]].range.nearest() == 0.0 {
                let (by, least) = (Some(operands[1]), self.float(HUGE.recip()));
                let is_zero = self.binary(by, Operator::Equal, Some(Term::ZERO));
                operands[1] = self.select(is_zero, least, by)?;
            }
            return Some(());
        }
        for operand in operands {
            if self.is_uniform(*operand) {
                *operand = self.finite(*operand)?;
            }
        }
        Some(())
    }

    /// A uniform term, or [`HUGE`] where it would be infinite.
    pub fn finite(&mut self, term: Term) -> Known {
        if self[term].range.is_finite() {
            return Some(term);
        }
        let operands = [Some(term), self.float(-HUGE), self.float(HUGE)];
        self.call(Builtin::Clamp, &operands)
    }

    fn range_of(&self, step: Primitive, formula: &Formula) -> Range {
        let range = match self.divisor_of_remainder(formula) {
            Some(divisor) => Range::around_zero(self[divisor].range.size()),
            None => {
                Range::of(step, &Vec::from_iter(formula.operands.iter().map(|&it| self[it].range)))
            }
        };
        if formula.scalar == Scalar::Int { range.as_integer() } else { range }
    }

    /// The `b` of `a - b * floor(a / b)` or of `a - a / b * b`, which are how `mod` and `%` are spelled.
    fn divisor_of_remainder(&self, formula: &Formula) -> Option<Term> {
        let operands_of = |formula: &Formula, step| {
            (formula.kind == Kind::Step(step))
                .then(|| [0, formula.operands.len() - 1].map(|at| formula.operands[at]))
        };
        let [a, multiple] = operands_of(formula, Primitive::Binary(Operator::Subtract))?;
        let [first, second] =
            operands_of(&self[multiple].formula, Primitive::Binary(Operator::Multiply))?;
        let (quotient, b) = match formula.scalar {
            Scalar::Int => (first, second),
            _ => {
                (operands_of(&self[second].formula, Primitive::Function(Builtin::Floor))?[0], first)
            }
        };
        let is_finite = self[a].range.is_finite() && self[b].range.nearest() > 0.0;
        let divided = operands_of(&self[quotient].formula, Primitive::Binary(Operator::Divide))?;
        (divided == [a, b] && is_finite).then_some(b)
    }

    pub fn as_constant(&self, term: Term) -> Option<f64> {
        let Kind::Constant(bits) = self[term].formula.kind else { return None };
        Some(f64::from_bits(bits))
    }

    /// Whether it is the same for every pixel.
    pub fn is_uniform(&self, term: Term) -> bool {
        !self[term].sources.position
    }

    /// Whether it is an integer that could change on its way through a half float.
    pub fn is_wide_integer(&self, term: Term) -> bool {
        self[term].formula.scalar == Scalar::Int && self[term].range.size() > EXACT_INTEGERS
    }

    /// The largest of its samples.
    pub fn size(&self, term: Term) -> f64 {
        self[term].samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
    }

    /// Whether it outgrows a half float as time passes.
    pub fn grows(&self, term: Term) -> bool {
        self[term].sources.clock && self.size(term) > LARGE
    }

    /// Whether adding it would cost a small number most of its bits.
    pub fn is_large(&self, term: Term) -> bool {
        self.grows(term) || self.size(term) > LARGE_AND_STEADY
    }

    /// Whether it is finite whenever its operands are.
    pub fn keeps_finite(&self, term: Term) -> bool {
        use Builtin::{Abs, Ceil, Clamp, Cos, Floor, Fract, Max, Min, Sign, Sin};
        let Formula { kind, operands, .. } = &self[term].formula;
        match kind {
            Kind::Step(Primitive::Binary(Operator::Divide)) => {
                self[operands[1]].range.nearest() > 0.0
            }
            Kind::Step(Primitive::Function(it)) => {
                matches!(it, Sin | Cos | Floor | Ceil | Fract | Abs | Sign | Min | Max | Clamp)
            }
            _ => true,
        }
    }

    /// These terms and all that they are made from, down to those that `is_given`.
    pub fn closure(
        &self,
        roots: impl IntoIterator<Item = Term>,
        is_given: impl Fn(Term) -> bool,
    ) -> BTreeSet<Term> {
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(term) = pending.pop() {
            if !is_given(term) && found.insert(term) {
                pending.extend(&self[term].formula.operands);
            }
        }
        found
    }

    /// The steps that work out `results`, with no other terms among them.
    pub fn steps(&self, results: &[Term]) -> Steps {
        let needed = Vec::from_iter(self.closure(results.iter().copied(), |_| false));
        let renumber = |terms: &[Term]| {
            Vec::from_iter(terms.iter().map(|term| Term(needed.partition_point(|it| it < term))))
        };
        let formulas = needed.iter().map(|&term| &self[term].formula);
        let steps = formulas.map(|it| Formula { operands: renumber(&it.operands), ..*it });
        Steps { steps: steps.collect(), results: renumber(results) }
    }
}

/// A way to work some terms out on the CPU.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steps {
    steps: Vec<Formula>,
    results: Vec<Term>,
}

impl Steps {
    /// `round` is applied to every float.
    pub fn run(&self, input: impl Fn(Input) -> f64, round: impl Fn(f32) -> f32) -> Vec<f64> {
        let (mut values, mut given) = (Vec::with_capacity(self.steps.len()), Vec::new());
        for Formula { kind, scalar, operands } in &self.steps {
            given.splice(.., operands.iter().map(|term| values[term.0]));
            let value = match *kind {
                Kind::Constant(bits) => f64::from_bits(bits),
                Kind::Input(which) => input(which),
                Kind::Step(step) => constant::primitive(step, *scalar, &given),
            };
            values.push(match scalar {
                // A division by zero gives some integer, as on a GPU.
                Scalar::Int => (value as i32).into(),
                _ => round(value as f32).into(),
            });
        }
        self.results.iter().map(|term| values[term.0]).collect()
    }
}
