//! What the compiler makes of users' shaders, in each dialect.

mod check;
mod drawn;
mod emulate;
mod errors;
mod rewrite;
