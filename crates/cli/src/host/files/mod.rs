//! Reading and writing users' files. No file is left half written, and none that was read is
//! written over.

mod claims;
mod output;
mod report;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

pub use self::output::Output;
pub use self::report::ReportFile;
use retro_gles::{Error, Result};
use retro_gles_shader::ShaderFile;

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
/// Shadertoy's tabs. `None` for a file, and for a folder that is itself one shader's tabs.
pub fn shaders_in(folder: &str) -> Result<Option<Vec<String>>> {
    const ENDINGS: [&str; 7] = ["frag", "fs", "fsh", "glsl", "json", "lua", "txt"];
    let is_tabs = |path: &Path| {
        path.to_str().is_some_and(|it| ShaderFile::is_folder_of_tabs(it, &|name| read(name)))
    };
    if !Path::new(folder).is_dir() || is_tabs(folder.as_ref()) {
        return Ok(None);
    }
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<std::path::PathBuf> =
        entries.map_err(|cause| Error::about(folder, cause))?;
    paths.retain(|path| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let has_ending =
            |ending: &&str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        !is_hidden && if path.is_file() { ENDINGS.iter().any(has_ending) } else { is_tabs(path) }
    });
    paths.sort();
    if paths.is_empty() {
        return Err(Error::about(
            folder,
            format!("it holds no shader: no file ends in .{}", ENDINGS.join(", .")),
        ));
    }
    Ok(Some(paths.iter().map(|path| path.to_string_lossy().into()).collect()))
}
