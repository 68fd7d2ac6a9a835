//! The envelope that all result JSON shares.

use retro_gles::{Error, Identity, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version of the JSON format that is written. All earlier ones are read.
pub const FORMAT: u32 = 1;

/// A command's results, with what made them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope<T> {
    /// Always [`FORMAT`].
    pub format: u32,
    /// The command that made them.
    pub command: String,
    /// The version of retro-gles.
    pub program: String,
    /// The GPU, for a command that uses one.
    #[serde(flatten)]
    pub identity: Option<Identity>,
    /// The results themselves.
    #[serde(flatten)]
    pub body: T,
}

impl<T> Envelope<T> {
    /// Wraps what `command` has just found.
    pub fn new(command: &str, identity: Option<&Identity>, body: T) -> Self {
        let program = env!("CARGO_PKG_VERSION").into();
        Self { format: FORMAT, command: command.into(), program, identity: identity.cloned(), body }
    }

    /// Indented, and ending in a newline.
    pub fn to_json(&self) -> String
    where
        T: Serialize,
    {
        serde_json::to_string_pretty(self).expect("results have only text keys") + "\n"
    }

    /// Reads a saved result file. `name` is for messages.
    pub fn from_json(name: &str, bytes: &[u8]) -> Result<Self>
    where
        T: DeserializeOwned,
    {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
            command: String,
        }
        // PowerShell's `>` saves UTF-16, and Notepad may add a byte-order mark.
        let text = glsl::decode_text(bytes);
        let Header { format, command } = serde_json::from_str(&text).map_err(|cause| {
            Error::about(name, format!("not a result file of retro-gles ({cause})"))
        })?;
        if format > FORMAT {
            return Err(Error::about(name, format!("format {format} needs a newer retro-gles")));
        }
        serde_json::from_str(&text).map_err(|cause| {
            Error::about(name, format!("these results of `{command}` do not serve here ({cause})"))
        })
    }
}
