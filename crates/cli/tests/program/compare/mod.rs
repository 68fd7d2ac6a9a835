//! `compare` and `diff`.

mod captures;
mod cases;
mod verdicts;
