//! A compiled shader as instructions on single numbers, and what they add up to.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::tree::Operator;
use crate::tree::arithmetic::Primitive;

/// An instruction's place in the list, which stands for what it gives.
pub type Value = usize;

/// Mesa works out both ways of an `if` whose ways are no longer than this, and does not branch.
const FLATTENED: usize = 8;

/// Work that costs a GPU about the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Class {
    Sum,
    /// A sum of a product that nothing else uses, which some GPUs do in one instruction.
    FusedSum,
    /// A sum of the products in a `dot` or a `length`.
    DotSum,
    Product,
    IntegerProduct,
    /// Of integers.
    Quotient,
    Truncation,
    /// `-x`, `abs(x)` or `float(i)`.
    Modifier,
    /// `min` or `max`.
    Extreme,
    /// A clamp between 0 and 1.
    Saturation,
    /// `floor`, `ceil` or `fract`.
    Rounding,
    Sign,
    Comparison,
    Selection,
    Reciprocal,
    Root,
    InverseRoot,
    Exponential,
    Sine,
    ArcSine,
    ArcTangent,
    Lookup,
    Derivative,
    /// Putting a vector together from the results of several instructions.
    Gathering,
    /// A variable that two ways through the shader leave differently.
    Merge,
    /// A variable that one trip of a loop hands to the next.
    Carry,
    Branch,
    Loop,
}

impl Class {
    /// Whether even a GPU of vectors does it for one number at a time.
    fn is_scalar(self) -> bool {
        (Self::Reciprocal..=Self::Sine).contains(&self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The bits of an `f64`.
    Constant(u64),
    Uniform,
    Varying,
    Step(Class, Primitive),
    /// One component of a lookup or a derivative.
    Part,
    /// Which pixels run some code: its first operand, narrowed or widened by its second.
    Mask(Operator),
    /// Of a mask, a new value and an old one.
    Merge,
    /// Of its value before the loop, and its value after a trip.
    Carried,
    /// Left from a way to compile a loop that was not taken.
    Undone,
}

#[derive(Clone)]
pub struct Instruction {
    pub kind: Kind,
    pub operands: Vec<Value>,
    /// Which of the shader's operations it is a part of.
    pub operation: usize,
    /// The pixels that run it.
    pub mask: Option<Value>,
}

/// A loop that is not unrolled.
pub struct Region {
    pub instructions: Range<Value>,
    pub trips: f64,
}

/// What a shader comes to, once all that its results do not need is dropped.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Counts {
    /// The instructions in its code.
    pub code: BTreeMap<Class, f64>,
    /// Those that one pixel runs, if it takes both ways of every `if`.
    pub run: BTreeMap<Class, f64>,
    /// The most numbers that are kept at one time.
    pub live: usize,
    /// The most instructions that follow one another without a branch.
    pub longest_block: usize,
    /// Its different constants, and the numbers that it reads of uniforms.
    pub constants: usize,
}

/// The instructions that a GPU of vectors does as one: the same step of one operation.
type Group = (usize, usize, Option<Class>);

impl Counts {
    /// About how many instructions Mesa sees in this code, before it has dropped any.
    pub(super) fn rough_size(list: &[Instruction], width: usize) -> usize {
        let steps = list.iter().filter_map(|it| match it.kind {
            Kind::Step(class, _) => Some((it.operation, class)),
            _ => None,
        });
        if width == 1 { steps.count() } else { BTreeSet::from_iter(steps).len() }
    }

