//! `check`.

mod findings;
mod forecast;
