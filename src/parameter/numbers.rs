//! The values of a user's uniform: any scalar, vector or matrix, or an array of them.

use std::fmt;

use serde::Serialize;

use super::Value;

/// Leaves a uniform to the host.
const AUTO: &str = "auto";
const LARGEST_WHOLE: f64 = i32::MAX as f64;

/// The shape of a list of numbers, which is written with commas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Numbers {
    /// Whether they are integers or booleans.
    pub whole: bool,
    /// How many make one scalar, vector or matrix.
    pub each: usize,
    /// How many of those there are. Any that are left out are zero.
    pub groups: usize,
    /// Whether it also takes `auto`, for the value that the host gives.
    pub has_auto: bool,
}

impl Numbers {
    /// `auto` where that is offered, and otherwise all zeros.
    pub fn default(self) -> Value {
        if self.has_auto { Value::Word(AUTO) } else { Value::Numbers(vec![0.0; self.each]) }
    }

    pub(super) fn parse(self, text: &str) -> Option<Value> {
        if self.has_auto && text == AUTO {
            return Some(Value::Word(AUTO));
        }
        let number = |text: &str| match text.trim().parse::<bool>() {
            Ok(on) => self.whole.then_some(on.into()),
            Err(_) => text.trim().parse().ok().filter(|&number| self.holds(number)),
        };
        let numbers: Vec<f64> = text.split(',').map(number).collect::<Option<_>>()?;
        let count = numbers.len();
        (count.is_multiple_of(self.each) && count <= self.each * self.groups)
            .then_some(Value::Numbers(numbers))
    }

    /// By how much a key changes each number.
    pub fn step(self) -> f64 {
        if self.whole { 1.0 } else { 0.1 }
    }

    pub(super) fn nudged(self, numbers: &[f64], steps: i32) -> Value {
        // Rounded, or three steps would print as 0.30000000000000004.
        let moved =
            |number: &f64| ((number + self.step() * f64::from(steps)) * 1e9).round() / 1e9 + 0.0;
        Value::Numbers(numbers.iter().map(moved).collect())
    }

    fn holds(self, number: f64) -> bool {
        match self.whole {
            true => number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE,
            false => (number as f32).is_finite(),
        }
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let auto = if self.has_auto { "auto, or " } else { "" };
        let whole = if self.whole { "whole " } else { "" };
        match (self.each, self.groups) {
            (1, 1) => write!(f, "{auto}a {whole}number"),
            (each, 1) => write!(f, "{auto}{each} {whole}numbers with commas"),
            (1, groups) => write!(f, "{auto}up to {groups} {whole}numbers with commas"),
            (each, groups) => {
                write!(f, "{auto}up to {groups} times {each} {whole}numbers with commas")
            }
        }?;
        if self.whole { write!(f, " within ±{LARGEST_WHOLE}") } else { Ok(()) }
    }
}
