//! Reading and writing users' files. No file is left half written, and none that was read is
//! written over.

mod claims;
mod output;
mod report;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

pub use self::output::Output;
pub use self::report::{ReportFile, reproducer_in};
use retro_gles::host::terminal::warn;
use retro_gles::{Error, Result};

/// More than the largest picture that can be read takes as a PNG.
const MAX_FILE_BYTES: u64 = 600 << 20;

/// A whole file, up to a limit that stops endless ones.
pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let file = File::open(&path)?;
    claims::for_reading(path.as_ref())?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > MAX_FILE_BYTES
        || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES
    {
        return Err(io::Error::other(format!(
            "larger than the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

/// Reads a file and gives its name and bytes to `parse`.
pub fn load<T>(path: &Path, parse: impl FnOnce(&str, &[u8]) -> Result<T>) -> Result<T> {
    let name = path.to_string_lossy();
    parse(&name, &read(path).map_err(|cause| Error::about(&name, cause))?)
}

/// Makes a folder for output, with its parents.
pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| unwritable(path, cause))
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error::about(format!("cannot write {}", path.display()), cause)
}

/// The shaders that a folder holds, in order of name: its shader files, and its folders of
/// Shadertoy's tabs. The user is told of all else in it. `None` for a file, and for a folder that is
/// itself one shader's tabs.
pub fn shaders_in(folder: &str) -> Result<Option<Vec<String>>> {
    thread_local!(static TOLD: RefCell<BTreeSet<String>> = RefCell::default());
    let listing = retro_gles_shader::shaders_in(folder, &|name| read(name))?;
    for (path, why) in listing.iter().flat_map(|it| &it.others) {
        // A tour lists its folder at every turn.
        if TOLD.with_borrow_mut(|told| told.insert(path.clone())) {
            warn(format_args!("passing over {path}: {why}"));
        }
    }
    Ok(listing.map(|it| it.shaders))
}
