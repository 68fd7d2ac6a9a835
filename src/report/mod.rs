//! Results as people and CI systems read them. Whatever a driver or a user named stays text.

mod blame;
#[cfg(not(target_arch = "wasm32"))]
mod junit;
mod page;
mod plot;

pub use blame::blame_page;
#[cfg(not(target_arch = "wasm32"))]
pub use junit::junit;
pub use page::page;
