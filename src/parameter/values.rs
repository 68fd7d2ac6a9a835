//! The values that a scene's parameters have.

use std::str::FromStr;

use super::{Parameter, ReadFile, Value};
use crate::Result;

/// Each of a scene's parameters, with its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Vec<(Parameter, Value)>);

impl Values {
    /// For `parameters`: those that are here too keep their values, and the rest get their defaults.
    pub(crate) fn carried_to(&self, parameters: &[Parameter]) -> Self {
        Self(parameters.iter().map(|it| (it.clone(), self.get(it).clone())).collect())
    }

    /// In the scene's order.
    pub fn iter(&self) -> impl Iterator<Item = (&Parameter, &Value)> {
        self.0.iter().map(|(parameter, value)| (parameter, value))
    }

    /// The parameter's value, which is its default in a scene that does not offer it.
    pub fn get<'a>(&'a self, wanted: &'a Parameter) -> &'a Value {
        let offered = self.iter().find(|(parameter, _)| *parameter == wanted);
        offered.map_or(&wanted.default, |(_, value)| value)
    }

    /// The value of a parameter that is a number.
    pub fn number(&self, parameter: &Parameter) -> f64 {
        match *self.get(parameter) {
            Value::Number(number) => number,
            Value::Whole(whole) => whole.into(),
            _ => unreachable!("{} is no number", parameter.name),
        }
    }

    pub(crate) fn is_on(&self, parameter: &Parameter) -> bool {
        *self.get(parameter) == Value::Switch(true)
    }

    /// The chosen word, as the type whose variants are the options. None if a file was named.
    pub fn choice<T: FromStr>(&self, parameter: &Parameter) -> Option<T> {
        match self.get(parameter) {
            Value::Word(word) => word.parse().ok(),
            _ => None,
        }
    }

    /// The parameters that have another value in `earlier`.
    pub(crate) fn changed_from(&self, earlier: &Self) -> impl Iterator<Item = &Parameter> {
        let changed = self.iter().filter(|(parameter, value)| earlier.get(parameter) != *value);
        changed.map(|(parameter, _)| parameter)
    }

    /// Changes the parameter at `index`, checking `text` as `--set` does.
    pub(crate) fn set(&mut self, index: usize, text: &str, read: ReadFile) -> Result<()> {
        let (parameter, value) = &mut self.0[index];
        *value = parameter.parse(text, read)?;
        Ok(())
    }

    /// Sets a parameter that the scene offers to the nearest number that it takes.
    pub(crate) fn set_number(&mut self, parameter: &Parameter, number: f64) {
        let entry = self.0.iter_mut().find(|(offered, _)| offered == parameter);
        if let (Some((_, value)), Some(nearest)) = (entry, parameter.nearest(number)) {
            *value = nearest;
        }
    }
}
