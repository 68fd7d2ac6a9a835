//! Results as people and CI systems read them. Whatever a driver or a user named stays text.

#[cfg(not(target_arch = "wasm32"))]
mod junit;
mod page;
mod plot;

#[cfg(not(target_arch = "wasm32"))]
pub use junit::junit;
pub use page::{document, page, pictures};
