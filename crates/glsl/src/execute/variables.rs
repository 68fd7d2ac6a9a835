//! The variables' numbers, and the guards that keep a write from the pixels that did not make it.
//!
//! Code that only some pixels run is run under a *guard*. It writes as if all pixels ran it, and
//! the guard remembers what was there. When the guard is closed, the other pixels get that back. So
//! a loop's counter stays one known number for as long as any pixel is in the loop.

use std::ops::Range;

use super::{Machine, Walker};
use crate::tree::{ByVariable, Element, Module, Type, VariableId};

pub struct Variables<N> {
    /// By variable: its first slot, once it has been named.
    starts: ByVariable<Option<usize>>,
    slots: Vec<Slot<N>>,
    guards: Vec<Guard<N>>,
    guards_opened: usize,
}

#[derive(Clone)]
struct Slot<N> {
    number: N,
    /// The guard under which it was last written or declared, which need not remember it again.
    guard: usize,
}

struct Guard<N> {
    id: usize,
    mask: N,
    before: Vec<(usize, Slot<N>)>,
}

impl<N: Clone> Variables<N> {
    pub fn new(module: &Module) -> Self {
        let starts = module.variables.each(None);
        Self { starts, slots: Vec::new(), guards: Vec::new(), guards_opened: 0 }
    }

    pub fn get(&self, slot: usize) -> N {
        self.slots[slot].number.clone()
    }

    pub fn set(&mut self, slot: usize, number: N) {
        let guard = self.innermost();
        let old = std::mem::replace(&mut self.slots[slot], Slot { number, guard });
        if let Some(open) = self.guards.last_mut().filter(|_| old.guard != guard) {
            open.before.push((slot, old));
        }
    }

    fn innermost(&self) -> usize {
        self.guards.last().map_or(0, |guard| guard.id)
    }

    /// How many guards are open.
    pub fn depth(&self) -> usize {
        self.guards.len()
    }

    pub fn open_guard(&mut self, mask: N) {
        self.guards_opened += 1;
        self.guards.push(Guard { id: self.guards_opened, mask, before: Vec::new() });
    }

    /// Takes back all that was written under the guards past `depth`.
    pub fn undo_to(&mut self, depth: usize) {
        for guard in self.guards.drain(depth..).rev() {
            guard.before.into_iter().rev().for_each(|(slot, old)| self.slots[slot] = old);
        }
    }
}

impl<M: Machine> Walker<'_, M> {
    pub fn slots_of(&mut self, id: VariableId) -> Range<usize> {
        let count = self.module.components(self.module.variables[id].ty);
        let start = *self.variables.starts[id].get_or_insert_with(|| {
            let (slots, number) = (&mut self.variables.slots, self.machine.float(0.0));
            slots.resize(slots.len() + count, Slot { number, guard: 0 });
            slots.len() - count
        });
        start..start + count
    }

    pub fn read(&mut self, id: VariableId) -> Vec<M::Number> {
        self.slots_of(id).map(|slot| self.variables.get(slot)).collect()
    }

    /// Starts a variable's life. No pixel has an earlier value to keep.
    pub fn declare(&mut self, id: VariableId, numbers: Option<Vec<M::Number>>) {
        let (guard, zero) = (self.variables.innermost(), self.machine.float(0.0));
        let numbers = numbers.into_iter().flatten().chain(std::iter::repeat(zero));
        for (slot, number) in self.slots_of(id).zip(numbers) {
            self.variables.slots[slot] = Slot { number, guard };
        }
    }

    /// Closes the guards past `depth`.
    pub fn close_to(&mut self, depth: usize) {
        while self.variables.depth() > depth
            && let Some(Guard { mask, before, .. }) = self.variables.guards.pop()
        {
            for (slot, old) in before {
                let new = std::mem::replace(&mut self.variables.slots[slot], old.clone());
                if !M::are_same(&new.number, &old.number) {
                    let merged = self.machine.merge(&mask, new.number, old.number);
                    self.variables.set(slot, merged);
                }
            }
        }
    }
}

/// An input's parts, under the names by which GL sets them: a struct field by field, and an array
/// of structs or of samplers element by element.
pub fn parts(module: &Module, name: &str, ty: Type) -> Vec<(String, Type)> {
    match (ty.element, ty.length) {
        (Element::Struct(_) | Element::Sampler2D | Element::SamplerCube, Some(length)) => (0
            ..length)
            .flat_map(|at| parts(module, &format!("{name}[{at}]"), ty.element.into()))
            .collect(),
        (Element::Struct(id), None) => {
            let fields = module.structs[id].fields.iter().map(|&field| &module.variables[field]);
            fields.flat_map(|it| parts(module, &format!("{name}.{}", it.name), it.ty)).collect()
        }
        _ => vec![(name.to_owned(), ty)],
    }
}
