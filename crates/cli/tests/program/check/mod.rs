//! `check`.

mod boards;
mod findings;
mod forecast;
mod verdicts;
