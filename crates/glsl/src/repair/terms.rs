//! Terms: single numbers that can be worked out away from the fragment shader, because they depend
//! only on uniforms or are linear in the position.

use std::collections::{BTreeSet, HashMap};

use crate::tree::{Builtin, Operator, VariableId, constant};

/// The seconds at which every term is tried out, to learn how large it gets.
pub const TIMES: [f64; 6] = [0.37, 3.1, 61.7, 600.3, 3601.9, 86400.7];
/// A half float of this size moves in steps of 1/128, which shows in a sine.
const LARGE: f64 = 8.0;
/// The same for a term that does not grow: the author has seen what that does.
const LARGE_AND_STEADY: f64 = 64.0;

/// A term's value at each of the [`TIMES`].
pub type Samples = [f64; TIMES.len()];

/// A term comes after all those that it is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(usize);

impl Term {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
}

/// One component of a uniform, of a varying or of `gl_FragCoord`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub variable: VariableId,
    pub lane: usize,
}

/// Integers are whole floats here, and booleans are 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The bits of an `f64`.
    Constant(u64),
    Input(Input),
    Binary(Operator),
    Function(Builtin),
    Select,
}

/// What a term depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sources {
    pub position: bool,
    pub uniforms: bool,
    pub clock: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub operands: Vec<Term>,
    pub sources: Sources,
    pub is_whole: bool,
    samples: Samples,
}

/// All the terms of one shader. Equal terms are one term.
#[derive(Clone, Debug)]
pub struct Terms {
    nodes: Vec<Node>,
    known: HashMap<(Kind, Vec<Term>), Term>,
}

impl std::ops::Index<Term> for Terms {
    type Output = Node;

    fn index(&self, term: Term) -> &Node {
        &self.nodes[term.0]
    }
}

impl Terms {
    pub fn new() -> Self {
        let mut terms = Self { nodes: Vec::new(), known: HashMap::new() };
        assert_eq!([terms.constant(0.0), terms.constant(1.0)], [Term::ZERO, Term::ONE]);
        terms
    }

    fn add(&mut self, node: Node) -> Term {
        *self.known.entry((node.kind, node.operands.clone())).or_insert_with(|| {
            self.nodes.push(node);
            Term(self.nodes.len() - 1)
        })
    }

    pub fn constant(&mut self, value: f64) -> Term {
        // Adding zero makes one term of both zeros.
        let (kind, sources) = (Kind::Constant((value + 0.0).to_bits()), Sources::default());
        let (is_whole, samples) = (value.fract() == 0.0, TIMES.map(|_| value));
        self.add(Node { kind, operands: Vec::new(), sources, is_whole, samples })
    }

    pub fn input(&mut self, input: Input, sources: Sources, samples: Samples) -> Term {
        let (kind, operands) = (Kind::Input(input), Vec::new());
        self.add(Node { kind, operands, sources, is_whole: false, samples })
    }

    /// `None` if the result is not linear in the position, or is a constant that is not finite.
    pub fn make(&mut self, kind: Kind, operands: &[Term]) -> Option<Term> {
        if let Some(simpler) = self.simplified(kind, operands) {
            return Some(simpler);
        }
        let any = |test: fn(Sources) -> bool| operands.iter().any(|&it| test(self[it].sources));
        let sources = Sources {
            position: any(|it| it.position),
            uniforms: any(|it| it.uniforms),
            clock: any(|it| it.clock),
        };
        let moves = |at: usize| self[operands[at]].sources.position;
        let is_linear = match kind {
            Kind::Binary(Operator::Add | Operator::Subtract) => true,
            Kind::Binary(Operator::Multiply) => !(moves(0) && moves(1)),
            Kind::Binary(Operator::Divide) => !moves(1),
            Kind::Select => !moves(0),
            _ => !sources.position,
        };
        let samples: Samples =
            std::array::from_fn(|at| single(value(kind, operands, |it| self[it].samples[at])));
        if !sources.position && !sources.uniforms {
            return samples[0].is_finite().then(|| self.constant(samples[0]));
        }
        let is_whole = match kind {
            Kind::Function(Builtin::Floor | Builtin::Ceil) => true,
            Kind::Function(_) | Kind::Binary(Operator::Divide) => false,
            _ => operands.iter().all(|&it| self[it].is_whole),
        };
        let node = Node { kind, operands: operands.to_vec(), sources, is_whole, samples };
        is_linear.then(|| self.add(node))
    }

