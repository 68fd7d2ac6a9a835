//! What can go wrong, sorted by whose fault it is.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Any failure of this library.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    /// A bad argument, setting or file.
    #[error("{0}")]
    Input(String),
    /// The same, with the name of the file or the value that is bad.
    #[error("{subject}: {cause}")]
    About {
        /// What is bad.
        subject: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A mistake in a shader, with its place.
    #[error(transparent)]
    Shader(#[from] glsl::Error),
    /// A size that this GPU cannot hold.
    #[error("{0}")]
    PastLimit(String),
    /// Something that this GPU cannot draw right.
    #[error("{0}")]
    Unsupported(String),
    /// There is no usable GPU, or its driver failed.
    #[error("{0}")]
    Driver(String),
    /// The GPU, or a screen's controller, has no memory left for a picture.
    #[error("the GPU ran out of memory: try a smaller picture")]
    OutOfMemory,
    /// The GPU was reset, and every object on it is gone.
    #[error("the GL context was lost")]
    ContextLost,
}

/// A value, or an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The program's exit status: 2 for bad input, 3 for the GPU.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Input(_) | Self::About { .. } | Self::Shader(_) | Self::PastLimit(_) => 2,
            Self::Unsupported(_) | Self::Driver(_) | Self::OutOfMemory | Self::ContextLost => 3,
        }
    }

    /// Bad input, as `what: cause`.
    pub fn about(what: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self::About { subject: what.to_string(), cause: cause.to_string() }
    }
}

/// `value`, or an error that gives its `name` and its range.
pub fn within<T>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T>
where
    T: PartialOrd + std::fmt::Display,
{
    if !range.contains(&value) {
        let (min, max) = range.into_inner();
        return Err(Error::Input(format!("{name} takes {min} to {max}, not {value}")));
    }
    Ok(value)
}
