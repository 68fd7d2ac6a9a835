//! Where each term that the fragment shader reads is worked out: in the vertex shader while there
//! is room, then on the CPU, and last in the fragment shader after all.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};

use super::terms::{Kind, Term, Terms};
use crate::tree::arithmetic::Primitive;
use crate::tree::{Builtin, Scalar, VariableId};

/// A Mali-400 holds 512 instructions of vertex shader, and has few registers to schedule them in.
const VERTEX_OPERATIONS: usize = 256;

/// Vectors that are free.
#[derive(Clone, Copy)]
pub struct Room {
    pub varyings: usize,
    /// 0 where no host will work terms out.
    pub uniforms: usize,
    /// The uniform from which the vertex shader makes `gl_FragCoord`.
    pub viewport: Option<VariableId>,
}

/// Vectors of up to four terms.
pub type Rows = Vec<Vec<Term>>;

/// The fragment shader reads any other input as it is, and works out any other term.
pub struct Placement {
    pub varyings: Rows,
    pub uniforms: Rows,
}

struct Placer<'a> {
    terms: &'a Terms,
    room: Room,
    inputs: BTreeSet<Term>,
    /// Each with whether the fragment shader could safely work it out. Those are the first to go.
    for_vertex: BTreeSet<(bool, Term)>,
    for_host: BTreeSet<(bool, Term)>,
    in_fragment: BTreeSet<Term>,
}

/// `groups` are the terms that are read together. `None` if not even the inputs fit.
pub fn place(terms: &Terms, groups: &[Vec<Term>], room: Room) -> Option<Placement> {
    let (inputs, for_vertex, for_host, in_fragment) = Default::default();
    let mut placer = Placer { terms, room, inputs, for_vertex, for_host, in_fragment };
    placer.want(groups.concat());
    loop {
        let surplus = if !placer.fits_vertex() {
            placer.for_vertex.pop_last()
        } else if room.uniforms > 0
            && placer.for_host.len() + placer.inputs.len() > 4 * room.uniforms
        {
            placer.for_host.pop_last()
        } else {
            break;
        };
        let (_, term) = surplus?;
        placer.in_fragment.insert(term);
        placer.want(terms[term].formula.operands.clone());
    }
    // A varying cannot be infinite, and a vertex shader's integers may have only 16 bits.
    let suits_vertex =
        |&(_, it): &(bool, Term)| terms[it].range.is_finite() && !terms[it].sources.integers;
    for entry in placer.for_host.clone().into_iter().filter(suits_vertex).take(4 * room.varyings) {
        placer.for_vertex.insert(entry);
        let is_moved = placer.fits_vertex();
        (if is_moved { &mut placer.for_host } else { &mut placer.for_vertex }).remove(&entry);
    }
    let shared = placer.shared_inputs(&placer.vertex_terms());
    let [mut varyings, mut uniforms] = [placer.for_vertex, placer.for_host]
        .map(|it| BTreeSet::from_iter(it.into_iter().map(|it| it.1)));
    (if room.uniforms > 0 { &mut uniforms } else { &mut varyings }).extend(shared);
    Some(Placement {
        varyings: packed(varyings, groups, room.varyings),
        uniforms: packed(uniforms, groups, room.uniforms),
    })
}

impl Placer<'_> {
    fn want(&mut self, mut wanted: Vec<Term>) {
        while let Some(term) = wanted.pop() {
            let node = &self.terms[term];
            let entry = (!node.formula.operands.iter().any(|&it| self.terms.grows(it)), term);
            match node.formula.kind {
                Kind::Constant(_) => {}
                Kind::Input(_) => _ = self.inputs.insert(term),
                _ if self.in_fragment.contains(&term) => {}
                // Sums of the position and constants are mostly exact, which interpolation is not.
                // And terms are passed as floats, so a wide integer is worked out where it is used.
                _ if !node.sources.uniforms || self.terms.is_wide_integer(term) => {
                    self.in_fragment.insert(term);
                    wanted.extend(&node.formula.operands);
                }
                _ if node.sources.position || self.room.uniforms == 0 => {
                    _ = self.for_vertex.insert(entry)
                }
                _ => _ = self.for_host.insert(entry),
            }
        }
    }

    /// All that the vertex shader would work out. It is cut short once that is far too much.
    fn vertex_terms(&self) -> BTreeSet<Term> {
        let asked = Cell::new(0);
        let is_too_much = |_| asked.replace(asked.get() + 1) > 8 * VERTEX_OPERATIONS;
        self.terms.closure(self.for_vertex.iter().map(|it| it.1), is_too_much)
    }

    /// A uniform has one precision in both stages, and the vertex shader needs it wide. So what the
    /// fragment shader still reads of such a uniform is passed like any other term, unless it is an
    /// integer.
    fn shared_inputs(&self, in_vertex: &BTreeSet<Term>) -> Vec<Term> {
        let uniform = |&term: &Term| match self.terms[term].formula.kind {
            Kind::Input(input) if self.terms.is_uniform(term) => Some(input.variable),
            Kind::Input(_) => self.room.viewport,
            _ => None,
        };
        let taken = HashSet::<_>::from_iter(in_vertex.iter().filter_map(uniform));
        let is_shared = |it: &Term| {
            let is_float = self.terms[*it].formula.scalar == Scalar::Float;
            is_float
                && self.terms.is_uniform(*it)
                && uniform(it).is_some_and(|id| taken.contains(&id))
        };
        self.inputs.iter().copied().filter(is_shared).collect()
    }

    fn fits_vertex(&self) -> bool {
        let slots = 4 * self.room.varyings;
        if self.for_vertex.len() > slots {
            return false;
        }
        let in_vertex = self.vertex_terms();
        let operations = in_vertex.iter().map(|&term| match self.terms[term].formula.kind {
            Kind::Constant(_) | Kind::Input(_) => 0,
            Kind::Step(Primitive::Function(it)) if it.is_exact() || it == Builtin::Fract => 2,
            // A polynomial, or a table and its corrections.
            Kind::Step(Primitive::Function(_)) => 12,
            Kind::Step(_) => 1,
        });
        let shared = if self.room.uniforms == 0 { self.shared_inputs(&in_vertex).len() } else { 0 };
        operations.sum::<usize>() <= VERTEX_OPERATIONS && self.for_vertex.len() + shared <= slots
    }
}

/// Keeps each group in one vector where it can, so that one swizzle reads it.
fn packed(mut terms: BTreeSet<Term>, groups: &[Vec<Term>], most_rows: usize) -> Rows {
    let (mut rows, singles) = (Rows::new(), Vec::from_iter(terms.iter().map(|&it| vec![it])));
    for group in
        groups.iter().chain(&singles).flat_map(|it| it.chunks(if it.len() == 9 { 3 } else { 4 }))
    {
        let mut new = Vec::from_iter(group.iter().copied().filter(|term| terms.remove(term)));
        match rows.iter().position(|row| row.len() + new.len() <= 4) {
            Some(at) => rows[at].append(&mut new),
            None if new.is_empty() => {}
            None if rows.len() < most_rows => rows.push(new),
            None => terms.extend(new),
        }
    }
    rows
}