    fn simplified(&self, kind: Kind, operands: &[Term]) -> Option<Term> {
        use Operator::{Add, And, Divide, Multiply, Or, Subtract};
        Some(match (kind, operands) {
            (Kind::Binary(Add | Or), &[Term::ZERO, it])
            | (Kind::Binary(Add | Subtract | Or), &[it, Term::ZERO])
            | (Kind::Binary(Multiply | And), &[Term::ONE, it])
            | (Kind::Binary(Multiply | Divide | And), &[it, Term::ONE])
            | (Kind::Select, &[Term::ONE, it, _] | &[Term::ZERO, _, it]) => it,
            (Kind::Binary(Multiply | And), [Term::ZERO, _] | [_, Term::ZERO]) => Term::ZERO,
            (Kind::Binary(Divide), &[Term::ZERO, by]) if by != Term::ZERO => Term::ZERO,
            (Kind::Binary(Subtract), [one, other]) if one == other => Term::ZERO,
            (Kind::Select, &[_, yes, no]) if yes == no => yes,
            (Kind::Function(Builtin::Floor), &[it]) if self[it].is_whole => it,
            (Kind::Function(Builtin::Fract), &[it]) if self[it].is_whole => Term::ZERO,
            _ => return None,
        })
    }

    pub fn as_constant(&self, term: Term) -> Option<f64> {
        if let Kind::Constant(bits) = self[term].kind { Some(f64::from_bits(bits)) } else { None }
    }

    /// Whether it is the same for every pixel.
    pub fn is_uniform(&self, term: Term) -> bool {
        !self[term].sources.position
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
        use Builtin::{Abs, Ceil, Cos, Floor, Fract, Max, Min, Sign, Sin};
        match self[term].kind {
            Kind::Binary(Operator::Divide) => self.as_constant(self[term].operands[1]).is_some(),
            Kind::Function(it) => {
                matches!(it, Sin | Cos | Floor | Ceil | Fract | Abs | Sign | Min | Max)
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
                pending.extend(&self[term].operands);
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
        let steps = needed.iter().map(|&term| (self[term].kind, renumber(&self[term].operands)));
        Steps { steps: steps.collect(), results: renumber(results) }
    }
}

/// A way to work some terms out on the CPU.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steps {
    steps: Vec<(Kind, Vec<Term>)>,
    results: Vec<Term>,
}

impl Steps {
    /// `round` is applied to every number.
    pub fn run(&self, input: impl Fn(Input) -> f64, round: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut values = Vec::with_capacity(self.steps.len());
        for (kind, operands) in &self.steps {
            values.push(round(match *kind {
                Kind::Input(which) => input(which),
                kind => value(kind, operands, |term| values[term.0]),
            }));
        }
        self.results.iter().map(|term| values[term.0]).collect()
    }
}

/// Rounds to a 32-bit float, as a GPU would.
pub fn single(value: f64) -> f64 {
    f64::from(value as f32)
}

fn value(kind: Kind, operands: &[Term], value_of: impl Fn(Term) -> f64) -> f64 {
    let [a, b, c] = [0, 1, 2].map(|at| operands.get(at).map_or(0.0, |&term| value_of(term)));
    let result = match kind {
        Kind::Constant(bits) => Some(f64::from_bits(bits)),
        Kind::Input(_) => None,
        Kind::Binary(operator) => constant::binary(operator, a, b),
        Kind::Function(Builtin::Atan) if operands.len() == 2 => Some(a.atan2(b)),
        Kind::Function(builtin) => constant::function(builtin, a, b, c),
        Kind::Select => Some(if a != 0.0 { b } else { c }),
    };
    result.unwrap_or(f64::NAN)
}
