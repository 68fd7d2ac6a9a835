//! How the port stands against the originals' pictures.

mod capture;
mod cases;
mod diagnosis;
mod guards;
mod metric;
mod trial;

pub use crate::tolerance::Tolerance;
pub use capture::{Capture, Crop, Rectangle};
pub use cases::{Case, cases};
pub use diagnosis::{Fault, diagnose};
pub use metric::{Distance, error_mask, measure};
pub use trial::{CaseResult, Standing, Status, Trial, departure};
