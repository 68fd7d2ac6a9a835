//! The program, as its users run it. A folder holds the tests of one job.

mod check;
mod compare;
mod device;
mod run;
mod screen;
mod shader;
mod support;
