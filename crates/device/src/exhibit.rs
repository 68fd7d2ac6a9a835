//! The pictures that a report shows of a result.

use base64::prelude::{BASE64_STANDARD, Engine};
use retro_gles::compare::{Tolerance, Trial, error_mask};
use retro_gles::{Picture, picture};
use serde::{Deserialize, Serialize};

/// The pictures that a report shows of a case, as `data:` URLs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Exhibit {
    pub original: String,
    pub ours: String,
    pub mask: String,
}

impl Exhibit {
    /// Of a case, if anything was drawn.
    pub fn of(trial: &Trial) -> Option<Self> {
        let ([reference, ours], distance) = (trial.pictures.as_ref()?, trial.result.distance?);
        Some(Self::new(reference, ours, &distance.tolerance))
    }

    /// Of any two pictures of one size.
    pub fn new(reference: &Picture, ours: &Picture, tolerance: &Tolerance) -> Self {
        Self {
            original: data_url(reference),
            ours: data_url(ours),
            mask: data_url(&error_mask(reference, ours, tolerance)),
        }
    }
}

pub(crate) fn data_url(picture: &Picture) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(picture::encode_png(picture)))
}
