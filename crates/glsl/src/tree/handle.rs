//! Handles for a module's variables and functions, and the tables that they index.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The number of a row in a [`Table`]. Each kind indexes only its own tables.
pub trait Handle: Copy {
    /// The handle of the row with this number.
    fn at(index: usize) -> Self;
    /// Rows are numbered from 0, in the order in which they were added.
    fn index(self) -> usize;
}

macro_rules! handle {
    ($name:ident, $doc:literal) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl Handle for $name {
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

handle!(VariableId, "One of a module's [variables](super::Module::variables).");
handle!(FunctionId, "One of a module's [functions](super::Module::functions).");

/// A `T` for each variable.
pub type ByVariable<T> = Table<VariableId, T>;
/// A `T` for each function.
pub type ByFunction<T> = Table<FunctionId, T>;

/// A list that only grows, and that only an `H` indexes.
#[derive(Clone)]
pub struct Table<H, T>(Vec<T>, PhantomData<H>);

impl<H, T> Default for Table<H, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<H: Handle, T> Table<H, T> {
    /// Adds a row.
    pub fn push(&mut self, row: T) -> H {
        self.0.push(row);
        H::at(self.0.len() - 1)
    }

    /// The handle that the next row will get.
    pub fn next_id(&self) -> H {
        H::at(self.0.len())
    }

    /// The handles of the rows that it has now.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = H> + ExactSizeIterator + use<H, T> {
        (0..self.0.len()).map(H::at)
    }

    /// `None` for a row that was added to the module after this table was made.
    pub fn get(&self, id: H) -> Option<&T> {
        self.0.get(id.index())
    }

    /// Its rows.
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    /// Its rows, to be changed.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.0.iter_mut()
    }

    /// Its rows, each with its handle.
    pub fn entries(&self) -> impl Iterator<Item = (H, &T)> {
        self.ids().zip(&self.0)
    }

    /// A table with `value` for each of its rows.
    pub fn each<U: Clone>(&self, value: U) -> Table<H, U> {
        Table(vec![value; self.0.len()], PhantomData)
    }

    pub(crate) fn swap(&mut self, one: H, other: H) {
        self.0.swap(one.index(), other.index());
    }
}

impl<H, T> FromIterator<T> for Table<H, T> {
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        Self(rows.into_iter().collect(), PhantomData)
    }
}

impl<H: Handle, T> Index<H> for Table<H, T> {
    type Output = T;

    fn index(&self, id: H) -> &T {
        &self.0[id.index()]
    }
}

impl<H: Handle, T> IndexMut<H> for Table<H, T> {
    fn index_mut(&mut self, id: H) -> &mut T {
        &mut self.0[id.index()]
    }
}
