//! What the demos' fast paths share.

pub mod stencil;
