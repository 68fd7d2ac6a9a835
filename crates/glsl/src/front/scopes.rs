//! Which names and default precisions are in force.

use std::collections::HashMap;

use smol_str::SmolStr;

use crate::tree::{Element, FunctionId, Precision, VariableId};

#[derive(Clone, Copy)]
pub enum Symbol {
    Variable(VariableId),
    Struct(usize),
    Function(FunctionId),
}

#[derive(Default)]
struct Scope {
    names: Vec<SmolStr>,
    defaults: Vec<(Element, Precision)>,
}

#[derive(Default)]
pub struct Scopes {
    /// Each name's meanings with the depth of their scopes, innermost last.
    symbols: HashMap<SmolStr, Vec<(usize, Symbol)>>,
    outer: Vec<Scope>,
    current: Scope,
}

impl Scopes {
    pub fn enter(&mut self) {
        let inner = Scope { names: Vec::new(), defaults: self.current.defaults.clone() };
        self.outer.push(std::mem::replace(&mut self.current, inner));
    }

    pub fn leave(&mut self) {
        for name in std::mem::replace(&mut self.current, self.outer.pop().unwrap_or_default()).names
        {
            self.symbols.get_mut(&name).and_then(Vec::pop);
        }
    }

    pub fn add(&mut self, name: &SmolStr, symbol: Symbol) {
        self.symbols.entry(name.clone()).or_default().push((self.outer.len(), symbol));
        self.current.names.push(name.clone());
    }

    /// A name's meanings, innermost first.
    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = Symbol> + use<'a> {
        self.symbols.get(name).into_iter().flatten().rev().map(|&(_, symbol)| symbol)
    }

    /// A name's innermost meaning, and how many scopes out it is.
    pub fn nearest(&self, name: &str) -> Option<(usize, Symbol)> {
        self.symbols.get(name)?.last().map(|&(depth, symbol)| (self.outer.len() - depth, symbol))
    }

    pub fn set_default(&mut self, class: Element, precision: Precision) {
        self.current.defaults.retain(|&(other, _)| other != class);
        self.current.defaults.push((class, precision));
    }

    pub fn default_for(&self, class: Element) -> Option<Precision> {
        self.current
            .defaults
            .iter()
            .find(|&&(other, _)| other == class)
            .map(|&(_, precision)| precision)
    }
}
