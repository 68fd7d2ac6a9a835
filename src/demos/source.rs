//! Scenes that a program reads from files, beside the six demos.

use std::any::Any;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::parameter::Values;

/// Where such a scene was read from. Its frames may take any time, and it may be read again.
pub trait Source: Any + Send + Sync {
    /// The files that it came from.
    fn files(&self) -> &[String];

    /// With its scene's names, what a request needs to find it again.
    fn extras(&self) -> Extras;

    /// What a user should know before it plays. `is_set` tells which parameters the request named.
    fn remarks(&self, values: &Values, is_set: &dyn Fn(&str) -> bool) -> Vec<String>;

    /// Whether `other` holds just the same.
    fn is_same(&self, other: &dyn Source) -> bool;
}

/// A request's options that only the reader of a [`Source`] understands, by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
// A stored request may hold a null for an option that was not given.
pub struct Extras(BTreeMap<String, Option<String>>);

impl Extras {
    /// With the option of this name, if it has a value.
    pub fn with(mut self, name: &str, value: Option<impl ToString>) -> Self {
        self.0.extend(value.map(|value| (name.into(), Some(value.to_string()))));
        self
    }

    /// The option's value, if it was given.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_deref()
    }

    /// Each that was given, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|(name, value)| Some((&**name, value.as_deref()?)))
    }
}

impl PartialEq for Extras {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