    pub(super) fn of(
        list: &[Instruction],
        loops: &[Region],
        results: &[Value],
        width: usize,
    ) -> Self {
        let uses = uses(list, results);
        let needed = || (0..list.len()).filter(|&value| uses[value] > 0);
        let mut weights = vec![1.0; list.len()];
        for Region { instructions, trips } in loops {
            weights[instructions.clone()].iter_mut().for_each(|weight| *weight *= trips);
        }
        let mut counts = Self { live: most_live(list, loops, &uses), ..Self::default() };
        let mut add = |class, count: usize, value: Value| {
            *counts.code.entry(class).or_default() += count as f64;
            *counts.run.entry(class).or_default() += count as f64 * weights[value];
        };

        let (mut group_of, mut groups) = (vec![(0, 0, None); list.len()], BTreeMap::new());
        let mut under_mask = HashMap::<_, usize>::new();
        for value in needed() {
            let Instruction { operands, operation, mask, kind } = &list[value];
            let own = operands.iter().filter(|&&it| it < value && list[it].operation == *operation);
            let depth = own.map(|&it| group_of[it].1 + 1).max().unwrap_or(0);
            let class = class(list, &uses, value);
            group_of[value] = match kind {
                Kind::Constant(_) => (0, 0, None),
                _ => (*operation, depth, class),
            };
            if class.is_some() {
                groups.entry(group_of[value]).or_insert_with(Vec::new).push(value);
            }
            *under_mask.entry(*mask).or_default() += usize::from(matches!(kind, Kind::Step(..)));
        }
        for ((_, _, class), members) in &groups {
            let Some(class) = *class else { continue };
            let width = if class.is_scalar() { 1 } else { width };
            add(class, members.len().div_ceil(width), members[0]);
            if width > 1 {
                add(Class::Gathering, gatherings(list, members, &group_of), members[0]);
            }
        }
        for value in needed().filter(|&it| matches!(list[it].kind, Kind::Mask(_))) {
            let length = under_mask.get(&Some(value)).copied().unwrap_or(0);
            add(Class::Branch, usize::from(length > FLATTENED), value);
        }
        for Region { instructions, .. } in loops {
            if instructions.clone().any(|it| uses[it] > 0 && list[it].kind == Kind::Carried) {
                add(Class::Loop, 1, instructions.start);
            }
        }
        counts.longest_block = under_mask.into_values().max().unwrap_or(0);
        counts.constants = needed()
            .filter(|&it| matches!(list[it].kind, Kind::Constant(_) | Kind::Uniform))
            .count();
        counts
    }
}

/// By instruction: how often the results, and all that they are made from, use it.
fn uses(list: &[Instruction], results: &[Value]) -> Vec<usize> {
    let (mut uses, mut pending) = (vec![0; list.len()], results.to_vec());
    while let Some(value) = pending.pop() {
        uses[value] += 1;
        if uses[value] == 1 {
            pending.extend(&list[value].operands);
        }
    }
    uses
}

/// `None` for what takes no instruction.
fn class(list: &[Instruction], uses: &[usize], value: Value) -> Option<Class> {
    let Instruction { kind, operands, .. } = &list[value];
    let is_fused =
        |&it: &Value| uses[it] == 1 && matches!(list[it].kind, Kind::Step(Class::Product, _));
    match *kind {
        Kind::Step(Class::Sum, _) if operands.iter().any(is_fused) => Some(Class::FusedSum),
        Kind::Step(class, _) => Some(class),
        Kind::Merge => Some(Class::Merge),
        Kind::Carried if operands.get(1) != Some(&value) => Some(Class::Carry),
        _ => None,
    }
}

/// The moves that bring the operands of a group's members into vectors.
fn gatherings(list: &[Instruction], members: &[Value], group_of: &[Group]) -> usize {
    let sources = |at: usize| {
        let operands = members.iter().filter_map(|&member| list[member].operands.get(at));
        BTreeSet::from_iter(operands.map(|&operand| group_of[operand])).len()
    };
    (0..3).map(|at| sources(at).saturating_sub(1)).sum()
}

/// The most numbers that are needed later, at any one place in the list.
fn most_live(list: &[Instruction], loops: &[Region], uses: &[usize]) -> usize {
    // By instruction: the innermost loop that it is in. Inner loops come first in `loops`.
    let (mut innermost, mut outer) = (vec![None; list.len()], vec![None; loops.len()]);
    for (at, region) in loops.iter().enumerate().rev() {
        outer[at] = innermost.get(region.instructions.start).copied().flatten();
        innermost[region.instructions.clone()].fill(Some(at));
    }
    let mut last_use = Vec::from_iter(0..list.len());
    for (value, Instruction { kind, operands, .. }) in list.iter().enumerate() {
        for (at, &operand) in operands.iter().enumerate().filter(|_| uses[value] > 0) {
            let mut until = match (kind, at) {
                // It shares a register with the new value, so it counts only up to the branch.
                (Kind::Merge, 2) => operands[0],
                (Kind::Carried, 1) => {
                    innermost[value].map_or(value, |it| loops[it].instructions.end)
                }
                _ => value,
            };
            // A loop needs what it reads from outside until its last trip.
            let mut around = innermost[value].filter(|_| *kind != Kind::Carried);
            while let Some(it) = around.filter(|&it| loops[it].instructions.start > operand) {
                (until, around) = (loops[it].instructions.end, outer[it]);
            }
            last_use[operand] = last_use[operand].max(until);
        }
    }
    let mut changes = vec![0isize; list.len() + 1];
    for (value, Instruction { kind, .. }) in list.iter().enumerate() {
        // The tests that pick an array's item are made one at a time, where they are needed.
        let is_free = matches!(
            kind,
            Kind::Constant(_)
                | Kind::Uniform
                | Kind::Mask(_)
                | Kind::Step(_, Primitive::Binary(Operator::Equal))
        );
        if uses[value] > 0 && !is_free {
            changes[value] += 1;
            changes[last_use[value]] -= 1;
        }
    }
    let running = changes.into_iter().scan(0, |live, change| {
        *live += change;
        Some(*live)
    });
    running.max().unwrap_or(0) as usize
}
